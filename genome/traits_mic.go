package genome

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Bound says on which side of an MIC its true value may lie. It prints as <=, as >=, or as nothing.
type Bound int

// The bounds.
const (
	OrLess  = Bound(mic.OrLess)
	Exactly = Bound(mic.Exactly)
	OrMore  = Bound(mic.OrMore)
)

func (b Bound) String() string { return [...]string{"<=", "", ">="}[b-OrLess] }

// IsMIC reports whether the values are the results of a dilution test. Those are learnt in twofold dilutions, in which
// their errors and effects are given too.
func (t Trait) IsMIC() bool { return t.panel != nil }

// Bound returns that of a strain's value.
func (t Trait) Bound(strain int) Bound {
	if t.readings == nil {
		return Exactly
	}
	return Bound(t.readings[strain].Bound)
}

// PredictedBound returns that of a prediction, which has one at each end of the range that was tested.
func (t Trait) PredictedBound(value float64) Bound {
	if !t.IsMIC() {
		return Exactly
	}
	return Bound(t.panel.Read(t.panel.Step(value)).Bound)
}

// Dilutions returns the MICs that can be predicted, rising, as a lab writes them. The trait must be of MICs.
func (t Trait) Dilutions() []string {
	var words []string
	for step := t.panel.Lowest.Step; step <= t.panel.Highest.Step; step++ {
		words = append(words, t.wordReading(t.panel.Read(step)))
	}
	return words
}

// Dilution returns the place of an MIC among the Dilutions. One that lies past them takes the first or the last.
func (t Trait) Dilution(value float64) int {
	return int(t.panel.Read(t.panel.Step(value)).Step - t.panel.Lowest.Step)
}

// Word returns a value as a lab writes it, or nothing for NaN. An MIC is cut to the range that was tested.
func (t Trait) Word(value float64) string {
	if !t.IsMIC() || math.IsNaN(value) {
		return phrase.Number(value)
	}
	return t.wordReading(t.panel.Read(t.panel.Step(value)))
}

// WordOf returns a strain's own value as a lab writes it, or nothing.
func (t Trait) WordOf(strain int) string {
	if t.Bound(strain) == Exactly {
		return phrase.Number(t.Values[strain])
	}
	return t.wordReading(t.readings[strain])
}

func (t Trait) wordReading(r mic.Reading) string {
	const digits = 4 // enough for 1024, and for 0.0625
	number := func(step float64) string {
		return strconv.FormatFloat(stats.Round(t.panel.Value(step), digits), 'f', -1, 64)
	}
	switch r.Bound {
	case mic.OrLess:
		return "≤" + number(r.Step)
	case mic.OrMore:
		return ">" + number(r.Step-1)
	default:
		return number(r.Step)
	}
}

// scaled returns the trait with its values on the scale that is learnt.
func (t Trait) scaled() Trait {
	if t.IsMIC() {
		t.Values = slice.Map(t.readings, func(r mic.Reading) float64 { return r.Step })
	}
	return t
}

// inOwnUnit takes predictions on the scale that is learnt. An MIC becomes a whole dilution within the tested range.
func (t Trait) inOwnUnit(predicted []float64) []float64 {
	if !t.IsMIC() {
		return predicted
	}
	return slice.Map(predicted, func(step float64) float64 { return t.panel.Value(t.panel.Read(math.Round(step)).Step) })
}

// onLearntScale undoes inOwnUnit.
func (t Trait) onLearntScale(values []float64) []float64 {
	if !t.IsMIC() {
		return values
	}
	return slice.Map(values, t.panel.Step)
}

// readMICs reads a column's cells, one for each row, if they are MICs.
func (r traitReader) readMICs(c column, cells []string) (t Trait, isMIC bool, err error) {
	results := make([]mic.Result, len(cells))
	var read, unread []int
	for i, cell := range cells {
		if cell == "" || susceptibility.isWord(cell) { // A label alone leaves the MIC empty.
			results[i].Label = cell
			continue
		}
		results[i], err = mic.Parse(cell, r.numbers.Parse)
		switch {
		case errors.Is(err, mic.ErrNotResult), r.HoldsTime(c.rows[i], c.index):
			unread = append(unread, i)
		case err != nil:
			return Trait{}, false, r.Wrap(c.rows[i], c.index, err)
		default:
			read = append(read, i)
		}
	}
	if len(read) <= len(unread) || len(read) < slice.Count(cells, susceptibility.isWord) {
		return Trait{}, false, nil
	}
	series, isMIC := mic.Recognise(slice.Pick(results, read), c.hint())
	if !isMIC {
		return Trait{}, false, nil
	}
	isAbsurd := func(i int) bool { return !(math.Abs(series.Step(results[i].Value)) <= mic.MostSteps) }
	if wrong := slices.Concat(unread, slice.Keep(read, isAbsurd)); len(wrong) > 0 {
		i := slices.Min(wrong)
		return Trait{}, false, r.Errorf(code.BadTraitValue, c.rows[i], c.index,
			"%s holds MICs, and %q is none; write one such as 4, <=0.25, >32 or 8/4, or leave the cell empty. "+
				"If a spreadsheet has made a date of a pair such as 8/4, format the column as text and enter it again",
			c.name, text.Short(cells[i]))
	}
	r.noteOddResults(c, series, slice.Pick(results, read))

	t = Trait{Name: c.name, readings: slices.Repeat([]mic.Reading{{Step: math.NaN()}}, len(cells))}
	readings := series.Readings(slice.Pick(results, read))
	t.panel = new(mic.NewPanel(series, readings))
	for k, i := range read {
		t.readings[i] = readings[k]
	}
	t.Values = slice.Map(t.scaled().Values, series.Value)
	if labels := slice.Map(results, func(result mic.Result) string { return result.Label }); slices.Max(labels) != "" {
		own, err := r.readClasses(c, labels, susceptibility)
		t.labels = &own
		return t, true, err
	}
	return t, true, nil
}

func (r traitReader) noteOddResults(c column, series mic.Series, results []mic.Result) {
	if slices.ContainsFunc(results, func(result mic.Result) bool { return result.IsPair }) {
		r.notes.Assumef(code.TraitIsMIC, "An MIC such as 8/4 is taken as that of its first drug.")
	}
	odd := slice.Keep(results, func(result mic.Result) bool { return !series.IsOnStrip(result) })
	if len(odd) > 0 && len(odd) < len(results) {
		r.notes.Warnf(code.TraitIsMIC, "%s: %d of the MICs of %s, such as %g, are on no series of dilutions. "+
			"Check that they are not slips, or zones in mm.", r.Source(), len(odd), c.name, odd[0].Value)
	}
}
