package cluster

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

func TestStabilityFindsTheNumberOfGroupsMoreOftenThanSilhouette(t *testing.T) {
	const sets = 60
	rng := rand.New(rand.NewPCG(1, 0))
	var byStability, bySilhouette int
	var aris []float64
	for i := range sets {
		k := 2 + i%6
		set := groups(rng, k, 96, 0.04)
		r := mustFit(t, set, Options{})
		aris = append(aris, r.Crosstabs[0].Agreement.ARI)
		if r.K == k {
			byStability++
		}
		atSameAlpha := mustFit(t, set, Options{Alpha: &r.Alpha}).Sweep
		best := slices.MaxFunc(atSameAlpha, func(a, b Score) int { return cmp.Compare(a.Silhouette, b.Silhouette) })
		if best.K == k {
			bySilhouette++
		}
	}
	ari := stats.Mean(aris)
	t.Logf("of %d sets, stability found N in %d (mean ARI %.2f), and silhouette in %d",
		sets, byStability, ari, bySilhouette)
	if byStability < sets*6/10 || byStability <= bySilhouette || ari < 0.85 {
		t.Error("stability does too poorly")
	}
}

func TestCurvesWithoutGroupsGetAWarning(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	warned := 0
	for range 10 {
		r := mustFit(t, groups(rng, 1, 96, 0.1), Options{})
		if hasNote(r, code.UnstableClusters) {
			warned++
		}
	}
	if warned < 8 {
		t.Errorf("warned of %d sets in 10", warned)
	}
}

func TestLabelsChooseTheElbowAndAreSaidToBeTuned(t *testing.T) {
	set := groups(rand.New(rand.NewPCG(3, 0)), 4, 80, 0.02)
	delete(set.Samples[0].Meta, "class")
	set.Samples[1].Blank = true

	r := mustFit(t, set, Options{Label: "CLASS"})
	if r.K != 4 || r.Agreement.Errors != 0 {
		t.Errorf("got %d clusters, with %+v", r.K, r.Agreement)
	}
	if len(r.Samples) != 79 || r.Agreement.Scored != 78 {
		t.Errorf("clustered %d curves, and scored %d", len(r.Samples), r.Agreement.Scored)
	}
	if len(r.Sweep) != 101*27 {
		t.Errorf("the sweep has %d scores", len(r.Sweep))
	}
	if !hasNote(r, code.TunedOnLabel) {
		t.Errorf("the notes are %v", r.Notes)
	}

	given := mustFit(t, set, Options{Label: "class", Alpha: new(0.5), K: 4})
	if given.Tuned || len(given.Sweep) != 1 || given.Stability != nil {
		t.Errorf("with α and K given, got tuned %v and %d scores", given.Tuned, len(given.Sweep))
	}
}
