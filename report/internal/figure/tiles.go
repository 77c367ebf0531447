package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/internal/slice"
)

// tile is a rectangle of a heat map, in the units of the axes.
type tile struct {
	left   float64
	bottom float64
	right  float64
	top    float64
	colour color.NRGBA
}

// squareAt returns a tile that is one unit on a side, about a centre.
func squareAt(x, y float64, colour color.NRGBA) tile {
	return tile{left: x - 0.5, bottom: y - 0.5, right: x + 0.5, top: y + 0.5, colour: colour}
}

func (t tile) centre() plotter.XY {
	return plotter.XY{X: (t.left + t.right) / 2, Y: (t.bottom + t.top) / 2}
}

// outline returns the tile's path on a canvas, given the axes' transforms, with its top and right moved out a little.
func (t tile) outline(x, y func(float64) vg.Length, overlap vg.Length) vg.Path {
	return vg.Rectangle{
		Min: vg.Point{X: x(t.left), Y: y(t.bottom)},
		Max: vg.Point{X: x(t.right) + overlap, Y: y(t.top) + overlap},
	}.Path()
}

// tiles is a plot.Plotter that draws a heat map. It must not be empty.
type tiles []tile

// addTiles draws a heat map. It takes the value for which each tile's colour stands.
func addTiles(p *plot.Plot, all tiles, values []float64) {
	if len(all) > 0 {
		p.Add(all, record{shape: tileShape, points: slice.Map(all, tile.centre), values: values})
	}
}

// DataRange implements plot.DataRanger. It takes the first tile to be at the bottom left and the last at the top
// right, so a panel whose tiles are in another order must set its own ranges.
func (all tiles) DataRange() (xmin, xmax, ymin, ymax float64) {
	first, last := all[0], all[len(all)-1]
	return first.left, last.right, first.bottom, last.top
}

// Plot implements plot.Plotter.
func (all tiles) Plot(c draw.Canvas, p *plot.Plot) {
	const overlap = 0.5 // This hides the seams that smoothing leaves.
	x, y := p.Transforms(&c)
	for _, t := range all {
		c.SetColor(t.colour)
		c.Fill(t.outline(x, y, overlap))
	}
}

// addTileLabels writes a label in the middle of each tile.
func addTileLabels(p *plot.Plot, all tiles, labels []string, size vg.Length) {
	if len(all) == 0 {
		return
	}
	styles := slice.Map(all, func(t tile) draw.TextStyle {
		style := textStyle(size)
		style.Color = textOn(t.colour)
		style.XAlign = draw.XCenter
		return style
	})
	p.Add(&plotter.Labels{XYs: slice.Map(all, tile.centre), Labels: labels, TextStyle: styles})
}

// thinTiles is a plot.Plotter for many tiles of few colours, which may be thinner than the overlap of ordinary tiles.
// It draws each colour as one path.
type thinTiles []tile

// Plot implements plot.Plotter.
func (all thinTiles) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	colourOf, colours := slice.Codes(slice.Map(all, func(t tile) color.NRGBA { return t.colour }))
	paths := make([]vg.Path, len(colours))
	for i, t := range all {
		paths[colourOf[i]] = append(paths[colourOf[i]], t.outline(x, y, 0)...)
	}
	for i, path := range paths {
		c.SetColor(colours[i])
		c.Fill(path)
	}
}
