package cluster

import (
	"cmp"
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/dtw"
	"github.com/auxo-bio/auxo/internal/parallel"
)

// The bytes that a pair of curves takes.
const (
	// distanceBytes is its two float32 distances.
	distanceBytes = 8
	// treeBytes is a float64 in each tree that is being built.
	treeBytes = 8
	// leastPairBytes is what it takes when the trees are built one at a time.
	leastPairBytes = distanceBytes + treeBytes
)

const gigabyte = 1e9

// usableBytes returns the memory that Fit may use.
func (o Options) usableBytes() float64 {
	if o.Memory > 0 {
		return float64(o.Memory)
	}
	return defaultBytes(memory.TotalMemory(), memlimit.FromCgroup)
}

// defaultBytes returns a share of the computer's memory, or of the limit of a container or a job if that is less.
// The computer's is zero if the system does not say, and jobLimit fails if there is no limit.
func defaultBytes(computer uint64, jobLimit func() (uint64, error)) float64 {
	const (
		// share leaves room for the curves, the report and the computer's other programs.
		share = 0.75
		// assumed stands in where the system does not say how much it has.
		assumed = 8 * gigabyte
	)
	available := computer
	limit, err := jobLimit()
	if err == nil && (computer == 0 || limit < computer) {
		available = limit
	}
	return cmp.Or(share*float64(available), assumed)
}

// CheckMemory returns the error with which Fit would refuse a set that is too large. It is instant.
func CheckMemory(set *curve.Set, o Options) error {
	curves := 0
	for _, sample := range set.Samples {
		if !sample.Blank {
			curves++
		}
	}
	exact := o.exactCount(curves)
	if exact <= o.mostThatFit() {
		return nil
	}
	remedy := curve.Messagef("select fewer with %v", option.Where)
	if o.mostThatFit() >= FewestLandmarks {
		remedy = curve.Messagef("cluster that many or fewer with %v, without %v", option.Landmarks, option.Distances)
	}
	return curve.Errorf(code.PastLimit, "clustering %d curves needs about %.3g GB of memory, "+
		"and %.3g GB may be used, enough for %d curves; %s, or raise %v",
		exact, pairsWithin(exact)*leastPairBytes/gigabyte, o.usableBytes()/gigabyte, o.mostThatFit(), remedy, option.Memory)
}

// mostThatFit returns how many curves can all be compared with each other in the usable memory.
func (o Options) mostThatFit() int { return int(math.Sqrt(2 * o.usableBytes() / leastPairBytes)) }

// exactCount returns how many of so many curves are all to be compared with each other.
func (o Options) exactCount(curves int) int {
	fitting := o.mostThatFit()
	switch {
	case o.Landmarks > 0:
		return min(curves, o.Landmarks)
	case curves <= min(MostExact, fitting):
		return curves
	}
	return min(curves, DefaultLandmarks, max(FewestLandmarks, fitting))
}

// treeWorkers returns how many trees of n leaves may be built at once.
func (o Options) treeWorkers(n int) int {
	bytesPerPair := o.usableBytes() / float64(dtw.PairCount(n))
	treesThatFit := (bytesPerPair - distanceBytes) / treeBytes
	cores := float64(parallel.Workers(o.Workers))
	return max(1, int(min(treesThatFit, cores)))
}
