package main

import (
	"math"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/realdata"
)

// countWithinTwoErrors counts the values in a run's parameters.csv, and those that lie near the simulated ones.
func countWithinTwoErrors(t *testing.T, fitted, truth []realdata.Record) (within, reported float64) {
	t.Helper()
	for _, row := range fitted {
		simulated := onlyRow(t, truth, "id="+row["id"])
		for parameter := range simulated {
			if row[parameter+"_se"] == "" {
				continue
			}
			reported++
			if math.Abs(row.Number(t, parameter)-simulated.Number(t, parameter)) <= 2*row.Number(t, parameter+"_se") {
				within++
			}
		}
	}
	return within, reported
}

// mostlyRecovered allows for chance among few values.
func mostlyRecovered(folder, truthFile string) check {
	return func(t *testing.T, got results) {
		t.Helper()
		within, reported := countWithinTwoErrors(t, got.table(t, folder+"/parameters.csv"), got.table(t, truthFile))
		checkBetween(t, "the values that are reported", reported, 5, math.Inf(1))
		checkBetween(t, "the share within two standard errors", within/reported, 0.8, 1)
	}
}

// In the demo's pool, each species is strongly inhibited by the next.
func theDemosRivalsAreFound(t *testing.T, got results) {
	t.Helper()
	effects := got.table(t, "network/interactions.csv")
	for recipient := 'A'; recipient < 'H'; recipient++ {
		row := onlyRow(t, effects, "recipient=sp"+string(recipient), "donor=sp"+string(recipient+1))
		if row["sign"] != "negative" {
			t.Errorf("got %v", row)
		}
	}
}

func aProducerRanksFirst(t *testing.T, got results) {
	t.Helper()
	first := got.table(t, "ranked/ranking.csv")[0]
	if !strings.Contains(first["members"], "spA") && !strings.Contains(first["members"], "spB") {
		t.Errorf("got %v, which makes no butyrate", first)
	}
	checkBetween(t, "the communities to measure next", float64(len(got.table(t, "ranked/next.csv"))), 5, 5)
}
