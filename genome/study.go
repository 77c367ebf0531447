package genome

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Inputs are a study's files. They need Features, and either Traits or Curves.
type Inputs struct {
	// Features are the genes and variants to learn from.
	Features []*Genotypes
	// Known are resistance genes, which serve only for comparison and for naming.
	Known  []*Genotypes
	Traits *Table
	// SD has each trait's standard deviation between replicates, for the noise ceiling.
	SD *Table
	// Clinical has labels of R and S for some of the strains, to compare resistance calls with.
	Clinical *Table
	// Breakpoints has those of each drug whose MICs are a trait.
	Breakpoints *Breakpoints
	Curves      *curve.Set
	// Input says how the Curves are prepared. Their default transform is Raw.
	Input learn.Input
	// Lineages are by default cut from the Tree, or else from one that is inferred from the Features.
	Lineages *Table
	Tree     *Tree
	// Strain names the column of strains in Traits, or in the layout of the Curves.
	// By default it is the one that matches the most genotypes.
	Strain string
	// Only names the traits to use, by default all.
	Only []string
	// Covariates names columns of the Traits or of the Curves' layout that are to be allowed for. Columns such as plate,
	// run and day always are, unless this has NoCovariates.
	Covariates []string
	// Decimal is '.' or ',', for tables in which a number such as 1,234 could be read both ways.
	Decimal byte
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers int
}

func (in Inputs) check() error {
	hasTraits, hasCurves := in.Traits != nil, in.Curves != nil
	needsTraits := in.SD != nil || in.Clinical != nil || in.Breakpoints != nil || len(in.Only) > 0
	if hasTraits == hasCurves || hasCurves && needsTraits {
		return curve.Errorf(code.ConflictingOptions, "a study has traits or curves, "+
			"and only traits go with standard deviations, clinical labels and breakpoints")
	}
	return nil
}

// Study is the strains that have both genotypes and traits. It never changes.
type Study struct {
	Strains []string
	Traits  []Trait
	// Curves is nil for a study of traits.
	Curves *Curves
	Sets   []*FeatureSet
	// Lineages has the name of each strain's lineage.
	Lineages []string
	// LineageSource says where the lineages come from.
	LineageSource string
	// Covariates are those that the models allow for.
	Covariates []Covariate
	Unmatched  []Unmatched
	Notes      curve.Notes

	// all has the features of all the Sets.
	all *design
	// taught is what the models learn from. It is all, with any pools of resistance genes.
	taught *design
	// known has the known resistance genes, or is nil.
	known *design
	// screened lists, in order, the strains that were searched for the known genes.
	screened []int
	lineages validate.Partition
	// tree relates the strains, some of which it may lack.
	tree tree.Tree
	// clinical has the labels of R and S.
	clinical []Trait
	// breakpoints has those of the traits that have any, by their names.
	breakpoints map[string]cutoffs
	// cultures is nil for a study of traits.
	cultures *cultures
}

// NewStudy matches the strains of the files. Names match if they are equal, or differ only in letter case,
// in underscores for spaces, or in a file's folder and extension.
func NewStudy(ctx context.Context, in Inputs) (*Study, error) {
	err := in.check()
	if err != nil {
		return nil, err
	}
	s := &Study{}
	if in.Curves != nil {
		err = s.joinCurves(ctx, in)
	} else {
		err = s.joinTraits(in)
	}
	if err != nil {
		return nil, err
	}
	s.all, err = newDesign(ctx, s.Sets, in.Workers)
	if err != nil {
		return nil, err
	}
	s.taught, err = s.withPools(ctx, s.all, in.Workers)
	if err != nil {
		return nil, err
	}
	if len(in.Known) > 0 {
		if err := s.addKnownGenes(ctx, in); err != nil {
			return nil, err
		}
	}
	if err := s.addTreeAndLineages(ctx, in); err != nil {
		return nil, err
	}
	s.describeCovariates()
	return s, nil
}

// Branches returns the given or inferred tree, each node before those below it.
func (s *Study) Branches() []Branch {
	return slice.Map(s.tree, func(n tree.Node) Branch { return Branch(n) })
}

// Patterns returns the number of features, counting those that the same strains have as one.
func (s *Study) Patterns() int { return len(s.all.members) }

// LineageCount returns the number of lineages.
func (s *Study) LineageCount() int { return s.lineages.Count }

// HasAlleles reports whether any features come from a VCF or an alignment, so that findings can have Alleles.
func (s *Study) HasAlleles() bool { return slices.ContainsFunc(s.Sets, (*FeatureSet).hasSites) }

// everyone returns the places of all the strains.
func (s *Study) everyone() []int { return slice.Indices(len(s.Strains)) }

func (s *Study) addKnownGenes(ctx context.Context, in Inputs) error {
	files, err := prepare(in.Known, strainClue(s.Strains), &s.Notes)
	if err != nil {
		return err
	}
	var sets []*FeatureSet
	s.screened = s.everyone()
	for _, file := range files {
		outcome := curve.Messagef("They are left out only where known genes are used%s", whyStrainsMayLack(file))
		places, err := s.findStrains(roster{source: file.Name, strains: file.Strains}, outcome)
		if err != nil {
			return err
		}
		set := newFeatureSet(file, places)
		if len(set.Features) == 0 {
			return curve.Errorf(code.ConstantFeatures,
				"%s: none of its genes differs between the strains; leave it out", file.Name)
		}
		sets = append(sets, set)
		s.screened = slice.Keep(s.screened, func(strain int) bool { return places[strain] >= 0 })
	}
	s.known, err = newDesign(ctx, sets, in.Workers)
	return err
}
