package figure_test

import (
	"math"
	"testing"

	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
	"github.com/auxo-bio/auxo/sim"
)

// inferred has a case for each value of the growth rate, which NaN leaves open, after one that was left out.
func inferred(rates ...float64) *infer.Result {
	in := &infer.Result{
		Parameters: []sim.Parameter{{Name: "mu", Meaning: "growth rate", Unit: "1/h"}},
		Fits:       []*infer.SampleFit{nil},
	}
	for _, rate := range rates {
		status := infer.Determined
		if math.IsNaN(rate) {
			status = infer.Sloppy
		}
		in.Fits = append(in.Fits, &infer.SampleFit{Values: []float64{rate}, Statuses: []infer.Status{status}})
	}
	in.Cases = make([]learn.Case, len(in.Fits))
	return in
}

func TestParameters(t *testing.T) {
	d := drawOne(t, func() figure.Figure {
		f, _ := figure.Parameters(inferred(0.5, nan, 2))
		return f
	}, "parameters")
	d.wantTexts("growth rate: 2 of 3 samples", "mu (1/h)")
	d.data(1, "", "point").want("x", 0.5, 2)

	if _, isDrawn := figure.Parameters(inferred(nan)); isDrawn {
		t.Error("there is a figure though nothing is determined")
	}
}

func recovered(truths, estimates []float64) figure.Figure {
	in := inferred(1)
	in.Recovery = []infer.Recovery{{Network: 0.9997, Truths: truths, Estimates: estimates}}
	return figure.Recovery(in)
}

func TestRecovery(t *testing.T) {
	d := drawOne(t, func() figure.Figure { return recovered([]float64{1, 2, 4}, []float64{1.5, 2, 3}) }, "recovery")
	d.wantTexts("R² 0.9997", "mu (1/h), true", "mu (1/h), estimated")
	d.data(1, "", "point").wantXY([]float64{1, 2, 4}, []float64{1.5, 2, 3})
	d.wantPlaced(append(d.dots(blue), d.lines(ink)...), []float64{1, 2, 4, 1, 4}, []float64{1.5, 2, 3, 1, 4})
}

func TestSparseInference(t *testing.T) {
	sparseCases{
		"no simulations": func() []figure.Figure { return list(recovered(nil, nil)) },
		"NaN estimate":   func() []figure.Figure { return list(recovered([]float64{nan}, []float64{nan})) },
	}.check(t)
}
