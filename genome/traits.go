package genome

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// A study has at most MaxTraits, and each needs values for FewestStrains.
const (
	MaxTraits     = 1000
	FewestStrains = 10
)

// Trait is a measurement of each of a study's strains.
type Trait struct {
	Name string `json:"name"`
	// Classes has the names of 0 and 1 for a trait of two classes, and is otherwise nil.
	Classes []string `json:"classes,omitempty"`
	// Values is NaN where there is none, as is SD. That is nil unless standard deviations were given.
	Values []float64 `json:"-"`
	SD     []float64 `json:"-"`
}

// Measure names the score that Score.Skill gives for the trait.
func (t Trait) Measure() string {
	if t.Classes != nil {
		return "AUC"
	}
	return "ρ"
}

func (t Trait) target() polygenic.Target {
	return polygenic.Target{Values: t.Values, Binary: t.Classes != nil}
}

// traitReader reads the traits of some strains.
type traitReader struct {
	*keyed
	numbers table.Numbers
	// only has the names that were asked for, if any were.
	only  []string
	notes *curve.Notes
}

func (r traitReader) read(places []int) ([]Trait, error) {
	if slices.Contains(r.header, "growth_rate_per_h") && slices.Contains(r.header, "channel") && slices.Contains(r.header, "flags") {
		return r.ofWells(places)
	}
	rows, err := r.single(places)
	if err != nil {
		return nil, err
	}
	columns, err := r.choose(slice.Pick(r.header, r.others()), func(name string) bool {
		return validate.RoleOf(name) == validate.Treatment && !namesStrains(name) && !lineageWord.MatchString(text.Key(name))
	})
	if err != nil {
		return nil, err
	}
	var traits []Trait
	for _, column := range slice.Pick(r.others(), columns) {
		switch t, err := r.trait(rows, column); {
		case err != nil:
			return nil, err
		case t != nil:
			traits = append(traits, *t)
		case len(r.only) > 0:
			return nil, r.Errorf(code.Todo, r.top, column, "%s holds neither numbers nor two classes; choose another --trait", r.header[column])
		default:
			r.notes.Skipf(code.Todo, "%s: column %s, which holds neither numbers nor two classes.", r.Source(), r.header[column])
		}
	}
	return traits, nil
}

// choose returns the places of the names that were asked for, or else of those that are usual.
func (r traitReader) choose(names []string, usual func(string) bool) ([]int, error) {
	chosen := slice.Keep(slice.Indices(len(names)), func(i int) bool { return len(r.only) == 0 && usual(names[i]) })
	if len(chosen) < len(names) && len(r.only) == 0 {
		r.notes.Skipf(code.Todo, "%s: %s, unless named by --trait.", r.Source(), text.List(slice.Keep(names, func(name string) bool { return !usual(name) })))
	}
	for _, name := range r.only {
		i := text.Find(names, name)
		if i < 0 {
			return nil, fmt.Errorf("%s: there is no trait %q; choose from %s", r.Source(), name, text.List(names))
		}
		if !slices.Contains(chosen, i) {
			chosen = append(chosen, i)
		}
	}
	if twice := slice.Keep(repeats(names), func(name string) bool { return slices.Contains(slice.Pick(names, chosen), name) }); len(twice) > 0 {
		return nil, fmt.Errorf("%s: more than one column is named %s; rename or remove the others", r.Source(), text.List(twice))
	}
	if len(chosen) > MaxTraits {
		return nil, fmt.Errorf("%s: it has %d traits, and the limit is %d; check that it is not the file of genotypes, or choose some with --trait", r.Source(), len(chosen), MaxTraits)
	}
	return chosen, nil
}

// classWords has the words for 0 and for 1, in each of the usual ways to write two classes.
var classWords = [][2]string{
	{"s sus susceptible sensitive", "r res resistant ns non-susceptible nonsusceptible"},
	{"no n", "yes y"}, {"false f", "true t"}, {"- neg negative", "+ pos positive"}, {"absent", "present"}, {"0", "1"},
}

