package growth

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/synth"
)

// fault changes a well's culture, and returns what it adds to its density.
type fault func(well curve.Well, c *synth.Culture) func(t float64) float64

// reviewed returns the flags of a plate with a strain in each row's half, and blanks in G7 to G12.
func reviewed(t *testing.T, seed uint64, planted fault) map[string]Flags {
	t.Helper()
	rng, conditions := rand.New(rand.NewPCG(seed, 0)), map[string]int{}
	reader := synth.Typical
	reader.Offset = 0.001
	jitter := func(sd float64) float64 { return math.Exp(sd * rng.NormFloat64()) }
	set := synth.Plate(make([]curve.Series, 96))
	var strain synth.Culture
	for i := range set.Samples {
		if i%6 == 0 {
			strain = synth.Culture{Rate: synth.Between(rng, 0.5, 1.3), Lag: synth.Between(rng, 0, 3), Inoculum: 0.01, Capacity: synth.Between(rng, 0.5, 1.3)}
		}
		s, c := &set.Samples[i], strain
		c.Rate, c.Lag, c.Capacity = c.Rate*jitter(0.03), c.Lag*jitter(0.1), c.Capacity*jitter(0.03)
		if s.Blank = i/6 == 13; s.Blank {
			c = synth.Culture{}
		} else {
			conditions[s.ID] = i / 6
		}
		extra := planted(s.Well, &c)
		s.Series[synth.Channel] = reader.Read(rng, func(t float64) float64 {
			if extra == nil {
				return c.At(t)
			}
			return c.At(t) + extra(t)
		})
	}
	ch, traits := analyse(t, set, Correction{}, Options{})
	Review(ch, traits, conditions)
	flags := map[string]Flags{}
	for i, c := range ch.Cultures {
		flags[c.Sample.ID] = traits[i].Flags & Faults
	}
	return flags
}

func TestCleanWellsAreSeldomFlagged(t *testing.T) {
	const plates = 20
	flagged := 0
	for seed := range uint64(plates) {
		for _, flags := range reviewed(t, seed, func(curve.Well, *synth.Culture) func(float64) float64 { return nil }) {
			if flags != 0 {
				flagged++
			}
		}
	}
	if t.Logf("%d of %d", flagged, 96*plates); flagged > 96*plates/100 {
		t.Error("too many are flagged")
	}
}

func TestEachFlagFindsItsFault(t *testing.T) {
	in := func(id string, change func(*synth.Culture) func(float64) float64) fault {
		return func(well curve.Well, c *synth.Culture) func(float64) float64 {
			if well.String() == id {
				return change(c)
			}
			return nil
		}
	}
	add := func(extra func(float64) float64) func(*synth.Culture) func(float64) float64 {
		return func(*synth.Culture) func(float64) float64 { return extra }
	}
	for _, c := range []struct {
		flag    Flags
		id      string
		planted fault
	}{
		{BlankGrew, "G8", in("G8", add(synth.Culture{Rate: 0.8, Lag: 10, Inoculum: 1e-3, Capacity: 0.4}.At))},
		{Spike, "C3", in("C3", add(func(t float64) float64 { return 0.4 * math.Exp(-1e3*(t-20)*(t-20)) }))},
		{Jump, "C3", in("C3", add(func(t float64) float64 { return 0.15 * min(1, math.Floor(t/2)) }))},
		{Drift, "C3", in("C3", func(c *synth.Culture) func(float64) float64 {
			c.Rate = 0
			return func(t float64) float64 { return 0.002 * t }
		})},
		{OddReplicate, "C3", in("C3", func(c *synth.Culture) func(float64) float64 { c.Rate *= 0.6; return nil })},
		{SecondPhase, "C3", in("C3", add(synth.Culture{Rate: 1, Lag: 14, Inoculum: 0.002, Capacity: 0.5}.At))},
		{EdgeEffect, "H5", func(well curve.Well, c *synth.Culture) func(float64) float64 {
			if well.Row%7 == 1 || well.Column%11 == 1 {
				c.Capacity *= 0.88
			}
			return nil
		}},
		{BackgroundSensitive, "C3", func(well curve.Well, c *synth.Culture) func(float64) float64 {
			if c.Capacity, c.Inoculum = c.Capacity/5, 3*c.Inoculum; c.Rate == 0 {
				c.Inoculum = 0.02 * float64(well.Column%3-1)
			}
			return nil
		}},
	} {
		for seed := range uint64(4) {
			if got := reviewed(t, seed, c.planted)[c.id]; got&c.flag == 0 {
				t.Errorf("%v, seed %d: got %q", c.flag, seed, got)
			}
		}
	}
}
