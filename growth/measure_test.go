package growth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

func TestKnownRatesAreRecoveredAndSterileWellsGetNone(t *testing.T) {
	plates := map[string]func(*rand.Rand, []synth.Culture) *curve.Set{
		"named blanks": func(rng *rand.Rand, cultures []synth.Culture) *curve.Set {
			return readPlateWithBlanks(rng, cultures, 24)
		},
		"unnamed sterile wells": func(rng *rand.Rand, cultures []synth.Culture) *curve.Set {
			return readPlate(rng, synth.Typical, cultures, 24)
		},
	}
	for name, read := range plates {
		for _, inoculum := range []float64{0.001, 0.007, 0.025} {
			if name != "named blanks" && inoculum < 0.005 { // flat wells at the cultures' own level may hold cells
				continue
			}
			t.Run(fmt.Sprintf("%s, inoculum %g", name, inoculum), func(t *testing.T) {
				rng := rand.New(rand.NewPCG(1, uint64(1000*inoculum)))
				cultures := variedCultures(rng, 300, inoculum)
				_, traits := analyse(t, read(rng, cultures), Correction{}, Options{})
				checkRecovery(t, cultures, traits, inoculum)
				for _, got := range traits[len(cultures):] {
					if !math.IsNaN(got.Rate) || !math.IsNaN(got.Lag) || !got.Flags.has(Blank|NoGrowth) {
						t.Errorf("a sterile well got %+v", got)
					}
				}
			})
		}
	}
}

func variedCultures(rng *rand.Rand, n int, inoculum float64) []synth.Culture {
	cultures := make([]synth.Culture, n)
	for i := range cultures {
		cultures[i] = synth.Culture{
			Rate:     synth.Between(rng, 0.4, 1.4),
			Lag:      synth.Between(rng, 0, 4),
			Inoculum: inoculum * synth.Between(rng, 0.7, 1.3),
			Capacity: synth.Between(rng, 0.5, 1.3),
		}
	}
	return cultures
}

// checkRecovery compares the rates and lags of 300 cultures with the truth.
func checkRecovery(t *testing.T, cultures []synth.Culture, traits []Traits, inoculum float64) {
	t.Helper()
	var rateErrors, lagErrors []float64
	for i, want := range cultures {
		got := traits[i]
		if !math.IsNaN(got.Rate) {
			rateErrors = append(rateErrors, math.Abs(got.Rate/want.Rate-1))
		}
		if !math.IsNaN(got.Lag) {
			lagErrors = append(lagErrors, math.Abs(got.Lag-want.Lag))
		}
	}
	rateError, lagError := stats.Median(rateErrors), stats.Median(lagErrors)
	t.Logf("rate error median %.1f%%, 95th percentile %.1f%%; %d lags, median error %.2f h",
		100*rateError, 100*stats.Quantile(rateErrors, 0.95), len(lagErrors), lagError)
	if len(rateErrors) < 285 || rateError > 0.06 {
		t.Errorf("there are %d rates, and their median error is %.3f", len(rateErrors), rateError)
	}
	inoculumShows := inoculum > 0.005
	if inoculumShows && (len(lagErrors) < 280 || lagError > 0.25) {
		t.Error("the lags are few or far off")
	}
}

