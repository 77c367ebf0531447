package main

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/realdata"
)

var slow = flag.Bool("slow", false, "also run the tests of real data that take minutes")

// analyseEcoli runs the genome paper's study with some more flags.
func analyseEcoli(t *testing.T, flags ...string) results {
	t.Helper()
	study := []string{
		"genome",
		"--features", realdata.Path(t, "ecoli/genes.csv.gz"),
		"--traits", realdata.Path(t, "ecoli/traits.csv"),
		"--lineages", realdata.Path(t, "ecoli/lineages.csv"),
	}
	return analyse(t, slices.Concat(study, flags)...)
}

func TestThePapersGenesAreFoundAndPredictYield(t *testing.T) {
	t.Parallel()
	flags := []string{"--known", realdata.Path(t, "ecoli/resistome.csv")}
	for _, trait := range []string{"TET_0.3", "TET_0.6", "TET_1.25", "CAM_2", "KAN_16", "TRIM_0.5", "CTX_2"} {
		flags = append(flags, "--trait", "yield_"+trait)
	}
	got := analyseEcoli(t, flags...)
	checkResistanceGenesLead(t, got.table(t, "features.csv"))
	checkEffectRisesWithDose(t, got.table(t, "effects.csv"))
	checkGenesBeatLineage(t, got.table(t, "scores.csv"))

	// These are the means of the model that gives the README's figures. Those take all 38 traits, and the slow test.
	const tolerance = 0.005
	scores := rowsWith(got.table(t, "scores.csv"), "features=all")
	for validation, want := range map[string]float64{"random": 0.622, "lineage": 0.545} {
		rho := meanRho(t, rowsWith(scores, "validation="+validation), "yield")
		checkBetween(t, "the mean ρ on "+validation+" folds", rho, want-tolerance, want+tolerance)
	}
}

func TestThePapersGenomesPredictGrowth(t *testing.T) {
	t.Parallel()
	if !*slow {
		t.Skip("-slow is not set")
	}
	scores := rowsWith(analyseEcoli(t).table(t, "scores.csv"), "features=all")
	random := rowsWith(scores, "validation=random")
	byLineage := rowsWith(scores, "validation=lineage")
	checkClaim(t, "with ρ of # and", meanRho(t, random, "doubling"))
	checkClaim(t, "and #, where the paper has", meanRho(t, random, "yield"))
	checkClaim(t, "For new lineages, that is # and", meanRho(t, byLineage, "doubling"))
	checkClaim(t, "and #. Its boosting", meanRho(t, byLineage, "yield"))
}

// meanRho averages the correlations of the traits whose names begin alike.
func meanRho(t *testing.T, scores []realdata.Record, kind string) float64 {
	t.Helper()
	var rhos []float64
	for _, row := range scores {
		if strings.HasPrefix(row["trait"], kind) {
			rhos = append(rhos, row.Number(t, "rho"))
		}
	}
	return stat.Mean(rhos, nil)
}

// findingOf returns a trait's row whose linked features include a gene.
func findingOf(t *testing.T, rows []realdata.Record, trait, gene string) realdata.Record {
	t.Helper()
	for _, row := range rowsWith(rows, "trait="+trait) {
		if slices.Contains(strings.Split(row["feature"], ";"), gene) {
			return row
		}
	}
	t.Fatalf("%s has no row for %s", trait, gene)
	return nil
}

// checkResistanceGenesLead holds the ranks in docs/papers.md.
func checkResistanceGenesLead(t *testing.T, features []realdata.Record) {
	t.Helper()
	for _, want := range []struct{ trait, gene, rank string }{
		{trait: "yield_TET_1.25", gene: "tetA", rank: "1"},
		{trait: "yield_CAM_2", gene: "cat", rank: "1"},
		{trait: "yield_KAN_16", gene: "aacA-aphD", rank: "1"},
		{trait: "yield_TRIM_0.5", gene: "dhfrI", rank: "3"},
		{trait: "yield_CTX_2", gene: "tnpA_2", rank: "1"},
	} {
		if rank := findingOf(t, features, want.trait, want.gene)["rank"]; rank != want.rank {
			t.Errorf("%s is finding %s for %s, want %s", want.gene, rank, want.trait, want.rank)
		}
	}
	if linked := findingOf(t, features, "yield_CTX_2", "tnpA_2")["known_gene"]; !strings.HasPrefix(linked, "CTX_M") {
		t.Errorf("tnpA_2 is linked to %q, want a CTX-M β-lactamase", linked)
	}
}

func checkEffectRisesWithDose(t *testing.T, effects []realdata.Record) {
	t.Helper()
	var shares []float64
	for _, trait := range []string{"yield_TET_0.3", "yield_TET_0.6", "yield_TET_1.25"} {
		shares = append(shares, findingOf(t, effects, trait, "tetA").Number(t, "effect_share"))
	}
	if !slices.IsSorted(shares) {
		t.Errorf("the effect of tetA by dose is %v", shares)
	}
}

// checkGenesBeatLineage takes the highest dose of each drug.
func checkGenesBeatLineage(t *testing.T, scores []realdata.Record) {
	t.Helper()
	for _, trait := range []string{"TET_1.25", "CAM_2", "KAN_16", "TRIM_0.5", "CTX_2"} {
		own := rowsWith(scores, "trait=yield_"+trait)
		lineageAlone := onlyRow(t, own, "features=lineage", "validation=random").Number(t, "rho_high")
		newStrains := onlyRow(t, own, "features=all", "validation=random").Number(t, "rho")
		newLineages := onlyRow(t, own, "features=all", "validation=lineage").Number(t, "rho")
		checkBetween(t, "ρ of "+trait+" for new strains", newStrains, max(0.55, lineageAlone), 1)
		checkBetween(t, "ρ of "+trait+" for new lineages", newLineages, 0.4, 1)
	}
}
