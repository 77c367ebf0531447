package validate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/internal/slice"
)

// randomDesign returns groups of one to five samples, with at least two groups to each class.
func randomDesign(rng *rand.Rand) *Design {
	classCount := 1 + rng.IntN(6)
	var groups, classes []int
	for group := range 2*classCount + rng.IntN(40) {
		for range 1 + rng.IntN(5) {
			groups = append(groups, group)
			classes = append(classes, group%classCount)
		}
	}
	return &Design{Groups: PartitionOf(groups), Classes: PartitionOf(classes)}
}

func TestFoldsKeepGroupsWholeAndSpreadClasses(t *testing.T) {
	for seed := range uint64(200) {
		d := randomDesign(rand.New(rand.NewPCG(seed, 0)))
		n := len(d.Groups.Of)
		var tested []int
		for _, fold := range d.CrossValidation(seed) {
			tested = append(tested, fold.Test...)
			if len(fold.Test) == 0 || len(fold.Train)+len(fold.Test) != n {
				t.Fatalf("seed %d: %v is no split of %d samples", seed, fold, n)
			}
			if d.Classes.Among(fold.Train).Count != d.Classes.Count {
				t.Fatalf("seed %d: %v lacks a class", seed, fold)
			}
			if d.Groups.Among(fold.Train).Count+d.Groups.Among(fold.Test).Count != d.Groups.Count {
				t.Fatalf("seed %d: %v parts a group", seed, fold)
			}
		}
		slices.Sort(tested)
		if !slices.Equal(tested, slice.Indices(n)) {
			t.Fatalf("seed %d: tested %v", seed, tested)
		}
	}
}
