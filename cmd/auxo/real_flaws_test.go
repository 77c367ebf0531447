package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
)

const rateColumn = "growth_rate_per_h"

// realPlate returns the arguments that read some of the public files, with a layout if one is given.
func realPlate(t *testing.T, layout string, files ...string) []string {
	t.Helper()
	args := slice.Map(files, func(file string) string { return realdata.Path(t, file) })
	if layout != "" {
		args = append(args, "--layout", realdata.Path(t, layout))
	}
	return args
}

func traitsOf(t *testing.T, args ...string) results {
	t.Helper()
	return analyse(t, slices.Concat([]string{"traits"}, args, []string{"--figures", "csv"})...)
}

func withRates(rows []realdata.Record) []realdata.Record {
	return slice.Keep(rows, func(row realdata.Record) bool { return row[rateColumn] != "" })
}

// withoutBlanks writes a plate's curves as a table that has neither its blanks nor its layout, and returns its path.
func withoutBlanks(t *testing.T, args []string, blanked []realdata.Record) string {
	t.Helper()
	isBlank := map[string]bool{}
	for _, row := range blanked {
		isBlank[row["id"]] = slices.Contains(strings.Split(row["flags"], ";"), "blank")
	}
	converted := tempFile(t, "all.csv", mustRun(t, append([]string{"convert"}, args...)...).stdout)
	lines := []string{"id,plate,well,time_h,value"}
	for _, row := range realdata.Records(t, converted) {
		if !isBlank[row["id"]] {
			lines = append(lines, strings.Join([]string{row["id"], row["plate"], row["well"], row["time_h"], row["value"]}, ","))
		}
	}
	return tempFile(t, "unblanked.csv", strings.Join(lines, "\n"))
}

// The table in docs/benchmarks.md is this test's log.
func TestTakingTheBlanksAwayGivesNoWrongRate(t *testing.T) {
	t.Parallel()
	const (
		h1 = "instruments/gen5/synergy_h1_od_gfp.xlsx"
		mx = "instruments/gen5/synergy_mx_semicolon.csv"
	)
	for name, args := range map[string][]string{
		"sugars": realPlate(t, "experiments/sugars/layout.csv",
			"experiments/sugars/R1.csv", "experiments/sugars/R2.csv", "experiments/sugars/R3.csv"),
		"phage": realPlate(t, "experiments/phage/layout.csv",
			"experiments/phage/day1.csv", "experiments/phage/day2.csv", "experiments/phage/day3.csv"),
		"Synergy H1": append(realPlate(t, h1, h1), "--channel", "630"),
		"Synergy Mx": append(realPlate(t, "instruments/layouts/synergy_mx_semicolon_layout.tsv", mx), "--channel", "600"),
		"sensitive":  realPlate(t, "checkerboard/sensitive_layout.csv", "checkerboard/sensitive.csv"),
		"resistant":  realPlate(t, "checkerboard/resistant_layout.csv", "checkerboard/resistant.csv"),
	} {
		blanked := traitsOf(t, args...).table(t, "traits.csv")
		unblanked := traitsOf(t, withoutBlanks(t, args, blanked)).table(t, "traits.csv")
		var given, near, inRange float64
		known := withRates(blanked)
		for _, row := range known {
			want, got := row.Number(t, rateColumn), onlyRow(t, unblanked, "id="+row["id"])
			if got[rateColumn] != "" {
				given++
				if math.Abs(got.Number(t, rateColumn)/want-1) <= 0.2 {
					near++
				}
			}
			if got["growth_rate_low"] != "" && got.Number(t, "growth_rate_low") <= want &&
				want <= got.Number(t, "growth_rate_high") {
				inRange++
			}
		}
		t.Logf("| %s | %d | %v | %v | %v |", name, len(known), given, near, inRange)
		if len(known) < 20 || near < 0.95*given || inRange < 0.9*float64(len(known)) {
			t.Errorf("%s: there are too few rates with blanks, or too many differ without them", name)
		}
	}
}

func TestOnlyTheWellsThatGrowAfterAHumpGetARate(t *testing.T) {
	t.Parallel()
	rows := withRates(traitsOf(t, realPlate(t, "", "experiments/hump/growth_profiler.csv")...).table(t, "traits.csv"))
	// One more well rises by 0.14 OD on the second day.
	dense := slice.Keep(rows, func(row realdata.Record) bool { return row.Number(t, "yield") > 2.5 })
	if len(dense) != 9 || len(rows) > 10 {
		t.Errorf("got %v", rows)
	}
}

func TestTheStepOfStarvingCellsIsNotTheirRate(t *testing.T) {
	t.Parallel()
	args := realPlate(t, "experiments/monod/layout.csv", "experiments/monod/plate.txt")
	rows := withRates(traitsOf(t, args...).table(t, "traits.csv"))
	// These are from lines through the whole exponential phase, so the steepest stretch lies somewhat above them.
	for level, want := range map[string]float64{"100": 0.57, "10": 0.68, "1": 0.56} {
		got := stats.Median(numbers(t, rowsWith(rows, "Concentration="+level), rateColumn))
		checkBetween(t, "the rate at "+level, got, want, 1.25*want)
	}
}

func TestAScreenFindsItsHitsAndNoTies(t *testing.T) {
	t.Parallel()
	args := realPlate(t, "experiments/biolog/layout.csv", "experiments/biolog/plate1.csv", "experiments/biolog/plate2.csv")
	got := traitsOf(t, append(args, "--control", "substrate=Negative Control")...)
	yields := rowsWith(got.table(t, "comparisons.csv"), "trait=yield")
	for _, hit := range []string{"alpha-D-Glucose", "D-Fructose"} {
		checkBetween(t, "the adjusted P of "+hit, onlyRow(t, yields, "substrate="+hit).Number(t, "p_holm"), 0, 0.001)
	}
	for _, row := range yields {
		if math.Abs(row.Number(t, "difference")) < 0.02 && row.Number(t, "p") < 0.05 {
			t.Errorf("a tie is a finding: %v", row)
		}
	}
}
