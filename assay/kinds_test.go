package assay_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
)

// simulated builds a plate, well by well.
type simulated struct {
	random *rand.Rand
	reader synth.Reader
	set    *curve.Set
}

// newSimulated starts a plate with some blanks. It is read every 20 minutes, which keeps the tests quick.
func newSimulated(seed int, columns ...string) *simulated {
	s := &simulated{random: rand.New(rand.NewPCG(uint64(seed), 18)), reader: synth.Typical}
	s.reader.Interval = 1.0 / 3
	s.set = &curve.Set{Channels: []string{synth.Channel}, Columns: columns}
	for i := range 6 {
		s.add(synth.Culture{}.At)
		s.set.Samples[i].Blank = true
	}
	return s
}

// add takes the well's number in each column.
func (s *simulated) add(density func(float64) float64, values ...float64) {
	id := fmt.Sprint("well ", len(s.set.Samples))
	sample := curve.Sample{ID: id, Name: id, Meta: map[string]string{}}
	sample.Series = map[string]curve.Series{synth.Channel: s.reader.Read(s.random, density)}
	for k, value := range values {
		sample.Meta[s.set.Columns[k]] = fmt.Sprint(value)
	}
	s.set.Samples = append(s.set.Samples, sample)
}

// varied returns a value as it is in one well.
func (s *simulated) varied(value float64) float64 {
	return value * math.Exp(0.03*s.random.NormFloat64())
}

// withYield returns a culture whose rise is a share of a full one's, at all times.
func (s *simulated) withYield(share float64) func(float64) float64 {
	full := synth.Culture{Rate: 0.8, Lag: 1, Inoculum: 0.01, Capacity: 1}
	share = s.varied(share)
	return func(t float64) float64 { return full.Inoculum + share*(full.At(t)-full.Inoculum) }
}

