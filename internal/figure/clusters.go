package figure

import (
	"fmt"
	"image/color"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Dendrogram draws the tree, coloured by cluster, with the cut as a dashed line.
func Dendrogram(r *cluster.Result) Figure {
	const mostMerges, mostNames = 600, 100
	tree, n := r.Tree, len(r.Samples)
	p := newPlot("", "", "Ward distance")
	first := max(0, n-1-mostMerges) // lower merges are too fine to see
	x := make([]float64, 2*n-1)
	for node := range x {
		lo, hi := tree.Span(node)
		x[node] = float64(lo+hi-1) / 2
	}
	for i := first; i < n-1; i++ {
		m := tree.Merges[i]
		x[n+i] = (x[m.Left] + x[m.Right]) / 2
		var colour color.Color = ink
		if lo, _ := tree.Span(n + i); i < n-r.K {
			colour = groupColour(r.Clusters[tree.Order[lo]]-1, 1)
		}
		foot := func(node int) float64 {
			if node < n+first {
				return 0
			}
			return tree.Height(node)
		}
		addSegments(p, []float64{x[m.Left], x[m.Left], x[m.Right], x[m.Right]}, []float64{foot(m.Left), m.Height, m.Height, foot(m.Right)}, colour, 0.8)
	}
	cut := (tree.Height(2*n-1-r.K) + tree.Height(2*n-r.K)) / 2
	addSegments(p, []float64{-0.5, float64(n) - 0.5}, []float64{cut, cut}, grey, 0.7).Dashes = []vg.Length{4, 3}

	var ticks plot.ConstantTicks
	if n <= mostNames {
		for position, leaf := range tree.Order {
			ticks = append(ticks, plot.Tick{Value: float64(position), Label: text.Short(r.Samples[leaf].ID)})
		}
		p.X.Tick.Label.Font.Size = 6.5
		turnLabels(&p.X)
	} else {
		start := 0
		for c, size := range r.Sizes() {
			ticks = append(ticks, plot.Tick{Value: float64(start) + float64(size-1)/2, Label: strconv.Itoa(c + 1)})
			start += size
		}
		p.X.Label.Text = "Cluster"
	}
	p.X.Tick.Marker, p.X.Tick.Length, p.X.Width = ticks, 0, 0
	return diagram(render("dendrogram", fmt.Sprintf("Ward's tree of the %d curves at α = %g. The dashed line cuts it into %d clusters.", n, r.Alpha, r.K), 300, p.Draw))
}

// ClusterCurves draws a panel for each cluster. The label names what the curves' values are.
func ClusterCurves(r *cluster.Result, label string) Figure {
	const mostPanels, mostLines = 30, 600
	clusters := slice.Map(slice.Indices(min(r.K, mostPanels)), func(c int) []int {
		return slice.Keep(slice.Indices(len(r.Clusters)), func(i int) bool { return r.Clusters[i] == c+1 })
	})
	perPanel := min(150, mostLines/len(clusters))
	var plots []*plot.Plot
	for c, members := range clusters {
		p := newPlot(fmt.Sprintf("Cluster %d (%s)", c+1, text.Count(len(members), "curve")), "Time (h)", label)
		for _, i := range slice.Spaced(members, perPanel) {
			nameNext(p, r.Samples[i].ID)
			addLine(p, r.Curves[i], groupColour(c, 0.4), 0.6)
		}
		times, values := aligned(slice.Pick(r.Curves, members))
		nameNext(p, "median")
		addSegments(p, times, slice.Map(values, stats.Median), ink, 1.4)
		plots = append(plots, p)
	}
	shareAxes(plots)
	columns := min(len(plots), 3)
	if len(plots) == 4 || len(plots) > 9 {
		columns = 4
	}
	caption := fmt.Sprintf("The curves as they were compared, up to %d in a panel, with their median in black.", perPanel)
	if r.K > mostPanels {
		caption += fmt.Sprintf(" Only the first %d clusters are drawn.", mostPanels)
	}
	return render("cluster_curves", caption, vg.Length(190*((len(plots)+columns-1)/columns)), panels(plots, columns))
}
