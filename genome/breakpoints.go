package genome

import (
	"cmp"
	"io"
	"math"
	"regexp"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/breakpoint"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Breakpoints is a user's table of the MICs that count as susceptible and as resistant. Auxo has none of its own.
type Breakpoints struct {
	File string
	rows []breakpoint.Row
}

// ReadBreakpoints reads a table with the columns drug, S<= and either R> or R>=. The name is for messages.
// The decimal mark is as in Inputs.
func ReadBreakpoints(name string, r io.Reader, decimal byte) (*Breakpoints, error) {
	rows, err := breakpoint.Read(name, r, decimal)
	if err != nil {
		return nil, err
	}
	return &Breakpoints{File: name, rows: rows}, nil
}

// Drugs returns the drug of each row that has a breakpoint.
func (b *Breakpoints) Drugs() []string {
	return slice.Map(b.rows, func(row breakpoint.Row) string { return row.Drug })
}

// cutoffs are whole steps of one trait's dilutions. Those between them are intermediate.
type cutoffs struct {
	// Susceptible is the highest that is S, and Resistant the lowest that is R.
	Susceptible float64 `json:"susceptible"`
	Resistant   float64 `json:"resistant"`
}

func (c cutoffs) call(step float64) Call {
	switch dilution := mic.Dilution(step); {
	case math.IsNaN(step):
		return NoCall
	case dilution <= c.Susceptible:
		return Susceptible
	case dilution >= c.Resistant:
		return Resistant
	}
	return Intermediate
}

// callReading makes no call for a bound that leaves the category open.
func (c cutoffs) callReading(r mic.Reading) Call {
	call := c.call(r.Step)
	if r.Bound == mic.OrLess && call != Susceptible || r.Bound == mic.OrMore && call != Resistant {
		return NoCall
	}
	return call
}

func cutoffsOf(row breakpoint.Row, series mic.Series) cutoffs {
	c := cutoffs{Resistant: math.Ceil(series.Step(row.Resistant))}
	if row.IsAbove {
		c.Resistant = math.Floor(series.Step(row.Resistant)) + 1
	}
	c.Susceptible = c.Resistant - 1
	if !math.IsNaN(row.Susceptible) {
		c.Susceptible = min(c.Susceptible, math.Floor(series.Step(row.Susceptible)))
	}
	return c
}

// applyBreakpoints gives each trait of MICs the breakpoints of its drug. One at least must have any.
func (s *Study) applyBreakpoints(b *Breakpoints) error {
	s.breakpoints = map[string]cutoffs{}
	var lacking []string
	for _, t := range slice.Keep(s.Traits, Trait.IsMIC) {
		// Breakpoints are concentrations, even where the MICs are written as their logarithms.
		series := mic.Series{Origin: t.panel.Origin}
		rows := b.rowsFor(t, &s.Notes)
		_, own := slice.Codes(slice.Map(rows, func(row breakpoint.Row) cutoffs { return cutoffsOf(row, series) }))
		switch len(own) {
		case 0:
			lacking = append(lacking, t.Name)
		case 1:
			s.breakpoints[t.Name] = s.withinPanel(own[0], t)
		default:
			return curve.Errorf(code.BadBreakpoints,
				"%s has several breakpoints for %s; keep the one row that suits these strains", b.File, t.Name)
		}
	}
	if len(s.breakpoints) == 0 {
		return curve.Errorf(code.BadBreakpoints, "%s names no drug whose MICs are a trait (it has %s, and the MICs are "+
			"of %s); name them alike, or leave out %v", b.File, text.List(b.Drugs()), cmp.Or(text.List(lacking), "none"),
			option.Breakpoints)
	}
	if len(lacking) > 0 {
		s.Notes.Warnf(code.UnmatchedTraits, "%s has no breakpoints for %s.", b.File, text.List(lacking))
	}
	return nil
}

// rowsFor returns the rows that are named as a trait is, or else as its drug is, or else as one use of its drug is.
func (b *Breakpoints) rowsFor(t Trait, notes *curve.Notes) []breakpoint.Row {
	rowsNamed := func(fits func(name string) bool) []breakpoint.Row {
		return slice.Keep(b.rows, func(row breakpoint.Row) bool { return fits(row.Drug) })
	}
	if rows := rowsNamed(func(name string) bool { return text.Key(name) == text.Key(t.Name) }); len(rows) > 0 {
		return rows
	}
	key := t.drugKey()
	isSameDrug := func(name string) bool { return key != "" && Trait{Name: name}.drugKey() == key }
	if rows := rowsNamed(isSameDrug); len(rows) > 0 {
		return rows
	}
	rows := rowsNamed(func(name string) bool {
		return !otherTest.MatchString(name) && isSameDrug(indication.ReplaceAllString(name, ""))
	})
	if len(rows) > 0 {
		notes.Assumef(code.BadBreakpoints, "%s: the breakpoints for %s are those of %q.", b.File, t.Name, rows[0].Drug)
	}
	return rows
}

var (
	// indication matches what follows a drug's name in a published table, such as "oral" or "(meningitis)".
	indication = regexp.MustCompile(`(?i)\s+(\(.*|(iv|oral)\b.*)`)
	// otherTest matches a row whose breakpoints are not for the drug's ordinary MIC.
	otherTest = regexp.MustCompile(`(?i)high.?level|screen|synergy`)
)

// withinPanel joins I to S or to R, where the panel ends among the intermediate dilutions and cannot tell them apart.
func (s *Study) withinPanel(c cutoffs, t Trait) cutoffs {
	lowest, highest := t.panel.Lowest, t.panel.Highest
	warn := func(end mic.Reading, call Call) {
		s.Notes.Warnf(code.BadBreakpoints, "An MIC of %s for %s could be %v or I by its breakpoints, and counts as %[3]v.",
			t.wordReading(end), t.Name, call)
	}
	if lowest.Bound == mic.OrLess && c.call(lowest.Step) == Intermediate {
		c.Susceptible = lowest.Step
		warn(lowest, Susceptible)
	}
	if highest.Bound == mic.OrMore && c.call(highest.Step) == Intermediate {
		c.Resistant = highest.Step
		warn(highest, Resistant)
	}
	return c
}

// cutoffsFromLabels returns those that give most of a trait's MICs the label that they have.
func cutoffsFromLabels(t Trait, labels []Call) cutoffs {
	known := slice.Keep(t.measured(), func(strain int) bool { return labels[strain] != NoCall })
	// lowestOf returns the step from which the labels best pass a test. Of equals it takes the lowest, which calls more
	// strains resistant.
	lowestOf := func(passes func(Call) bool) float64 {
		best, mostRight := 0.0, -1
		for step := t.panel.Lowest.Step; step <= t.panel.Highest.Step+1; step++ {
			right := slice.Count(known, func(strain int) bool {
				return mic.Dilution(t.readings[strain].Step) >= step == passes(labels[strain])
			})

			if right > mostRight {
				best, mostRight = step, right
			}
		}
		return best
	}
	resistant := lowestOf(func(label Call) bool { return label == Resistant })
	notSusceptible := lowestOf(func(label Call) bool { return label != Susceptible })
	return cutoffs{Susceptible: min(notSusceptible, resistant) - 1, Resistant: resistant}
}
