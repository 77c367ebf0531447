package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/slice"
)

func randomFeed(v Value, samples int, rng *rand.Rand) Feed {
	data := make([]float32, samples*v.Size())
	for i := range data {
		data[i] = float32(rng.NormFloat64())
	}
	fill := func(dst []float32, sample int, _ *rand.Rand) { copy(dst, data[sample*v.Size():]) }
	return Feed{Value: v, Fill: fill}
}

// layers adds the part of a net that is under test.
type layers func(n *Net, x Value) Value

// problem puts a body between a dense layer, whose gradient must pass through it, and a random target.
func problem(body layers, points, channels, samples int, rng *rand.Rand) (*Net, []float32, Training) {
	n := &Net{}
	x := n.Input(points, 2)
	y := body(n, n.Dense(x, Layer{Name: "before", Width: channels}))
	target := n.Input(y.Points, y.Channels)
	lossWeights := make([]float32, y.Size())
	for i := range lossWeights {
		lossWeights[i] = rng.Float32() / float32(y.Size())
	}
	n.SquaredError(y, target, lossWeights)
	weights := kernel.Aligned(n.Size())
	n.Randomise(weights, rng)
	return n, weights, Training{
		Feeds:   []Feed{randomFeed(x, samples, rng), randomFeed(target, samples, rng)},
		Samples: slice.Indices(samples),
		Batch:   samples,
		Epochs:  1,
		Rate:    0.01,
	}
}

var bodies = map[string]layers{
	"dense":    func(n *Net, x Value) Value { return n.Dense(x, Layer{Name: "a", Width: 19}) },
	"flat":     func(n *Net, x Value) Value { return n.Dense(x.Flat(), Layer{Name: "a", Width: 6, Leaky: true}) },
	"frozen":   func(n *Net, x Value) Value { return n.Dense(x, Layer{Name: "frozen", Width: 5, Frozen: true}) },
	"causal":   func(n *Net, x Value) Value { return n.Causal(x, Layer{Name: "a", Width: 17, Leaky: true}, 2) },
	"far":      func(n *Net, x Value) Value { return n.Causal(x, Layer{Name: "a", Width: 3}, 8) },
	"centred":  func(n *Net, x Value) Value { return n.Centred(x, Layer{Name: "a", Width: 9}) },
	"residual": func(n *Net, x Value) Value { return n.Residual(n.Residual(x, "a", 7, 1), "b", 7, 2) },
	"dropout":  func(n *Net, x Value) Value { return n.Dropout(x, 0.3) },
	"pool":     func(n *Net, x Value) Value { return n.MaxPool(x) },
	"reshape": func(n *Net, x Value) Value {
		return n.Centred(n.Dense(x.Flat(), Layer{Name: "a", Width: 12}).Reshape(3), Layer{Name: "b", Width: 2})
	},
	"sample": func(n *Net, x Value) Value {
		return n.Sample(x, n.Dense(x, Layer{Name: "a", Width: x.Channels}), 0.02)
	},
	"fan twice": func(n *Net, x Value) Value {
		return n.Add(n.Add(x, x), n.Dense(x, Layer{Name: "a", Width: x.Channels}))
	},
}

// gradientPair is one weight's gradient, by the backward pass and by finite differences.
type gradientPair struct {
	layer     string
	got       float64
	want      float64
	tolerance float64
	// bend is how much the slopes on the two sides differ. Where the step crosses a kink, the gradient
	// lies between them.
	bend float64
}

// compareGradients returns the gradients of four weights of each layer.
func compareGradients(n *Net, isa kernel.ISA, weights []float32, o Training, rng *rand.Rand) []gradientPair {
	const step = 2e-3
	// Each trainer draws the same noise, since it has the same seed.
	evaluate := func() (loss float64, totals [][]float32) {
		trainer := n.newTrainer(isa, weights, o)
		defer trainer.team.Close()
		return trainer.measure(o.Samples, true), trainer.totals
	}
	lossWith := func(i int, change float32) float64 {
		saved := weights[i]
		weights[i] += change
		loss, _ := evaluate()
		weights[i] = saved
		return loss
	}
	middle, totals := evaluate()
	var pairs []gradientPair
	for _, l := range n.layers {
		places := []int{
			l.weight.offset,
			l.weight.offset + rng.IntN(l.weight.size),
			l.weight.offset + l.weight.size - 1,
			l.bias.offset + rng.IntN(l.bias.size),
		}
		for _, i := range places {
			above, below := lossWith(i, step), lossWith(i, -step)
			g := gradientPair{layer: l.Name, bend: math.Abs(above+below-2*middle) / step}
			for _, total := range totals {
				g.got += float64(total[i])
			}
			if !l.Frozen {
				g.want = (above - below) / (2 * step)
			}
			g.tolerance = 2e-4*(1+middle) + 2e-3*math.Abs(g.want)
			pairs = append(pairs, g)
		}
	}
	return pairs
}

