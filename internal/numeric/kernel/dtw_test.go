package kernel

import (
	"math/rand/v2"
	"testing"
)

// fullTable is the textbook recurrence, with the band written as an inequality.
func fullTable(x, y []float32, cost Cost, window int) float32 {
	n, m := len(x), len(y)
	d := make([][]float32, n+1)
	for i := range d {
		d[i] = make([]float32, m+1)
		for j := range d[i] {
			outside := window != NoWindow && (j-i > window+max(0, m-n) || i-j > window+max(0, n-m))
			switch {
			case i == 0 && j == 0:
			case i == 0 || j == 0 || outside:
				d[i][j] = inf32
			default:
				c := max(x[i-1]-y[j-1], y[j-1]-x[i-1])
				if cost == Squared {
					c = float32(c * c)
				}
				d[i][j] = c + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[n][m]
}

func randomCurve(rng *rand.Rand, n int) []float32 {
	c := make([]float32, n)
	for i := range c {
		c[i] = float32(rng.NormFloat64())
	}
	return c
}

func TestEveryKernelGivesTheBitsOfTheFullTable(t *testing.T) {
	for _, isa := range Available() {
		t.Log("testing", isa)
		for seed := range uint64(500) {
			rng := rand.New(rand.NewPCG(seed, 0))
			cost := Cost(rng.IntN(2))
			window := max(NoWindow, rng.IntN(12)-6)
			k := NewDTW(isa, cost, window)
			for range 2 { // a second panel must not see the first
				panel := make([][]float32, 1+rng.IntN(k.Lanes()))
				n := 1 + rng.IntN(24)
				for i := range panel {
					if window == NoWindow {
						n = 1 + rng.IntN(24)
					}
					panel[i] = randomCurve(rng, n)
				}
				k.Load(panel)
				got := make([]float32, k.Lanes())
				for range 2 {
					x := randomCurve(rng, 1+rng.IntN(24))
					k.Costs(got, x)
					for i, y := range panel {
						if want := fullTable(x, y, cost, window); got[i] != want {
							t.Fatalf("%v, cost %d, window %d, %d x %d, lane %d: got %v, want %v",
								isa, cost, window, len(x), len(y), i, got[i], want)
						}
					}
				}
			}
		}
	}
}

func BenchmarkDTW(b *testing.B) {
	const points = 145
	rng := rand.New(rand.NewPCG(1, 0))
	for _, isa := range Available() {
		b.Run(isa.String(), func(b *testing.B) {
			k := NewDTW(isa, Absolute, NoWindow)
			panel := make([][]float32, k.Lanes())
			for i := range panel {
				panel[i] = randomCurve(rng, points)
			}
			k.Load(panel)
			x, dst := randomCurve(rng, points), make([]float32, k.Lanes())
			for b.Loop() {
				k.Costs(dst, x)
			}
			b.ReportMetric(float64(b.N*k.Lanes()*points*points)/b.Elapsed().Seconds()/1e9, "Gcells/s")
		})
	}
}
