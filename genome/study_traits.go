package genome

import (
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/genome/internal/straintable"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// joinTraits makes the study's strains those that have both traits and genotypes, and reads their traits.
func (s *Study) joinTraits(in Inputs) error {
	files, err := prepare(in.Features, strainClue(in.Traits.content.PossibleStrains()), &s.Notes)
	if err != nil {
		return err
	}
	k, err := in.Traits.content.Key(in.Strain, strainname.Among(files[0].Strains))
	if err != nil {
		return err
	}
	if k.Nameless > 0 {
		s.Notes.Skipf(code.UnmatchedStrains, "%s: %s without a strain.", k.Source(), text.Count(k.Nameless, "row"))
	}
	if err := s.join(files, rosterOf(k)); err != nil {
		return err
	}
	r := s.newTraitReader(k, in.Decimal)
	if r.covariates, err = in.covariateChoice().namedColumns(k); err != nil {
		return err
	}
	traits, err := r.read(strainname.Match(s.Strains, k.Strains), in.Only)
	if err != nil {
		return err
	}
	if err := s.keepLearnable(traits, k); err != nil {
		return err
	}
	if err := s.addCovariates(r, in.covariateChoice()); err != nil {
		return err
	}
	return s.addFurtherTables(in)
}

// addFurtherTables reads the standard deviations, the breakpoints and the labels, as far as they are given.
func (s *Study) addFurtherTables(in Inputs) error {
	if in.Breakpoints != nil {
		if err := s.applyBreakpoints(in.Breakpoints); err != nil {
			return err
		}
	}
	if in.SD != nil {
		if err := s.readSD(in.SD, in.Decimal); err != nil {
			return err
		}
	}
	if in.Clinical != nil {
		return s.readClinical(in.Clinical, in.Decimal)
	}
	return nil
}

// keepLearnable gives the study those of a table's traits that can be learnt. There must be one at least.
func (s *Study) keepLearnable(traits []Trait, k *straintable.Keyed) error {
	var flaws, gaps []string
	for _, t := range traits {
		if flaw := t.flaw(); flaw != "" {
			flaws = append(flaws, t.Name+" "+flaw)
			continue
		}
		if err := s.checkNotAFeature(t); err != nil {
			return err
		}
		s.Traits = append(s.Traits, t)
		if missing := len(t.Values) - len(t.measured()); missing > 0 {
			gaps = append(gaps, fmt.Sprintf("%d for %s", missing, t.Name))
		}
	}
	if len(s.Traits) == 0 {
		return noTraitError(k, flaws)
	}
	s.noteKindsOfTrait()
	for _, flaw := range flaws {
		s.Notes.Warnf(code.UnusedTrait, "%s, so it is left out.", flaw)
	}
	if len(gaps) > 0 {
		s.Notes.Skipf(code.MissingTraitValues, "Strains without a value, for that trait alone: %s.", text.List(gaps))
	}
	return nil
}

// noteKindsOfTrait says which traits are MICs, and what the classes of others stand for.
func (s *Study) noteKindsOfTrait() {
	var mics, mixed, labels []string
	for _, t := range s.Traits {
		switch {
		case t.IsMIC():
			mics = append(mics, t.Name)
			if slices.ContainsFunc(t.readings, t.panel.IsOpenInside) {
				mixed = append(mixed, t.Name)
			}
		case t.IsLabels() && len(s.Traits) > 1:
			labels = append(labels, t.Name)
		case t.Classes != nil && t.Classes[1] != "1":
			s.Notes.Assumef(code.TraitClasses,
				"%s: 1 stands for %s and 0 for %s, and a prediction is the probability of %[2]s.",
				t.Name, t.Classes[1], t.Classes[0])
		}
	}
	if len(mics) > 0 {
		s.Notes.Assumef(code.TraitIsMIC, "These are MICs, and are learnt in twofold dilutions: %s.", text.List(mics))
	}
	if len(mixed) > 0 {
		s.Notes.Warnf(code.TraitIsMIC, "Some strains were tested on a narrower range than others, for %s. Any prediction "+
			"past such a strain's bound agrees with it, and it has no category if a breakpoint lies there.", text.List(mixed))
	}
	if len(labels) > 0 {
		s.Notes.Assumef(code.TraitClasses,
			"1 stands for resistant, and a prediction is the probability of that: %s.", text.List(labels))
	}
}

func noTraitError(k *straintable.Keyed, flaws []string) error {
	const flawsShown = 3
	reason := "its columns are " + text.List(k.Header)
	if len(flaws) > 0 {
		reason = strings.Join(slice.First(flaws, flawsShown), "; ")
	}
	return curve.Errorf(code.BadStrainTable,
		"%s: it has no trait to learn (%s); give columns of numbers, of MICs or of two classes beside that of the strains",
		k.Source(), reason)
}

// checkNotAFeature refuses a trait of two classes if a feature has both its name and its values.
func (s *Study) checkNotAFeature(t Trait) error {
	if t.Classes == nil {
		return nil
	}
	for _, set := range s.Sets {
		feature := slices.IndexFunc(set.Features, func(f Feature) bool { return f.Name == t.Name })
		if feature < 0 {
			continue
		}
		differs := func(strain int) bool { return set.bits.Rows[feature].Has(strain) != (t.Values[strain] == 1) }
		if !slices.ContainsFunc(t.measured(), differs) {
			return curve.Errorf(code.TraitIsFeature,
				"%s has the trait %s among its features, so it would predict itself; remove that column there",
				set.Name, t.Name)
		}
	}
	return nil
}

// readSD gives each numeric trait the standard deviations in the column of its name, or of that and _sd.
func (s *Study) readSD(deviations *Table, decimal byte) error {
	k, rows, err := s.findRows(deviations, curve.Messagef("They do not count toward the noise ceiling"))
	if err != nil {
		return err
	}
	r := s.newTraitReader(k, decimal)
	var lacking []string
	for i, t := range s.Traits {
		column := max(text.Find(k.Header, t.Name), text.Find(k.Header, t.Name+"_sd"))
		if column < 0 || t.Classes != nil {
			lacking = append(lacking, t.Name)
			continue
		}
		values, err := r.values(rows, column)
		if err != nil {
			return err
		}
		if negative := slices.IndexFunc(values, func(sd float64) bool { return sd < 0 }); negative >= 0 {
			return k.Errorf(code.BadTraitValue, rows[negative], column,
				"a standard deviation cannot be negative; check that %v names the right file", option.SD)
		}
		s.Traits[i].SD = values
	}
	if len(lacking) == len(s.Traits) {
		return curve.Errorf(code.UnmatchedTraits,
			"%s: no column is named as a numeric trait is (%s); name them alike", k.Source(), text.List(lacking))
	}
	if len(lacking) > 0 {
		s.Notes.Warnf(code.UnmatchedTraits, "%s has no standard deviations for %s.", k.Source(), text.List(lacking))
	}
	return nil
}
