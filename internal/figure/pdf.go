package figure

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"math"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/internal/slice"
)

// pdfCanvas stands in for gonum's, which garbles letters such as Δ and darkens translucent colours.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64
	pen    pen
	saved  []pen
}

type pen struct {
	colour        color.NRGBA
	width, offset float64
	dashes        []float64
}

func newPDF(height vg.Length) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width, Ht: height.Points()}})
	doc.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF)) // it writes to the font
	doc.AddPage()
	doc.SetFont("sans", "", 10)
	doc.SetLineJoinStyle("round")
	return &pdfCanvas{doc: doc, height: height.Points(), pen: pen{colour: color.NRGBA{A: 255}, width: 1}}
}

func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.pen.width = w.Points() }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.pen.dashes, c.pen.offset = slice.Map(pattern, vg.Length.Points), offset.Points()
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	c.pen.colour, _ = color.NRGBAModel.Convert(cmp.Or[color.Color](colour, color.Black)).(color.NRGBA)
}

func (c *pdfCanvas) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdfCanvas) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c *pdfCanvas) Scale(x, y float64) { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }

func (c *pdfCanvas) Push() {
	c.saved = append(c.saved, c.pen)
	c.doc.TransformBegin()
}

func (c *pdfCanvas) Pop() {
	c.pen, c.saved = c.saved[len(c.saved)-1], c.saved[:len(c.saved)-1]
	c.doc.TransformEnd()
}

func (c *pdfCanvas) dip() {
	r, g, b := int(c.pen.colour.R), int(c.pen.colour.G), int(c.pen.colour.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(c.pen.colour.A)/255, "Normal")
}

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.pen.width > 0 {
		c.doc.SetLineWidth(c.pen.width)
		c.doc.SetDashPattern(c.pen.dashes, c.pen.offset)
		c.trace(path, "D")
	}
}

func (c *pdfCanvas) Fill(path vg.Path) { c.trace(path, "F") }

// trace takes straight lines and arcs, which is all that the figures have.
func (c *pdfCanvas) trace(path vg.Path, style string) {
	c.dip()
	for _, part := range path {
		x, y := part.Pos.X.Points(), c.height-part.Pos.Y.Points()
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.ArcComp:
			c.doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, part.Start*180/math.Pi, (part.Start+part.Angle)*180/math.Pi)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.LineTo(x, y)
		}
	}
	c.doc.DrawPath(style)
}

// FillString replaces the characters past U+FFFF, such as emoji, for which the library has no room.
func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.dip()
	c.doc.SetFontSize(face.Font.Size.Points())
	c.doc.Text(at.X.Points(), c.height-at.Y.Points(), strings.Map(func(r rune) rune { return min(r, '\ufffd') }, text))
}

func (c *pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetErrorf("a figure has an image, which cannot go in a PDF")
}
