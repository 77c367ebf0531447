package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/synth"
)

// embedding requires a good held-out score at each dimension, and the last dimension's coordinates.
func embedding(folder string, dimensions ...int) check {
	return func(t *testing.T, got results) {
		t.Helper()
		// The plate has three kinds of curve, which two dimensions hold.
		const leastR2 = 0.9
		scores := got.table(t, folder+"/scores.csv")
		for _, dimension := range dimensions {
			row := onlyRow(t, scores, "method=autoencoder", "dim="+strconv.Itoa(dimension))
			checkBetween(t, "R² at dimension "+row["dim"], row.Number(t, "r2"), leastR2, 1)
		}
		numbers(t, got.table(t, folder+"/embedding.csv"), "z"+strconv.Itoa(dimensions[len(dimensions)-1]))
	}
}

func newPlateIsEmbeddedBesideTheOld(t *testing.T, got results) {
	t.Helper()
	old := got.table(t, "results/embedding.csv")
	embedded := rowsWith(got.table(t, "predicted/embedding.csv"), "strain=wild type")
	if len(embedded) == 0 {
		t.Fatal("the wild type was not embedded")
	}
	for _, row := range embedded {
		if nearest := nearestEmbedding(t, row, old); nearest["medium"] != row["medium"] {
			t.Errorf("%s in %s lies nearest to a well of %s", row["id"], row["medium"], nearest["medium"])
		}
	}
}

func nearestEmbedding(t *testing.T, to realdata.Record, among []realdata.Record) realdata.Record {
	t.Helper()
	var nearest realdata.Record
	least := math.Inf(1)
	for _, other := range among {
		distance := 0.0
		for column := range to {
			if strings.HasPrefix(column, "z") {
				distance = math.Hypot(distance, to.Number(t, column)-other.Number(t, column))
			}
		}
		if distance < least {
			nearest = other
			least = distance
		}
	}
	return nearest
}

func tasksAndNoResults(t *testing.T, got results) {
	t.Helper()
	if len(glob(t, got.folder, "work", "*", "*.task")) == 0 || len(glob(t, got.folder, "*", "report.html")) > 0 {
		t.Errorf("a part must save tasks, and write no report: %s", got.stdout)
	}
}

func mediaNamedIn(folder string) check {
	return func(t *testing.T, got results) {
		t.Helper()
		predictions := got.table(t, folder+"/predictions.csv")
		for _, well := range rowsWith(got.table(t, "layout.csv"), "strain=wild type") {
			if named := onlyRow(t, predictions, "id="+well["well"])["predicted"]; named != well["medium"] {
				t.Errorf("%s is in %s, but was named %s", well["well"], well["medium"], named)
			}
		}
	}
}

func simulatedRuns(runs, channels int) check {
	return func(t *testing.T, got results) {
		t.Helper()
		if starts := rowsWith(got.table(t, "sim/curves.csv"), "time_h=0"); len(starts) != runs*channels {
			t.Errorf("got %d curves, want %d runs in %d channels", len(starts), runs, channels)
		}
	}
}

func forecastBeatsTheNearestCondition(folder string) check {
	return func(t *testing.T, got results) {
		t.Helper()
		scores := got.table(t, folder+"/scores.csv")
		// The last row is of the longest embedding, over all channels.
		last := scores[len(scores)-1]
		checkBetween(t, "R²", last.Number(t, "r2"), last.Number(t, "nearest_r2"), 1)
		checkBetween(t, "the share in the 90% bands", last.Number(t, "coverage"), 0.85, 0.95)
	}
}

func growthAtTheHarmlessDoseAlone(t *testing.T, got results) {
	t.Helper()
	const (
		capacity  = 1
		tolerance = 0.1
	)
	forecasts := got.table(t, "auxo-predictions/predictions.csv")
	for id, want := range map[string]float64{harmlessDose: capacity, lethalDose: 0} {
		final := onlyRow(t, forecasts, "id="+id, "time_h=24").Number(t, "predicted")
		checkBetween(t, "the final OD at the "+id+" dose", final, want-tolerance, want+tolerance)
	}
}

