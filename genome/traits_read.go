package genome

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/genome/internal/straintable"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// traitReader reads traits from a table of strains.
type traitReader struct {
	*straintable.Keyed
	numbers table.Numbers
	notes   *curve.Notes
	// covariates are the columns that the user named as such, and which are therefore no traits.
	covariates []int
}

func (s *Study) newTraitReader(k *straintable.Keyed, decimal byte) traitReader {
	return traitReader{Keyed: k, numbers: table.NewNumbers(k.Sheet, k.HeaderRow+1, decimal), notes: &s.Notes}
}

// read returns the wanted traits, by default all, of the strains at some places in the table.
func (r traitReader) read(places []int, wanted []string) ([]Trait, error) {
	if r.isOfWells() {
		return r.readWells(places, wanted)
	}
	if long, isLong := r.findLongTable(); isLong {
		return long.read(r.rowsAt(places), wanted)
	}
	return r.readWide(places, wanted)
}

// rowsAt returns the rows of the strain at each place in the table. A place of -1 has none.
func (r traitReader) rowsAt(places []int) [][]int {
	return slice.Map(places, func(place int) []int {
		if place < 0 {
			return nil
		}
		return r.RowsOf[place]
	})
}

// freeColumns returns those that are neither the strains nor a covariate that the user named.
func (r traitReader) freeColumns() []int {
	return slice.Keep(r.OtherColumns(), func(column int) bool { return !slices.Contains(r.covariates, column) })
}

// readWide reads a table with a row for each strain, and a column for each trait.
func (r traitReader) readWide(places []int, wanted []string) ([]Trait, error) {
	if _, err := r.SingleRows(places); err != nil {
		return nil, err
	}
	rowsOf := slice.Map(r.rowsAt(places), func(rows []int) []int { return slice.First(rows, 1) })
	signs, columns := partition(r.freeColumns(), r.holdsSigns)
	names := slice.Pick(r.Header, columns)
	chosen, err := r.choose(names, wanted, mayBeTrait)
	if err != nil {
		return nil, err
	}
	signsOf, err := r.matchSigns(signs, columns)
	if err != nil {
		return nil, err
	}
	var traits []Trait
	var unusable []string
	for _, index := range slice.Pick(columns, chosen) {
		c := newColumn(r.Header[index], index, rowsOf)
		if own, hasSigns := signsOf[index]; hasSigns {
			c.signs = own
		}
		t, isTrait, err := r.readColumn(c)
		switch {
		case err != nil:
			return nil, err
		case isTrait:
			traits = append(traits, t)
		case len(wanted) > 0:
			return nil, r.Errorf(code.UnusedTrait, r.HeaderRow, index,
				"%s holds neither numbers, MICs nor two classes; choose another %v",
				r.Header[index], option.Trait.Among(names...))
		default:
			unusable = append(unusable, r.Header[index])
		}
	}
	r.warnOfUnusable(unusable)
	return r.withLabelsBeside(traits, rowsOf, len(wanted) > 0), nil
}

func (r traitReader) warnOfUnusable(names []string) {
	if len(names) > 0 {
		r.notes.Warnf(code.UnusedTrait, "%s: these hold neither numbers, MICs nor two classes, and are left out: %s. "+
			"To allow for one as a batch, give %v.",
			r.Source(), strings.Join(slice.Map(names, text.Short), ", "), option.Covariate.Among(names...))
	}
}

// withLabelsBeside gives each drug's MICs the column of its S, I and R, if the table has one. That column is then no
// trait of its own, unless the traits were asked for by name.
func (r traitReader) withLabelsBeside(traits []Trait, rowsOf [][]int, wereNamed bool) []Trait {
	var used []string
	for i, t := range traits {
		if !t.IsMIC() {
			continue
		}
		for _, index := range r.freeColumns() {
			if name := r.Header[index]; name == t.Name || (Trait{Name: name}).drugKey() != t.drugKey() {
				continue
			}
			labels, isTrait, err := r.readColumn(newColumn(r.Header[index], index, rowsOf))
			if err == nil && isTrait && labels.IsLabels() {
				traits[i].labels = &labels
				used = append(used, labels.Name)
				break
			}
		}
	}
	if len(used) > 0 {
		r.notes.Assumef(code.TraitIsMIC, "%s: %s serve as the labels of their drugs' MICs.", r.Source(), text.List(used))
	}
	return slice.Keep(traits, func(t Trait) bool { return wereNamed || !slices.Contains(used, t.Name) })
}

// mayBeTrait is false for a header that names strains, lineages, replicates or the like.
func mayBeTrait(header string) bool {
	return role.Of(header) == role.Treatment && !namesBatch(header) &&
		!strainname.MayBeHeader(header) && !namesLineages(header)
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
