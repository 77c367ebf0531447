package growth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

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

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*math.Abs(want) }

var typical = synth.Culture{Rate: 0.8, Lag: 2, Inoculum: 0.01, Capacity: 1}

// plate reads the cultures, and then as many sterile wells as asked.
func plate(rng *rand.Rand, reader synth.Reader, cultures []synth.Culture, sterile int, named bool) *curve.Set {
	set := synth.Plate(slice.Map(slices.Concat(cultures, make([]synth.Culture, sterile)), func(c synth.Culture) curve.Series { return reader.Read(rng, c.At) }))
	for i := len(cultures); named && i < len(cultures)+sterile/2; i++ {
		set.Samples[i].Blank = true
	}
	return set
}

func TestKnownRatesAreRecoveredAndSterileWellsGetNone(t *testing.T) {
	for _, background := range []struct {
		name    string
		sterile int
		named   bool
	}{{"named blanks", 24, true}, {"unnamed sterile wells", 24, false}, {"no sterile wells", 0, false}} {
		for _, inoculum := range []float64{0.001, 0.007, 0.025} {
			rng := rand.New(rand.NewPCG(1, uint64(1000*inoculum)))
			cultures := slice.Map(make([]int, 300), func(int) synth.Culture {
				return synth.Culture{
					Rate: synth.Between(rng, 0.4, 1.4), Lag: synth.Between(rng, 0, 4), Inoculum: inoculum * synth.Between(rng, 0.7, 1.3), Capacity: synth.Between(rng, 0.5, 1.3),
				}
			})
			_, traits := analyse(t, plate(rng, synth.Typical, cultures, background.sterile, background.named), Correction{}, Options{})
			var errors, lagErrors []float64
			for i, got := range traits {
				if i >= len(cultures) {
					if !math.IsNaN(got.Rate) || !math.IsNaN(got.Lag) || got.Flags&(Blank|NoGrowth) == 0 {
						t.Errorf("%s: a sterile well got %+v", background.name, got)
					}
					continue
				}
				errors = append(errors, math.Abs(got.Rate/cultures[i].Rate-1))
				if !math.IsNaN(got.Lag) {
					lagErrors = append(lagErrors, math.Abs(got.Lag-cultures[i].Lag))
				}
			}
			t.Logf("%s, inoculum %g: rate error median %.1f%%, 95th percentile %.1f%%; %d lags, median error %.2f h",
				background.name, inoculum, 100*stats.Median(errors), 100*stats.Quantile(errors, 0.95), len(lagErrors), stats.Median(lagErrors))
			if slices.ContainsFunc(errors, math.IsNaN) || stats.Median(errors) > 0.08 {
				t.Errorf("%s, inoculum %g: a rate is missing, or the median error is %.3f", background.name, inoculum, stats.Median(errors))
			}
			if inoculum > 0.005 && (len(lagErrors) < 280 || stats.Median(lagErrors) > 0.25) {
				t.Errorf("%s, inoculum %g: the lags are few or far off", background.name, inoculum)
			}
		}
	}
}

func TestNoNoiseDriftOrBubbleMakesARate(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		reader := synth.Reader{Hours: 24, Interval: synth.Between(rng, 0.08, 0.5), Background: synth.Between(rng, 0, 0.2), Noise: synth.Between(rng, 0, 0.004), Offset: 0.003}
		at := synth.Between(rng, 2, 22)
		faults := []func(float64) float64{
			func(float64) float64 { return 0 },
			func(now float64) float64 { return 0.01 * now / 24 },
			func(now float64) float64 { return 0.04 * math.Exp(-2*now) },
			func(now float64) float64 { return 0.15 * max(0, math.Copysign(1, reader.Interval/2-math.Abs(now-at))) },
			func(now float64) float64 { return 0.08 * max(0, math.Copysign(1, now-at)) },
		}
		set := synth.Plate(slice.Map(faults, func(f func(float64) float64) curve.Series { return reader.Read(rng, f) }))
		_, traits := analyse(t, set, Correction{}, Options{})
		for i, got := range traits {
			if !math.IsNaN(got.Rate) || got.Flags&(NoGrowth|NoWindow) == 0 {
				t.Fatalf("fault %d at %v h, %+v: got %+v", i, at, reader, got)
			}
		}
	}
}

func exactly(hours, interval float64, density func(float64) float64) curve.Series {
	var s curve.Series
	for now := 0.0; now <= hours; now += interval {
		s.Time, s.Value = append(s.Time, now), append(s.Value, density(now))
	}
	return s
}

