package analysis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// madeWell is a well's row of the layout, and what it adds to its medium's readings by the hour.
type madeWell struct {
	layout string
	course func(hours float64) float64
}

// experimentOf reads some wells as A1, A2 and so on. The header names the layout's columns.
func experimentOf(t *testing.T, reader synth.Reader, header string, wells ...madeWell) Experiment {
	t.Helper()
	rng := rand.New(rand.NewPCG(3, uint64(len(wells))))
	set := synth.Plate(slice.Map(wells, func(w madeWell) curve.Series { return reader.Read(rng, w.course) }))
	layout := "well," + header + "\n"
	for i, w := range wells {
		layout += set.Samples[i].ID + "," + w.layout + "\n"
	}
	plate := fromText("plate.csv", contentOf(t, csvFile("plate.csv", widePlateTable(set))))
	return Experiment{Files: []Source{plate}, Layout: fromText("layout.csv", layout)}
}

func wellsOf(n int, layout string, course func(hours float64) float64) []madeWell {
	return slices.Repeat([]madeWell{{layout: layout, course: course}}, n)
}

func sterile(float64) float64 { return 0 }

func rowOfTrait(t *testing.T, result *Result, file, trait string) map[string]string {
	t.Helper()
	rows := rowsOf(t, result, file)
	return rows[slices.IndexFunc(rows, func(row map[string]string) bool { return row["trait"] == trait })]
}

func TestAMeanLagPoolsAllItsWells(t *testing.T) {
	const plates = 20
	reader := synth.Typical
	reader.Offset = 0.003
	dilute := synth.Culture{Rate: 0.8, Lag: 2, Inoculum: 0.003, Capacity: 1}
	covered := 0
	for plate := range plates {
		cultures := 60 + plate
		wells := slices.Concat(wellsOf(cultures, "wt", dilute.At), wellsOf(12, "blank", sterile))
		result := mustMeasure(t, experimentOf(t, reader, "strain", wells...), TraitsOptions{})
		lag := rowOfTrait(t, result, "summary.csv", "lag_h")
		isFarOff := lag["mean"] != "" && math.Abs(numberIn(t, lag, "mean")-dilute.Lag) > 1
		if lag["wells_measured"] != fmt.Sprint(cultures) || isFarOff {
			t.Errorf("got %v", lag)
		}
		if numberIn(t, lag, "mean_low") < dilute.Lag && dilute.Lag < numberIn(t, lag, "mean_high") {
			covered++
		}
	}
	if covered < plates-3 {
		t.Errorf("only %d of %d intervals hold the true lag", covered, plates)
	}
}

func TestADifferenceThatADyeExplainsIsNoFinding(t *testing.T) {
	dyed := func(hours float64) float64 { return ordinary.At(hours) + 0.02 }
	in := experimentOf(t, synth.Typical, "strain,medium", slices.Concat(
		wellsOf(12, "wt,LB", ordinary.At), wellsOf(12, "wt,dyed", dyed), wellsOf(6, "blank,LB", sterile))...)
	control := []curve.Condition{{Column: "medium", Value: "LB"}}
	result := mustMeasure(t, in, TraitsOptions{Comparing: Comparing{Control: control}})
	for _, row := range rowsOf(t, result, "comparisons.csv") {
		if numberIn(t, row, "p") < 0.01 {
			t.Errorf("got %v", row)
		}
	}
	if note, _ := noteWithCode(result, code.OfFlag(growth.NoOwnBlank)); len(note.Samples) != 12 {
		t.Errorf("the notes are %v", result.Notes)
	}
}

func TestAPlateWithoutBlanksGetsOneWarningAndCanStillBeCompared(t *testing.T) {
	slow := ordinary
	slow.Rate *= 0.8
	wells := slices.Concat(wellsOf(8, "wt", ordinary.At), wellsOf(8, "a", slow.At))
	in := experimentOf(t, synth.Typical, "strain", wells...)
	control := []curve.Condition{{Column: "strain", Value: "wt"}}
	result := mustMeasure(t, in, TraitsOptions{Comparing: Comparing{Control: control}})

	warnings := result.Notes.OfKind(curve.Warning)
	isOfThePlate := strings.HasPrefix(warnings[0].Text, "All 16 wells")
	if len(warnings) != 2 || !isOfThePlate || len(warnings[0].Samples) != 16 {
		t.Errorf("the warnings are %v", warnings)
	}
	slope := rowOfTrait(t, result, "comparisons.csv", "max_slope")
	if math.Abs(numberIn(t, slope, "ratio")-0.8) > 0.03 || numberIn(t, slope, "p") > 1e-6 {
		t.Errorf("got %v", slope)
	}
}

