package classify

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
)

var (
	reader = synth.Reader{Hours: 14, Interval: 0.5, Background: 0.09, Noise: 0.002}
	small  = learn.Network{Channels: 4, Depth: 1, Epochs: 3}
)

func evaluate(t *testing.T, set *curve.Set, o Options) *Evaluation {
	t.Helper()
	e, err := Evaluate(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// Replicates are near copies here, so anything that leaked across a split would score far above chance.
func TestLabelsShuffledBetweenIsolatesScoreChance(t *testing.T) {
	const isolates, replicates, runs = 40, 3, 6
	var aucs, confidence []float64
	var set *curve.Set
	claims := 0
	for seed := range uint64(runs) {
		rng := rand.New(rand.NewPCG(seed, 0))
		set = synth.Isolates(rng, reader, isolates, replicates)
		order := rng.Perm(isolates)
		for i, s := range set.Samples {
			s.Meta["speed"] = []string{"fast", "slow"}[order[i/replicates]%2]
		}
		e := evaluate(t, set, Options{Label: "speed", Network: small, Seed: seed})
		given, _ := Reliability(e.Held)
		if aucs, confidence = append(aucs, e.Score.AUC.Value), append(confidence, given); e.BeatsBaseline() {
			claims++
		}
	}
	if math.Abs(stats.Mean(aucs)-0.5) > 0.1 || stats.Mean(confidence) > 0.66 || claims > 1 {
		t.Errorf("got AUCs of %.2f, mean probabilities of %.2f, and %d claims to beat the baseline", aucs, confidence, claims)
	}
	leaky := evaluate(t, set, Options{Label: "speed", Network: small, Validation: learn.Validation{Scheme: learn.Random}})
	if leaky.Score.Accuracy.Value < 0.9 || !leaky.Split.Inflated {
		t.Errorf("a random split gave %+v and %+v", leaky.Score, leaky.Split)
	}
}

// If anything learnt from the held-out curves, changing one would change its fold's other predictions.
func TestAHeldOutCurveTeachesNothing(t *testing.T) {
	var both [2]*Evaluation
	for i := range both {
		set := synth.Isolates(rand.New(rand.NewPCG(1, 0)), reader, 20, 2)
		set.Samples[0].Series[synth.Channel].Value[9] += float64(i)
		both[i] = evaluate(t, set, Options{Label: "speed", Network: learn.Network{Dims: []int{2, 3}, Channels: 4, Depth: 1, Epochs: 3}})
	}
	for i, h := range both[0].Held {
		if same := slices.Equal(h.Probabilities, both[1].Held[i].Probabilities); same != (i > 0 && h.Fold == both[0].Held[0].Fold) {
			t.Errorf("sample %d in fold %d: got %v and %v", i, h.Fold, h.Probabilities, both[1].Held[i].Probabilities)
		}
	}
}

func TestASavedModelNamesNewIsolates(t *testing.T) {
	train, fresh := synth.Isolates(rand.New(rand.NewPCG(1, 0)), reader, 30, 2), synth.Isolates(rand.New(rand.NewPCG(2, 0)), synth.Reader{Hours: 20, Interval: 0.2, Noise: 0.002}, 50, 1)
	for _, network := range []learn.Network{small, {Encoder: learn.VAE, Dims: []int{4}, Epochs: 3}} {
		var files [2]bytes.Buffer
		for i := range files {
			m, err := Fit(t.Context(), train, Options{Label: "Speed", Network: network, Workers: i})
			if err != nil || m.Save(&files[i]) != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
			t.Error("the model depends on the number of workers")
		}
		m, err := Load(&files[0])
		if err != nil {
			t.Fatal(err)
		}
		p, err := m.Predict(t.Context(), fresh, learn.Selection{}, 0)
		if err != nil {
			t.Fatal(err)
		}
		wrong := slices.DeleteFunc(slice.Indices(len(p.Cases)), func(i int) bool { return m.Classes()[p.Of[i].Class] == p.Cases[i].Sample.Meta["speed"] })
		if len(wrong) > 5 || len(network.Dims) > 0 && m.Representation() != (Representation{Embedding, 4}) {
			t.Errorf("%v: %d of 50 are wrong", m.Representation(), len(wrong))
		}
	}
}

func TestManyClassesWithFewReplicates(t *testing.T) {
	for _, c := range []struct{ isolates, replicates int }{{3, 2}, {110, 3}} { // too few to tune, and too many to search whole
		e := evaluate(t, synth.Isolates(rand.New(rand.NewPCG(1, 0)), reader, c.isolates, c.replicates), Options{Label: "isolate", Network: small})
		untuned := slices.ContainsFunc(e.Notes, func(n curve.Note) bool { return n.Kind == curve.Warning })
		if e.Score.Accuracy.Value < 0.9 || e.Split.Folds != c.replicates || untuned != (c.replicates == 2) {
			t.Errorf("%v: got %+v in %d folds, and %v", c, e.Score.Accuracy, e.Split.Folds, e.Notes)
		}
	}
}

func TestTraitsOfAnExponential(t *testing.T) {
	got := measureTraits([]float64{1, 2, 4, 8, 16, 12})
	if want := [...]float64{15, 11, 37.0 / 6, 8, 3, 4, math.Log(1.3 / 0.3)}; !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}