var denial = regexp.MustCompile(`^(non?|not|none)\b`)

// usualClasses returns the function that gives a word's class, or -1, in the way that suits most of some cells.
// It returns nil if none does.
func usualClasses(cells []string) func(word string) int {
	for _, words := range classWords {
		class := func(word string) int {
			return slices.IndexFunc(words[:], func(list string) bool { return slices.Contains(strings.Fields(list), strings.ToLower(word)) })
		}
		if 2*len(slice.Keep(cells, func(cell string) bool { return class(cell) >= 0 })) > len(cells) {
			return class
		}
	}
	return nil
}

// trait returns nil for a column of other text.
func (r traitReader) trait(rows []int, column int) (*Trait, error) {
	cells := r.cells(rows, column)
	for i, signs := 0, slices.Contains(cells, "+"); signs && i < len(cells); i++ { // beside +, - is no missing value
		if r.Cell(rows[i], column) == "-" {
			cells[i] = "-"
		}
	}
	filled := slice.Keep(cells, func(cell string) bool { return cell != "" })
	t := &Trait{Name: r.header[column]}
	if 2*len(slice.Keep(filled, table.Numeric)) >= len(filled) {
		var err error
		t.Values, err = r.values(rows, column)
		if !slices.ContainsFunc(t.Values, func(v float64) bool { return v != 0 && v != 1 && !math.IsNaN(v) }) {
			t.Classes = []string{"0", "1"}
		}
		return t, err
	}
	codes, words := slice.Codes(slice.Map(filled, strings.ToLower))
	class := usualClasses(filled)
	if class == nil || len(words) == 2 && usualClasses(words) == nil {
		if len(words) != 2 {
			return nil, nil
		}
		if second := len(slice.Keep(codes, func(code int) bool { return code == 1 })); 2*second > len(codes) || 2*second == len(codes) && words[1] < words[0] {
			slices.Reverse(words) // the rarer is the positive class
		}
		if denial.MatchString(words[1]) {
			slices.Reverse(words)
		}
		class = func(cell string) int { return slices.Index(words, strings.ToLower(cell)) }
	}
	t.Classes, t.Values = make([]string, 2), slices.Repeat([]float64{math.NaN()}, len(rows))
	for i, cell := range cells {
		if c := class(cell); c >= 0 {
			t.Values[i], t.Classes[c] = float64(c), cmp.Or(t.Classes[c], cell)
		} else if cell != "" {
			return nil, r.Errorf(code.Todo, rows[i], column, "%s has two classes, such as R and S, and %q is neither; write one of them, or leave the cell empty", t.Name, text.Short(cell))
		}
	}
	return t, nil
}

func (r traitReader) values(rows []int, column int) ([]float64, error) {
	values := slices.Repeat([]float64{math.NaN()}, len(rows))
	for i, cell := range r.cells(rows, column) {
		if cell == "" {
			continue
		}
		v, err := r.numbers.Parse(cell)
		if values[i] = v; strings.IndexAny(cell, "<>≤≥") == 0 {
			return nil, r.Errorf(code.Todo, rows[i], column, "%q is a bound; write a number beyond it, such as the next dilution, since to leave it empty would drop the extreme strains", text.Short(cell))
		} else if err != nil {
			return nil, r.Errorf(code.Todo, rows[i], column, "%w", err)
		} else if math.Abs(v) > curve.MaxValue {
			return nil, r.Errorf(code.Todo, rows[i], column, "%s is too large to be a measurement; correct it, or change the unit", text.Short(cell))
		}
	}
	return values, nil
}

// flaw says why a trait cannot be learnt, if it cannot.
func (t Trait) flaw() string {
	values := slices.Sorted(slices.Values(slice.Pick(t.Values, stats.Known(t.Values))))
	switch n := len(values); {
	case n < FewestStrains:
		return fmt.Sprintf("has values for %s, and needs %d", text.Count(n, "strain"), FewestStrains)
	case values[0] == values[n-3] || values[2] == values[n-1]:
		return "is the same in all the strains, or all but one or two"
	}
	return ""
}