func TestTheUserCanChooseTheReadings(t *testing.T) {
	twoPhases := func(hours float64) float64 {
		return 0.02 * math.Exp(0.6*min(hours, 3)+0.3*(min(max(hours, 10), 16)-10))
	}
	wells := slices.Concat(wellsOf(1, "a,,", twoPhases), wellsOf(1, "a,540 min,", twoPhases),
		wellsOf(1, `a,11:00,"14,5"`, twoPhases), wellsOf(3, "blank,,", sterile))
	experiment := func() Experiment { return experimentOf(t, synth.Typical, "strain,Fit from,fit_until", wells...) }
	for since, want := range map[float64][]float64{0: {0.6, 0.3, 0.3}, 6: {0.3, 0.3, 0.3}} {
		result := mustMeasure(t, experiment(), TraitsOptions{Reading: Reading{Since: since}})
		for i, row := range rowsOf(t, result, "traits.csv")[:len(want)] {
			if math.Abs(numberIn(t, row, "growth_rate_per_h")/want[i]-1) > 0.1 {
				t.Errorf("since %v h: got %v", since, row)
			}
		}
		if columns := result.Replicates.Design.Columns; len(columns) != 1 {
			t.Errorf("a window makes a condition: %v", columns)
		}
	}
}

func TestABadWindowIsRefusedWithItsWell(t *testing.T) {
	for _, limits := range []string{"soon,", "5,4", ",0", "-1,", "300,"} {
		in := experimentOf(t, synth.Typical, "fit_from,fit_until", madeWell{layout: limits, course: ordinary.At})
		_, err := Traits(t.Context(), in, TraitsOptions{})
		if err == nil {
			t.Fatalf("%s was accepted", limits)
		}
		if got := curve.AsError(err); got.Code != code.BadWindow || !slices.Equal(got.Samples, []string{"A1"}) {
			t.Errorf("%s: got %v", limits, err)
		}
	}
}

// dilutions returns three series whose MIC is 8, with a flaw added to each well, and three blanks if asked.
func dilutions(flaw func(dose, cells, hours float64) float64, withBlanks bool) []madeWell {
	var wells []madeWell
	for range 3 {
		for _, dose := range []float64{0, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128} {
			share := 1 / (1 + math.Pow(dose/2.4, 4))
			wells = append(wells, madeWell{layout: fmt.Sprint("wt,", dose), course: func(hours float64) float64 {
				return flaw(dose, share*ordinary.At(hours), hours)
			}})
		}
		if withBlanks {
			wells = append(wells, madeWell{layout: "blank,", course: func(hours float64) float64 { return flaw(0, 0, hours) }})
		}
	}
	return wells
}

func TestOnlyGrowthCountsTowardAnMIC(t *testing.T) {
	for name, flaw := range map[string]func(dose, cells, hours float64) float64{
		"drift":       func(_, cells, hours float64) float64 { return cells + 0.005*hours },
		"precipitate": func(dose, cells, hours float64) float64 { return cells - dose/500*math.Expm1(-2*hours) },
		"lysis":       func(_, cells, hours float64) float64 { return cells * math.Exp(-0.3*max(0, hours-14)) },
		"bubbles": func(dose, cells, hours float64) float64 {
			if dose == 64 && hours > 5 {
				return cells + 0.15
			}
			return cells
		},
	} {
		for _, withBlanks := range []bool{true, false} {
			in := experimentOf(t, synth.Typical, "strain,dose", dilutions(flaw, withBlanks)...)
			result, err := Dose(t.Context(), in, DoseOptions{Column: "dose"})
			if err != nil {
				t.Fatal(err)
			}
			if got := rowsOf(t, result, "dose.csv")[0]; got["replicate_mics"] != "8;8;8" {
				t.Errorf("%s, blanks %v: got %v", name, withBlanks, got)
			}
		}
	}
}

func TestAContaminatedSterilityWellIsFlaggedOnAnEndpointPlate(t *testing.T) {
	in := Experiment{
		Files: []Source{fromText("endpoint.csv",
			"time_h,A1,A2,A3,A4,B1,B2,B3,B4\n18,1.05,1.04,0.05,0.9,1.05,0.05,0.05,0.05\n")},
		Layout: fromText("layout.csv",
			"well,strain,dose\nA1,sA,0\nA2,sA,1\nA3,sA,2\nA4,,SC\nB1,sC,0\nB2,sC,1\nB3,sC,2\nB4,SC,\n"),
	}
	result, err := Dose(t.Context(), in, DoseOptions{Column: "dose"})
	if err != nil {
		t.Fatal(err)
	}
	got := slice.Map(rowsOf(t, result, "dose.csv"), func(row map[string]string) string {
		return fmt.Sprint(row["mic"], " ", strings.Contains(row["flags"], "sterility_failed"))
	})
	if want := []string{"2 true", "<=1 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if note, _ := noteWithCode(result, code.BlankGrew); !slices.Equal(note.Samples, []string{"A4"}) {
		t.Errorf("the notes are %v", result.Notes)
	}
}
