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

var (
	reader      = synth.Reader{Hours: 16, Interval: 1.0 / 3, Background: 0.09, Noise: 0.004}
	rawScale    = learn.Input{Transform: new(curve.Raw)}
	unvalidated = learn.Validation{Scheme: learn.None}
)

func newRand() *rand.Rand { return rand.New(rand.NewPCG(1, 0)) }

func evaluate(t *testing.T, set *curve.Set, o Options) *Evaluation {
	t.Helper()
	e, err := Evaluate(t.Context(), set, o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// plateOf reads each of the cultures.
func plateOf(rng *rand.Rand, r synth.Reader, cultures []synth.Culture) *curve.Set {
	return synth.Plate(slice.Map(cultures, func(c synth.Culture) curve.Series { return r.Read(rng, c.At) }))
}

// The paper's first figure: curves that differ in one parameter lie along one line.
func TestOneDimensionIsEnoughForOneParameter(t *testing.T) {
	t.Parallel()
	rng := newRand()
	rates := make([]float64, 300)
	cultures := make([]synth.Culture, len(rates))
	for i := range rates {
		rates[i] = synth.Between(rng, 0.4, 1.4)
		cultures[i] = synth.Culture{Rate: rates[i], Inoculum: 0.01, Capacity: 1}
	}
	set := plateOf(rng, synth.Reader{Hours: 16, Interval: 0.5}, cultures)

	for _, encoder := range []learn.Encoder{learn.Causal, learn.VAE} {
		e := evaluate(t, set, Options{Network: learn.Network{Encoder: encoder, Dims: []int{1}, Depth: 3, Epochs: 45}})
		ours := e.Scores[Autoencoder].Between.Value
		pca := e.Scores[PCA].Between.Value
		if ours < 0.98 || pca > 0.8 {
			t.Errorf("%v: %.3f against PCA's %.3f", encoder, ours, pca)
		}
		positions := slice.Map(e.Embedded(), func(i int) float64 { return e.Vector(i)[0] })
		if tau := stat.Kendall(positions, rates, nil); math.Abs(tau) < 0.9 {
			t.Errorf("%v: τ = %.2f with the rate", encoder, tau)
		}
	}
}

func TestThePCAScoreMatchesAnSVDOfTheTrainingCurvesAlone(t *testing.T) {
	t.Parallel()
	const dim, replicates = 3, 4
	set := synth.Isolates(newRand(), reader, 190, replicates)
	e := evaluate(t, set, Options{Input: rawScale, Network: learn.Network{Dims: []int{dim}, Epochs: 1}})

	var train, test [][]float64
	for i, s := range set.Samples {
		firstReplicate := i - i%replicates
		if e.HeldOut[i] != e.HeldOut[firstReplicate] {
			t.Fatalf("isolate %s is on both sides", s.Meta["isolate"])
		}
		if e.HeldOut[i] {
			test = append(test, s.Series[synth.Channel].Value)
		} else {
			train = append(train, s.Series[synth.Channel].Value)
		}
	}
	if e.HeldOutCount() != len(test) {
		t.Errorf("got a count of %d held-out samples, want %d", e.HeldOutCount(), len(test))
	}
	r2, between := scoreBySVD(train, test, dim)
	if got := e.Scores[PCA]; math.Abs(got.R2.Value-r2) > 1e-5 || math.Abs(got.Between.Value-between) > 1e-5 {
		t.Errorf("got %+v, want %v and %v", got, r2, between)
	}
}

// scoreBySVD returns the scores of some test curves, restored from gonum's principal components of the training ones.
func scoreBySVD(train, test [][]float64, dim int) (r2, between float64) {
	points := len(train[0])
	x := mat.NewDense(len(train), points, slices.Concat(train...))
	meanCurve := make([]float64, points)
	for point := range meanCurve {
		meanCurve[point] = stats.Mean(mat.Col(nil, point, x))
	}
	overallMean := slices.Repeat([]float64{stats.Mean(meanCurve)}, points)
	var pc stat.PC
	var axes mat.Dense
	pc.PrincipalComponents(x, nil)
	pc.VectorsTo(&axes)

	var fromRestored, fromOverallMean, fromMeanCurve float64
	for _, readings := range test {
		fromOverallMean += math.Pow(floats.Distance(readings, overallMean, 2), 2)
		left := floats.SubTo(make([]float64, points), readings, meanCurve)
		fromMeanCurve += floats.Dot(left, left)
		for k := range dim {
			axis := mat.Col(nil, k, &axes)
			floats.AddScaled(left, -floats.Dot(left, axis), axis)
		}
		fromRestored += floats.Dot(left, left)
	}
	return 1 - fromRestored/fromOverallMean, 1 - fromRestored/fromMeanCurve
}

func TestNoiseIsNotLearnt(t *testing.T) {
	t.Parallel()
	sterile := plateOf(newRand(), reader, make([]synth.Culture, 96))
	e := evaluate(t, sterile, Options{Input: rawScale, Network: learn.Network{Dims: []int{2}, Epochs: 30}})
	ours := e.Scores[Autoencoder].R2.Value
	pca := e.Scores[PCA].R2.Value
	if ours > 0.08 || ours < pca-0.01 {
		t.Errorf("got %v, against PCA's %v", ours, pca)
	}
}

func TestDenoisedCurvesAreNearerTheTruth(t *testing.T) {
	t.Parallel()
	rng := newRand()
	cultures := make([]synth.Culture, 96)
	for i := range cultures {
		cultures[i] = synth.Culture{
			Rate:     synth.Between(rng, 0.6, 1),
			Lag:      synth.Between(rng, 0, 2),
			Inoculum: 0.01,
			Capacity: synth.Between(rng, 0.6, 1.2),
		}
	}
	noisy := synth.Reader{Hours: 20, Interval: 1.0 / 6, Noise: 0.01}
	set := plateOf(rng, noisy, cultures)

	for _, transform := range []curve.Transform{curve.Derivative, curve.Raw} {
		e := evaluate(t, set, Options{
			Input:      learn.Input{Transform: &transform},
			Network:    learn.Network{Epochs: 6},
			Validation: unvalidated,
		})
		var meanSquares []float64
		for _, i := range e.Embedded() {
			denoised := e.Denoised(i, 0)
			truth := slice.Map(denoised.Time, cultures[i].At)
			distance := floats.Distance(denoised.Value, truth, 2)
			meanSquares = append(meanSquares, distance*distance/float64(denoised.Len()))
		}
		if left := math.Sqrt(stats.Mean(meanSquares)) / noisy.Noise; left > 0.7 {
			t.Errorf("%v: %.2f of the noise is left", transform, left)
		}
	}
}

func saved(t *testing.T, m *Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAModelIsTheSameOnAnyCoresAndAfterSaving(t *testing.T) {
	t.Parallel()
	set := synth.Isolates(newRand(), reader, 40, 2)
	for _, encoder := range []learn.Encoder{learn.Causal, learn.VAE} {
		o := Options{Network: learn.Network{Encoder: encoder, Dims: []int{2}, Epochs: 6}, Validation: unvalidated}
		file := saved(t, evaluate(t, set, o).Model)
		o.Workers = 1
		e := evaluate(t, set, o)
		if !bytes.Equal(file, saved(t, e.Model)) {
			t.Errorf("%v: the model depends on the number of workers", encoder)
		}
		if _, improved := e.Model.Epochs(); !improved {
			t.Errorf("%v: nothing was learnt", encoder)
		}
		if variances := e.Variances(); variances[0] < variances[1] {
			t.Errorf("%v: the variances %v do not fall", encoder, variances)
		}

		m, err := Load(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		const sample = 7
		again, err := m.Embed(t.Context(), set.Filter(func(i int) bool { return i == sample }), learn.Selection{}, 0)
		if err != nil {
			t.Fatal(err)
		}
		if !floats.EqualApprox(again.Vector(0), e.Vector(sample), 1e-5) {
			t.Errorf("%v: got %v, want %v", encoder, again.Vector(0), e.Vector(sample))
		}
	}
}
