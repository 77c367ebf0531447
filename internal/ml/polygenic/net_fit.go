package polygenic

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// candidate is a feature, and its correlation with the trait, up to a common factor and without its sign.
type candidate struct {
	feature  int
	strength float64
}

// strongestFeatures returns the features that correlate best with some strains' scores, the best first.
// If no feature varies among them, it returns one that does nothing, since a network needs an input.
func (l learner) strongestFeatures(strains []int, scores []float64) []candidate {
	terms, _ := bitmat.Quantise(strains, scores)
	size := float64(len(strains))
	var candidates []candidate
	l.Index().Sums(terms, func(feature int, sum, count int32) {
		carriers := float64(count)
		strength := math.Abs(float64(sum)) / math.Sqrt(1+carriers*(size-carriers))
		candidates = append(candidates, candidate{feature: feature, strength: strength})
	})
	if len(candidates) == 0 {
		return []candidate{{feature: 0, strength: -1}}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.strength, a.strength) })
	return candidates[:min(len(candidates), netInputs)]
}

// screen returns a network without a shape, on the features that correlate best with the trait among some strains.
// Each is centred, and weighted by the square of its correlation.
func (l learner) screen(strains []int) Network {
	scores, scale := standardised(slice.Pick(l.y, strains))
	candidates := l.strongestFeatures(strains, scores)
	strongest := max(1, candidates[0].strength)
	among := bitmat.Of(len(l.y), strains)

	n := Network{Scale: scale}
	for _, c := range candidates {
		frequency := float64(l.Features.Rows[c.feature].Shared(among)) / float64(len(strains))
		relative := c.strength / strongest
		gain := 2 * (relative * relative)
		input := [2]float32{absent: float32(-frequency * gain), present: float32((1 - frequency) * gain)}
		n.Features = append(n.Features, c.feature)
		n.Inputs = append(n.Inputs, input)
	}
	return n
}

// shapes returns the shapes to try, and the number of runs of each.
func (s Spec) shapes() (shapes []Shape, runs int) {
	if !s.Paper {
		return []Shape{{Layers: 2, Width: 40, Dropout: true, Skip: true}}, 5
	}
	for _, skip := range []bool{false, true} {
		for _, dropout := range []bool{false, true} {
			for _, width := range []int{20, 40, 60} {
				for _, layers := range []int{2, 4, 6} {
					shapes = append(shapes, Shape{Layers: layers, Width: width, Dropout: dropout, Skip: skip})
				}
			}
		}
	}
	return shapes, 10
}

// netLesson is what each network of a search learns from. The matrices have a row for every strain.
type netLesson struct {
	inputs  matrix.Matrix
	targets matrix.Matrix
	split   validate.Fold
}

// network trains on three quarters of the strains, and stops by the rest. The paper's search takes the shape
// whose ten runs have the least error there, of those whose runs all correlate with their training values.
func (l learner) network(ctx context.Context, strains []int) (*Head, error) {
	split := l.folds(strains)[0]
	screened := l.screen(split.Train)
	lesson := netLesson{
		inputs:  screened.inputs(l.Features.Rows, slice.Indices(len(l.y))),
		targets: matrix.New(len(l.y), 1),
		split:   split,
	}
	for _, i := range strains {
		lesson.targets.Data[i] = float32(screened.Scale.score(l.y[i]))
	}

	shapes, runs := l.shapes()
	var trials []*trial[*Network]
	for _, shape := range shapes {
		n := screened
		n.Shape = shape
		n.Runs = runs
		t, err := l.tryNetwork(ctx, &n, lesson)
		if err != nil {
			return nil, err
		}
		trials = append(trials, t)
	}
	best, tuning := choose(trials, (*Network).String)
	return &Head{Net: best, Tuning: tuning}, nil
}

// tryNetwork trains and scores each of a network's runs.
func (l learner) tryNetwork(ctx context.Context, n *Network, lesson netLesson) (*trial[*Network], error) {
	g := n.build()
	var err error
	n.weights, err = parallel.Each(ctx, l.Workers, slice.Indices(n.Runs), func(run, workers int) ([]float32, error) {
		return g.train(ctx, lesson, l.Seed+uint64(run), workers)
	})
	if err != nil {
		return nil, err
	}

	t := &trial[*Network]{setting: n}
	for _, weights := range n.weights {
		predicted := slice.Map(g.run(weights, lesson.inputs, lesson.split.Test), n.Scale.value)
		t.score(slice.Pick(l.y, lesson.split.Test), predicted)

		fitted := g.run(weights, lesson.inputs, lesson.split.Train)
		if validate.Spearman(slice.Pick(l.y, lesson.split.Train), fitted) <= 0 {
			t.barred = true
		}
	}
	return t, nil
}

func (g *graph) train(ctx context.Context, lesson netLesson, seed uint64, workers int) ([]float32, error) {
	weights := g.RandomWeights(seed)
	// A small last layer starts the predictions near the mean.
	for _, name := range []string{"output.weight", "output.bias"} {
		output := g.Tensor(name).Of(weights)
		for i := range output {
			output[i] /= 10
		}
	}
	_, err := g.Train(ctx, weights, nn.Training{
		Feeds:    []nn.Feed{nn.RowsOf(g.in, lesson.inputs), nn.RowsOf(g.target, lesson.targets)},
		Samples:  lesson.split.Train,
		Checks:   lesson.split.Test,
		Epochs:   100,
		Batch:    32,
		Patience: 10,
		Rate:     3e-3,
		Seed:     seed,
		Workers:  workers,
	})
	return weights, err
}
