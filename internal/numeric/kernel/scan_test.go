package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestASquaresSelectedSumsMatchTheDefinition(t *testing.T) {
	for _, isa := range Available() {
		square := NewSquare(isa)
		for seed := range uint64(10) {
			rng := rand.New(rand.NewPCG(seed, 0))
			numbers := make([]int32, SquareSide*SquareSide)
			for i := range numbers {
				numbers[i] = rng.Int32N(1<<20) - 1<<19
			}
			rows := []uint64{0, 5, math.MaxUint64, 1 << 63}
			columns := []uint64{5, 0, math.MaxUint64, 1 << 63}
			for range 20 {
				rows = append(rows, rng.Uint64())
				columns = append(columns, rng.Uint64())
			}
			got := slices.Repeat([]int64{7}, len(rows))
			want := slices.Clone(got)
			for i := range want {
				for at, number := range numbers {
					isSelected := rows[i] >> (at / SquareSide) & (columns[i] >> (at % SquareSide)) & 1
					want[i] += int64(isSelected) * int64(number)
				}
			}
			square.Load(numbers)
			if square.AddSelected(got, rows, columns); !slices.Equal(got, want) {
				t.Fatalf("%v, seed %d: got %v, want %v", isa, seed, got, want)
			}
		}
	}
}

func TestDotsMatchTheDefinition(t *testing.T) {
	const stride = 75
	rng := rand.New(rand.NewPCG(1, 0))
	numbers := make([]float64, (DotRows+DotColumns)*stride)
	for i := range numbers {
		numbers[i] = rng.NormFloat64()
	}
	a, b := numbers[:DotRows*stride], numbers[DotRows*stride:]
	for _, isa := range Available() {
		var tile DotTile
		for length := 9 * DotStep; length >= 0; length -= DotStep {
			isa.Dots(&tile, a, b, stride, length)
			for r, row := range tile {
				for c, got := range row {
					want := 0.0
					for k := range length {
						want += a[r*stride+k] * b[c*stride+k]
					}
					if math.Abs(got-want) > 1e-12 {
						t.Fatalf("%v, length %d, product %d by %d: got %v, want %v", isa, length, r, c, got, want)
					}
				}
			}
		}
	}
}
