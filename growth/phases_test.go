package growth_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// phasedCultures is how many cultures a plate has beside its twelve blanks.
const phasedCultures = 84

// traitsOfDensities measures a plate with blanks, on which each culture follows a density that draw returns.
func traitsOfDensities(t *testing.T, seed uint64, reader synth.Reader, draw func(*rand.Rand) func(float64) float64,
) []growth.Traits {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 18))
	series := make([]curve.Series, 96)
	for i := range series {
		density := synth.Culture{}.At
		if i < phasedCultures {
			density = draw(random)
		}
		series[i] = reader.Read(random, density)
	}
	set := synth.Plate(series)
	for i := phasedCultures; i < len(series); i++ {
		set.Samples[i].Blank = true
	}
	channel, err := growth.Correct(t.Context(), set, synth.Channel, growth.Correction{})
	if err != nil {
		t.Fatal(err)
	}
	traits, err := growth.Measure(t.Context(), channel.Cultures, growth.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return traits[:phasedCultures]
}

// coursesAndTraits is traitsOfDensities for courses, on several plates.
func coursesAndTraits(t *testing.T, draw func(*rand.Rand) synth.Course) (courses []synth.Course,
	traits []growth.Traits) {
	t.Helper()
	for seed := range uint64(3) {
		traits = append(traits, traitsOfDensities(t, seed, synth.Typical, func(r *rand.Rand) func(float64) float64 {
			courses = append(courses, draw(r))
			return courses[len(courses)-1].At
		})...)
	}
	return courses, traits
}

func kindsOf(t growth.Traits) []growth.PhaseKind {
	return slice.Map(t.Phases, func(p growth.Phase) growth.PhaseKind { return p.Kind })
}

func movesOf(t growth.Traits) []growth.Phase {
	return slice.Keep(t.Phases, func(p growth.Phase) bool { return p.Kind.Rises() || p.Kind == growth.DeclinePhase })
}

// tally counts how often values lie near the truth, and how often their ranges hold it.
type tally struct {
	all     int
	near    int
	covered int
	worst   float64
}

func (c *tally) add(value float64, r growth.Range, truth, tolerance float64) {
	c.all++
	if math.Abs(value-truth) <= tolerance {
		c.near++
	}
	if r.Low <= truth && truth <= r.High {
		c.covered++
	}
	if off := math.Abs(value-truth) / tolerance; off > c.worst {
		c.worst = off
	}
}

func (c *tally) addRate(p growth.Phase, truth float64) {
	c.add(p.Rate, p.RateRange, truth, 0.1*math.Abs(truth))
}

func (c *tally) check(t *testing.T, name string) {
	t.Helper()
	t.Logf("%s: %+v", name, *c)
	// A window knows its slope to 4%, so noise alone takes a few rates past 10%.
	if c.all == 0 || 100*c.near < 93*c.all || 100*c.covered < 90*c.all {
		t.Errorf("%s: of %d, %d are near the truth, and %d ranges hold it", name, c.all, c.near, c.covered)
	}
}

func TestBothPhasesOfADiauxicCurveAndItsLagAreMeasured(t *testing.T) {
	courses, traits := coursesAndTraits(t, func(r *rand.Rand) synth.Course {
		return synth.Course{Inoculum: 0.015, Stages: []synth.Stage{
			synth.Wait(synth.Between(r, 1, 3)),
			synth.Fold(synth.Between(r, 12, 30), synth.Between(r, 0.5, 1.2)),
			synth.Wait(synth.Between(r, 0.7, 4)),
			synth.Fold(synth.Between(r, 1.6, 3), synth.Between(r, 0.15, 0.6)),
		}}
	})
	var first, second, lag tally
	for i, got := range traits {
		moves, truth := movesOf(got), courses[i].Stages
		if len(moves) != 2 || got.Flags&(growth.SecondPhase|growth.Lysis) != growth.SecondPhase {
			t.Errorf("the phases are %v and the flags %v, for %.2v", kindsOf(got), got.Flags, truth)
			continue
		}
		first.addRate(moves[0], truth[1].Rate)
		second.addRate(moves[1], truth[3].Rate)
		lag.add(got.DiauxicLag.Best, got.DiauxicLag, truth[2].Hours, 0.25)
	}
	first.check(t, "first rate")
	second.check(t, "second rate")
	lag.check(t, "diauxic lag")
}

