package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
)

// key says what a figure's marks or colours stand for. It lies above the panels, where it covers no data.
type key interface {
	height(t *Theme, width vg.Length) vg.Length
	// paint draws it along the top of a canvas.
	paint(t *Theme, c draw.Canvas)
}

// legend is a key that names some marks. It takes as many lines as they need.
type legend struct {
	heading string
	entries []legendEntry
}

type legendEntry struct {
	label string
	marks []plot.Thumbnailer
	// left and line are its place, once it has been laid out.
	left vg.Length
	line int
}

// markWidth is the room of an entry's mark, with the gap before its label.
const markWidth = 22

// add lists a label beside some marks, which are drawn over each other.
func (l *legend) add(label string, marks ...plot.Thumbnailer) *legend {
	l.entries = append(l.entries, legendEntry{label: label, marks: marks})
	return l
}

// flow places the heading and the entries from left to right, in lines of a width.
func (l *legend) flow(t *Theme, width vg.Length) []legendEntry {
	const (
		gap = 12
		// A label of this width holds a whole phrase, and leaves room for another beside it.
		widestLabel = 330
	)
	entries := slices.Clone(l.entries)
	labels := slice.Map(entries, func(e legendEntry) string { return printable(t.rename(e.label)) })
	style := textStyle(legendText)
	room := width - markWidth
	if len(entries) > 1 {
		room = min(room, widestLabel)
	}
	for i, label := range abbreviated(labels, style, room) {
		entries[i].label = label
	}
	if l.heading != "" && len(entries) > 0 {
		heading := abbreviated([]string{printable(t.rename(l.heading))}, style, width/2)[0]
		entries = slices.Insert(entries, 0, legendEntry{label: heading + ":"})
	}
	var left vg.Length
	line := 0
	for i, entry := range entries {
		needed := entry.labelOffset() + style.Width(entry.label)
		if left > 0 && left+needed > width {
			left = 0
			line++
		}
		entries[i].left, entries[i].line = left, line
		left += needed + gap
	}
	return entries
}

func (e legendEntry) labelOffset() vg.Length {
	if len(e.marks) == 0 {
		return 0
	}
	return markWidth
}

func (l *legend) height(t *Theme, width vg.Length) vg.Length {
	entries := l.flow(t, width)
	if len(entries) == 0 {
		return 0
	}
	return lineHeight * vg.Length(entries[len(entries)-1].line+1)
}

func (l *legend) paint(t *Theme, c draw.Canvas) {
	const (
		halfHeight = 4
		labelGap   = 4
	)
	for _, entry := range l.flow(t, c.Size().X) {
		left := c.Min.X + entry.left
		middle := c.Max.Y - lineHeight*(vg.Length(entry.line)+0.5)
		box := draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{
			Min: vg.Point{X: left, Y: middle - halfHeight},
			Max: vg.Point{X: left + markWidth - labelGap, Y: middle + halfHeight},
		}}
		for _, mark := range entry.marks {
			mark.Thumbnail(&box)
		}
		c.FillText(textStyle(legendText), vg.Point{X: left + entry.labelOffset(), Y: middle}, entry.label)
	}
}

// These return a legend's marks.

func lineMark(colour color.Color) plot.Thumbnailer { return newLine(nil, colour, 1.6) }

func dashedMark(colour color.Color) plot.Thumbnailer { return dashed(newLine(nil, colour, 1)) }

func dotMark(colour color.Color) plot.Thumbnailer { return glyphMark(draw.CircleGlyph{}, colour, 3) }

func ringMark() plot.Thumbnailer { return glyphMark(draw.RingGlyph{}, red, 5) }

func areaMark(colour color.Color) plot.Thumbnailer { return &plotter.Polygon{Color: colour} }

func glyphMark(shape draw.GlyphDrawer, colour color.Color, radius vg.Length) plot.Thumbnailer {
	return &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: colour, Radius: radius, Shape: shape}}
}

// colourScale is a key that shows what the colours of a ramp stand for.
type colourScale struct {
	label string
	ramp  Ramp
	// marks label it at even steps, from end to end.
	marks []string
}

// newScale labels a ramp with the values for which some of its shades stand.
func newScale(label string, ramp Ramp, valueAt func(shade float64) float64) colourScale {
	mark := func(shade float64) string { return phrase.Number(valueAt(shade)) }
	return colourScale{label: label, ramp: ramp, marks: slice.Map([]float64{0, 0.25, 0.5, 0.75, 1}, mark)}
}

// linearScale is newScale for shades that run evenly between two values.
func linearScale(label string, ramp Ramp, low, high float64) colourScale {
	return newScale(label, ramp, func(shade float64) float64 { return low + shade*(high-low) })
}

func (s colourScale) lines(t *Theme, width vg.Length) []string {
	return wrapped(printable(t.rename(s.label)), textStyle(legendText), width)
}

func (s colourScale) height(t *Theme, width vg.Length) vg.Length {
	const linesOfBar = 2
	return lineHeight * vg.Length(len(s.lines(t, width))+linesOfBar)
}

func (s colourScale) paint(t *Theme, c draw.Canvas) {
	const (
		steps = 48 // These are enough to look smooth.
		// indent leaves room for half of the first mark.
		indent    = 20
		barWidth  = 240
		barHeight = 9
	)
	top := c.Max.Y
	for _, line := range s.lines(t, c.Size().X) {
		c.FillText(textStyle(legendText), vg.Point{X: c.Min.X, Y: top - lineHeight/2}, line)
		top -= lineHeight
	}
	length := min(barWidth, c.Size().X-2*indent)
	xOf := func(shade float64) vg.Length { return c.Min.X + indent + length*vg.Length(shade) }
	for step := range steps {
		c.SetColor(s.ramp.at(float64(step) / (steps - 1)))
		// Each step reaches the end, under those that follow, so that no seam shows.
		from := vg.Point{X: xOf(float64(step) / steps), Y: top - barHeight}
		c.Fill(vg.Rectangle{Min: from, Max: vg.Point{X: xOf(1), Y: top}}.Path())
	}
	style := textStyle(smallText)
	style.XAlign = draw.XCenter
	for i, mark := range s.marks {
		c.FillText(style, vg.Point{X: xOf(float64(i) / float64(len(s.marks)-1)), Y: top - barHeight - lineHeight/2}, mark)
	}
}
