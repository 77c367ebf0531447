package growth

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// sleepy is a culture with a heavy inoculum and a gradual lag, whose dormant cells look like medium.
var sleepy = synth.Gradual.Grow(synth.Culture{Rate: 0.8, Lag: 2, Inoculum: 0.03, Capacity: 1}, 24)

func holds(r Range, truth float64) bool { return r.Low <= truth && truth <= r.High }

// withMedium gives each sample of a set a value in the column "medium".
func withMedium(set *curve.Set, mediumOf func(i int) string) *curve.Set {
	set.Columns = []string{"medium"}
	for i := range set.Samples {
		set.Samples[i].Meta["medium"] = mediumOf(i)
	}
	return set
}

func TestWithoutASoundBlankThereIsOnlyARangeUntilTheInoculumIsGiven(t *testing.T) {
	cultures := times(8, sleepy.Density.At)
	dyed := times(8, sum(sleepy.Density.At, stepAt(0, 0.05)))
	twoMedia := withMedium(plateWith(append(dyed, cultures...), times(4, nothing)...), func(i int) string {
		if i < len(dyed) {
			return "dyed"
		}
		return "plain"
	})
	for cause, set := range map[Flags]*curve.Set{
		BackgroundEstimated: plateWith(cultures),
		BelowBlank:          plateWith(cultures, times(4, stepAt(0, 0.04))...),
		NoOwnBlank:          twoMedia,
	} {
		_, traits := analyse(t, set, Correction{}, Options{})
		got := traits[0]
		if !math.IsNaN(got.Rate) || got.Flags != cause|BackgroundSensitive {
			t.Errorf("%v: got a rate of %v (%v)", cause, got.Rate, got.Flags)
		}
		if !holds(got.RateRange, sleepy.Rate) || !holds(got.LagRange, sleepy.Lag) || !near(got.MaxSlope, 0.2, 0.05) {
			t.Errorf("%v: got %+v, %+v and a slope of %v", cause, got.RateRange, got.LagRange, got.MaxSlope)
		}
		_, traits = analyse(t, set, Correction{Inoculum: 0.03}, Options{})
		if got := traits[0]; !near(got.Rate, sleepy.Rate, 0.07) || !near(got.Lag, sleepy.Lag, 0.3) || got.Flags != 0 {
			t.Errorf("%v, with the inoculum: got a rate of %v and a lag of %v (%v)", cause, got.Rate, got.Lag, got.Flags)
		}
	}
}

func TestFlatWellsThatMayBeDryOrInoculatedGiveNoWrongRate(t *testing.T) {
	for name, flat := range map[string]course{"dry": stepAt(0, -0.05), "killed": stepAt(0, 0.03)} {
		_, traits := analyse(t, plateWith(append(times(8, sleepy.Density.At), times(8, flat)...)), Correction{}, Options{})
		if got := traits[0]; !math.IsNaN(got.Rate) || !holds(got.RateRange, sleepy.Rate) {
			t.Errorf("%s: got %v, in %+v", name, got.Rate, got.RateRange)
		}
	}
}

func TestAPositionIsNoReasonForAnotherBackground(t *testing.T) {
	set := plateWith(times(3, typical.At), stepAt(0, -0.004), nothing, stepAt(0, 0.004))
	set.Columns = []string{"Row"}
	for i := range set.Samples {
		set.Samples[i].Meta["Row"] = strconv.Itoa(i % 3)
	}
	ch, _ := analyse(t, set, Correction{}, Options{})
	if first, last := ch.Cultures[0].Background, ch.Cultures[2].Background; first != last {
		t.Errorf("got backgrounds of %v and %v", first, last)
	}
}

