package report

import (
	"slices"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/learn"
)

// Classification is the section on a cross-validated classifier.
type Classification struct {
	*classify.Evaluation
	Figures []figure.Figure
}

// Mistakes returns the commonest confusions: as many as anyone would read.
func (c *Classification) Mistakes() []classify.Confusion {
	mistakes := slices.DeleteFunc(c.Confusions(), func(m classify.Confusion) bool { return m.Observed == m.Predicted })
	slices.SortStableFunc(mistakes, func(a, b classify.Confusion) int { return b.Count - a.Count })
	return mistakes[:min(len(mistakes), 50)]
}

// Predictions is the section on a saved classifier's answers.
type Predictions struct {
	*classify.Predictions
	Label   string
	Classes []string
}

// Shown returns the first cases, as many as keep the page quick.
func (p *Predictions) Shown() []learn.Case { return p.Cases[:min(len(p.Cases), 2000)] }
