package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTallyMatchesTheDefinition(t *testing.T) {
	for _, isa := range Available() {
		for seed := range uint64(40) {
			rng := rand.New(rand.NewPCG(seed, 0))
			samples := 1 + rng.IntN(700)
			panel := make([]uint32, samples*PanelWords)
			for i := range panel {
				panel[i] = rng.Uint32()
			}
			got := slices.Repeat([]int32{7}, 2*PanelWidth)
			want := slices.Clone(got)
			var terms []Term
			for sample := range samples {
				if rng.IntN(4) == 0 {
					continue
				}
				terms = append(terms, Term{int32(sample), int32(rng.Uint32())})
				for f := range PanelWidth {
					has := int32(panel[sample*PanelWords+PanelBit(f)/32] >> (PanelBit(f) % 32) & 1)
					want[f] += has * terms[len(terms)-1].Value
					want[PanelWidth+f] += has
				}
			}
			if isa.Tally(got, got[PanelWidth:], panel, terms); !slices.Equal(got, want) {
				t.Fatalf("%v, seed %d: the tallies differ", isa, seed)
			}
		}
	}
}

func TestGainsAndMultiplesMatchTheDefinitionAtRaggedSizes(t *testing.T) {
	for _, isa := range Available() {
		for seed := range uint64(200) {
			rng := rand.New(rand.NewPCG(seed, 0))
			n := rng.IntN(70)
			p := Parent{Sum: rng.Int32N(1 << 29), Count: 12, Penalty: float32(seed % 3), Least: 1 + rng.Int32N(3)}
			sums, counts, multiples, gains := make([]int32, n), make([]int32, n), make([]int32, n), make([]float32, n)
			for i := range n {
				sums[i], counts[i] = rng.Int32N(1<<30)-1<<29, rng.Int32N(p.Count+1)
			}
			isa.Gains(gains, sums, counts, p)
			isa.AddMultiple(multiples, sums, counts, -p.Sum)
			for i := range n {
				a, b, want := float64(sums[i]), float64(p.Sum-sums[i]), 0.0
				if counts[i] >= p.Least && p.Count-counts[i] >= p.Least {
					want = a*a/float64(float32(counts[i])+p.Penalty) + b*b/float64(float32(p.Count-counts[i])+p.Penalty)
				}
				if !near(gains[i], float32(want), 1e-6) || multiples[i] != sums[i]-p.Sum*counts[i] {
					t.Fatalf("%v, seed %d, element %d: got %v and %v, want a gain of %v", isa, seed, i, gains[i], multiples[i], want)
				}
			}
		}
	}
}
