package nn

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/parallel"
)

// Training says how to train. The rate rises over the first steps, and falls along a cosine to zero
// at the last epoch.
type Training struct {
	Feeds []Feed
	// Samples are learnt from. Checks are not: the weights that are kept are those of the epoch, or of
	// the start, with the least loss on them. Without any, the last are kept.
	Samples, Checks []int
	Epochs, Batch   int
	// Patience is how many epochs without a better check end the training. Zero runs them all.
	Patience int
	// Rate is Adam's highest step size, and Decay its decoupled weight decay.
	Rate, Decay float64
	Seed        uint64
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
	Epochs, Kept int
}

// Train improves the weights in place.
func (n *Net) Train(ctx context.Context, weights []float32, o Training) (History, error) {
	t := n.newTrainer(kernel.Best(), weights, o)
	defer t.team.Close()
	order, rng := slices.Clone(o.Samples), rand.New(rand.NewPCG(o.Seed, 1))
	best, h := slices.Clone(weights), History{Checks: []float64{t.check()}}
	for h.Epochs < o.Epochs && (o.Patience == 0 || h.Epochs-h.Kept < o.Patience) {
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for batch := range slices.Chunk(order, o.Batch) {
			if err := ctx.Err(); err != nil {
				return h, err
			}
			if t.step(batch); o.Advance != nil {
				o.Advance(len(batch))
			}
		}
		h.Epochs++
		h.Checks = append(h.Checks, t.check())
		if len(o.Checks) == 0 || h.Checks[h.Epochs] < h.Checks[h.Kept] {
			h.Kept = h.Epochs
			copy(best, weights)
		}
	}
	if copy(weights, best); o.Advance != nil {
		o.Advance((o.Epochs - h.Epochs) * len(order))
	}
	return h, nil
}

// mostShards bounds the cores that one step can use, and mostGradients the numbers that they keep.
const (
	mostShards    = 16
	mostGradients = 40_000_000
)

// trainer divides each batch into shards, in a way that depends on the net and the batch alone. Each
// has a gradient of its own, and these are added in order, so any number of workers gives the same bits.
type trainer struct {
	Training
	net                 *Net
	isa                 kernel.ISA
	nodes               []int
	layers              []*linear // those that learn, largest first
	weights, transposed []float32
	first, second       []float32   // Adam's moments
	passes              []*pass     // by worker
	totals              [][]float32 // by shard, like the next two
	rngs                []*rand.Rand
	losses              []float64
	passRows            int
	team                *parallel.Team
	// The tasks are bound once, since a method value is an allocation.
	shardTask, updateTask func(worker, i int)

	steps, shards int
	batch         []int
	learning      bool
	adam          kernel.AdamStep
}

func (n *Net) newTrainer(isa kernel.ISA, weights []float32, o Training) *trainer {
	t := &trainer{
		Training: o, net: n, isa: isa, weights: weights, passRows: n.passRows(), losses: make([]float64, mostShards),
		transposed: kernel.Aligned(n.size), first: kernel.Aligned(n.size), second: kernel.Aligned(n.size),
		nodes: n.plan(o.Feeds, func(node int) bool { return n.nodes[node].size == 0 }),
	}
	for _, l := range n.layers {
		if l.transpose(t.transposed, weights); !l.Frozen {
			t.layers = append(t.layers, l)
		}
	}
	slices.SortStableFunc(t.layers, func(a, b *linear) int { return b.weight.size - a.weight.size })
	for shard := range uint64(t.shardsOf(o.Batch)) {
		t.totals, t.rngs = append(t.totals, kernel.Aligned(n.size)), append(t.rngs, rand.New(rand.NewPCG(o.Seed, 2+shard)))
	}
	t.team = parallel.NewTeam(min(parallel.Workers(o.Workers), len(t.totals)))
	for range t.team.Size() {
		p := n.newPass(isa, weights, t.passRows)
		p.transposed = t.transposed
		t.passes = append(t.passes, p)
	}
	t.shardTask, t.updateTask = t.shard, t.update
	return t
}

func (t *trainer) shardsOf(samples int) int {
	return min(mostShards, max(1, mostGradients/t.net.size), (samples+t.passRows-1)/t.passRows)
}

// measure returns the mean loss of a batch. When learning, it leaves the gradient in the totals.
func (t *trainer) measure(batch []int, learning bool) float64 {
	t.batch, t.learning, t.shards = batch, learning, t.shardsOf(len(batch))
	t.team.Do(t.shards, t.shardTask)
	loss := 0.0
	for _, part := range t.losses[:t.shards] {
		loss += part
	}
	return loss / float64(len(batch))
}

func (t *trainer) check() float64 { return t.measure(t.Checks, false) }

func (t *trainer) shard(worker, shard int) {
	p := t.passes[worker]
	if p.rng = nil; t.learning {
		p.total, p.weight, p.rng = t.totals[shard], 1/float32(len(t.batch)), t.rngs[shard]
		clear(p.total)
	}
	t.losses[shard] = 0
	for at := shard * t.passRows; at < len(t.batch); at += t.shards * t.passRows {
		p.forward(t.Feeds, t.nodes, t.batch[at:min(at+t.passRows, len(t.batch))])
		if t.losses[shard] += p.loss; t.learning {
			p.backward(t.nodes)
		}
	}
}

func (t *trainer) step(batch []int) {
	const beta1, beta2, epsilon, warmUp = 0.9, 0.99, 1e-8, 0.03
	t.measure(batch, true)
	t.steps++
	steps := float64(t.steps)
	done := (steps - 0.5) / float64(t.Epochs*((len(t.Samples)+t.Batch-1)/t.Batch))
	rate := t.Rate * min(done/warmUp, (1+math.Cos(math.Pi*done))/2)
	unbias := math.Sqrt(1 - math.Pow(beta2, steps))
	t.adam = kernel.AdamStep{
		Gain1: 1 - beta1, Gain2: 1 - beta2, Keep: float32(1 - rate*t.Decay),
		Rate: float32(rate * unbias / (1 - math.Pow(beta1, steps))), Epsilon: float32(epsilon * unbias),
	}
	t.team.Do(len(t.layers), t.updateTask)
}

func (t *trainer) update(_, layer int) {
	l := t.layers[layer]
	lo, hi := l.weight.offset, l.bias.offset+l.bias.size
	gradient := t.totals[0][lo:hi]
	for _, total := range t.totals[1:t.shards] {
		t.isa.Add(gradient, gradient, total[lo:hi])
	}
	t.isa.Adam(t.weights[lo:hi], gradient, t.first[lo:hi], t.second[lo:hi], t.adam)
	if t.net.nodes[l.in.node].learns {
		l.transpose(t.transposed, t.weights)
	}
}
