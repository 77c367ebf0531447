package genome

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/genome/internal/attribution"
	"github.com/auxo-bio/auxo/genome/internal/genotype"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Allele is an analysis of variance between the strains with an allele and the others that have a call at its site.
type Allele struct {
	Feature
	// With, Without and Uncalled count the strains that have a value of the trait.
	With     int
	Without  int
	Uncalled int
	// Difference is the mean of those with the allele, less the mean of those without it.
	Difference float64
	F          float64
	P          float64
}

// testAlleles tests the first of a group's features that are alleles. It takes the uncalled strains of each site.
func (d *design) testAlleles(g attribution.Group, t Trait, uncalled map[string]bitmat.Row) []Allele {
	// A clade's group can have thousands of alleles, whose tests would all say the same.
	const mostAlleles = 100
	var alleles []Allele
	for _, pattern := range g.Patterns {
		for _, member := range d.members[pattern] {
			set, place := d.locate(member)
			f := d.sets[set].Features[place]
			if d.sets[set].hasSites() && !genotype.IsMissing(f.Name) && len(alleles) < mostAlleles {
				alleles = append(alleles, testAllele(f, d.Features.Rows[pattern], uncalled[genotype.SiteOf(f.Name)], t))
			}
		}
	}
	return alleles
}

// testAllele takes the strains that have an allele, and those without a call at its site, which may be nil.
func testAllele(f Feature, carriers, uncalled bitmat.Row, t Trait) Allele {
	measured := t.measured()
	called := slice.Keep(measured, func(strain int) bool { return uncalled == nil || !uncalled.Has(strain) })
	with, without := partition(called, carriers.Has)
	a, b := slice.Pick(t.Values, with), slice.Pick(t.Values, without)
	n := float64(len(called))
	apart := separation(a, b)
	test := Allele{
		Feature:    f,
		With:       len(with),
		Without:    len(without),
		Uncalled:   len(measured) - len(called),
		Difference: stats.Mean(a) - stats.Mean(b),
		F:          apart * apart * float64(len(a)) * float64(len(b)) / n,
		P:          math.NaN(),
	}
	if !math.IsNaN(test.F) {
		// Between two groups, F is the square of Student's t.
		test.P = 2 * distuv.StudentsT{Sigma: 1, Nu: n - 2}.CDF(-math.Sqrt(test.F))
	}
	return test
}

// separation returns how far the mean of some values exceeds that of others, in pooled standard deviations.
func separation(a, b []float64) float64 {
	sumOfSquares := func(x []float64) float64 { return float64(len(x)) * stat.PopVariance(x, nil) }
	pooledVariance := (sumOfSquares(a) + sumOfSquares(b)) / float64(len(a)+len(b)-2)
	return (stats.Mean(a) - stats.Mean(b)) / math.Sqrt(pooledVariance)
}

// partition returns the items that pass a test, and those that do not, both in their order.
func partition[T any](items []T, passes func(T) bool) (passed, failed []T) {
	for _, item := range items {
		if passes(item) {
			passed = append(passed, item)
		} else {
			failed = append(failed, item)
		}
	}
	return passed, failed
}
