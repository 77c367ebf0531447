package report

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// explorer is the part of the page in which a reader chooses any samples, and sees their curves. Every list that is
// by sample is in the order of the IDs. assets/js/data.js has the same types, as the scripts see them.
type explorer struct {
	// Noun is what one sample is, and has a regular plural.
	Noun string   `json:"noun"`
	IDs  []string `json:"ids"`
	// Titles says what each sample is, such as its strain and its medium.
	Titles []string `json:"titles"`
	// Conditions is the same for replicates, and -1 for a sample that is no culture.
	Conditions []int `json:"conditions"`
	// Plates is nil unless the samples have wells.
	Plates *plateData `json:"plates,omitempty"`
	// Map has the components of an embedding, if there is one.
	Map    []field `json:"map,omitempty"`
	Fields []field `json:"fields,omitempty"`
	// Views are alternatives, such as the channels of a plate.
	Views []*view `json:"views"`
	// Clocks are the times of lines, which most share.
	Clocks []numbers `json:"clocks,omitempty"`
	// Shortcuts are samples that a reader can choose with one click.
	Shortcuts []shortcut `json:"shortcuts,omitempty"`
	// Chosen has the samples that are shown at first, and ColourBy names the field that colours them.
	Chosen   []int  `json:"chosen,omitempty"`
	ColourBy string `json:"colourBy"`
	// Palette has colours for single samples, and Ramp the stops of the scale for numbers.
	Palette []string `json:"palette"`
	Ramp    []string `json:"ramp"`
	// Remark says if the curves were thinned.
	Remark string `json:"remark"`
	// Terms explains the fields and their values.
	Terms []term `json:"terms,omitempty"`

	samples []curve.Sample
	theme   *figure.Theme
	clockOf map[string]int
}

type plateData struct {
	Names []string `json:"names"`
	// Rows and Columns are the size of a plate.
	Rows    int `json:"rows"`
	Columns int `json:"columns"`
	// Wells has each sample's plate, as an index, and its row and column from 1. Those are 0 if it has no well.
	Wells [][3]int `json:"wells"`
}

type view struct {
	Name string `json:"name"`
	// Fields are those that differ between the views.
	Fields []field `json:"fields,omitempty"`
	Panels []panel `json:"panels,omitempty"`
	// Notes has some sentences on each sample.
	Notes [][]string `json:"notes,omitempty"`
	// Marked lists the samples that have a fault.
	Marked []int `json:"marked,omitempty"`
}

type shortcut struct {
	Name    string `json:"name"`
	Samples []int  `json:"samples"`
}

// addExplorer adds the section in which the reader chooses among some samples, which have the given layout columns.
func (p *page) addExplorer(title, noun string, samples []curve.Sample, columns []string) *explorer {
	e := &explorer{
		Noun:    noun,
		IDs:     curve.IDsOf(samples),
		Plates:  platesOf(samples),
		Palette: slice.Map(figure.Palette(), figure.CSS),
		Ramp:    slice.Map(figure.Viridis, figure.CSS),
		samples: samples,
		theme:   p.theme,
		clockOf: map[string]int{},
	}
	for _, column := range columns {
		values := slice.Map(samples, func(s curve.Sample) string { return s.Meta[column] })
		e.Fields = append(e.Fields, textField(p.theme.ColouringOf(column, samples), values))
	}
	if plates := slice.Map(samples, func(s curve.Sample) string { return s.Plate }); len(curve.Levels(plates)) > 1 {
		e.addText("plate", plates)
	}
	e.setConditions(conditionsOf(samples, columns))

	p.Explorer = e
	s := p.addSection(title)
	s.Exhibits = append(s.Exhibits, exhibit{Explorer: e})
	return e
}

