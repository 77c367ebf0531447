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

// countsAgree reports whether the operations on whole words find the members that Has does.
func countsAgree(row, other bitmat.Row, width int) bool {
	members := slice.Keep(slice.Indices(width), row.Has)
	return slices.Equal(members, slices.Collect(row.Members())) &&
		row.Count() == len(members) &&
		row.Complement(width).Count() == width-len(members) &&
		row.Shared(other) == slice.Count(members, other.Has)
}

// holdsJust reports whether a row's members are the numbers below the width that pass a test.
func holdsJust(row bitmat.Row, width int, pass func(int) bool) bool {
	return slices.Equal(slices.Collect(row.Members()), slice.Keep(slice.Indices(width), pass))
}

func TestOperationsAgreeWithSingleBits(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		m := synth.Genes(rng, 1+rng.IntN(200), 1+rng.IntN(200))
		columns := make([]int, 1+rng.IntN(150))
		for k := range columns {
			columns[k] = rng.IntN(m.Width+1) - 1
		}
		transposed := m.Transposed()
		taken := m.TakeColumns(columns)
		distinct, places := m.Distinct()

		for r, row := range m.Rows {
			if !countsAgree(row, m.Rows[0], m.Width) {
				t.Fatalf("seed %d: row %d is miscounted", seed, r)
			}
			if !holdsJust(row, m.Width, func(c int) bool { return transposed.Rows[c].Has(r) }) {
				t.Fatalf("seed %d: row %d is not transposed", seed, r)
			}
			inSource := func(k int) bool { return columns[k] >= 0 && row.Has(columns[k]) }
			if !holdsJust(taken.Rows[r], len(columns), inSource) {
				t.Fatalf("seed %d: row %d has the wrong columns", seed, r)
			}
			first := slices.IndexFunc(distinct.Rows, func(other bitmat.Row) bool { return slices.Equal(other, row) })
			if first != places[r] {
				t.Fatalf("seed %d: row %d is pattern %d, and not %d", seed, r, first, places[r])
			}
		}
	}
}

func TestTheIndexSumsEachFeatureOrItsComplement(t *testing.T) {
	const (
		samples = 131
		least   = 3
		workers = 2
	)
	rng := rand.New(rand.NewPCG(1, 0))
	m := synth.Genes(rng, 4*bitmat.BlockWidth, samples)
	terms := make([]kernel.Term, samples)
	for i := range terms {
		terms[i] = kernel.Term{Sample: int32(i), Value: rng.Int32N(1000)}
	}
	addsUpTo := func(row bitmat.Row, sum, count int32) bool {
		var total int32
		for i := range row.Members() {
			total += terms[i].Value
		}
		return total == sum && row.Count() == int(count)
	}

	visited := 0
	bitmat.NewIndex(m, least, workers).Sums(terms, func(feature int, sum, count int32) {
		visited++
		row := m.Rows[feature]
		if !addsUpTo(row, sum, count) && !addsUpTo(row.Complement(samples), sum, count) {
			t.Fatalf("feature %d: got %d of %d", feature, sum, count)
		}
	})
	varied := slice.Keep(m.Rows, func(r bitmat.Row) bool { return r.Count() >= least && r.Count() <= samples-least })
	if visited != len(varied) {
		t.Errorf("visited %d features of %d", visited, len(varied))
	}
}