func TestTraitsOfAnExactCurve(t *testing.T) {
	const start, rate, lag, end = 0.01, 0.7, 3.0, 9.0
	density := func(now float64) float64 { return start * math.Exp(rate*(min(max(now, lag), end)-lag)) }
	top := density(end)
	set := synth.Plate([]curve.Series{exactly(20, 0.125, func(now float64) float64 { return 0.1 + density(now) })})
	_, traits := analyse(t, set, Correction{Background: Fixed, Level: 0.1}, Options{})
	got := traits[0]
	for name, pair := range map[string][2]float64{
		"rate": {got.Rate, rate}, "doubling time": {got.DoublingTime(), math.Ln2 / rate}, "lag": {got.Lag, lag}, "maximum": {got.Max, top},
		"yield": {got.Yield, top - start}, "yield at 8 h": {got.YieldAt, density(8) - start}, "half rise": {got.HalfRise, lag + math.Log((top/start+1)/2)/rate},
		"area": {got.Area, start*lag + (top-start)/rate + top*(20-end)},
	} {
		if !near(pair[0], pair[1], 5e-4) || got.Flags != 0 {
			t.Errorf("%s: got %v, want %v (flags %v)", name, pair[0], pair[1], got.Flags)
		}
	}
}

func TestSparseReadingsStillGiveARate(t *testing.T) {
	set := synth.Plate([]curve.Series{{Time: []float64{0, 1, 2, 3, 4, 5, 6, 24}, Value: []float64{0.01, 0.02, 0.04, 0.08, 0.16, 0.3, 0.5, 0.9}}})
	if _, traits := analyse(t, set, Correction{}, Options{}); !near(traits[0].Rate, math.Ln2, 0.01) {
		t.Errorf("got %+v", traits[0])
	}
}

