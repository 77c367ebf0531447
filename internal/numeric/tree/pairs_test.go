package tree

import (
	"math"
	"math/rand/v2"
	"testing"
)

// branchesToRoot returns the path from a node to the root. A branch is the bit of the node below it.
func branchesToRoot(t Tree, node int) uint64 {
	var branches uint64
	for at := node; at > 0; at = t[at].Parent {
		branches |= 1 << at
	}
	return branches
}

// searchPairs tries every way to pair the strains from one on, without the branches that are used.
func searchPairs(t Tree, kinds []Kind, from int, used uint64) Pairs {
	if from == len(kinds) {
		return Pairs{}
	}
	tips := t.Tips(len(kinds))
	best := searchPairs(t, kinds, from+1, used)
	for other := from + 1; other < len(kinds); other++ {
		path := branchesToRoot(t, tips[from]) ^ branchesToRoot(t, tips[other])
		if kinds[from]+kinds[other] != Both || path&used != 0 {
			continue
		}
		pair := Pairs{Most: 1, Opposing: 1}
		if kinds[from] == Both || kinds[other] == Both {
			pair = Pairs{Most: 1, Supporting: 1}
		}
		rest := searchPairs(t, kinds, from+1, used|path)
		best = best.or(pair.plus(rest))
	}
	return best
}

func TestPairsMatchAnExhaustiveSearch(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		kinds := make([]Kind, 2+rng.IntN(11))
		for strain := range kinds {
			kinds[strain] = Kind(rng.IntN(int(Unknown) + 1))
		}
		tree := Coalescent(rng, len(kinds))

		got := tree.Pairs(func(strain int) Kind { return kinds[strain] })
		if want := searchPairs(tree, kinds, 0, 0); got != want {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestBinomialTests(t *testing.T) {
	for _, c := range []struct {
		pairs Pairs
		best  float64
		worst float64
	}{
		{pairs: Pairs{Most: 10, Supporting: 10, Opposing: 1}, best: 2.0 / 1024, worst: 22.0 / 1024},
		{pairs: Pairs{Most: 10, Supporting: 1, Opposing: 10}, best: 2.0 / 1024, worst: 22.0 / 1024},
		{pairs: Pairs{Most: 10, Supporting: 9, Opposing: 6}, best: 22.0 / 1024, worst: 1},
		{pairs: Pairs{Most: 1, Supporting: 1}, best: 1, worst: 1},
		{pairs: Pairs{}, best: 1, worst: 1},
	} {
		best, worst := c.pairs.P()
		if math.Abs(best-c.best)+math.Abs(worst-c.worst) > 1e-12 {
			t.Errorf("%v: got %v and %v", c.pairs, best, worst)
		}
	}
}

func TestAStarGivesOnePairInAnyOrder(t *testing.T) {
	star := Tree{{Parent: none, Strain: none}}
	for strain := range 8 {
		star = append(star, Node{Strain: strain})
	}
	for _, run := range []int{1, 4} {
		got := star.Pairs(func(strain int) Kind {
			if strain/run%2 == 0 {
				return Neither
			}
			return Both
		})
		if got != (Pairs{Most: 1, Supporting: 1}) {
			t.Errorf("runs of %d: got %+v", run, got)
		}
	}
}
