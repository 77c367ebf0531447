package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// ClusterCurves draws a panel for each cluster. The label says what the curves' values are.
func ClusterCurves(r *cluster.Result, label string) Figure {
	const (
		mostLines   = 600 // This bounds the size of the file.
		mostInPanel = 150 // More would only make a blot.
	)
	shown := min(r.K, mostPanels)
	perPanel := min(mostInPanel, mostLines/max(1, shown))
	plots := make([]*plot.Plot, shown)
	for i := range plots {
		plots[i] = clusterPanel(r, i+1, label, perPanel)
	}
	shareAxes(plots)

	isThinned := slices.ContainsFunc(r.Sizes(), func(size int) bool { return size > perPanel })
	marks := new(legend).
		add("one curve, in its cluster's colour", lineMark(groupColour(blue, 0.4))).
		add("the cluster's median", lineMark(ink))
	thinning := fmt.Sprintf("A panel shows up to %d of its curves.", perPanel)
	return inGrid("cluster_curves", "The curves of each cluster, as they were compared.", plots).withKeys(marks).
		withNote(onlySome(shown, r.K, "clusters"), text.If(isThinned, thinning))
}

// clusterPanel draws some curves of a cluster, whose number counts from 1, and the median of them all.
func clusterPanel(r *cluster.Result, number int, label string, mostCurves int) *plot.Plot {
	var members []int
	for i, own := range r.Clusters {
		if own == number {
			members = append(members, i)
		}
	}
	title := fmt.Sprintf("Cluster %d (%s)", number, text.Count(len(members), "curve"))
	p := newPlot(title, timeLabel, label)
	for _, i := range slice.Spaced(members, mostCurves) {
		nameSeries(p, r.Samples[i].ID)
		addSeries(p, r.Curves[i], groupColour(number-1, 0.4), 0.6)
	}
	times, values := aligned(slice.Pick(r.Curves, members))
	nameSeries(p, "median")
	addLine(p, times, slice.Map(values, stats.Median), ink, 1.4)
	return p
}
