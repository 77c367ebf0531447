package classify

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
)

var (
	reader = synth.Reader{Hours: 14, Interval: 0.5, Background: 0.09, Noise: 0.002}
	small  = learn.Network{Channels: 4, Depth: 1, Epochs: 3}
)

// smallWithDims returns the small network, with embeddings of the given lengths only.
func smallWithDims(dims ...int) learn.Network {
	network := small
	network.Dims = dims
	return network
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func evaluate(t *testing.T, set *curve.Set, o Options) *Evaluation {
	t.Helper()
	e, err := Evaluate(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func hasNote(notes curve.Notes, c code.Code) bool {
	return slices.ContainsFunc(notes, func(note curve.Note) bool { return note.Code == c })
}

// shuffledIsolates returns isolates whose label, speed, says nothing of their curves. Their replicates are near
// copies, so anything that leaks across a split scores far above chance.
func shuffledIsolates(seed uint64) *curve.Set {
	const isolates, replicates = 40, 3
	rng := newRand(seed)
	set := synth.Isolates(rng, reader, isolates, replicates)
	order := rng.Perm(isolates)
	for i, s := range set.Samples {
		s.Meta["speed"] = []string{"fast", "slow"}[order[i/replicates]%2]
	}
	return set
}

func TestLabelsShuffledBetweenIsolatesScoreChance(t *testing.T) {
	t.Parallel()
	const runs = 6
	var aucs, confidence []float64
	claims := 0
	for seed := range uint64(runs) {
		e := evaluate(t, shuffledIsolates(seed), Options{Label: "speed", Network: small, Seed: seed})
		given, _ := Reliability(e.Held)
		aucs = append(aucs, e.Score.AUC.Value)
		confidence = append(confidence, given)
		if e.BeatsBaseline() {
			claims++
		}
	}
	if math.Abs(stats.Mean(aucs)-chanceAUC) > 0.1 {
		t.Errorf("got AUCs of %.2f", aucs)
	}
	if stats.Mean(confidence) > 0.66 {
		t.Errorf("got mean probabilities of %.2f", confidence)
	}
	if claims > 1 {
		t.Errorf("got %d claims to beat the baseline", claims)
	}
}

func TestARandomSplitLeaksAndSaysSo(t *testing.T) {
	t.Parallel()
	e := evaluate(t, shuffledIsolates(5), Options{
		Label:      "speed",
		Network:    smallWithDims(10),
		Validation: learn.Validation{Scheme: learn.Random},
	})
	if e.Score.Accuracy.Value < 0.9 || !e.Split.Inflated {
		t.Errorf("got %+v and %+v", e.Score, e.Split)
	}
	if evidence, _ := e.Model.Evidence(); evidence.Convincing() {
		t.Errorf("%+v passes for convincing", evidence)
	}
}

// If anything learnt from the held-out curves, changing one would change its fold's other predictions.
func TestAHeldOutCurveTeachesNothing(t *testing.T) {
	t.Parallel()
	o := Options{Label: "speed", Network: smallWithDims(2, 3)}
	before := evaluate(t, synth.Isolates(newRand(1), reader, 20, 2), o).Held
	changed := synth.Isolates(newRand(1), reader, 20, 2)
	changed.Samples[0].Series[synth.Channel].Value[9]++
	after := evaluate(t, changed, o).Held

	for i, h := range before {
		wantSame := i > 0 && h.Fold == before[0].Fold
		if slices.Equal(h.Probabilities, after[i].Probabilities) != wantSame {
			t.Errorf("sample %d in fold %d: got %v and %v", i, h.Fold, h.Probabilities, after[i].Probabilities)
		}
	}
}

// fitAndSave returns the file of a model.
func fitAndSave(t *testing.T, set *curve.Set, o Options) []byte {
	t.Helper()
	m, err := Fit(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestASavedModelNamesNewIsolates(t *testing.T) {
	t.Parallel()
	train := synth.Isolates(newRand(1), reader, 30, 2)
	fresh := synth.Isolates(newRand(2), synth.Reader{Hours: 20, Interval: 0.2, Noise: 0.002}, 50, 1)
	for _, network := range []learn.Network{small, {Encoder: learn.VAE, Dims: []int{4}, Epochs: 3}} {
		file := fitAndSave(t, train, Options{Label: "Speed", Network: network})
		if !bytes.Equal(file, fitAndSave(t, train, Options{Label: "Speed", Network: network, Workers: 1})) {
			t.Error("the model depends on the number of workers")
		}
		m, err := Load(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if len(network.Dims) > 0 && m.Representation() != (Representation{Source: Embedding, Dim: 4}) {
			t.Errorf("got %v, want the embedding that was asked for", m.Representation())
		}

		p, err := m.Predict(t.Context(), fresh, learn.Selection{}, 0)
		if err != nil {
			t.Fatal(err)
		}
		wrong := 0
		for i, c := range p.Cases {
			if p.Of[i] == nil || m.Classes()[p.Of[i].Class] != c.Sample.Meta["speed"] {
				wrong++
			}
		}
		if wrong > 5 {
			t.Errorf("%v: %d of %d are wrong", m.Representation(), wrong, len(p.Cases))
		}
		if !hasNote(p.Notes, code.NotValidated) {
			t.Errorf("got %v, and no warning that the model has no score", p.Notes)
		}
	}
}

func TestManyClassesWithFewReplicates(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		isolates   int
		replicates int
		network    learn.Network
		untuned    bool
	}{
		"too few to tune":          {isolates: 3, replicates: 2, network: small, untuned: true},
		"too many to search whole": {isolates: maxSearchClasses + 10, replicates: 3, network: smallWithDims(10)},
	} {
		set := synth.Isolates(newRand(1), reader, c.isolates, c.replicates)
		e := evaluate(t, set, Options{Label: "isolate", Network: c.network})
		if e.Score.Accuracy.Value < 0.9 || e.Split.Folds != c.replicates {
			t.Errorf("%s: got %+v in %d folds", name, e.Score.Accuracy, e.Split.Folds)
		}
		warnings := e.Notes.OfKind(curve.Warning)
		if hasNote(warnings, code.ClassifierNotTuned) != c.untuned || !c.untuned && len(warnings) > 0 {
			t.Errorf("%s: got the warnings %v", name, warnings)
		}
	}
}

func TestCountsPutTheCommonestClassFirst(t *testing.T) {
	p := Predictions{Of: []*Prediction{{Class: 3}, {Class: 2}, nil, {Class: 0}, {Class: 2}}}
	want := []ClassCount{{Class: 2, Count: 2}, {Class: 0, Count: 1}, {Class: 3, Count: 1}}
	if got := p.Counts(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTraitsOfAnExponential(t *testing.T) {
	got := measureTraits([]float64{1, 2, 4, 8, 16, 12})
	want := [traitCount]float64{
		highestRise:         15,
		lastRise:            11,
		meanRise:            37.0 / 6,
		steepestSlope:       8,
		timeOfSteepestSlope: 3,
		timeToHalfRise:      4,
		steepestLogSlope:    math.Log(1.3 / 0.3),
	}
	if !(floats.Distance(got[:], want[:], math.Inf(1)) < 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}
