package kernel

import (
	"math"
	"slices"
)

// Cost is the local cost of matching two points.
type Cost int

// The local costs. Both are summed along the warping path.
const (
	Absolute Cost = iota
	Squared
)

// NoWindow lets a warping path stray any distance from the diagonal.
const NoWindow = -1

var inf32 = float32(math.Inf(1))

// advanceFunc adds one row to the cost table for each x. Both table and y hold columns of lanes.
// The table has one more, on the left: the corner that the first row starts from, which is left at
// infinity.
type advanceFunc func(table, y, x []float32)

// DTW compares one curve at a time with a loaded panel of curves, one pair per vector lane. Every
// instruction set gives the same bits. A DTW is not safe for concurrent use.
type DTW struct {
	advance      advanceFunc
	lanes        int
	window       int
	panel, table []float32
	blank        []float32 // the table before the first row
	lengths      []int
}

// NewDTW returns a kernel for one of the Available instruction sets. The window is NoWindow or a
// radius in points, as Band reads it.
func NewDTW(isa ISA, cost Cost, window int) *DTW {
	advance, lanes := dtwRoutine(isa, cost)
	return &DTW{advance: advance, lanes: lanes, window: window}
}

// Lanes returns the most curves that a panel holds.
func (k *DTW) Lanes() int { return k.lanes }

// Load makes curves the panel. There must be 1 to Lanes of them, finite and not empty, and under a
// window all of one length.
func (k *DTW) Load(curves [][]float32) {
	k.lengths = k.lengths[:0]
	for _, c := range curves {
		k.lengths = append(k.lengths, len(c))
	}
	size := slices.Max(k.lengths) * k.lanes
	k.panel, k.table, k.blank = Aligned(size), Aligned(size+k.lanes), Aligned(size+k.lanes)
	for lane, c := range curves {
		for j, v := range c {
			k.panel[j*k.lanes+lane] = v
		}
	}
	for i := k.lanes; i < len(k.blank); i++ {
		k.blank[i] = inf32
	}
}

// Costs writes to dst the cost of the best path between x, which must not be empty, and each curve
// of the panel.
func (k *DTW) Costs(dst, x []float32) {
	copy(k.table, k.blank)
	if k.window == NoWindow {
		k.advance(k.table, k.panel, x)
	} else {
		for i := range x {
			lo, hi := Band(i, len(x), k.lengths[0], k.window)
			k.advance(k.table[lo*k.lanes:], k.panel[lo*k.lanes:hi*k.lanes], x[i:i+1])
		}
	}
	// Padding lies to the right of a short curve's last column, so it cannot reach that column.
	for lane, n := range k.lengths {
		dst[lane] = k.table[n*k.lanes+lane]
	}
}

// Band returns the columns [lo, hi) that row i of an n by m table may use: the Sakoe-Chiba band,
// widened by the difference in length so that a path always exists.
func Band(i, n, m, window int) (lo, hi int) {
	if window == NoWindow {
		return 0, m
	}
	return max(0, i-window-max(0, n-m)), min(m, i+window+max(0, m-n)+1)
}
