package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/realdata"
)

// realResults runs a command on some of the public files.
func realResults(t *testing.T, command string, plate []string, flags ...string) results {
	t.Helper()
	return analyse(t, slices.Concat([]string{command}, plate, flags, []string{"--figures", "csv"})...)
}

func TestCorrectedGFPAgreesWithFlopr(t *testing.T) {
	t.Parallel()
	const (
		// A reading is well above autofluorescence if the reporter gives over this share of it.
		leastShare     = 0.6
		secondsBetween = 1200
	)
	plate := realPlate(t, "", "instruments/spark/sparkcontrol_four_channels.csv")
	got := realResults(t, "reporter", plate, "--signal=GFP", "--channel=OD700", "--blank=well=C12", "--blank=well=D12",
		"--negative=well=C6", "--negative=well=D6", "--negative=well=E6")
	key := func(well string, seconds float64) string {
		return fmt.Sprint(well, " ", math.Round(seconds/secondsBetween))
	}
	ofFlopr, asRead := map[string]float64{}, map[string]float64{}
	for _, row := range realdata.Records(t, realdata.Path(t, "experiments/reporter/flopr_values.csv")) {
		ofFlopr[key(row["well"], row.Number(t, "time_s"))] = row.Number(t, "normalised_GFP")
	}
	for _, row := range realdata.Records(t,
		tempFile(t, "raw.csv", mustRun(t, "convert", plate[0], "--channel=GFP").stdout)) {
		asRead[key(row["id"], 3600*row.Number(t, "time_h"))] = row.Number(t, "value")
	}
	var differences []float64
	for _, row := range got.table(t, "reporter.csv") {
		if at := key(row["id"], 3600*row.Number(t, "time_h")); ofFlopr[at] > leastShare*asRead[at] {
			differences = append(differences, math.Abs(row.Number(t, "signal")/ofFlopr[at]-1))
		}
	}
	t.Logf("%d readings differ by a median of %.3f, and by %.3f at most",
		len(differences), stats.Median(differences), slices.Max(differences))
	checkBetween(t, "the 95th percentile of the differences", stats.Quantile(differences, 0.95), 0, 0.05)

	wells := got.table(t, "reporter_wells.csv")
	unlabelled := onlyRow(t, wells, "id=C6").Number(t, "level_mid")
	checkBetween(t, "the level of a fifth of GFP cells",
		onlyRow(t, wells, "id=C5").Number(t, "level_mid"), max(0, unlabelled), math.Inf(1))
}

func TestRealCulturesThatCollapseAreCalledLysed(t *testing.T) {
	t.Parallel()
	got := traitsOf(t, realPlate(t, "experiments/phage/layout.csv",
		"experiments/phage/day1.csv", "experiments/phage/day2.csv", "experiments/phage/day3.csv")...)
	resistant := []string{"7xEGD", "7xEGC", "125CGA", "Blank"}
	for _, row := range got.table(t, "traits.csv") {
		const onlySags = "day1:F4" // it loses a tenth
		collapses := row["phage"] == "yes" && !slices.Contains(resistant, row["strain"]) && row["id"] != onlySags
		if strings.Contains(row["flags"], "lysis") != collapses {
			t.Errorf("%s (%s, phage %s) has the flags %q", row["id"], row["strain"], row["phage"], row["flags"])
		}
	}
}

func TestARealToxinsEC50ByRate(t *testing.T) {
	t.Parallel()
	plate := realPlate(t, "experiments/toxicity/layout.csv", "experiments/toxicity/curves.csv")
	got := realResults(t, "dose", plate, "--dose=conc", "--response=rate")
	checkNear(t, "the dose that halves the rate", onlyRow(t, got.table(t, "dose.csv")).Number(t, "ic50"), 14.99, 0.1)
}

// The expected values were worked out from the wells' final densities.
func TestRealCheckerboardsGetTheirVerdicts(t *testing.T) {
	t.Parallel()
	for strain, want := range map[string][]string{
		"sensitive": {"mic_a=16", "mic_b=>128", "fici=<=0.25", "dose_a=2", "dose_b=32"},
		"resistant": {"mic_a=>128", "mic_b=>128", "fici=<=0.375", "dose_a=32", "dose_b=64"},
	} {
		plate := realPlate(t, "checkerboard/"+strain+"_layout.csv", "checkerboard/"+strain+".csv")
		got := realResults(t, "dose", plate, "--dose=amoxicillin", "--dose=tazobactam")
		onlyRow(t, got.table(t, "synergy.csv"), append(want, "verdict=synergy")...)
	}
	got := realResults(t, "dose", realPlate(t, "", "experiments/endpoint/checkerboard.xlsx"),
		"--dose=CFZ Concentration", "--dose=DETA Concentration")
	onlyRow(t, got.table(t, "synergy.csv"), "mic_a=1", "mic_b=1000", "fici=0.5", "verdict=synergy")
}

func TestARealPhenotypeArrayAndARealNutrient(t *testing.T) {
	t.Parallel()
	plates := realPlate(t, "experiments/biolog/layout.csv",
		"experiments/biolog/plate1.csv", "experiments/biolog/plate2.csv")
	calls := realResults(t, "screen", plates, "--control=substrate=Negative Control").table(t, "screen.csv")
	for substrate, want := range map[string]string{
		"alpha-D-Glucose": "used",
		"D-Fructose":      "used",
		"m-Inositol":      "not used",
	} {
		onlyRow(t, calls, "substrate="+substrate, "call="+want)
	}

	// Three levels that give much the same rate set only an upper limit on Ks.
	nutrient := realPlate(t, "experiments/monod/layout.csv", "experiments/monod/plate.txt")
	series := realResults(t, "dose", nutrient, "--dose=Concentration").table(t, "dose.csv")
	row := onlyRow(t, series, "Strain=KBS0802_Anc", "agent=nutrient", "mic=", "ks=", "ki=")
	checkBetween(t, "the log-linear fits' rate", 0.6, row.Number(t, "mu_max_low"), row.Number(t, "mu_max_high"))
}
