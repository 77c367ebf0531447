package figure

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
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
	return render("dendrogram", fmt.Sprintf("Ward's tree of the %d curves at α = %g. The dashed line cuts it into %d clusters.", n, r.Alpha, r.K), 300, p.Draw)
}

func membersOf(r *cluster.Result) [][]curve.Series {
	members := make([][]curve.Series, r.K)
	for i, c := range r.Clusters {
		members[c-1] = append(members[c-1], r.Curves[i])
	}
	return members
}

// ClusterCurves draws a panel for each cluster. The label names what the curves' values are.
func ClusterCurves(r *cluster.Result, label string) Figure {
	const mostPanels, mostLines = 30, 600
	clusters := membersOf(r)[:min(r.K, mostPanels)]
	perPanel := min(150, mostLines/len(clusters))
	var plots []*plot.Plot
	for c, members := range clusters {
		p := newPlot(fmt.Sprintf("Cluster %d (%s)", c+1, text.Count(len(members), "curve")), "Time (h)", label)
		for _, s := range stats.Spaced(members, perPanel) {
			addLine(p, s, groupColour(c, 0.4), 0.6)
		}
		addLine(p, medianCurve(members), ink, 1.4)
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

// medianCurve covers the times that at least half the members reach.
func medianCurve(members []curve.Series) curve.Series {
	members = stats.Spaced(members, 501)
	var median curve.Series
	for _, t := range stats.Spaced(slices.MaxFunc(members, func(a, b curve.Series) int { return a.Len() - b.Len() }).Time, 200) {
		var values []float64
		for _, s := range members {
			if t >= s.Time[0]-1e-9 && t <= s.End()+1e-9 {
				values = append(values, s.At(t))
			}
		}
		if 2*len(values) >= len(members) {
			median.Time, median.Value = append(median.Time, t), append(median.Value, stats.Median(values))
		}
	}
	return median
}
