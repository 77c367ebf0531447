package bitmat_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

func TestOperationsAgreeWithSingleBits(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		m := synth.Genes(rng, 1+rng.IntN(200), 1+rng.IntN(200))
		columns := slice.Map(slice.Indices(1+rng.IntN(150)), func(int) int { return rng.IntN(m.Width+1) - 1 })
		turned, taken := m.Transposed(), m.TakeColumns(columns)
		distinct, places := m.Distinct()
		for r, row := range m.Rows {
			members := slice.Keep(slice.Indices(m.Width), row.Has)
			if !slices.Equal(members, slices.Collect(row.Members())) || row.Count() != len(members) || row.Complement(m.Width).Count() != m.Width-len(members) ||
				row.Shared(m.Rows[0]) != len(slice.Keep(members, m.Rows[0].Has)) {
				t.Fatalf("seed %d: row %d is miscounted", seed, r)
			}
			if !slices.Equal(members, slice.Keep(slice.Indices(m.Width), func(c int) bool { return turned.Rows[c].Has(r) })) {
				t.Fatalf("seed %d: row %d is not transposed", seed, r)
			}
			if want := slice.Keep(slice.Indices(len(columns)), func(k int) bool { return columns[k] >= 0 && row.Has(columns[k]) }); !slices.Equal(want, slices.Collect(taken.Rows[r].Members())) {
				t.Fatalf("seed %d: row %d has the wrong columns", seed, r)
			}
			if first := slices.IndexFunc(distinct.Rows, func(other bitmat.Row) bool { return slices.Equal(other, row) }); first != places[r] {
				t.Fatalf("seed %d: row %d is pattern %d, and not %d", seed, r, first, places[r])
			}
		}
	}
}

func TestTheIndexSumsEachFeatureOrItsComplement(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	m, all := synth.Genes(rng, 4*bitmat.BlockWidth, 131), slice.Indices(131)
	terms := slice.Map(all, func(i int) kernel.Term { return kernel.Term{Sample: int32(i), Value: rng.Int32N(1000)} })
	total := func(row bitmat.Row) (sums [2]int32) {
		for i := range row.Members() {
			sums[0], sums[1] = sums[0]+terms[i].Value, sums[1]+1
		}
		return sums
	}
	visited := 0
	bitmat.NewIndex(m, 3, 2).Sums(terms, func(f int, sum, count int32) {
		if visited++; [2]int32{sum, count} != total(m.Rows[f]) && [2]int32{sum, count} != total(m.Rows[f].Complement(m.Width)) {
			t.Fatalf("feature %d: got %d of %d", f, sum, count)
		}
	})
	if want := len(slice.Keep(m.Rows, func(r bitmat.Row) bool { return r.Count() >= 3 && r.Count() <= 128 })); visited != want {
		t.Errorf("visited %d features of %d", visited, want)
	}
}
