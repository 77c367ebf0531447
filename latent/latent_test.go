package latent

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
)

var reader = synth.Reader{Hours: 16, Interval: 1.0 / 3, Background: 0.09, Noise: 0.004}

func evaluate(t *testing.T, set *curve.Set, o Options) *Evaluation {
	t.Helper()
	e, err := Evaluate(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// The paper's first figure: curves that differ in one parameter lie along one line.
func TestOneDimensionIsEnoughForOneParameter(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	rates := slice.Map(slice.Indices(300), func(int) float64 { return synth.Between(rng, 0.4, 1.4) })
	set := synth.Plate(slice.Map(rates, func(rate float64) curve.Series {
		return synth.Reader{Hours: 16, Interval: 0.5}.Read(rng, synth.Culture{Rate: rate, Inoculum: 0.01, Capacity: 1}.At)
	}))
	for _, encoder := range []learn.Encoder{learn.Causal, learn.VAE} {
		e := evaluate(t, set, Options{Network: learn.Network{Encoder: encoder, Dims: []int{1}, Depth: 3, Epochs: 45}})
		z := slice.Map(e.Embedded(), func(i int) float64 { return e.Vector(i)[0] })
		if ours, pca := e.Scores[Autoencoder].Between.Value, e.Scores[PCA].Between.Value; ours < 0.98 || pca > 0.8 || math.Abs(stat.Kendall(z, rates, nil)) < 0.9 {
			t.Errorf("%v: %.3f against PCA's %.3f, and τ = %.2f with the rate", encoder, ours, pca, stat.Kendall(z, rates, nil))
		}
	}
}

func TestThePCAScoreMatchesAnSVDOfTheTrainingCurvesAlone(t *testing.T) {
	const dim = 3
	set := synth.Isolates(rand.New(rand.NewPCG(1, 0)), reader, 190, 4)
	e := evaluate(t, set, Options{Input: learn.Input{Transform: new(curve.Raw)}, Network: learn.Network{Dims: []int{dim}, Epochs: 1}})
	var train, test []float64
	width := set.Samples[0].Series[synth.Channel].Len()
	for i, s := range set.Samples {
		if e.HeldOut[i] != e.HeldOut[i/4*4] {
			t.Fatalf("isolate %s is on both sides", s.Meta["isolate"])
		}
		if e.HeldOut[i] {
			test = append(test, s.Series[synth.Channel].Value...)
		} else {
			train = append(train, s.Series[synth.Channel].Value...)
		}
	}
	x := mat.NewDense(len(train)/width, width, train)
	mean := slice.Map(slice.Indices(width), func(c int) float64 { return stats.Mean(mat.Col(nil, c, x)) })
	var pc stat.PC
	var axes mat.Dense
	pc.PrincipalComponents(x, nil)
	pc.VectorsTo(&axes)
	var errors, total, across float64
	for row := range slices.Chunk(test, width) {
		total += math.Pow(floats.Distance(row, slices.Repeat([]float64{stats.Mean(mean)}, width), 2), 2)
		floats.Sub(row, mean)
		across += floats.Dot(row, row)
		for k := range dim {
			floats.AddScaled(row, -floats.Dot(row, mat.Col(nil, k, &axes)), mat.Col(nil, k, &axes))
		}
		errors += floats.Dot(row, row)
	}
	if got := e.Scores[PCA]; math.Abs(got.R2.Value-(1-errors/total)) > 1e-5 || math.Abs(got.Between.Value-(1-errors/across)) > 1e-5 {
		t.Errorf("got %+v, want %v and %v", got, 1-errors/total, 1-errors/across)
	}
}

func TestNoiseIsNotLearnt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	set := synth.Plate(slice.Map(slice.Indices(96), func(int) curve.Series { return reader.Read(rng, synth.Culture{}.At) }))
	e := evaluate(t, set, Options{Input: learn.Input{Transform: new(curve.Raw)}, Network: learn.Network{Dims: []int{2}, Epochs: 30}})
	if ours, pca := e.Scores[Autoencoder].R2.Value, e.Scores[PCA].R2.Value; ours > 0.08 || ours < pca-0.01 {
		t.Errorf("got %v, against PCA's %v", ours, pca)
	}
}

func TestDenoisedCurvesAreNearerTheTruth(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	cultures := slice.Map(slice.Indices(96), func(int) synth.Culture {
		return synth.Culture{Rate: synth.Between(rng, 0.6, 1), Lag: synth.Between(rng, 0, 2), Inoculum: 0.01, Capacity: synth.Between(rng, 0.6, 1.2)}
	})
	noisy := synth.Reader{Hours: 20, Interval: 1.0 / 6, Noise: 0.01}
	set := synth.Plate(slice.Map(cultures, func(c synth.Culture) curve.Series { return noisy.Read(rng, c.At) }))
	for _, transform := range []curve.Transform{curve.Derivative, curve.Raw} {
		e := evaluate(t, set, Options{Input: learn.Input{Transform: &transform}, Network: learn.Network{Epochs: 6}, Validation: learn.Validation{Scheme: learn.None}})
		squares := slice.Map(e.Embedded(), func(i int) float64 {
			s := e.Denoised(i, 0)
			return math.Pow(floats.Distance(s.Value, slice.Map(s.Time, cultures[i].At), 2), 2) / float64(s.Len())
		})
		if left := math.Sqrt(stats.Mean(squares)) / noisy.Noise; left > 0.7 {
			t.Errorf("%v: %.2f of the noise is left", transform, left)
		}
	}
}

func TestAModelIsTheSameOnAnyCoresAndAfterSaving(t *testing.T) {
	set := synth.Isolates(rand.New(rand.NewPCG(1, 0)), reader, 40, 2)
	for _, encoder := range []learn.Encoder{learn.Causal, learn.VAE} {
		var files [2]bytes.Buffer
		var e *Evaluation
		for i := range files {
			e = evaluate(t, set, Options{Network: learn.Network{Encoder: encoder, Dims: []int{2}, Epochs: 6}, Validation: learn.Validation{Scheme: learn.None}, Workers: i})
			if err := e.Model.Save(&files[i]); err != nil {
				t.Fatal(err)
			}
		}
		if _, improved := e.Model.Epochs(); !improved || !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
			t.Errorf("%v: the files differ, or nothing was learnt", encoder)
		}
		m, err := Load(&files[0])
		if err != nil {
			t.Fatal(err)
		}
		again, err := m.Embed(t.Context(), set.Filter(func(i int) bool { return i == 7 }), learn.Selection{}, 0)
		if variances := e.Variances(); err != nil || !floats.EqualApprox(again.Vector(0), e.Vector(7), 1e-5) || variances[0] < variances[1] {
			t.Errorf("%v: got %v, want %v, with variances %v (%v)", encoder, again.Vector(0), e.Vector(7), variances, err)
		}
	}
}
