package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
)

func (a *app) classifyCommand() *cobra.Command {
	var f analysisFlags
	var label string
	command := &cobra.Command{
		Use:   "classify FILE... --label COL",
		Short: "Predict a layout column, such as the strain or its resistance, from the curves",
		Long: "Cross-validates support vector machines on embeddings, whole curves and simple traits, holding out whole isolates where the layout names them. " +
			"Writes predictions.csv, scores.csv, confusion.csv, model.auxo and a report.",
		Example: `  auxo classify plate.xlsx --layout layout.csv --label resistant -o results
  auxo classify day1.txt day2.txt --layout layout.csv --label strain --group plate
  auxo classify plate.xlsx --layout layout.csv --label isolate --join medium --dim 10`,
	}
	flags := a.analysis(command, "classifier", learnerInterval, &f, func(ctx context.Context, r *run) error { return r.classifyCurves(ctx, &f, label) })
	flags.StringVar(&label, "label", "", "predict the layout column `COL` (required)")
	_ = command.MarkFlagRequired("label") // it fails only for an unknown flag
	f.scale.add(flags, "derivative")
	f.learner.addEncoder(flags)
	f.learner.add(command, "classify by an embedding of this length, or the best of several (default the best of whole curves, traits, and 2, 5, 10 and 20)")
	return command
}

// classifierRecord is the model, for run.json.
type classifierRecord struct {
	Label          string       `json:"label"`
	Representation string       `json:"representation"`
	Dim            int          `json:"dim"`
	Kernel         string       `json:"kernel"`
	Gamma          float64      `json:"gamma"`
	Cost           float64      `json:"c"`
	Split          *learn.Split `json:"split,omitempty"`
}

func (r *run) classifyCurves(ctx context.Context, f *analysisFlags, label string) error {
	progress := r.newProgress()
	defer progress.clear()
	e, err := classify.Evaluate(ctx, r.learnable(), classify.Options{
		Label: label, Input: f.learnerInput(), Network: f.learner.Network, Validation: f.learner.Validation, Seed: r.seed, Workers: r.workers, Progress: progress.stage,
	})
	if err != nil {
		return r.failed(err)
	}
	r.lap("classify")
	r.notes.Add(e.Notes...)
	chosen := e.Model.Representation()
	record := &classifierRecord{Label: e.Label, Representation: chosen.Source.String(), Dim: chosen.Dim}
	record.Kernel, record.Gamma, record.Cost = e.Model.Machine()
	r.record.Classifier = record
	r.summarise("Learnt %s (%d classes) from %s. The saved model takes %s, with the %s kernel.", e.Label, len(e.Classes), text.Count(len(e.Cases), "sample"), chosen, record.Kernel)
	r.describe("A support vector machine learnt %s from %s. Its settings, and any autoencoder, were fitted within the training samples. The final one takes %s, with the %s kernel, γ = %.3g and C = %.3g.",
		e.Label, text.Count(len(e.Cases), "sample"), chosen, record.Kernel, record.Gamma, record.Cost)
	r.describeChoices(e.Notes)
	r.add(modelName, e.Model.Save)
	if !e.Validated() {
		return nil
	}
	record.Split = &e.Split
	r.summariseClassification(e)
	r.add("predictions.csv", func(w io.Writer) error { return writeHeldOut(w, e) })
	r.add("scores.csv", func(w io.Writer) error { return writeClassifierScores(w, e) })
	r.add("confusion.csv", func(w io.Writer) error { return writeConfusion(w, e) })
	r.page.Classification = &report.Classification{Evaluation: e, Figures: []figure.Figure{figure.AccuracyByDimension(e), figure.Confusion(e)}}
	r.addFigures(r.page.Classification.Figures...)
	return nil
}

func (r *run) summariseClassification(e *classify.Evaluation) {
	r.summariseSplit(e.Split)
	r.summarise("Accuracy %s, against %.3f for always the commonest class. Balanced accuracy %s, against %.3f. AUC %s.",
		report.Estimate(e.Score.Accuracy), e.Baseline.Accuracy.Value, report.Estimate(e.Score.BalancedAccuracy), e.Baseline.BalancedAccuracy.Value, report.Estimate(e.Score.AUC))
	r.summarise("Accuracy by input: %s.", text.List(slice.Map(e.Compared, func(c classify.Compared) string {
		return fmt.Sprintf("%.3f for %s", c.Accuracy.Value, strings.TrimPrefix(c.String(), "an embedding of "))
	})))
	switch {
	case e.BeatsBaseline():
		given, right := classify.Reliability(e.Held)
		r.summarise("It beats the baseline. Its predictions have a mean probability of %.2f, and %.2f of them are right.", given, right)
	case e.RanksBetterThanChance():
		r.summarise("Its calls are no better than the baseline, though its probabilities rank the samples better than chance.")
	default:
		r.summarise("It does no better than the baseline: this is no evidence that the curves predict %s for %s.", e.Label, e.Split.Question)
	}
}
