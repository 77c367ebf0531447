package validate

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Fold is one split. Both sides are in the order in which the samples were given.
type Fold struct{ Train, Test []int }

// Grouped returns the design of samples that have groups, and no classes.
func Grouped(groups Partition) *Design {
	return &Design{Groups: groups, Classes: Crossed(len(groups.Of), nil)}
}

// Singly returns the design of n unrelated samples.
func Singly(n int) *Design { return Grouped(Partition{slice.Indices(n), n}) }

// Folds splits some of the samples into k folds, or one for each group if there are fewer. No group is
// parted, and each class is spread as evenly as the groups allow.
func (d *Design) Folds(samples []int, k int, seed uint64) []Fold {
	groups := d.Groups.Among(samples)
	members := groups.Members()
	k = min(k, groups.Count)
	order := rand.New(rand.NewPCG(seed, 0)).Perm(groups.Count)
	slices.SortStableFunc(order, func(a, b int) int { return len(members[b]) - len(members[a]) })

	classSizes, counts := make([]float64, d.Classes.Count), make([]float64, k*d.Classes.Count)
	for _, sample := range samples {
		classSizes[d.Classes.Of[sample]]++
	}
	foldOf, sizes, folds := make([]int, groups.Count), make([]int, k), slice.Indices(k)
	for _, group := range order {
		crowding := slice.Map(folds, func(fold int) float64 {
			sum := 0.0
			for _, i := range members[group] {
				class := d.Classes.Of[samples[i]]
				sum += counts[class*k+fold] / (classSizes[class] * classSizes[class])
			}
			return sum
		})
		fold := slices.MinFunc(folds, func(a, b int) int { return cmp.Or(cmp.Compare(crowding[a], crowding[b]), sizes[a]-sizes[b]) })
		foldOf[group], sizes[fold] = fold, sizes[fold]+len(members[group])
		for _, i := range members[group] {
			counts[d.Classes.Of[samples[i]]*k+fold]++
		}
	}
	return slice.Map(folds, func(fold int) (f Fold) {
		for i, sample := range samples {
			if foldOf[groups.Of[i]] == fold {
				f.Test = append(f.Test, sample)
			} else {
				f.Train = append(f.Train, sample)
			}
		}
		return f
	})
}

// CrossValidation splits all the samples into five folds, or as many as the richest class has groups.
func (d *Design) CrossValidation(seed uint64) []Fold {
	const most = 5
	richest := slices.Max(slice.Map(d.Classes.Members(), func(samples []int) int { return d.Groups.Among(samples).Count }))
	return d.Folds(slice.Indices(len(d.Groups.Of)), min(most, richest), seed)
}

// EnoughFolds returns as many of the folds of CrossValidation as hold out so many samples and groups.
func (d *Design) EnoughFolds(samples, groups int, seed uint64) []Fold {
	folds := d.CrossValidation(seed)
	var held []int
	for i, fold := range folds {
		if held = append(held, fold.Test...); len(held) >= samples && d.Groups.Among(held).Count >= groups {
			return folds[:i+1]
		}
	}
	return folds
}
