package genome

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Inputs are a study's files. They need Features, and either Traits or Curves.
type Inputs struct {
	// Features are learnt from. Known are resistance genes, which serve only for comparison and for naming.
	Features, Known []*Genotypes
	// Clinical has labels of R and S for some of the strains, to compare resistance calls with.
	Traits, SD, Clinical *Table
	// Input says how the Curves are prepared. Their default transform is Raw.
	Curves *curve.Set
	Input  learn.Input
	// Lineages are by default cut from the Tree, or else from one that is inferred from the Features.
	Lineages *Table
	Tree     *Tree
	// Strain names the column of strains in Traits, or in the Curves' layout, which is by default the one that matches the most.
	Strain string
	// Only names the traits to use, by default all.
	Only []string
	// Decimal is '.' or ',', for tables in which a number such as 1,234 could be read both ways.
	Decimal byte
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers int
}

// Study is the strains that have both genotypes and traits. It never changes.
type Study struct {
	Strains []string
	Traits  []Trait
	// Curves is nil for a study of traits.
	Curves *Curves
	Sets   []*FeatureSet
	// Lineages has each strain's, and LineageSource says where they come from.
	Lineages      []string
	LineageSource string
	Unmatched     []Unmatched
	Notes         curve.Notes

	all *design
	// known is nil without such genes. screened lists the strains that were searched for them.
	known    *design
	screened []int
	lineages validate.Partition
	// tree relates the strains, some of which it may lack.
	tree     tree.Tree
	clinical []Trait
	cultures *cultures
}

const theStudy = "the study"

// Branch is a node of a study's tree. Parent is -1 for the root, and Strain for a fork or a tip without one.
type Branch struct {
	Parent, Strain int
	Length         float64
}

// Branches returns the given or inferred tree, each node before those below it.
func (s *Study) Branches() []Branch {
	return slice.Map(s.tree, func(n tree.Node) Branch { return Branch(n) })
}

// Patterns returns the number of features, counting those that the same strains have as one.
func (s *Study) Patterns() int { return len(s.all.members) }

// LineageCount returns the number of lineages.
func (s *Study) LineageCount() int { return s.lineages.Count }

// NewStudy matches the strains of the files. Names match if they are equal, or differ only in letter case,
// in underscores for spaces, or in a file's folder and extension.
func NewStudy(ctx context.Context, in Inputs) (*Study, error) {
	s := &Study{}
	join := s.joinTraits
	switch {
	case (in.Traits == nil) == (in.Curves == nil), in.Curves != nil && (in.SD != nil || in.Clinical != nil || len(in.Known)+len(in.Only) > 0):
		return nil, errors.New("a study has traits or curves, and only traits go with standard deviations, clinical labels and known genes")
	case in.Curves != nil:
		join = s.joinCurves
	}
	if err := join(ctx, in); err != nil {
		return nil, err
	}
	return s, s.complete(ctx, in)
}

// prepare pools reports, and turns tables the right way round, as oriented does.
func prepare(files []*Genotypes, known func(string) bool, ofFeatures bool, notes *curve.Notes) ([]*Genotypes, error) {
	sets, err := pooled(files)
	if len(files) == 0 {
		err = errors.New("a file of genotypes is needed")
	}
	for i := 0; i < len(sets) && err == nil; i++ {
		if sets[i], err = sets[i].oriented(known, ofFeatures); err == nil {
			notes.Add(sets[i].Notes...)
		}
	}
	return sets, err
}

// join keeps the measured strains that every set has, in the first set's order.
func (s *Study) join(sets []*Genotypes, measured []string, source string) error {
	places := slice.Map(sets, func(g *Genotypes) []int { return match(measured, g.Strains) })
	kept := slice.Keep(slice.Indices(len(measured)), func(i int) bool {
		return !slices.ContainsFunc(places, func(in []int) bool { return in[i] < 0 })
	})
	slices.SortFunc(kept, func(a, b int) int { return places[0][a] - places[0][b] })
	s.Strains = slice.Pick(measured, kept)
	for i, g := range sets {
		lost := s.account(measured, g.Strains, places[i], source, g.File, "They are left out"+g.hint())
		if len(measured)-len(lost) < FewestStrains {
			return fmt.Errorf("%s and %s have %s in common, and %d are needed; name the strains alike in both, or give their column with --strain. The first has %s. The second has %s",
				source, g.File, text.Count(len(measured)-len(lost), "strain"), FewestStrains, describe(lost), text.List(slice.Map(g.Strains, text.Short)))
		}
		s.account(g.Strains, measured, match(g.Strains, measured), g.File, source, "They are left out")
	}
	if len(kept) < FewestStrains {
		return fmt.Errorf("only %s of %s are in every file of features, and %d are needed; each file must hold other features of the same strains", text.Count(len(kept), "strain"), source, FewestStrains)
	}
	for i, g := range sets {
		set := newSet(g, slice.Pick(places[i], kept))
		if s.Sets = append(s.Sets, set); len(set.Features) == 0 {
			return fmt.Errorf("%s: none of its features differs between the strains that have traits; leave it out", g.File)
		}
	}
	return nil
}

