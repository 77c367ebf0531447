package dtw

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// envelope bounds the distance from any curve to all of some others, in the time of one pass over its points. Every
// point is matched at least once, so one that lies beyond the other curve's range costs at least its gap to that range
// (Yi, Jagadish and Faloutsos, 1998). That holds under any window.
type envelope struct {
	// lowest and highest are the range of all the curves together.
	lowest  float32
	highest float32
	// Every curve has a first point at or above tops[0], a second at or above tops[1], and so on. Likewise it has one at
	// or below each of bottoms.
	tops    []float32
	bottoms []float32
}

func newEnvelope(curves [][]float32) envelope {
	shortest := len(slices.MinFunc(curves, func(a, b []float32) int { return len(a) - len(b) }))
	inf := float32(math.Inf(1))
	e := envelope{
		lowest:  inf,
		highest: -inf,
		tops:    slices.Repeat([]float32{inf}, shortest),
		bottoms: slices.Repeat([]float32{-inf}, shortest),
	}
	for _, c := range curves {
		rising := slices.Sorted(slices.Values(c))
		last := len(rising) - 1
		e.lowest = min(e.lowest, rising[0])
		e.highest = max(e.highest, rising[last])
		for rank := range shortest {
			e.tops[rank] = min(e.tops[rank], rising[last-rank])
			e.bottoms[rank] = max(e.bottoms[rank], rising[rank])
		}
	}
	return e
}

// leastDistance returns a distance that none of the envelope's curves is nearer than, to a curve whose values are
// given in rising order.
func (e envelope) leastDistance(rising []float32, cost kernel.Cost) float64 {
	// margin allows for the rounding of the kernels, which sum in float32.
	const margin = 0.999
	lowest, highest := rising[0], rising[len(rising)-1]
	var ofCurve, ofOthers float64
	for i := 0; i < len(rising) && rising[i] < e.lowest; i++ {
		ofCurve += localCost(float64(e.lowest-rising[i]), cost)
	}
	for i := len(rising) - 1; i >= 0 && rising[i] > e.highest; i-- {
		ofCurve += localCost(float64(rising[i]-e.highest), cost)
	}
	for i := 0; i < len(e.bottoms) && e.bottoms[i] < lowest; i++ {
		ofOthers += localCost(float64(lowest-e.bottoms[i]), cost)
	}
	for i := 0; i < len(e.tops) && e.tops[i] > highest; i++ {
		ofOthers += localCost(float64(e.tops[i]-highest), cost)
	}
	return margin * distanceOf(max(ofCurve, ofOthers), cost)
}
