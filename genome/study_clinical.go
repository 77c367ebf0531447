package genome

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// readClinical keeps a table's columns of R and S. One at least must suit a trait.
func (s *Study) readClinical(labels *Table, decimal byte) error {
	k, err := labels.keyedBy(s.Strains)
	if err != nil {
		return err
	}
	s.match(rosterOf(k), s.roster(), curve.Messagef("Their labels are not used"))
	columns, err := s.newTraitReader(k, decimal).read(strainname.Match(s.Strains, k.Strains), nil)
	if err != nil {
		return err
	}
	for i, t := range columns {
		if t.labels != nil {
			columns[i] = *t.labels
		}
	}
	s.clinical = slice.Keep(columns, func(t Trait) bool {
		_, usual := usualClassWords(curve.Levels(t.Classes))
		return usual && len(t.measured()) > 0
	})

	used := slice.Map(s.Traits, s.clinicalLabelFor)
	var unused []string
	for i, label := range s.clinical {
		if !slices.Contains(used, &s.clinical[i]) {
			unused = append(unused, label.Name)
		}
	}
	if len(unused) == len(s.clinical) {
		return curve.Errorf(code.UnmatchedTraits,
			"%s: no column of R and S is named as a trait or its drug is (it has %s); "+
				"for a trait such as yield_TET_2, name the column TET", k.Source(), text.List(k.Header))
	}
	if len(unused) > 0 {
		s.Notes.Warnf(code.UnmatchedTraits, "%s: no trait is named after %s.", k.Source(), text.List(unused))
	}
	return nil
}

// clinicalLabelFor returns the label that is named as a trait is, or else as its drug is. Failing those, a lone label
// serves a study of one drug, unless the two name different drugs. It returns nil if none suits.
func (s *Study) clinicalLabelFor(t Trait) *Trait {
	for i, label := range s.clinical {
		if text.Key(label.Name) == text.Key(t.Name) {
			return &s.clinical[i]
		}
	}
	drug := t.drugKey()
	for i, label := range s.clinical {
		if drug != "" && label.drugKey() == drug {
			return &s.clinical[i]
		}
	}
	if len(s.clinical) != 1 {
		return nil
	}
	drugs := curve.Levels(slice.Map(s.Traits, Trait.drugKey))
	if len(drugs) <= 1 && (drug == "" || s.clinical[0].drug() == "") {
		return &s.clinical[0]
	}
	return nil
}
