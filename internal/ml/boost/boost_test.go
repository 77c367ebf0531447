package boost

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
)

// peers is a data set, and what scikit-learn and the shap package make of it.
type peers struct {
	realdata.Genes
	Y          []float64
	Predicted  []float64
	Importance []float64
	Training   int
	Shap       [][]float64
}

func normalValues(rng *rand.Rand, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	return values
}

func peersModel(t *testing.T) (peers, bitmat.Matrix, *Model) {
	t.Helper()
	want := realdata.Fixture[peers](t, "peers.json")
	x := want.Matrix()
	o := Options{Trees: 25, Depth: 3, Rate: 0.1}
	m, err := Fit(t.Context(), bitmat.NewIndex(x, 1, 0), slice.Indices(want.Training), want.Y, o)
	if err != nil {
		t.Fatal(err)
	}
	return want, x, m
}

func TestTreesMatchScikitLearn(t *testing.T) {
	want, x, m := peersModel(t)
	predicted := m.Predict(x.Rows, slice.Indices(x.Width))
	if gap := floats.Distance(predicted, want.Predicted, math.Inf(1)); gap > 1e-5 {
		t.Errorf("predictions differ by %v", gap)
	}
	for f, share := range want.Importance {
		if got := m.Importance()[f]; math.Abs(got-share) > 1e-5 {
			t.Errorf("feature %d has an importance of %v, and not %v", f, got, share)
		}
	}
}

// Each split must be as good as the best that a plain search finds, however stale the tallies could have become.
func TestEverySplitIsTheBest(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	x := synth.Genes(rng, 3000, 150)
	y := normalValues(rng, x.Width)
	floats.AddConst(1e6, y)
	samples := slice.Keep(slice.Indices(x.Width), func(i int) bool { return i%7 != 0 })
	o := Options{Trees: 15, Depth: 4, Rate: 0.3, Penalty: 2, Least: 3}
	m, _ := Fit(t.Context(), bitmat.NewIndex(x, 1, 0), samples, y, o)
	for k, tree := range m.Trees {
		residuals := floats.SubTo(make([]float64, len(y)), y, m.First(k).Predict(x.Rows, slice.Indices(x.Width)))
		worth := func(side []int) float64 {
			return math.Pow(floats.Sum(slice.Pick(residuals, side)), 2) / (float64(len(side)) + o.Penalty)
		}
		sides := func(f int, among []int) (without, with []int) {
			return slices.DeleteFunc(slices.Clone(among), x.Rows[f].Has), slice.Keep(among, x.Rows[f].Has)
		}
		var check func(at int32, among []int)
		check = func(at int32, among []int) {
			n := tree[at]
			if n.Feature < 0 {
				want := o.Rate * floats.Sum(slice.Pick(residuals, among)) / (float64(len(among)) + o.Penalty)
				if math.Abs(float64(n.Value)-want) > 1e-5 {
					t.Fatalf("tree %d: a leaf adds %v, and not %v", k, n.Value, want)
				}
				return
			}
			best := 0.0
			for f := range x.Rows {
				without, with := sides(f, among)
				if min(len(without), len(with)) >= o.Least {
					best = max(best, worth(without)+worth(with))
				}
			}
			without, with := sides(int(n.Feature), among)
			if got := worth(without) + worth(with); math.Abs(got-best) > 1e-4*best {
				t.Fatalf("tree %d: a split is worth %v, and the best %v", k, got, best)
			}
			check(at+1, without)
			check(n.With, with)
		}
		check(0, samples)
	}
}

func TestWorkersAndSavingChangeNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	x := bitmat.NewIndex(synth.Genes(rng, 9000, 100), 1, 0)
	y := normalValues(rng, x.Width)
	o := Options{Trees: 10, Depth: 3, Rate: 0.1, Omit: 0.2, Workers: 1}
	one, _ := Fit(t.Context(), x, slice.Indices(100), y, o)
	o.Workers = 4
	many, _ := Fit(t.Context(), x, slice.Indices(100), y, o)
	loaded := &Model{Base: one.Base}
	sound := loaded.SetNodes(many.Nodes(), 9000)
	if !sound || !reflect.DeepEqual(one, loaded) || one.Trees[0][0].Samples != 80 {
		t.Errorf("got %v and %v", one, loaded)
	}
	looping := many.Nodes()
	looping.Row(1)[1] = 0
	if new(Model).SetNodes(looping, 9000) {
		t.Error("a tree that loops was loaded")
	}
	if new(Model).SetNodes(many.Nodes(), 5) {
		t.Error("trees on unknown features were loaded")
	}
}

