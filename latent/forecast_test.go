package latent

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

func simulated(t *testing.T, name string, s sim.Setting, o sim.Options) *curve.Set {
	t.Helper()
	m, err := sim.New(name, s)
	if err != nil {
		t.Fatal(err)
	}
	set, err := m.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func mustForecast(t *testing.T, set *curve.Set, from string, network learn.Network, workers int) *Forecasting {
	t.Helper()
	e, err := Forecast(t.Context(), set, ForecastOptions{strings.Split(from, ","), Options{Network: network, Workers: workers}})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestACommunityIsForecastFromItsStart(t *testing.T) {
	e := mustForecast(t, simulated(t, "glv", sim.Setting{}, sim.Options{Runs: 400, Points: 12}), "initial", learn.Network{Dims: []int{2}, Depth: 2, Epochs: 60}, 0)
	if s := e.Overall()[0]; s.R2.Value < 0.998 || s.R2.Value <= s.Nearest.Value || len(e.Held) != 400 || !math.IsNaN(s.Ceiling.Value) {
		t.Errorf("got %+v from %d samples", s, len(e.Held))
	}
}

var noisy = synth.Reader{Hours: 12, Interval: 1, Noise: 0.02}

func dosed(strain int, dose float64) synth.Culture {
	return synth.Culture{Rate: 1.2 / (1 + dose/[]float64{1, 10, 100}[strain]), Inoculum: 0.02, Capacity: 1}
}

// doseResponse has three strains at 60 doses in duplicate. The column shelf has no effect.
func doseResponse() *curve.Set {
	rng := rand.New(rand.NewPCG(1, 0))
	doses := append(floats.LogSpan(make([]float64, 59), 0.05, 500), 0)
	set := synth.Plate(slice.Map(slice.Indices(360), func(i int) curve.Series { return noisy.Read(rng, dosed(i/120, doses[i/2%60]).At) }))
	set.Columns = []string{"strain", "dose", "shelf"}
	shelves := rng.Perm(180)
	for i, s := range set.Samples {
		s.Meta["strain"], s.Meta["dose"], s.Meta["shelf"] = fmt.Sprint(i/120), fmt.Sprint(doses[i/2%60]), fmt.Sprint(shelves[i/2])
	}
	return set
}

func TestScoresAndBandsOfAKnownExperiment(t *testing.T) {
	e := mustForecast(t, doseResponse(), "strain,dose", learn.Network{Dims: []int{3}, Depth: 2, Epochs: 80}, 0)
	var observed, predicted []float64
	folds, inside := map[string]int{}, 0.0
	for _, h := range e.Held {
		condition, own := h.Sample.Meta["strain"]+" "+h.Sample.Meta["dose"], h.Trajectory(0)
		if fold, seen := folds[condition]; seen && fold != h.Fold {
			t.Fatalf("condition %s is in two folds", condition)
		}
		folds[condition], observed, predicted = h.Fold, append(observed, own.Observed...), append(predicted, own.Predicted...)
		for i, v := range own.Observed {
			if v >= own.Low[i] && v <= own.High[i] {
				inside++
			}
		}
	}
	s, noise := e.Scores[0], slice.Map(observed, func(v float64) float64 { return v + noisy.Noise })
	if math.Abs(s.R2.Value-fitOf(observed, predicted)) > 1e-6 || math.Abs(s.Ceiling.Value-fitOf(observed, noise)) > 3e-4 || s.R2.Value < s.Ceiling.Value-0.003 ||
		math.Abs(s.Coverage.Value-inside/float64(len(observed))) > 1e-9 || math.Abs(s.Coverage.Value-BandLevel) > 0.06 {
		t.Errorf("got %+v, want an R² of %v and a ceiling of %v", s, fitOf(observed, predicted), fitOf(observed, noise))
	}

	var file bytes.Buffer
	if err := e.Model.Save(&file); err != nil {
		t.Fatal(err)
	}
	m, err := LoadForecaster(&file)
	if err != nil {
		t.Fatal(err)
	}
	p, err := m.Predict(t.Context(), "f", strings.NewReader("Dose;Strain\n7,5;1\n0;2\n2000;2\n"), 0)
	if err != nil {
		t.Fatal(err)
	}
	own := p.Trajectory(0, 0)
	if floats.Distance(own.Predicted, slice.Map(own.Time, dosed(1, 7.5).At), math.Inf(1)) > 0.04 || p.Beyond[0]+p.Beyond[1] != "" || !strings.HasPrefix(p.Beyond[2], "dose is 2000") {
		t.Errorf("got %v and %q", own.Predicted, p.Beyond)
	}
	for content, want := range map[string]string{"dose,strain\n1,7\n": `no strain called "7"`, "dose\n1\n": `no column "strain"`, "strain,dose\n1,\n1,2\n": "dose has no value"} {
		if _, err := m.Predict(t.Context(), "f", strings.NewReader(content), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

// Each shelf holds one condition's replicates, so a leak between folds would score well.
func TestAColumnWithoutEffectForecastsNothing(t *testing.T) {
	var both [2]*Forecasting
	for workers := range both {
		both[workers] = mustForecast(t, doseResponse(), "shelf", learn.Network{Dims: []int{2}, Depth: 1, Epochs: 10}, workers)
	}
	if s := both[0].Scores[0]; s.Between.Low > 0 || s.Nearest.Value > s.MeanCurve.Value || !slices.Equal(both[0].Scores, both[1].Scores) {
		t.Errorf("got %+v and %+v", s, both[1].Scores[0])
	}
}

func TestTheEffectiveDimensionOfKnownErrors(t *testing.T) {
	dims := []int{1, 2, 3, 5, 8, 12}
	for want, truth := range map[int]DimensionFit{5: {0.002, 1, 1, 0}, 9: {0.1, 0.8, 0.5, 0}, 0: {0, 0.5, 0.1, 0}, 1: {0.2, 0, 1, 0}} {
		if got := fitDimensions(dims, slice.Map(dims, func(dim int) float64 { return truth.At(float64(dim)) })); got.Enough != want {
			t.Errorf("got %+v, want %+v and %d", got, truth, want)
		}
	}
}
