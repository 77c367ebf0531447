package autoenc

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/realdata"
)

// pytorchAnswer is what PyTorch's twin of a network gives for some rows.
type pytorchAnswer struct {
	Shape  Shape
	Rows   []float32
	Output []float32
}

// modelOfFixture has the weights that bench/fixtures.py gives PyTorch, and does not scale its rows.
func modelOfFixture(shape Shape) *Model {
	zeros := make([]float64, shape.width())
	ones := slices.Repeat([]float64{1}, shape.width())
	m := &Model{Shape: shape, net: shape.Build(), Scaling: matrix.NewScaling(zeros, ones)}
	m.weights = make([]float32, m.net.Size())
	for _, tensor := range m.net.Tensors() {
		phase := 0.0
		for _, letter := range tensor.Name {
			phase += float64(letter)
		}
		weights := tensor.Of(m.weights)
		for i := range weights {
			weights[i] = float32(0.3 * math.Sin(phase+0.7*math.Pow(float64(i), 1.3)))
		}
		if strings.HasPrefix(tensor.Name, varianceLayer) {
			weights[0] = 9 // would show any noise that was drawn outside training
		}
	}
	return m
}

func TestTheForwardPassMatchesPyTorch(t *testing.T) {
	isClose := func(got, want float32) bool {
		return math.Abs(float64(got-want)) < 2e-5*(1+math.Abs(float64(want)))
	}
	for _, want := range realdata.Fixture[[]pytorchAnswer](t, "pytorch.json") {
		width := want.Shape.width()
		rows := matrix.Matrix{Rows: len(want.Rows) / width, Width: width, Data: want.Rows}
		got, err := modelOfFixture(want.Shape).Reconstruct(t.Context(), rows, 0)
		if err != nil || !slices.EqualFunc(got.Data, want.Output, isClose) {
			t.Errorf("%v: got %v, want %v (%v)", want.Shape.Encoder, got.Data, want.Output, err)
		}
	}
}
