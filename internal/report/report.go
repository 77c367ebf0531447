// Package report writes an analysis as one HTML file that needs no network.
package report

import (
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/figure"
)

//go:embed assets
var assets embed.FS

// Page is a report. A section that is nil is left out.
type Page struct {
	Title, Version, Command string
	Summary                 []string
	// Read has a line for each input.
	Read     []string
	Notes    curve.Notes
	Growth   *Growth
	Clusters *Clusters
}

func (p Page) notes(kind curve.NoteKind) []string {
	var texts []string
	for _, note := range p.Notes {
		if note.Kind == kind {
			texts = append(texts, note.Text)
		}
	}
	return texts
}

// Warnings returns the text of the notes of that kind.
func (p Page) Warnings() []string { return p.notes(curve.Warning) }

// Assumed returns the text of the notes of that kind.
func (p Page) Assumed() []string { return p.notes(curve.Assumed) }

// Skipped returns the text of the notes of that kind.
func (p Page) Skipped() []string { return p.notes(curve.Skipped) }

// asset reads an embedded file as the kind of text that its place in the template takes.
func asset[T template.JS | template.CSS | string](name string) (T, error) {
	content, err := assets.ReadFile("assets/" + name)
	return T(content), err
}

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	page, err := template.New("report.html").Funcs(template.FuncMap{
		"script": asset[template.JS],
		"style":  asset[template.CSS],
		"text":   asset[string],
		"image": func(f figure.Figure) template.URL {
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(f.SVG))
		},
		"fixed": func(v float64) string { return strconv.FormatFloat(v, 'f', 2, 64) },
	}).ParseFS(assets, "assets/report.html")
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}
