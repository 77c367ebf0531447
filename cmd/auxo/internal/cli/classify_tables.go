package cli

import (
	"io"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/report"
)

func writeHeldOut(w io.Writer, e *classify.Evaluation) error {
	out := table.NewWriter(w, layoutHeader([]string{"id", "fold", "observed", "predicted", "probability", "flags"}, e.Columns)...)
	for i, h := range e.Held {
		c := e.Cases[i]
		out.Row(withLayout([]string{c.Sample.ID, strconv.Itoa(h.Fold), e.Classes[h.Observed], e.Classes[h.Class], cells(h.Probability())[0], flagCell(c)}, c.Sample, e.Columns)...)
	}
	return out.Close()
}

func writeClassifierScores(w io.Writer, e *classify.Evaluation) error {
	out := table.NewWriter(w, slices.Concat([]string{"representation", "dim"}, estimateHeader("accuracy", "balanced_accuracy", "auc"), []string{"folds_chosen"})...)
	row := func(name, dim string, s classify.Score, chosen string) {
		out.Row(slices.Concat([]string{name, dim}, estimateCells(s.Accuracy, s.BalancedAccuracy, s.AUC), []string{chosen})...)
	}
	row("chosen", "", e.Score, "")
	for _, c := range e.Compared {
		row(c.Source.String(), strconv.Itoa(c.Dim), c.Score, strconv.Itoa(c.Chosen))
	}
	row("majority", "", e.Baseline, "")
	return out.Close()
}

func writeConfusion(w io.Writer, e *classify.Evaluation) error {
	out := table.NewWriter(w, "observed", "predicted", "count")
	for _, c := range e.Confusions() {
		out.Row(e.Classes[c.Observed], e.Classes[c.Predicted], strconv.Itoa(c.Count))
	}
	return out.Close()
}

func writePredictions(w io.Writer, p *report.Predictions) error {
	out := table.NewWriter(w, layoutHeader([]string{"id", "predicted", "probability", "novelty", "flags"}, p.Columns)...)
	for i, c := range p.Cases {
		results := make([]string, 3)
		if answer := p.Of[i]; answer != nil {
			results = append([]string{p.Classes[answer.Class]}, cells(answer.Probability(), c.Novelty)...)
		}
		out.Row(withLayout(slices.Concat([]string{c.Sample.ID}, results, []string{flagCell(c)}), c.Sample, p.Columns)...)
	}
	return out.Close()
}
