// Package figure draws the static figures, and writes the data behind them. It is the only importer of gonum/plot.
//
// A function that makes a figure gives it whole labels. Only the layout renames, wraps or abbreviates them, once it
// knows their room. Heights, widths, radii and font sizes are in points, and opacities run from 0 to 1.
package figure

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/auxo-bio/auxo/curve"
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

// Figure is a picture that is ready to be laid out at any size. From the top, it has its keys, its panels and its note.
type Figure struct {
	// Name is the name of the figure's files, without their extension.
	Name string
	// Caption is plain text, which may hold the user's own words. The picture can be read without it.
	Caption string

	keys   []key
	panels []*plot.Plot
	// columns is how many panels go side by side at the full width, and rowHeight is how high each is.
	columns   int
	rowHeight vg.Length
	// leastRowHeight is how low a panel can be made before its labels collide.
	leastRowHeight vg.Length
	// note says what was left out, and whatever else the keys cannot.
	note string
	// isDiagram is set if the coordinates are only places on the page, so that there is no data to write.
	isDiagram bool
}

// newFigure returns a figure of some panels, in rows of the given length and height.
func newFigure(name, caption string, columns int, rowHeight vg.Length, panels ...*plot.Plot) Figure {
	const lowestPanel = 120 // This holds a title, an axis of time and a few ticks.
	f := Figure{Name: name, Caption: caption, panels: panels, columns: columns, rowHeight: rowHeight}
	return f.noLowerThan(min(rowHeight, lowestPanel))
}

// noLowerThan sets the least height of a panel, for one that names each of its rows.
func (f Figure) noLowerThan(height vg.Length) Figure {
	f.leastRowHeight = height
	return f
}

// withKeys adds legends or colour scales.
func (f Figure) withKeys(keys ...key) Figure {
	f.keys = slices.Concat(f.keys, keys)
	return f
}

// withNote adds any sentences that are not empty to the figure's note.
func (f Figure) withNote(sentences ...string) Figure {
	f.note = strings.Join(curve.Levels(append([]string{f.note}, sentences...)), " ")
	return f
}

// asDiagram marks a figure whose coordinates are not data, such as a tree.
func (f Figure) asDiagram() Figure {
	f.isDiagram = true
	return f
}

// onlySome returns the sentence that owns up to leaving things out, or nothing if all are shown.
func onlySome(shown, all int, things string) string {
	if shown >= all {
		return ""
	}
	return fmt.Sprintf("This shows %d of the %d %s.", shown, all, things)
}

// Has reports whether the figure can be written in a format.
func (f Figure) Has(format Format) bool { return format != CSV || !f.isDiagram }

// Write writes the figure in a format. It must not be called for one figure from several goroutines at once.
func (f Figure) Write(w io.Writer, format Format, theme *Theme) error {
	s := newSheet(f, theme)
	switch format {
	case SVG:
		return s.writeSVG(w)
	case PDF:
		return s.writePDF(w)
	case PNG:
		return s.writePNG(w)
	case CSV:
		return s.writeData(w)
	}
	return nil
}

// AxisLabels returns those of the figure's panels, whose terms a reader may need explained.
func (f Figure) AxisLabels() []string {
	var labels []string
	for _, p := range f.panels {
		labels = append(labels, p.X.Label.Text, p.Y.Label.Text)
	}
	return curve.Levels(labels)
}
