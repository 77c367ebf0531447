package main

import (
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/realdata"
)

// claim is a figure in the README. It stands for every value that rounds to it.
type claim struct {
	words     string
	low, high float64
}

// readmeClaim finds some words in the README, and returns the number that stands at their #.
func readmeClaim(t *testing.T, words string) claim {
	t.Helper()
	readme := readText(t, filepath.Join(repository, "README.md"))
	unwrapped := strings.Join(strings.Fields(readme), " ")
	pattern := strings.Replace(regexp.QuoteMeta(words), "#", `(\d+(?:\.(\d+))?)`, 1)
	match := regexp.MustCompile(pattern).FindStringSubmatch(unwrapped)
	if match == nil {
		t.Fatalf("the README does not say %q", words)
	}
	figure, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		t.Fatal(err)
	}
	decimals := len(match[2])
	rounding := math.Pow10(-decimals) / 2
	return claim{words: match[0], low: figure - rounding, high: figure + rounding}
}

// checkClaim fails the test unless a value rounds to the README's figure.
func checkClaim(t *testing.T, words string, got float64) {
	t.Helper()
	want := readmeClaim(t, words)
	checkBetween(t, "the figure in "+strconv.Quote(want.words), got, want.low, want.high)
}

// analyseSet runs a command on a folder of public curves, with their layout.
func analyseSet(t *testing.T, command, set, flags string) results {
	t.Helper()
	args := []string{command, realdata.Path(t, set+"/curves.csv.gz"), "--layout", realdata.Path(t, set+"/layout.csv")}
	return analyse(t, slices.Concat(args, strings.Fields(flags))...)
}

func TestThePapersCurvesClusterByMedium(t *testing.T) {
	t.Parallel()
	const curves, media = 1015, 3
	for flags, words := range map[string]string{
		"":               "clustering misplaces # without seeing the labels",
		"--k 3":          "clustering misplaces # without seeing the labels",
		"--label medium": "and # when tuned on them",
	} {
		rows := analyseSet(t, "cluster", "media", flags).table(t, "clusters.csv")
		wrong, clusters := misplaced(rows, "medium")
		if len(rows) != curves || clusters != media {
			t.Errorf("%q: got %d curves in %d clusters", flags, len(rows), clusters)
		}
		checkClaim(t, words, float64(wrong))
	}
}

func TestTheAutoencoderBeatsPCAOnNewIsolates(t *testing.T) {
	t.Parallel()
	for set, flags := range map[string]string{"resistance": "--transform raw --dim 2,10", "identity": "--dim 2,5"} {
		scores := analyseSet(t, "embed", set, flags+" --epochs 60").table(t, "scores.csv")
		for _, pca := range rowsWith(scores, "method=pca") {
			network := onlyRow(t, scores, "method=autoencoder", "dim="+pca["dim"])
			checkBetween(t, "R² of "+set+" at dimension "+pca["dim"], network.Number(t, "r2"), pca.Number(t, "r2"), 1)
		}
	}
}

// chosenScores classifies a set, and returns the scores of the model that was chosen within the folds.
func chosenScores(t *testing.T, set, flags string) realdata.Record {
	t.Helper()
	return onlyRow(t, analyseSet(t, "classify", set, flags).table(t, "scores.csv"), "representation=chosen")
}

// barelyEmbedded saves time where whole curves win, however well the embeddings are trained.
const barelyEmbedded = " --epochs 1"

func TestThePapersIsolatesAreNamed(t *testing.T) {
	t.Parallel()
	resistance := chosenScores(t, "resistance", "--transform raw --label isolate"+barelyEmbedded)
	checkClaim(t, "It names # to 100% of held-out replicates", 100*resistance.Number(t, "accuracy"))
	identity := chosenScores(t, "identity", "--label isolate"+barelyEmbedded)
	checkClaim(t, "to #% of held-out replicates", 100*identity.Number(t, "accuracy"))
}

func TestResistanceIsPredictedToOneDrugAndNotAnother(t *testing.T) {
	t.Parallel()
	const chance = 0.5
	weakly := chosenScores(t, "resistance", "--transform raw --label SAM")
	checkClaim(t, "with an AUC of #,", weakly.Number(t, "auc"))

	notAtAll := chosenScores(t, "resistance", "--transform raw --label GM"+barelyEmbedded)
	checkBetween(t, "GM's least balanced accuracy", notAtAll.Number(t, "balanced_accuracy_low"), 0, chance)
	byReplicates := chosenScores(t, "resistance", "--transform raw --label GM --validate random"+barelyEmbedded)
	checkBetween(t, "GM's accuracy on a random split", byReplicates.Number(t, "accuracy"), 0.95, 1)
}

func TestThePapersCommunitiesAreForecast(t *testing.T) {
	t.Parallel()
	got := analyseSet(t, "forecast", "mixtures", "--from plasmid,inhibitor,amoxicillin_level,inhibitor_level")
	scores := onlyRow(t, got.table(t, "scores.csv"), "channel=all")
	checkClaim(t, "under new drug conditions with an R² of #,", scores.Number(t, "r2"))
	checkClaim(t, "bands hold #% of the readings", 100*scores.Number(t, "coverage"))
}

func TestThePapersIsolatesAreFitted(t *testing.T) {
	t.Parallel()
	got := analyse(t, "infer", realdata.Path(t, "beta-lactam/curves.csv.gz"), "--model", "beta-lactam")
	var errors []float64
	for _, row := range rowsWith(got.table(t, "fitted.csv"), "channel=none") {
		errors = append(errors, math.Abs(row.Number(t, "predicted")/row.Number(t, "observed")-1))
	}
	checkClaim(t, "with #% error on the drug-free curves", 100*stat.Mean(errors, nil))
}

func TestThePapersGenomesPredictGrowthAndShowItsGenes(t *testing.T) {
	t.Parallel()
	got := analyse(t, "genome",
		"--features", realdata.Path(t, "ecoli/genes.csv.gz"),
		"--traits", realdata.Path(t, "ecoli/traits.csv"),
		"--lineages", realdata.Path(t, "ecoli/lineages.csv"),
		"--known", realdata.Path(t, "ecoli/resistome.csv"))

	scores := rowsWith(got.table(t, "scores.csv"), "features=all")
	random := rowsWith(scores, "validation=random")
	byLineage := rowsWith(scores, "validation=lineage")
	checkClaim(t, "with ρ of # and", meanRho(t, random, "doubling"))
	checkClaim(t, "and #, where the paper has", meanRho(t, random, "yield"))
	checkClaim(t, "For new lineages, that is # and", meanRho(t, byLineage, "doubling"))
	checkClaim(t, "and #. Its boosting", meanRho(t, byLineage, "yield"))

	checkResistanceGenesLead(t, got.table(t, "features.csv"))
	checkEffectRisesWithDose(t, got.table(t, "effects.csv"))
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
