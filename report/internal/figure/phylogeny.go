package figure

import (
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Phylogeny draws the tree, with a column beside it for a trait and for each of its first findings.
func Phylogeny(s *genome.Study, e *genome.Explanation, trait int) Figure {
	const (
		mostStrips = 6 // More columns would squeeze the tree.
		// The columns lie at the whole numbers from 0. The tree takes as much room as nine of them, to their left.
		treeWidth = 9
		treeLeft  = -treeWidth - 0.6
		margin    = 0.1
		height    = 560
	)
	tree := newStrainTree(s.Branches(), treeLeft, treeWidth)
	cells := stripOfShades(0, slice.Pick(traitShades(s.Traits[trait]), tree.tips))
	names := []string{s.Traits[trait].Name}
	for i, f := range slice.First(e.Accounts[trait].Findings, mostStrips) {
		cells = append(cells, stripOfShades(float64(i+1), presenceShades(f, tree.tips))...)
		names = append(names, f.Label())
	}

	p := newPlot("", "", "")
	p.Add(tree, cells)
	p.HideY()
	p.X.Min, p.X.Max = treeLeft-margin, mostStrips+0.5
	p.Y.Min, p.Y.Max = 0.5-float64(len(tree.tips)), 0.5
	p.X.Tick.Marker = namedTicks(names)
	p.X.Width = 0
	const caption = "The strains' tree. Beside it are the trait, and the strains that have each finding's lead feature."
	marks := new(legend).add("the strain has the feature", areaMark(Viridis.at(presentShade)))
	return newFigure(fmt.Sprint("tree_", trait+1), caption, 1, height, p).withKeys(traitKey(s.Traits[trait]), marks).
		withNote("Each row is a strain.", onlySome(len(tree.tips), len(s.Strains), "strains")).asDiagram()
}

// traitKey explains the colours of traitShades.
func traitKey(trait genome.Trait) key {
	if trait.Classes != nil {
		classes := &legend{heading: trait.Name}
		return classes.add(trait.Classes[0], areaMark(Viridis.at(0))).add(trait.Classes[1], areaMark(Viridis.at(1)))
	}
	values := stats.WithoutNaN(trait.Values)
	valueAt := func(shade float64) float64 { return stats.Quantile(values, shade) }
	return newScale(trait.Name+", shaded by rank", Viridis, valueAt)
}

// traitShades returns each strain's shade, or NaN if it has no value. Classes take the ends of the scale. Numbers
// are shaded by rank, so that an outlier does not wash out the rest.
func traitShades(trait genome.Trait) []float64 {
	const levels = 8 // Relatives often share one of so few shades, and then share a tile.
	if trait.Classes != nil {
		return trait.Values
	}
	shades := stats.Unknowns(len(trait.Values))
	known := stats.Known(trait.Values)
	for i, rank := range stats.Ranks(slice.Pick(trait.Values, known)) {
		shades[known[i]] = math.Floor(levels*rank) / (levels - 1)
	}
	return shades
}

// presentShade is a dark blue, which marks the strains that have a finding.
const presentShade = 0.25

// presenceShades returns a shade for each of some strains that has a finding's lead feature, and NaN for the others.
func presenceShades(f *genome.Finding, strains []int) []float64 {
	shades := stats.Unknowns(len(strains))
	for i, strain := range strains {
		if f.Has(strain) {
			shades[i] = presentShade
		}
	}
	return shades
}

// stripOfShades returns a column of tiles about x, with a row for each shade from 0 downwards. A run of equal shades
// is one tile, and NaN leaves a gap.
func stripOfShades(x float64, shades []float64) thinTiles {
	const halfWidth = 0.42
	var strip thinTiles
	for row, shade := range shades {
		if math.IsNaN(shade) {
			continue
		}
		if row > 0 && shade == shades[row-1] {
			strip[len(strip)-1].bottom--
			continue
		}
		top := 0.5 - float64(row)
		strip = append(strip, tile{
			left:   x - halfWidth,
			bottom: top - 1,
			right:  x + halfWidth,
			top:    top,
			colour: Viridis.at(shade),
		})
	}
	return strip
}
