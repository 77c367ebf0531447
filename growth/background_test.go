package growth

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// readerWithBackground returns the typical reader with another background.
func readerWithBackground(level float64) synth.Reader {
	reader := synth.Typical
	reader.Background = level
	return reader
}

func TestAColouredMediumGetsItsOwnBackground(t *testing.T) {
	const cultures, sterile = 6, 3
	backgrounds := map[string]float64{"LB": 0.09, "BHI": 0.2}
	layouts := map[string]func(s *curve.Sample, medium string, isSterile bool){
		"nothing is named": func(*curve.Sample, string, bool) {},
		"only blanks are":  func(s *curve.Sample, _ string, isSterile bool) { s.Blank = isSterile },
		"one medium lacks any": func(s *curve.Sample, medium string, isSterile bool) {
			s.Meta["medium"] = medium
			s.Blank = isSterile && medium == "LB"
		},
	}
	for name, describe := range layouts {
		rng := rand.New(rand.NewPCG(7, 0))
		set := &curve.Set{Channels: []string{synth.Channel}, Columns: []string{"medium"}}
		var want []float64
		for _, medium := range []string{"LB", "BHI"} {
			reader := readerWithBackground(backgrounds[medium])
			for i, sample := range readPlate(rng, reader, typicalCultures(cultures), sterile).Samples {
				describe(&sample, medium, i >= cultures)
				set.Samples = append(set.Samples, sample)
				want = append(want, reader.Background)
			}
		}
		ch, _ := analyse(t, set, Correction{}, Options{})
		for i, c := range ch.Cultures {
			if math.Abs(c.Background-want[i]) > 0.002 {
				t.Fatalf("%s: well %d got %v: %v", name, i, c.Background, ch.Notes)
			}
		}
	}
}

func TestWhatIsSubtracted(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	cultures := typicalCultures(12)

	contaminated := readPlateWithBlanks(rng, cultures, 4)
	contaminated.Samples[11].Blank = true
	withDryWells := readPlate(rng, synth.Typical, cultures, 24)
	for _, sample := range withDryWells.Samples[16:] {
		sample.Series[synth.Channel] = readerWithBackground(0.04).Read(rng, synth.Culture{}.At)
	}
	withBlanks := readPlateWithBlanks(rng, cultures, 4)
	culturesOnly := readPlate(rng, synth.Typical, cultures, 0)
	alreadyBlanked := readPlate(rng, readerWithBackground(0), cultures, 0)

	for _, c := range []struct {
		set   *curve.Set
		level float64
		code  code.Code
		// wells is how many the note names.
		wells int
		words string
	}{
		{set: withBlanks, level: 0.09, code: code.BlanksSubtracted, wells: 2, words: "median of 2 blanks"},
		{set: contaminated, level: 0.09, code: code.BlankGrew, wells: 1, words: "1 blank grew"},
		{set: withDryWells, level: 0.09, code: code.FlatWellsAsBlanks, wells: 4, words: "4 wells that stayed flat"},
		{set: culturesOnly, level: 0.09, code: code.BackgroundEstimated, words: "early growth suggests"},
		{set: alreadyBlanked, level: 0, code: code.NothingSubtracted, words: "already blanked"},
	} {
		ch, _ := analyse(t, c.set, Correction{}, Options{})
		level := stats.Median(slice.Map(ch.Cultures[:11], func(c Culture) float64 { return c.Background }))
		if math.Abs(level-c.level) > 0.002 {
			t.Errorf("%s: subtracted %v, want %v", c.code, level, c.level)
		}
		isExpected := func(n curve.Note) bool {
			return n.Code == c.code && len(n.Samples) == c.wells && strings.Contains(n.Text, c.words)
		}
		if !slices.ContainsFunc(ch.Notes, isExpected) {
			t.Errorf("%s: the notes are %v", c.code, ch.Notes)
		}
	}
}

func TestEachPlateAndMediumGetsItsOwnBlanks(t *testing.T) {
	byColumn := synth.Experiment(rand.New(rand.NewPCG(3, 0)))
	byPlate := &curve.Set{Channels: byColumn.Channels, Samples: slices.Clone(byColumn.Samples)}
	for i, sample := range byPlate.Samples {
		byPlate.Samples[i].Plate = sample.Meta["medium"]
	}
	want := map[string]float64{"LB": 0.10, "M9 casamino": 0.09, "M9": 0.08}
	for _, set := range []*curve.Set{byColumn, byPlate} {
		ch, _ := analyse(t, set, Correction{}, Options{})
		for _, c := range ch.Cultures {
			if math.Abs(c.Background-want[c.Sample.Meta["medium"]]) > 0.001 {
				t.Fatalf("%s got %v: %v", c.Sample.ID, c.Background, ch.Notes)
			}
		}
	}
}
