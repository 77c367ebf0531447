package autoenc

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/realdata"
)

func TestTheForwardPassMatchesPyTorch(t *testing.T) {
	for _, want := range realdata.Fixture[[]struct {
		Shape        Shape
		Rows, Output []float32
	}](t, "pytorch.json") {
		width := want.Shape.width()
		m := &Model{Shape: want.Shape, net: want.Shape.Build(), Scaling: matrix.NewScaling(make([]float64, width), slices.Repeat([]float64{1}, width))}
		m.weights = make([]float32, m.net.Size())
		for _, tensor := range m.net.Tensors() { // as bench/fixtures.py sets them
			phase := 0.0
			for _, c := range tensor.Name {
				phase += float64(c)
			}
			for i := range tensor.Of(m.weights) {
				tensor.Of(m.weights)[i] = float32(0.3 * math.Sin(phase+0.7*math.Pow(float64(i), 1.3)))
			}
			if strings.HasPrefix(tensor.Name, varianceLayer) { // no noise may be drawn outside training
				tensor.Of(m.weights)[0] = 9
			}
		}
		got, err := m.Reconstruct(t.Context(), matrix.Matrix{Rows: len(want.Rows) / width, Width: width, Data: want.Rows}, 0)
		if err != nil || !slices.EqualFunc(got.Data, want.Output, func(a, b float32) bool { return math.Abs(float64(a-b)) < 2e-5*(1+math.Abs(float64(b))) }) {
			t.Errorf("%v: got %v, want %v (%v)", want.Shape.Encoder, got.Data, want.Output, err)
		}
	}
}
