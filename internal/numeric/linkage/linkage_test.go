package linkage

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type point struct {
	x float64
	y float64
}

func randomPoints(rng *rand.Rand, n int) []point {
	points := make([]point, n)
	for i := range points {
		points[i] = point{x: rng.NormFloat64(), y: rng.NormFloat64()}
	}
	return points
}

func squaredDistance(a, b point) float64 { return (a.x-b.x)*(a.x-b.x) + (a.y-b.y)*(a.y-b.y) }

func distance(a, b point) float64 { return math.Sqrt(squaredDistance(a, b)) }

// condensed returns a measure of each pair of points, in the order of a condensed matrix.
func condensed(points []point, measure func(a, b point) float64) []float64 {
	var gaps []float64
	for i, a := range points {
		for _, b := range points[i+1:] {
			gaps = append(gaps, measure(a, b))
		}
	}
	return gaps
}

func sameMerges(got, want []Merge) bool {
	return slices.EqualFunc(got, want, func(a, b Merge) bool {
		return a.Left == b.Left && a.Right == b.Right && math.Abs(a.Gap-b.Gap) <= 1e-9*b.Gap
	})
}

// The distances are those between six Italian cities, which SciPy's own tests call ytdist.
func TestAverageLinkageMatchesSciPy(t *testing.T) {
	kilometres := []float64{662, 877, 255, 412, 996, 295, 468, 268, 400, 754, 564, 138, 219, 869, 669}
	want := []Merge{
		{Left: 2, Right: 5, Gap: 138},
		{Left: 3, Right: 4, Gap: 219},
		{Left: 0, Right: 4, Gap: 333.5},
		{Left: 1, Right: 5, Gap: 347.5},
		{Left: 4, Right: 5, Gap: 6127.0 / 9},
	}
	if got := Average.Join(t.Context(), kilometres, 6); !sameMerges(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// This is the example in the manual of scipy.cluster.hierarchy.ward: three points in each corner of a square,
// so that nearly every merge is a tie. SciPy's heights are the roots of these gaps.
func TestWardsLinkageBreaksTiesAsSciPyDoes(t *testing.T) {
	xs := []float64{0, 0, 1, 0, 0, 1, 4, 3, 4, 4, 3, 4}
	ys := []float64{0, 1, 0, 4, 3, 4, 0, 0, 1, 4, 4, 3}
	var points []point
	for i, x := range xs {
		points = append(points, point{x: x, y: ys[i]})
	}
	want := []Merge{
		{Left: 0, Right: 1, Gap: 1},
		{Left: 3, Right: 4, Gap: 1},
		{Left: 6, Right: 7, Gap: 1},
		{Left: 9, Right: 10, Gap: 1},
		{Left: 1, Right: 2, Gap: 5.0 / 3},
		{Left: 4, Right: 5, Gap: 5.0 / 3},
		{Left: 7, Right: 8, Gap: 5.0 / 3},
		{Left: 10, Right: 11, Gap: 5.0 / 3},
		{Left: 2, Right: 5, Gap: 100.0 / 3},
		{Left: 8, Right: 11, Gap: 100.0 / 3},
		{Left: 5, Right: 11, Gap: 200.0 / 3},
	}
	got := Ward.Join(t.Context(), condensed(points, squaredDistance), len(points))
	// Rounding alone decides which of the two gaps of 100/3 is the smaller.
	slices.SortFunc(got[8:10], func(a, b Merge) int { return a.Left - b.Left })
	if !sameMerges(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func centroid(points []point) point {
	var mean point
	for _, p := range points {
		mean.x += p.x / float64(len(points))
		mean.y += p.y / float64(len(points))
	}
	return mean
}

// wardGap is twice the rise in the sum of squares that merging two clusters would cause.
func wardGap(a, b []point) float64 {
	return 2 * float64(len(a)*len(b)) / float64(len(a)+len(b)) * squaredDistance(centroid(a), centroid(b))
}

func averageGap(a, b []point) float64 {
	sum := 0.0
	for _, p := range a {
		for _, q := range b {
			sum += distance(p, q)
		}
	}
	return sum / float64(len(a)*len(b))
}

// joinNaively merges the closest two clusters again and again, measuring every gap afresh from the points.
func joinNaively(points []point, gapBetween func(a, b []point) float64) []Merge {
	members := make([][]point, len(points))
	for i, p := range points {
		members[i] = []point{p}
	}
	var merges []Merge
	for range len(points) - 1 {
		best := Merge{Gap: math.Inf(1)}
		for right := range members {
			for left := range right {
				if members[left] == nil || members[right] == nil {
					continue
				}
				if gap := gapBetween(members[left], members[right]); gap < best.Gap {
					best = Merge{Left: left, Right: right, Gap: gap}
				}
			}
		}
		members[best.Right] = append(members[best.Right], members[best.Left]...)
		members[best.Left] = nil
		merges = append(merges, best)
	}
	return merges
}

func TestJoinMatchesTheDefinitions(t *testing.T) {
	for seed := range uint64(50) {
		rng := rand.New(rand.NewPCG(seed, 0))
		n := 1 + int(seed)%25
		points := randomPoints(rng, n)

		got := Ward.Join(t.Context(), condensed(points, squaredDistance), n)
		if want := joinNaively(points, wardGap); !sameMerges(got, want) {
			t.Fatalf("seed %d, Ward: got %v, want %v", seed, got, want)
		}
		got = Average.Join(t.Context(), condensed(points, distance), n)
		if want := joinNaively(points, averageGap); !sameMerges(got, want) {
			t.Fatalf("seed %d, average: got %v, want %v", seed, got, want)
		}
	}
}

func TestIdenticalItemsJoinAtNoGap(t *testing.T) {
	want := []Merge{{Left: 0, Right: 1}, {Left: 1, Right: 2}, {Left: 2, Right: 3}}
	for _, method := range []Method{Ward, Average} {
		if got := method.Join(t.Context(), make([]float64, 6), 4); !slices.Equal(got, want) {
			t.Errorf("method %d: got %v", method, got)
		}
	}
}

func TestJoinGivesNothingOnceItsContextHasEnded(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if got := Ward.Join(ctx, []float64{1, 2, 3}, 3); got != nil {
		t.Errorf("got %v", got)
	}
}