func TestLysisAndRegrowthAreMeasured(t *testing.T) {
	courses, traits := coursesAndTraits(t, func(r *rand.Rand) synth.Course {
		kept := synth.Between(r, 0.1, 0.4)
		return synth.Course{Inoculum: 0.02, Stages: []synth.Stage{
			synth.Wait(synth.Between(r, 0.5, 2)),
			synth.Fold(synth.Between(r, 15, 40), synth.Between(r, 0.7, 1.2)),
			synth.Fold(kept, synth.Between(r, 0.4, 2.5)),
			synth.Wait(synth.Between(r, 1, 4)),
			synth.Fold(1/kept, synth.Between(r, 0.3, 0.8)),
		}}
	})
	var decline, regrowth, peak, restart tally
	for i, got := range traits {
		moves, truth := movesOf(got), courses[i]
		if len(moves) != 3 || got.Flags&(growth.SecondPhase|growth.Lysis) != growth.Lysis {
			t.Errorf("the phases are %v and the flags %v, for %.2v", kindsOf(got), got.Flags, truth)
			continue
		}
		decline.addRate(moves[1], truth.Stages[2].Rate)
		regrowth.addRate(moves[2], truth.Stages[4].Rate)
		peak.add(got.PeakTime.Best, got.PeakTime, truth.Start(2), 0.25)
		restart.add(got.RegrowthTime.Best, got.RegrowthTime, truth.Start(4), 0.5)
		if got.DeclineRate.Best != -moves[1].RateRange.Best || math.Abs(got.FinalRange.Best/truth.At(24)-1) > 0.03 {
			t.Errorf("%+v: decline %+v, final density %+v", truth, got.DeclineRate, got.FinalRange)
		}
	}
	decline.check(t, "rate of decline")
	regrowth.check(t, "rate of regrowth")
	peak.check(t, "time of the peak")
	restart.check(t, "time of regrowth")
}

func TestASlowDeclineHasItsRateAndIsNoLysis(t *testing.T) {
	courses, traits := coursesAndTraits(t, func(r *rand.Rand) synth.Course {
		return synth.Course{Inoculum: 0.02, Stages: []synth.Stage{
			synth.Fold(synth.Between(r, 20, 50), 1),
			synth.Wait(synth.Between(r, 0, 4)),
			{Hours: 24, Rate: -synth.Between(r, 0.015, 0.03)},
		}}
	})
	var decline tally
	for i, got := range traits {
		if got.Flags&growth.Lysis != 0 || !math.IsNaN(got.RegrowthTime.Best) {
			t.Errorf("%+v has the flags %v", courses[i], got.Flags)
		}
		truth := -courses[i].Stages[2].Rate
		decline.add(got.DeclineRate.Settled(), got.DeclineRate, truth, 0.1*truth)
	}
	decline.check(t, "rate of decline")
}

func TestACultureThatDiesWithoutGrowingHasADecline(t *testing.T) {
	dying := synth.Course{Inoculum: 0.3, Stages: []synth.Stage{synth.Wait(2), synth.Fold(0.1, 0.4)}}
	got := traitsOfDensities(t, 1, synth.Typical, func(*rand.Rand) func(float64) float64 { return dying.At })[0]
	if got.Flags&growth.Lysis == 0 || math.Abs(got.DeclineRate.Best-0.4) > 0.04 {
		t.Errorf("flags %v, phases %.3v", got.Flags, got.Phases)
	}
}

