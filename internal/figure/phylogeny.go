package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// mostTips is how many strains a tree shows.
const mostTips = 1500

// drawnTree has each node's distance from the root, and its place among the tips, which is NaN if it has none.
type drawnTree struct {
	branches     []genome.Branch
	depth, place []float64
	// first and last are the places of each node's outer children.
	first, last []float64
	// tips are strains, from the top.
	tips []int
}

func layOut(branches []genome.Branch) *drawnTree {
	nan := func(genome.Branch) float64 { return math.NaN() }
	t := &drawnTree{branches: branches, depth: make([]float64, len(branches)), place: slice.Map(branches, nan), first: slice.Map(branches, nan), last: slice.Map(branches, nan)}
	for at, b := range branches[1:] {
		t.depth[at+1] = t.depth[b.Parent] + b.Length
	}
	for _, at := range slice.Spaced(slice.Keep(slice.Indices(len(branches)), func(at int) bool { return branches[at].Strain >= 0 }), mostTips) {
		t.first[at], t.last[at] = -float64(len(t.tips)), -float64(len(t.tips))
		t.tips = append(t.tips, branches[at].Strain)
	}
	for at, b := range slices.Backward(branches) {
		if t.place[at] = (t.first[at] + t.last[at]) / 2; at > 0 && !math.IsNaN(t.place[at]) {
			if t.first[b.Parent] = t.place[at]; math.IsNaN(t.last[b.Parent]) {
				t.last[b.Parent] = t.place[at]
			}
		}
	}
	return t
}

func (t *drawnTree) DataRange() (xmin, xmax, ymin, ymax float64) {
	return 0, slices.Max(slice.Pick(t.depth, stats.Known(t.place))), 0.5 - float64(len(t.tips)), 0.5
}

func (t *drawnTree) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var path vg.Path
	for _, at := range stats.Known(t.place) {
		if parent := t.branches[at].Parent; parent >= 0 {
			path.Move(vg.Point{X: x(t.depth[parent]), Y: y(t.place[parent])})
			path.Line(vg.Point{X: x(t.depth[parent]), Y: y(t.place[at])})
			path.Line(vg.Point{X: x(t.depth[at]), Y: y(t.place[at])})
		}
	}
	c.SetLineStyle(draw.LineStyle{Color: ink, Width: 0.4})
	c.Stroke(path)
}

// Phylogeny draws the tree, with a trait and its first findings beside it.
func Phylogeny(s *genome.Study, e *genome.Explanation, trait int) Figure {
	const shown, levels = 6, 8
	t, found, values := layOut(s.Branches()), e.Accounts[trait].Findings, s.Traits[trait].Values
	found = found[:min(len(found), shown)]
	shades, known := slices.Clone(values), stats.Known(values)
	for k, rank := range stats.Ranks(slice.Pick(values, known)) {
		if s.Traits[trait].Classes == nil {
			shades[known[k]] = math.Floor(levels*rank) / (levels - 1)
		}
	}
	// A run of strains that are alike is one tile.
	var cells tiles
	column := func(x float64, shade func(strain int) float64) {
		for place, strain := range t.tips {
			top, own := 0.5-float64(place), shade(strain)
			if last := len(cells) - 1; last >= 0 && cells[last].left == x-0.42 && cells[last].shade == own && cells[last].bottom == top {
				cells[last].bottom--
			} else if !math.IsNaN(own) {
				cells = append(cells, tile{x - 0.42, top - 1, x + 0.42, top, own})
			}
		}
	}
	column(0, func(strain int) float64 { return shades[strain] })
	names := plot.ConstantTicks{{Value: 0, Label: traitName(s.Traits[trait])}}
	for k, f := range found {
		column(float64(k+1), func(strain int) float64 { return map[bool]float64{true: 0.25, false: math.NaN()}[f.Has(strain)] })
		names = append(names, plot.Tick{Value: float64(k + 1), Label: fmt.Sprintf("%.32s", f.Label())})
	}
	p := newPlot("", "", "")
	_, deepest, bottom, top := t.DataRange()
	for at := range t.depth { // the tree takes as much room as nine columns, to their left
		t.depth[at] = 9*t.depth[at]/max(deepest, 1e-300) - 9.6
	}
	p.Add(t, thinTiles(cells))
	p.HideY()
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max, p.X.Tick.Marker, p.X.Width = -9.7, shown+0.5, bottom, top, names, 0
	turnLabels(&p.X)
	caption := fmt.Sprintf("The tree of %d strains. Beside it are the trait, from its lowest values in purple to its highest in yellow, and the strains that have each finding's lead feature.", len(t.tips))
	return diagram(render(fmt.Sprint("tree_", trait+1), caption, 560, p.Draw))
}
