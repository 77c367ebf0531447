package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The sizes in a network, in points.
const (
	networkHeight = 440
	largestNode   = 9
	smallestNode  = 2.5
	widestLink    = 3
	thinnestLink  = 0.5
	arrowLength   = 7
	// nameRoom is left around the circle for the species' names.
	nameRoom = 40
)

// mostLinks can be followed by eye. The matrix has them all.
const mostLinks = 40

// colourOfEffect returns red for an effect that slows growth and blue for one that speeds it, as far as a share goes.
func colourOfEffect(share float64) color.NRGBA { return redToBlue().at(0.5 + share/2) }

func redToBlue() Ramp {
	reversed := slices.Clone(diverging)
	slices.Reverse(reversed)
	return reversed
}

// Network draws the species on a circle, with an arrow for each of the strongest clear effects.
func Network(in *forecast.Interactions) Figure {
	all := in.Links()
	drawn := network{Interactions: in, links: slice.First(all, mostLinks)}
	p := newPlot("", "", "")
	p.HideAxes()
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	p.Add(drawn)

	marks := new(legend).
		add("slows the growth of", lineMark(colourOfEffect(-1))).
		add("speeds the growth of", lineMark(colourOfEffect(1))).
		add("a species, sized by its mean density", dotMark(ink))
	note := "No effect between two species has a 95% interval that leaves out zero."
	if len(all) > 0 {
		note = fmt.Sprintf("An arrow is an effect whose 95%% interval leaves out zero. The widest changes a growth rate "+
			"by %s per hour, at the mean density of the species that it comes from.", phrase.Number(math.Abs(all[0].Strength)))
	}
	return newFigure("network", "How the species change each other's growth.", 1, networkHeight, p).asDiagram().
		withKeys(marks).withNote(note, onlySome(len(drawn.links), len(all), "clear effects, strongest first"))
}

// network is a plot.Plotter that keeps its circle round, whatever the panel's shape.
type network struct {
	*forecast.Interactions
	links []forecast.Link
}

// Plot implements plot.Plotter.
func (n network) Plot(c draw.Canvas, _ *plot.Plot) {
	radius := max(largestNode, min(c.Size().X, c.Size().Y)/2-nameRoom)
	direction := func(species int) vg.Point {
		sin, cos := math.Sincos(2 * math.Pi * float64(species) / float64(len(n.Species)))
		return vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}
	}
	place := func(species int) vg.Point { return c.Center().Add(direction(species).Scale(radius)) }

	for i := len(n.links) - 1; i >= 0; i-- { // the strongest lie on top
		link := n.links[i]
		width := vg.Length(max(thinnestLink, widestLink*math.Abs(link.Strength/n.links[0].Strength)))
		style := draw.LineStyle{Color: faded(colourOfEffect(math.Copysign(1, link.Strength)), 0.8), Width: width}
		drawArrow(c, place(link.Donor), place(link.Recipient), style)
	}

	_, densest := knownRange(slice.Map(n.Species, func(s forecast.Species) float64 { return s.Density }))
	for i, species := range n.Species {
		size := vg.Length(smallestNode)
		if area := species.Density / densest; area > 0 {
			size = max(size, largestNode*vg.Length(math.Sqrt(area)))
		}
		c.DrawGlyph(draw.GlyphStyle{Color: ink, Radius: size, Shape: draw.CircleGlyph{}}, place(i))
		style := textStyle(smallText)
		style.XAlign = draw.XAlignment(direction(i).X-1) / 2
		style.YAlign = draw.YAlignment(direction(i).Y-1) / 2
		c.FillText(style, place(i).Add(direction(i).Scale(largestNode+4)), printable(text.Short(species.Name)))
	}
}

// drawArrow draws an arrow between two nodes. It keeps to its right, so that one the other way does not hide it.
func drawArrow(c draw.Canvas, from, to vg.Point, style draw.LineStyle) {
	gap := to.Sub(from)
	along := gap.Scale(1 / vg.Length(math.Hypot(float64(gap.X), float64(gap.Y))))
	right := vg.Point{X: along.Y, Y: -along.X}
	aside := right.Scale(widestLink)
	tip := to.Sub(along.Scale(largestNode + 1)).Add(aside)
	neck := tip.Sub(along.Scale(arrowLength))
	barb := right.Scale(2 + style.Width/2)
	c.StrokeLines(style, []vg.Point{from.Add(along.Scale(largestNode)).Add(aside), neck})
	c.FillPolygon(style.Color, []vg.Point{tip, neck.Add(barb), neck.Sub(barb)})
}

// InteractionMatrix draws every effect at its donor's mean density, with a dot on those that are clear.
func InteractionMatrix(in *forecast.Interactions) Figure {
	const (
		namesHeight = 110
		rowHeight   = 15
	)
	var cells tiles
	var strengths []float64
	var marked plotter.XYs
	for recipient, effects := range in.Effects {
		for donor, effect := range effects {
			cells = append(cells, squareAt(float64(donor), -float64(recipient), noRatio))
			strengths = append(strengths, effect.Value*in.Species[donor].Density)
			if effect.IsClear() {
				marked = append(marked, plotter.XY{X: float64(donor), Y: -float64(recipient)})
			}
		}
	}
	_, strongest := knownRange(slice.Map(strengths, math.Abs))
	for i, strength := range strengths {
		if share := strength / strongest; !math.IsNaN(share) {
			cells[i].colour = colourOfEffect(share)
		}
	}

	names := slice.Map(in.Species, func(s forecast.Species) string { return s.Name })
	p := newPlot("", "Effect of this species", "On the growth rate of this species")
	addTiles(p, cells, strengths)
	addDots(p, marked, ink, 1.5)
	nameRows(&p.Y, names)
	labelOnly(&p.X, namedTicks(names))
	p.X.Min, p.X.Max = -0.5, float64(len(names))-0.5
	scale := colourScale{
		label: "Change in growth rate at the donor's mean density (1/h)",
		ramp:  redToBlue(),
		marks: []string{phrase.Number(-strongest), "0", phrase.Number(strongest)},
	}
	marks := new(legend).add("95% interval leaves out zero", dotMark(ink)).add("never grown together", areaMark(noRatio))
	height := vg.Length(namesHeight + rowHeight*max(len(names), 8))
	return newFigure("interactions", "The effect of each species on each.", 1, height, p).noLowerThan(height).
		withKeys(scale, marks)
}
