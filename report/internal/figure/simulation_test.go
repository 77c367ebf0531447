package figure_test

import (
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// twoSpecies returns a set of one run.
func twoSpecies(prey, predator curve.Series) *curve.Set {
	run := curve.Sample{Series: map[string]curve.Series{"prey": prey, userText: predator}}
	return &curve.Set{Channels: []string{"prey", userText}, Samples: []curve.Sample{run}}
}

func TestSimulation(t *testing.T) {
	prey, predator := hourly(4, 6, 3, 1), hourly(1, 2, 5, 3)
	set := twoSpecies(prey, predator)
	both := drawAll(t, func() []figure.Figure { return figure.Simulation(set, set.Channels, true) }, "trajectories",
		"phase_portrait")

	byTime := both[0]
	byTime.wantTexts("Time (h)", "prey", userText)
	byTime.data(1, "", "line").wantXY(prey.Time, prey.Value)
	byTime.data(2, "", "line").wantXY(predator.Time, predator.Value)
	byTime.wantPlaced(byTime.lines(blue)[1:], predator.Time, predator.Value)

	portrait := both[1]
	portrait.wantTexts("prey", userText)
	portrait.data(1, "", "line").wantXY(prey.Value, predator.Value)
	marks := append(portrait.lines(blue), portrait.dots(ink)...)
	portrait.wantPlaced(marks, []float64{4, 6, 3, 1, 4}, []float64{1, 2, 5, 3, 1})

	if got := len(figure.Simulation(set, set.Channels, false)); got != 1 {
		t.Errorf("channels that are not species have %d figures, want 1", got)
	}
}

func TestSparseSimulations(t *testing.T) {
	twice := func(s curve.Series) []figure.Figure {
		return figure.Simulation(twoSpecies(s, s), []string{"prey", "predator"}, true)
	}
	sparseCases{
		"no runs":     func() []figure.Figure { return figure.Simulation(&curve.Set{}, nil, true) },
		"no readings": func() []figure.Figure { return twice(hourly()) },
		"one reading": func() []figure.Figure { return twice(hourly(1)) },
		"NaN reading": func() []figure.Figure { return twice(hourly(nan, 1)) },
	}.check(t)
}
