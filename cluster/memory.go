package cluster

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pbnjay/memory"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/dtw"
	"github.com/auxo-bio/auxo/internal/parallel"
)

// The bytes that a pair of curves takes: two float32 distances, and a float64 in each tree being built.
const (
	distanceBytes = 8
	treeBytes     = 8
)

func (o Options) memory() float64 {
	const unknown = 8e9 // where the system does not say
	return float64(cmp.Or(o.Memory, memory.TotalMemory()/4*3, unknown))
}

// CheckMemory returns the error with which Fit would refuse a set that is too large. It is instant.
func CheckMemory(set *curve.Set, o Options) error {
	n := 0
	for _, sample := range set.Samples {
		if !sample.Blank {
			n++
		}
	}
	need := float64(n) * float64(n-1) / 2 * (distanceBytes + treeBytes)
	if need <= o.memory() {
		return nil
	}
	return fmt.Errorf("clustering %d curves needs about %.3g GB of memory, and %.3g GB may be used, enough for %.0f curves; select fewer with --where, or raise --memory",
		n, need/1e9, o.memory()/1e9, math.Floor(math.Sqrt(2*o.memory()/(distanceBytes+treeBytes))))
}

// treeWorkers returns how many trees of n leaves may be built at once.
func (o Options) treeWorkers(n int) int {
	room := (o.memory()/float64(dtw.PairCount(n)) - distanceBytes) / treeBytes
	return max(1, int(min(room, float64(parallel.Workers(o.Workers)))))
}
