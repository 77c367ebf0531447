package main

import (
	"strings"
	"testing"
)

func TestTheSubstrateIsNamedOnAHeldOutPlate(t *testing.T) {
	t.Parallel()
	// This is the best accuracy of scikit-learn's extra trees on the same splits, as bench/travel.py finds it.
	const ofPeer = 0.78
	plates := realPlate(t, "experiments/sugars/layout.csv",
		"experiments/sugars/R1.csv", "experiments/sugars/R2.csv", "experiments/sugars/R3.csv")
	got := realResults(t, "classify", plates, "--label=Substrate")
	if !strings.HasPrefix(got.stdout, "The curves predict Substrate for new plates of the same isolates.") {
		t.Errorf("got %s", got.stdout)
	}
	scores := got.table(t, "scores.csv")
	accuracy := onlyRow(t, scores, "representation=chosen").Number(t, "accuracy")
	checkBetween(t, "the accuracy", accuracy, ofPeer, 1)
	checkClaim(t, "names the substrate on the third with an accuracy of #,", accuracy)
	checkBetween(t, "the accuracy for new isolates",
		onlyRow(t, scores, "representation=within_batches").Number(t, "accuracy"), 0.65, 0.85)
}
