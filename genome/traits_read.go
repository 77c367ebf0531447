package genome

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/genome/internal/straintable"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// traitReader reads traits from a table of strains.
type traitReader struct {
	*straintable.Keyed
	numbers table.Numbers
	notes   *curve.Notes
}

func (s *Study) newTraitReader(k *straintable.Keyed, decimal byte) traitReader {
	return traitReader{Keyed: k, numbers: table.NewNumbers(k.Sheet, k.HeaderRow+1, decimal), notes: &s.Notes}
}

// read returns the wanted traits, by default all, of the strains at some places in the table.
func (r traitReader) read(places []int, wanted []string) ([]Trait, error) {
	if r.isOfWells() {
		return r.readWells(places, wanted)
	}
	rows, err := r.SingleRows(places)
	if err != nil {
		return nil, err
	}
	columns := r.OtherColumns()
	chosen, err := r.choose(slice.Pick(r.Header, columns), wanted, mayBeTrait)
	if err != nil {
		return nil, err
	}
	var traits []Trait
	for _, column := range slice.Pick(columns, chosen) {
		t, isTrait, err := r.readColumn(rows, column)
		switch {
		case err != nil:
			return nil, err
		case isTrait:
			traits = append(traits, t)
		case len(wanted) > 0:
			return nil, r.Errorf(code.UnusedTrait, r.HeaderRow, column,
				"%s holds neither numbers nor two classes; choose another %v",
				r.Header[column], option.Trait.Among(slice.Pick(r.Header, columns)...))
		default:
			r.notes.Skipf(code.UnusedTrait,
				"%s: column %s, which holds neither numbers nor two classes.", r.Source(), r.Header[column])
		}
	}
	return traits, nil
}

// mayBeTrait is false for a header that names strains, lineages, replicates or the like.
func mayBeTrait(header string) bool {
	return role.Of(header) == role.Treatment && !strainname.MayBeHeader(header) && !namesLineages(header)
}

// choose returns the places among some names of those that are wanted or, if none is, of the usual ones.
func (r traitReader) choose(names, wanted []string, isUsual func(name string) bool) ([]int, error) {
	var chosen []int
	if len(wanted) == 0 {
		chosen = r.chooseUsual(names, isUsual)
	}
	for _, name := range wanted {
		place := text.Find(names, name)
		if place < 0 {
			listed := curve.Message{Text: text.List(names), Settings: []option.Setting{option.Trait.Among(names...)}}
			return nil, curve.Errorf(code.NoSuchColumn,
				"%s: there is no trait %q; choose from %s", r.Source(), name, listed)
		}
		if !slices.Contains(chosen, place) {
			chosen = append(chosen, place)
		}
	}
	chosenNames := slice.Pick(names, chosen)
	repeated := slice.Keep(strainname.Repeats(names), func(name string) bool {
		return slices.Contains(chosenNames, name)
	})
	if len(repeated) > 0 {
		return nil, curve.Errorf(code.BadStrainTable,
			"%s: more than one column is named %s; rename or remove the others", r.Source(), text.List(repeated))
	}
	if len(chosen) > MaxTraits {
		return nil, curve.Errorf(code.PastLimit, "%s: it has %d traits, and the limit is %d; "+
			"check that it is not the file of genotypes, or choose some with %v",
			r.Source(), len(chosen), MaxTraits, option.Trait.Among(names...))
	}
	return chosen, nil
}

func (r traitReader) chooseUsual(names []string, isUsual func(name string) bool) []int {
	var chosen []int
	var skipped []string
	for place, name := range names {
		if isUsual(name) {
			chosen = append(chosen, place)
		} else {
			skipped = append(skipped, name)
		}
	}
	if len(skipped) > 0 {
		r.notes.Skipf(code.UnusedTrait,
			"%s: %s, unless named by %v.", r.Source(), text.List(skipped), option.Trait.Among(names...))
	}
	return chosen
}

