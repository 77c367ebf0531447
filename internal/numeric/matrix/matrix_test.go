package matrix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// random returns a matrix whose columns vary less and less.
func random(rng *rand.Rand, rows, width int) Matrix {
	m := New(rows, width)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64() * math.Pow(0.93, float64(i%width)))
	}
	return m
}

func TestPrincipalAxesMatchTheSVD(t *testing.T) {
	const wanted = 6
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		m := random(rng, 2+rng.IntN(90), wanted+rng.IntN(60)) // some have fewer rows than axes are asked for
		var svd mat.SVD
		svd.Factorize(mat.NewDense(m.Rows, m.Width, Convert[float64](m.Data)), mat.SVDNone)
		singular := append(svd.Values(nil), make([]float64, wanted)...)

		axes, variances := m.Principal(wanted)
		scores := m.Times(axes.Transposed()).Transposed()
		for k, variance := range variances {
			want := singular[k] * singular[k] / float64(m.Rows)
			if math.Abs(variance-want) > 1e-4*variances[0] {
				t.Errorf("seed %d, axis %d: got a variance of %v, want %v", seed, k, variance, want)
			}
			length := floats.Norm(Convert[float64](scores.Row(k)), 2)
			if math.Abs(length-singular[k]) > 1e-3*singular[0] {
				t.Errorf("seed %d, axis %d: got a length of %v, want %v", seed, k, length, singular[k])
			}
		}
	}
}

func TestDistances(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	others := random(rng, 2100, 3) // more rows than are summed at a time
	row := []float32{1, -2, 0.5}
	for metric, power := range map[Metric]float64{Squared: 2, Absolute: 1} {
		got := slices.Repeat([]float32{7}, others.Rows)
		metric.Distances(got, row, others.Transposed())
		for i, d := range got {
			norm := floats.Distance(Convert[float64](row), Convert[float64](others.Row(i)), power)
			want := math.Pow(norm, power)
			if math.Abs(float64(d)-want) > 1e-5*want {
				t.Fatalf("metric %d, row %d: got %v, want %v", metric, i, d, want)
			}
		}
	}
}
