package genome

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/drug"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/slice"
)

// signColumn is a column of a wide table that holds signs such as <=, with the columns that those may belong to.
type signColumn struct {
	index  int
	owners []int
}

// matchSigns returns the column of signs for each column of results that has one. Names decide, and then places.
func (r traitReader) matchSigns(signs, others []int) (map[int]int, error) {
	if len(signs) == 0 {
		return nil, nil
	}
	results := slice.Keep(others, r.holdsResults)
	var columns []signColumn
	for _, index := range signs {
		owners := r.namedAlike(index, results)
		if len(owners) == 0 {
			r.notes.Warnf(code.UnusedTrait, "%s: the signs in %s belong to no column of numbers, and are left out.",
				r.Position(r.HeaderRow, index), r.Header[index])
			continue
		}
		columns = append(columns, signColumn{index: index, owners: owners})
	}
	if signsOf, isClear := matchByPlace(columns); isClear {
		return signsOf, nil
	}
	if signsOf, isClear := matchByPlace(slice.Map(columns, r.preferringMICs)); isClear {
		return signsOf, nil
	}
	unclear := slices.MaxFunc(columns, func(a, b signColumn) int { return len(a.owners) - len(b.owners) })
	return nil, r.Errorf(code.BadStrainTable, r.HeaderRow, unclear.index,
		"it is not clear which column these signs belong to; name each column of signs after its own, "+
			"as in %s_sign", r.Header[unclear.owners[0]])
}

// holdsResults reports whether most of a column's cells are numbers, or pairs such as 8/4.
func (r traitReader) holdsResults(column int) bool {
	return r.mostly(column, func(cell string) bool {
		_, err := mic.Parse(cell, r.numbers.Parse)
		return err == nil
	})
}

// namedAlike returns those of some columns whose names have most in common with that of a column of signs.
func (r traitReader) namedAlike(signs int, columns []int) []int {
	drugOf := func(column int) string { return Trait{Name: r.Header[column]}.drugKey() }
	ownDrug, ownName := drugOf(signs), drug.Key(r.Header[signs])
	if drug.IsMentioned(ownDrug) {
		columns = slice.Keep(columns, func(column int) bool { return sharedWords(ownDrug, drugOf(column)) > 0 })
	}
	likeness := func(column int) int {
		shared := sharedWords(ownName, drug.Key(r.Header[column]))
		if ownDrug != "" && drugOf(column) == ownDrug { // This tells a drug from a combination that holds it.
			return shared + 1
		}
		return shared
	}
	best := slices.Max(append(slice.Map(columns, likeness), 0))
	return slice.Keep(columns, func(column int) bool { return likeness(column) == best })
}

func sharedWords(a, b string) int {
	wordsOfB := strings.Fields(b)
	return slice.Count(strings.Fields(a), func(word string) bool { return slices.Contains(wordsOfB, word) })
}

// preferringMICs keeps only the owners that are named as a drug's MICs might be, if there are any.
func (r traitReader) preferringMICs(c signColumn) signColumn {
	likely := slice.Keep(c.owners, func(column int) bool {
		hint := conditionOf(r.Header[column]).hint
		return (hint.SaysMIC || hint.SaysDrug) && !hint.SaysOther
	})
	if len(likely) > 0 {
		c.owners = likely
	}
	return c
}

// matchByPlace relies on a table having all its signs on one side of their numbers. Only one side may fit.
func matchByPlace(columns []signColumn) (signsOf map[int]int, isClear bool) {
	before, fitsBefore := matchBeside(columns, 1)
	after, fitsAfter := matchBeside(columns, -1)
	needsPlaces := slices.ContainsFunc(columns, func(c signColumn) bool { return len(c.owners) > 1 })
	if fitsBefore {
		return before, !fitsAfter || !needsPlaces
	}
	return after, fitsAfter
}

// matchBeside gives each column of signs to its only owner, or else to the one that is so many columns on.
func matchBeside(columns []signColumn, step int) (signsOf map[int]int, fits bool) {
	signsOf = map[int]int{}
	for _, c := range columns {
		owner := c.index + step
		if len(c.owners) == 1 {
			owner = c.owners[0]
		}
		if _, isTaken := signsOf[owner]; isTaken || !slices.Contains(c.owners, owner) {
			return nil, false
		}
		signsOf[owner] = c.index
	}
	return signsOf, true
}
