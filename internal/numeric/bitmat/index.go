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
	panels   [][]uint32
	starts   []int32
	lists    []uint16
}

// Tally has a sum and a count for each of a block's features.
type Tally struct{ Sums, Counts [BlockWidth]int32 }

// NewIndex indexes the features that at least so many samples have, and as many lack.
func NewIndex(m Matrix, least, workers int) *Index {
	const rareShare = 16 // below which a list is smaller than bits, and quicker
	var common, rare []int32
	for f, row := range m.Rows {
		count := row.Count()
		switch minor := min(count, m.Width-count); {
		case minor < max(1, least):
		case minor*rareShare > m.Width:
			common = append(common, int32(f))
		default:
			rare = append(rare, int32(f))
		}
	}
	parts := slices.Collect(slices.Chunk(common, BlockWidth))
	panelled := len(parts)
	parts = slices.AppendSeq(parts, slices.Chunk(rare, BlockWidth))
	x := &Index{m, make([]Block, len(parts))}
	_ = parallel.Do(context.Background(), workers, len(parts), func(b int) { // it fails only if its context ends
		if b < panelled {
			x.Blocks[b] = m.panels(parts[b])
		} else {
			x.Blocks[b] = m.lists(parts[b])
		}
	})
	return x
}

func (m Matrix) panels(features []int32) Block {
	b := Block{Features: features}
	for some := range slices.Chunk(features, kernel.PanelWidth) {
		placed := Matrix{make([]Row, kernel.PanelWidth), m.Width}
		for k, f := range some {
			placed.Rows[kernel.PanelBit(k)] = m.Rows[f]
		}
		panel := make([]uint32, 0, m.Width*kernel.PanelWords)
		for _, line := range placed.Transposed().Rows {
			for _, word := range line {
				panel = append(panel, uint32(word), uint32(word>>32))
			}
		}
		b.panels = append(b.panels, panel)
	}
	return b
}

func (m Matrix) lists(features []int32) Block {
	b, minors := Block{Features: features, starts: make([]int32, m.Width+1)}, make([]Row, len(features))
	for k, f := range features {
		if minors[k] = m.Rows[f]; 2*minors[k].Count() > m.Width {
			minors[k] = minors[k].Complement(m.Width)
		}
		for i := range minors[k].Members() {
			b.starts[i]++
		}
	}
	for i := range m.Width {
		b.starts[i+1] += b.starts[i]
	}
	b.lists = make([]uint16, b.starts[m.Width])
	for k, row := range slices.Backward(minors) {
		for i := range row.Members() {
			b.starts[i]--
			b.lists[b.starts[i]] = uint16(k)
		}
	}
	return b
}

// Add adds terms, whose samples rise, to a tally.
func (b *Block) Add(t *Tally, terms []kernel.Term) {
	for p, panel := range b.panels {
		kernel.Best().Tally(t.Sums[p*kernel.PanelWidth:], t.Counts[p*kernel.PanelWidth:], panel, terms)
	}
	if b.panels != nil {
		return
	}
	for _, term := range terms {
		for _, k := range b.lists[b.starts[term.Sample]:b.starts[term.Sample+1]] {
			t.Sums[k%BlockWidth] += term.Value
			t.Counts[k%BlockWidth]++
		}
	}
}

// Quantise returns the samples' values as whole numbers of a unit, which is as small as it can be if every sum
// is to fit with a bit to spare. That holds for any values with no larger a sum of squares.
func Quantise(samples []int, values []float64) (terms []kernel.Term, unit float64) {
	unit = max(math.Sqrt(float64(len(values)))*floats.Norm(values, 2)/(1<<30), 1e-300)
	for i, sample := range samples {
		terms = append(terms, kernel.Term{Sample: int32(sample), Value: int32(math.Round(values[i] / unit))})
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
