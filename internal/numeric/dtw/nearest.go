package dtw

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Reference is a curve whose group is known.
type Reference struct {
	Values []float64
	Group  int
}

// A mixed distance has two parts: that of the curves' levels, and that of their differences.
const (
	levels = iota
	slopes
	parts
)

// NearestGroups returns the group of each curve's nearest reference, by (1-α) DTW + α DDTW. Of equally near groups it
// takes the lowest. Every curve must have two points. It is quickest if alike references are next to each other.
// The Options' Advance counts curves.
func NearestGroups(
	ctx context.Context, curves [][]float64, references []Reference, alpha float64, o Options,
) ([]int, error) {
	// A shift of all the curves changes no distance, and small values lose less in rounding.
	centre := stats.Median(slice.Map(references, func(r Reference) float64 { return stats.Median(r.Values) }))
	groups := make([]int, len(curves))
	err := parallel.DoWith(ctx, o.Workers, len(curves), func() func(int) {
		s := newSearch(references, centre, alpha, o)
		return func(i int) {
			groups[i] = s.nearestGroup(partsOf(curves[i], centre))
			if o.Advance != nil {
				o.Advance(1)
			}
		}
	})
	return groups, err
}

// partsOf returns a curve's levels, less the centre, and its differences.
func partsOf(curve []float64, centre float64) (values [parts][]float32) {
	values[levels] = slice.Map(curve, func(v float64) float32 { return float32(v - centre) })
	values[slopes] = make([]float32, len(curve)-1)
	for i := range values[slopes] {
		values[slopes][i] = float32(curve[i+1] - curve[i])
	}
	return values
}

// shelf is as many references of one group as a kernel holds at once.
type shelf struct {
	group     int
	size      int
	kernels   [parts]*kernel.DTW
	envelopes [parts]envelope
	// least has the weighted lower bound of each part, for the curve in hand.
	least [parts]float64
}

func (s *shelf) leastDistance() float64 { return s.least[levels] + s.least[slopes] }

// search finds nearest groups. It is not safe for concurrent use.
type search struct {
	cost    kernel.Cost
	weights [parts]float64
	shelves []*shelf
	costs   [parts][]float32
}

func newSearch(references []Reference, centre, alpha float64, o Options) *search {
	lanes := kernel.NewDTW(o.ISA, o.Cost, o.Window).Lanes()
	s := &search{cost: o.Cost, weights: [parts]float64{levels: 1 - alpha, slopes: alpha}}
	for part := range parts {
		s.costs[part] = make([]float32, lanes)
	}
	mayShare := func(r Reference) [2]int {
		if o.Window == kernel.NoWindow {
			return [2]int{r.Group}
		}
		return [2]int{r.Group, len(r.Values)} // under a window, a kernel's curves must have one length
	}
	for _, alike := range slice.Group(references, mayShare) {
		for some := range slices.Chunk(alike, lanes) {
			s.shelves = append(s.shelves, newShelf(some, centre, o))
		}
	}
	return s
}

func newShelf(references []Reference, centre float64, o Options) *shelf {
	s := &shelf{group: references[0].Group, size: len(references)}
	for part := range parts {
		curves := slice.Map(references, func(r Reference) []float32 { return partsOf(r.Values, centre)[part] })
		s.kernels[part] = kernel.NewDTW(o.ISA, o.Cost, o.Window)
		s.kernels[part].Load(curves)
		s.envelopes[part] = newEnvelope(curves)
	}
	return s
}

// nearestGroup tries the shelves from the most promising on. Only the group is wanted, so it passes over those of the
// group that leads, and comes back to them if another takes the lead.
func (s *search) nearestGroup(curve [parts][]float32) int {
	waiting := s.byPromise(curve)
	leader := -1
	nearest := math.Inf(1)
	for {
		next := slices.IndexFunc(waiting, func(other *shelf) bool { return other.group != leader })
		if next < 0 || waiting[next].leastDistance() > nearest {
			return leader
		}
		tried := waiting[next]
		waiting = slices.Delete(waiting, next, next+1)
		distance := s.distance(curve, tried, nearest)
		if distance < nearest || distance == nearest && tried.group < leader || leader < 0 {
			leader = tried.group
			nearest = distance
		}
	}
}

// byPromise sets each shelf's lower bounds for a curve, and returns the shelves from the lowest on.
func (s *search) byPromise(curve [parts][]float32) []*shelf {
	for part := range parts {
		rising := slices.Clone(curve[part])
		slices.Sort(rising)
		for _, shelf := range s.shelves {
			shelf.least[part] = s.weights[part] * shelf.envelopes[part].leastDistance(rising, s.cost)
		}
	}
	sorted := slices.Clone(s.shelves)
	slices.SortStableFunc(sorted, func(a, b *shelf) int { return cmp.Compare(a.leastDistance(), b.leastDistance()) })
	return sorted
}

// distance returns that from a curve to the nearest on a shelf. It returns infinity instead, with half the work, if
// the levels alone show it to be over a limit.
func (s *search) distance(curve [parts][]float32, on *shelf, limit float64) float64 {
	weighted := func(part, lane int) float64 {
		return s.weights[part] * distanceOf(float64(s.costs[part][lane]), s.cost)
	}
	on.kernels[levels].Costs(s.costs[levels], curve[levels])
	nearestLane := slices.Index(s.costs[levels], slices.Min(s.costs[levels][:on.size]))
	if weighted(levels, nearestLane)+on.least[slopes] > limit {
		return math.Inf(1)
	}
	on.kernels[slopes].Costs(s.costs[slopes], curve[slopes])
	nearest := math.Inf(1)
	for lane := range on.size {
		nearest = min(nearest, weighted(levels, lane)+weighted(slopes, lane))
	}
	return nearest
}
