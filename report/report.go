// Package report writes an analysis as one HTML file that needs no network.
package report

import (
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/learn"
)

//go:embed assets
var assets embed.FS

// Page is a report. A section that is nil is left out.
type Page struct {
	Title, Version, Command string
	Summary                 []string
	Methods                 string
	// Read has a line for each input.
	Read           []string
	Notes          curve.Notes
	Growth         *Growth
	Clusters       *Clusters
	Embedding      *Embedding
	Classification *Classification
	Predictions    *Predictions
	Galleries      []Gallery
}

// Gallery is a section of tables and figures that need no script.
type Gallery struct {
	Title string
	// Leads puts it before the curves.
	Leads   bool
	Tables  []Table
	Figures []figure.Figure
	// Pages are folded away under their titles.
	Pages []Gallery
}

// Table has text in its first Names columns, and numbers in the rest.
type Table struct {
	Header []string
	Names  int
	Rows   [][]string
	Note   string
}

func (p Page) notes(kind curve.NoteKind) []string {
	var texts []string
	for _, note := range p.Notes {
		if note.Kind == kind {
			texts = append(texts, note.Word(option.AsFlag))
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
func (p Page) Write(w io.Writer) error { return write(w, "report.html", p) }

// Link is a line of an index of reports.
type Link struct{ Title, Command, Report string }

// WriteIndex writes the demo's page of links.
func WriteIndex(w io.Writer, links []Link) error { return write(w, "index.html", links) }

func write[T Page | []Link](w io.Writer, name string, content T) error {
	page, err := template.New(name).Funcs(template.FuncMap{
		"script": asset[template.JS],
		"style":  asset[template.CSS],
		"text":   asset[string],
		"image": func(f figure.Figure) template.URL {
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(f.SVG)))
		},
		"fixed":    func(v float64) string { return strconv.FormatFloat(v, 'f', 2, 64) },
		"estimate": Estimate,
		"word":     func(m curve.Message) string { return m.Word(option.AsFlag) },
	}).ParseFS(assets, "assets/*.html")
	if err != nil {
		return err
	}
	return page.Execute(w, content)
}

// Estimate words a score and its interval.
func Estimate(e learn.Estimate) string {
	if math.IsNaN(e.Value) || math.IsInf(e.Value, 0) {
		return ""
	}
	if !(e.Low < e.High) {
		return fmt.Sprintf("%.3f", e.Value)
	}
	return fmt.Sprintf("%.3f (%.3f to %.3f)", e.Value, e.Low, e.High)
}
