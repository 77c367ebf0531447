package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// fullWidth is that of a figure that is given no size: ten inches.
	fullWidth = 720
	// leastScale keeps the small text of a narrow figure at about 6 points, which journals ask for.
	leastScale = 0.6

	marginAcross = 6
	marginDown   = 5
	// The gaps between panels.
	columnGap = 14
	rowGap    = 10
)

// mostPanels is how many traits, conditions or series get a panel each. More would make a figure pages long.
const mostPanels = 48

// sheet is a figure that is laid out for a size. It is drawn at its width and height, and then scaled.
type sheet struct {
	Figure
	theme  *Theme
	width  vg.Length
	height vg.Length
	scale  float64
}

// newSheet shrinks a figure only so far. One that must be narrower still gets fewer panels to a row.
func newSheet(f Figure, theme *Theme) sheet {
	s := sheet{Figure: f, theme: theme, width: fullWidth, scale: 1}
	if theme.Width > 0 {
		width := vg.Length(theme.Width) * vg.Millimeter
		s.scale = max(leastScale, float64(width/fullWidth))
		s.width = width / vg.Length(s.scale)
		s.columns = max(1, int(math.Round(float64(f.columns)*float64(s.width/fullWidth))))
	}
	inner := s.width - 2*marginAcross
	s.height = 2*marginDown + s.keysHeight(inner) + s.noteHeight(inner) + vg.Length(s.rows())*s.rowHeight
	if theme.Height > 0 {
		s.resize(vg.Length(theme.Height) * vg.Millimeter)
	}
	return s
}

// resize gives the sheet a final height. If that would squash the panels too far, it shrinks everything instead.
func (s *sheet) resize(height vg.Length) {
	least := s.height - vg.Length(s.rows())*(s.rowHeight-s.leastRowHeight)
	if shrinking := float64(height/least) / s.scale; shrinking < 1 {
		s.scale *= shrinking
		s.width /= vg.Length(shrinking)
	}
	s.height = height / vg.Length(s.scale)
}

// rows returns how many the panels fill. A figure with no panels has one empty row.
func (s sheet) rows() int { return max(1, (len(s.panels)+s.columns-1)/s.columns) }

func (s sheet) keysHeight(width vg.Length) vg.Length {
	var height vg.Length
	for _, k := range s.keys {
		height += k.height(s.theme, width)
	}
	return height
}

// lineHeight is the room of a line of a legend or a note.
const lineHeight = 15

func (s sheet) noteLines(width vg.Length) []string {
	if s.note == "" {
		return nil
	}
	return wrapped(printable(s.note), textStyle(smallText), width)
}

func (s sheet) noteHeight(width vg.Length) vg.Length {
	return lineHeight * vg.Length(len(s.noteLines(width)))
}

// draw paints the figure on white.
func (s sheet) draw(canvas vg.Canvas) {
	canvas.SetColor(white)
	canvas.Fill(vg.Rectangle{Max: vg.Point{X: s.width, Y: s.height}}.Path())
	s.drawOnWhite(canvas)
}

// drawOnWhite is draw for a canvas that is white already.
func (s sheet) drawOnWhite(canvas vg.Canvas) {
	rest := draw.Crop(draw.NewCanvas(canvas, s.width, s.height), marginAcross, -marginAcross, marginDown, -marginDown)
	width := rest.Size().X
	for _, k := range s.keys {
		k.paint(s.theme, rest)
		rest.Max.Y -= k.height(s.theme, width)
	}
	for _, line := range slices.Backward(s.noteLines(width)) {
		rest.FillText(textStyle(smallText), vg.Point{X: rest.Min.X, Y: rest.Min.Y + lineHeight/2}, line)
		rest.Min.Y += lineHeight
	}

	cells := draw.Tiles{Cols: s.columns, Rows: s.rows(), PadX: columnGap, PadY: rowGap, PadTop: rowGap}
	panels := s.renamedPanels()
	fitLabels(panels, cells.At(rest, 0, 0).Size())
	for i, p := range panels {
		p.Draw(cells.At(rest, i%s.columns, i/s.columns))
	}
}

// renamedPanels returns copies of the panels, with the theme's labels.
func (s sheet) renamedPanels() []*plot.Plot {
	rename := func(label string) string { return printable(s.theme.rename(label)) }
	return slice.Map(s.panels, func(original *plot.Plot) *plot.Plot {
		p := *original
		p.Title.Text = rename(p.Title.Text)
		for _, axis := range []*plot.Axis{&p.X, &p.Y} {
			axis.Label.Text = rename(axis.Label.Text)
			if names := tickNames(axis); names != nil {
				setTickNames(axis, slice.Map(names, rename))
			}
		}
		return &p
	})
}

// columnCount returns how many panels go in a row: all of them, within some limits.
func columnCount(panels, least, most int) int { return max(least, min(panels, most)) }

// inGrid returns a figure of like panels, with more to a row as they grow many.
func inGrid(name, caption string, panels []*plot.Plot) Figure {
	const mostInThrees = 9
	columns := columnCount(len(panels), 1, 3)
	if len(panels) == 4 {
		columns = 2
	} else if len(panels) > mostInThrees {
		columns = 4
	}
	rowHeight := [...]vg.Length{1: 300, 2: 230, 3: 185, 4: 150}[columns]
	return newFigure(name, caption, columns, rowHeight, panels...)
}
