package growth

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/synth"
)

// simulatedWell is a well before it is read.
type simulatedWell struct {
	position curve.Well
	culture  synth.Culture
	// extra is added to the culture's density, by the hour.
	extra func(hours float64) float64
}

// fault changes any of a plate's wells.
type fault func(*simulatedWell)

// onlyIn limits a fault to the well of the given name.
func onlyIn(name string, planted fault) fault {
	return func(w *simulatedWell) {
		if w.position.String() == name {
			planted(w)
		}
	}
}

// adding returns the fault that adds to a well's density.
func adding(extra func(hours float64) float64) fault {
	return func(w *simulatedWell) { w.extra = extra }
}

// reviewedFaults returns each well's Faults on a plate with a strain in each row's half, and blanks in G7 to G12.
func reviewedFaults(t *testing.T, seed uint64, planted fault) map[string]Flags {
	t.Helper()
	const (
		replicates     = 6
		blankCondition = 13
	)
	rng := rand.New(rand.NewPCG(seed, 0))
	jitter := func(sd float64) float64 { return math.Exp(sd * rng.NormFloat64()) }
	reader := synth.Typical
	reader.Offset = 0.001
	set := synth.Plate(make([]curve.Series, 96))
	conditions := map[string]int{}
	var strain synth.Culture
	for i := range set.Samples {
		if i%replicates == 0 {
			strain = synth.Culture{
				Rate:     synth.Between(rng, 0.5, 1.3),
				Lag:      synth.Between(rng, 0, 3),
				Inoculum: 0.01,
				Capacity: synth.Between(rng, 0.5, 1.3),
			}
		}
		sample := &set.Samples[i]
		w := simulatedWell{position: sample.Well, culture: strain, extra: func(float64) float64 { return 0 }}
		w.culture.Rate *= jitter(0.03)
		w.culture.Lag *= jitter(0.1)
		w.culture.Capacity *= jitter(0.03)
		if condition := i / replicates; condition == blankCondition {
			sample.Blank = true
			w.culture = synth.Culture{}
		} else {
			conditions[sample.ID] = condition
		}
		planted(&w)
		density := func(hours float64) float64 { return w.culture.At(hours) + w.extra(hours) }
		sample.Series[synth.Channel] = reader.Read(rng, density)
	}

	ch, traits := analyse(t, set, Correction{}, Options{})
	Review(ch, traits, conditions)
	faults := map[string]Flags{}
	for i, c := range ch.Cultures {
		faults[c.Sample.ID] = traits[i].Flags & Faults
	}
	return faults
}

func TestCleanWellsAreSeldomFlagged(t *testing.T) {
	const (
		plates = 20
		wells  = 96 * plates
	)
	flagged := 0
	for seed := range uint64(plates) {
		for _, faults := range reviewedFaults(t, seed, func(*simulatedWell) {}) {
			if faults != 0 {
				flagged++
			}
		}
	}
	t.Logf("%d of %d", flagged, wells)
	if flagged > wells/100 {
		t.Error("too many are flagged")
	}
}

func TestEachFlagFindsItsFault(t *testing.T) {
	contaminant := adding(synth.Culture{Rate: 0.8, Lag: 10, Inoculum: 1e-3, Capacity: 0.4}.At)
	lateGrowth := adding(synth.Culture{Rate: 1, Lag: 14, Inoculum: 0.002, Capacity: 0.5}.At)
	spike := adding(func(hours float64) float64 { return 0.4 * math.Exp(-1e3*(hours-20)*(hours-20)) })
	bubble := adding(func(hours float64) float64 { return 0.15 * oneIf(hours >= 2) })
	evaporation := func(w *simulatedWell) {
		w.culture.Rate = 0
		w.extra = func(hours float64) float64 { return 0.002 * hours }
	}
	slowGrowth := func(w *simulatedWell) { w.culture.Rate *= 0.6 }
	poorEdges := func(w *simulatedWell) {
		if at := w.position; at.Row == 1 || at.Row == 8 || at.Column == 1 || at.Column == 12 {
			w.culture.Capacity *= 0.88
		}
	}
	weakGrowthAndScatteredWells := func(w *simulatedWell) {
		w.culture.Capacity /= 5
		w.culture.Inoculum *= 3
		offset := 0.02 * float64((w.position.Row+w.position.Column)%3-1)
		w.extra = func(float64) float64 { return offset }
	}
	for _, c := range []struct {
		flag    Flags
		well    string
		planted fault
	}{
		{flag: BlankGrew, well: "G8", planted: onlyIn("G8", contaminant)},
		{flag: Spike, well: "C3", planted: onlyIn("C3", spike)},
		{flag: Jump, well: "C3", planted: onlyIn("C3", bubble)},
		{flag: Drift, well: "C3", planted: onlyIn("C3", evaporation)},
		{flag: OddReplicate, well: "C3", planted: onlyIn("C3", slowGrowth)},
		{flag: SecondPhase, well: "C3", planted: onlyIn("C3", lateGrowth)},
		{flag: EdgeEffect, well: "H5", planted: poorEdges},
		{flag: BackgroundSensitive, well: "C3", planted: weakGrowthAndScatteredWells},
	} {
		for seed := range uint64(4) {
			if got := reviewedFaults(t, seed, c.planted)[c.well]; !got.has(c.flag) {
				t.Errorf("%v, seed %d: got %q", c.flag, seed, got)
			}
		}
	}
}
