package report

import (
	"html/template"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/figure"
)

// Clusters is the section on a clustering.
type Clusters struct {
	*cluster.Result
	// Figures are shown, and MoreFigures folded away.
	Figures, MoreFigures []figure.Figure
}

// ClusterRow describes one cluster.
type ClusterRow struct {
	Number, Size int
	Colour       template.CSS
	// Stability is nil when the curves were not resampled.
	Stability *float64
}

// Rows returns a row for each cluster.
func (c *Clusters) Rows() []ClusterRow {
	rows := make([]ClusterRow, c.K)
	for i, size := range c.Sizes() {
		rows[i] = ClusterRow{Number: i + 1, Size: size, Colour: template.CSS(figure.Palette[i%len(figure.Palette)])}
	}
	for _, s := range c.Stability {
		for i := 0; s.K == c.K && i < c.K; i++ {
			rows[i].Stability = &s.Clusters[i]
		}
	}
	return rows
}

// CrosstabRow is one value of a layout column, and its count in each cluster.
type CrosstabRow struct {
	Value  string
	Counts []int
}

// CrosstabRows returns a table's first rows: as many as anyone would read.
func (*Clusters) CrosstabRows(t cluster.Crosstab) []CrosstabRow {
	rows := make([]CrosstabRow, min(len(t.Values), 100))
	for v := range rows {
		rows[v].Value = t.Values[v]
		for _, counts := range t.Counts {
			rows[v].Counts = append(rows[v].Counts, counts[v])
		}
	}
	return rows
}