// conditionsOf returns the values that some samples have in those columns of the design that tell them apart.
func conditionsOf(samples []curve.Sample, columns []string) (names []string, values [][]string) {
	names = slice.Keep(columns, func(column string) bool {
		_, distinct := slice.Codes(slice.Map(samples, func(s curve.Sample) string { return s.Meta[column] }))
		return role.Of(column).IsOfDesign() && !role.IsIdentifier(column) && len(distinct) > 1
	})
	return names, slice.Map(samples, func(s curve.Sample) []string {
		return slice.Map(names, func(column string) string { return s.Meta[column] })
	})
}

// setConditions takes each sample's values of some columns. Samples that are equal in all of them are replicates.
func (e *explorer) setConditions(columns []string, values [][]string) {
	// A title of more values than this is too long to read. The sample then goes by its id, and the table has the rest.
	const mostValues = 4
	e.Conditions, _ = slice.Codes(slice.Map(values, func(own []string) string { return fmt.Sprintf("%q", own) }))
	e.Titles = make([]string, len(values))
	for i, sample := range e.samples {
		if sample.Blank {
			e.Titles[i], e.Conditions[i] = "blank", -1
		} else if len(columns) <= mostValues {
			e.Titles[i] = assay.Describe(columns, values[i])
		}
	}
}

// platesOf returns nil if the samples have no places on a plate.
func platesOf(samples []curve.Sample) *plateData {
	if !areOnPlate(samples) {
		return nil
	}
	wells := slice.Map(samples, func(s curve.Sample) curve.Well { return s.Well })
	var plates plateData
	plates.Rows, plates.Columns = curve.PlateSize(wells)
	plateOf, names := slice.Codes(slice.Map(samples, func(s curve.Sample) string { return s.Plate }))
	plates.Names = names
	for i, well := range wells {
		plates.Wells = append(plates.Wells, [3]int{plateOf[i], well.Row, well.Column})
	}
	return &plates
}

// areOnPlate reports whether any samples have wells. Names such as s1 to s33, which would all lie in one row that only
// the largest plates have, are serial numbers.
func areOnPlate(samples []curve.Sample) bool {
	const lastRowOf384 = 16
	rows := slice.SortedDistinct(slice.Map(samples, func(s curve.Sample) int { return s.Well.Row }))
	rows = slice.Keep(rows, func(row int) bool { return row > 0 })
	return len(rows) > 1 || len(rows) == 1 && rows[0] <= lastRowOf384
}

// addShortcut offers some samples, if there are any. An index of -1 is a sample that the explorer lacks.
func (e *explorer) addShortcut(name string, samples []int) {
	samples = slice.Keep(samples, func(sample int) bool { return sample >= 0 })
	if len(samples) > 0 {
		e.Shortcuts = append(e.Shortcuts, shortcut{Name: name, Samples: samples})
	}
}

// explain says what a word of the explorer means, unless it has been said.
func (e *explorer) explain(word, meaning string) {
	if explained := (term{Word: word, Meaning: meaning}); !slices.Contains(e.Terms, explained) {
		e.Terms = append(e.Terms, explained)
	}
}

// indicesAmong returns where each of some samples is among others, or -1.
func indicesAmong(others, samples []curve.Sample) []int {
	placeOf := map[string]int{}
	for i, other := range others {
		placeOf[other.ID] = i + 1
	}
	return slice.Map(samples, func(s curve.Sample) int { return placeOf[s.ID] - 1 })
}

// namedSamples returns samples that have only a name, such as strains or forecasts.
func namedSamples(names []string) []curve.Sample {
	return slice.Map(names, func(name string) curve.Sample { return curve.Sample{ID: name} })
}

func samplesOf(cases []learn.Case) []curve.Sample {
	return slice.Map(cases, func(c learn.Case) curve.Sample { return c.Sample })
}

// examples returns a few of some samples, at even steps from half a step in.
func examples(samples []int) []int {
	halfStep := len(samples) / (2 * figure.ExamplesAcross)
	return slice.Spaced(samples[halfStep:], figure.ExamplesAcross)
}
