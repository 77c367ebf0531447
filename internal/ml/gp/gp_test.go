package gp

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// dataOf returns curves of two points at random conditions of three features, with a little noise.
func dataOf(f func(x []float32) float64, conditions int) Data {
	rng := rand.New(rand.NewPCG(1, 2))
	d := Data{X: matrix.New(conditions, 3), Sizes: []float64{1, 1, 1}}
	d.Outputs = []Output{{Rows: slice.Indices(conditions)}}
	for i := range d.X.Data {
		d.X.Data[i] = rng.Float32()
	}
	for row := range conditions {
		y := f(d.X.Row(row))
		d.Outputs[0].Curves = append(d.Outputs[0].Curves, []float64{y + 0.01*rng.NormFloat64(), 5 - 2*y})
	}
	return d
}

func TestTheLinearKernelFindsAPlaneBeyondItsData(t *testing.T) {
	d := dataOf(func(x []float32) float64 { return float64(1 + 2*x[0] - x[1]) }, 40)
	got := Fit(d, Linear(d)).Predict([]float32{2, -1, 0.5})[0]
	if math.Abs(got[0]-6) > 0.05 || math.Abs(got[1]+7) > 0.05 {
		t.Errorf("got %v, want 6 and -7", got)
	}
}

func TestTheSearchFollowsABendAndDiscountsWhatDoesNothing(t *testing.T) {
	d := dataOf(func(x []float32) float64 { return math.Sin(6 * float64(x[0])) }, 60)
	k := Search(t.Context(), d)
	if got := Fit(d, k).Predict([]float32{0.25, 0.5, 0.5})[0][0]; math.Abs(got-math.Sin(1.5)) > 0.05 {
		t.Errorf("got %v, want %v", got, math.Sin(1.5))
	}
	if k.Weights[0] <= k.Weights[1] || k.Weights[0] <= k.Weights[2] {
		t.Errorf("got the weights %v", k.Weights)
	}
}

func TestLessonsGoWhereNothingWasTestedAndDoNotRepeat(t *testing.T) {
	column := func(values ...float32) matrix.Matrix { return matrix.Matrix{Rows: len(values), Width: 1, Data: values} }
	candidates := column(0.05, 5, 5.01, 5.02, 10, 10.01)
	lessons := Kernel{Weights: []float64{1}, Reach: UsualReach}.Lessons(column(0, 0.1, 0.2), candidates, 2)
	if lessons[0].Candidate != 2 || lessons[1].Candidate < 4 {
		t.Errorf("got %+v, want the middle of the larger far group, and then one of the other", lessons)
	}
	// A reading removes 2/2.5 of the variance of its group. The groups have 6 and 4 of a total of about 10.16.
	if math.Abs(lessons[0].Share-0.472) > 0.005 || math.Abs(lessons[1].Share-0.787) > 0.005 {
		t.Errorf("got %+v", lessons)
	}
}