func TestEveryGradientMatchesFiniteDifferences(t *testing.T) {
	for name, body := range bodies {
		for _, isa := range kernel.Available() {
			checked, kinked := 0, 0
			for seed := range uint64(6) {
				rng := rand.New(rand.NewPCG(seed, 0))
				n, weights, o := problem(body, 1+rng.IntN(13), 1+rng.IntN(20), 1+rng.IntN(20), rng)
				for _, g := range compareGradients(n, isa, weights, o, rng) {
					checked++
					gap := math.Abs(g.got - g.want)
					if gap > g.tolerance+g.bend {
						t.Errorf("%s in %v, seed %d, layer %s: got %v, want %v",
							name, isa, seed, g.layer, g.got, g.want)
					} else if gap > g.tolerance {
						kinked++
					}
				}
			}
			if 10*kinked > checked {
				t.Errorf("%s in %v: %d of %d gradients were only roughly right", name, isa, kinked, checked)
			}
		}
	}
}

func TestTrainingGivesTheSameBitsOnAnyNumberOfWorkers(t *testing.T) {
	body := func(n *Net, x Value) Value { return bodies["sample"](n, bodies["residual"](n, x)) }
	var results [2][]float32
	for i, workers := range []int{1, 0} {
		n, weights, o := problem(body, 90, 4, 75, rand.New(rand.NewPCG(1, 0)))
		o.Batch = 32
		o.Epochs = 3
		o.Workers = workers
		o.Checks = o.Samples
		h, err := n.Train(t.Context(), weights, o)
		if err != nil || h.Kept != 3 {
			t.Fatal(h, err)
		}
		results[i] = weights
	}
	if !slices.Equal(results[0], results[1]) {
		t.Error("the weights differ")
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	for name, body := range bodies {
		n, weights, o := problem(body, 40, 8, 32, rand.New(rand.NewPCG(1, 0)))
		trainer := n.newTrainer(kernel.Best(), weights, o)
		count := testing.AllocsPerRun(5, func() { trainer.step(o.Samples) })
		if count != 0 {
			t.Errorf("%s: %v allocations", name, count)
		}
		trainer.team.Close()
	}
}

func TestAdamFindsALine(t *testing.T) {
	n := &Net{}
	x, target := n.Input(1, 1), n.Input(1, 1)
	n.SquaredError(n.Dense(x, Layer{Name: "line", Width: 1}), target, []float32{1})
	line := func(slope, level float32) func([]float32, int, *rand.Rand) {
		return func(dst []float32, i int, _ *rand.Rand) { dst[0] = level + slope*(float32(i)/25-1) }
	}
	weights := kernel.Aligned(n.Size())
	_, err := n.Train(t.Context(), weights, Training{
		Feeds:   []Feed{{Value: x, Fill: line(1, 0)}, {Value: target, Fill: line(-3, 2)}},
		Samples: slice.Indices(50),
		Epochs:  100,
		Batch:   10,
		Rate:    0.1,
	})
	slope := n.Tensor("line.weight").Of(weights)[0]
	level := n.Tensor("line.bias").Of(weights)[0]
	if err != nil || math.Hypot(float64(slope+3), float64(level-2)) > 1e-3 {
		t.Errorf("got %v x + %v: %v", slope, level, err)
	}
}

func TestEarlyStoppingKeepsTheBestWeights(t *testing.T) {
	// The target is noise, and is soon memorised.
	n, weights, o := problem(bodies["flat"], 30, 8, 40, rand.New(rand.NewPCG(1, 0)))
	o.Samples, o.Checks = o.Samples[:20], o.Samples[20:]
	o.Epochs = 500
	o.Patience = 7
	h, err := n.Train(t.Context(), weights, o)
	if err != nil || h.Epochs != h.Kept+7 || h.Checks[h.Kept] != slices.Min(h.Checks) {
		t.Fatal(h, err)
	}
	o.Epochs = 0
	again, _ := n.Train(t.Context(), weights, o)
	if again.Checks[0] != h.Checks[h.Kept] {
		t.Errorf("the weights kept have a loss of %v, and the best was %v", again.Checks[0], h.Checks[h.Kept])
	}
}
