package report

import (
	"encoding/json"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
)

// onlySVG spares the tests the slow formats.
var onlySVG = Options{Formats: []Format{SVG}}

// readings has two wells that double every hour, two that double every two hours, two that stay flat, and a blank.
const readings = `time_h,A1,A2,A3,A4,A5,A6,A7
0,0.1100,0.1101,0.1100,0.1101,0.110,0.110,0.1
2,0.1400,0.1404,0.1200,0.1202,0.111,0.110,0.1
4,0.2600,0.2618,0.1400,0.1404,0.110,0.111,0.1
6,0.7400,0.7470,0.1800,0.1809,0.111,0.110,0.1
8,2.6600,2.6900,0.2600,0.2618,0.110,0.111,0.1
`

const layout = "well,strain\nA1,wt\nA2,wt\nA3,slow\nA4,slow\nA5,dead\nA6,dead\nA7,blank\n"

func fromText(name, content string) analysis.Source {
	return analysis.FromReader(name, strings.NewReader(content))
}

func experimentOf(readings, layout string) analysis.Experiment {
	return analysis.Experiment{
		Files:  []analysis.Source{fromText("plate.csv", readings)},
		Layout: fromText("layout.csv", layout),
	}
}

func measure(t *testing.T, in analysis.Experiment) *analysis.Result {
	t.Helper()
	comparing := analysis.Comparing{Control: []curve.Condition{{Column: "strain", Value: "wt"}}}
	result, err := analysis.Traits(t.Context(), in, analysis.TraitsOptions{Comparing: comparing})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// contentsOf returns each of a result's files by its name.
func contentsOf(t *testing.T, result *analysis.Result, o Options) map[string]string {
	t.Helper()
	files, err := Files(t.Context(), result, o)
	if err != nil {
		t.Fatal(err)
	}
	contents := map[string]string{}
	for _, file := range files {
		var content strings.Builder
		if err := file.Write(&content); err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		contents[file.Name] = content.String()
	}
	return contents
}

var (
	rowPattern  = regexp.MustCompile(`(?s)<tr[^>]*>(.*?)</tr>`)
	cellPattern = regexp.MustCompile(`(?s)<t[hd](?: [^>]*)?>(.*?)</t[hd]>`)
)

// tableRows returns the text of the cells in each row of a page's tables.
func tableRows(page string) [][]string {
	var rows [][]string
	for _, row := range rowPattern.FindAllStringSubmatch(page, -1) {
		var cells []string
		for _, cell := range cellPattern.FindAllStringSubmatch(row[1], -1) {
			cells = append(cells, strings.ReplaceAll(html.UnescapeString(cell[1]), "\u00a0", " "))
		}
		rows = append(rows, cells)
	}
	return rows
}

// rowStarting returns the first row of a page's tables that starts with the given cell.
func rowStarting(t *testing.T, page, first string) []string {
	t.Helper()
	for _, row := range tableRows(page) {
		if len(row) > 0 && row[0] == first {
			return row
		}
	}
	t.Fatalf("no row starts with %q: %q", first, tableRows(page))
	return nil
}

var tagPattern = regexp.MustCompile(`<[^>]*>`)

// textOf returns a page without its tags.
func textOf(page string) string { return html.UnescapeString(tagPattern.ReplaceAllString(page, "")) }

// samplesIn returns the data of a page's explorer, as its scripts read it. A missing number becomes 0.
func samplesIn(t *testing.T, page string) explorer {
	t.Helper()
	_, rest, _ := strings.Cut(page, `<script id="samples" type="application/json">`)
	var e explorer
	if err := json.NewDecoder(strings.NewReader(rest)).Decode(&e); err != nil {
		t.Fatal(err)
	}
	return e
}

// levelOf returns a sample's value in a field of text.
func levelOf(t *testing.T, e explorer, name string, sample int) string {
	t.Helper()
	for _, f := range e.Fields {
		if f.Name == name {
			return f.Levels[f.Codes[sample]]
		}
	}
	t.Fatalf("there is no field %s", name)
	return ""
}
