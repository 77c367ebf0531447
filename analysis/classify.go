package analysis

import (
	"context"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/growth"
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
	representation := e.Model.Representation()
	kernel, gamma, cost := e.Model.Machine()
	r.detail("Learnt %s (%d classes) from %s. The saved model takes %s, with the %s kernel.",
		e.Label, len(e.Classes), samples, representation, kernel)
	r.describe("A support vector machine learnt %s from %s. "+
		"Its settings, and any autoencoder, were fitted within the training samples. "+
		"The final one takes %s, with the %s kernel, γ = %.3g and C = %.3g.",
		e.Label, samples, representation, kernel, gamma, cost)
	r.describeChoices(e.Notes)
}

// classifyNew applies a saved classifier, and fills NewClasses.
func (r *run) classifyNew(ctx context.Context, model *classify.Model, selection learn.Selection) error {
	predictions, err := model.Predict(ctx, r.curves.forLearning(), selection, r.workers)
	if err != nil {
		return err
	}
	section := &NewClasses{Predictions: predictions, Label: model.Label(), Classes: model.Classes()}
	r.NewClasses = section
	r.Notes.Add(predictions.Notes...)

	r.summariseNewClasses(section, model)
	r.addTable("predictions.csv", section.writePredictions)
	return nil
}
