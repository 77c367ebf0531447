package analysis

import (
	"context"
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// ClassifyOptions are the options of Classify.
type ClassifyOptions struct {
	Execution  Execution
	Reading    Reading
	Background growth.Correction
	Scale      Scale
	Learning   Learning
	// Label is the layout column to predict. It must be given.
	Label string
}

// NewClasses is the section of a Result with a saved classifier's answers.
type NewClasses struct {
	*classify.Predictions
	// Label is the column that the model predicts, and Classes are the values that it can name.
	Label   string
	Classes []string
	// Coverage is the share of samples whose possible classes are meant to hold the true one. It is NaN for a model
	// that has no stated coverage.
	Coverage float64
}

// Classify learns to predict a layout column from the curves, and scores that on held-out samples.
// It fills Classification.
func Classify(ctx context.Context, in Experiment, o ClassifyOptions) (*Result, error) {
	r, err := beginLearning(ctx, in, o.Execution, o.Reading, o.Learning)
	if err != nil {
		return nil, err
	}
	e, err := classify.Evaluate(ctx, r.curves.forLearning(), classify.Options{
		Label:      o.Label,
		Input:      learnerInput(o.Reading, o.Background, o.Scale, o.Learning.Join),
		Network:    o.Learning.Network,
		Validation: o.Learning.Validation,
		Seed:       r.Seed,
		Workers:    r.workers,
		Progress:   r.progress,
	})
	if err != nil {
		return nil, r.failed(err)
	}
	r.lap("classify")

	r.Classification = e
	r.Notes.Add(e.Notes...)
	subject, _ := r.describeDesign(e.Label)
	r.Title = "Predicting " + text.Short(e.Label) + " from the curves of " + subject
	r.reportClassifier(e)
	r.addFile(modelFileName, e.Model.Save)
	if e.Validated() {
		r.reportSplit(e.Split)
		r.summariseAccuracy(e)
		r.addTable("predictions.csv", func(out *csvWriter) { writeHeldClasses(out, e) })
		r.addTable("scores.csv", func(out *csvWriter) { writeClassifierScores(out, e) })
		r.addTable("confusion.csv", func(out *csvWriter) { writeConfusions(out, e) })
	} else {
		r.summariseUntested()
	}
	return r.finish(), nil
}

func (r *run) reportClassifier(e *classify.Evaluation) {
	samples := text.Count(len(e.Cases), "sample")
	final := "extra trees, which also learnt from copies of the curves with another scale, inoculum and timing"
	if representation := e.Model.Representation(); representation.Source != classify.Trees {
		kernel, gamma, cost := e.Model.Machine()
		final = fmt.Sprintf("a support vector machine on %s, with the %s kernel, γ = %.3g and C = %.3g",
			representation, kernel, gamma, cost)
	}
	r.detail("Learnt %s (%d classes) from %s. The saved model is %s.", e.Label, len(e.Classes), samples, final)
	r.describe("A classifier learnt %s from %s. Extra trees (Geurts et al. 2006) and support vector machines were "+
		"tuned and compared within the training samples, as was any embedding. The final classifier is %s.",
		e.Label, samples, final)
	if sets, hasSets := e.Model.Sets(); hasSets {
		r.detail("To hold the true class of %s of the held-out samples, its sets of possible classes need %.2f "+
			"classes on average.", phrase.Percent(sets.Coverage), sets.MeanSize)
	}
	r.describeChoices(e.Notes)
}

// classifyNew applies a saved classifier, and fills NewClasses.
func (r *run) classifyNew(ctx context.Context, model *classify.Model, selection learn.Selection) error {
	predictions, err := model.Predict(ctx, r.curves.forLearning(), selection, r.workers)
	if err != nil {
		return err
	}
	section := &NewClasses{Predictions: predictions, Label: model.Label(), Classes: model.Classes(), Coverage: math.NaN()}
	if sets, hasSets := model.Sets(); hasSets {
		section.Coverage = sets.Coverage
	}
	r.NewClasses = section
	r.Notes.Add(predictions.Notes...)

	r.summariseNewClasses(section, model)
	r.addTable("predictions.csv", section.writePredictions)
	return nil
}

// PossibleNames returns the names of the classes that cannot be ruled out for a case, the likeliest first.
func (p *NewClasses) PossibleNames(i int) []string { return slice.Pick(p.Classes, p.Possible[i]) }
