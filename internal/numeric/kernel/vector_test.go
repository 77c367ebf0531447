package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(got, want float32, tolerance float64) bool {
	return math.Abs(float64(got-want)) <= tolerance*(1+math.Abs(float64(want)))
}

func TestGemmMatchesTheDefinitionAtRaggedSizes(t *testing.T) {
	for _, isa := range Available() {
		for seed := range uint64(600) {
			rng := rand.New(rand.NewPCG(seed, 0))
			m, n, k := 1+rng.IntN(21), 1+rng.IntN(70), 1+rng.IntN(12)
			taps, step := 1+rng.IntN(3), rng.IntN(9)
			if seed%20 == 0 {
				k, taps = k+gemmDepth-6, 1
			}
			a, b, c := Rows(randomCurve(rng, m*k+(taps-1)*step), k), randomCurve(rng, taps*k*n), randomCurve(rng, m*n+40)
			if seed%2 == 0 {
				a = Columns(a.Data, m)
			}
			start := [][]float32{randomCurve(rng, n), randomCurve(rng, m*n), c}[rng.IntN(3)]
			want := slices.Clone(c)
			for i := range m * n {
				sum := float64(start[i%len(start)])
				for p := range taps * k {
					sum += float64(a.Data[i/n*a.Row+p%k*a.Column+p/k*step]) * float64(b[p*n+i%n])
				}
				want[i] = float32(sum)
			}
			if taps == 1 {
				isa.Gemm(c, start, a, b, m, n, k)
			} else {
				isa.Convolve(c, start, a, b, m, n, k, taps, step)
			}
			for i := range c { // with what lies past the end
				if !near(c[i], want[i], 1e-4) {
					t.Fatalf("%v, %d x %d x %d: element %d is %v, want %v", isa, m, n, k, i, c[i], want[i])
				}
			}
		}
	}
}

func TestVectorRoutinesMatchTheirTwins(t *testing.T) {
	for name, run := range map[string]func(s ISA, v [][]float32){
		"Add":           func(s ISA, v [][]float32) { s.Add(v[0], v[1], v[2]) },
		"Max":           func(s ISA, v [][]float32) { s.Max(v[0], v[1], v[2]) },
		"Leaky":         func(s ISA, v [][]float32) { s.Leaky(v[0], v[1], 0.1) },
		"LeakyGradient": func(s ISA, v [][]float32) { s.LeakyGradient(v[0], v[1], v[2], 0.1) },
		"Adam":          func(s ISA, v [][]float32) { s.Adam(v[0], v[1], v[2], v[3], AdamStep{0.1, 0.01, 0.3, 0.001, 0.9}) },
		"AddGap":        func(s ISA, v [][]float32) { s.AddGap(v[0], v[1], 0.3) },
		"AddSquaredGap": func(s ISA, v [][]float32) { s.AddSquaredGap(v[0], v[1], 0.3) },
		"AddDifference": func(s ISA, v [][]float32) { s.AddDifference(v[0], v[1], v[2], 0.3) },
		"Shortfall":     func(s ISA, v [][]float32) { s.Shortfall(v[0], v[1], v[2], v[3], 0.3, 0.2) },
		"ArgMax": func(s ISA, v [][]float32) {
			v[0][0] = float32(s.ArgMax(v[1]))
			v[1][len(v[1])/2], v[1][len(v[1])-1] = 9, 9
			v[2][0] = float32(s.ArgMax(v[1]))
		},
	} {
		for _, isa := range Available()[1:] {
			for n := 1; n < 70; n++ {
				var both [2][]float32
				for i, s := range []ISA{isa, Go} {
					both[i] = randomCurve(rand.New(rand.NewPCG(uint64(n), 0)), 4*n)
					v := slices.Collect(slices.Chunk(both[i], n))
					for j, x := range v[3] {
						v[3][j] = x * x
					}
					run(s, v)
				}
				if !slices.EqualFunc(both[0], both[1], func(got, want float32) bool { return near(got, want, 1e-5) }) {
					t.Fatalf("%s in %v, %d elements: got %v, want %v", name, isa, n, both[0], both[1])
				}
			}
		}
	}
}

func TestTranspose(t *testing.T) {
	const height, width = 19, 5
	src, dst := randomCurve(rand.New(rand.NewPCG(1, 0)), height*width), make([]float32, height*width)
	Transpose(dst, src, width)
	for i, v := range src {
		if dst[i%width*height+i/width] != v {
			t.Fatalf("element %d is misplaced", i)
		}
	}
}

func BenchmarkConvolve(b *testing.B) {
	const m, n, k, taps = 96, 32, 32, 3
	x, w, y := Aligned((m+taps)*k), Aligned(taps*k*n), Aligned(m*n)
	for _, isa := range Available() {
		b.Run(isa.String(), func(b *testing.B) {
			for b.Loop() {
				isa.Convolve(y, y, Rows(x, k), w, m, n, k, taps, k)
			}
			b.ReportMetric(2*float64(b.N*m*n*k*taps)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
		})
	}
}

func TestExpMatchesTheStandardLibrary(t *testing.T) {
	for x := -720.0; x < 709; x += 0.0137 {
		if got, want := Exp(x), math.Exp(x); math.Abs(got-want) > 1e-15*want {
			t.Fatalf("%g: got %g, want %g", x, got, want)
		}
	}
}
