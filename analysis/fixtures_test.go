package analysis

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/synth"
)

func fromText(name, content string) Source { return FromReader(name, strings.NewReader(content)) }

func contentOf(t *testing.T, file File) string {
	t.Helper()
	var content strings.Builder
	if err := file.Write(&content); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

// asSource returns one of a result's files as the input of another analysis.
func asSource(t *testing.T, result *Result, name string) Source {
	t.Helper()
	file, found := result.File(name)
	if !found {
		t.Fatalf("the result has no %s", name)
	}
	return fromText(name, contentOf(t, file))
}

// rowsOf reads one of a result's tables, with each row's cells by the names of their columns.
func rowsOf(t *testing.T, result *Result, name string) []map[string]string {
	t.Helper()
	file, found := result.File(name)
	if !found {
		t.Fatalf("the result has no %s", name)
	}
	lines, err := csv.NewReader(strings.NewReader(contentOf(t, file))).ReadAll()
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for column, heading := range lines[0] {
			row[heading] = line[column]
		}
		rows = append(rows, row)
	}
	return rows
}

func numberIn(t *testing.T, row map[string]string, column string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(row[column], 64)
	if err != nil {
		t.Fatalf("column %s of %v: %v", column, row, err)
	}
	return value
}

func noteWithCode(result *Result, c code.Code) (note curve.Note, found bool) {
	i := slices.IndexFunc(result.Notes, func(n curve.Note) bool { return n.Code == c })
	if i < 0 {
		return curve.Note{}, false
	}
	return result.Notes[i], true
}

// demoExperiments returns the demo's plate of strains in media, and its checkerboard.
func demoExperiments(t *testing.T) (strains, checkerboard Experiment) {
	t.Helper()
	var sources []Source
	for _, file := range DemoFiles(DefaultSeed) {
		sources = append(sources, fromText(file.Name, contentOf(t, file)))
	}
	strains = Experiment{Files: sources[0:1], Layout: sources[1]}
	checkerboard = Experiment{Files: sources[2:3], Layout: sources[3]}
	return strains, checkerboard
}

// plateOf returns a 96-well plate that is read every half hour, with the culture that cultureIn gives each well.
func plateOf(t *testing.T, name string, cultureIn func(curve.Well) synth.Culture) Source {
	t.Helper()
	wells, err := curve.ParseWells("A1-H12")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	reader := synth.Typical
	reader.Interval = 0.5
	var series []curve.Series
	for _, well := range wells {
		series = append(series, reader.Read(random, cultureIn(well).At))
	}
	return fromText(name, contentOf(t, csvFile(name, widePlateTable(synth.Plate(series)))))
}

// layoutOf returns a layout of a 96-well plate, with one column that holds what valueIn gives each well.
func layoutOf(column string, valueIn func(curve.Well) string) Source {
	content := "well," + column + "\n"
	for row := 1; row <= 8; row++ {
		for col := 1; col <= 12; col++ {
			well := curve.Well{Row: row, Column: col}
			content += fmt.Sprintf("%s,%s\n", well, valueIn(well))
		}
	}
	return fromText("layout.csv", content)
}

// ordinary is a culture that reaches its capacity well within a day.
var ordinary = synth.Culture{Rate: 0.8, Lag: 2, Inoculum: 0.005, Capacity: 1}