// readColumn reads a column as numbers if at least half of its cells are, and otherwise as two classes if it can.
func (r traitReader) readColumn(rows []int, column int) (t Trait, isTrait bool, err error) {
	cells := r.cellsWithSigns(rows, column)
	filled := slice.Keep(cells, func(cell string) bool { return cell != "" })
	if 2*len(slice.Keep(filled, table.Numeric)) >= len(filled) {
		t, err = r.readNumbers(rows, column)
		return t, true, err
	}
	words, hasClasses := classWordsOf(filled)
	if !hasClasses {
		return Trait{}, false, nil
	}
	t = Trait{Name: r.Header[column], Classes: make([]string, 2), Values: stats.Unknowns(len(rows))}
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		class := words.classOf(cell)
		if class < 0 {
			return Trait{}, false, r.Errorf(code.BadTraitValue, rows[i], column,
				"%s has two classes, such as R and S, and %q is neither; write one of them, or leave the cell empty",
				t.Name, text.Short(cell))
		}
		t.Values[i] = float64(class)
		t.Classes[class] = cmp.Or(t.Classes[class], cell)
	}
	return t, true, nil
}

// cellsWithSigns returns a column's Cells. A minus sign is a class if the column has a plus, and otherwise missing.
func (r traitReader) cellsWithSigns(rows []int, column int) []string {
	cells := r.Cells(rows, column)
	if !slices.Contains(cells, "+") {
		return cells
	}
	for i, row := range rows {
		if r.Cell(row, column) == "-" {
			cells[i] = "-"
		}
	}
	return cells
}

// readNumbers reads a column of numbers, which has two classes if they are all 0 or 1.
func (r traitReader) readNumbers(rows []int, column int) (Trait, error) {
	values, err := r.values(rows, column)
	if err != nil {
		return Trait{}, err
	}
	t := Trait{Name: r.Header[column], Values: values}
	known := stats.WithoutNaN(values)
	others := slice.Keep(t.measured(), func(strain int) bool { return values[strain] != 0 && values[strain] != 1 })
	switch {
	case len(others) == 0:
		t.Classes = []string{"0", "1"}
	case areStrays(len(others), len(known)) && slices.Contains(known, 0) && slices.Contains(known, 1):
		first := rows[others[0]]
		r.notes.Warnf(code.TraitClasses, "%s: %s is %s here, but 0 or 1 in %d of its %d strains. "+
			"It is therefore learnt as a quantity, and its predictions are not probabilities. "+
			"If it has two classes, correct or empty each cell that is not 0 or 1.",
			r.Position(first, column), t.Name, r.Cell(first, column), len(known)-len(others), len(known))
	}
	return t, nil
}

// areStrays reports whether the values other than 0 and 1 are few enough, among all, to be slips of the keyboard.
func areStrays(others, all int) bool {
	const (
		// So many could be slips in a table of any size.
		fewSlips = 2
		// Values that are commoner than one in so many are a third class or a count, and were meant.
		slipOneIn = 10
	)
	return others <= max(fewSlips, all/slipOneIn)
}

// values returns a column's numbers in some rows, with NaN for an empty cell or a row of -1.
func (r traitReader) values(rows []int, column int) ([]float64, error) {
	values := stats.Unknowns(len(rows))
	for i, cell := range r.Cells(rows, column) {
		if cell == "" {
			continue
		}
		if strings.IndexAny(cell, "<>≤≥") == 0 {
			return nil, r.Errorf(code.BadTraitValue, rows[i], column, "%q is a bound; write a number beyond it, "+
				"such as the next dilution, since to leave it empty would drop the extreme strains", text.Short(cell))
		}
		value, err := r.numbers.Parse(cell)
		if err != nil {
			return nil, r.Wrap(rows[i], column, err)
		}
		if math.Abs(value) > curve.MaxValue {
			return nil, r.Errorf(code.BadTraitValue, rows[i], column,
				"%s is too large to be a measurement; correct it, or change the unit", text.Short(cell))
		}
		values[i] = value
	}
	return values, nil
}
