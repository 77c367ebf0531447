package figure

import (
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	plottext "gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/auxo-bio/auxo/internal/text"
)

// The sizes of text.
const (
	largeText  = 12
	legendText = 11
	smallText  = 10
)

// textStyle returns the one typeface of the figures, at a size. It is aligned at its left and its middle.
func textStyle(size vg.Length) draw.TextStyle {
	return draw.TextStyle{
		Color:   ink,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign:  draw.YCenter,
		Handler: anyScript{plot.DefaultTextHandler},
	}
}

// setSize gives one of gonum's own styles the figures' typeface, and keeps its alignment.
func setSize(style *draw.TextStyle, size vg.Length) {
	own := textStyle(size)
	style.Font = own.Font
	style.Handler = own.Handler
}

// anyScript is a text handler that knows the true width of characters that the font lacks.
type anyScript struct{ plottext.Handler }

// Box implements text.Handler.
func (h anyScript) Box(line string, f font.Font) (width, height, depth vg.Length) {
	width, height, depth = h.Handler.Box(line, f)
	if !isUsualText(line) {
		width = shapeText(line).advance * f.Size
	}
	return width, height, depth
}

// Draw implements text.Handler.
func (h anyScript) Draw(c vg.Canvas, words string, style plottext.Style, at vg.Point) {
	h.Handler.Draw(realigned{Canvas: c, alignment: style.XAlign}, words, style, at)
}

// realigned is a canvas that moves a line which gonum has aligned by the width of its font's empty boxes.
type realigned struct {
	vg.Canvas
	alignment draw.XAlignment
}

// FillString implements vg.Canvas.
func (c realigned) FillString(face font.Face, at vg.Point, line string) {
	if !isUsualText(line) {
		excess := shapeText(line).advance*face.Font.Size - face.Width(line)
		at.X += vg.Length(c.alignment) * excess
	}
	c.Canvas.FillString(face, at, line)
}

// lettering is a canvas that draws a line as shapes if the font lacks any of its characters. An SVG needs none,
// since the program that shows it finds other fonts.
type lettering struct{ vg.Canvas }

// FillString implements vg.Canvas.
func (c lettering) FillString(face font.Face, at vg.Point, line string) {
	if isUsualText(line) {
		c.Canvas.FillString(face, at, line)
		return
	}
	c.Fill(placed(shapeText(line).outline, at, face.Font.Size))
}

// abbreviated returns labels that each fit a width, and that differ wherever the whole ones do.
func abbreviated(labels []string, style draw.TextStyle, width vg.Length) []string {
	const (
		// No character is narrower than this share of the font's size, so that no label of more can fit.
		narrowest = 0.25
		// fewest is as short as a label can be cut and still be told from others.
		fewest = 8
	)
	isTooWide := func(label string) bool { return style.Width(label) > width }
	fitted := labels
	for most := int(width / (narrowest * style.Font.Size)); slices.ContainsFunc(fitted, isTooWide); most -= 1 + most/20 {
		fitted = text.Abbreviate(labels, most)
		if most <= fewest {
			break
		}
	}
	return fitted
}

// wrapped breaks text into lines that fit a width: between words, or within one that is too long by itself.
func wrapped(words string, style draw.TextStyle, width vg.Length) []string {
	var lines []string
	line := ""
	for _, r := range words {
		if line != "" && r != ' ' && style.Width(line+string(r)) > width {
			end := strings.LastIndexByte(line, ' ') + 1
			if end == 0 {
				end = len(line)
			}
			lines = append(lines, strings.TrimSpace(line[:end]))
			line = line[end:]
		}
		line += string(r)
	}
	return append(lines, line)
}

// printable turns a label's line breaks and control characters into spaces. An SVG may not hold the latter.
func printable(label string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, label)
}
