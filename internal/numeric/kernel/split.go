package kernel

import "math/bits"

// These routines find a tree's splits. Their sums are of integers, which may wrap around on the way, so
// that one node's can be taken from another's exactly.

// A panel holds the bits of PanelWidth features, in a line of PanelWords for each sample.
const (
	PanelWidth = 512
	PanelWords = 16
)

// PanelBit returns where a line holds a feature, counting from the lowest bit of its first word.
func PanelBit(feature int) int { return feature%PanelWords*32 + 31 - feature/PanelWords }

// Term is a sample and its value.
type Term struct{ Sample, Value int32 }

// Tally adds each term's value to the sums of the features that its sample has, and 1 to their counts.
// The samples must rise.
func (s ISA) Tally(sums, counts []int32, panel []uint32, terms []Term) {
	if len(terms) == 0 {
		return
	}
	sums, counts = sums[:PanelWidth], counts[:PanelWidth]
	_ = panel[(int(terms[len(terms)-1].Sample)+1)*PanelWords-1] // the assembly checks no bounds
	if s.tally(sums, counts, panel, terms) {
		return
	}
	for _, t := range terms {
		for w, word := range panel[int(t.Sample)*PanelWords:][:PanelWords] {
			for ; word != 0; word &= word - 1 {
				feature := (31-bits.TrailingZeros32(word))*PanelWords + w
				sums[feature] += t.Value
				counts[feature]++
			}
		}
	}
}

// AddMultiple sets dst to x + times·y.
func (s ISA) AddMultiple(dst, x, y []int32, times int32) {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := s.addMultiple(dst, x, y, times); i < len(dst); i++ {
		dst[i] = x[i] + times*y[i]
	}
}

// Parent describes a node that is to be split.
type Parent struct {
	Sum, Count int32
	// Penalty is added to each side's count. Least is the fewest samples that a side may have, from 1.
	Penalty float32
	Least   int32
}

// Gains sets dst to Σ sum² / (count + penalty) over the two sides of each split, or to 0 if one is too small.
func (s ISA) Gains(dst []float32, sums, counts []int32, p Parent) {
	sums, counts = sums[:len(dst)], counts[:len(dst)]
	for i := s.gains(dst, sums, counts, p); i < len(dst); i++ {
		if min(counts[i], p.Count-counts[i]) < p.Least {
			dst[i] = 0
			continue
		}
		sumA := float32(sums[i])
		sumB := float32(p.Sum - sums[i])
		a := float32(counts[i]) + p.Penalty
		b := float32(p.Count-counts[i]) + p.Penalty
		dst[i] = (float32(sumA*sumA*b) + float32(sumB*sumB*a)) / (a * b) // unfused, so that the sides can swap
	}
}
