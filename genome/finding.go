package genome

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/numeric/tree"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Finding is a group of features that a model relies on. What cannot be measured is NaN.
type Finding struct {
	Group
	// Importance is the group's share of the mean absolute SHAP value, and Gain that of the fall in squared error.
	// Stability is the share of the folds whose models rank it among their 20 most important features.
	Importance, Gain, Stability float64
	// Frequency is the lead's among the strains.
	Frequency float64
	// SHAP has the sum over the group for each strain.
	SHAP []float64
	Contrast
	// Known is the known gene that goes with the lead the most, if their correlation, KnownR, is 0.5 or more,
	// or one that is its inverse, with −0.9 or less.
	Known  string
	KnownR float64
	// OtherDrugs are those whose traits it predicts too, so that it may only travel with the cause.
	OtherDrugs []string
	// Pairs counts the pairs of strains that differ in both the lead and the trait, on separate branches. In
	// Supporting ones the lead goes with the higher values, or the positive class, and in Opposing ones against.
	Pairs, Supporting, Opposing int
	BestP, WorstP               float64
	// SisterP is that of a paired t-test of a numeric trait, between close relatives that differ in the lead.
	SisterP float64
	// Independent is set if WorstP is under 0.01, or SisterP under 0.01 divided by the number of patterns, so that
	// lineage alone does not explain the association.
	Independent bool
	// Alleles tests the first hundred of its features that are alleles.
	Alleles []Allele
}

// findings groups the patterns that a model uses, from the most important down, and returns the top groups.
func findings(x bitmat.Matrix, importance map[int]float64, top int) []*Finding {
	used, taken := slices.Sorted(maps.Keys(importance)), map[int]bool{}
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(importance[b], importance[a]) })
	claim := func(patterns []int) []int {
		for _, pattern := range patterns {
			taken[pattern] = true
		}
		return patterns
	}
	var all []*Finding
	for _, lead := range used {
		if !taken[lead] {
			f := &Finding{Group: link(x, lead, used, taken)}
			f.Importance, all = f.weight(importance), append(all, f)
			claim(f.patterns)
		}
	}
	slices.SortStableFunc(all, func(a, b *Finding) int { return cmp.Compare(b.Importance, a.Importance) })
	all, every := all[:min(len(all), top)], slice.Indices(len(x.Rows))
	for _, f := range all {
		f.patterns = append(f.patterns, claim(link(x, f.patterns[0], every, taken).patterns[1:])...)
	}
	return all
}

// describe adds all that does not depend on other findings.
func (s *Study) describe(f *Finding, t Trait, missing map[string]bitmat.Row) {
	const mostAlleles = 100
	f.name(s.all)
	f.Frequency, f.Contrast = float64(f.lead.Count())/float64(len(s.Strains)), contrast(f.SHAP, f.lead, t)
	f.Known, f.KnownR = s.companion(f.lead)
	pairs := s.tree.Pairs(kinds(f.lead, t))
	f.Pairs, f.Supporting, f.Opposing = pairs.Most, pairs.Supporting, pairs.Opposing
	f.BestP, f.WorstP = pairs.P()
	f.SisterP = s.sisterTest(f.lead, t)
	f.Independent = f.WorstP < 0.01 || f.SisterP < 0.01/float64(s.Patterns())
	for _, feature := range slices.Concat(slice.Pick(s.all.members, f.patterns)...) {
		set, _ := s.all.locate(feature)
		if own := s.all.feature(feature); s.Sets[set].Format.hasSites() && !lacksCall(own.Name) && len(f.Alleles) < mostAlleles {
			f.Alleles = append(f.Alleles, testAllele(own, s.all.Features.Rows[s.all.patternOf[feature]], missing[siteOf(own.Name)], t))
		}
	}
}

// sisterTest gives no P below that of pairs which all differ the same way.
func (s *Study) sisterTest(lead bitmat.Row, t Trait) float64 {
	kindOf := kinds(lead, t)
	with, without := s.tree.Sisters(func(strain int) tree.Kind { return kindOf(strain) &^ tree.TraitOnly })
	if t.Classes != nil || len(with) < 2 {
		return math.NaN()
	}
	gaps := floats.SubTo(make([]float64, len(with)), slice.Pick(t.Values, with), slice.Pick(t.Values, without))
	n, differing := float64(len(gaps)), floats.Count(func(gap float64) bool { return gap != 0 }, gaps)
	mean, sd := stat.MeanStdDev(gaps, nil)
	p := 2 * distuv.StudentsT{Sigma: 1, Nu: n - 1}.Survival(math.Abs(mean)*math.Sqrt(n)/max(sd, 1e-100))
	return min(1, max(p, math.Ldexp(2, -differing)))
}

// companion returns the known gene that best correlates with a feature, among the strains that were screened.
func (s *Study) companion(feature bitmat.Row) (name string, r float64) {
	const least = 0.5
	if s.known == nil {
		return "", math.NaN()
	}
	screened := bitmat.Of(len(s.Strains), s.screened)
	own := feature.And(screened)
	correlations := slice.Map(s.known.Features.Rows, func(gene bitmat.Row) float64 { return correlation(own, gene.And(screened), len(s.screened)) })
	sizes := slice.Map(correlations, math.Abs)
	best := slices.Index(sizes, slices.Max(sizes))
	if highest := slices.Max(correlations); highest >= least && sizes[best] < Linked {
		best = slices.Index(correlations, highest)
	} else if sizes[best] < Linked {
		return "", math.NaN()
	}
	return strings.Join(featureNames(slice.Map(s.known.members[best], s.known.feature)), ";"), correlations[best]
}

// kinds splits a trait above its median or, if no strain is above it, at it.
func kinds(feature bitmat.Row, t Trait) func(strain int) tree.Kind {
	values := slice.Pick(t.Values, stats.Known(t.Values))
	median, top := stats.Median(values), slices.Max(values)
	return func(strain int) (kind tree.Kind) {
		if math.IsNaN(t.Values[strain]) {
			return tree.Unknown
		}
		if feature.Has(strain) {
			kind += tree.GeneOnly
		}
		if t.Values[strain] > median || t.Values[strain] == top {
			kind += tree.TraitOnly
		}
		return kind
	}
}
