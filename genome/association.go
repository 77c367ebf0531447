package genome

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/mixed"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// AssociationLevel is the chance that any pattern without an effect passes a Scan's Threshold.
	AssociationLevel = 0.05
	// MaxAssociations is the most traits times features of which every test is kept, which takes about a gigabyte.
	MaxAssociations = 20_000_000
	// LeastP stands for any smaller P value.
	LeastP = mixed.LeastP
	// KeptP is the highest P value that is kept of a larger study.
	KeptP = 0.001
)

// Association is the test of one pattern by a linear mixed model. Its numbers are NaN if the pattern does not vary
// among the strains that have a value, or if the covariates explain it.
type Association struct {
	// Effect is how much higher the trait is with the pattern, and SE is its standard error. They are in the trait's
	// units, in dilutions for an MIC, or in probability for classes.
	Effect float64
	SE     float64
	// NormalP takes the residuals to be normal. P is the same, unless the Scan AllowsForTails and it is small.
	NormalP float64
	P       float64
	// Q is the false discovery rate, over the patterns that were tested.
	Q float64
	// Carriers counts the strains that have both the pattern and a value.
	Carriers int

	pattern int
}

// Scan has the association of every pattern with one trait, or with the mean height of one channel's curves.
type Scan struct {
	Name string
	// Tests go from the lowest P up, and end with the patterns that could not be tested.
	Tests []Association
	// Strains counts those with a value, and Tested the patterns with a P.
	Strains int
	Tested  int
	// Threshold is Bonferroni's, for the patterns that were tested.
	Threshold float64
	// Heritability is the share of the variance that goes with kinship.
	Heritability float64
	// Inflation is the genomic λ: the median χ² as a multiple of what chance gives.
	Inflation float64
	// AllowsForTails is set for classes, MICs and numbers with outliers, whose residuals are not normal.
	AllowsForTails bool

	design *design
}

// Associations has a scan for each of a study's traits or channels.
type Associations struct {
	Scans []*Scan
	Notes curve.Notes
}

// Features returns those that share the pattern of one of the Tests.
func (s *Scan) Features(a Association) []Feature { return s.design.featuresOf(a.pattern) }

// Places returns where those features come, counting through all the study's Sets.
func (s *Scan) Places(a Association) []int { return s.design.members[a.pattern] }

// Significant returns the tests that pass the Threshold.
func (s *Scan) Significant() []Association {
	return s.Tests[:sort.Search(len(s.Tests), func(i int) bool { return !(s.Tests[i].P < s.Threshold) })]
}

// Of returns the test of a group's lead. Its numbers are NaN if that was not kept.
func (s *Scan) Of(g *Group) Association {
	place := slices.IndexFunc(s.Tests, func(a Association) bool { return a.pattern == g.patterns.Lead() })
	if place < 0 {
		nan := math.NaN()
		return Association{Effect: nan, SE: nan, NormalP: nan, P: nan, Q: nan}
	}
	return s.Tests[place]
}

