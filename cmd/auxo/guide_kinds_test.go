package main

import (
	"strconv"
	"strings"
	"testing"
)

func inductionIsTwentyfold(t *testing.T, got results) {
	t.Helper()
	row := onlyRow(t, got.table(t, "auxo-reporter/comparisons.csv"), "trait=level_mid", "IPTG (µM)=1000")
	checkBetween(t, "the true fold change", 20, row.Number(t, "ratio_low"), row.Number(t, "ratio_high"))
	basal := onlyRow(t, got.table(t, "auxo-reporter/summary.csv"), "trait=level_final", "strain=Plac-GFP", "IPTG (µM)=0")
	checkNear(t, "the level without inducer", basal.Number(t, "mean"), 2000, 0.05)
}

func inducersEC50(t *testing.T, got results) {
	t.Helper()
	row := onlyRow(t, got.table(t, "induction/dose.csv"), "agent=inducer", "mic=")
	checkNear(t, "the EC50", row.Number(t, "ec50"), 50, 0.05)
	checkNear(t, "the fold change", row.Number(t, "fold_change"), 20, 0.1)
}

func monodsConstants(t *testing.T, got results) {
	t.Helper()
	series := got.table(t, "monod/dose.csv")
	inhibited := onlyRow(t, series, "strain=sensitive", "mic=")
	checkNear(t, "Ki", inhibited.Number(t, "ki"), 60, 0.2)
	checkNear(t, "μmax", inhibited.Number(t, "mu_max"), 0.8, 0.1)
	checkNear(t, "Ks", onlyRow(t, series, "strain=tolerant", "ki=").Number(t, "ks"), 1.5, 0.15)
	if strings.Contains(got.stdout, "MIC is") {
		t.Errorf("a nutrient has an MIC: %s", got.stdout)
	}
}

func twoPhasesOnTwoSugars(t *testing.T, got results) {
	t.Helper()
	phases := got.table(t, "results/phases.csv")
	onlyRow(t, phases, "id=A1", "phase=growth")
	rates := numbers(t, rowsWith(phases, "id=A5", "phase=growth"), "growth_rate_per_h")
	if len(rates) != 2 {
		t.Fatalf("the rates on lactose are %v", rates)
	}
	checkNear(t, "the rate on lactose", rates[1], 0.45, 0.1)
	lag := onlyRow(t, got.table(t, "results/summary.csv"), "trait=diauxic_lag_h",
		"strain=ΔptsG", "sugar=glucose and xylose")
	checkNear(t, "the diauxic lag", lag.Number(t, "mean"), 2, 0.1)
}

func infectedWellsLyse(t *testing.T, got results) {
	t.Helper()
	for _, row := range got.table(t, "results/traits.csv") {
		isInfected := row["MOI"] != "" && row["MOI"] != "0"
		if strings.Contains(row["flags"], "lysis") != isInfected {
			t.Errorf("%s, at an MOI of %q, has the flags %q", row["id"], row["MOI"], row["flags"])
		}
		if isInfected {
			checkNear(t, "the rate of decline", row.Number(t, "decline_rate_per_h"), 1.2, 0.1)
		}
	}
}

func fasterPhageIsMoreVirulent(t *testing.T, got results) {
	t.Helper()
	series := got.table(t, "auxo-dose/dose.csv")
	slow := onlyRow(t, series, "phage=T4", "mic=").Number(t, "virulence_index_high")
	checkBetween(t, "the faster phage's lower limit",
		onlyRow(t, series, "phage=T7").Number(t, "virulence_index_low"), slow, 1)
}

func inhibitorIsSynergistic(t *testing.T, got results) {
	t.Helper()
	onlyRow(t, got.table(t, "auxo-dose/synergy.csv"), "mic_a=128", "mic_b=>32", "fici=<=0.25", "verdict=synergy")
}

func everySeventhIsUsed(t *testing.T, got results) {
	t.Helper()
	for _, row := range got.table(t, "auxo-screen/screen.csv") {
		number, _ := strconv.Atoi(strings.TrimPrefix(row["substrate"], "substrate "))
		if (row["call"] == "used") != (number%7 == 0) || (row["rank"] == "1") != (number == 7) {
			t.Errorf("got %v", row)
		}
	}
}

func yieldsAreRestored(t *testing.T, got results) {
	t.Helper()
	for strain, want := range map[string]float64{"thin": 0.5, "middling": 1, "dense": 1.5} {
		row := onlyRow(t, got.table(t, "results/summary.csv"), "trait=yield", "strain="+strain)
		checkNear(t, "the yield of "+strain, row.Number(t, "mean"), want, 0.04)
	}
}
