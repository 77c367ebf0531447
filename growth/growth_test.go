package growth

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/synth"
)

// typical is a culture that is easy to measure.
var typical = synth.Culture{Rate: 0.8, Lag: 2, Inoculum: 0.01, Capacity: 1}

// trueBackground subtracts what synth.Typical adds.
var trueBackground = Correction{Background: Fixed, Level: synth.Typical.Background}

// analyse corrects and measures a simulated plate.
func analyse(t *testing.T, set *curve.Set, c Correction, o Options) (*Channel, []Traits) {
	t.Helper()
	ch, err := Correct(t.Context(), set, synth.Channel, c)
	if err != nil {
		t.Fatal(err)
	}
	traits, err := Measure(t.Context(), ch.Cultures, o)
	if err != nil {
		t.Fatal(err)
	}
	return ch, traits
}

// near reports whether got is within a share of want.
func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*math.Abs(want) }

func typicalCultures(n int) []synth.Culture { return slices.Repeat([]synth.Culture{typical}, n) }

// readPlate reads the cultures, and then so many sterile wells.
func readPlate(rng *rand.Rand, reader synth.Reader, cultures []synth.Culture, sterile int) *curve.Set {
	var series []curve.Series
	for _, c := range slices.Concat(cultures, make([]synth.Culture, sterile)) {
		series = append(series, reader.Read(rng, c.At))
	}
	return synth.Plate(series)
}

// readPlateWithBlanks is readPlate with the typical reader. It names the first half of the sterile wells as blanks.
func readPlateWithBlanks(rng *rand.Rand, cultures []synth.Culture, sterile int) *curve.Set {
	set := readPlate(rng, synth.Typical, cultures, sterile)
	for i := range sterile / 2 {
		set.Samples[len(cultures)+i].Blank = true
	}
	return set
}

func TestDensityChannels(t *testing.T) {
	channels := []string{"GFP:485,528", "drug", "pH_Final", "counts", "GFP_per_OD", "Read 3:630", "phage"}
	sample := curve.Sample{Series: map[string]curve.Series{}}
	for _, channel := range channels {
		sample.Series[channel] = curve.Series{Time: []float64{0}, Value: []float64{1}}
	}
	sample.Series["counts"].Value[0] = 900
	set := &curve.Set{Channels: channels, Samples: []curve.Sample{sample}}
	if got := DensityChannels(set); !slices.Equal(got, []string{"Read 3:630", "drug", "phage"}) {
		t.Errorf("got %q", got)
	}
}

func TestEveryFlagHasItsTextInOrder(t *testing.T) {
	for i, about := range flagTexts {
		if about.flag != 1<<i {
			t.Errorf("row %d, %s, is out of order", i, about.name)
		}
	}
}
