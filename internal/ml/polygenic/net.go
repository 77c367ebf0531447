package polygenic

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// netInputs is the most features that a network takes. With all of a pangenome's, a step would cost a
// hundred times as much.
const netInputs = 512

// Shape is a feed-forward network's.
type Shape struct {
	Layers  int  `json:"layers"`
	Width   int  `json:"width"`
	Dropout bool `json:"dropout"`
	// Skip adds the first hidden layer's output to the last's.
	Skip bool `json:"skip"`
}

func (s Shape) String() string {
	return fmt.Sprintf("%d layers of %d, dropout %t, skip %t", s.Layers, s.Width, s.Dropout, s.Skip)
}

// Network is the mean of several runs of one shape.
type Network struct {
	Shape
	Features []int `json:"features"`
	// Inputs has what each feature gives if it is absent, and if present. Scale undoes the standardisation of the trait.
	Inputs  [][2]float32 `json:"inputs"`
	Scale   Scale        `json:"scale"`
	Runs    int          `json:"runs"`
	weights [][]float32
}

type graph struct {
	nn.Net
	in, out, target nn.Value
}

func (n *Network) build() *graph {
	g := &graph{}
	g.in, g.target = g.Input(1, len(n.Features)), g.Input(1, 1)
	hidden := []nn.Value{g.in}
	for layer := range n.Layers {
		h := g.Dense(hidden[layer], nn.Layer{Name: fmt.Sprint("hidden", layer), Width: n.Width, Leaky: true})
		if n.Dropout {
			h = g.Dropout(h, 0.2)
		}
		hidden = append(hidden, h)
	}
	last := hidden[n.Layers]
	if n.Skip {
		last = g.Add(last, hidden[1])
	}
	g.out = g.Dense(last, nn.Layer{Name: "output", Width: 1})
	g.SquaredError(g.out, g.target, []float32{1})
	return g
}

func (n *Network) inputs(x []bitmat.Row, strains []int) matrix.Matrix {
	m := matrix.New(len(strains), len(n.Features))
	for k, f := range n.Features {
		for i, strain := range strains {
			if m.Row(i)[k] = n.Inputs[k][0]; x[f].Has(strain) {
				m.Row(i)[k] = n.Inputs[k][1]
			}
		}
	}
	return m
}

func (g *graph) run(weights []float32, x matrix.Matrix, rows []int) []float64 {
	y, _ := g.Run(context.Background(), weights, []nn.Feed{nn.RowsOf(g.in, x)}, rows, g.out, 1) // it fails only if its context ends
	return matrix.Convert[float64](y.Data)
}

func (n *Network) predict(x []bitmat.Row, strains []int) []float64 {
	g, inputs, mean := n.build(), n.inputs(x, strains), make([]float64, len(strains))
	for _, weights := range n.weights {
		floats.AddScaled(mean, 1/float64(len(n.weights)), g.run(weights, inputs, slice.Indices(len(strains))))
	}
	return slice.Map(mean, n.Scale.value)
}

// screen returns a network without a shape, on the features that correlate best with the trait among some strains.
// Each is centred, and weighted by the square of its correlation.
func (l learner) screen(strains []int) Network {
	type candidate struct {
		feature  int
		strength float64
	}
	scores, scale := standardised(slice.Pick(l.y, strains))
	terms, _ := bitmat.Quantise(strains, scores)
	candidates, size := []candidate{{0, -1}}, float64(len(strains))
	l.Index().Sums(terms, func(feature int, sum, count int32) {
		candidates = append(candidates, candidate{feature, math.Abs(float64(sum)) / math.Sqrt(1+float64(count)*(size-float64(count)))})
	})
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.strength, a.strength) })
	n, among := Network{Scale: scale}, bitmat.Of(len(l.y), strains)
	for _, c := range candidates[:max(1, min(len(candidates)-1, netInputs))] {
		centre, gain := float64(l.Features.Rows[c.feature].Shared(among))/size, 2*math.Pow(c.strength/max(1, candidates[0].strength), 2)
		n.Features, n.Inputs = append(n.Features, c.feature), append(n.Inputs, [2]float32{float32(-centre * gain), float32((1 - centre) * gain)})
	}
	return n
}

// network trains on three quarters of the strains, and stops by the rest. The paper's search takes the shape
// whose ten runs have the least error there, of those whose runs all correlate with their training values.
func (l learner) network(ctx context.Context, strains []int) (*Head, error) {
	shapes, runs := []Shape{{2, 40, true, true}}, 5
	if l.Paper {
		shapes, runs = nil, 10
		for i := range 36 {
			shapes = append(shapes, Shape{Layers: 2 + i%3*2, Width: 20 + i/3%3*20, Dropout: i/9%2 == 1, Skip: i >= 18})
		}
	}
	split := l.folds(strains)[0]
	screened := l.screen(split.Train)
	x, y := screened.inputs(l.Features.Rows, slice.Indices(len(l.y))), matrix.New(len(l.y), 1)
	for _, i := range strains {
		y.Data[i] = float32(screened.Scale.score(l.y[i]))
	}
	var trials []*trial[*Network]
	for _, shape := range shapes {
		n := screened
		n.Shape, n.Runs = shape, runs
		g, t := n.build(), &trial[*Network]{setting: &n}
		var err error
		n.weights, err = parallel.Each(ctx, l.Workers, slice.Indices(runs), func(run, workers int) ([]float32, error) {
			return g.train(ctx, x, y, split, l.Seed+uint64(run), workers)
		})
		if err != nil {
			return nil, err
		}
		for _, weights := range n.weights {
			t.score(slice.Pick(l.y, split.Test), slice.Map(g.run(weights, x, split.Test), n.Scale.value))
			t.barred = t.barred || validate.Spearman(slice.Pick(l.y, split.Train), g.run(weights, x, split.Train)) <= 0
		}
		trials = append(trials, t)
	}
	best, tuning := choose(trials, (*Network).String)
	return &Head{Net: best, Tuning: tuning}, nil
}

func (g *graph) train(ctx context.Context, x, y matrix.Matrix, split validate.Fold, seed uint64, workers int) ([]float32, error) {
	weights := kernel.Aligned(g.Size())
	g.Randomise(weights, rand.New(rand.NewPCG(seed, 0)))
	for _, name := range []string{"output.weight", "output.bias"} {
		for i, output := 0, g.Tensor(name).Of(weights); i < len(output); i++ {
			output[i] /= 10 // so that it starts near the mean
		}
	}
	_, err := g.Train(ctx, weights, nn.Training{
		Feeds: []nn.Feed{nn.RowsOf(g.in, x), nn.RowsOf(g.target, y)}, Samples: split.Train, Checks: split.Test,
		Epochs: 100, Batch: 32, Patience: 10, Rate: 3e-3, Seed: seed, Workers: workers,
	})
	return weights, err
}
