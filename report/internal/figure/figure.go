// Package figure draws the static figures, and writes the data behind them. It is the only importer of gonum/plot.
//
// Heights, widths, radii and font sizes are in points, and opacities run from 0 to 1.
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

const (
	// figureWidth is the width of every figure, and of the report's column.
	figureWidth = 720
	// pngDPI gives 300 dots to the inch when a figure is printed at the width of a page.
	pngDPI = 216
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

// String returns the extension of the format's files.
func (f Format) String() string { return [...]string{"svg", "pdf", "png", "csv"}[f] }

// Formats lists every format.
func Formats() []Format { return []Format{SVG, PDF, PNG, CSV} }

// Figure is a finished picture.
type Figure struct {
	// Name is the name of the figure's files, without their extension.
	Name string
	// Caption is plain text, which may hold the user's own words.
	Caption string
	// SVG is the picture as a whole SVG document.
	SVG string

	height vg.Length
	paint  painter
	// isDiagram is set if the coordinates are only places on the page, so that there is no data to write.
	isDiagram bool
}

// painter draws on the whole of a canvas. It is called once for each format.
type painter func(draw.Canvas)

// render makes a figure, and draws its SVG.
func render(name, caption string, height vg.Length, paint painter) Figure {
	f := Figure{Name: name, Caption: caption, height: height, paint: paint}
	canvas := vgsvg.New(figureWidth, height)
	f.draw(canvas)

	var svg strings.Builder
	_, _ = canvas.WriteTo(&svg) // A buffer does not fail.
	f.SVG = svg.String()
	return f
}

// renderDiagram makes a figure whose coordinates are not data, such as a tree.
func renderDiagram(name, caption string, height vg.Length, paint painter) Figure {
	f := render(name, caption, height, paint)
	f.isDiagram = true
	return f
}

// draw paints the figure on white, within its margins.
func (f Figure) draw(canvas vg.Canvas) {
	const (
		left   = 4
		right  = 10
		bottom = 4
		top    = 6
	)
	whole := draw.NewCanvas(canvas, figureWidth, f.height)
	if _, startsWhite := canvas.(*vgimg.Canvas); !startsWhite {
		whole.SetColor(color.White)
		whole.Fill(whole.Path())
	}
	f.paint(draw.Crop(whole, left, -right, bottom, -top))
}

// Has reports whether the figure can be written in a format.
func (f Figure) Has(format Format) bool { return format != CSV || !f.isDiagram }

// Write writes the figure in a format. It must not be called for one figure from several goroutines at once.
func (f Figure) Write(w io.Writer, format Format) error {
	switch format {
	case SVG:
		_, err := io.WriteString(w, f.SVG)
		return err
	case PDF:
		return f.writePDF(w)
	case PNG:
		return f.writePNG(w)
	case CSV:
		return f.writeData(w)
	}
	return nil
}

func (f Figure) writePNG(w io.Writer) error {
	canvas := vgimg.NewWith(vgimg.UseWH(figureWidth, f.height), vgimg.UseDPI(pngDPI))
	f.draw(canvas)
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return encoder.Encode(w, canvas.Image())
}
