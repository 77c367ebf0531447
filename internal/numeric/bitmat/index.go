package bitmat

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/parallel"
)

// BlockWidth is the most features in a block. Their sums and counts fit the first-level cache.
const BlockWidth = 4 * kernel.PanelWidth

const (
	// rareOneIn sets which features are rare: those in at most one sample in so many. A list of 16-bit numbers is
	// then smaller than a bit for each sample, and quicker.
	rareOneIn = 16
	// maxSum is the largest sum of quantised values, which leaves an int32 a bit to spare.
	maxSum = 1 << 30
	// leastUnit keeps values that are all zero from being divided by zero.
	leastUnit = 1e-300
)

// Index holds features by sample, so that sums over some samples cost in proportion to their number. It
// may hold the complement of a feature, which splits the samples alike.
type Index struct {
	// Matrix has a row for each feature and a column for each sample.
	Matrix
	Blocks []Block
}

// Block is common features, as panels of bits, or rare ones, as a list for each sample.
type Block struct {
	// Features are rows of the matrix.
	Features []int32

	// panels are for common features, in the form that kernel.ISA.Tally reads.
	panels [][]uint32

	// These are for rare features. Sample i has those of Features whose places are lists[starts[i]:starts[i+1]].
	starts []int32
	lists  []uint16
}

// Tally has a sum and a count for each of a block's features.
type Tally struct {
	Sums   [BlockWidth]int32
	Counts [BlockWidth]int32
}

// NewIndex indexes the features that at least so many samples have, and as many lack.
func NewIndex(m Matrix, least, workers int) *Index {
	common, rare := m.commonAndRare(least)
	parts := slices.Collect(slices.Chunk(common, BlockWidth))
	commonParts := len(parts)
	parts = slices.AppendSeq(parts, slices.Chunk(rare, BlockWidth))

	blocks := make([]Block, len(parts))
	// Do fails only if its context ends.
	_ = parallel.Do(context.Background(), workers, len(parts), func(b int) {
		if b < commonParts {
			blocks[b] = m.blockOfPanels(parts[b])
		} else {
			blocks[b] = m.blockOfLists(parts[b])
		}
	})
	return &Index{Matrix: m, Blocks: blocks}
}

// commonAndRare sorts the features by the size of their minority: the samples that have them or those that lack
// them, whichever are fewer. It leaves out a feature whose minority is empty or smaller than least.
func (m Matrix) commonAndRare(least int) (common, rare []int32) {
	for feature, row := range m.Rows {
		count := row.Count()
		minority := min(count, m.Width-count)
		if minority < max(1, least) {
			continue
		}
		if minority*rareOneIn > m.Width {
			common = append(common, int32(feature))
		} else {
			rare = append(rare, int32(feature))
		}
	}
	return common, rare
}

func (m Matrix) blockOfPanels(features []int32) Block {
	b := Block{Features: features}
	for some := range slices.Chunk(features, kernel.PanelWidth) {
		b.panels = append(b.panels, m.panel(some))
	}
	return b
}

// panel returns a line of bits for each sample. There are at most kernel.PanelWidth features.
func (m Matrix) panel(features []int32) []uint32 {
	placed := Matrix{Rows: make([]Row, kernel.PanelWidth), Width: m.Width}
	for k, feature := range features {
		placed.Rows[kernel.PanelBit(k)] = m.Rows[feature]
	}
	panel := make([]uint32, 0, m.Width*kernel.PanelWords)
	for _, line := range placed.Transposed().Rows {
		for _, word := range line {
			panel = append(panel, uint32(word), uint32(word>>32))
		}
	}
	return panel
}

// blockOfLists lists, for each sample, the features in whose minority it is.
func (m Matrix) blockOfLists(features []int32) Block {
	// This is a counting sort. Each start is first a list's length, then its end, and falls as the list fills.
	starts := make([]int32, m.Width+1)
	minorities := make([]Row, len(features))
	for k, feature := range features {
		minority := m.Rows[feature]
		if 2*minority.Count() > m.Width {
			minority = minority.Complement(m.Width)
		}
		minorities[k] = minority
		for sample := range minority.Members() {
			starts[sample]++
		}
	}
	for sample := range m.Width {
		starts[sample+1] += starts[sample]
	}
	lists := make([]uint16, starts[m.Width])
	for k, minority := range slices.Backward(minorities) {
		for sample := range minority.Members() {
			starts[sample]--
			lists[starts[sample]] = uint16(k)
		}
	}
	return Block{Features: features, starts: starts, lists: lists}
}

// Add adds terms, whose samples rise, to a tally.
func (b *Block) Add(t *Tally, terms []kernel.Term) {
	for p, panel := range b.panels {
		first := p * kernel.PanelWidth
		kernel.Best().Tally(t.Sums[first:], t.Counts[first:], panel, terms)
	}
	if b.panels != nil {
		return
	}
	for _, term := range terms {
		for _, k := range b.lists[b.starts[term.Sample]:b.starts[term.Sample+1]] {
			t.Sums[k%BlockWidth] += term.Value // the remainder spares a bounds check
			t.Counts[k%BlockWidth]++
		}
	}
}

// Quantise returns the samples' values as whole numbers of a unit, which is as small as it can be if every sum
// is to fit with a bit to spare. That holds for any values with no larger a sum of squares.
func Quantise(samples []int, values []float64) (terms []kernel.Term, unit float64) {
	largestSum := math.Sqrt(float64(len(values))) * floats.Norm(values, 2) // by the Cauchy-Schwarz inequality
	unit = max(largestSum/maxSum, leastUnit)
	for i, sample := range samples {
		units := math.Round(values[i] / unit)
		terms = append(terms, kernel.Term{Sample: int32(sample), Value: int32(units)})
	}
	return terms, unit
}

// Sums visits the sum and the count of the terms that have each feature, or that lack it, unless none does.
func (x *Index) Sums(terms []kernel.Term, visit func(feature int, sum, count int32)) {
	for _, b := range x.Blocks {
		var t Tally
		b.Add(&t, terms)
		for k, feature := range b.Features {
			if t.Counts[k] > 0 {
				visit(int(feature), t.Sums[k], t.Counts[k])
			}
		}
	}
}