func TestScatterAtHighDensityDoesNotRaiseTheFloor(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	clumpy := func(now float64) float64 { return typical.At(now) * (1 + 0.05*rng.NormFloat64()) }
	set := plate(rng, synth.Typical, make([]synth.Culture, 24), 8, true)
	for _, sample := range set.Samples[:24] {
		sample.Series[synth.Channel] = synth.Typical.Read(rng, clumpy)
	}
	_, traits := analyse(t, set, Correction{}, Options{})
	for _, got := range traits[:24] {
		if !near(got.Rate, typical.Rate, 0.2) || got.Floor > 0.03 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestReadingsTakenByHand(t *testing.T) {
	hours := []float64{0, 1, 2, 3, 4, 5, 6, 8, 24}
	for want, values := range map[[2]float64][]float64{ // by rate and lag
		{1.2, 1}:    {1e5, 1.2e5, 3.5e5, 1.1e6, 4e6, 1.2e7, 4.2e7, 4e8, 2e9},
		{0.7, 0.75}: {0.05, 0.06, 0.12, 0.25, 0.49, 0.95, 1.6, 2.4, 3.1},
	} {
		set := synth.Plate([]curve.Series{{Time: hours, Value: values}})
		set.Samples[0].Well = curve.Well{}
		if _, traits := analyse(t, set, Correction{}, Options{}); !near(traits[0].Rate, want[0], 0.05) || !near(traits[0].Lag, want[1], 0.15) {
			t.Errorf("want %v: got %+v", want, traits[0])
		}
	}
}

func TestEvaporationIsNotGrowth(t *testing.T) {
	rng, reader := rand.New(rand.NewPCG(6, 0)), synth.Typical
	reader.Hours = 72
	set := synth.Plate([]curve.Series{
		reader.Read(rng, func(now float64) float64 { return 0.0009 * now }),
		reader.Read(rng, synth.Culture{Rate: 0.15, Inoculum: 0.003, Capacity: 0.065}.At),
	})
	if _, traits := analyse(t, set, Correction{Background: Fixed, Level: 0.09}, Options{}); traits[0].Flags != NoGrowth|Drift || math.IsNaN(traits[1].Rate) {
		t.Errorf("got %+v", traits)
	}
}

func TestAColouredMediumGetsItsOwnBackground(t *testing.T) {
	for name, describe := range map[string]func(s *curve.Sample, medium string, sterile bool){
		"nothing is named": func(*curve.Sample, string, bool) {},
		"only blanks are":  func(s *curve.Sample, _ string, sterile bool) { s.Blank = sterile },
		"one medium lacks any": func(s *curve.Sample, medium string, sterile bool) {
			s.Meta["medium"], s.Blank = medium, sterile && medium == "LB"
		},
	} {
		rng, dark := rand.New(rand.NewPCG(7, 0)), synth.Typical
		dark.Background = 0.2
		cultures := slices.Repeat([]synth.Culture{typical}, 6)
		set := plate(rng, synth.Typical, cultures, 3, false)
		set.Columns, set.Samples = []string{"medium"}, append(set.Samples, plate(rng, dark, cultures, 3, false).Samples...)
		for i := range set.Samples {
			describe(&set.Samples[i], []string{"LB", "BHI"}[i/9], i%9 >= 6)
		}
		ch, _ := analyse(t, set, Correction{}, Options{})
		for i, c := range ch.Cultures {
			if math.Abs(c.Background-[]float64{0.09, 0.2}[i/9]) > 0.002 {
				t.Fatalf("%s: well %d got %v: %v", name, i, c.Background, ch.Notes)
			}
		}
	}
}

func TestWhatIsSubtracted(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	cultures := slices.Repeat([]synth.Culture{typical}, 12)
	blanked, dry := synth.Typical, synth.Typical
	blanked.Background, dry.Background = 0, 0.04

	contaminated := plate(rng, synth.Typical, cultures, 4, true)
	contaminated.Samples[11].Blank = true
	withDryWells := plate(rng, synth.Typical, cultures, 24, false)
	for _, sample := range withDryWells.Samples[16:] {
		sample.Series[synth.Channel] = dry.Read(rng, synth.Culture{}.At)
	}
	for want, c := range map[string]struct {
		set   *curve.Set
		level float64
	}{
		"median of 2 blanks":            {plate(rng, synth.Typical, cultures, 4, true), 0.09},
		"1 blank grew":                  {contaminated, 0.09},
		"Took 4 wells that stayed flat": {withDryWells, 0.09},
		"less the inoculum":             {plate(rng, synth.Typical, cultures, 0, false), 0.09},
		"already blanked":               {plate(rng, blanked, cultures, 0, false), 0},
	} {
		ch, _ := analyse(t, c.set, Correction{}, Options{})
		level := stats.Median(slice.Map(ch.Cultures[:11], func(c Culture) float64 { return c.Background }))
		if math.Abs(level-c.level) > 0.002 || !strings.Contains(fmt.Sprint(ch.Notes), want) {
			t.Errorf("%s: subtracted %v, and said %v", want, level, ch.Notes)
		}
	}
}

func TestEachPlateAndMediumGetsItsOwnBlanks(t *testing.T) {
	set := synth.Experiment(rand.New(rand.NewPCG(3, 0)))
	byPlate := set.Filter(func(int) bool { return true })
	byPlate.Columns = nil
	for i, sample := range set.Samples {
		byPlate.Samples[i].Plate = sample.Meta["medium"]
	}
	want := map[string]float64{"LB": 0.10, "M9 casamino": 0.09, "M9": 0.08}
	for _, set := range []*curve.Set{set, byPlate} {
		ch, _ := analyse(t, set, Correction{}, Options{})
		for _, c := range ch.Cultures {
			if math.Abs(c.Background-want[c.Sample.Meta["medium"]]) > 0.001 {
				t.Fatalf("%s got %v: %v", c.Sample.ID, c.Background, ch.Notes)
			}
		}
	}
}

func TestWhatCannotBeKnownIsEmptyWithAReason(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	whole := synth.Typical.Read(rng, typical.At)
	clipped, spiked := whole.Until(7), whole
	clipped.Overflow = whole.Time[clipped.Len():]
	spiked.Value = slices.Clone(whole.Value)
	spiked.Value[100] = 3
	unseen := synth.Typical.Read(rng, synth.Culture{Rate: 0.8, Inoculum: 1e-5, Capacity: 1}.At)
	_, traits := analyse(t, synth.Plate([]curve.Series{{}, whole.Until(0), clipped, spiked, unseen, whole.Until(7.5)}), Correction{Background: Fixed, Level: 0.09}, Options{})
	for i, want := range []struct {
		flags Flags
		// whether there is a rate, a lag, a yield, and a yield at 8 h
		has [4]bool
	}{
		{NoData, [4]bool{}},
		{TooFewReadings, [4]bool{}},
		{Overflow, [4]bool{true, true, false, false}},
		{Spike, [4]bool{true, true, true, true}},
		{InoculumUnseen, [4]bool{true, false, true, true}},
		{StillGrowing, [4]bool{true, true, true, false}},
	} {
		got := traits[i]
		if has := [4]bool{!math.IsNaN(got.Rate), !math.IsNaN(got.Lag), !math.IsNaN(got.Yield), !math.IsNaN(got.YieldAt)}; got.Flags != want.flags || has != want.has || got.Max > 1.1 {
			t.Errorf("want %v: got %+v", want.flags, got)
		}
	}
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func TestAnyMixtureOfWellsGetsARateOrAReason(t *testing.T) {
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 9))
		scale, blanks := pick(rng, 1.0, 1, 1000, -1), pick(rng, 0, 0.25, 0.5)
		set := synth.Plate(slice.Map(make([]int, 1+rng.IntN(14)), func(int) curve.Series {
			reader := synth.Reader{Hours: pick(rng, 8.0, 24), Interval: pick(rng, 0.25, 1, 2), Background: pick(rng, -0.05, 0, 0.04, 0.09, 0.2, 0.5), Noise: pick(rng, 0, 0.002, 0.03)}
			c := synth.Culture{Rate: pick(rng, 0, 2*rng.Float64()), Inoculum: synth.Between(rng, 1e-4, 0.1), Capacity: synth.Between(rng, 0.11, 1.2), Decline: pick(rng, 0.0, 1)}
			s := reader.Read(rng, c.At)
			s.Value = slice.Map(s.Value, func(v float64) float64 { return scale * v })
			return s
		}))
		set.Columns = []string{"medium"}
		for i := range set.Samples {
			set.Samples[i].Blank, set.Samples[i].Meta["medium"] = rng.Float64() < blanks, pick(rng, "", "a", "b", "c")
		}
		ch, traits := analyse(t, set, Correction{}, Options{Method: pick(rng, Window, EasyLinear)})
		for i, got := range traits {
			if c := ch.Cultures[i]; math.IsNaN(c.Background+c.Uncertainty+got.Area) || math.IsInf(got.Rate, 0) || got.Rate <= 0 || math.IsNaN(got.Rate) && got.Flags == 0 {
				t.Fatalf("seed %d, well %d: got %+v after %v", seed, i, got, ch.Notes)
			}
		}
	}
}