// singlePhase returns a curve of one of several families, none of which pauses or declines.
func singlePhase(r *rand.Rand) func(float64) float64 {
	c := synth.Culture{
		Rate:     synth.Between(r, 0.15, 2),
		Lag:      synth.Between(r, 0, 8),
		Inoculum: synth.Between(r, 0.002, 0.04),
		Capacity: synth.Between(r, 0.1, 1.6),
	}
	folds := math.Log(c.Capacity / c.Inoculum)
	switch r.IntN(4) {
	case 0: // Gompertz
		return func(t float64) float64 {
			return c.Inoculum * math.Exp(folds*math.Exp(-math.Exp(c.Rate*math.E/folds*(c.Lag-t)+1)))
		}
	case 1: // a sudden stop
		return synth.Course{Inoculum: c.Inoculum, Stages: []synth.Stage{
			synth.Wait(c.Lag), synth.Fold(c.Capacity/c.Inoculum, c.Rate),
		}}.At
	case 2: // a culture that creeps on, as air allows
		return func(t float64) float64 { return c.At(t) * (1 + 0.01*t) }
	default:
		return c.At
	}
}

func TestNoSinglePhaseCurveGetsASecondPhaseOrADecline(t *testing.T) {
	for seed, interval := range []float64{1.0 / 30, 1.0 / 12, 1.0 / 6, 1.0 / 6, 1.0 / 6, 0.25, 0.5, 1, 2} {
		reader := synth.Typical
		reader.Interval = interval
		reader.Offset = 0.002
		for _, got := range traitsOfDensities(t, uint64(seed), reader, singlePhase) {
			if len(movesOf(got)) > 1 || got.Flags&(growth.SecondPhase|growth.Lysis) != 0 {
				t.Errorf("read every %.2g h: flags %v, phases %.3v", interval, got.Flags, got.Phases)
			}
			checkPhasesFillTheRun(t, got)
		}
	}
}

func checkPhasesFillTheRun(t *testing.T, got growth.Traits) {
	t.Helper()
	const firstReadingsHours = 0.05 // readings that are minutes apart are taken together
	now := 0.0
	for k, p := range got.Phases {
		if k == 0 && p.Start < firstReadingsHours {
			now = p.Start
		}
		if p.Start != now || p.End < p.Start {
			t.Errorf("a gap or an overlap at %g h in %+v", now, got.Phases)
		}
		now = p.End
	}
	grew := got.Flags&growth.NoGrowth == 0
	if grew && (now < 23.8 || !slices.Contains(kindsOf(got), growth.GrowthPhase)) {
		t.Errorf("flags %v, phases %.3v", got.Flags, got.Phases)
	}
}

func TestAFirstPhaseOnLittleSugarIsAPhase(t *testing.T) {
	_, traits := coursesAndTraits(t, func(r *rand.Rand) synth.Course {
		return synth.Course{Inoculum: 0.008, Stages: []synth.Stage{
			synth.Fold(9, synth.Between(r, 0.7, 1)),
			synth.Wait(synth.Between(r, 2, 3)),
			synth.Fold(12, synth.Between(r, 0.3, 0.5)),
		}}
	})
	missed := slice.Keep(traits, func(got growth.Traits) bool { return len(movesOf(got)) != 2 })
	if len(missed) > len(traits)/20 {
		t.Errorf("%d of %d lack a phase", len(missed), len(traits))
	}
}

func TestACollapseBetweenTwoReadingsGetsNoFalseRate(t *testing.T) {
	const rate = 20
	_, traits := coursesAndTraits(t, func(r *rand.Rand) synth.Course {
		return synth.Course{Inoculum: 0.02, Stages: []synth.Stage{
			synth.Fold(30, synth.Between(r, 0.7, 1.2)),
			synth.Fold(0.1, rate),
		}}
	})
	for _, got := range traits {
		if stated := got.DeclineRate.Settled(); stated < 0.8*rate || got.Flags&growth.Lysis == 0 {
			t.Errorf("the rate is %+v, and the flags are %v", got.DeclineRate, got.Flags)
		}
	}
}