func TestTheRangesOfAModelIncludeTheWellsOffset(t *testing.T) {
	const plates, cultures = 12, 12
	culture := synth.Culture{Rate: 0.8, Lag: 3, Inoculum: 0.01, Capacity: 1}
	curveOfCulture := func(hours float64) float64 { // Baranyi's
		unlimited := 1 + math.Exp(culture.Rate*(hours-culture.Lag)) - math.Exp(-culture.Rate*culture.Lag)
		return 1 / (1 + (1/culture.Inoculum-1)/unlimited)
	}
	reader := synth.Typical
	reader.Offset = 0.005
	rng := rand.New(rand.NewPCG(14, 0))
	var ratesCovered, lagsCovered float64
	for range plates {
		set := readPlate(rng, reader, nil, 20)
		for i, sample := range set.Samples {
			set.Samples[i].Blank = i >= cultures
			if i < cultures {
				sample.Series[synth.Channel] = reader.Read(rng, curveOfCulture)
			}
		}
		_, traits := analyse(t, set, Correction{}, Options{Fits: []Method{Baranyi}})
		for _, got := range traits[:cultures] {
			ratesCovered += oneIf(holds(got.Fits[0].Rate.Range, culture.Rate)) / (plates * cultures)
			lagsCovered += oneIf(holds(got.Fits[0].Lag.Range, culture.Lag)) / (plates * cultures)
		}
	}
	t.Logf("the ranges hold %.0f%% of the rates and %.0f%% of the lags", 100*ratesCovered, 100*lagsCovered)
	if ratesCovered < 0.9 || lagsCovered < 0.9 {
		t.Error("that is too few")
	}
}

func TestAStepGetsNoRateFromAModel(t *testing.T) {
	_, traits := analyse(t, plateWith(times(1, stepAt(8, 0.6)), nothing), Correction{}, Options{Method: Baranyi})
	if got := traits[0]; !math.IsNaN(got.Rate) || got.Flags != NoGrowth|Jump {
		t.Errorf("got a rate of %v (%v)", got.Rate, got.Flags)
	}
}

func TestAnInoculumAboveTheFirstReadingsIsRefused(t *testing.T) {
	_, err := Correct(t.Context(), plateWith(times(4, typical.At)), synth.Channel, Correction{Inoculum: 0.5})
	if err == nil || curve.AsError(err).Code != code.BadOption {
		t.Errorf("got %v", err)
	}
}

func TestAClockThatStartsBelowZeroGivesTheSameRate(t *testing.T) {
	set := plateWith(times(6, typical.At), times(4, nothing)...)
	_, fromZero := analyse(t, set, Correction{}, Options{})
	for _, sample := range set.Samples {
		series := sample.Series[synth.Channel]
		series.Time = slice.Map(series.Time, func(hours float64) float64 { return hours - 10 })
		sample.Series[synth.Channel] = series
	}
	_, shifted := analyse(t, set, Correction{}, Options{})
	if got, want := shifted[0].Rate, fromZero[0].Rate; !near(got, want, 0.02) {
		t.Errorf("got a rate of %v, want %v", got, want)
	}
}

func TestAnOffsetThatARowSharesIsNoInoculum(t *testing.T) {
	const rowLength = 12
	var wells []course
	for _, offset := range []float64{0.02, 0, 0.01, 0.025, 0.005} {
		wells = append(wells, times(rowLength-1, sum(typical.At, stepAt(0, offset)))...)
		wells = append(wells, stepAt(0, offset))
	}
	set := plateWith(wells)
	set.Columns = []string{"strain"}
	for i := range set.Samples {
		sample := &set.Samples[i]
		sample.Meta["strain"] = strconv.Itoa(sample.Well.Row)
		sample.Blank = i >= rowLength && sample.Well.Column == rowLength // the first row has none
	}
	_, traits := analyse(t, set, Correction{}, Options{})
	for i := 0; i < len(traits); i += rowLength {
		checkTypical(t, set.Samples[i].ID, traits[i])
	}
}

func TestAFaintTintIsTakenFromItsOwnMedium(t *testing.T) {
	const tint = 0.004
	for _, media := range []int{2, 4} {
		var cultures, blanks []course
		for medium := range media {
			level := stepAt(0, tint*float64(medium%2))
			cultures = append(cultures, times(6, sum(typical.At, level))...)
			// These scatter too much to show the tint by themselves.
			blanks = append(blanks, sum(level, stepAt(0, -0.002)), sum(level, stepAt(0, 0.002)))
		}
		set := withMedium(plateWith(cultures, blanks...), func(i int) string {
			if i < len(cultures) {
				return strconv.Itoa(i / 6)
			}
			return strconv.Itoa((i - len(cultures)) / 2)
		})
		ch, _ := analyse(t, set, Correction{}, Options{})
		if got := ch.Cultures[6].Background - ch.Cultures[0].Background; !near(got, tint, 0.1) {
			t.Errorf("%d media: the backgrounds differ by %v", media, got)
		}
	}
}
