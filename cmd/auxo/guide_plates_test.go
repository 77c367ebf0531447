package main

import (
	"math"
	"testing"

	"github.com/auxo-bio/auxo/internal/realdata"
)

// wildTypeRates has the simulated growth rate in each medium, per hour.
var wildTypeRates = map[string]float64{"LB": 1.35, "M9 casamino": 0.8, "M9": 0.45}

// fisFitness is the simulated rate of Δfis, as a multiple of the wild type's.
const fisFitness = 0.93

func ratesOfTheWildType(t *testing.T, got results) {
	t.Helper()
	// A logistic curve has slowed a little by the time that it rises above the noise.
	const share = 0.1
	summary := got.table(t, "results/summary.csv")
	for medium, want := range wildTypeRates {
		row := onlyRow(t, summary, "trait=growth_rate_per_h", "strain=wild type", "medium="+medium)
		checkNear(t, "the rate in "+medium, row.Number(t, "mean"), want, share)
	}
}

func slowerMutantInEachMedium(t *testing.T, got results) {
	t.Helper()
	// Three plates of four wells leave the ratio a standard error of about 1%.
	const share = 0.04
	comparisons := got.table(t, "auxo-traits/comparisons.csv")
	for medium := range wildTypeRates {
		row := onlyRow(t, comparisons, "trait=growth_rate_per_h", "strain=Δfis", "medium="+medium, "basis=paired repeats")
		checkNear(t, "the ratio in "+medium, row.Number(t, "ratio"), fisFitness, share)
	}
}

func normalisedDoublingTimes(t *testing.T, got results) {
	t.Helper()
	// A reference is a plane through a dozen noisy controls.
	const tolerance = 0.08
	strains := got.table(t, "auxo-traits/normalised.csv")
	for strain, want := range map[string]float64{"wild type": 0, "Δfis": -math.Log2(fisFitness)} {
		ratio := onlyRow(t, strains, "strain="+strain).Number(t, "log2_doubling_time_h medium=LB")
		checkBetween(t, "the log₂ ratio of "+strain, ratio, want-tolerance, want+tolerance)
	}
}

func halfEffectDoses(t *testing.T, got results) {
	t.Helper()
	const (
		// halvesTheRate is the simulated dose, without the inhibitor. The IC50 is that which halves the area.
		halvesTheRate = 64
		share         = 0.1
		series        = 8
	)
	rows := got.table(t, "auxo-dose/dose.csv")
	if len(rows) != series {
		t.Fatalf("got %d series", len(rows))
	}
	for _, row := range rows {
		want := halvesTheRate / (1 + row.Number(t, "inhibitor"))
		checkNear(t, "the IC50 with inhibitor "+row["inhibitor"], row.Number(t, "ic50"), want, share)
		checkBetween(t, "the MIC with inhibitor "+row["inhibitor"], row.Number(t, "mic"), want, 4*want)
	}
}

func clustersOfTheMedia(t *testing.T, got results) {
	t.Helper()
	rows := got.table(t, "results/clusters.csv")
	if wrong, _ := misplaced(rows, "medium"); len(rows) != demoCultures || wrong > 0 {
		t.Errorf("%d of %d curves are clustered with another medium", wrong, len(rows))
	}
}

// misplaced counts the clusters, and the rows that lack their cluster's commonest value of a column.
func misplaced(rows []realdata.Record, column string) (wrong, clusters int) {
	type cell struct{ cluster, value string }
	counts := map[cell]int{}
	commonest := map[string]int{}
	for _, row := range rows {
		c := cell{cluster: row["cluster"], value: row[column]}
		counts[c]++
		commonest[c.cluster] = max(commonest[c.cluster], counts[c])
	}
	wrong = len(rows)
	for _, count := range commonest {
		wrong -= count
	}
	return wrong, len(commonest)
}

func threeClustersWithDistances(t *testing.T, got results) {
	t.Helper()
	if _, clusters := misplaced(got.table(t, "results/clusters.csv"), "id"); clusters != 3 {
		t.Errorf("got %d clusters", clusters)
	}
	fromA1 := onlyRow(t, got.table(t, "results/distances.csv"), "id=A1")
	toReplicate := fromA1.Number(t, "A2")
	toOtherMedium := fromA1.Number(t, "A12")
	if fromA1.Number(t, "A1") != 0 || toReplicate >= toOtherMedium {
		t.Errorf("A1 is %v from its replicate, and %v from another medium", toReplicate, toOtherMedium)
	}
}
