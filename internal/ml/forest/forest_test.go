package forest

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// samplesOf takes a row of features for each sample.
func samplesOf(x matrix.Matrix, classes []int) Samples {
	return Samples{Features: x.Transposed(), Classes: classes, Count: slices.Max(classes) + 1, Used: slice.Indices(x.Rows)}
}

func votesOf(t *testing.T, s Samples, o Options, x matrix.Matrix) matrix.Matrix {
	t.Helper()
	f, err := Fit(t.Context(), s, o)
	if err != nil {
		t.Fatal(err)
	}
	votes, err := f.Votes(t.Context(), x, o.Workers)
	if err != nil {
		t.Fatal(err)
	}
	return votes
}

func column(values ...float32) matrix.Matrix {
	return matrix.Matrix{Rows: len(values), Width: 1, Data: values}
}

// With one feature, infinitely many trees interpolate linearly between the samples.
func TestVotesInterpolateBetweenTheSamples(t *testing.T) {
	s := samplesOf(column(0, 1, 3, 3, 3, 3), []int{0, 1, 0, 0, 0, 1})
	votes := votesOf(t, s, Options{Trees: 4000}, column(-1, 0.25, 1, 2, 3))
	for row, want := range []float64{0, 0.25, 1, 0.625, 0.25} {
		if got := float64(votes.Row(row)[1]); math.Abs(got-want) > 0.025 {
			t.Errorf("row %d: got %g, want %g", row, got, want)
		}
	}
}

// quadrants returns samples whose class is their quadrant in two of ten features.
func quadrants(seed uint64, count int) (matrix.Matrix, []int) {
	rng := rand.New(rand.NewPCG(seed, 0))
	x := matrix.New(count, 10)
	for i := range x.Data {
		x.Data[i] = 2 * rng.Float32()
	}
	return x, slice.Map(slice.Indices(count), func(i int) int { return 2*int(x.Row(i)[3]) + int(x.Row(i)[7]) })
}

func TestTreesFindTheFeaturesThatMatterWhateverTheWorkers(t *testing.T) {
	s := samplesOf(quadrants(1, 400))
	fresh, classes := quadrants(2, 500)
	votes := votesOf(t, s, Options{Trees: 100}, fresh)
	isWrong := func(i int) bool { return votes.Row(i)[classes[i]] < slices.Max(votes.Row(i)) }
	wrong := slice.Keep(slice.Indices(fresh.Rows), isWrong)
	if len(wrong) > 40 {
		t.Errorf("%d of 500 are wrong", len(wrong))
	}
	if !slices.Equal(votes.Data, votesOf(t, s, Options{Trees: 100, Workers: 1}, fresh).Data) {
		t.Error("the votes depend on the workers")
	}
}

func TestOnlyASoundForestIsLoaded(t *testing.T) {
	grown, err := Fit(t.Context(), samplesOf(quadrants(1, 50)), Options{Trees: 3})
	if err != nil {
		t.Fatal(err)
	}
	reload := func(f *Forest, features, classes int) (*Forest, error) {
		file := modelfile.New(modelfile.Classifier, 0)
		f.Save(file)
		return Load(file, features, classes)
	}
	if loaded, err := reload(grown, 10, 4); err != nil || !reflect.DeepEqual(loaded, grown) {
		t.Errorf("got another forest, or %v", err)
	}
	circular := &Forest{trees: []tree{{{next: 0}, {feature: leaf}}}}
	for name, c := range map[string]struct {
		forest   *Forest
		features int
		classes  int
	}{
		"too few features": {forest: grown, features: 2, classes: 4},
		"too few classes":  {forest: grown, features: 10, classes: 3},
		"a circle":         {forest: circular, features: 10, classes: 4},
	} {
		if _, err := reload(c.forest, c.features, c.classes); err == nil {
			t.Errorf("%s: got no error", name)
		}
	}
}
