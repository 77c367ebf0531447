package validate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

func TestScoresMatchScikitLearn(t *testing.T) {
	type answers struct {
		Classes   []int
		Predicted []int
		Scores    []float32
		Balanced  float64
		AUC       float64
	}
	want := realdata.Fixture[answers](t, "sklearn.json")
	n := len(want.Classes)
	d := &Design{Groups: eachAlone(n), Classes: PartitionOf(want.Classes)}

	if got := d.BalancedAccuracy(want.Predicted).Value; math.Abs(got-want.Balanced) > 1e-12 {
		t.Errorf("balanced accuracy: got %v, want %v", got, want.Balanced)
	}
	scores := matrix.Matrix{Rows: n, Width: 3, Data: want.Scores}
	oneFold := []Fold{{Test: slice.Indices(n)}}
	if got := d.AUC(scores, oneFold).Value; math.Abs(got-want.AUC) > 1e-12 {
		t.Errorf("AUC: got %v, want %v", got, want.AUC)
	}
}

func TestAUCDoesNotCompareAcrossFolds(t *testing.T) {
	d := &Design{Groups: eachAlone(6), Classes: PartitionOf([]int{0, 0, 1, 0, 1, 1})}
	// Each fold's model gives only the share of each class in the other.
	scores := matrix.Matrix{Rows: 6, Width: 2, Data: []float32{1, 2, 1, 2, 1, 2, 2, 1, 2, 1, 2, 1}}
	folds := []Fold{{Test: []int{0, 1, 2}}, {Test: []int{3, 4, 5}}}
	if got := d.AUC(scores, folds); got.Value != 0.5 {
		t.Errorf("got %v", got)
	}
}

// sharedNoise returns standard normal noise for each sample, nearly all of which its group shares.
// The samples of a group must be next to each other.
func sharedNoise(rng *rand.Rand, groups Partition) []float64 {
	var noise []float64
	for _, members := range groups.Members() {
		shared := 0.96 * rng.NormFloat64()
		for range members {
			noise = append(noise, shared+0.28*rng.NormFloat64())
		}
	}
	return noise
}

// Replicates here are near copies, so an interval that counted them as samples would cover about 70%.
func TestIntervalsCoverTheTruthWhenReplicatesAreAlike(t *testing.T) {
	const (
		runs       = 600
		isolates   = 40
		replicates = 4
		n          = isolates * replicates
		// apart is the distance between the mean scores of the two classes.
		apart = 1.0
	)
	isolateOf := slice.Map(slice.Indices(n), func(i int) int { return i / replicates })
	classOf := slice.Map(isolateOf, func(isolate int) int { return min(1, isolate%3) })
	d := &Design{Groups: PartitionOf(isolateOf), Classes: PartitionOf(classOf)}
	folds := d.CrossValidation(1)
	totals := slices.Repeat([]float64{5}, n) // of which the noise leaves a fifth unexplained

	covered := map[string]int{}
	check := func(name string, e learn.Estimate, truth float64) {
		hit := 0
		if e.Low <= truth && truth <= e.High {
			hit = 1
		}
		covered[name] += hit
	}
	rng := rand.New(rand.NewPCG(1, 0))
	for range runs {
		noise := sharedNoise(rng, d.Groups)
		scores := matrix.New(n, 2)
		predicted := make([]int, n)
		for i, class := range classOf {
			score := noise[i] + apart*(float64(class)-0.5)
			scores.Row(i)[0] = float32(-score)
			scores.Row(i)[1] = float32(score)
			if score > 0 {
				predicted[i] = 1
			}
		}
		squaredErrors := slice.Map(noise, func(v float64) float64 { return v * v })

		check("accuracy", d.Accuracy(predicted), distuv.UnitNormal.CDF(apart/2))
		check("balanced", d.BalancedAccuracy(predicted), distuv.UnitNormal.CDF(apart/2))
		check("AUC", d.AUC(scores, folds), distuv.UnitNormal.CDF(apart/math.Sqrt2))
		check("R²", d.Groups.R2(squaredErrors, totals), 0.8)
		check("mean", d.Groups.Mean(noise), 0)
	}
	for name, count := range covered {
		if share := float64(count) / runs; share < 0.92 || share > 0.985 {
			t.Errorf("%s: the interval covers %.3f", name, share)
		}
	}
}

func TestNoWorseScoreHasAHigherLowerLimitThanAPerfectOne(t *testing.T) {
	const samples = 84
	rng := rand.New(rand.NewPCG(1, 2))
	for _, groups := range []int{3, 6, 21, samples} {
		groupOf := slice.Map(slice.Indices(samples), func(i int) int { return i % groups })
		ofGroup := slice.Map(groupOf, func(group int) int { return group % 3 })
		withinGroups := slice.Map(slice.Indices(samples), func(i int) int { return 3 * i / samples })
		for _, classes := range [][]int{ofGroup, withinGroups} {
			d := &Design{Groups: PartitionOf(groupOf), Classes: PartitionOf(classes)}
			perfect := d.Accuracy(classes)
			for range 100 {
				predicted := slices.Clone(classes)
				for range 1 + rng.IntN(8) {
					predicted[rng.IntN(samples)] = -1
				}
				if worse := d.Accuracy(predicted); worse.Low >= perfect.Low {
					t.Fatalf("in %d groups, %+v beats %+v", groups, worse, perfect)
				}
			}
		}
	}
}

func TestAPerfectScoreOfGroupsOfOneClassHasTheExactBinomialLimit(t *testing.T) {
	// By Clopper and Pearson, 10 of 10 has a lower limit of 0.6915.
	groupOf := slice.Map(slice.Indices(400), func(i int) int { return i % 10 })
	classes := slice.Map(groupOf, func(group int) int { return group % 2 })
	d := &Design{Groups: PartitionOf(groupOf), Classes: PartitionOf(classes)}
	if got := d.Accuracy(classes); math.Abs(got.Low-0.6915) > 1e-4 || got.High != 1 {
		t.Errorf("got %+v", got)
	}
}
