package validate

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// mostFolds is the usual number in cross-validation: each model learns from four fifths of the groups.
const mostFolds = 5

// Fold is one split. Both sides are in the order in which the samples were given.
type Fold struct {
	Train []int
	Test  []int
}

// Grouped returns the design of samples that have groups, and no classes.
func Grouped(groups Partition) *Design {
	return &Design{Groups: groups, Classes: oneGroup(len(groups.Of))}
}

// Singly returns the design of n unrelated samples.
func Singly(n int) *Design { return Grouped(eachAlone(n)) }

// Folds splits some of the samples into k folds, or one for each group if there are fewer. No group is
// parted, and each class is spread as evenly as the groups allow.
func (d *Design) Folds(samples []int, k int, seed uint64) []Fold {
	groups := d.Groups.Among(samples)
	members := groups.Members()
	classes := slice.Pick(d.Classes.Of, samples)
	k = min(k, groups.Count)

	// The largest groups are dealt first, so that the small ones can even the folds out.
	order := rand.New(rand.NewPCG(seed, 0)).Perm(groups.Count)
	slices.SortStableFunc(order, func(a, b int) int { return len(members[b]) - len(members[a]) })
	dealer := newDealer(k, Partition{Of: classes, Count: d.Classes.Count})
	foldOf := make([]int, groups.Count)
	for _, group := range order {
		foldOf[group] = dealer.deal(slice.Pick(classes, members[group]))
	}

	folds := make([]Fold, k)
	for f := range folds {
		fold := &folds[f]
		for i, sample := range samples {
			if foldOf[groups.Of[i]] == f {
				fold.Test = append(fold.Test, sample)
			} else {
				fold.Train = append(fold.Train, sample)
			}
		}
	}
	return folds
}

// dealer deals groups of samples to folds, so that each fold gets its share of each class.
type dealer struct {
	classSizes []float64
	foldSizes  []int
	// dealt counts the samples so far, by fold and then by class.
	dealt [][]float64
}

func newDealer(folds int, classes Partition) *dealer {
	d := &dealer{classSizes: make([]float64, classes.Count), foldSizes: make([]int, folds)}
	for _, class := range classes.Of {
		d.classSizes[class]++
	}
	for range folds {
		d.dealt = append(d.dealt, make([]float64, classes.Count))
	}
	return d
}

// deal takes the class of each sample of a group, and returns the fold that it gives them to. That is the one which
// is least crowded with those classes or, in a tie, the smallest.
func (d *dealer) deal(classes []int) int {
	best := 0
	least := math.Inf(1)
	for fold, size := range d.foldSizes {
		crowding := d.crowding(fold, classes)
		if crowding < least || crowding == least && size < d.foldSizes[best] {
			best, least = fold, crowding
		}
	}
	d.foldSizes[best] += len(classes)
	for _, class := range classes {
		d.dealt[best][class]++
	}
	return best
}

// crowding is least for the fold where a group would add least to the squares of the fold's shares of the classes.
func (d *dealer) crowding(fold int, classes []int) float64 {
	sum := 0.0
	for _, class := range classes {
		sum += d.dealt[fold][class] / (d.classSizes[class] * d.classSizes[class])
	}
	return sum
}

// CrossValidation splits all the samples into five folds, or into fewer if no class has five groups.
func (d *Design) CrossValidation(seed uint64) []Fold {
	mostGroups := 0
	for _, members := range d.Classes.Members() {
		mostGroups = max(mostGroups, d.Groups.Among(members).Count)
	}
	return d.Folds(slice.Indices(len(d.Groups.Of)), min(mostFolds, mostGroups), seed)
}

// EnoughFolds returns the first folds of CrossValidation, as many as it takes to hold out so many samples and groups.
func (d *Design) EnoughFolds(samples, groups int, seed uint64) []Fold {
	folds := d.CrossValidation(seed)
	var held []int
	for i, fold := range folds {
		held = append(held, fold.Test...)
		if len(held) >= samples && d.Groups.Among(held).Count >= groups {
			return folds[:i+1]
		}
	}
	return folds
}
