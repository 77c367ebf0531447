package report

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// field is a column of the explorer's table, by which samples can also be filtered and coloured.
type field struct {
	Name string `json:"name"`
	// Key is its name in a CSV file, which a filter takes too.
	Key     string `json:"key,omitempty"`
	Meaning string `json:"meaning,omitempty"`

	// Numbers is nil for a field of text. Ranges has words for some of the samples that have no number.
	Numbers numbers        `json:"numbers,omitempty"`
	Ranges  map[int]string `json:"ranges,omitempty"`

	// Codes has each sample's index among the Levels and their Colours, or -1 if it has no value.
	Codes   []int    `json:"codes,omitempty"`
	Levels  []string `json:"levels,omitempty"`
	Colours []string `json:"colours,omitempty"`
}

// textField takes each sample's value. One that has no colour, such as a blank's, gets none.
func textField(colouring *figure.Colouring, values []string) field {
	f := field{
		Name:    colouring.Column,
		Levels:  slices.Clone(colouring.Levels),
		Colours: slice.Map(colouring.Colours, figure.CSS),
	}
	uncoloured := map[string]int{"": -1}
	f.Codes = slice.Map(values, func(value string) int {
		if level := colouring.Level(value); level >= 0 {
			return level
		}
		if _, isListed := uncoloured[value]; !isListed {
			uncoloured[value] = len(f.Levels)
			f.Levels = append(f.Levels, value)
		}
		return uncoloured[value]
	})
	return f
}

// addText adds a field of text, whose values have the colours that they have elsewhere under that name.
// It adds none if no sample has a value.
func (e *explorer) addText(name string, values []string) {
	if len(curve.Levels(values)) > 0 {
		e.Fields = append(e.Fields, textField(e.theme.Colouring(name, values), values))
	}
}

// addResult adds a field of text that the analysis gave. It stands before the layout's.
func (e *explorer) addResult(colouring *figure.Colouring, values []string) {
	e.Fields = slices.Insert(e.Fields, 0, textField(colouring, values))
}

// addNumbers adds a field to the last view, unless no sample has a value.
func (e *explorer) addNumbers(f field) {
	if len(stats.Known(f.Numbers)) == 0 && len(f.Ranges) == 0 {
		return
	}
	if known := termsIn(f.Name); f.Meaning == "" && len(known) > 0 {
		f.Meaning = known[0].Meaning
	}
	if f.Meaning != "" {
		e.explain(f.Name, f.Meaning)
	}
	last := e.Views[len(e.Views)-1]
	last.Fields = append(last.Fields, f)
}

// flagsName heads the field of flags.
const flagsName = "Flags"

// flagSeparator stands between a sample's flags.
const flagSeparator = "; "

// addFlags adds each sample's flags to the last view, if any has one. The colours go by all the flags of the report.
func (e *explorer) addFlags(flags, ofReport []string) {
	if len(curve.Levels(flags)) > 0 {
		last := e.Views[len(e.Views)-1]
		last.Fields = append(last.Fields, textField(figure.Groups(flagsName, curve.Levels(ofReport)), flags))
	}
}

// addCaseFields adds a model's doubts about each of the samples.
func (e *explorer) addCaseFields(cases []learn.Case) {
	e.addNumbers(field{Name: "Novelty", Numbers: slice.Map(cases, func(c learn.Case) float64 { return c.Novelty })})
	flags := slice.Map(cases, func(c learn.Case) string {
		for _, flag := range c.Flags {
			e.explain(flag.String(), flag.Meaning())
		}
		return strings.Join(slice.Map(c.Flags, learn.Flag.String), flagSeparator)
	})
	e.addFlags(flags, flags)
}

// colourByLayout colours the samples by the first field that has a few values.
func (e *explorer) colourByLayout() {
	const mostColours = 10
	for _, f := range e.Fields {
		if len(f.Colours) > 1 && len(f.Colours) <= mostColours {
			e.ColourBy = f.Name
			return
		}
	}
}
