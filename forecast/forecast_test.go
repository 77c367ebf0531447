package forecast

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// noisy is the reader of the dose-response experiment.
var noisy = synth.Reader{Hours: 12, Interval: 1, Noise: 0.02}

func evaluate(t *testing.T, set *curve.Set, o Options) *Evaluation {
	t.Helper()
	e, err := Evaluate(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// dosed returns the culture of one of three strains, whose IC50s are 1, 10 and 100.
func dosed(strain int, dose float64) synth.Culture {
	ic50 := []float64{1, 10, 100}[strain]
	return synth.Culture{Rate: 1.2 / (1 + dose/ic50), Inoculum: 0.02, Capacity: 1}
}

// doseResponse has three strains at 60 doses in duplicate. The column shelf has no effect.
func doseResponse() *curve.Set {
	rng := rand.New(rand.NewPCG(1, 0))
	doses := append(floats.LogSpan(make([]float64, 59), 0.05, 500), 0)
	strainOf := func(well int) int { return well / 120 }
	doseOf := func(well int) float64 { return doses[well/2%60] }

	curves := make([]curve.Series, 360)
	for well := range curves {
		curves[well] = noisy.Read(rng, dosed(strainOf(well), doseOf(well)).At)
	}
	set := synth.Plate(curves)
	set.Columns = []string{"strain", "dose", "shelf"}
	shelves := rng.Perm(180)
	for well, s := range set.Samples {
		s.Meta["strain"] = fmt.Sprint(strainOf(well))
		s.Meta["dose"] = fmt.Sprint(doseOf(well))
		s.Meta["shelf"] = fmt.Sprint(shelves[well/2])
	}
	return set
}

func TestACommunityIsForecastFromItsStart(t *testing.T) {
	t.Parallel()
	community, err := sim.New("glv", sim.Setting{})
	if err != nil {
		t.Fatal(err)
	}
	set, err := community.Run(t.Context(), sim.Options{Runs: 400, Points: 12})
	if err != nil {
		t.Fatal(err)
	}
	e := evaluate(t, set, Options{
		From:    []string{FromInitial},
		Network: learn.Network{Dims: []int{2}, Depth: 2, Epochs: 60},
	})
	s := e.Overall()[0]
	if s.R2.Value < 0.998 || s.R2.Value <= s.Nearest.Value {
		t.Errorf("R² is %v, against the nearest condition's %v", s.R2.Value, s.Nearest.Value)
	}
	if len(e.Held) != 400 {
		t.Errorf("%d samples were held out, want all 400", len(e.Held))
	}
	if s.HasCeiling() {
		t.Errorf("got a ceiling of %v without replicates", s.Ceiling.Value)
	}
}

func TestAKnownExperiment(t *testing.T) {
	t.Parallel()
	e := evaluate(t, doseResponse(), Options{
		From:    []string{"strain", "dose"},
		Network: learn.Network{Dims: []int{3}, Depth: 2, Epochs: 80},
	})
	var file bytes.Buffer
	if err := e.Model.Save(&file); err != nil {
		t.Fatal(err)
	}
	saved, err := Load(&file)
	if err != nil {
		t.Fatal(err)
	}
	t.Run("no condition is in two folds", func(t *testing.T) { checkFolds(t, e) })
	t.Run("scores", func(t *testing.T) { checkScores(t, e) })
	t.Run("new conditions", func(t *testing.T) { checkPredictions(t, saved) })
	t.Run("bad conditions", func(t *testing.T) { checkRefusals(t, saved) })
}

func checkFolds(t *testing.T, e *Evaluation) {
	t.Helper()
	folds := map[string]int{}
	for _, h := range e.Held {
		condition := h.Sample.Meta["strain"] + " " + h.Sample.Meta["dose"]
		if fold, seen := folds[condition]; seen && fold != h.Fold {
			t.Fatalf("condition %s is in two folds", condition)
		}
		folds[condition] = h.Fold
	}
}

func checkScores(t *testing.T, e *Evaluation) {
	t.Helper()
	var observed, predicted []float64
	inside := 0.0
	for _, h := range e.Held {
		own := h.Trajectory(0)
		observed = append(observed, own.Observed...)
		predicted = append(predicted, own.Predicted...)
		for i, v := range own.Observed {
			if max(0, v) >= own.Low[i] && v <= own.High[i] {
				inside++
			}
		}
	}
	s := e.Scores[0]
	if want := stat.RSquaredFrom(predicted, observed, nil); math.Abs(s.R2.Value-want) > 1e-6 {
		t.Errorf("R² is %v, want %v", s.R2.Value, want)
	}
	offByTheNoise := slice.Map(observed, func(v float64) float64 { return v + noisy.Noise })
	if want := stat.RSquaredFrom(offByTheNoise, observed, nil); math.Abs(s.Ceiling.Value-want) > 3e-4 {
		t.Errorf("the ceiling is %v, want %v", s.Ceiling.Value, want)
	}
	if s.R2.Value < s.Ceiling.Value-0.003 {
		t.Errorf("R² is %v, well below the ceiling of %v", s.R2.Value, s.Ceiling.Value)
	}
	if want := inside / float64(len(observed)); math.Abs(s.Coverage.Value-want) > 1e-9 {
		t.Errorf("the coverage is %v, want %v", s.Coverage.Value, want)
	}
	if math.Abs(s.Coverage.Value-BandLevel) > 0.06 {
		t.Errorf("the coverage is %v, want about %v", s.Coverage.Value, BandLevel)
	}
}

func checkPredictions(t *testing.T, m *Model) {
	t.Helper()
	p, err := m.Predict(t.Context(), "f", strings.NewReader("Dose;Strain\n7,5;1\n0;2\n2000;2\n"), 0)
	if err != nil {
		t.Fatal(err)
	}
	own := p.Trajectory(0, 0)
	truth := slice.Map(own.Time, dosed(1, 7.5).At)
	if floats.Distance(own.Predicted, truth, math.Inf(1)) > 0.04 {
		t.Errorf("got %v, want %v", own.Predicted, truth)
	}
	if p.Extrapolates(0) || p.Extrapolates(1) || !strings.HasPrefix(p.Beyond[2], "dose is 2000") {
		t.Errorf("got %q, want only the last dose beyond the training range", p.Beyond)
	}
	warning := p.Notes[len(p.Notes)-1]
	if warning.Code != code.Extrapolation || !slices.Equal(warning.Samples, []string{"3"}) {
		t.Errorf("got %+v, want a warning of extrapolation in the third row", warning)
	}
}

func checkRefusals(t *testing.T, m *Model) {
	t.Helper()
	for content, want := range map[string]string{
		"dose,strain\n1,7\n":     `no strain called "7"`,
		"dose\n1\n":              `no column "strain"`,
		"strain,dose\n1,\n1,2\n": "dose has no value",
	} {
		_, err := m.Predict(t.Context(), "f", strings.NewReader(content), 0)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

// Each shelf holds one condition's replicates, so a leak between folds would score well.
func TestAColumnWithoutEffectForecastsNothing(t *testing.T) {
	t.Parallel()
	o := Options{From: []string{"shelf"}, Network: learn.Network{Dims: []int{2}, Depth: 1, Epochs: 10}}
	e := evaluate(t, doseResponse(), o)
	if s := e.Scores[0]; s.BeatsMeanCurve() || s.Nearest.Value > s.MeanCurve.Value {
		t.Errorf("got %+v", s)
	}
	o.Workers = 1
	if serial := evaluate(t, doseResponse(), o); fmt.Sprint(e.Scores) != fmt.Sprint(serial.Scores) {
		t.Errorf("got %+v on every core, and %+v on one", e.Scores, serial.Scores)
	}
}

func TestTheEffectiveDimensionOfKnownErrors(t *testing.T) {
	for _, c := range []struct {
		truth   DimensionFit
		verdict DimensionVerdict
	}{
		{truth: DimensionFit{Floor: 0.002, Excess: 1, Rate: 1, Enough: 5}, verdict: DimensionFound},
		{truth: DimensionFit{Floor: 0.1, Excess: 0.8, Rate: 0.5, Enough: 9}, verdict: DimensionFound},
		{truth: DimensionFit{Floor: 0, Excess: 0.5, Rate: 0.1, Enough: 0}, verdict: DimensionAboveSweep},
		{truth: DimensionFit{Floor: 0.2, Excess: 0, Rate: 1, Enough: 1}, verdict: DimensionFound},
	} {
		e := Evaluation{Channels: []string{"OD"}}
		for _, dim := range []int{1, 2, 3, 5, 8, 12} {
			between := 1 - c.truth.At(float64(dim))
			e.Scores = append(e.Scores, Score{Dim: dim, Between: learn.Estimate{Value: between, Low: between}})
		}
		if got, verdict := e.EffectiveDimension(); got.Enough != c.truth.Enough || verdict != c.verdict {
			t.Errorf("got %+v and verdict %d, want %+v and %d", got, verdict, c.truth, c.verdict)
		}
	}
}
