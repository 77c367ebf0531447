package genome

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/genome/internal/attribution"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Finding is a group of features that a model relies on. What cannot be measured is NaN.
type Finding struct {
	Group
	// Importance is the group's share of the mean absolute SHAP value.
	Importance float64
	// Gain is its share of the fall in squared error.
	Gain float64
	// Stability is the share of the folds whose models rank it among their 20 most important features.
	Stability float64
	// Frequency is the share of the strains that have the lead.
	Frequency float64
	// SHAP has the sum over the group for each strain.
	SHAP []float64
	Contrast
	// Known is the known gene that goes with the lead the most, if their correlation is 0.5 or more,
	// or one that is its inverse, with −0.9 or less.
	Known string
	// KnownR is that correlation.
	KnownR float64
	// OtherDrugs are those whose traits it predicts too, so that it may only travel with the cause.
	OtherDrugs []string
	// Pairs counts the pairs of strains that differ in both the lead and the trait, on separate branches.
	Pairs int
	// Supporting counts those in which the lead goes with the higher values, or with the positive class.
	Supporting int
	// Opposing counts those in which it goes against them.
	Opposing int
	// BestP and WorstP are those of the most and the least favourable ways to pair the strains.
	BestP  float64
	WorstP float64
	// SisterP is that of a paired t-test of a numeric trait, between close relatives that differ in the lead.
	SisterP float64
	// Independent is set if WorstP is under 0.01, or SisterP under 0.01 divided by the number of patterns, so that
	// lineage alone does not explain the association.
	Independent bool
	// Alleles tests the first hundred of its features that are alleles.
	Alleles []Allele
}

// testAgainstTree asks whether a finding and a trait go together on many branches, and not in one clade alone.
func (s *Study) testAgainstTree(f *Finding, t Trait) {
	// The level is strict, since the findings were chosen for going with the trait.
	const significance = 0.01
	kindOf := kindsOf(f.patterns.Carriers, t)
	pairs := s.tree.Pairs(kindOf)
	f.Pairs = pairs.Most
	f.Supporting = pairs.Supporting
	f.Opposing = pairs.Opposing
	f.BestP, f.WorstP = pairs.P()
	f.SisterP = s.sisterP(kindOf, t)
	f.Independent = f.WorstP < significance || f.SisterP < significance/float64(s.Patterns())
}

// kindsOf returns the function that says whether a strain has a feature, and whether it is high in a trait.
// High is above the median or, if no strain is above it, at it.
func kindsOf(carriers bitmat.Row, t Trait) func(strain int) tree.Kind {
	values := stats.WithoutNaN(t.Values)
	median, highest := stats.Median(values), slices.Max(values)
	return func(strain int) tree.Kind {
		value := t.Values[strain]
		if math.IsNaN(value) {
			return tree.Unknown
		}
		var kind tree.Kind
		if carriers.Has(strain) {
			kind += tree.GeneOnly
		}
		if value > median || value == highest {
			kind += tree.TraitOnly
		}
		return kind
	}
}

// sisterP returns the P of a paired t-test between close relatives that differ in a feature, or NaN.
func (s *Study) sisterP(kindOf func(strain int) tree.Kind, t Trait) float64 {
	// This stands in for a standard deviation of 0, which would divide 0 by 0.
	const leastSD = 1e-100
	if t.Classes != nil {
		return math.NaN()
	}
	with, without := s.tree.Sisters(func(strain int) tree.Kind { return kindOf(strain) &^ tree.TraitOnly })
	if len(with) < 2 {
		return math.NaN()
	}
	differences := slice.Pick(t.Values, with)
	floats.Sub(differences, slice.Pick(t.Values, without))
	n := float64(len(differences))
	mean, sd := stat.MeanStdDev(differences, nil)
	statistic := math.Abs(mean) * math.Sqrt(n) / max(sd, leastSD)
	p := 2 * distuv.StudentsT{Sigma: 1, Nu: n - 1}.Survival(statistic)

	// No P may be below that of the sign test when every pair differs the same way.
	unequalPairs := floats.Count(func(difference float64) bool { return difference != 0 }, differences)
	leastP := math.Ldexp(2, -unequalPairs)
	return min(1, max(p, leastP))
}

// closestKnownGene returns the known gene that best correlates with a feature, among the strains that were screened.
// It returns "" and NaN if none correlates well enough.
func (s *Study) closestKnownGene(carriers bitmat.Row) (name string, r float64) {
	// A gene on the same plasmid can correlate this loosely. A negative correlation must be as strong as Linked.
	const leastCorrelation = 0.5
	if s.known == nil {
		return "", math.NaN()
	}
	screened := bitmat.Of(len(s.Strains), s.screened)
	carriers = carriers.And(screened)
	correlations := slice.Map(s.known.Features.Rows, func(gene bitmat.Row) float64 {
		return attribution.Correlation(carriers, gene.And(screened), len(s.screened))
	})
	sizes := slice.Map(correlations, math.Abs)
	best := floats.MaxIdx(sizes)
	if sizes[best] < Linked {
		best = floats.MaxIdx(correlations)
		if correlations[best] < leastCorrelation {
			return "", math.NaN()
		}
	}
	return strings.Join(featureNames(s.known.featuresOf(best)), ";"), correlations[best]
}
