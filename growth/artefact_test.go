package growth

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// course is what a well adds to its medium's readings, by the hour.
type course = func(hours float64) float64

func sum(courses ...course) course {
	return func(hours float64) float64 {
		total := 0.0
		for _, c := range courses {
			total += c(hours)
		}
		return total
	}
}

func stepAt(from, height float64) course {
	return func(hours float64) float64 { return height * oneIf(hours >= from) }
}

func humpOfHeight(height float64) course {
	return func(hours float64) float64 { return height * math.Exp(-(hours-2.5)*(hours-2.5)) }
}

func fog(hours float64) float64 { return 0.06 * math.Exp(-2*hours) }

func cloud(hours float64) float64 { return -0.06 * math.Expm1(-2*hours) }

func nothing(float64) float64 { return 0 }

// quietReader has half the typical noise, so that one well shows what a correction does.
var quietReader = synth.Reader{Hours: 24, Interval: 1.0 / 6, Background: 0.09, Noise: 0.001}

// plateWith reads some cultures, and then some blanks.
func plateWith(cultures []course, blanks ...course) *curve.Set {
	rng := rand.New(rand.NewPCG(11, 0))
	set := synth.Plate(slice.Map(slices.Concat(cultures, blanks), func(c course) curve.Series {
		return quietReader.Read(rng, c)
	}))
	for i := range blanks {
		set.Samples[len(cultures)+i].Blank = true
	}
	return set
}

func times(n int, c course) []course { return slices.Repeat([]course{c}, n) }

// checkTypical holds a well's traits to those of the typical culture.
func checkTypical(t *testing.T, name string, got Traits) {
	t.Helper()
	if !near(got.Rate, typical.Rate, 0.1) || !near(got.Lag, typical.Lag, 0.25) || !near(got.Yield, 0.99, 0.015) {
		t.Errorf("%s: the rate is %v, the lag %v and the yield %v (%v)", name, got.Rate, got.Lag, got.Yield, got.Flags)
	}
}

func TestAWellsOwnArtefactIsRemoved(t *testing.T) {
	for name, c := range map[string]struct {
		artefact course
		flag     Flags
	}{
		"a bubble in the lag":       {artefact: stepAt(1, 0.04), flag: Jump},
		"a bubble during growth":    {artefact: stepAt(4.5, 0.05), flag: Jump},
		"a bubble on the plateau":   {artefact: sum(stepAt(18, 0.3), stepAt(19, -0.3)), flag: Jump},
		"a bubble that bursts late": {artefact: sum(stepAt(0, 0.05), stepAt(16, -0.05)), flag: Jump},
		"condensation":              {artefact: fog, flag: Condensation},
		"a precipitate":             {artefact: cloud, flag: Precipitate},
	} {
		set := plateWith(append(times(6, typical.At), sum(typical.At, c.artefact), c.artefact), times(4, nothing)...)
		ch, traits := analyse(t, set, Correction{}, Options{})
		checkTypical(t, name, traits[6])
		if traits[6].Flags != c.flag || len(ch.Cultures[6].Artefacts) == 0 {
			t.Errorf("%s: the flags are %v", name, traits[6].Flags)
		}
		if sterile := traits[7]; !sterile.Flags.has(NoGrowth) || math.Abs(sterile.Final) > 0.005 {
			t.Errorf("%s alone: got a final density of %v (%v)", name, sterile.Final, sterile.Flags)
		}
		if _, kept := analyse(t, set, Correction{KeepArtefacts: true}, Options{}); kept[6].Flags.has(c.flag) {
			t.Errorf("%s was removed though it was to be kept", name)
		}
	}
}

func TestCondensationMayHideAPrecipitate(t *testing.T) {
	cultures := slices.Concat(times(1, sum(typical.At, fog, cloud)),
		times(4, sum(typical.At, fog)), times(4, sum(typical.At, cloud)), times(8, typical.At))
	_, traits := analyse(t, plateWith(cultures, times(4, nothing)...), Correction{}, Options{})
	checkTypical(t, "with both", traits[0])
}

func TestFastGrowthIsNoJump(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 0))
	for _, family := range synth.Families() {
		for _, interval := range []float64{1.0 / 12, 1.0 / 4, 1.0 / 2, 1} {
			reader := quietReader
			reader.Interval = interval
			var series []curve.Series
			for _, rate := range []float64{1, 1.5, 2, 3} {
				culture := synth.Culture{Rate: rate, Lag: 2, Inoculum: 0.005, Capacity: 1}
				series = append(series, reader.Read(rng, family.Grow(culture, reader.Hours).Density.At))
			}
			_, traits := analyse(t, synth.Plate(series), trueBackground, Options{})
			for _, got := range traits {
				if got.Flags.has(Artefacts) || !near(got.Yield, 0.995, 0.01) {
					t.Errorf("%v, read every %.2g h: got a yield of %v (%v)", family, interval, got.Yield, got.Flags)
				}
			}
		}
	}
}

