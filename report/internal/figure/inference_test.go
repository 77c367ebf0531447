package figure_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report/internal/figure"
	"github.com/auxo-bio/auxo/sim"
)

// fitOf returns a fit to some hourly readings, whose refined values are too high by a miss. The network's are too
// high by 2.
func fitOf(miss float64, readings ...float64) *infer.SampleFit {
	var refined, network []float64
	for _, reading := range readings {
		refined = append(refined, reading+miss)
		network = append(network, reading+2)
	}
	return &infer.SampleFit{
		Observed:      []curve.Series{hourly(readings...)},
		Fitted:        [][]float64{refined},
		NetworkFitted: [][]float64{network},
	}
}

// inferred names its cases s0, s1 and so on.
func inferred(fits ...*infer.SampleFit) *infer.Result {
	in := &infer.Result{Channels: []string{userText}, Parameters: []sim.Parameter{{Name: "mu"}}, Fits: fits}
	for i := range fits {
		in.Cases = append(in.Cases, learn.Case{Sample: curve.Sample{ID: "s" + strconv.Itoa(i)}})
	}
	return in
}

func TestInference(t *testing.T) {
	// The readings have a variance of 5, so a fit's R² is 1 less a fifth of its squared miss.
	readings := []float64{0, 2, 4, 6}
	sampleFits := []*infer.SampleFit{nil} // The first case was left out.
	for _, miss := range []float64{2, 0, 1.5, 0.5, 1} {
		sampleFits = append(sampleFits, fitOf(miss, readings...))
	}
	in := inferred(sampleFits...)
	in.Fits[1].NetworkFitted[0][0] = nan
	in.Recovery = []infer.Recovery{{Network: 0.9, Truths: []float64{1, 2, 4}, Estimates: []float64{1.5, 2, 3}}}
	both := drawAll(t, func() []figure.Figure { return figure.Inference(in) }, "fits", "recovery")

	fits := both[0]
	fits.wantTexts(userText)
	var titles []string
	for _, text := range fits.texts {
		if strings.Contains(text, "R²") {
			titles = append(titles, text)
		}
	}
	if want := []string{"s2, R² 1", "s4, R² 0.95", "s5, R² 0.8", "s1, R² 0.2"}; !slices.Equal(titles, want) {
		t.Errorf("the panels are %q, want %q", titles, want)
	}
	fits.data(2, "readings", "line").want("y", readings...)
	fits.data(2, "network", "line").want("y", 2, 4, 6, 8)
	fits.data(2, "refined", "line").want("y", 0.5, 2.5, 4.5, 6.5)
	fits.wantCount(fits.lines(blue), 3)
	fits.wantPlaced(
		[]mark{fits.lines(ink)[1], fits.lines(orange)[1]},
		[]float64{0, 1, 2, 3, 0, 1, 2, 3},
		[]float64{0, 2, 4, 6, 0.5, 2.5, 4.5, 6.5},
	)

	recovery := both[1]
	recovery.wantTexts("mu (R² 0.90)", "True", "Estimated")
	recovery.data(1, "", "point").wantXY([]float64{1, 2, 4}, []float64{1.5, 2, 3})
	marks := append(recovery.dots(blue), recovery.lines(ink)...)
	recovery.wantPlaced(marks, []float64{1, 2, 4, 1, 4}, []float64{1.5, 2, 3, 1, 4})
}

func TestSparseInference(t *testing.T) {
	recovered := func(values ...float64) []figure.Figure {
		in := inferred(fitOf(0, 1, 2))
		in.Recovery = []infer.Recovery{{Truths: values, Estimates: values}}
		return figure.Inference(in)
	}
	sparseCases{
		"no fits":        func() []figure.Figure { return figure.Inference(inferred(nil)) },
		"no readings":    func() []figure.Figure { return figure.Inference(inferred(fitOf(0))) },
		"one reading":    func() []figure.Figure { return figure.Inference(inferred(fitOf(0, 1))) },
		"NaN fit":        func() []figure.Figure { return figure.Inference(inferred(fitOf(nan, 1, 2))) },
		"no simulations": func() []figure.Figure { return recovered() },
		"NaN estimate":   func() []figure.Figure { return recovered(nan) },
	}.check(t)
}