// hint explains why a file may lack strains.
func (g *Genotypes) hint() string {
	if g.Format >= ABRicate {
		return ". A report of many genomes omits those without hits, so give a summary or a report for each"
	}
	return ""
}

// account records and returns the names that have no place among the others.
func (s *Study) account(names, others []string, places []int, in, notIn, outcome string) []Unmatched {
	lost := unmatched(names, others, places, in, notIn)
	if s.Unmatched = append(s.Unmatched, lost...); len(lost) > 0 {
		s.Notes.Warnf(code.Todo, "Not in %s: %s of %s (%s). %s.", notIn, text.Count(len(lost), "strain"), in, describe(lost), outcome)
	}
	if i := slices.IndexFunc(slice.Indices(len(names)), func(i int) bool { return places[i] >= 0 && names[i] != others[places[i]] }); i >= 0 {
		pair := []string{names[i], others[places[i]]}
		slices.Sort(pair)
		s.Notes.Assumef(code.Todo, "Names such as %s and %s are of one strain.", pair[0], pair[1])
	}
	return lost
}

// lookUp returns the place of each strain among a further file's, which must have half of them.
func (s *Study) lookUp(names []string, file, outcome string) ([]int, error) {
	places := match(s.Strains, names)
	lost := s.account(s.Strains, names, places, theStudy, file, outcome)
	if 2*len(lost) > len(s.Strains) {
		return nil, fmt.Errorf("%s lacks %d of the %d strains: %s; name them as the other files do, or leave it out. It has %s", file, len(lost), len(s.Strains), describe(lost), text.List(slice.Map(names, text.Short)))
	}
	if spare := unmatched(names, s.Strains, match(names, s.Strains), file, theStudy); len(spare) > 0 {
		s.Unmatched = append(s.Unmatched, spare...)
		s.Notes.Skipf(code.Todo, "%s: %s that the study lacks: %s.", file, text.Count(len(spare), "strain"), describe(spare))
	}
	return places, nil
}

// beside returns a further table, and the row of each strain in it, or -1.
func (s *Study) beside(t *Table, outcome string) (*keyed, []int, error) {
	k, err := t.key("", knower(s.Strains))
	if err != nil {
		return nil, nil, err
	}
	places, err := s.lookUp(k.strains, k.Source(), outcome)
	if err != nil {
		return nil, nil, err
	}
	rows, err := k.single(places)
	return k, rows, err
}

// complete adds all that does not depend on the traits.
func (s *Study) complete(ctx context.Context, in Inputs) (err error) {
	if s.all, err = newDesign(ctx, s.Sets, in.Workers); err != nil {
		return err
	}
	if len(in.Known) > 0 {
		if err := s.addKnown(ctx, in); err != nil {
			return err
		}
	}
	return s.relate(ctx, in)
}

func (s *Study) addKnown(ctx context.Context, in Inputs) error {
	files, err := prepare(in.Known, knower(s.Strains), false, &s.Notes)
	if err != nil {
		return err
	}
	var sets []*FeatureSet
	s.screened = slice.Indices(len(s.Strains))
	for _, g := range files {
		places, err := s.lookUp(g.Strains, g.File, "They are left out only where known genes are used"+g.hint())
		if err != nil {
			return err
		}
		s.screened = slice.Keep(s.screened, func(i int) bool { return places[i] >= 0 })
		if sets = append(sets, newSet(g, places)); len(sets[len(sets)-1].Features) == 0 {
			return fmt.Errorf("%s: none of its genes differs between the strains; leave it out", g.File)
		}
	}
	s.known, err = newDesign(ctx, sets, in.Workers)
	return err
}
