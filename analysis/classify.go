package analysis

import (
	"context"
	"fmt"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/phrase"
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
	r.reportClassifier(e)
	r.addFile(modelFileName, e.Model.Save)
	if e.Validated() {
		r.reportSplit(e.Split)
		r.summariseAccuracy(e)
		r.addTable("predictions.csv", func(out *csvWriter) { writeHeldClasses(out, e) })
		r.addTable("scores.csv", func(out *csvWriter) { writeClassifierScores(out, e) })
		r.addTable("confusion.csv", func(out *csvWriter) { writeConfusions(out, e) })
	}
	return r.finish(), nil
}

func (r *run) reportClassifier(e *classify.Evaluation) {
	samples := text.Count(len(e.Cases), "sample")
	representation := e.Model.Representation()
	kernel, gamma, cost := e.Model.Machine()
	r.summarise("Learnt %s (%d classes) from %s. The saved model takes %s, with the %s kernel.",
		e.Label, len(e.Classes), samples, representation, kernel)
	r.describe("A support vector machine learnt %s from %s. "+
		"Its settings, and any autoencoder, were fitted within the training samples. "+
		"The final one takes %s, with the %s kernel, γ = %.3g and C = %.3g.",
		e.Label, samples, representation, kernel, gamma, cost)
	r.describeChoices(e.Notes)
}

func (r *run) summariseAccuracy(e *classify.Evaluation) {
	r.summarise("Accuracy %s, against %.3f for always the commonest class. Balanced accuracy %s, against %.3f. AUC %s.",
		phrase.Score(e.Score.Accuracy), e.Baseline.Accuracy.Value,
		phrase.Score(e.Score.BalancedAccuracy), e.Baseline.BalancedAccuracy.Value,
		phrase.Score(e.Score.AUC))

	var byInput []string
	for _, compared := range e.Compared {
		input := compared.String()
		if compared.Source == classify.Embedding {
			input = fmt.Sprintf("dimension %d", compared.Dim)
		}
		byInput = append(byInput, fmt.Sprintf("%.3f for %s", compared.Accuracy.Value, input))
	}
	r.summarise("Accuracy by input: %s.", text.List(byInput))

	switch {
	case e.BeatsBaseline():
		given, right := classify.Reliability(e.Held)
		r.summarise("It beats the baseline. Its predictions have a mean probability of %.2f, "+
			"and %.2f of them are right.", given, right)
	case e.RanksBetterThanChance():
		r.summarise("Its calls are no better than the baseline, " +
			"though its probabilities rank the samples better than chance.")
	default:
		r.summarise("It does no better than the baseline: this is no evidence that the curves predict %s for %s.",
			e.Label, e.Split.Question)
	}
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

	var counts []string
	for _, c := range predictions.Counts() {
		counts = append(counts, fmt.Sprintf("%d × %s", c.Count, text.Short(section.Classes[c.Class])))
	}
	r.summarise("Predicted %s for %s: %s.", section.Label, countAnswered(predictions.Cases), text.List(counts))
	if evidence, _ := model.Evidence(); evidence.Convincing() {
		r.summarise("In validation on %s, the model's balanced accuracy was %s.",
			evidence.Split.Question, phrase.Score(evidence.BalancedAccuracy))
	}
	r.addTable("predictions.csv", section.writePredictions)
	return nil
}