func (s *simulated) design(t *testing.T) *assay.Design {
	t.Helper()
	channel, err := growth.Correct(t.Context(), s.set, synth.Channel, growth.Correction{})
	if err != nil {
		t.Fatal(err)
	}
	traits, err := growth.Measure(t.Context(), channel.Cultures, growth.Options{})
	if err != nil {
		t.Fatal(err)
	}
	d, err := assay.NewDesign(channel.CellSet(s.set.Columns), traits, assay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func (s *simulated) series(t *testing.T, o assay.DoseOptions) *assay.Series {
	t.Helper()
	o.Column = s.set.Columns[0]
	titration, err := s.design(t).Doses(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return titration.Series[0]
}

// twofold returns 0, and then so many doses that double from the lowest.
func twofold(lowest float64, count int) []float64 {
	doses := []float64{0}
	for k := range count {
		doses = append(doses, math.Ldexp(lowest, k))
	}
	return doses
}

// coverage counts the intervals that hold the truth. An open limit holds anything.
type coverage struct {
	all     int
	covered int
	valued  int
}

func (c *coverage) add(e learn.Estimate, truth float64) {
	c.all++
	if !math.IsNaN(e.Value) {
		c.valued++
	}
	if !(e.Low > truth) && !(e.High < truth) {
		c.covered++
	}
}

func (c *coverage) check(t *testing.T, name string) {
	t.Helper()
	t.Logf("%s: %+v", name, *c)
	if 10*c.covered < 9*c.all || 10*c.valued < 9*c.all {
		t.Errorf("%s: of %d, %d have a value and %d intervals hold the truth", name, c.all, c.valued, c.covered)
	}
}

func TestAResponseThatRisesHasAnEC50AndNoMIC(t *testing.T) {
	t.Parallel()
	var ec50s, folds coverage
	for seed := range 60 {
		plate := newSimulated(seed, "dose")
		ec50, fold, slope := synth.Between(plate.random, 4, 16), synth.Between(plate.random, 3, 8),
			synth.Between(plate.random, 1, 3)
		for _, dose := range twofold(0.5, 10) {
			for range 3 {
				plate.add(plate.withYield((1+(fold-1)/(1+math.Pow(ec50/dose, slope)))/fold), dose)
			}
		}
		s := plate.series(t, assay.DoseOptions{})
		if s.Kind != assay.Nutrient || s.MIC.String() != "" {
			t.Errorf("it is a %v with an MIC of %q", s.Kind, s.MIC)
		}
		ec50s.add(s.EC50, ec50)
		folds.add(s.FoldChange, fold)
	}
	ec50s.check(t, "EC50")
	folds.check(t, "fold change")
}

func TestAResponseThatIsStillRisingHasOnlyLimits(t *testing.T) {
	plate := newSimulated(1, "dose")
	for _, dose := range slices.Concat(twofold(1, 6), twofold(1, 6)) {
		plate.add(plate.withYield(0.1+dose/(dose+300)*8), dose)
	}
	s := plate.series(t, assay.DoseOptions{Kind: assay.Inducer})
	if !math.IsNaN(s.EC50.Value) || !math.IsNaN(s.FoldChange.Value) || !slices.Contains(s.Flags, assay.EC50Open) {
		t.Errorf("the EC50 is %v, the fold change %v, and the flags %v", s.EC50, s.FoldChange, s.Flags)
	}
}

func TestADrugThatLengthensTheLagKeepsItsMIC(t *testing.T) {
	plate := newSimulated(1, "dose")
	for _, dose := range slices.Concat(twofold(0.25, 9), twofold(0.25, 9)) {
		plate.add(synth.Culture{Rate: 1, Lag: 1 + 6*dose/(dose+4), Inoculum: 0.03, Capacity: 1}.At, dose)
	}
	lag, _ := assay.ResponseNamed("lag_h")
	s := plate.series(t, assay.DoseOptions{Response: lag})
	if s.MIC.String() != ">64" || math.Abs(s.EC50.Value/4-1) > 0.2 {
		t.Errorf("the MIC is %v, and the EC50 %v", s.MIC, s.EC50)
	}
}

func TestADrugWhoseControlFailedIsNoNutrient(t *testing.T) {
	plate := newSimulated(1, "dose")
	for k, share := range []float64{0, 1, 1, 0.9, 0.5, 0, 0} {
		plate.add(plate.withYield(share), twofold(1, 6)[k])
	}
	if s := plate.series(t, assay.DoseOptions{}); s.Kind != assay.Drug || !slices.Contains(s.Flags, assay.ControlFailed) {
		t.Errorf("it is a %v with the flags %v", s.Kind, s.Flags)
	}
}

func TestMonodsAndHaldanesConstantsAreRecovered(t *testing.T) {
	t.Parallel()
	var muMax, ks, ki coverage
	for seed := range 60 {
		plate := newSimulated(seed, "dose")
		c := synth.Limited{
			MuMax:    synth.Between(plate.random, 0.5, 1),
			Ks:       synth.Between(plate.random, 1, 3),
			Yield:    0.2,
			Inoculum: 0.01,
			Capacity: 1.2,
		}
		if seed%2 == 1 {
			c.Ki = synth.Between(plate.random, 40, 100)
		}
		for _, dose := range twofold(0.25, 10) {
			for range 3 {
				well := c
				well.Dose, well.MuMax = dose, plate.varied(c.MuMax)
				plate.add(well.Course(plate.reader.Hours), dose)
			}
		}
		m := plate.series(t, assay.DoseOptions{}).Monod
		if m == nil || m.IsInhibited != (c.Ki > 0) {
			t.Fatalf("%+v gave %+v", c, m)
		}
		muMax.add(m.MuMax, c.MuMax)
		ks.add(m.Ks, c.Ks)
		if m.IsInhibited {
			ki.add(m.Ki, c.Ki)
		}
	}
	muMax.check(t, "μmax")
	ks.check(t, "Ks")
	ki.check(t, "Ki")
}

func TestTheVirulenceIndexIsTheMeanShareOfTheAreaThatIsLost(t *testing.T) {
	t.Parallel()
	var indices coverage
	full := synth.Course{Inoculum: 0.05, Stages: []synth.Stage{synth.Fold(20, 0.7)}}
	for seed := range 150 {
		plate := newSimulated(seed, "MOI")
		for k, moi := range []float64{0, 0.001, 0.01, 1} {
			lost := []float64{0, 0.1, 0.4, 0.8}[k]
			for range 3 {
				kept := plate.varied(1 - lost)
				plate.add(func(t float64) float64 { return full.Inoculum + kept*(full.At(t)-full.Inoculum) }, moi)
			}
		}
		s := plate.series(t, assay.DoseOptions{})
		// The inoculum's own area is never lost, and the trapezoids span one and two decades.
		until := s.Virulence.Until
		area := (full.At(until)-full.Inoculum)/0.7 + full.At(until)*max(0, until-full.Start(1))
		indices.add(s.Virulence.Index, (1-full.Inoculum*until/area)*(0.25+2*0.6)/3)
		v := s.Virulence
		if s.MIC.String() != "" || math.Abs(v.Until-full.Start(1)) > 0.4 || math.Abs(math.Log10(v.MV50)+1) > 0.4 {
			t.Errorf("the MIC is %q, and the virulence %+v", s.MIC, v)
		}
	}
	indices.check(t, "virulence index")
}

// checkerboard crosses some doses of two drugs, which together leave a share of the growth.
func checkerboard(t *testing.T, seed, replicates int, doses []float64,
	left func(a, b float64) float64) *assay.Checkerboard {
	t.Helper()
	plate := newSimulated(seed, "a", "b")
	for _, a := range doses {
		for _, b := range doses {
			for range replicates {
				plate.add(plate.withYield(left(a, b)), a, b)
			}
		}
	}
	c, err := plate.design(t).Combine(t.Context(), assay.DoseOptions{Column: "a"}, "b")
	if err != nil {
		t.Fatal(err)
	}
	return c.Checkerboards[0]
}

func hill(dose, slope float64) float64 { return 1 / (1 + math.Pow(dose, slope)) }

func TestDrugsThatAddUpAreNeverCalledSynergisticOrAntagonistic(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	verdicts := map[assay.Verdict]int{}
	for seed := range 90 {
		doses := twofold(1, 7)
		if seed%6 == 0 {
			doses = []float64{0, 0.1, 1, 10, 100, 1000}
		}
		halfA, halfB, slope := synth.Between(random, 2, 14), synth.Between(random, 2, 14), synth.Between(random, 1.5, 8)
		if seed%3 == 1 { // both drugs alone only just allow growth at 8, where noise decides
			halfA = 8 / math.Pow(9, 1/slope)
			halfB = halfA
		}
		board := checkerboard(t, seed, 1, doses, func(a, b float64) float64 { return hill(a/halfA+b/halfB, slope) })
		verdicts[board.Verdict]++
	}
	t.Log(verdicts)
	if verdicts[assay.NoInteraction] < 70 || verdicts[assay.NoInteraction]+verdicts[assay.Undetermined] < 90 {
		t.Errorf("the verdicts are %v", verdicts)
	}
}

func TestVerdictsAndTheirIndices(t *testing.T) {
	stops := func(isEnough bool) float64 {
		if isEnough {
			return 0
		}
		return 1
	}
	for name, c := range map[string]struct {
		left func(a, b float64) float64
		want string
	}{
		"synergy": {func(a, b float64) float64 { return stops(a >= 16 || b >= 32 || a >= 2 && b >= 4) },
			"16 32 0.25 synergy"},
		"indifference": {func(a, b float64) float64 { return stops(a >= 16 || b >= 32) }, "16 32 1.03 no interaction"},
		"antagonism":   {func(a, b float64) float64 { return stops(a >= 4+7*b || b >= 32) }, "4 32 >=32.5 antagonism"},
		"an inert helper": {func(a, b float64) float64 { return stops(a >= 16 || a >= 2 && b >= 8) },
			"16 >64 <=0.188 synergy"},
		"an inert partner": {func(a, _ float64) float64 { return stops(a >= 16) }, "16 >64 <=1.01 no interaction"},
		"a bound too wide": {func(a, b float64) float64 { return stops(a >= 16 || a >= 4 && b >= 64) },
			"16 >64 <=0.75 undetermined"},
		"doses too high": {func(a, b float64) float64 { return stops(a >= 1 || b >= 32) }, "<=1 32  undetermined"},
		"no pair grew":   {func(a, b float64) float64 { return stops(a+b >= 2) }, "2 2 <=1 undetermined"},
		"one drug's MIC a dilution lower": {
			func(a, b float64) float64 { return stops(a >= 64 || b >= 32 || a >= 1 && b >= 16) }, "64 32 0.516 no interaction",
		},
		"no effect": {func(float64, float64) float64 { return 1 }, ">64 >64  undetermined"},
		"a contaminant": {
			func(a, b float64) float64 { return stops((a >= 4 || b >= 32) && (a != 32 || b != 2)) }, "4 32 1.03 no interaction",
		},
	} {
		board := checkerboard(t, 1, 1, twofold(1, 7), c.left)
		if got := fmt.Sprintf("%v %v %v %v", board.MICA, board.MICB, board.FICI, board.Verdict); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAVerdictGoesByTheDosesThatWereTested(t *testing.T) {
	for name, c := range map[string]struct {
		doses     []float64
		isStopped func(a, b float64) bool
		want      string
	}{
		"rounded doses": {[]float64{0, 0.016, 0.031, 0.06, 0.12},
			func(a, b float64) bool { return max(a, b) > 0.1 || min(a, b) > 0.03 }, "0.5 synergy"},
		"even steps": {[]float64{0, 10, 20, 30, 40, 50, 60},
			func(a, b float64) bool { return a >= 20 && b >= 30 }, "<=0.694 undetermined"},
		"a gap": {[]float64{0, 1, 8, 16},
			func(a, b float64) bool { return max(a, b) >= 16 || min(a, b) >= 4 }, "<=1 undetermined"},
	} {
		board := checkerboard(t, 1, 1, c.doses, func(a, b float64) float64 {
			if c.isStopped(a, b) {
				return 0
			}
			return 1
		})
		if got := fmt.Sprint(board.FICI, " ", board.Verdict); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnMICAboveTheDosesIsAtLeastTheNextOfTheirSeries(t *testing.T) {
	for want, doses := range map[float64][]float64{8: {0, 1, 2, 4}, 45: {0, 10, 20, 30}, 200: {0, 1, 10, 100}} {
		board := checkerboard(t, 1, 1, doses, func(float64, float64) float64 { return 1 })
		if board.LeastMICA != want || board.LeastMICB != want {
			t.Errorf("%v: got %g and %g, want %g", doses, board.LeastMICA, board.LeastMICB, want)
		}
	}
}

func TestTheKindOfAnAgentGoesByItsNameAndByGrowth(t *testing.T) {
	inhibited := []float64{0.6, 0.6, 0.6, 0.5, 0, 0}
	for _, c := range []struct {
		column string
		yields []float64
		want   assay.Kind
	}{
		{"2-deoxy-glucose", inhibited, assay.Drug},
		{"phage lysin (ug/mL)", inhibited, assay.Drug},
		{"MOI", inhibited, assay.Phage},
		{"glucose", inhibited, assay.Nutrient},
		{"carbon source", []float64{0, 0, 0, 0, 0, 0}, assay.Nutrient},
		{"a stimulant", []float64{0.5, 0.5, 0.5, 0.9, 0, 0}, assay.Drug},
		{"ampicillin", []float64{0, 0, 0.6, 0.6, 0.6, 0.6}, assay.Drug},
		{"acetate", []float64{0, 0.1, 0.2, 0.4, 0.8, 0.3}, assay.Nutrient},
	} {
		plate := newSimulated(1, c.column)
		for k, dose := range twofold(1, 5) {
			plate.add(plate.withYield(c.yields[k]), dose)
		}
		if got := plate.series(t, assay.DoseOptions{}).Kind; got != c.want {
			t.Errorf("%s is taken for %v", c.column, got)
		}
	}
}

func TestTheExcessOverBlissHasItsInterval(t *testing.T) {
	t.Parallel()
	doses := twofold(1, 6)
	for _, replicates := range []int{1, 3} {
		var excesses coverage
		for seed := range 50 {
			extra := float64(seed%2) * 0.5 // every second pair leaves half of what independent drugs would
			truth := 0.0
			for _, a := range doses[1:] {
				for _, b := range doses[1:] {
					truth += extra * hill(a/8, 2) * hill(b/6, 1.5) / 36
				}
			}
			excesses.add(checkerboard(t, seed, replicates, doses, func(a, b float64) float64 {
				return hill(a/8, 2) * hill(b/6, 1.5) * (1 - extra*min(1, a*b))
			}).Bliss, truth)
		}
		excesses.check(t, fmt.Sprint("excess over Bliss with ", replicates, " wells"))
	}
}

func TestAScreenKeepsItsFalseDiscoveryRate(t *testing.T) {
	t.Parallel()
	const (
		conditions = 90
		hits       = 12
		screens    = 25
	)
	for name, c := range map[string]struct{ wells, controls int }{
		"single wells": {1, 1}, "single wells and many controls": {1, 8}, "duplicates": {2, 2},
	} {
		var falseShare, found float64
		for seed := range screens {
			plate := newSimulated(seed, "mutant")
			for range c.controls {
				plate.add(plate.withYield(0.5), 0)
			}
			for number := 1; number <= conditions; number++ {
				for range c.wells {
					share := 0.5
					if number <= hits {
						share += 0.2 * math.Pow(-1, float64(number))
					}
					plate.add(plate.withYield(share), float64(number))
				}
			}
			screen := screenOf(t, plate)
			var right, wrong float64
			for _, e := range screen.Entries {
				if isTrue := e.Wells[0] < c.controls+hits*c.wells; e.IsHit() && isTrue {
					right++
				} else if e.IsHit() {
					wrong++
				}
			}
			falseShare += wrong / max(1, right+wrong) / screens
			found += right / hits / screens
		}
		t.Logf("%s: %.3f of the hits are false, and %.3f of the true ones were found", name, falseShare, found)
		if falseShare > 0.06 || found < 0.9 {
			t.Errorf("%s misses", name)
		}
	}
}

// screenOf takes the mutant 0 for the control.
func screenOf(t *testing.T, plate *simulated) *assay.Screen {
	t.Helper()
	screen, err := plate.design(t).Screen(assay.ScreenOptions{Control: []curve.Condition{{Column: "mutant", Value: "0"}}})
	if err != nil {
		t.Fatal(err)
	}
	return screen
}

func hitsOf(t *testing.T, plate *simulated) int {
	t.Helper()
	return slice.Count(screenOf(t, plate).Entries, assay.ScreenEntry.IsHit)
}

func TestAScreenFindsHitsThatAreTheMajority(t *testing.T) {
	t.Parallel()
	for _, used := range []int{45, 60, 85} {
		plate := newSimulated(used, "mutant")
		for number := range 96 {
			share := 0.0
			if 0 < number && number <= used {
				share = 0.3 + 0.7*float64(number)/float64(used)
			}
			plate.add(plate.withYield(share), float64(number))
		}
		if got := hitsOf(t, plate); got < used || got > used+2 {
			t.Errorf("%d of %d were found", got, used)
		}
	}
}

func TestKilledControlsLendAScreenNoPrecision(t *testing.T) {
	t.Parallel()
	plate := newSimulated(1, "mutant")
	random := rand.New(rand.NewPCG(1, 2))
	for number := range 53 {
		plate.add(plate.withYield(0.6+0.05*random.NormFloat64()), float64(max(0, number-2)))
	}
	for range 24 {
		plate.add(plate.withYield(0), 99)
	}
	if got := hitsOf(t, plate); got != 1 {
		t.Errorf("%d conditions are hits, and not only the killed one", got)
	}
}

func TestALibraryOnSeveralPlatesIsScreenedWithinEach(t *testing.T) {
	t.Parallel()
	plate := newSimulated(1, "mutant", "day")
	for repeat := range 3 {
		for number := range 40 {
			share, mutant := 0.5+0.1*float64(repeat), 100*repeat+number
			if number < 2 {
				mutant = 0
			} else if number < 6 {
				share *= 0.6
			}
			plate.add(plate.withYield(share), float64(mutant), float64(repeat))
		}
	}
	if got := hitsOf(t, plate); got < 12 || got > 13 {
		t.Errorf("%d of 12 were found", got)
	}
}

func TestEveryResponseIsFoundByItsNameAndItsColumn(t *testing.T) {
	for _, response := range assay.Responses() {
		if got, found := assay.ResponseNamed(response.String()); !found || got != response {
			t.Errorf("%v: got %v", response, got)
		}
	}
	for _, trait := range growth.TraitTable(growth.DefaultYieldAt) {
		got, found := assay.ResponseNamed(trait.Name)
		if strings.HasPrefix(trait.Name, "yield_at") {
			if found {
				t.Errorf("%s was taken without its time", trait.Name)
			}
		} else if !found || got.Trait(growth.DefaultYieldAt).Name != trait.Name {
			t.Errorf("%s: got %v", trait.Name, got)
		}
	}
}
