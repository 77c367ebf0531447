// Package dtw computes the dynamic time warping distance of every pair of curves, or finds the nearest of some.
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
	job := allPairs{
		Options:   o,
		curves:    curves,
		sorted:    narrowByLength(curves, o.Cost),
		distances: make([]float32, PairCount(len(curves))),
	}
	lanes := kernel.NewDTW(o.ISA, o.Cost, o.Window).Lanes()
	panels := job.panels(lanes)
	err := parallel.DoWith(ctx, o.Workers, len(panels), func() func(int) {
		k := kernel.NewDTW(o.ISA, o.Cost, o.Window)
		costs := make([]float32, lanes)
		return func(p int) { job.compare(ctx, panels[p], k, costs) }
	})
	return job.distances, err
}

// allPairs is what the workers share. Each writes its own panels' distances.
type allPairs struct {
	Options
	curves    [][]float64
	sorted    []narrowed
	distances []float32
}

// panel is the sorted curves from lo up to hi, which a kernel holds at once.
type panel struct {
	lo int
	hi int
}

// panels divides the curves, with the costliest panel first so that the workers end together.
// Under a window, a panel's curves must have one length.
func (a *allPairs) panels(lanes int) []panel {
	var panels []panel
	hi := len(a.sorted)
	for lo := hi - 1; lo >= 0; lo-- {
		lengthChanges := lo > 0 && len(a.sorted[lo-1].values) != len(a.sorted[lo].values)
		if lo == 0 || hi-lo == lanes || lengthChanges && a.Window != kernel.NoWindow {
			panels = append(panels, panel{lo: lo, hi: hi})
			hi = lo
		}
	}
	return panels
}

// compare sets the distance from each curve of a panel to every curve before it. The kernel and costs, which has
// a place for each lane, are the worker's own.
func (a *allPairs) compare(ctx context.Context, p panel, k *kernel.DTW, costs []float32) {
	k.Load(slice.Map(a.sorted[p.lo:p.hi], func(c narrowed) []float32 { return c.values }))
	for i := 0; i < p.hi-1 && ctx.Err() == nil; i++ {
		x := a.sorted[i]
		k.Costs(costs, x.values)
		for j := max(p.lo, i+1); j < p.hi; j++ {
			y := a.sorted[j]
			distance := distanceOf(float64(costs[j-p.lo]), a.Cost)
			if distance > 0 && distance*tolerance < x.rounding+y.rounding {
				distance = exactDistance(a.curves[x.index], a.curves[y.index], a.Options)
			}
			a.distances[Index(len(a.curves), x.index, y.index)] = float32(distance)
		}
	}
	if a.Advance != nil {
		a.Advance(PairCount(p.hi) - PairCount(p.lo))
	}
}

// narrowed is a curve in float32.
type narrowed struct {
	// index is the curve's place in the input.
	index  int
	values []float32
	// rounding is the distance to the original, point by point.
	rounding float64
}

// narrowByLength returns the curves in float32, shortest first, so that those of a panel need little padding.
func narrowByLength(curves [][]float64, cost kernel.Cost) []narrowed {
	// A shift of all the curves changes no distance, and small values lose less in rounding.
	centre := stats.Median(slice.Map(curves, stats.Median))
	sorted := make([]narrowed, len(curves))
	for i, c := range curves {
		sorted[i] = narrow(i, c, centre, cost)
	}
	slices.SortStableFunc(sorted, func(a, b narrowed) int { return len(a.values) - len(b.values) })
	return sorted
}

func narrow(index int, curve []float64, centre float64, cost kernel.Cost) narrowed {
	values := make([]float32, len(curve))
	lost := 0.0
	for i, v := range curve {
		values[i] = float32(v - centre)
		lost += localCost(v-centre-float64(values[i]), cost)
	}
	return narrowed{index: index, values: values, rounding: distanceOf(lost, cost)}
}

// localCost returns the cost of matching two points that differ by so much.
func localCost(difference float64, cost kernel.Cost) float64 {
	if cost == kernel.Squared {
		return difference * difference
	}
	return math.Abs(difference)
}

// distanceOf returns the distance that a sum of local costs stands for.
func distanceOf(sum float64, cost kernel.Cost) float64 {
	if cost == kernel.Squared {
		return math.Sqrt(sum)
	}
	return sum
}

// exactDistance computes one pair in float64. It keeps one row of the cost table, whose first cell is the edge.
func exactDistance(x, y []float64, o Options) float64 {
	inf := math.Inf(1)
	row := slices.Repeat([]float64{inf}, len(y)+1)
	row[0] = 0
	for i, v := range x {
		lo, hi := kernel.Band(i, len(x), len(y), o.Window)
		diagonal := row[lo]
		left := inf
		row[lo] = inf
		for j := lo; j < hi; j++ {
			up := row[j+1]
			left = localCost(v-y[j], o.Cost) + min(diagonal, up, left)
			diagonal = up
			row[j+1] = left
		}
	}
	return distanceOf(row[len(y)], o.Cost)
}
