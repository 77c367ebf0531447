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
	// shade is its place on the viridis scale, from 0 to 1.
	shade float64
}

// squareAt returns a tile that is one unit on a side, about a centre.
func squareAt(x, y, shade float64) tile {
	return tile{left: x - 0.5, bottom: y - 0.5, right: x + 0.5, top: y + 0.5, shade: shade}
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

// addTiles draws a heat map. It takes the value for which each tile's shade stands.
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
		c.SetColor(viridis(t.shade))
		c.Fill(t.outline(x, y, overlap))
	}
}

// addTileLabels writes a label in the middle of each tile, in the light colour where the tile is dark.
func addTileLabels(p *plot.Plot, all tiles, labels []string, size vg.Length, dark, light color.Color) {
	if len(all) == 0 {
		return
	}
	styles := make([]draw.TextStyle, len(all))
	for i, t := range all {
		styles[i] = draw.TextStyle{
			Color:   dark,
			Font:    sans(size),
			XAlign:  draw.XCenter,
			YAlign:  draw.YCenter,
			Handler: plot.DefaultTextHandler,
		}
		if t.shade < darkShade {
			styles[i].Color = light
		}
	}
	p.Add(&plotter.Labels{XYs: slice.Map(all, tile.centre), Labels: labels, TextStyle: styles})
}

// thinTiles is a plot.Plotter for many tiles of few shades, which may be thinner than the overlap of ordinary tiles.
// It draws each shade as one path.
type thinTiles []tile

// Plot implements plot.Plotter.
func (all thinTiles) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	shadeOf, shades := slice.Codes(slice.Map(all, func(t tile) float64 { return t.shade }))
	paths := make([]vg.Path, len(shades))
	for i, t := range all {
		paths[shadeOf[i]] = append(paths[shadeOf[i]], t.outline(x, y, 0)...)
	}
	for i, path := range paths {
		c.SetColor(viridis(shades[i]))
		c.Fill(path)
	}
}