func TestModelsMatchSciPy(t *testing.T) {
	answers := realdata.Fixture[map[string]struct {
		Times, Values, Fitted, SE []float64
		AIC                       float64
	}](t, "scipy.json")
	for m, model := range Models() {
		want := answers[model.String()]
		_, traits := analyse(t, synth.Plate([]curve.Series{{Time: want.Times, Value: want.Values}}), Correction{Background: Fixed}, Options{Method: model, Fits: Models()})
		fit := traits[0].Fits[m]
		got := slices.DeleteFunc([]Parameter{fit.Rate, fit.Capacity, fit.Start, fit.Lag, fit.Shape}, func(p Parameter) bool { return math.IsNaN(p.Value) })
		for i := range want.Fitted {
			if !near(got[i].Value, want.Fitted[i], 1e-4) || !near(got[i].SE, want.SE[i], 1e-3) {
				t.Errorf("%v, parameter %d: got %v, want %v ± %v", model, i, got[i], want.Fitted[i], want.SE[i])
			}
		}
		if !near(fit.AIC, want.AIC, 1e-6) || traits[0].Rate != fit.Rate.Value || slices.ContainsFunc(traits[0].Fits, func(f Fit) bool { return f.AIC < fit.AIC-4 }) {
			t.Errorf("%v: want AIC %v, and no other model far better; got %+v", model, want.AIC, traits[0])
		}
	}
}

func TestDensityChannels(t *testing.T) {
	sample := curve.Sample{Series: map[string]curve.Series{}}
	set := &curve.Set{Channels: []string{"GFP:485,528", "drug", "pH_Final", "counts", "GFP_per_OD", "Read 3:630", "phage"}, Samples: []curve.Sample{sample}}
	for _, channel := range set.Channels {
		sample.Series[channel] = curve.Series{Time: []float64{0}, Value: []float64{1}}
	}
	sample.Series["counts"].Value[0] = 900
	if got := DensityChannels(set); !slices.Equal(got, []string{"Read 3:630", "drug", "phage"}) {
		t.Errorf("got %q", got)
	}
}
