package main

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/realdata"
)

func TestALabsMICsArePredicted(t *testing.T) {
	t.Parallel()
	got := analyse(t, "genome", "--features", realdata.Path(t, "mic/amrfinder.tsv.gz"),
		"--traits", realdata.Path(t, "mic/long.csv.gz"), "--validate", "random", "--figures", "svg")
	scores := got.table(t, "scores.csv")
	percentAgreeing := func(features string) float64 {
		return 100 * stat.Mean(numbers(t, rowsWith(scores, "features="+features), "essential_agreement"), nil)
	}
	checkClaim(t, "17 drugs, #% of its MICs", percentAgreeing("all"))
	checkClaim(t, "the commonest MIC has #%", percentAgreeing("none"))
	for drug, most := range map[string]float64{"AMP": 0.05, "CIP": 0.06} {
		missed := onlyRow(t, scores, "trait="+drug, "features=all").Number(t, "very_major_error")
		checkBetween(t, "the very major errors of "+drug, missed, 0, most)
	}
	onlyRow(t, got.table(t, "features.csv"), "trait=AMP", "rank=1", "feature=blaTEM-1")
	onlyRow(t, got.table(t, "associations.csv"), "trait=CRO", "feature=blaCTX-M-15", "significant=true")
	if declined := onlyRow(t, got.table(t, "resistance.csv"), "trait=MEM")["declined"]; declined == "" {
		t.Error("two resistant isolates gave calls of meropenem")
	}
}

func TestYeastsCurvesArePredictedFromThePublishedLocus(t *testing.T) {
	t.Parallel()
	got := analyse(t, "genome", "--features", realdata.Path(t, "yeast/markers.csv.gz"),
		"--curves", realdata.Path(t, "yeast/plates"), "--layout", realdata.Path(t, "yeast/layout.csv"),
		"--where", "toxin=K28", "--validate", "random", "--figures", "svg")
	checkClaim(t, "their markers remove #% of", 100*got.table(t, "scores.csv")[0].Number(t, "gain"))
	if first := got.table(t, "features.csv")[0]; !strings.Contains(first["feature"], "chrI_183270") {
		t.Errorf("the first finding is %s", first["feature"])
	}
}

func TestTheRunsOfStaphylococciAreNotCreditedToTheirGenomes(t *testing.T) {
	t.Parallel()
	got := analyse(t, "genome", "--features", realdata.Path(t, "saureus/variants.csv.gz"),
		"--curves", realdata.Path(t, "saureus/curves.csv.gz"), "--background", "min", "--interval", "30m",
		"--validate", "random", "--epochs", "2", "--figures", "svg")
	score := got.table(t, "scores.csv")[0]
	// NumPy's means of the training wells remove 0.62, and its kernel ridge within runs 0.06 more.
	checkBetween(t, "the gain of the runs", score.Number(t, "batch_gain"), 0.58, 0.64)
	checkBetween(t, "the gain of the genomes", score.Number(t, "gain"), 0.04, 0.1)
}
