package tree

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
)

// between returns the length of the path from strain a to strain b.
func between(t Tree, strains, a, b int) float64 {
	tips := t.Tips(strains)
	distances := make([]float64, len(t))
	t.Distances(distances, tips[a])
	return distances[tips[b]]
}

func TestNewickAsProgramsWriteIt(t *testing.T) {
	for newick, want := range map[string]float64{
		"(a#1:1,(b:2,'c''s (x)':0.5)95/100:1e-1);":                  1.6,
		"[&R] ( a#1 [&x={1,2}] : 1 ,\n(b:-2, \"c's (x)\":1):1 )r:0": 3,
		"(a#1,(b,'c''s (x)'));":                                     4,
		"(a#1:1,b:1,'c''s (x)':2);":                                 3,
	} {
		tree, names, err := Parse(newick)
		if err != nil || !slices.Equal(names, []string{"a#1", "b", "c's (x)"}) {
			t.Fatalf("%s: got %q, %v", newick, names, err)
		}
		if got := between(tree, 3, 0, 2); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: the first and last tips are %v apart, want %v", newick, got, want)
		}
	}
}

func TestBrokenNewickNamesTheCause(t *testing.T) {
	for newick, want := range map[string]string{
		"#NEXUS":       "not a Newick",
		"(a,(b,c)":     "cut short",
		"(a,b));":      "pair",
		"(a,b);(a,b);": "one tree",
		"(a:x,b);":     "branch length",
		"(a:NaN,b);":   "branch length",
		"(a,'b);":      "pair",
	} {
		_, _, err := Parse(newick)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", newick, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[c]((a:1,'b''':2)9:1,c);")
	f.Fuzz(func(t *testing.T, newick string) {
		tree, names, err := Parse(newick)
		if err != nil || len(names) == 0 {
			return
		}
		distance := between(tree, len(names), 0, len(names)-1)
		if math.IsNaN(distance) || distance < 0 {
			t.Errorf("got %v", tree)
		}
	})
}

func TestAWrittenTreeReadsBack(t *testing.T) {
	names := []string{"a", "b c", "d's", "(e)"}
	tree := Coalescent(rand.New(rand.NewPCG(1, 0)), len(names))
	var newick strings.Builder
	if err := tree.Write(&newick, names); err != nil {
		t.Fatal(err)
	}
	read, tips, err := Parse(newick.String())
	if err != nil || len(read) != len(tree) {
		t.Fatalf("%s: got %v, %v", &newick, read, err)
	}
	for at := 1; at < len(read); at++ {
		got, want := read[at], tree[at]
		misplaced := got.Parent != want.Parent || math.Abs(got.Length-want.Length) > 1e-8
		misnamed := got.Strain >= 0 && tips[got.Strain] != names[want.Strain]
		if misplaced || misnamed {
			t.Errorf("%s: node %d is %v, and not %v", &newick, at, got, want)
		}
	}
}

// cloneDistances returns a condensed matrix that is 1 between clones and as given within them, plus some noise.
func cloneDistances(clones []int, within, noise float64) []float64 {
	rng := rand.New(rand.NewPCG(1, 0))
	var distances []float64
	for i, own := range clones {
		for _, other := range clones[i+1:] {
			distance := 1.0
			if own == other {
				distance = within
			}
			distances = append(distances, distance+noise*rng.Float64())
		}
	}
	return distances
}

func TestClonesAreFoundWholeHoweverLooseTheyAre(t *testing.T) {
	const (
		strains = 200
		folds   = 5
		noise   = 0.05
	)
	clones := make([]int, strains)
	for i := range clones {
		clones[i] = int(math.Sqrt(float64(i))) // the clones have 1, 3, 5 and more strains
	}
	for _, within := range []float64{0.05, 0.8} {
		distances := cloneDistances(clones, within, noise)
		merges := linkage.Average.Join(t.Context(), slices.Clone(distances), strains)

		got := Lineages(merges, distances, folds)
		if slices.Max(got) < 12 {
			t.Fatalf("within %v: too few lineages in %v", within, got)
		}
		for i := 1; i < strains; i++ {
			if clones[i] == clones[i-1] && got[i] != got[i-1] {
				t.Fatalf("within %v: a clone is split in %v", within, got)
			}
		}

		tree := FromMerges(merges, singletons(strains))
		excess := between(tree, strains, strains-2, strains-1) - within
		if excess < 0 || excess > noise {
			t.Errorf("twins are %v further apart in the tree", excess)
		}
	}
}
