package figure_test

import (
	"bytes"
	"encoding/csv"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/report/internal/figure"
)

// This file reads a figure back from its SVG and its data.

// userText is a name that would be markup, or would break a row of CSV, if it were not escaped.
const userText = `<script>&"Δ`

// The colours of marks, as the SVG spells them.
const (
	blue   = "#0072B2"
	amber  = "#E69F00"
	orange = "#D55E00"
	red    = "#D52800"
	ink    = "#282828"
	grey   = "#969696"
	pale   = "#D7D7D7"
	purple = "#440154"
	teal   = "#21918C"
	yellow = "#FDE725"
)

var nan = math.NaN()

type point struct {
	x float64
	y float64
}

// mark is a path of the SVG. Its y runs upwards.
type mark struct {
	style  map[string]string
	points []point
	// isCircle is set for a circle, whose one point is its centre.
	isCircle bool
}

// drawing is what a figure holds.
type drawing struct {
	figure.Figure
	t     *testing.T
	SVG   string
	texts []string
	// marks are those of the panels alone.
	marks []mark
	// rows has the cells of each row of the data, by column.
	rows []map[string]string
}

// drawAll makes some figures and reads them back. It checks what must hold for every figure: that it is the same
// on two runs, that its SVG and data parse and hold no NaN, and that it can be written as a PDF.
func drawAll(t *testing.T, build func() []figure.Figure, names ...string) []drawing {
	t.Helper()
	first, second := build(), build()
	var drawn []string
	var drawings []drawing
	for i, f := range first {
		if written(t, f, figure.SVG) != written(t, second[i], figure.SVG) || written(t, f, figure.CSV) != written(t,
			second[i], figure.CSV) {
			t.Errorf("%s differs between two runs", f.Name)
		}
		if strings.Contains(written(t, f, figure.SVG), "NaN") {
			t.Errorf("%s has NaN in its SVG", f.Name)
		}
		pdf := written(t, f, figure.PDF)
		if !strings.HasPrefix(pdf, "%PDF-") || !strings.HasSuffix(pdf, "%%EOF\n") {
			t.Errorf("%s has no whole PDF", f.Name)
		}
		drawn = append(drawn, f.Name)
		drawings = append(drawings, read(t, f))
	}
	if !slices.Equal(drawn, names) {
		t.Fatalf("the figures are %q, want %q", drawn, names)
	}
	return drawings
}

// drawOne is drawAll for a single figure.
func drawOne(t *testing.T, build func() figure.Figure, name string) drawing {
	t.Helper()
	return drawAll(t, func() []figure.Figure { return []figure.Figure{build()} }, name)[0]
}

// read parses a figure's SVG and its data.
func read(t *testing.T, f figure.Figure) drawing {
	t.Helper()
	return readIn(t, f, usual())
}

func usual() *figure.Theme { return figure.NewTheme(figure.Style{}) }

// readIn is read under a theme.
func readIn(t *testing.T, f figure.Figure, theme *figure.Theme) drawing {
	t.Helper()
	panels := drawing{Figure: f, t: t, SVG: writtenIn(t, f.WithoutKeys(), figure.SVG, theme)}
	panels.parseSVG()
	d := drawing{Figure: f, t: t, SVG: writtenIn(t, f, figure.SVG, theme)}
	d.parseSVG()
	d.marks = panels.marks
	if f.Has(figure.CSV) {
		d.parseData()
	}
	return d
}

func written(t *testing.T, f figure.Figure, format figure.Format) string {
	t.Helper()
	return writtenIn(t, f, format, usual())
}

func writtenIn(t *testing.T, f figure.Figure, format figure.Format, theme *figure.Theme) string {
	t.Helper()
	var out bytes.Buffer
	if err := f.Write(&out, format, theme); err != nil {
		t.Fatalf("%s as %v: %v", f.Name, format, err)
	}
	return out.String()
}

