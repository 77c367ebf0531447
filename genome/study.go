package genome

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/table"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/internal/tree"
	"github.com/auxo-bio/auxo/internal/validate"
)

// Inputs are a study's files. Features and Traits are required.
type Inputs struct {
	// Features are learnt from. Known are resistance genes, which serve only for comparison and for naming.
	Features, Known []*Genotypes
	Traits, SD      *Table
	// Lineages are by default cut from the Tree, or else from one that is inferred from the Features.
	Lineages *Table
	Tree     *Tree
	// Strain names the column of strains in Traits, which is by default the one that matches the most.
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
	Sets    []*FeatureSet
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
	tree tree.Tree
}

// Patterns returns the number of features, counting those that the same strains have as one.
func (s *Study) Patterns() int { return len(s.all.members) }

// LineageCount returns the number of lineages.
func (s *Study) LineageCount() int { return s.lineages.Count }

// NewStudy matches the strains of the files. Names match if they are equal, or differ only in letter case,
// in underscores for spaces, or in a file's folder and extension.
func NewStudy(ctx context.Context, in Inputs) (*Study, error) {
	if in.Traits == nil {
		return nil, errors.New("a study needs a table of traits")
	}
	s := &Study{}
	sets, err := prepare(in.Features, knower(in.Traits.words()), false, &s.Notes)
	if err != nil {
		return nil, err
	}
	k, err := in.Traits.key(in.Strain, knower(sets[0].Strains))
	if err != nil {
		return nil, err
	}
	if k.nameless > 0 {
		s.Notes.Addf(curve.Skipped, "%s: %s without a strain.", k.Source(), text.Count(k.nameless, "row"))
	}
	if err := s.join(sets, k.strains, k.Source()); err != nil {
		return nil, err
	}
	if err := s.readTraits(k, in); err != nil {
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
	places := stats.Map(sets, func(g *Genotypes) []int { return match(measured, g.Strains) })
	kept := stats.Keep(stats.Indices(len(measured)), func(i int) bool {
		return !slices.ContainsFunc(places, func(in []int) bool { return in[i] < 0 })
	})
	slices.SortFunc(kept, func(a, b int) int { return places[0][a] - places[0][b] })
	s.Strains = stats.Pick(measured, kept)
	for i, g := range sets {
		lost := s.account(measured, g.Strains, places[i], source, g.File, "They are left out"+g.hint())
		if len(measured)-len(lost) < FewestStrains {
			return fmt.Errorf("%s and %s have %s in common, and %d are needed; name the strains alike in both, or give their column with --strain. The first has %s. The second has %s",
				source, g.File, text.Count(len(measured)-len(lost), "strain"), FewestStrains, describe(lost), text.List(stats.Map(g.Strains, text.Short)))
		}
		s.account(g.Strains, measured, match(g.Strains, measured), g.File, source, "They are left out")
	}
	if len(kept) < FewestStrains {
		return fmt.Errorf("only %s of %s are in every file of features, and %d are needed; each file must hold other features of the same strains", text.Count(len(kept), "strain"), source, FewestStrains)
	}
	for i, g := range sets {
		set := newSet(g, stats.Pick(places[i], kept))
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
		s.Notes.Addf(curve.Warning, "%s lacks %s of %s: %s. %s.", notIn, text.Count(len(lost), "strain"), in, describe(lost), outcome)
	}
	if i := slices.IndexFunc(stats.Indices(len(names)), func(i int) bool { return places[i] >= 0 && names[i] != others[places[i]] }); i >= 0 {
		pair := []string{names[i], others[places[i]]}
		slices.Sort(pair)
		s.Notes.Addf(curve.Assumed, "Names such as %s and %s are of one strain.", pair[0], pair[1])
	}
	return lost
}

// lookUp returns the place of each strain among a further file's, which must have half of them.
func (s *Study) lookUp(names []string, file, outcome string) ([]int, error) {
	const study = "the study"
	places := match(s.Strains, names)
	lost := s.account(s.Strains, names, places, study, file, outcome)
	if 2*len(lost) > len(s.Strains) {
		return nil, fmt.Errorf("%s lacks %d of the %d strains: %s; name them as the other files do, or leave it out. It has %s", file, len(lost), len(s.Strains), describe(lost), text.List(stats.Map(names, text.Short)))
	}
	if spare := unmatched(names, s.Strains, match(names, s.Strains), file, study); len(spare) > 0 {
		s.Unmatched = append(s.Unmatched, spare...)
		s.Notes.Addf(curve.Skipped, "%s: %s that the study lacks: %s.", file, text.Count(len(spare), "strain"), describe(spare))
	}
	return places, nil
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
		if s.Traits = append(s.Traits, t); t.Classes != nil && t.Classes[1] != "1" {
			s.Notes.Addf(curve.Assumed, "%s: 1 stands for %s and 0 for %s, and a prediction is the probability of %[2]s.", t.Name, t.Classes[1], t.Classes[0])
		}
		if missing := len(t.Values) - len(stats.Known(t.Values)); missing > 0 {
			gaps = append(gaps, fmt.Sprintf("%d for %s", missing, t.Name))
		}
	}
	if len(s.Traits) == 0 {
		return fmt.Errorf("%s: it has no trait to learn (%s); give columns of numbers or of two classes beside that of the strains", k.Source(), cmp.Or(strings.Join(flaws[:min(len(flaws), 3)], "; "), "its columns are "+text.List(k.header)))
	}
	for _, flaw := range flaws {
		s.Notes.Addf(curve.Warning, "%s, so it is left out.", flaw)
	}
	if len(gaps) > 0 {
		s.Notes.Addf(curve.Skipped, "Strains without a value, for that trait alone: %s.", text.List(gaps))
	}
	if in.SD == nil {
		return nil
	}
	return s.readSD(in)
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
			return k.Errorf(rows[bad], column, "a standard deviation cannot be negative; check that --sd names the right file")
		}
	}
	if len(lacking) == len(s.Traits) {
		return fmt.Errorf("%s: no column is named as a numeric trait is (%s); name them alike", k.Source(), text.List(lacking))
	} else if len(lacking) > 0 {
		s.Notes.Addf(curve.Warning, "%s has no standard deviations for %s.", k.Source(), text.List(lacking))
	}
	return nil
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
	s.screened = stats.Indices(len(s.Strains))
	for _, g := range files {
		places, err := s.lookUp(g.Strains, g.File, "They are left out only where known genes are used"+g.hint())
		if err != nil {
			return err
		}
		s.screened = stats.Keep(s.screened, func(i int) bool { return places[i] >= 0 })
		if sets = append(sets, newSet(g, places)); len(sets[len(sets)-1].Features) == 0 {
			return fmt.Errorf("%s: none of its genes differs between the strains; leave it out", g.File)
		}
	}
	s.known, err = newDesign(ctx, sets, in.Workers)
	return err
}
