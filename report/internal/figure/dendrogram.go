package figure

import (
	"fmt"
	"image/color"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/internal/text"
)

// Dendrogram draws the tree, coloured by cluster, with the cut as a dashed line. If there are landmarks, it is theirs.
func Dendrogram(all *cluster.Result) Figure {
	const (
		mostNames = 100 // The names of more leaves would overlap.
		height    = 300
	)
	r := all.Exact()
	p := newPlot("", "Curve", "Ward distance between groups (no unit)")
	if r.Tree != nil {
		addMerges(p, r)
		addCut(p, r)
		if len(r.Samples) <= mostNames {
			nameLeaves(&p.X, r)
		} else {
			numberClusters(&p.X, r)
		}
	}
	caption := fmt.Sprintf(
		"Ward's tree of the %d %scurves at α = %g. The dashed line cuts it into %d clusters.",
		len(r.Samples), text.If(all.Landmarks != nil, "landmark "), r.Alpha, r.K,
	)
	marks := ClusterColouring(r.K).legend(lineMark).add("the cut", dashedMark(grey))
	return newFigure("dendrogram", caption, 1, height, p).withKeys(marks).
		withNote(onlySome(mostMerges, len(r.Samples)-1, "joins: the highest")).asDiagram()
}

// mostMerges is how many are drawn. Lower merges are too fine to see.
const mostMerges = 600

// addMerges draws a bracket for each of the highest merges. The leaves lie at the whole numbers from 0.
func addMerges(p *plot.Plot, r *cluster.Result) {
	leaves := len(r.Samples)
	nodes := 2*leaves - 1 // The leaves come first, and then the merges from the lowest to the highest.
	firstDrawn := max(leaves, nodes-mostMerges)

	// A node that is not drawn stands on the axis, amid its leaves.
	x := make([]float64, nodes)
	y := make([]float64, nodes)
	for node := range firstDrawn {
		from, to := r.Tree.Span(node)
		x[node] = float64(from+to-1) / 2
	}
	for node := firstDrawn; node < nodes; node++ {
		merge := r.Tree.Merges[node-leaves]
		left, right := merge.Left, merge.Right
		x[node] = (x[left] + x[right]) / 2
		y[node] = merge.Height
		bracketX := []float64{x[left], x[left], x[right], x[right]}
		bracketY := []float64{y[left], y[node], y[node], y[right]}
		addLine(p, bracketX, bracketY, mergeColour(r, node), 0.8)
	}
}

// firstAboveCut returns the lowest node that joins two clusters.
func firstAboveCut(r *cluster.Result) int {
	return 2*len(r.Samples) - r.K
}

// mergeColour returns the colour of a node's cluster, or ink if it joins clusters.
func mergeColour(r *cluster.Result, node int) color.Color {
	if node >= firstAboveCut(r) {
		return ink
	}
	position, _ := r.Tree.Span(node)
	leaf := r.Tree.Order[position]
	return groupColour(r.Clusters[leaf]-1, 1)
}

// addCut draws a dashed line halfway between the merges within clusters and those between them, if there are any.
func addCut(p *plot.Plot, r *cluster.Result) {
	if r.K < 2 {
		return
	}
	above := firstAboveCut(r)
	y := (r.Tree.Height(above-1) + r.Tree.Height(above)) / 2
	dashed(addLine(p, []float64{-0.5, float64(len(r.Samples)) - 0.5}, []float64{y, y}, grey, 0.7))
}

// nameLeaves labels each leaf with its sample.
func nameLeaves(axis *plot.Axis, r *cluster.Result) {
	names := make([]string, len(r.Tree.Order))
	for position, leaf := range r.Tree.Order {
		names[position] = r.Samples[leaf].ID
	}
	labelOnly(axis, namedTicks(names))
}

// numberClusters labels the middle of each cluster with its number.
func numberClusters(axis *plot.Axis, r *cluster.Result) {
	var ticks plot.ConstantTicks
	start := 0
	for i, size := range r.Sizes() {
		middle := float64(start) + float64(size-1)/2
		ticks = append(ticks, plot.Tick{Value: middle, Label: strconv.Itoa(i + 1)})
		start += size
	}
	labelOnly(axis, ticks)
	axis.Label.Text = "Cluster"
}
