package assay

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

var trials = flag.Int("trials", 300, "experiments of each design in the tests of error rates")

// allowance returns how far a share may pass its limit by chance: three standard errors, in so many draws.
func allowance(share float64, draws int) float64 {
	return 3 * math.Sqrt(share*(1-share)/float64(draws))
}

// doseErrors are the standard deviations of a well's response: its own, as a share of it, and as a share of its dose.
type doseErrors struct {
	constant     float64
	proportional float64
	ofDose       float64
}

// drawSeries returns the groups of a series of ten doses, for designOf, and its true IC50.
func drawSeries(rng *rand.Rand, wells int, e doseErrors) (groups []string, ic50 float64) {
	truth := Hill{Top: 1, IC50: math.Exp2(1 + 4*rng.Float64()), Slope: 1 + 2*rng.Float64()}
	for _, dose := range []float64{0, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128} {
		group := fmt.Sprintf("%g:", dose)
		for range wells {
			response := truth.At(dose*math.Exp(e.ofDose*rng.NormFloat64())) * (1 + e.proportional*rng.NormFloat64())
			group += fmt.Sprintf(" %g", response+e.constant*rng.NormFloat64())
		}
		groups = append(groups, group)
	}
	return groups, truth.IC50
}

// The figures in docs/benchmarks.md are this test's log with -trials 4000.
func TestTheIC50sIntervalHoldsTheTruth(t *testing.T) {
	t.Parallel()
	for _, e := range []doseErrors{
		{constant: 0.03},
		{constant: 0.003, proportional: 0.05},
		{constant: 0.005, proportional: 0.03, ofDose: 0.08},
	} {
		for _, wells := range []int{1, 3} {
			rng := rand.New(rand.NewPCG(1, uint64(wells)))
			draws, covered := *trials/(2*wells), 0
			for range draws {
				groups, truth := drawSeries(rng, wells, e)
				if got := titrated(t, "dose", groups...)[0].IC50; !(got.Low > truth) && !(got.High < truth) {
					covered++
				}
			}
			share := float64(covered) / float64(draws)
			t.Logf("%+v, %d wells: %.1f%%", e, wells, 100*share)
			if share < 0.95-allowance(0.95, draws) {
				t.Error("too few intervals hold the truth")
			}
		}
	}
}

// nullDesign is an experiment in which no strain differs from the wild type.
type nullDesign struct {
	name    string
	strains int
	// The days on which the wild type and each other strain are grown, with so many wells on each.
	controlDays  []int
	strainDays   []int
	controlWells int
	strainWells  int
	// ofCultures is the standard deviation between one strain's cultures on different days, beyond the day's own effect.
	ofCultures float64
	// unlike is the standard deviation of the logarithm of each strain's scatter.
	unlike float64
}

// draw returns the design's groups, for designOf. A well's own standard deviation is 0.03, and a day's 0.1.
func (n nullDesign) draw(rng *rand.Rand) []string {
	var groups []string
	days := []float64{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()}
	grow := func(strain string, on []int, wells int) {
		scale := math.Exp(n.unlike * rng.NormFloat64())
		for _, day := range on {
			culture := 1 + 0.1*days[day] + scale*n.ofCultures*rng.NormFloat64()
			group := fmt.Sprintf("%s,%d:", strain, day)
			for range wells {
				group += fmt.Sprintf(" %.3f", culture+scale*0.03*rng.NormFloat64())
			}
			groups = append(groups, group)
		}
	}
	grow("wt", n.controlDays, n.controlWells)
	for strain := range n.strains {
		grow(fmt.Sprint("s", strain), n.strainDays, n.strainWells)
	}
	return groups
}

func nullDesigns() []nullDesign {
	one, two, three := []int{0}, []int{0, 1}, []int{0, 1, 2}
	bases := []nullDesign{
		{name: "duplicates on one plate", controlDays: one, strainDays: one, controlWells: 2, strainWells: 2},
		{name: "triplicates on one plate", controlDays: one, strainDays: one, controlWells: 3, strainWells: 3},
		{name: "duplicates and 8 controls", controlDays: one, strainDays: one, controlWells: 8, strainWells: 2},
		{name: "single wells on two days", controlDays: two, strainDays: two, controlWells: 1, strainWells: 1},
		{name: "triplicates on three days", controlDays: three, strainDays: three, controlWells: 3, strainWells: 3},
		{name: "on days of their own", controlDays: two, strainDays: []int{2, 3}, controlWells: 3, strainWells: 3},
		{name: "the control on one day of three", controlDays: one, strainDays: three, controlWells: 6, strainWells: 3},
		{name: "each strain on one day of three", controlDays: three, strainDays: one, controlWells: 3, strainWells: 3},
	}
	var designs []nullDesign
	for _, design := range bases {
		if len(design.controlDays)+len(design.strainDays) > 2 {
			design.ofCultures = 0.04
		}
		for _, design.strains = range []int{1, 4, 20} {
			for _, design.unlike = range []float64{0, 0.4} {
				designs = append(designs, design)
			}
		}
	}
	return designs
}

// The figures in docs/benchmarks.md are this test's log with -trials 4000.
func TestFalsePositivesAreRareInEveryDesign(t *testing.T) {
	t.Parallel()
	const limit = 0.06
	for k, design := range nullDesigns() {
		rng := rand.New(rand.NewPCG(2, uint64(k)))
		tests, positives := 0, 0
		for range *trials {
			for _, c := range compared(t, designOf("strain,day", design.draw(rng)...)) {
				tests++
				if c.P < 0.05 {
					positives++
				}
			}
		}
		share := float64(positives) / float64(tests)
		t.Logf("%s, %d strains, unlike by %g: %.1f%%", design.name, design.strains, design.unlike, 100*share)
		if share > limit+allowance(limit, *trials) {
			t.Error("there are too many false positives")
		}
	}
}
