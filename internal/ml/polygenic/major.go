package polygenic

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/ml/boost"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Leap is a feature that sets its strains wholly apart. Ranks would close that gap, so it is taken from the
// values before they are ranked, and added to the predictions.
type Leap struct {
	Feature int `json:"feature"`
	// Present is false if it is the strains without the feature that leap.
	Present bool    `json:"present"`
	Size    float64 `json:"size"`
}

func (l Leap) moves(x []bitmat.Row, strain int) bool { return x[l.Feature].Has(strain) == l.Present }

// leapOf returns the size of the first leap that moves a strain, since a second cause of resistance adds little.
func leapOf(leaps []Leap, x []bitmat.Row, strain int) float64 {
	if k := slices.IndexFunc(leaps, func(l Leap) bool { return l.moves(x, strain) }); k >= 0 {
		return leaps[k].Size
	}
	return 0
}

// withoutLeaps finds a target's leaps, and returns it less them.
func (d *Data) withoutLeaps(ctx context.Context, t Target) (leaps []Leap, rest Target, err error) {
	const mostLeaps, fewest = 10, 4
	x, strains := d.Features.Rows, stats.Known(t.Values)
	for len(leaps) < mostLeaps && len(strains) >= 4*fewest {
		stump, err := boost.Fit(ctx, d.Index(), strains, t.Values, boost.Options{Trees: 1, Depth: 1, Rate: 1, Least: fewest, Workers: 1})
		if err != nil {
			return nil, t, err
		}
		l := Leap{Feature: int(stump.Trees[0][0].Feature)}
		if l.Feature < 0 {
			break
		}
		l.Present = 2*len(slice.Keep(strains, x[l.Feature].Has)) <= len(strains)
		moved := slice.Keep(strains, func(i int) bool { return l.moves(x, i) })
		strains = slice.Keep(strains, func(i int) bool { return !l.moves(x, i) })
		if l.Size = gap(slice.Pick(t.Values, moved), slice.Pick(t.Values, strains), len(x)); l.Size == 0 {
			break
		}
		leaps = append(leaps, l)
	}
	t.Values = slice.Map(slice.Indices(len(t.Values)), func(i int) float64 { return t.Values[i] - leapOf(leaps, x, i) })
	return leaps, t, nil
}

// gap returns how far some values' median lies from the others'. It is 0 unless that is four of their robust standard
// deviations, nine in ten are past half way, and chance would not bring that about among so many features.
func gap(some, others []float64, features int) float64 {
	centre := stats.Median(others)
	size := stats.Median(some) - centre
	far := func(values []float64) float64 {
		return float64(len(slice.Keep(values, func(v float64) bool { return (v-centre)/size > 0.5 })))
	}
	n, all := float64(len(some)), float64(len(some)+len(others))
	chance := distuv.Binomial{N: n, P: 1 - (far(some)+far(others))/all}.CDF(n - far(some))
	if math.Abs(size) > 4*stats.Spread(others) && far(some) >= 0.9*n && chance*float64(features) < 0.01 {
		return size
	}
	return 0
}
