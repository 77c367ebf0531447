// Package dtw computes the dynamic time warping distance of every pair of curves.
package dtw

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Options say which distance to compute, and how.
type Options struct {
	Cost kernel.Cost
	// Window is a radius in points, or kernel.NoWindow.
	Window  int
	ISA     kernel.ISA
	Workers int
	// Advance, if set, is called from any goroutine with the number of pairs just finished.
	Advance func(pairs int)
}

// tolerance is the share of a distance that rounding the curves to float32 may cost. A pair so
// close that it could cost more is computed again in float64.
const tolerance = 1e-5

// PairCount returns the number of pairs among n curves.
func PairCount(n int) int { return n * (n - 1) / 2 }

// Index returns the position of the pair i, j, which must differ, among the pairs of n curves. The
// order is that of SciPy's condensed matrices.
func Index(n, i, j int) int {
	i, j = min(i, j), max(i, j)
	return i*(2*n-i-1)/2 + j - i - 1
}

// Pairs returns the distance of every pair, in the order of Index. The curves must be finite and
// not empty. Under the squared cost, a distance is the square root of the path's sum.
func Pairs(ctx context.Context, curves [][]float64, o Options) ([]float32, error) {
	n := len(curves)
	// Sorted by length, the curves of a panel need little padding.
	sorted := make([]narrowed, n)
	// A shift of all the curves changes no distance, and small values lose less in rounding.
	centre := stats.Median(slice.Map(curves, stats.Median))
	for i, c := range curves {
		sorted[i] = narrow(i, c, centre, o.Cost)
	}
	slices.SortStableFunc(sorted, func(a, b narrowed) int { return len(a.values) - len(b.values) })
	lanes := kernel.NewDTW(o.ISA, o.Cost, o.Window).Lanes()
	ends := []int{n} // of the panels, costliest first
	for i := n - 1; i >= 0; i-- {
		if i == 0 || ends[len(ends)-1]-i == lanes || o.Window != kernel.NoWindow && len(sorted[i-1].values) != len(sorted[i].values) {
			ends = append(ends, i)
		}
	}
	distances := make([]float32, PairCount(n))
	err := parallel.DoWith(ctx, o.Workers, len(ends)-1, func() func(int) {
		k, costs := kernel.NewDTW(o.ISA, o.Cost, o.Window), make([]float32, lanes)
		return func(p int) {
			lo, hi := ends[p+1], ends[p]
			k.Load(slice.Map(sorted[lo:hi], func(c narrowed) []float32 { return c.values }))
			for i := 0; i < hi-1 && ctx.Err() == nil; i++ {
				x := sorted[i]
				k.Costs(costs, x.values)
				for j := max(lo, i+1); j < hi; j++ {
					y, d := sorted[j], root(float64(costs[j-lo]), o.Cost)
					if d > 0 && d*tolerance < x.rounding+y.rounding {
						d = exact(curves[x.index], curves[y.index], o)
					}
					distances[Index(n, x.index, y.index)] = float32(d)
				}
			}
			if o.Advance != nil {
				o.Advance(PairCount(hi) - PairCount(lo))
			}
		}
	})
	return distances, err
}

// narrowed is a curve in float32.
type narrowed struct {
	index  int
	values []float32
	// rounding is the distance to the original, point by point.
	rounding float64
}

func narrow(index int, curve []float64, centre float64, cost kernel.Cost) narrowed {
	c := narrowed{index: index, values: make([]float32, len(curve))}
	for i, v := range curve {
		c.values[i] = float32(v - centre)
		c.rounding += local(v-centre-float64(c.values[i]), cost)
	}
	c.rounding = root(c.rounding, cost)
	return c
}

func local(difference float64, cost kernel.Cost) float64 {
	if cost == kernel.Squared {
		return difference * difference
	}
	return math.Abs(difference)
}

func root(sum float64, cost kernel.Cost) float64 {
	if cost == kernel.Squared {
		return math.Sqrt(sum)
	}
	return sum
}

func exact(x, y []float64, o Options) float64 {
	inf := math.Inf(1)
	row := slices.Repeat([]float64{inf}, len(y)+1)
	row[0] = 0
	for i, v := range x {
		lo, hi := kernel.Band(i, len(x), len(y), o.Window)
		diagonal, left := row[lo], inf
		row[lo] = inf
		for j := lo; j < hi; j++ {
			up := row[j+1]
			left = local(v-y[j], o.Cost) + min(diagonal, up, left)
			diagonal, row[j+1] = up, left
		}
	}
	return root(row[len(y)], o.Cost)
}