// Associate tests every feature against each trait, allowing for the kinship of the strains and for any covariates.
func Associate(ctx context.Context, s *Study, o Options) (*Associations, error) {
	traits := s.traitsToScan()
	a := &Associations{}
	keepsAll := len(traits)*len(s.all.patternOf) <= MaxAssociations
	if !keepsAll {
		a.Notes.Warnf(code.AssociationsLimited, "There are over %d million tests of association, so only those with "+
			"P under %g are listed. To list all, choose fewer with %v.", MaxAssociations/1_000_000, KeptP, option.Trait)
	}
	// Each of so few markers weighs much in the kinship. A panel of resistance genes has few.
	hasFewMarkers := 2*len(s.all.markers) <= len(s.Strains)
	if hasFewMarkers {
		a.Notes.Assumef(code.AssociationsLimited, "With so few features, each is tested without its own part of the "+
			"kinship. They show descent poorly, so add a pangenome or SNPs to %v to rule that out.", option.Features)
	}
	order := s.inTreeOrder()
	distances := s.all.distancesAmong(ctx, o.Workers)
	advance := o.Progress.Stage("testing associations", len(traits))
	var err error
	a.Scans, err = parallel.Each(ctx, o.Workers, traits, func(t Trait, workers int) (*Scan, error) {
		defer advance(1)
		data := mixed.Data{
			Patterns:      s.all.Features,
			Strains:       slice.Keep(order, func(strain int) bool { return !math.IsNaN(t.Values[strain]) }),
			Values:        t.scaled().Values,
			IsDiscrete:    !t.isNumber(),
			HasFewMarkers: hasFewMarkers,
			Distances:     distances,
		}
		if t.tests.covariates != nil {
			data.Covariates = t.tests.covariates.ByStrain()
		}
		result, err := mixed.Scan(ctx, data, workers)
		if err != nil {
			return nil, err
		}
		scan := &Scan{Name: t.Name, Strains: len(data.Strains), design: s.all}
		scan.take(result, keepsAll)
		return scan, nil
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(a.Scans, func(scan *Scan) bool { return scan.Strains > mixed.MaxTogether }) {
		a.Notes.Assumef(code.AssociationsLimited, "Associations were measured within parts of the tree that hold up to "+
			"%d strains each, and then combined.", mixed.MaxTogether)
	}
	return a, nil
}

// traitsToScan returns the traits or, for each channel of curves, the strains' mean values over time.
func (s *Study) traitsToScan() []Trait {
	if s.Curves == nil {
		return s.Traits
	}
	var traits []Trait
	for channel, name := range s.Curves.Channels() {
		heights := slice.Map(s.Curves.channel(channel), stats.Mean)
		traits = append(traits, Trait{Name: name, Values: heights, tests: tests{covariates: s.cultures.covariates[channel]}})
	}
	return traits
}

// inTreeOrder returns the strains so that relatives follow one another. Those that the tree lacks come first.
func (s *Study) inTreeOrder() []int {
	nodeOf := s.tree.Tips(len(s.Strains))
	order := s.everyone()
	slices.SortStableFunc(order, func(a, b int) int { return nodeOf[a] - nodeOf[b] })
	return order
}

// distancesAmong returns the function that gives the distances between some strains.
func (d *design) distancesAmong(ctx context.Context, workers int) func(strains []int) (matrix.Matrix, error) {
	byStrain := sync.OnceValue(func() bitmat.Matrix {
		return d.Features.Take(slice.Pick(d.patternOf, d.markers)).Transposed()
	})
	return func(strains []int) (matrix.Matrix, error) {
		if distances, areKnown := d.DistancesAmong(strains); areKnown {
			return distances, nil
		}
		own := byStrain().Take(strains)
		return polygenic.Distances(ctx, own, own, workers)
	}
}

// take sorts the tests of a result, and corrects them for their number.
func (s *Scan) take(r *mixed.Result, keepsAll bool) {
	s.Heritability, s.AllowsForTails = r.Heritability, r.AllowsForTails
	type ranked struct {
		p       float64
		pattern int
	}
	const untested = 2 // This sorts after every P.
	order := make([]ranked, len(r.Tests))
	for pattern, test := range r.Tests {
		order[pattern] = ranked{p: untested, pattern: pattern}
		if !math.IsNaN(test.P) {
			order[pattern].p = test.P
			s.Tested++
		}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		if a.p != b.p {
			return cmp.Compare(a.p, b.p)
		}
		return a.pattern - b.pattern
	})
	p := slice.Map(order[:s.Tested], func(r ranked) float64 { return r.p })
	q := append(stats.FalseDiscoveryRates(p), stats.Unknowns(len(order)-s.Tested)...)
	s.Threshold, s.Inflation = math.NaN(), math.NaN()
	if s.Tested > 0 {
		chiSquared := func(p float64) float64 { return math.Pow(distuv.UnitNormal.Quantile(p/2), 2) }
		s.Threshold = AssociationLevel / float64(s.Tested)
		s.Inflation = chiSquared(p[s.Tested/2]) / chiSquared(evenOdds)
	}

	if !keepsAll {
		order = order[:sort.SearchFloat64s(p, KeptP)]
	}
	s.Tests = make([]Association, len(order))
	for rank, o := range order {
		t := r.Tests[o.pattern]
		s.Tests[rank] = Association{
			Effect: t.Effect, SE: t.SE, NormalP: t.NormalP, P: t.P, Q: q[rank], Carriers: t.Carriers, pattern: o.pattern,
		}
	}
}