func TestNoNoiseDriftOrBubbleMakesARate(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		reader := synth.Reader{
			Hours:      24,
			Interval:   synth.Between(rng, 0.08, 0.5),
			Background: synth.Between(rng, 0, 0.2),
			Noise:      synth.Between(rng, 0, 0.004),
			Offset:     0.003,
		}
		onset := synth.Between(rng, 2, 22)
		drift := func(hours float64) float64 { return 0.01 * hours / 24 }
		fog := func(hours float64) float64 { return 0.04 * math.Exp(-2*hours) }
		spike := func(hours float64) float64 { return 0.15 * oneIf(math.Abs(hours-onset) <= reader.Interval/2) }
		bubble := func(hours float64) float64 { return 0.08 * oneIf(hours >= onset) }
		var series []curve.Series
		for _, fault := range []func(float64) float64{nothing, drift, fog, spike, bubble} {
			series = append(series, reader.Read(rng, fault))
		}
		_, traits := analyse(t, synth.Plate(series), Correction{}, Options{})
		for i, got := range traits {
			if !math.IsNaN(got.Rate) || !got.Flags.has(NoGrowth|NoWindow) {
				t.Fatalf("fault %d at %v h, %+v: got %+v", i, onset, reader, got)
			}
		}
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func TestSparseReadingsStillGiveARate(t *testing.T) {
	readings := curve.Series{
		Time:  []float64{0, 1, 2, 3, 4, 5, 6, 24},
		Value: []float64{0.01, 0.02, 0.04, 0.08, 0.16, 0.3, 0.5, 0.9},
	}
	_, traits := analyse(t, synth.Plate([]curve.Series{readings}), Correction{}, Options{})
	if !near(traits[0].Rate, math.Ln2, 0.01) {
		t.Errorf("got %+v", traits[0])
	}
}

func TestScatterAtHighDensityDoesNotRaiseTheFloor(t *testing.T) {
	const cultures = 24
	rng := rand.New(rand.NewPCG(5, 0))
	clumpy := func(hours float64) float64 { return typical.At(hours) * (1 + 0.05*rng.NormFloat64()) }
	set := readPlateWithBlanks(rng, make([]synth.Culture, cultures), 8)
	for _, sample := range set.Samples[:cultures] {
		sample.Series[synth.Channel] = synth.Typical.Read(rng, clumpy)
	}
	_, traits := analyse(t, set, Correction{}, Options{})
	for _, got := range traits[:cultures] {
		if !near(got.Rate, typical.Rate, 0.2) || got.Floor > 0.03 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestReadingsTakenByHand(t *testing.T) {
	hours := []float64{0, 1, 2, 3, 4, 5, 6, 8, 24}
	for _, c := range []struct {
		rate   float64
		lag    float64
		values []float64
	}{
		{rate: 1.2, lag: 1, values: []float64{1e5, 1.2e5, 3.5e5, 1.1e6, 4e6, 1.2e7, 4.2e7, 4e8, 2e9}},
		{rate: 0.7, lag: 0.75, values: []float64{0.05, 0.06, 0.12, 0.25, 0.49, 0.95, 1.6, 2.4, 3.1}},
	} {
		set := synth.Plate([]curve.Series{{Time: hours, Value: c.values}})
		set.Samples[0].Well = curve.Well{}
		_, traits := analyse(t, set, Correction{}, Options{})
		if got := traits[0]; !near(got.Rate, c.rate, 0.05) || !near(got.Lag, c.lag, 0.15) {
			t.Errorf("want a rate of %v and a lag of %v: got %+v", c.rate, c.lag, got)
		}
	}
}

func TestEvaporationIsNotGrowth(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 0))
	reader := synth.Typical
	reader.Hours = 72
	evaporating := reader.Read(rng, func(hours float64) float64 { return 0.0009 * hours })
	slowGrower := reader.Read(rng, synth.Culture{Rate: 0.15, Inoculum: 0.003, Capacity: 0.065}.At)
	_, traits := analyse(t, synth.Plate([]curve.Series{evaporating, slowGrower}), trueBackground, Options{})
	if traits[0].Flags != NoGrowth|Drift {
		t.Errorf("the evaporating well got %+v", traits[0])
	}
	if math.IsNaN(traits[1].Rate) {
		t.Errorf("the slow grower got %+v", traits[1])
	}
}

func TestWhatCannotBeKnownIsEmptyWithAReason(t *testing.T) {
	// known says which values are not NaN.
	type known struct {
		rate    bool
		lag     bool
		yield   bool
		yieldAt bool
	}
	rng := rand.New(rand.NewPCG(4, 0))
	whole := synth.Typical.Read(rng, typical.At)
	clipped := whole.Until(7)
	clipped.Overflow = whole.Time[clipped.Len():]
	spiked := curve.Series{Time: whole.Time, Value: slices.Clone(whole.Value)}
	spiked.Value[100] = 3
	dilute := synth.Typical.Read(rng, synth.Culture{Rate: 0.8, Inoculum: 1e-5, Capacity: 1}.At)

	type well struct {
		readings curve.Series
		flags    Flags
		known    known
	}
	wells := []well{
		{readings: curve.Series{}, flags: NoData},
		{readings: whole.Until(0), flags: TooFewReadings},
		{readings: clipped, flags: Overflow, known: known{rate: true, lag: true}},
		{readings: spiked, flags: Spike, known: known{rate: true, lag: true, yield: true, yieldAt: true}},
		{readings: dilute, flags: InoculumUnseen, known: known{rate: true, yield: true, yieldAt: true}},
		{readings: whole.Until(7.5), flags: StillGrowing, known: known{rate: true, lag: true, yield: true}},
	}
	set := synth.Plate(slice.Map(wells, func(w well) curve.Series { return w.readings }))
	_, traits := analyse(t, set, trueBackground, Options{})
	for i, want := range wells {
		got := traits[i]
		gotKnown := known{
			rate:    !math.IsNaN(got.Rate),
			lag:     !math.IsNaN(got.Lag),
			yield:   !math.IsNaN(got.Yield),
			yieldAt: !math.IsNaN(got.YieldAt),
		}
		if got.Flags != want.flags || gotKnown != want.known || got.Max > 1.1 {
			t.Errorf("want %v: got %+v", want.flags, got)
		}
	}
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// oddPlate returns a few wells that have nothing in common but their unit, which may be negative.
func oddPlate(rng *rand.Rand) *curve.Set {
	scale := pick(rng, 1.0, 1, 1000, -1)
	blankShare := pick(rng, 0, 0.25, 0.5)
	series := make([]curve.Series, 1+rng.IntN(14))
	for i := range series {
		reader := synth.Reader{
			Hours:      pick(rng, 8.0, 24),
			Interval:   pick(rng, 0.25, 1, 2),
			Background: pick(rng, -0.05, 0, 0.04, 0.09, 0.2, 0.5),
			Noise:      pick(rng, 0, 0.002, 0.03),
		}
		culture := synth.Culture{
			Rate:     pick(rng, 0, 2*rng.Float64()),
			Inoculum: synth.Between(rng, 1e-4, 0.1),
			Capacity: synth.Between(rng, 0.11, 1.2),
			Decline:  pick(rng, 0.0, 1),
		}
		series[i] = reader.Read(rng, culture.At)
		series[i].Value = slice.Map(series[i].Value, func(v float64) float64 { return scale * v })
	}
	set := synth.Plate(series)
	set.Columns = []string{"medium"}
	for i := range set.Samples {
		set.Samples[i].Blank = rng.Float64() < blankShare
		set.Samples[i].Meta["medium"] = pick(rng, "", "a", "b", "c")
	}
	return set
}

func TestAnyMixtureOfWellsGetsARateOrAReason(t *testing.T) {
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 9))
		set := oddPlate(rng)
		ch, traits := analyse(t, set, Correction{}, Options{Method: pick(rng, Window, EasyLinear)})
		for i, got := range traits {
			c := ch.Cultures[i]
			uncorrected := math.IsNaN(c.Background + c.Uncertainty + got.Area)
			impossibleRate := math.IsInf(got.Rate, 0) || got.Rate <= 0
			unexplained := math.IsNaN(got.Rate) && got.Flags == 0
			if uncorrected || impossibleRate || unexplained {
				t.Fatalf("seed %d, well %d: got %+v after %v", seed, i, got, ch.Notes)
			}
		}
	}
}
