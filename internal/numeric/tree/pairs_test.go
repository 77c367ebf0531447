package tree

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/slice"
)

// search tries every way to pair the strains from one on. A branch is the bit of the node below it.
func search(t Tree, kinds []Kind, from int, used uint64) Pairs {
	if from == len(kinds) {
		return Pairs{}
	}
	toRoot := func(strain int) (branches uint64) {
		for at := t.Tips(len(kinds))[strain]; at > 0; at = t[at].Parent {
			branches |= 1 << at
		}
		return branches
	}
	best := search(t, kinds, from+1, used)
	for other := from + 1; other < len(kinds); other++ {
		if path := toRoot(from) ^ toRoot(other); kinds[from]+kinds[other] == Both && path&used == 0 {
			pair := Pairs{1, 0, 1}
			if kinds[from] == Both || kinds[other] == Both {
				pair = Pairs{1, 1, 0}
			}
			best = best.or(pair.plus(search(t, kinds, from+1, used|path)))
		}
	}
	return best
}

func TestPairsMatchAnExhaustiveSearch(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		kinds := slice.Map(slice.Indices(2+rng.IntN(11)), func(int) Kind { return Kind(rng.IntN(5)) })
		tree := Coalescent(rng, len(kinds))
		if got, want := tree.Pairs(func(strain int) Kind { return kinds[strain] }), search(tree, kinds, 0, 0); got != want {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestBinomialTests(t *testing.T) {
	for pairs, want := range map[Pairs][2]float64{{10, 10, 1}: {2. / 1024, 22. / 1024}, {10, 1, 10}: {2. / 1024, 22. / 1024}, {10, 9, 6}: {22. / 1024, 1}, {1, 1, 0}: {1, 1}, {}: {1, 1}} {
		if best, worst := pairs.P(); math.Abs(best-want[0])+math.Abs(worst-want[1]) > 1e-12 {
			t.Errorf("%v: got %v and %v", pairs, best, worst)
		}
	}
}

func TestAWrittenTreeReadsBack(t *testing.T) {
	tree, names := Coalescent(rand.New(rand.NewPCG(1, 0)), 4), []string{"a", "b c", "d's", "(e)"}
	var newick strings.Builder
	if err := tree.Write(&newick, names); err != nil {
		t.Fatal(err)
	}
	read, tips, err := Parse(newick.String())
	if err != nil || len(read) != len(tree) {
		t.Fatalf("%s: got %v, %v", &newick, read, err)
	}
	for at, node := range read[1:] {
		if want := tree[at+1]; node.Parent != want.Parent || math.Abs(node.Length-want.Length) > 1e-8 || node.Strain >= 0 && tips[node.Strain] != names[want.Strain] {
			t.Errorf("%s: node %d is %v, and not %v", &newick, at+1, node, want)
		}
	}
}

func TestAStarGivesOnePairInAnyOrder(t *testing.T) {
	star := Tree{{Parent: -1, Strain: -1}}
	for strain := range 8 {
		star = append(star, Node{Strain: strain})
	}
	for _, run := range []int{1, 4} {
		if got := star.Pairs(func(strain int) Kind { return Kind(strain/run%2) * Both }); got != (Pairs{1, 1, 0}) {
			t.Errorf("runs of %d: got %+v", run, got)
		}
	}
}
