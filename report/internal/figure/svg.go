package figure

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgSize matches the size that gonum gives a document.
var svgSize = regexp.MustCompile(`<svg width="[^"]*" height="[^"]*"`)

// commonFonts adds the fonts that have Liberation's measures, since few computers have Liberation itself.
var commonFonts = strings.NewReplacer(
	`style="font-family:Liberation Sans;`, `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
)

func (s sheet) writeSVG(w io.Writer) error {
	canvas := vgsvg.New(s.width, s.height)
	measured := &measuring{Canvas: canvas}
	s.draw(measured)
	var svg strings.Builder
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	size := fmt.Sprintf(`<svg width="%.5gpt" height="%.5gpt"`, s.scale*s.width.Points(), s.scale*s.height.Points())
	_, err := commonFonts.WriteString(w, measured.withWidths(svgSize.ReplaceAllLiteralString(svg.String(), size)))
	return err
}

// measuring is a canvas that keeps the width of each line of text that is drawn on it.
type measuring struct {
	vg.Canvas
	widths []vg.Length
}

// FillString implements vg.Canvas.
func (c *measuring) FillString(face font.Face, at vg.Point, line string) {
	c.widths = append(c.widths, textStyle(face.Font.Size).Width(line))
	c.Canvas.FillString(face, at, line)
}

// withWidths holds each text of the canvas's document to its width, so that no wider font makes labels collide.
func (c *measuring) withWidths(document string) string {
	const opening = "<text " // users' text is escaped, so it never has this
	parts := strings.Split(document, opening)
	for i, width := range c.widths {
		parts[i+1] = fmt.Sprintf(`textLength="%.4g" lengthAdjust="spacingAndGlyphs" `, width.Points()) + parts[i+1]
	}
	return strings.Join(parts, opening)
}
