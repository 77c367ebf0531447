package main

import (
	"os"
	"strings"
	"testing"
)

// testdata/experiment1 is an experiment of format 1, which every later Auxo must run. Do not change it.
func TestAStoredExperimentRunsAsItsCommandsDo(t *testing.T) {
	t.Parallel()
	got := results{folder: t.TempDir()}
	if err := os.CopyFS(got.folder, os.DirFS("testdata/experiment1")); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"run", "experiment.toml"},
		{
			"traits", "inputs/plate.csv", "--layout", "layout.csv", "--time-unit", "min", "--control", "strain=wt",
			"--where", "dose=0", "--figure-colour", "wt=#123456", "--figure-hide", `"slow, white"`,
			"--figure-width", "89", "-o", "typed",
		},
	} {
		if _, err := runIn(t.Context(), got.folder, args...); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"traits.csv", "comparisons.csv", "figures/replicates.svg", "figures/bands.pdf"} {
		if readText(t, got.path("results/traits/"+name)) != readText(t, got.path("typed/"+name)) {
			t.Errorf("%s differs from the command's", name)
		}
	}

	mutant := onlyRow(t, got.table(t, "results/traits/comparisons.csv"), "trait=growth_rate_per_h", "strain=mutant")
	checkNear(t, "the mutant's share of the rate", mutant.Number(t, "ratio"), 0.6/0.8, 0.05)
	onlyRow(t, got.table(t, "results/dose/dose.csv"), "mic=4")
	dots := strings.ToLower(readText(t, got.path("results/traits/figures/bands.svg")))
	if !strings.Contains(dots, "#123456") || strings.Contains(dots, "slow") || !strings.Contains(dots, "2 of the 3") {
		t.Error("the figure lacks its colour, has the hidden strain, or does not say that one is left out")
	}
}
