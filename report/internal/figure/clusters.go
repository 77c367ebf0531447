package figure

import (
	"fmt"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// ClusterCurves draws a panel for each cluster. The label says what the curves' values are.
func ClusterCurves(r *cluster.Result, label string) Figure {
	const (
		mostClusters = 30  // More would make the figure pages long.
		mostLines    = 600 // This bounds the size of the file.
		mostInPanel  = 150 // More would only make a blot.
		rowHeight    = 190
	)
	shown := min(r.K, mostClusters)
	perPanel := min(mostInPanel, mostLines/max(1, shown))
	plots := make([]*plot.Plot, shown)
	for i := range plots {
		plots[i] = clusterPanel(r, i+1, label, perPanel)
	}
	shareAxes(plots)

	caption := fmt.Sprintf(
		"The curves as they were compared, up to %d in a panel, with their median in black.", perPanel,
	)
	if r.K > mostClusters {
		caption += fmt.Sprintf(" Only the first %d clusters are drawn.", mostClusters)
	}
	columns := clusterColumns(shown)
	return render("cluster_curves", caption, stackHeight(shown, columns, rowHeight), panels(plots, columns))
}

// clusterColumns puts three panels in a row. It puts four if that makes a single row, or if three by three is too few.
func clusterColumns(clusters int) int {
	if clusters == 4 || clusters > 3*3 {
		return 4
	}
	return columnCount(clusters, 1, 3)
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
