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

	embedded := chosenScores(t, "identity", "--label isolate --dim 10 --epochs 3")
	checkBetween(t, "the accuracy from 10 dimensions", embedded.Number(t, "accuracy"), 0.97, 1)
}

func TestResistanceIsPredictedToOneDrugAndNotAnother(t *testing.T) {
	t.Parallel()
	const chance = 0.5
	weakly := chosenScores(t, "resistance", "--transform raw --label SAM"+barelyEmbedded)
	checkClaim(t, "with an AUC of #,", weakly.Number(t, "auc"))

	notAtAll := chosenScores(t, "resistance", "--transform raw --label GM"+barelyEmbedded)
	checkBetween(t, "GM's least balanced accuracy", notAtAll.Number(t, "balanced_accuracy_low"), 0, chance)
	const embeddedGM = "--transform raw --label GM --dim 10 --epochs 3"
	notAtAll = chosenScores(t, "resistance", embeddedGM)
	checkBetween(t, "GM's least balanced accuracy", notAtAll.Number(t, "balanced_accuracy_low"), 0, chance)
	byReplicates := chosenScores(t, "resistance", "--transform raw --label GM --validate random"+barelyEmbedded)
	checkBetween(t, "GM's accuracy on a random split", byReplicates.Number(t, "accuracy"), 0.95, 1)
	byReplicates = chosenScores(t, "resistance", embeddedGM+" --validate random")
	checkBetween(t, "the same from 10 dimensions", byReplicates.Number(t, "accuracy"), 0.9, 1)
}

func TestThePapersCommunitiesAreForecast(t *testing.T) {
	t.Parallel()
	got := analyseSet(t, "forecast", "mixtures", "--from plasmid,inhibitor,amoxicillin_level,inhibitor_level")
	scores := onlyRow(t, got.table(t, "scores.csv"), "channel=all")
	checkClaim(t, "under new drug conditions with an R² of #,", scores.Number(t, "r2"))
	checkClaim(t, "bands hold #% of the readings", 100*scores.Number(t, "coverage"))

	for channel, leastR2 := range map[string]float64{"OD": 0.93, "GFP": 0.91} {
		own := onlyRow(t, got.table(t, "scores.csv"), "channel="+channel)
		checkBetween(t, "R² of "+channel, own.Number(t, "r2"), leastR2, 1)
		checkBetween(t, "the share in the bands of "+channel, own.Number(t, "coverage"), 0.85, 0.95)
	}
}

func TestThePapersIsolatesAreFitted(t *testing.T) {
	t.Parallel()
	got := analyse(t, "infer", realdata.Path(t, "beta-lactam/curves.csv.gz"), "--model", "beta-lactam")
	fitted := got.table(t, "fitted.csv")
	r2 := stat.RSquaredFrom(numbers(t, fitted, "predicted"), numbers(t, fitted, "observed"), nil)
	checkBetween(t, "R²", r2, 0.994, 1)

	var errors []float64
	for _, row := range rowsWith(fitted, "channel=none") {
		errors = append(errors, math.Abs(row.Number(t, "predicted")/row.Number(t, "observed")-1))
	}
	checkClaim(t, "with #% error on the drug-free curves", 100*stat.Mean(errors, nil))
}
