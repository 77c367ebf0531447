package analysis

import (
	"strconv"

	"github.com/auxo-bio/auxo/classify"
)

func writeHeldClasses(out *csvWriter, e *classify.Evaluation) {
	out.header("id", "fold", "observed", "predicted", "probability", "flags")
	out.layoutHeader(e.Columns)
	out.endRow()

	for i, held := range e.Held {
		c := e.Cases[i]
		out.text(c.Sample.ID)
		out.counts(held.Fold)
		out.text(e.Classes[held.Observed], e.Classes[held.Class])
		out.numbers(held.Probability())
		out.list(words(c.Flags))
		out.layout(c.Sample, e.Columns)
		out.endRow()
	}
}

func writeClassifierScores(out *csvWriter, e *classify.Evaluation) {
	out.header("representation", "dim")
	out.estimateHeader("accuracy", "balanced_accuracy", "auc")
	out.header("folds_chosen")
	out.endRow()

	writeRow := func(representation, dim string, score classify.Score, foldsChosen string) {
		out.text(representation, dim)
		out.estimates(score.Accuracy, score.BalancedAccuracy, score.AUC)
		out.text(foldsChosen)
		out.endRow()
	}
	writeRow("chosen", "", e.Score, "")
	for _, c := range e.Compared {
		writeRow(c.Source.String(), strconv.Itoa(c.Dim), c.Score, strconv.Itoa(c.Chosen))
	}
	writeRow("majority", "", e.Baseline, "")
	if e.WithinBatches != nil {
		writeRow("within_batches", "", e.WithinBatches.Score, "")
	}
}

func writeConfusions(out *csvWriter, e *classify.Evaluation) {
	out.header("observed", "predicted", "count")
	out.endRow()

	for _, confusion := range e.Confusions() {
		out.text(e.Classes[confusion.Observed], e.Classes[confusion.Predicted])
		out.counts(confusion.Count)
		out.endRow()
	}
}

func (p *NewClasses) writePredictions(out *csvWriter) {
	out.header("id", "predicted", "probability", "novelty", "flags", "prediction_set", "coverage")
	out.layoutHeader(p.Columns)
	out.endRow()

	for i, c := range p.Cases {
		out.text(c.Sample.ID)
		answer := p.Of[i]
		if answer == nil {
			out.empty(2)
		} else {
			out.text(p.Classes[answer.Class])
			out.numbers(answer.Probability())
		}
		out.numbers(c.Novelty)
		out.list(words(c.Flags))
		if answer == nil {
			out.empty(2)
		} else {
			out.list(p.PossibleNames(i))
			out.numbers(p.Coverage)
		}
		out.layout(c.Sample, p.Columns)
		out.endRow()
	}
}
