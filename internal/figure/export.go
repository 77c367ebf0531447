package figure

import (
	"image/color"
	"image/png"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Format is a kind of file for a figure.
type Format int

// The formats. CSV holds the data that is drawn.
const (
	SVG Format = iota
	PDF
	PNG
	CSV
)

func (f Format) String() string { return [...]string{"svg", "pdf", "png", "csv"}[f] }

// Formats lists them all.
func Formats() []Format { return []Format{SVG, PDF, PNG, CSV} }

// width is that of every figure in points, and of the report's column.
const width = 720

// render takes a height in points.
func render(name, caption string, height vg.Length, paint func(draw.Canvas)) Figure {
	var svg strings.Builder
	f, canvas := Figure{Name: name, Caption: caption, height: height, paint: paint}, vgsvg.New(width, height)
	f.draw(canvas)
	_, _ = canvas.WriteTo(&svg) // a buffer does not fail
	f.SVG = svg.String()
	return f
}

// diagram marks a figure whose coordinates are no data.
func diagram(f Figure) Figure {
	f.diagram = true
	return f
}

func (f Figure) draw(canvas vg.Canvas) {
	whole := draw.NewCanvas(canvas, width, f.height)
	if _, white := canvas.(*vgimg.Canvas); !white {
		whole.SetColor(color.White)
		whole.Fill(whole.Path())
	}
	f.paint(draw.Crop(whole, 4, -10, 4, -6))
}

// Has reports whether the figure can be written in a format.
func (f Figure) Has(format Format) bool { return format != CSV || !f.diagram }

// Write must not be called for one figure from several goroutines at once.
func (f Figure) Write(w io.Writer, format Format) (err error) {
	switch format {
	case SVG:
		_, err = io.WriteString(w, f.SVG)
	case PDF:
		canvas := newPDF(f.height)
		f.draw(canvas)
		err = canvas.doc.Output(w)
	case PNG:
		const dpi = 216 // 300 at the width of a page
		canvas := vgimg.NewWith(vgimg.UseWH(width, f.height), vgimg.UseDPI(dpi))
		f.draw(canvas)
		err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, canvas.Image())
	case CSV:
		err = f.writeData(w)
	}
	return err
}
