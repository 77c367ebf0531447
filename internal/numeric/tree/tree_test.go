package tree

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/linkage"
	"github.com/auxo-bio/auxo/internal/slice"
)

func between(t Tree, strains, a, b int) float64 {
	tips, distances := t.Tips(strains), make([]float64, len(t))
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
		if err != nil || !slices.Equal(names, []string{"a#1", "b", "c's (x)"}) || math.Abs(between(tree, 3, 0, 2)-want) > 1e-12 {
			t.Errorf("%s: got %v, %q, %v", newick, tree, names, err)
		}
	}
	for newick, want := range map[string]string{"#NEXUS": "not a Newick", "(a,(b,c)": "cut short", "(a,b));": "pair", "(a,b);(a,b);": "one tree", "(a:x,b);": "branch length", "(a,'b);": "pair"} {
		if _, _, err := Parse(newick); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", newick, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[c]((a:1,'b''':2)9:1,c);")
	f.Fuzz(func(t *testing.T, newick string) {
		if tree, names, err := Parse(newick); err == nil && len(names) > 0 && !(between(tree, len(names), 0, len(names)-1) >= 0) {
			t.Errorf("got %v", tree)
		}
	})
}

func TestClonesAreFoundWholeHoweverLooseTheyAre(t *testing.T) {
	for _, within := range []float64{0.05, 0.8} {
		rng := rand.New(rand.NewPCG(1, 0))
		clones := slice.Map(slice.Indices(200), func(i int) int { return int(math.Sqrt(float64(i))) })
		var distances []float64
		for i, own := range clones {
			for _, other := range clones[i+1:] {
				distances = append(distances, map[bool]float64{true: within, false: 1}[own == other]+0.05*rng.Float64())
			}
		}
		merges := linkage.Average.Join(t.Context(), slices.Clone(distances), 200)
		got := Lineages(merges, distances, 5)
		for i := 1; i < 200; i++ {
			if clones[i] == clones[i-1] && got[i] != got[i-1] || slices.Max(got) < 12 {
				t.Fatalf("within %v: got %v", within, got)
			}
		}
		tree := FromMerges(merges, slice.Map(slice.Indices(200), func(i int) []int { return []int{i} }))
		if gap := between(tree, 200, 198, 199) - within; gap < 0 || gap > 0.05 {
			t.Errorf("twins are %v further apart in the tree", gap)
		}
	}
}
