package classify

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
)

// plateOf returns twelve isolates in three wells each. Their label, kind, is the index of their culture.
func plateOf(rng *rand.Rand, cultures []synth.Culture, read func(synth.Culture) curve.Series) *curve.Set {
	const isolates, replicates = 12, 3
	set := synth.Plate(make([]curve.Series, isolates*replicates))
	set.Columns = []string{"isolate", "kind"}
	for isolate := range isolates {
		kind := isolate % len(cultures)
		culture := cultures[kind]
		culture.Rate *= math.Exp(0.03 * rng.NormFloat64())
		culture.Capacity *= math.Exp(0.03 * rng.NormFloat64())
		for _, s := range set.Samples[isolate*replicates:][:replicates] {
			s.Meta["isolate"] = strconv.Itoa(isolate)
			s.Meta["kind"] = strconv.Itoa(kind)
			s.Series[synth.Channel] = read(culture)
		}
	}
	return set
}

// readWith returns a reader that multiplies the density by a scale, of cultures that start so many hours late.
func readWith(rng *rand.Rand, scale, delay float64) func(synth.Culture) curve.Series {
	other := synth.Reader{Hours: 20, Interval: 1.0 / 3, Background: 0.09 * scale, Noise: 0.002}
	return func(c synth.Culture) curve.Series {
		return other.Read(rng, func(hours float64) float64 { return scale * c.At(hours-delay) })
	}
}

// byYield are cultures that another reader's scale turns into each other.
var byYield = []synth.Culture{
	{Rate: 0.8, Lag: 2, Inoculum: 0.012, Capacity: 1.2},
	{Rate: 0.8, Lag: 2, Inoculum: 0.0084, Capacity: 0.84},
	{Rate: 0.8, Lag: 2, Inoculum: 0.006, Capacity: 0.6},
}

// outcome counts a plate's predictions.
type outcome struct {
	right     int
	covered   int
	withheld  int
	ambiguous int
	corrected bool
}

