package reporter_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/reporter"
)

// A plate has these many labelled wells, then six of unlabelled cells, and then six blanks.
const (
	labelled = 24
	cultures = labelled + 6
	wells    = cultures + 6
	hours    = 16
)

var unlabelled = []curve.Condition{{Column: "strain", Value: "unlabelled"}}

// expressing is a simulated well.
type expressing struct {
	culture  synth.Culture
	signal   func(t float64) float64
	activity func(t float64) float64
}

func (e expressing) level(t float64) float64 { return e.signal(t) / e.culture.At(t) }

// simulate returns a plate whose labelled wells make a protein at a rate that rises and falls.
func simulate(seed uint64, f synth.Fluorimeter, protein synth.Protein) (*curve.Set, []expressing) {
	random := rand.New(rand.NewPCG(seed, 3))
	reader := synth.Typical
	reader.Hours = hours
	set := synth.Plate(make([]curve.Series, wells))
	set.Channels, set.Columns = append(set.Channels, synth.Green), []string{"strain"}
	truths := make([]expressing, wells)
	for i := range set.Samples {
		e := expressing{signal: func(float64) float64 { return 0 }}
		sample := &set.Samples[i]
		sample.Blank = i >= cultures
		if !sample.Blank {
			e.culture = synth.Culture{
				Rate:     synth.Between(random, 0.6, 1),
				Lag:      1,
				Inoculum: 0.01,
				Capacity: synth.Between(random, 0.8, 1.2),
			}
			sample.Meta["strain"] = "unlabelled"
		}
		if i < labelled {
			strength, peak := synth.Between(random, 3000, 20000), synth.Between(random, 4, 10)
			e.activity = func(t float64) float64 { return strength * (0.4 + math.Exp(-(t-peak)*(t-peak)/12)) }
			protein.Activity = e.activity
			e.signal = protein.Course(e.culture.At, hours+1)
			sample.Meta["strain"] = "labelled"
		}
		sample.Series[synth.Channel] = reader.Read(random, e.culture.At)
		sample.Series[synth.Green] = f.Read(random, sample.Series[synth.Channel].Time, e.culture.At, e.signal)
		truths[i] = e
	}
	return set, truths
}

func densityOf(t *testing.T, set *curve.Set) reporter.Density {
	t.Helper()
	cells, err := growth.Correct(t.Context(), set, synth.Channel, growth.Correction{})
	if growth.IsEndpoint(set.Samples, synth.Channel) {
		cells, err = growth.CorrectEndpoints(set, synth.Channel, growth.Correction{})
	}
	if err != nil {
		t.Fatal(err)
	}
	traits, err := growth.Measure(t.Context(), cells.Cultures, growth.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return reporter.Density{Channel: cells, Traits: traits, Columns: set.Columns}
}

func measure(t *testing.T, set *curve.Set, o reporter.Options) *reporter.Signal {
	t.Helper()
	channel, err := growth.SubtractMedium(t.Context(), set, synth.Green, growth.Correction{Background: growth.BlanksOnly})
	if err != nil {
		t.Fatal(err)
	}
	signal, err := reporter.Measure(t.Context(), densityOf(t, set), channel, o)
	if err != nil {
		t.Fatal(err)
	}
	return signal
}

// errorsOf collects how far values lie from the truth, as shares of it, and how many of their ranges hold it.
type errorsOf struct {
	shares  []float64
	covered int
}

func (e *errorsOf) add(r growth.Range, truth float64) {
	e.shares = append(e.shares, math.Abs(r.Best/truth-1))
	if r.Low <= truth && truth <= r.High {
		e.covered++
	}
}

// check requires 95% of the values to be within a tolerance, and 90% of the ranges to hold the truth.
func (e *errorsOf) check(t *testing.T, name string, tolerance float64) {
	t.Helper()
	worst, coverage := stats.Quantile(e.shares, 0.95), float64(e.covered)/float64(len(e.shares))
	t.Logf("%s: %d values, median error %.2g, 95th percentile %.2g, coverage %.3g",
		name, len(e.shares), stats.Median(e.shares), worst, coverage)
	if !(worst <= tolerance && coverage >= 0.9) || len(stats.Known(e.shares)) < len(e.shares) {
		t.Errorf("%s misses", name)
	}
}

// meanOver returns the mean of one function over that of another, within a span.
func meanOver(span growth.Span, top, bottom func(float64) float64) float64 {
	var tops, bottoms float64
	for k := range 101 {
		t := span.From + (span.Until-span.From)*float64(k)/100
		tops, bottoms = tops+top(t), bottoms+bottom(t)
	}
	return tops / bottoms
}

func TestLevelsAndActivitiesAreRecovered(t *testing.T) {
	for name, c := range map[string]struct {
		protein synth.Protein
		options reporter.Options
	}{
		"a stable protein": {},
		"one that matures and decays": {
			protein: synth.Protein{MaturationRate: math.Ln2 / 0.3, DecayRate: math.Ln2 / 1.5},
			options: reporter.Options{Maturation: 0.3, HalfLife: 1.5},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var middle, final, activity, levels, activities errorsOf
			for seed := range uint64(4) {
				set, truths := simulate(seed, synth.TypicalFluorimeter, c.protein)
				c.options.Negative = unlabelled
				for i, w := range measure(t, set, c.options).Wells[:labelled] {
					e, end := truths[i], w.Points[len(w.Points)-1].Hours
					made := func(t float64) float64 { return e.activity(t) * e.culture.At(t) }
					middle.add(w.Level, meanOver(w.Middle, e.signal, e.culture.At))
					final.add(w.FinalLevel, meanOver(growth.Span{From: end - 1, Until: end}, e.signal, e.culture.At))
					activity.add(w.Activity, meanOver(w.Middle, made, e.culture.At))
					for _, p := range w.Points {
						if e.culture.At(p.Hours) > 0.1 && p.Hours < end-1 {
							levels.add(p.PerDensity, e.level(p.Hours))
							activities.add(p.Activity, e.activity(p.Hours))
						}
					}
				}
			}
			middle.check(t, "mid-exponential level", 0.03)
			final.check(t, "final level", 0.03)
			activity.check(t, "mid-exponential activity", 0.1)
			levels.check(t, "level at each reading", 0.03)
			activities.check(t, "activity at each reading", 0.15)
		})
	}
}

