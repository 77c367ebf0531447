package growth

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

var (
	flawedPlates = flag.Int("plates", 2, "plates of each family of curves in each cell of the benchmark of flaws")
	flawedPairs  = flag.Bool("pairs", false, "add each pair of flaws to that benchmark")
	flawedSeed   = flag.Uint64("seed", 1, "seed of that benchmark")
)

// tally counts how the wells of some flawed plates were measured.
type tally struct {
	// rateErrors has the relative error of each rate that was given.
	rateErrors []float64
	grown      int
	// ratesCovered and lagsCovered count the grown wells whose range holds the truth. One without a range does not.
	ratesCovered int
	lagsCovered  int
	lagsGiven    int
	sterileRates int
}

func (y *tally) add(truth synth.Growth, got Traits) {
	if truth.Rate == 0 {
		y.sterileRates += int(oneIf(!math.IsNaN(got.Rate)))
		return
	}
	y.grown++
	if !math.IsNaN(got.Rate) {
		y.rateErrors = append(y.rateErrors, math.Abs(got.Rate/truth.Rate-1))
	}
	y.ratesCovered += int(oneIf(got.RateRange.Low <= truth.Rate && truth.Rate <= got.RateRange.High))
	y.lagsCovered += int(oneIf(got.LagRange.Low <= truth.Lag && truth.Lag <= got.LagRange.High))
	y.lagsGiven += int(oneIf(!math.IsNaN(got.Lag)))
}

func (y *tally) share(count int) float64 { return float64(count) / float64(y.grown) }

// accurate returns the share of the given rates that are within 15% of the truth, which is NaN if none was given.
func (y *tally) accurate() float64 {
	within := slice.Keep(y.rateErrors, func(e float64) bool { return e <= 0.15 })
	return float64(len(within)) / float64(len(y.rateErrors))
}

func (y *tally) String() string {
	return fmt.Sprintf("| %.0f%% | %.1f%% | %.1f%% | %.0f%% | %.0f%% | %.0f%% |",
		100*(1-y.share(len(y.rateErrors))), 100*stats.Median(y.rateErrors), 100*y.accurate(),
		100*y.share(y.ratesCovered), 100*(1-y.share(y.lagsGiven)), 100*y.share(y.lagsCovered))
}

// measureFlawed measures plates of some families with the given flaws.
func measureFlawed(t *testing.T, families []synth.Family, flaws ...synth.Flaw) *tally {
	t.Helper()
	var y tally
	for _, family := range families {
		cell := uint64(family)
		for _, flaw := range flaws {
			cell = 16*cell + uint64(flaw) + 1
		}
		for k := range *flawedPlates {
			plate := synth.Flawed(rand.New(rand.NewPCG(*flawedSeed, cell<<16+uint64(k))), family, flaws...)
			_, traits := analyse(t, plate.Set, Correction{}, Options{})
			for i, got := range traits {
				y.add(plate.Truth[i], got)
			}
		}
	}
	return &y
}

// flawCells returns no flaw, each alone, and on request each pair that can be.
func flawCells() [][]synth.Flaw {
	cells := [][]synth.Flaw{nil}
	flaws := synth.Flaws()
	for _, flaw := range flaws {
		cells = append(cells, []synth.Flaw{flaw})
	}
	if !*flawedPairs {
		return cells
	}
	for i, first := range flaws {
		for _, second := range flaws[i+1:] {
			if first != synth.NoBlanks || second != synth.HighBlanks {
				cells = append(cells, []synth.Flaw{first, second})
			}
		}
	}
	return cells
}

// The table in docs/benchmarks.md is this test's log with -plates 10 -pairs.
func TestFlawedPlates(t *testing.T) {
	t.Parallel()
	t.Log("| Flaws | Rates empty | Median error | Within 15% | Rate in range | Lags empty | Lag in range |")
	for _, flaws := range flawCells() {
		name := cmp.Or(strings.Join(slice.Map(flaws, synth.Flaw.String), " and "), "none")
		y := measureFlawed(t, synth.Families(), flaws...)
		t.Logf("| %s %v", name, y)
		hasSoundBlanks := !slices.ContainsFunc(flaws, synth.Flaw.SpoilsBlanks)
		switch {
		case y.sterileRates > 0:
			t.Errorf("%s: %d sterile wells have a rate", name, y.sterileRates)
		case y.accurate() < 0.95:
			t.Errorf("%s: too many rates are far off", name)
		case y.share(y.ratesCovered) < 0.9 || y.share(y.lagsCovered) < 0.9:
			t.Errorf("%s: too few ranges hold the truth", name)
		case hasSoundBlanks && y.share(len(y.rateErrors)) < 0.9:
			t.Errorf("%s: too few wells have a rate", name)
		case len(flaws) == 0 && stats.Median(y.rateErrors) >= 0.04:
			t.Error("the rates of clean plates are too far off")
		}
	}
}
