package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Neighbourhoods draws the genes about some findings, each in one of its carriers. The number tells its file from those
// of other traits.
func Neighbourhoods(genes []genome.Surroundings, number int) Figure {
	const (
		caption   = "The genes beside each finding, in one of the strains that have it."
		rowHeight = 105
	)
	plots := slice.Map(genes, regionPanel)
	shareAxes(plots)
	marks := new(legend).add("the finding", areaMark(groupColour(blue, 1))).
		add("a known gene", areaMark(groupColour(orange, 1))).add("another gene", areaMark(pale)).
		add(fmt.Sprintf("%d bp on each side", genome.NearbyBases), areaMark(faded(palette[amber], bandOpacity))).
		add("the contig's end", lineMark(red))
	return newFigure(fmt.Sprint("neighbourhood_", number), caption, 1, rowHeight, plots...).withKeys(marks).asDiagram()
}

// The heights within a panel of a region, whose contig lies at 0.
const (
	arrowHalfHeight  = 0.3
	regionHalfHeight = 1.1
)

func regionPanel(gene genome.Surroundings) *plot.Plot {
	const longestName = 18
	region := gene.Example
	p := newPlot(regionTitle(gene), "Position from the start of the finding (bp)", "")
	from, to := float64(region.From), float64(region.To)
	own := region.Genes[0]
	flanks := []float64{max(from, float64(own.Start-genome.NearbyBases)), min(to, float64(own.End+genome.NearbyBases))}
	const reach = 1.5 * arrowHalfHeight
	addBand(p, flanks, []float64{-reach, -reach}, []float64{reach, reach}, faded(palette[amber], bandOpacity))
	addLine(p, []float64{from, to}, []float64{0, 0}, grey, 1)

	inOrder := slices.SortedFunc(slices.Values(region.Genes), func(a, b genome.RegionGene) int {
		return a.Start + a.End - b.Start - b.End
	})
	names := &plotter.Labels{}
	for i, g := range inOrder {
		start, end := max(from, min(float64(g.Start), to)), max(from, min(float64(g.End), to))
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{arrow(start, end)}, Color: regionGeneColour(g)})
		// Names lie above and below in turn, so that those of short genes do not collide.
		side := float64(1 - 2*(i%2))
		style := textStyle(smallText)
		style.XAlign = draw.XCenter
		names.XYs = append(names.XYs, plotter.XY{X: (start + end) / 2, Y: side * 2.5 * arrowHalfHeight})
		names.Labels = append(names.Labels, printable(text.Abbreviate([]string{g.Name}, longestName)[0]))
		names.TextStyle = append(names.TextStyle, style)
	}
	p.Add(names)
	markEnd := func(x float64) { addLine(p, []float64{x, x}, []float64{-reach, reach}, red, 2) }
	if region.EndsAtFrom {
		markEnd(from)
	}
	if region.EndsAtTo {
		markEnd(to)
	}
	labelOnly(&p.Y, nil)
	p.Y.Min, p.Y.Max = -regionHalfHeight, regionHalfHeight
	return p
}

func regionTitle(gene genome.Surroundings) string {
	return fmt.Sprintf("%s, in %s of %s", gene.Gene, gene.Example.Contig, gene.Example.Strain)
}

func regionGeneColour(g genome.RegionGene) color.NRGBA {
	switch {
	case g.IsFinding:
		return groupColour(blue, 1)
	case g.IsKnown:
		return groupColour(orange, 1)
	}
	return pale
}

// arrow returns the outline of a gene that reads from one position to another.
func arrow(start, end float64) plotter.XYs {
	const headBases = 120
	neck := end - math.Copysign(min(headBases, math.Abs(end-start)), end-start)
	return plotter.XYs{
		{X: start, Y: -arrowHalfHeight}, {X: neck, Y: -arrowHalfHeight}, {X: end},
		{X: neck, Y: arrowHalfHeight}, {X: start, Y: arrowHalfHeight},
	}
}
