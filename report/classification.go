package report

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// classificationSection shows how a classifier did on held-out samples.
type classificationSection struct {
	*classify.Evaluation
	Figures []figure.Figure
}

func (p *page) addClassification(e *classify.Evaluation) {
	if !e.Validated() {
		return
	}
	figures := []figure.Figure{figure.AccuracyByDimension(e), figure.Confusion(e)}
	p.Classification = &classificationSection{Evaluation: e, Figures: figures}
	p.addFigures(figures...)
}

// Mistakes returns the commonest confusions of one class for another.
func (c *classificationSection) Mistakes() []classify.Confusion {
	// Nobody would read more than these, and confusion.csv has the rest.
	const mostMistakes = 50
	mistakes := slice.Keep(c.Confusions(), func(m classify.Confusion) bool { return m.Observed != m.Predicted })
	slices.SortStableFunc(mistakes, func(a, b classify.Confusion) int { return cmp.Compare(b.Count, a.Count) })
	return slice.First(mistakes, mostMistakes)
}

// predictionSection shows a saved classifier's answers.
type predictionSection struct{ *analysis.NewClasses }

func (p *page) addNewClasses(answers *analysis.NewClasses) {
	p.Predictions = &predictionSection{answers}
}

// Shown returns the cases that the table lists.
func (p *predictionSection) Shown() []learn.Case {
	// A longer table makes the page slow, and predictions.csv has the rest.
	const mostShown = 2000
	return slice.First(p.Cases, mostShown)
}