func TestAConstantTraitHasNoSplits(t *testing.T) {
	x := bitmat.NewIndex(synth.Genes(rand.New(rand.NewPCG(4, 0)), 50, 30), 1, 0)
	y := slices.Repeat([]float64{0.1}, 30)
	m, _ := Fit(t.Context(), x, slice.Indices(30), y, Options{Trees: 3, Depth: 2, Rate: 0.1})
	got := m.Predict(x.Rows, []int{0})[0]
	if len(m.Importance()) > 0 || math.Abs(got-0.1) > 1e-12 {
		t.Errorf("got %v from %v", got, m)
	}
}

func shapValues(m *Model, x bitmat.Matrix) [][]float64 {
	values := slice.Map(x.Rows, func(bitmat.Row) []float64 { return make([]float64, x.Width) })
	m.Shap(x, func(f int) []float64 { return values[f] })
	return values
}

func TestShapMatchesTheShapPackageAndAddsUp(t *testing.T) {
	want, x, m := peersModel(t)
	values := shapValues(m, x)
	predicted := m.Predict(x.Rows, slice.Indices(x.Width))
	for i := range x.Width {
		own := slice.Map(values, func(of []float64) float64 { return of[i] })
		if gap := m.Expected() + floats.Sum(own) - predicted[i]; math.Abs(gap) > 1e-12 {
			t.Errorf("sample %d misses its prediction by %v", i, gap)
		}
		if i%8 == 0 && floats.Distance(own, want.Shap[i/8], math.Inf(1)) > 1e-5 {
			t.Errorf("sample %d: got %v, want %v", i, own, want.Shap[i/8])
		}
	}
}

// expectedLeaf returns the mean value of a sample's leaf below a node, if only some of its features are known.
// known has a bit for each feature.
func expectedLeaf(tree Tree, at int32, x bitmat.Matrix, sample int, known uint) float64 {
	n := tree[at]
	switch {
	case n.Feature < 0:
		return float64(n.Value)
	case known>>n.Feature&1 == 0:
		without := float64(tree[at+1].Samples) * expectedLeaf(tree, at+1, x, sample, known)
		with := float64(tree[n.With].Samples) * expectedLeaf(tree, n.With, x, sample, known)
		return (without + with) / float64(n.Samples)
	case x.Rows[n.Feature].Has(sample):
		return expectedLeaf(tree, n.With, x, sample, known)
	}
	return expectedLeaf(tree, at+1, x, sample, known)
}

// shapByCoalitions returns a feature's Shapley value for a sample, by its definition.
func shapByCoalitions(m *Model, x bitmat.Matrix, feature, sample int) float64 {
	features := len(x.Rows)
	value := 0.0
	for others := range uint(1 << features) {
		if others>>feature&1 == 1 {
			continue
		}
		orders := float64(features * combin.Binomial(features-1, bits.OnesCount(others)))
		for _, tree := range m.Trees {
			with := expectedLeaf(tree, 0, x, sample, others|1<<feature)
			without := expectedLeaf(tree, 0, x, sample, others)
			value += (with - without) / orders
		}
	}
	return value
}

func TestShapOfDeepTreesMatchesEveryCoalition(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	x := synth.Genes(rng, 8, 300)
	y := normalValues(rng, x.Width)
	o := Options{Trees: 4, Depth: 7, Rate: 0.5, Omit: 0.2}
	m, _ := Fit(t.Context(), bitmat.NewIndex(x, 1, 0), slice.Indices(x.Width), y, o)
	for f, values := range shapValues(m, x) {
		for i := range 5 {
			want := shapByCoalitions(m, x, f, i)
			if math.Abs(values[i]-want) > 1e-12 {
				t.Errorf("feature %d of sample %d: got %v, want %v", f, i, values[i], want)
			}
		}
	}
}