func TestTheClocksAreAlignedAndThinCulturesGetNoRatio(t *testing.T) {
	late := synth.TypicalFluorimeter
	late.Delay = 0.15 // in which a culture gains over a tenth
	set, truths := simulate(1, late, synth.Protein{})
	var levels errorsOf
	for i, w := range measure(t, set, reporter.Options{Negative: unlabelled}).Wells[:labelled] {
		levels.add(w.Level, meanOver(w.Middle, truths[i].signal, truths[i].culture.At))
		for _, p := range w.Points {
			if truths[i].culture.At(p.Hours) < 0.015 && !(math.IsNaN(p.PerDensity.Best) && math.IsNaN(p.Activity.Best)) {
				t.Fatalf("a density of %g has a ratio: %+v", p.Density, p)
			}
		}
	}
	levels.check(t, "level", 0.03)
}

func TestUnlabelledCellsHaveNoLevelAndWithoutThemThereIsAWarning(t *testing.T) {
	set, _ := simulate(2, synth.TypicalFluorimeter, synth.Protein{})
	for _, w := range measure(t, set, reporter.Options{Negative: unlabelled}).Wells[labelled:cultures] {
		if !w.IsNegative || !(w.Level.Low < 0 && w.Level.High > 0) {
			t.Errorf("%s: %+v", w.Sample.ID, w.Level)
		}
	}
	bare := measure(t, set, reporter.Options{})
	own := bare.Wells[labelled].FinalLevel.Best
	if !bare.Notes.Has(code.NoNegative) || math.Abs(own/synth.TypicalFluorimeter.OwnPerDensity-1) > 0.03 {
		t.Errorf("the cells' own level is %g, and the notes are %v", own, bare.Notes)
	}
}

func TestUnlabelledCellsStandInForBlanks(t *testing.T) {
	set, truths := simulate(3, synth.TypicalFluorimeter, synth.Protein{})
	set.Samples = set.Samples[:cultures]
	var levels errorsOf
	for i, w := range measure(t, set, reporter.Options{Negative: unlabelled}).Wells[:labelled] {
		levels.add(w.Level, meanOver(w.Middle, truths[i].signal, truths[i].culture.At))
	}
	levels.check(t, "level", 0.03)
}

func TestAPlateThatWasReadOnceHasFinalLevels(t *testing.T) {
	set, truths := simulate(4, synth.TypicalFluorimeter, synth.Protein{})
	set = set.Map(func(s curve.Series) curve.Series { return s.Since(s.End()) })
	signal, err := reporter.MeasureEndpoints(densityOf(t, set), synth.Green, reporter.Options{Negative: unlabelled})
	if err != nil {
		t.Fatal(err)
	}
	var levels errorsOf
	for i, w := range signal.Wells[:labelled] {
		levels.add(w.FinalLevel, truths[i].level(w.Points[0].Hours))
	}
	levels.check(t, "level", 0.03)
}

func TestUnlabelledCellsOfAnotherPlateLoseTheirOwnMedium(t *testing.T) {
	set, truths := simulate(4, synth.TypicalFluorimeter, synth.Protein{})
	set = set.Map(func(s curve.Series) curve.Series { return s.Since(s.End()) })
	for i := range set.Samples {
		sample := &set.Samples[i]
		sample.Plate = "first"
		if i >= labelled && i < wells-3 {
			sample.Plate = "second"
			sample.Series[synth.Green].Value[0] += 20000
		}
	}
	signal, err := reporter.MeasureEndpoints(densityOf(t, set), synth.Green, reporter.Options{Negative: unlabelled})
	if err != nil {
		t.Fatal(err)
	}
	w := signal.Wells[0]
	if truth := truths[0].level(w.Points[0].Hours); math.Abs(w.FinalLevel.Best/truth-1) > 0.03 || len(signal.Notes) != 1 {
		t.Errorf("the level is %g and not %g; the notes are %v", w.FinalLevel.Best, truth, signal.Notes)
	}
}

func TestASignalThatOverflowsHasNoFinalLevel(t *testing.T) {
	set, _ := simulate(5, synth.TypicalFluorimeter, synth.Protein{})
	whole := set.Samples[0].Series[synth.Green]
	cut := whole.Until(13)
	cut.Overflow = whole.Time[cut.Len():]
	set.Samples[0].Series[synth.Green] = cut
	w := measure(t, set, reporter.Options{Negative: unlabelled}).Wells[0]
	if !math.IsNaN(w.FinalLevel.Best) || math.IsNaN(w.Level.Best) {
		t.Errorf("the levels are %+v and %+v", w.Level, w.FinalLevel)
	}
}

func TestARatioNeedsItsSecondReporter(t *testing.T) {
	set, _ := simulate(6, synth.TypicalFluorimeter, synth.Protein{})
	signal := measure(t, set, reporter.Options{Negative: unlabelled})
	for i, w := range signal.Over(signal).Wells[:cultures] {
		if isLabelled := i < labelled; isLabelled && w.Level.Best != 1 || !isLabelled && !math.IsNaN(w.Level.Best) {
			t.Errorf("%s: %+v", w.Sample.ID, w.Level)
		}
	}
}
