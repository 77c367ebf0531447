package main

import (
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/realdata"
)

// checkAgrees holds a sample's value to 0.1% of another, which is the agreement that docs/benchmarks.md claims.
func checkAgrees(t *testing.T, rows []realdata.Record, id, column string, want float64) {
	t.Helper()
	const share = 1e-3
	matching := rowsWith(rows, "id="+id)
	if len(matching) == 0 {
		t.Fatalf("%s has no row", id)
	}
	checkNear(t, column+" of "+id, matching[0].Number(t, column), want, share)
}

func TestGrowthcurverIsReproduced(t *testing.T) {
	t.Parallel()
	got := analyse(t, "traits", realdata.Path(t, "instruments/reference/growthcurver_growthdata.csv"),
		"--time-unit", "h", "--method", "logistic", "--background", "min")
	fits := got.table(t, "fits.csv")
	traits := got.table(t, "traits.csv")
	for _, want := range realdata.Records(t, realdata.Path(t, "instruments/reference/growthcurver_expected.csv")) {
		checkAgrees(t, fits, want["well"], "k", want.Number(t, "k"))
		checkAgrees(t, traits, want["well"], "growth_rate_per_h", want.Number(t, "r"))
		checkAgrees(t, traits, want["well"], "auc", want.Number(t, "auc_e"))
	}
}

func TestGrowthratesIsReproduced(t *testing.T) {
	t.Parallel()
	expected := realdata.Records(t, realdata.Path(t, "instruments/reference/growthrates_expected.csv"))
	checked := 0
	for _, want := range rowsWith(expected, "parameter=mumax") {
		method := strings.Fields(want["method"])[0]
		if method == "spline" { // Auxo has no such method
			continue
		}
		got := analyse(t, "traits", realdata.Path(t, "instruments/reference/growthrates_bactgrowth.csv"),
			"--time-unit", "h", "--id", "strain,conc,replicate", "--background", "none", "--method", method)
		id := want["strain"] + ":" + want["conc"] + ":" + want["replicate"]
		checkAgrees(t, got.table(t, "traits.csv"), id, "growth_rate_per_h", want.Number(t, "value"))
		checked++
	}
	if checked != 2 {
		t.Errorf("checked %d rates", checked)
	}
}

func TestCheckerboardsHaveTheirMICs(t *testing.T) {
	t.Parallel()
	const inhibitorDoses = 10
	for name, want := range map[string]string{"sensitive": "16", "resistant": ">128"} {
		curves := realdata.Path(t, "checkerboard/"+name+".csv")
		layout := realdata.Path(t, "checkerboard/"+name+"_layout.csv")
		series := analyse(t, "dose", curves, "--layout", layout, "--dose", "amoxicillin").table(t, "dose.csv")
		if len(series) != inhibitorDoses || series[0]["tazobactam"] != "0" || series[0]["mic"] != want {
			t.Errorf("%s: got %v", name, series)
		}
	}
}