// parseSVG fails on any element that a figure does not use, which is what unescaped text would make.
func (d *drawing) parseSVG() {
	d.t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(d.SVG))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			d.t.Fatalf("%s is not XML: %v", d.Name, err)
		}
		start, isStart := token.(xml.StartElement)
		if !isStart || start.Name.Local == "svg" || start.Name.Local == "g" {
			continue
		}
		var element struct {
			Path     string     `xml:"d,attr"`
			Style    string     `xml:"style,attr"`
			Text     string     `xml:",chardata"`
			Children []xml.Name `xml:",any"`
		}
		if err := decoder.DecodeElement(&element, &start); err != nil || len(element.Children) > 0 {
			d.t.Fatalf("%s has a bad <%s>, with children %v: %v", d.Name, start.Name.Local, element.Children, err)
		}
		switch start.Name.Local {
		case "text":
			d.texts = append(d.texts, element.Text)
		case "path":
			d.marks = append(d.marks, parseMark(element.Path, element.Style))
		default:
			d.t.Fatalf("%s has a <%s>", d.Name, start.Name.Local)
		}
	}
}

// pathStep matches a move, a line or an arc, and captures the point at which it ends.
var pathStep = regexp.MustCompile(`(?:[ML]|A\S+ \S+ \S+ \S+ )([-+.\de]+),([-+.\de]+)`)

func parseMark(path, style string) mark {
	m := mark{style: map[string]string{}, isCircle: strings.Contains(path, "A")}
	for property := range strings.SplitSeq(style, ";") {
		name, value, _ := strings.Cut(property, ":")
		m.style[name] = value
	}
	for _, step := range pathStep.FindAllStringSubmatch(path, -1) {
		m.points = append(m.points, point{x: number(step[1]), y: number(step[2])})
	}
	if m.isCircle && len(m.points) > 1 {
		right, left := m.points[0], m.points[1]
		m.points = []point{{x: (left.x + right.x) / 2, y: left.y}}
	}
	return m
}

// number returns NaN for text that is not a number.
func number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nan
	}
	return value
}

