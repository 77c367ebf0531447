package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// strainTree is a plot.Plotter that draws a tree from left to right. Its tips lie at the whole numbers from 0
// downwards.
type strainTree struct {
	branches []genome.Branch
	// x and y have each node's place. Its y is NaN if none of its tips is drawn.
	x []float64
	y []float64
	// tips are the strains that are drawn, from the top.
	tips []int
}

// newStrainTree lays out a tree that starts at left and has a width. Parents must come before their children.
func newStrainTree(branches []genome.Branch, left, width float64) *strainTree {
	t := &strainTree{branches: branches}
	t.placeTips()
	t.placeForks()
	t.placeAcross(left, width)
	return t
}

// placeTips gives a row to each of an even sample of the strains.
func (t *strainTree) placeTips() {
	const mostTips = 1500 // More rows would be thinner than a line.
	var withStrain []int
	for node, b := range t.branches {
		if b.Strain >= 0 {
			withStrain = append(withStrain, node)
		}
	}
	t.y = stats.Unknowns(len(t.branches))
	for row, node := range slice.Spaced(withStrain, mostTips) {
		t.y[node] = -float64(row)
		t.tips = append(t.tips, t.branches[node].Strain)
	}
}

// placeForks puts each fork halfway between the first and the last of its children that are drawn.
func (t *strainTree) placeForks() {
	first, last := slices.Clone(t.y), slices.Clone(t.y)
	for node, b := range slices.Backward(t.branches) {
		t.y[node] = (first[node] + last[node]) / 2
		if b.Parent < 0 || math.IsNaN(t.y[node]) {
			continue
		}
		first[b.Parent] = t.y[node]
		if math.IsNaN(last[b.Parent]) {
			last[b.Parent] = t.y[node]
		}
	}
}

// placeAcross scales each node's distance from the root, so that the deepest that is drawn takes the whole width.
func (t *strainTree) placeAcross(left, width float64) {
	depths := make([]float64, len(t.branches))
	deepest := 1e-300 // The depths are divided by it, and may all be 0.
	for node, b := range t.branches {
		if b.Parent >= 0 {
			depths[node] = depths[b.Parent] + b.Length
		}
		if !math.IsNaN(t.y[node]) {
			deepest = max(deepest, depths[node])
		}
	}
	t.x = slice.Map(depths, func(depth float64) float64 { return left + width*depth/deepest })
}

// Plot implements plot.Plotter.
func (t *strainTree) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var path vg.Path
	for _, node := range stats.Known(t.y) {
		if parent := t.branches[node].Parent; parent >= 0 {
			path.Move(vg.Point{X: x(t.x[parent]), Y: y(t.y[parent])})
			path.Line(vg.Point{X: x(t.x[parent]), Y: y(t.y[node])})
			path.Line(vg.Point{X: x(t.x[node]), Y: y(t.y[node])})
		}
	}
	c.SetLineStyle(draw.LineStyle{Color: ink, Width: 0.4})
	c.Stroke(path)
}
