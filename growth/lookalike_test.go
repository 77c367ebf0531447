package growth

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/synth"
)

// These are cultures that look like a flaw of the plate, and are none.

func TestWhatCellsDoIsNoArtefact(t *testing.T) {
	dense := synth.Culture{Rate: 1, Inoculum: 0.2, Capacity: 0.4}
	for name, c := range map[string]struct {
		cells course
		// final is the density at the end of the run, less the start.
		final float64
	}{
		"growth from a dense start": {cells: dense.At, final: 0.2},
		"a dense culture killed":    {cells: func(hours float64) float64 { return 0.3 * math.Exp(-hours) }, final: -0.3},
		"lysis within minutes": {cells: func(hours float64) float64 {
			return typical.At(hours) * math.Exp(-8*max(0, hours-7))
		}, final: -0.01},
	} {
		set := plateWith(append(times(6, typical.At), c.cells), times(4, nothing)...)
		_, traits := analyse(t, set, Correction{}, Options{})
		if got := traits[6]; got.Flags.has(Artefacts) || math.Abs(got.Final-c.final) > 0.005 {
			t.Errorf("%s: got a final density of %v (%v)", name, got.Final, got.Flags)
		}
	}
}

func TestSlowGrowersAreNoDrift(t *testing.T) {
	creeping := func(hours float64) float64 { return 0.01 + 0.003*hours }
	_, traits := analyse(t, plateWith(append(times(6, typical.At), times(6, creeping)...)), Correction{}, Options{})
	if got := traits[0]; !near(got.Yield, 0.99, 0.015) {
		t.Errorf("the others' yield is %v (%v)", got.Yield, got.Flags)
	}
}

func TestASlowContaminantIsNoDrift(t *testing.T) {
	contaminant := synth.Culture{Rate: 0.2, Inoculum: 0.01, Capacity: 0.2}
	set := plateWith(times(6, typical.At), nothing, nothing, nothing, contaminant.At)
	_, traits := analyse(t, set, Correction{}, Options{})
	checkTypical(t, "beside it", traits[0])
	if got := traits[9]; !got.Flags.has(BlankGrew) {
		t.Errorf("the blank's flags are %v", got.Flags)
	}
}

func TestTwoPhasesOfGrowthDoNotDiscreditTheBlanks(t *testing.T) {
	first := synth.Culture{Rate: 0.8, Lag: 1, Inoculum: 0.005, Capacity: 0.2}
	second := synth.Culture{Rate: 0.4, Lag: 8, Inoculum: 0.02, Capacity: 0.9}
	diauxic := func(hours float64) float64 { return first.At(hours) + second.At(hours) - second.Inoculum }
	_, traits := analyse(t, plateWith(times(8, diauxic), times(4, nothing)...), Correction{}, Options{})
	if got := traits[0]; got.Flags.has(BelowBlank) || !near(got.Rate, first.Rate, RateTolerance) {
		t.Errorf("got a rate of %v (%v)", got.Rate, got.Flags)
	}
}

func TestADenserStrainIsNoTintOfItsDoses(t *testing.T) {
	dense := synth.Culture{Rate: 0.8, Lag: 2, Inoculum: 0.08, Capacity: 1}
	// Only the sparse strain grows with the drug, so the cultures that have it start lowest.
	cultures := slices.Concat(times(24, dense.At), times(12, typical.At))
	strains := slices.Concat(slices.Repeat([]string{"dense"}, 24), slices.Repeat([]string{"sparse"}, 12))
	doses := slices.Concat(slices.Repeat([]string{"0"}, 28), slices.Repeat([]string{"1"}, 8))
	set := plateWith(cultures, times(4, nothing)...)
	set.Columns = []string{"strain", "dose"}
	for i := range cultures {
		set.Samples[i].Meta["strain"] = strains[i]
		set.Samples[i].Meta["dose"] = doses[i]
	}
	ch, traits := analyse(t, set, Correction{}, Options{})
	if got := ch.Cultures[0].Background; !near(got, quietReader.Background, 0.02) || traits[0].Flags != 0 {
		t.Errorf("got a background of %v (%v)", got, traits[0].Flags)
	}
}

// readHourly measures a dozen like cultures that are read once an hour.
func readHourly(t *testing.T, c synth.Culture, hours float64) []Traits {
	t.Helper()
	const cultures = 12
	rng := rand.New(rand.NewPCG(13, 0))
	reader := synth.Reader{Hours: hours, Interval: 1, Background: 0.09, Noise: 0.002}
	var series []curve.Series
	for range cultures {
		series = append(series, reader.Read(rng, c.At))
	}
	_, traits := analyse(t, synth.Plate(series), trueBackground, Options{})
	return traits
}

func TestHourlyReadingsSuitASlowCulture(t *testing.T) {
	slow := synth.Culture{Rate: 0.06, Lag: 10, Inoculum: 0.01, Capacity: 1}
	for _, got := range readHourly(t, slow, 200) {
		if !near(got.Rate, slow.Rate, RateTolerance) {
			t.Errorf("got a rate of %v (%v)", got.Rate, got.Flags)
		}
	}
}

func TestHourlyReadingsGiveABriefCultureOnlyARange(t *testing.T) {
	brief := synth.Culture{Rate: 1.1, Lag: 2, Inoculum: 0.01, Capacity: 0.25}
	steepest := brief.Rate * (1 - brief.Inoculum/brief.Capacity)
	for _, got := range readHourly(t, brief, 24) {
		if !math.IsNaN(got.Rate) || !holds(got.RateRange, steepest) {
			t.Errorf("got a rate of %v, in %+v", got.Rate, got.RateRange)
		}
	}
}
