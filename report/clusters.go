package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addClusters(c *analysis.Clusters) {
	axis := figure.ScaleLabel(c.Axis, c.Transform)
	if p.Explorer == nil {
		e, taken := p.addExplorerOfSome("Curves", "curve", c.Samples, c.Columns)
		asCompared := func(sample, _ int) figure.Line { return figure.Line{Series: c.Curves[taken[sample]]} }
		e.addView("", e.curves([]string{axis}, figure.Trace{Name: "readings", Role: figure.Readings, Of: asCompared}), 1)
		e.Chosen = slice.Indices(len(taken))
		e.ColourBy = figure.ClusterColouring(c.K).Column
	}
	e := p.Explorer
	e.addResult(figure.ClusterColouring(c.K), slice.Map(e.samples, clusterNames(c)))

	s := p.addSection("Clusters")
	p.lead(s, p.titled("The curves of each cluster", figure.ClusterCurves(c.Result, axis)))
	s.list(clusterTable(c))
	if crosstab, isFollowed := c.Followed(); isFollowed {
		misplaced := c.Misplaced(crosstab)
		e.addShortcut("Misplaced", indicesAmong(e.samples, slice.Pick(c.Samples, misplaced)))
		s.list(misplacedTable(c, crosstab, misplaced))
	}
	if len(c.Crosstabs) > 0 {
		fold := &section{Title: "The clusters against each column of the layout"}
		for _, crosstab := range c.Crosstabs {
			fold.list(crosstabTable(crosstab))
		}
		s.Folds = append(s.Folds, fold)
	}

	p.Tuning.show(p.titled("The tree that the clusters were cut from", figure.Dendrogram(c.Result)))
	if evidence, isDrawn := figure.Choice(c.Result); isDrawn {
		p.Tuning.show(p.titled("Why these clusters were chosen", evidence))
	}
	p.Tuning.show(slice.Map(figure.Sweep(c.Result), func(f figure.Figure) *pageFigure {
		return p.titled(strings.TrimSuffix(f.Caption, "."), f)
	})...)
}

// clusterNames returns the function that gives a sample's cluster, or nothing if it has none.
func clusterNames(c *analysis.Clusters) func(curve.Sample) string {
	names := map[string]string{}
	for i, sample := range c.Samples {
		names[sample.ID] = strconv.Itoa(c.Clusters[i])
	}
	return func(s curve.Sample) string { return names[s.ID] }
}

func clusterTable(c *analysis.Clusters) pageTable {
	members := make([][]int, c.K)
	for i, own := range c.Clusters {
		members[own-1] = append(members[own-1], i)
	}
	t := newTable("What each cluster holds", slice.Indices(c.K), "clusters.csv has every curve's cluster.")
	t.chooses(c.Samples, func(k int) [][]int { return members[k : k+1] })
	t.names("Cluster", func(k int) string { return strconv.Itoa(k + 1) })
	t.numbers("Curves", func(k int) string { return strconv.Itoa(len(members[k])) })
	// These columns are the most like the clusters. The folded tables have the rest.
	const mostLikest = 3
	for _, crosstab := range slice.First(c.Crosstabs, mostLikest) {
		t.names("Commonest "+crosstab.Column, func(k int) string {
			values, count := crosstab.Commonest(k + 1)
			return text.If(count > 0, fmt.Sprintf("%s (%d)", strings.Join(values, " or "), count))
		})
	}
	for _, stability := range c.Stability {
		if stability.K == c.K {
			t.numbers("Stability (0 to 1)", func(k int) string { return phrase.Share(stability.Clusters[k]) })
		}
	}
	return t.pageTable
}

func misplacedTable(c *analysis.Clusters, crosstab cluster.Crosstab, misplaced []int) pageTable {
	t := newTable("Misplaced curves",
		misplaced, "Each lies in a cluster where another "+crosstab.Column+" is the commonest.")
	t.chooses(c.Samples, oneSample)
	t.names("Curve", func(i int) string { return c.Samples[i].ID })
	for _, column := range c.Columns {
		t.names(column, func(i int) string { return c.Samples[i].Meta[column] })
	}
	t.names("Cluster", func(i int) string { return strconv.Itoa(c.Clusters[i]) })
	t.names("Commonest "+crosstab.Column+" there", func(i int) string {
		values, _ := crosstab.Commonest(c.Clusters[i])
		return strings.Join(values, " or ")
	})
	return t.pageTable
}

func crosstabTable(crosstab cluster.Crosstab) pageTable {
	// A column that has a value for nearly every curve says nothing of the clusters.
	const (
		mostLevels   = 200
		mostClusters = 40
	)
	note := fmt.Sprintf("The numbers count curves. The AMI is %s, and the ARI %s.",
		phrase.Share(crosstab.Agreement.AMI), phrase.Share(crosstab.Agreement.ARI))
	if len(crosstab.Values) > mostLevels || len(crosstab.Counts) > mostClusters {
		note += fmt.Sprintf(" These are only the first %d values and %d clusters at most. crosstab.csv has all.",
			mostLevels, mostClusters)
	}
	t := newTable("Clusters by "+crosstab.Column, slice.Indices(min(len(crosstab.Values), mostLevels)), note)
	t.names(crosstab.Column, func(v int) string { return crosstab.Values[v] })
	for k, counts := range slice.First(crosstab.Counts, mostClusters) {
		t.numbers(fmt.Sprint("Cluster ", k+1), func(v int) string { return strconv.Itoa(counts[v]) })
	}
	return t.pageTable
}
