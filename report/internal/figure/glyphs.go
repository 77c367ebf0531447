package figure

import (
	"fmt"
	"image"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/hajimehoshi/bitmapfont/v3"
	imagefont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/language"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/internal/slice"
)

// The figures' font, Liberation, has Latin, Greek and Cyrillic. This file finds a shape for any other character: in
// DejaVu, which has most symbols and alphabets; then in a font of dots, which has Chinese, Japanese and Korean; and
// last as its Unicode number. All are built in, so a figure is the same on every computer.

// glyph is the shape of some text whose font is one point in size.
type glyph struct {
	outline vg.Path
	advance vg.Length
}

// outlineFonts has Liberation first.
var outlineFonts = sync.OnceValue(func() []*sfnt.Font {
	return slice.Map([][]byte{liberationsansregular.TTF, dejavusans.TTF}, func(file []byte) *sfnt.Font {
		parsed, _ := sfnt.Parse(file) // a built-in font is sound
		return parsed
	})
})

// isUsualText reports whether the figures' own font has every character of some text.
func isUsualText(words string) bool {
	return !strings.ContainsFunc(words, func(r rune) bool {
		if r < unicode.MaxASCII {
			return false
		}
		index, _ := outlineFonts()[0].GlyphIndex(nil, r)
		return index == 0 || unicode.Is(unicode.Hebrew, r) // Liberation has Hebrew, but nothing there reverses it
	})
}

// shapeText returns a line of text as one shape, with the joins and the order of right-to-left scripts.
func shapeText(words string) glyph {
	var line glyph
	for _, r := range bitmapfont.PresentationForms(words, bitmapfont.DirectionLeftToRight, language.Und) {
		next := glyphOf(r)
		line.outline = append(line.outline, placed(next.outline, vg.Point{X: line.advance}, 1)...)
		line.advance += next.advance
	}
	return line
}

// placed returns an outline that is enlarged about its origin, and then moved.
func placed(outline vg.Path, at vg.Point, size vg.Length) vg.Path {
	place := func(p vg.Point) vg.Point { return at.Add(p.Scale(size)) }
	return slice.Map(outline, func(part vg.PathComp) vg.PathComp {
		part.Pos = place(part.Pos)
		part.Control = slice.Map(part.Control, place)
		return part
	})
}

func glyphOf(r rune) glyph {
	for _, font := range outlineFonts() {
		if index, _ := font.GlyphIndex(nil, r); index != 0 {
			return outlinedGlyph(font, index)
		}
	}
	if dotted := dottedGlyph(r); len(dotted.outline) > 0 || unicode.IsSpace(r) {
		return dotted
	}
	return shapeText(fmt.Sprintf("[%U]", r))
}

func outlinedGlyph(font *sfnt.Font, index sfnt.GlyphIndex) glyph {
	// The font gives whole sixty-fourths of a pixel, which at this size lose nothing.
	const pixelsPerEm = 1024
	size := fixed.I(pixelsPerEm)
	length := func(v fixed.Int26_6) vg.Length { return vg.Length(v) / vg.Length(size) }
	point := func(p fixed.Point26_6) vg.Point { return vg.Point{X: length(p.X), Y: -length(p.Y)} }

	advance, _ := font.GlyphAdvance(nil, index, size, imagefont.HintingNone) // the font has this glyph
	segments, _ := font.LoadGlyph(nil, index, size, nil)
	g := glyph{advance: length(advance)}
	for _, segment := range segments {
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			g.outline.Move(point(segment.Args[0]))
		case sfnt.SegmentOpLineTo:
			g.outline.Line(point(segment.Args[0]))
		default: // a TrueType font has only quadratic curves
			g.outline.QuadTo(point(segment.Args[0]), point(segment.Args[1]))
		}
	}
	return g
}

// dottedGlyph returns a square for each dot of a character. It has no outline if the font lacks it.
func dottedGlyph(r rune) glyph {
	const dot = vg.Length(1) / 12 // The font is twelve dots high.
	bounds, mask, corner, advance, found := bitmapfont.FaceSC.Glyph(fixed.Point26_6{}, r)
	if !found {
		return glyph{}
	}
	g := glyph{advance: dot * vg.Length(advance.Round())}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			inMask := image.Pt(x, y).Sub(bounds.Min).Add(corner)
			if _, _, _, opacity := mask.At(inMask.X, inMask.Y).RGBA(); opacity > 0 {
				low := vg.Point{X: dot * vg.Length(x), Y: -dot * vg.Length(y+1)}
				square := vg.Rectangle{Min: low, Max: low.Add(vg.Point{X: dot, Y: dot})}
				g.outline = append(g.outline, square.Path()...)
			}
		}
	}
	return g
}
