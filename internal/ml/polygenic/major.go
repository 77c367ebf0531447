package polygenic

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// MajorFeature is a feature that sets its strains wholly apart, as a resistance gene does. Ranks would close that
// gap, so its effect is taken from the values before they are ranked, and added to the predictions.
type MajorFeature struct {
	Feature int `json:"feature"`
	// Present is false if it is the strains without the feature that stand apart.
	Present bool `json:"present"`
	// Size is the effect, in the trait's units.
	Size float64 `json:"size"`
}

func (m MajorFeature) affects(features []bitmat.Row, strain int) bool {
	return features[m.Feature].Has(strain) == m.Present
}

// majorEffect returns the size of the first that affects a strain, since a second cause of resistance adds little.
func majorEffect(majors []MajorFeature, features []bitmat.Row, strain int) float64 {
	for _, major := range majors {
		if major.affects(features, strain) {
			return major.Size
		}
	}
	return 0
}

// findMajorFeatures takes the best single split of some values, and then that of the strains that are left,
// for as long as each sets some strains wholly apart.
func (d *Data) findMajorFeatures(ctx context.Context, values []float64) ([]MajorFeature, error) {
	const (
		mostFeatures = 10
		// fewestAffected strains have a median that one outlier does not set.
		fewestAffected = 4
		fewestLeft     = 4 * fewestAffected
	)
	oneSplit := boost.Options{Trees: 1, Depth: 1, Rate: 1, Least: fewestAffected, Workers: 1}
	features := d.Features.Rows
	strains := stats.Known(values)

	var majors []MajorFeature
	for len(majors) < mostFeatures && len(strains) >= fewestLeft {
		stump, err := boost.Fit(ctx, d.Index(), strains, values, oneSplit)
		if err != nil {
			return nil, err
		}
		major := MajorFeature{Feature: int(stump.Trees[0][0].Feature)}
		if major.Feature < 0 {
			break
		}
		// It is the smaller side that stands apart.
		carriers := slice.Keep(strains, features[major.Feature].Has)
		major.Present = 2*len(carriers) <= len(strains)

		affected := slice.Keep(strains, func(i int) bool { return major.affects(features, i) })
		strains = slice.Keep(strains, func(i int) bool { return !major.affects(features, i) })
		major.Size = clearGap(slice.Pick(values, affected), slice.Pick(values, strains), len(features))
		if major.Size == 0 {
			break
		}
		majors = append(majors, major)
	}
	return majors, nil
}

// withoutMajors returns some values less the effects of major features.
func withoutMajors(values []float64, majors []MajorFeature, features []bitmat.Row) []float64 {
	rest := make([]float64, len(values))
	for strain, value := range values {
		rest[strain] = value - majorEffect(majors, features, strain)
	}
	return rest
}

// clearGap returns how far some values' median lies from the others', or 0 unless they stand wholly apart.
// It takes the number of features from which their split was chosen.
func clearGap(some, others []float64, features int) float64 {
	const (
		// leastSpreads is in the others' robust standard deviations.
		leastSpreads = 4
		// leastShareApart of the values must be more than half way across the gap.
		leastShareApart = 0.9
		// mostChance is the probability that any of the features would split the values so well by chance.
		mostChance = 0.01
	)
	centre := stats.Median(others)
	gap := stats.Median(some) - centre
	countApart := func(values []float64) float64 {
		apart := slice.Keep(values, func(v float64) bool { return (v-centre)/gap > 0.5 })
		return float64(len(apart))
	}
	n := float64(len(some))
	apart := countApart(some)
	shareApartOfAll := (apart + countApart(others)) / float64(len(some)+len(others))
	chance := distuv.Binomial{N: n, P: 1 - shareApartOfAll}.CDF(n - apart)

	isWide := math.Abs(gap) > leastSpreads*stats.Spread(others)
	if isWide && apart >= leastShareApart*n && chance*float64(features) < mostChance {
		return gap
	}
	return 0
}