func predictPlate(t *testing.T, m *Model, set *curve.Set) outcome {
	t.Helper()
	p, err := m.Predict(t.Context(), set, learn.Selection{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	flagged := learn.Flagged(p.Cases)
	o := outcome{ambiguous: len(flagged[learn.Ambiguous]), corrected: hasNote(p.Notes, code.PlateDiffers)}
	for i, c := range p.Cases {
		truth := slices.Index(m.Classes(), c.Sample.Meta["kind"])
		if p.Of[i] == nil {
			o.withheld++
		} else if p.Of[i].Class == truth {
			o.right++
		}
		if slices.Contains(p.Possible[i], truth) {
			o.covered++
		}
	}
	return o
}

func TestAnotherReaderIsAllowedFor(t *testing.T) {
	t.Parallel()
	rng := newRand(1)
	m := evaluate(t, plateOf(rng, byYield, readWith(rng, 1, 0)), Options{Label: "kind"}).Model

	same := predictPlate(t, m, plateOf(rng, byYield, readWith(rng, 1, 0)))
	if same.right < 34 || same.ambiguous > 6 || same.corrected {
		t.Errorf("the same reader: got %+v", same)
	}
	for _, other := range [][2]float64{{0.7, 0}, {1.4, 0}, {0.8, 1}, {1, -1.2}} {
		got := predictPlate(t, m, plateOf(rng, byYield, readWith(rng, other[0], other[1])))
		if got.right < 32 || got.covered < 34 || !got.corrected {
			t.Errorf("scale and delay %v: got %+v", other, got)
		}
	}

	for _, pace := range []float64{0.8, 1.25} {
		atPace := func(c synth.Culture) curve.Series {
			c.Rate *= pace
			c.Lag /= pace
			return readWith(rng, 1, 0)(c)
		}
		if got := predictPlate(t, m, plateOf(rng, byYield, atPace)); got.covered+got.withheld < 35 {
			t.Errorf("%g times as fast: got %+v", pace, got)
		}
	}

	// A plate of the first kind alone reads just as one of the second would in the training reader.
	if got := predictPlate(t, m, plateOf(rng, byYield[:1], readWith(rng, 0.7, 0))); got.covered < 34 {
		t.Errorf("one kind: got %+v", got)
	}
	lysing := []synth.Culture{{Rate: 1.5, Inoculum: 0.01, Capacity: 1, Decline: 0.5}}
	if got := predictPlate(t, m, plateOf(rng, lysing, readWith(rng, 1, 0))); got.withheld != 36 {
		t.Errorf("cultures that lyse: got %+v", got)
	}
	if got := predictPlate(t, m, plateOf(rng, byYield, readWith(rng, 5, 0))); got.withheld != 36 || got.corrected {
		t.Errorf("a scale past any that is tried: got %+v", got)
	}
}

func TestAnUnknownStrainIsNotTakenForAnotherReader(t *testing.T) {
	t.Parallel()
	rng := newRand(1)
	read := readWith(rng, 1, 0)
	m := evaluate(t, plateOf(rng, byYield, read), Options{Label: "kind"}).Model
	// Another reader could make this of the first kind.
	unknown := synth.Culture{Rate: 0.8, Lag: 3.2, Inoculum: 0.018, Capacity: 1.8}
	for controls := range 4 {
		cultures := append(slices.Clone(byYield[:controls]), slices.Repeat([]synth.Culture{unknown}, 12-controls)...)
		got := predictPlate(t, m, plateOf(rng, cultures, read))
		// With several kinds of control, each could be the next kind in another reader. Those plates are left in doubt.
		isSettled := controls > 1 || got.withheld == 36-3*controls && !got.corrected
		if !isSettled || got.covered != 3*controls || got.withheld+got.ambiguous < 36-3*controls {
			t.Errorf("%d controls: got %+v", controls, got)
		}
	}
}

// medium is a well in which nothing grows.
var medium = synth.Culture{Rate: 0.01, Inoculum: 0.001, Capacity: 0.002}

// joined returns the samples of some sets as one, by turns.
func joined(sets ...*curve.Set) *curve.Set {
	all := &curve.Set{Channels: sets[0].Channels, Columns: sets[0].Columns}
	for i := range sets[0].Samples {
		for _, set := range sets {
			s := set.Samples[i]
			s.ID = strconv.Itoa(len(all.Samples))
			s.Name, s.Well = s.ID, curve.Well{}
			all.Samples = append(all.Samples, s)
		}
	}
	return all
}

func TestAnotherReaderIsFoundWhereverItsCulturesLie(t *testing.T) {
	t.Parallel()
	rng := newRand(1)
	usual, other := readWith(rng, 1, 0), readWith(rng, 0.7, 0)
	m := evaluate(t, plateOf(rng, byYield, usual), Options{Label: "kind"}).Model

	sterile := plateOf(rng, []synth.Culture{medium}, other)
	alternating := joined(sterile, plateOf(rng, byYield, other), sterile, plateOf(rng, byYield, other))
	alternating.Samples = alternating.Samples[:96]
	if got := predictPlate(t, m, alternating); got.right < 44 || !got.corrected {
		t.Errorf("cultures in every second column: got %+v", got)
	}

	days := joined(plateOf(rng, byYield, usual), plateOf(rng, byYield, usual), plateOf(rng, byYield, other))
	days.Columns = append(days.Columns, "day")
	for i, s := range days.Samples {
		s.Meta["day"] = strconv.Itoa(i % 3)
	}
	if got := predictPlate(t, m, days); got.right < 100 || got.covered < 104 || !got.corrected {
		t.Errorf("three days in one table: got %+v", got)
	}

	dated := joined(plateOf(rng, byYield, other))
	dated.Columns = append(dated.Columns, "date")
	for _, s := range dated.Samples {
		s.Meta["date"] = s.Meta["isolate"]
	}
	if got := predictPlate(t, m, dated); got.right < 32 || !got.corrected {
		t.Errorf("a date for each isolate: got %+v", got)
	}
}

func TestJoinedWellsOfOnePlateWereReadTogether(t *testing.T) {
	rows := &curve.Set{Columns: []string{"batch"}}
	for i := range 48 {
		rows.Samples = append(rows.Samples, curve.Sample{Meta: map[string]string{"batch": strconv.Itoa(i % 2)}})
	}
	wells := &curve.Set{Samples: []curve.Sample{{Well: curve.Well{Row: 1, Column: 1}}}}
	ofWells, ofTable := readingBatches(rows, wells), readingBatches(rows, rows)
	if len(ofWells) != 0 || len(ofTable) != 1 {
		t.Errorf("got %v and %v", ofWells, ofTable)
	}
}

func TestSterileWellsDoNotVouchForAnUnknownStrain(t *testing.T) {
	t.Parallel()
	rng := newRand(1)
	read := readWith(rng, 1, 0)
	m := evaluate(t, plateOf(rng, []synth.Culture{byYield[0], byYield[2], medium}, read), Options{Label: "kind"}).Model
	unknown := synth.Culture{Rate: 0.8, Lag: 2, Inoculum: 0.02, Capacity: 2}
	got := predictPlate(t, m, plateOf(rng, []synth.Culture{unknown, unknown, medium}, read))
	if got.withheld != 24 || got.corrected {
		t.Errorf("got %+v", got)
	}
}

// onThreePlates returns a set whose replicates each lie on a plate of their own.
func onThreePlates(set *curve.Set) *curve.Set {
	for i := range set.Samples {
		set.Samples[i].Plate = "day " + set.Samples[i].Meta["replicate"]
	}
	return set
}

func TestHeldOutPlatesDoNotGiveTheIsolatesAway(t *testing.T) {
	t.Parallel()
	e := evaluate(t, onThreePlates(shuffledIsolates(1)), Options{Label: "speed"})
	if e.Split.Question != "new isolates on new plates" || e.WithinBatches.Split.Question != "new isolates" {
		t.Errorf("got %+v and %+v", e.Split, e.WithinBatches)
	}
	if e.Score.Accuracy.Value > 0.7 || e.BeatsBaseline() {
		t.Errorf("got %+v", e.Score)
	}
}

func TestReplicatesScoreChanceHoweverTheyAreNamed(t *testing.T) {
	t.Parallel()
	scored := 0
	for _, naming := range []string{"%s%c", "%s_%c", "%s rep %[3]d", "%s.%[3]d", "%[2]c-%[1]s", "%s (%[3]d)"} {
		set := shuffledIsolates(2)
		set.Columns = []string{"isolate", "speed"}
		for i, s := range set.Samples {
			s.Meta["isolate"], _, _ = strings.Cut(fmt.Sprintf(naming+"|", s.Meta["isolate"], 'a'+i%3, 1+i%3), "|")
		}
		e, err := Evaluate(t.Context(), set, Options{Label: "speed"})
		if err != nil {
			if curve.AsError(err).Code != code.UnclearGroups {
				t.Errorf("%s: %v", naming, err)
			}
			continue
		}
		scored++
		if e.Score.Accuracy.Value > 0.7 || e.BeatsBaseline() {
			t.Errorf("%s: got %+v", naming, e.Score)
		}
	}
	if scored == 0 {
		t.Error("no naming was scored")
	}
}

func TestConformalSetsHoldTheirShareOfNewSamples(t *testing.T) {
	rng := newRand(1)
	// draw returns the probabilities of an overconfident model, and the true classes.
	draw := func(count int) (matrix.Matrix, []int) {
		probabilities, classes := matrix.New(count, 2), make([]int, count)
		for i := range classes {
			p := rng.Float32()
			if rng.Float32() < p {
				classes[i] = 1
			}
			sharpened := p * p / (p*p + (1-p)*(1-p))
			copy(probabilities.Row(i), []float32{1 - sharpened, sharpened})
		}
		return probabilities, classes
	}
	const studies, fresh = 300, 50
	covered := 0.0
	for range studies {
		sets := Sets{Cutoff: conformalCutoff(draw(39))}
		probabilities, classes := draw(fresh)
		for i, class := range classes {
			if slices.Contains(sets.classesOf(probabilities.Row(i)), class) {
				covered += 1.0 / (studies * fresh)
			}
		}
	}
	if math.Abs(covered-coverage) > 0.01 {
		t.Errorf("got %g, want %g", covered, coverage)
	}
	if got := conformalCutoff(draw(18)); got != 0 {
		t.Errorf("18 samples gave a cutoff of %g, though they cannot show a coverage of 95%%", got)
	}
}

func TestShapesDoNotDependOnScaleBackgroundOrDelay(t *testing.T) {
	readings := func(scale, background float64, delay int) []float64 {
		return slice.Map(slice.Indices(120), func(i int) float64 {
			return background + scale*min(1, max(0, float64(i-30-delay)/31))
		})
	}
	before, after := curveFeatures(readings(1, 0.1, 0)), curveFeatures(readings(0.7, 0.04, 9))
	aligned := len(before) - (levelStretches + changeStretches - 1)
	if !floats.EqualApprox(before[aligned:], after[aligned:], 1e-12) || math.Abs(after[0]-0.7) > 1e-12 {
		t.Errorf("got %v and %v", before, after)
	}
}