func (d *drawing) parseData() {
	d.t.Helper()
	data := strings.TrimPrefix(written(d.t, d.Figure, figure.CSV), "\ufeff")
	records, err := csv.NewReader(strings.NewReader(data)).ReadAll()
	if err != nil {
		d.t.Fatalf("the data of %s: %v", d.Name, err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		d.rows = append(d.rows, row)
	}
}

// find returns the marks whose stroke or fill has a colour, in the order of their drawing.
func (d drawing) find(property, colour string, circles bool) []mark {
	var found []mark
	for _, m := range d.marks {
		if sameColour(m.style[property], colour) && m.isCircle == circles {
			found = append(found, m)
		}
	}
	return found
}

// sameColour allows for the rounding by which the SVG's translucent colours differ from the opaque ones.
func sameColour(a, b string) bool {
	first, _ := hex.DecodeString(strings.TrimPrefix(a, "#"))
	second, _ := hex.DecodeString(strings.TrimPrefix(b, "#"))
	return slices.EqualFunc(first, second, func(x, y byte) bool { return max(x, y)-min(x, y) <= 1 })
}

func (d drawing) lines(colour string) []mark { return d.find("stroke", colour, false) }
func (d drawing) areas(colour string) []mark { return d.find("fill", colour, false) }
func (d drawing) dots(colour string) []mark  { return d.find("fill", colour, true) }
func (d drawing) rings(colour string) []mark { return d.find("stroke", colour, true) }

// coordinates returns the x and the y of every point of some marks.
func coordinates(marks ...mark) (x, y []float64) {
	for _, m := range marks {
		for _, p := range m.points {
			x = append(x, p.x)
			y = append(y, p.y)
		}
	}
	return x, y
}

// centre returns the middle of the box that holds a mark.
func (m mark) centre() point {
	x, y := coordinates(m)
	return point{x: (slices.Min(x) + slices.Max(x)) / 2, y: (slices.Min(y) + slices.Max(y)) / 2}
}

// holds reports whether a point is in the box that holds a mark.
func (m mark) holds(p point) bool {
	x, y := coordinates(m)
	return slices.Min(x) <= p.x && p.x <= slices.Max(x) && slices.Min(y) <= p.y && p.y <= slices.Max(y)
}

// wantTexts checks that each of some labels is in the SVG, on one line or on several.
func (d drawing) wantTexts(labels ...string) {
	d.t.Helper()
	for _, label := range labels {
		if !strings.Contains(" "+strings.Join(d.texts, " ")+" ", " "+label+" ") {
			d.t.Errorf("%s lacks the text %q, and has %q", d.Name, label, d.texts)
		}
	}
}

func (d drawing) wantNoText(label string) {
	d.t.Helper()
	if slices.Contains(d.texts, label) {
		d.t.Errorf("%s has the text %q", d.Name, label)
	}
}

func (d drawing) wantCaption(part string) {
	d.t.Helper()
	if !strings.Contains(d.Caption, part) {
		d.t.Errorf("the caption %q lacks %q", d.Caption, part)
	}
}

// wantCount stops the test unless there are so many marks.
func (d drawing) wantCount(marks []mark, want int) {
	d.t.Helper()
	if len(marks) != want {
		d.t.Fatalf("%s has %d such marks, want %d", d.Name, len(marks), want)
	}
}

// wantPlaced checks that the points of some marks lie where linear, rising axes would put the given values.
func (d drawing) wantPlaced(marks []mark, x, y []float64) {
	d.t.Helper()
	across, up := coordinates(marks...)
	if !onScale(across, x) || !onScale(up, y) {
		d.t.Errorf("%s has marks at %v by %v, which do not show %v by %v", d.Name, across, up, x, y)
	}
}

// onScale reports whether some positions on the page are a linear, rising function of some values.
func onScale(positions, values []float64) bool {
	const tolerance = 0.05 // The SVG has five digits, so it gives positions to 0.01 points.
	if len(positions) != len(values) {
		return false
	}
	lo, hi := slices.Index(values, slices.Min(values)), slices.Index(values, slices.Max(values))
	slope := 1.0
	if lo != hi {
		slope = (positions[hi] - positions[lo]) / (values[hi] - values[lo])
	}
	for i, value := range values {
		if !(math.Abs(positions[lo]+slope*(value-values[lo])-positions[i]) <= tolerance) {
			return false
		}
	}
	return slope > 0
}

// selection is the rows of a figure's data that belong to one panel, series and shape.
type selection struct {
	t    *testing.T
	rows []map[string]string
}

// data selects rows. Panels count from 1.
func (d drawing) data(panel int, series, shape string) selection {
	s := selection{t: d.t}
	for _, row := range d.rows {
		if row["panel"] == strconv.Itoa(panel) && row["series"] == series && row["shape"] == shape {
			s.rows = append(s.rows, row)
		}
	}
	return s
}

func (s selection) cells(column string) []string {
	var cells []string
	for _, row := range s.rows {
		cells = append(cells, row[column])
	}
	return cells
}

func (s selection) numbers(column string) []float64 {
	var numbers []float64
	for _, cell := range s.cells(column) {
		numbers = append(numbers, number(cell))
	}
	return numbers
}

// want checks a column's numbers to the seven digits that are written. NaN stands for an empty cell.
func (s selection) want(column string, want ...float64) {
	s.t.Helper()
	near := func(a, b float64) bool {
		return math.Abs(a-b) <= 1e-6*math.Abs(b)+1e-12 || math.IsNaN(a) && math.IsNaN(b)
	}
	if got := s.numbers(column); !slices.EqualFunc(got, want, near) {
		s.t.Errorf("%s is %v, want %v", column, got, want)
	}
}

func (s selection) wantXY(x, y []float64) {
	s.t.Helper()
	s.want("x", x...)
	s.want("y", y...)
}

func (s selection) wantNames(column string, want ...string) {
	s.t.Helper()
	if got := s.cells(column); !slices.Equal(got, want) {
		s.t.Errorf("%s is %q, want %q", column, got, want)
	}
}

// sparseCases has functions that draw figures from empty, single or unknown values, by the name of the case.
type sparseCases map[string]func() []figure.Figure

// check asks only that each figure is drawn without a panic, and that its SVG and its data parse.
func (cases sparseCases) check(t *testing.T) {
	t.Helper()
	for name, build := range cases {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("panic: %v", cause)
				}
			}()
			for _, f := range build() {
				read(t, f)
			}
		})
	}
}

func list(figures ...figure.Figure) []figure.Figure { return figures }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