// parametersRecovered compares each parameter that has a value with the one that was simulated.
func parametersRecovered(folder, truthFile string) check {
	return func(t *testing.T, got results) {
		t.Helper()
		// docs/benchmarks.md finds 99% of the values within four standard errors.
		const standardErrors = 4
		truth := got.table(t, truthFile)
		for _, row := range got.table(t, folder+"/parameters.csv") {
			simulated := onlyRow(t, truth, "id="+row["id"])
			determined := 0
			for parameter := range simulated {
				if parameter == "id" || row[parameter] == "" {
					continue
				}
				determined++
				want := simulated.Number(t, parameter)
				margin := standardErrors * row.Number(t, parameter+"_se")
				checkBetween(t, parameter+" of "+row["id"], row.Number(t, parameter), want-margin, want+margin)
			}
			if determined == 0 {
				t.Errorf("no parameter of %s is determined", row["id"])
			}
		}
	}
}

func causalGeneAddsOneDeviation(t *testing.T, got results) {
	t.Helper()
	// This is three standard errors of the difference between two groups of 200.
	const tolerance = 0.3
	gene := onlyRow(t, got.table(t, "sim/causal.csv"), "affects=yield")["gene"]
	carriedBy := onlyRow(t, got.table(t, "sim/genes.csv"), "gene="+gene)
	yields := map[string][]float64{}
	for _, strain := range got.table(t, "sim/traits.csv") {
		carried := carriedBy[strain["strain"]]
		yields[carried] = append(yields[carried], strain.Number(t, "yield"))
	}
	effect := stat.Mean(yields["1"], nil) - stat.Mean(yields["0"], nil)
	checkBetween(t, "the effect of "+gene, effect, 1-tolerance, 1+tolerance)
}

func onlyLargeAdvantagesAreFound(t *testing.T, got results) {
	t.Helper()
	power := got.table(t, "power/power.csv")
	for _, strains := range []string{"strains=75", "strains=150"} {
		onlyRow(t, power, strains, "advantage=0", "found=0")
		onlyRow(t, power, strains, "advantage=10", "found=1")
	}
}

func causalGeneComesFirst(t *testing.T, got results) {
	t.Helper()
	onlyRow(t, got.table(t, "results/features.csv"), "rank=1", "feature=causal")
}

func yieldsArePredicted(t *testing.T, got results) {
	t.Helper()
	// The causal gene alone gives a correlation of 0.89: it adds four standard deviations, in half of the strains.
	const leastCorrelation = 0.85
	predicted := numbers(t, got.table(t, "predicted/predictions.csv"), "predicted")
	observed := numbers(t, got.table(t, "traits.csv"), "yield")
	checkBetween(t, "the correlation", stat.Correlation(predicted, observed, nil), leastCorrelation, 1)
}

func curvesBeatTheMeanCurve(t *testing.T, got results) {
	t.Helper()
	for _, channel := range []string{"none", "drug", "drug_inhibitor"} {
		row := onlyRow(t, got.table(t, "results/scores.csv"), "channel="+channel, "validation=random")
		checkBetween(t, "the least gain in "+channel, row.Number(t, "gain_low"), 0, 1)
	}
}

func micsAgree(t *testing.T, got results) {
	t.Helper()
	score := onlyRow(t, got.table(t, "mics/scores.csv"), "trait=ceftriaxone", "validation=lineage", "features=all")
	checkBetween(t, "the essential agreement", score.Number(t, "essential_agreement"), 0.95, 1)
	checkBetween(t, "the very major errors", score.Number(t, "very_major_error"), 0, 0)
}

func onlyTheNearGeneIsTied(t *testing.T, got results) {
	t.Helper()
	onlyRow(t, got.table(t, "screened/features.csv"), "trait=ceftriaxone", "feature="+synth.Transposase,
		"nearby_known="+synth.Lactamase, fmt.Sprint("nearby_distance_bp=", synth.ToLactamase))
	onlyRow(t, got.table(t, "screened/neighbours.csv"), "trait=tetracycline", "feature="+synth.Regulator, "known_gene=")
}
