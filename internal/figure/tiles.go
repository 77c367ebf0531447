package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/internal/slice"
)

// tile is a rectangle with a shade from 0 to 1.
type tile struct{ left, bottom, right, top, shade float64 }

type tiles []tile

// addTiles takes the value for which each one's shade stands.
func addTiles(p *plot.Plot, all tiles, values []float64) {
	p.Add(all, data{shape: "tile", values: values, at: slice.Map(all, func(t tile) plotter.XY { return plotter.XY{X: (t.left + t.right) / 2, Y: (t.bottom + t.top) / 2} })})
}

func (all tiles) DataRange() (xmin, xmax, ymin, ymax float64) {
	return all[0].left, all[len(all)-1].right, all[0].bottom, all[len(all)-1].top
}

func (all tiles) Plot(c draw.Canvas, p *plot.Plot) {
	const overlap = 0.5 // hides the seams that smoothing leaves
	x, y := p.Transforms(&c)
	for _, t := range all {
		c.SetColor(viridis(t.shade))
		c.Fill(vg.Rectangle{Min: vg.Point{X: x(t.left), Y: y(t.bottom)}, Max: vg.Point{X: x(t.right) + overlap, Y: y(t.top) + overlap}}.Path())
	}
}

// Ramp is five stops of the viridis colour scale, as red, green and blue.
var Ramp = [][3]float64{{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}

func viridis(shade float64) color.Color {
	at := shade * float64(len(Ramp)-1)
	i := min(int(at), len(Ramp)-2)
	mix := func(c int) uint8 { return uint8(Ramp[i][c] + (at-float64(i))*(Ramp[i+1][c]-Ramp[i][c])) }
	return color.RGBA{R: mix(0), G: mix(1), B: mix(2), A: 255}
}

// thinTiles are many tiles of few shades, which may be thinner than the overlap. Each shade is one path.
type thinTiles tiles

func (all thinTiles) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	codes, shades := slice.Codes(slice.Map(all, func(t tile) float64 { return t.shade }))
	paths := make([]vg.Path, len(shades))
	for i, t := range all {
		paths[codes[i]] = append(paths[codes[i]], vg.Rectangle{Min: vg.Point{X: x(t.left), Y: y(t.bottom)}, Max: vg.Point{X: x(t.right), Y: y(t.top)}}.Path()...)
	}
	for i, path := range paths {
		c.SetColor(viridis(shades[i]))
		c.Fill(path)
	}
}