func TestASharedHumpIsNoGrowth(t *testing.T) {
	var wells []course
	for k := range 12 {
		wells = append(wells, humpOfHeight(0.1+0.005*float64(k)))
	}
	wells[0], wells[1] = sum(wells[0], typical.At), sum(wells[1], typical.At)
	for _, blanks := range []int{0, 4} {
		set := plateWith(wells[:12-blanks], wells[12-blanks:]...)
		_, traits := analyse(t, set, Correction{Inoculum: typical.Inoculum}, Options{})
		checkTypical(t, "under a hump", traits[0])
		for _, got := range traits[2:] {
			if !got.Flags.has(NoGrowth|Blank) || got.Flags.has(BlankGrew) || !got.Flags.has(Hump) {
				t.Errorf("with %d blanks, a well without cells is flagged %v", blanks, got.Flags)
			}
		}
	}
}

func TestCulturesThatAllLyseHaveNoHump(t *testing.T) {
	lysing := synth.Culture{Rate: 1.2, Inoculum: 0.03, Capacity: 0.3, Decline: 1}
	_, traits := analyse(t, plateWith(append(times(10, lysing.At), typical.At), nothing, nothing), Correction{}, Options{})
	if got := traits[0]; got.Flags.has(Hump) || !near(got.Yield, 0.265, 0.03) {
		t.Errorf("got a yield of %v (%v)", got.Yield, got.Flags)
	}
}

func TestDriftAtTheEdgeIsTakenFromTheEdgeAlone(t *testing.T) {
	wells := times(96, typical.At)
	for i := range wells {
		row, column := i/12, i%12
		if column == 11 {
			wells[i] = nothing
		}
		if row == 0 || row == 7 || column == 0 || column == 11 {
			wells[i] = sum(wells[i], func(hours float64) float64 { return 0.005 * hours })
		}
	}
	set := plateWith(wells)
	for i := range set.Samples {
		set.Samples[i].Blank = set.Samples[i].Well.Column == 12
	}
	_, traits := analyse(t, set, Correction{}, Options{})
	checkTypical(t, "A1", traits[0])
	checkTypical(t, "D6", traits[41])
	if got := traits[11].Flags; got != Blank|Drift {
		t.Errorf("a drifting blank is flagged %v", got)
	}
}

func TestTheStepOfStarvingCellsIsInTheYieldAndNotInTheRate(t *testing.T) {
	starving := func(hours float64) float64 {
		return 0.001*math.Exp(0.55*min(hours, 7)) + 0.1*min(1, max(0, 3*(hours-7)))
	}
	_, traits := analyse(t, plateWith(times(8, starving), times(4, nothing)...), Correction{}, Options{})
	rate := stats.Median(slice.Map(traits[:8], func(got Traits) float64 { return got.RateRange.Best }))
	if !near(rate, 0.55, 0.1) || !near(traits[0].Yield, 0.146, 0.03) {
		t.Errorf("the rate is %v, and the yield %v", rate, traits[0].Yield)
	}
}

// twoPhases grows at 0.35 an hour from 3 h to 8 h, and at 0.6 from 14 h to 16 h.
func twoPhases(hours float64) float64 {
	return 0.02 * math.Exp(0.35*(min(max(hours, 3), 8)-3)+0.6*(min(max(hours, 14), 16)-14))
}

func TestTheLagIsThatOfTheFirstPhase(t *testing.T) {
	_, traits := analyse(t, plateWith(times(1, twoPhases), times(3, nothing)...), Correction{}, Options{})
	if got := traits[0]; !near(got.Rate, 0.6, 0.05) || !near(got.Lag, 3, 0.1) || !got.Flags.has(SecondPhase) {
		t.Errorf("the rate is %v, and the lag %v (%v)", got.Rate, got.Lag, got.Flags)
	}
}

func TestAWellsOwnWindowOverrulesTheSearch(t *testing.T) {
	ch, _ := analyse(t, plateWith(times(3, twoPhases), times(3, nothing)...), Correction{}, Options{})
	ch.Cultures[0].Window = Span{Until: 10}
	ch.Cultures[1].Window = Span{From: 6, Until: 7}
	ch.Cultures[2].Window = Span{From: 10}
	traits, err := Measure(t.Context(), ch.Cultures, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{0.35, 0.35, 0.6} {
		if !near(traits[i].Rate, want, 0.1) {
			t.Errorf("%+v gives a rate of %v", ch.Cultures[i].Window, traits[i].Rate)
		}
	}
}

func TestReadingEverySecondGivesTheSameTraits(t *testing.T) {
	reader := synth.Typical
	reader.Interval = 1.0 / 3600
	set := synth.Plate([]curve.Series{reader.Read(rand.New(rand.NewPCG(13, 0)), sum(typical.At, stepAt(1, 0.04)))})
	_, traits := analyse(t, set, trueBackground, Options{})
	checkTypical(t, "86,401 readings", traits[0])
}
