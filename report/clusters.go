package report

import (
	"html/template"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// clusterSection shows a clustering.
type clusterSection struct {
	*cluster.Result
	// Figures are shown, and MoreFigures are folded away.
	Figures     []figure.Figure
	MoreFigures []figure.Figure
}

func (p *page) addClusters(clusters *analysis.Clusters) {
	c := clusters.Result
	section := &clusterSection{
		Result: c,
		Figures: []figure.Figure{
			figure.ClusterCurves(c, figure.ScaleLabel(clusters.Channel, clusters.Transform)),
			figure.Dendrogram(c),
		},
	}
	if heatMaps := figure.Sweep(c); len(heatMaps) > 0 {
		section.Figures = append(section.Figures, heatMaps[0])
		section.MoreFigures = heatMaps[1:]
	}
	if evidence, drawn := figure.Choice(c); drawn {
		section.Figures = append(section.Figures, evidence)
	}
	p.Clusters = section
	p.addFigures(section.Figures...)
	p.addFigures(section.MoreFigures...)

	// The plate can then be coloured by cluster.
	if p.Growth != nil {
		for i, sample := range c.Samples {
			p.Growth.clusters[sample.ID] = c.Clusters[i]
		}
	}
}

// clusterRow describes one cluster.
type clusterRow struct {
	Number int
	Size   int
	Colour template.CSS
	// Stability is nil when the curves were not resampled.
	Stability *float64
}

// Rows returns a row for each cluster.
func (c *clusterSection) Rows() []clusterRow {
	rows := make([]clusterRow, c.K)
	for i, size := range c.Sizes() {
		colour := figure.Palette[i%len(figure.Palette)]
		rows[i] = clusterRow{Number: i + 1, Size: size, Colour: template.CSS(colour)}
	}
	for _, stability := range c.Stability {
		if stability.K != c.K {
			continue
		}
		for i := range rows {
			rows[i].Stability = &stability.Clusters[i]
		}
	}
	return rows
}

// crosstabRow is one value of a layout column, and its count in each cluster.
type crosstabRow struct {
	Value  string
	Counts []int
}

// CrosstabRows returns the first rows of a table of the clusters against a layout column.
func (*clusterSection) CrosstabRows(crosstab cluster.Crosstab) []crosstabRow {
	var rows []crosstabRow
	for v, value := range slice.First(crosstab.Values, mostRows) {
		row := crosstabRow{Value: value}
		for _, counts := range crosstab.Counts {
			row.Counts = append(row.Counts, counts[v])
		}
		rows = append(rows, row)
	}
	return rows
}
