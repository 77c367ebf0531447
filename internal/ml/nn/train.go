package nn

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// Training says how to train. The rate rises over the first steps, and falls along a cosine to zero
// at the last epoch.
type Training struct {
	Feeds []Feed
	// Samples are learnt from.
	Samples []int
	// Checks are not learnt from. The weights that are kept are those of the epoch, or of the start,
	// with the least loss on them. Without any checks, the last weights are kept.
	Checks []int
	Epochs int
	// Batch is the number of samples in a step.
	Batch int
	// Patience is how many epochs without a better check end the training. Zero runs them all.
	Patience int
	// Rate is Adam's highest step size, and Decay its decoupled weight decay.
	Rate  float64
	Decay float64
	Seed  uint64
	// Workers does not change the result.
	Workers int
	// Advance, if set, is called with the number of samples in each step.
	Advance func(samples int)
}

// History is the course of a training.
type History struct {
	// Checks holds the mean loss on the checks at the start and after each epoch.
	Checks []float64
	// Epochs is how many were run, and Kept the one whose weights were kept, or 0 for the start.
	Epochs int
	Kept   int
}

// Train improves the weights in place.
func (n *Net) Train(ctx context.Context, weights []float32, o Training) (History, error) {
	t := n.newTrainer(kernel.Best(), weights, o)
	defer t.team.Close()
	order := slices.Clone(o.Samples)
	rng := rand.New(rand.NewPCG(o.Seed, 1))
	best := slices.Clone(weights)
	h := History{Checks: []float64{t.check()}}
	for h.Epochs < o.Epochs && !h.stalled(o.Patience) {
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		if err := t.epoch(ctx, order); err != nil {
			return h, err
		}
		h.Epochs++
		h.Checks = append(h.Checks, t.check())
		if len(o.Checks) == 0 || h.Checks[h.Epochs] < h.Checks[h.Kept] {
			h.Kept = h.Epochs
			copy(best, weights)
		}
	}
	copy(weights, best)
	if o.Advance != nil {
		skipped := o.Epochs - h.Epochs
		o.Advance(skipped * len(order))
	}
	return h, nil
}

// stalled reports whether so many epochs have passed without a better check. A patience of zero has no end.
func (h History) stalled(patience int) bool {
	return patience != 0 && h.Epochs-h.Kept >= patience
}
