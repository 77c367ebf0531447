package figure

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/internal/slice"
)

// These are fpdf's names for the ways to paint a path.
const (
	strokePath = "D"
	fillPath   = "F"
)

// pdfCanvas is a vg.Canvas. It stands in for gonum's own, which garbles letters such as Δ and darkens translucent
// colours.
type pdfCanvas struct {
	doc *fpdf.Fpdf
	// height is that of the page. gonum measures up from the bottom, and fpdf down from the top.
	height float64
	pen    pen
	// saved has a pen for each Push that has yet to be popped.
	saved []pen
}

// pen is the style of whatever is drawn next.
type pen struct {
	colour     color.NRGBA
	width      float64
	dashes     []float64
	dashOffset float64
}

func (s sheet) writePDF(w io.Writer) error {
	canvas := newPDFCanvas(s.scale*s.width.Points(), s.scale*s.height.Points())
	canvas.Push()
	canvas.Scale(s.scale, s.scale)
	s.draw(lettering{canvas})
	canvas.Pop()
	return canvas.doc.Output(w)
}

func newPDFCanvas(width, height float64) *pdfCanvas {
	page := fpdf.SizeType{Wd: width, Ht: height}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: page})
	// With one date and one order of its parts, the same figure always has the same bytes.
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF)) // fpdf writes to the font.
	doc.AddPage()
	doc.SetFont("sans", "", 10)
	doc.SetLineJoinStyle("round")
	return &pdfCanvas{
		doc:    doc,
		height: height,
		pen:    pen{colour: color.NRGBA{A: 255}, width: 1},
	}
}

func (c *pdfCanvas) SetLineWidth(width vg.Length) {
	c.pen.width = width.Points()
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.pen.dashes = slice.Map(pattern, vg.Length.Points)
	c.pen.dashOffset = offset.Points()
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	c.pen.colour, _ = color.NRGBAModel.Convert(colour).(color.NRGBA)
}

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdfCanvas) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c *pdfCanvas) Scale(x, y float64) {
	c.doc.Transform(fpdf.TransformMatrix{A: x, D: y})
}

func (c *pdfCanvas) Push() {
	c.saved = append(c.saved, c.pen)
	c.doc.TransformBegin()
}

func (c *pdfCanvas) Pop() {
	last := len(c.saved) - 1
	c.pen = c.saved[last]
	c.saved = c.saved[:last]
	c.doc.TransformEnd()
}

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.pen.width > 0 {
		c.doc.SetLineWidth(c.pen.width)
		c.doc.SetDashPattern(c.pen.dashes, c.pen.dashOffset)
		c.paintPath(path, strokePath)
	}
}

func (c *pdfCanvas) Fill(path vg.Path) {
	c.paintPath(path, fillPath)
}

// FillString takes only the characters that Liberation has.
func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.applyColour()
	c.doc.SetFontSize(face.Font.Size.Points())
	x, y := c.onPage(at)
	c.doc.Text(x, y, text)
}

// DrawImage fails the document, since no figure is meant to hold an image.
func (c *pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetErrorf("a figure has an image, which cannot go in a PDF")
}

// onPage returns a point in fpdf's coordinates.
func (c *pdfCanvas) onPage(at vg.Point) (x, y float64) {
	return at.X.Points(), c.height - at.Y.Points()
}

// applyColour gives the pen's colour to lines, areas and text alike.
func (c *pdfCanvas) applyColour() {
	r := int(c.pen.colour.R)
	g := int(c.pen.colour.G)
	b := int(c.pen.colour.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(c.pen.colour.A)/255, "Normal")
}

// paintPath strokes or fills a path of straight lines, arcs and quadratic curves, which is all that the figures have.
func (c *pdfCanvas) paintPath(path vg.Path, style string) {
	c.applyColour()
	for _, part := range path {
		x, y := c.onPage(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.ArcComp:
			radius := part.Radius.Points()
			c.doc.ArcTo(x, y, radius, radius, 0, degrees(part.Start), degrees(part.Start+part.Angle))
		case vg.CurveComp:
			c.addQuadratic(part.Control[0], part.Pos)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.LineTo(x, y)
		}
	}
	c.doc.DrawPath(style)
}

// addQuadratic continues a path with the cubic curve that equals a quadratic one. A PDF has no other kind.
func (c *pdfCanvas) addQuadratic(control, end vg.Point) {
	const towardsControl = 2.0 / 3
	startX, startY := c.doc.GetXY()
	controlX, controlY := c.onPage(control)
	endX, endY := c.onPage(end)
	pulled := func(from, to float64) float64 { return from + towardsControl*(to-from) }
	c.doc.CurveBezierCubicTo(
		pulled(startX, controlX), pulled(startY, controlY), pulled(endX, controlX), pulled(endY, controlY), endX, endY,
	)
}

func degrees(radians float64) float64 { return radians * 180 / math.Pi }
