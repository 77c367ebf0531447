package genome

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Allele is an analysis of variance between the strains with an allele and the others that have a call at its site.
type Allele struct {
	Feature
	With, Without, Uncalled int
	// Difference is that of the means, with less without.
	Difference, F, P float64
}

func lacksCall(name string) bool { return strings.HasPrefix(name[len(siteOf(name)):], missingName) }

// missingCalls returns the strains without a call, by site.
func (d *design) missingCalls() map[string]bitmat.Row {
	missing := map[string]bitmat.Row{}
	for _, set := range d.sets {
		for k, f := range set.Features {
			if set.Format.hasSites() && lacksCall(f.Name) {
				missing[siteOf(f.Name)] = set.bits.Rows[k]
			}
		}
	}
	return missing
}

func testAllele(f Feature, with, uncalled bitmat.Row, t Trait) Allele {
	measured := stats.Known(t.Values)
	called := slice.Keep(measured, func(i int) bool { return uncalled == nil || !uncalled.Has(i) })
	a, b := slice.Pick(t.Values, slice.Keep(called, with.Has)), slice.Pick(t.Values, slices.DeleteFunc(slices.Clone(called), with.Has))
	n := float64(len(called))
	t2 := math.Pow(separation(a, b), 2) * float64(len(a)) * float64(len(b)) / n
	test := Allele{f, len(a), len(b), len(measured) - len(called), stats.Mean(a) - stats.Mean(b), t2, math.NaN()}
	if !math.IsNaN(t2) {
		test.P = 2 * distuv.StudentsT{Sigma: 1, Nu: n - 2}.CDF(-math.Sqrt(t2))
	}
	return test
}

// separation returns how far the mean of some values exceeds that of others, in pooled standard deviations.
func separation(a, b []float64) float64 {
	squares := func(x []float64) float64 { return float64(len(x)) * stat.PopVariance(x, nil) }
	return (stats.Mean(a) - stats.Mean(b)) / math.Sqrt((squares(a)+squares(b))/float64(len(a)+len(b)-2))
}
