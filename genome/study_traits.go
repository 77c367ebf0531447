package genome

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/text"
)

// joinTraits makes the study's strains those that have both traits and genotypes.
func (s *Study) joinTraits(_ context.Context, in Inputs) error {
	sets, err := prepare(in.Features, knower(in.Traits.words()), false, &s.Notes)
	if err != nil {
		return err
	}
	k, err := in.Traits.key(in.Strain, knower(sets[0].Strains))
	if err != nil {
		return err
	}
	if k.nameless > 0 {
		s.Notes.Skipf(code.Todo, "%s: %s without a strain.", k.Source(), text.Count(k.nameless, "row"))
	}
	if err := s.join(sets, k.strains, k.Source()); err != nil {
		return err
	}
	if err := s.readTraits(k, in); err != nil || in.Clinical == nil {
		return err
	}
	return s.readClinical(in)
}

func (s *Study) readTraits(k *keyed, in Inputs) error {
	traits, err := traitReader{k, table.NewNumbers(k.Sheet, k.top+1, in.Decimal), in.Only, &s.Notes}.read(match(s.Strains, k.strains))
	if err != nil {
		return err
	}
	var flaws, gaps []string
	for _, t := range traits {
		if flaw := t.flaw(); flaw != "" {
			flaws = append(flaws, t.Name+" "+flaw)
			continue
		}
		if file := s.copyOf(t); file != "" {
			return fmt.Errorf("%s has the trait %s among its features, so it would predict itself; remove that column there", file, t.Name)
		}
		if s.Traits = append(s.Traits, t); t.Classes != nil && t.Classes[1] != "1" {
			s.Notes.Assumef(code.Todo, "%s: 1 stands for %s and 0 for %s, and a prediction is the probability of %[2]s.", t.Name, t.Classes[1], t.Classes[0])
		}
		if missing := len(t.Values) - len(stats.Known(t.Values)); missing > 0 {
			gaps = append(gaps, fmt.Sprintf("%d for %s", missing, t.Name))
		}
	}
	if len(s.Traits) == 0 {
		return fmt.Errorf("%s: it has no trait to learn (%s); give columns of numbers or of two classes beside that of the strains", k.Source(), cmp.Or(strings.Join(flaws[:min(len(flaws), 3)], "; "), "its columns are "+text.List(k.header)))
	}
	for _, flaw := range flaws {
		s.Notes.Warnf(code.Todo, "%s, so it is left out.", flaw)
	}
	if len(gaps) > 0 {
		s.Notes.Skipf(code.Todo, "Strains without a value, for that trait alone: %s.", text.List(gaps))
	}
	if in.SD == nil {
		return nil
	}
	return s.readSD(in)
}

// copyOf returns the name of a set that has a trait of two classes as a feature, if one does.
func (s *Study) copyOf(t Trait) string {
	for i := 0; i < len(s.Sets) && t.Classes != nil; i++ {
		f := slices.IndexFunc(s.Sets[i].Features, func(f Feature) bool { return f.Name == t.Name })
		if f >= 0 && !slices.ContainsFunc(stats.Known(t.Values), func(k int) bool { return s.Sets[i].bits.Rows[f].Has(k) != (t.Values[k] == 1) }) {
			return s.Sets[i].Name
		}
	}
	return ""
}

func (s *Study) readSD(in Inputs) error {
	k, rows, err := s.beside(in.SD, "They do not count toward the noise ceiling")
	if err != nil {
		return err
	}
	r, lacking := traitReader{keyed: k, numbers: table.NewNumbers(k.Sheet, k.top+1, in.Decimal)}, []string{}
	for i, t := range s.Traits {
		column := max(text.Find(k.header, t.Name), text.Find(k.header, t.Name+"_sd"))
		if column < 0 || t.Classes != nil {
			lacking = append(lacking, t.Name)
			continue
		}
		if s.Traits[i].SD, err = r.values(rows, column); err != nil {
			return err
		}
		if bad := slices.IndexFunc(s.Traits[i].SD, func(sd float64) bool { return sd < 0 }); bad >= 0 {
			return k.Errorf(code.Todo, rows[bad], column, "a standard deviation cannot be negative; check that --sd names the right file")
		}
	}
	if len(lacking) == len(s.Traits) {
		return fmt.Errorf("%s: no column is named as a numeric trait is (%s); name them alike", k.Source(), text.List(lacking))
	} else if len(lacking) > 0 {
		s.Notes.Warnf(code.Todo, "%s has no standard deviations for %s.", k.Source(), text.List(lacking))
	}
	return nil
}
