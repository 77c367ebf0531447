package nn

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/parallel"
)

const (
	// maxShards bounds the cores that one step can use.
	maxShards = 16
	// maxGradients bounds the numbers that the shards' gradients hold together, and so their memory.
	maxGradients = 40_000_000
)

const (
	// beta1 and beta2 are the shares of its first and second moments that Adam keeps at each step.
	beta1 = 0.9
	beta2 = 0.99
	// epsilon keeps Adam from dividing by zero.
	epsilon = 1e-8
	// warmUp is the share of the steps over which the rate rises, while the moments are still rough.
	warmUp = 0.03
)

// trainer divides each batch into shards, in a way that depends on the net and the batch alone. Each
// has a gradient of its own, and these are added in order, so any number of workers gives the same bits.
type trainer struct {
	Training
	net *Net
	isa kernel.ISA
	// nodes are those that the loss needs, in order.
	nodes []int
	// layers are those that learn, largest first.
	layers       []*linear
	weights      []float32
	transposed   []float32
	firstMoment  []float32
	secondMoment []float32
	// passes has one for each worker.
	passes []*pass
	// totals, rngs and losses have one entry for each shard. A total is a gradient.
	totals   [][]float32
	rngs     []*rand.Rand
	losses   []float64
	passRows int
	team     *parallel.Team
	// The tasks are bound once, since a method value is an allocation.
	shardTask  func(worker, shard int)
	updateTask func(worker, layer int)

	// steps counts the steps taken. The fields after it describe the current one.
	steps    int
	shards   int
	batch    []int
	learning bool
	adam     kernel.AdamStep
}

// newTrainer returns a trainer, whose team the caller must close.
func (n *Net) newTrainer(isa kernel.ISA, weights []float32, o Training) *trainer {
	isLoss := func(node int) bool { return n.nodes[node].size == 0 }
	t := &trainer{
		Training:     o,
		net:          n,
		isa:          isa,
		nodes:        n.plan(o.Feeds, isLoss),
		weights:      weights,
		transposed:   kernel.Aligned(n.size),
		firstMoment:  kernel.Aligned(n.size),
		secondMoment: kernel.Aligned(n.size),
		losses:       make([]float64, maxShards),
		passRows:     n.passRows(),
	}
	for _, l := range n.layers {
		l.transpose(t.transposed, weights)
		if !l.Frozen {
			t.layers = append(t.layers, l)
		}
	}
	slices.SortStableFunc(t.layers, func(a, b *linear) int { return b.weight.size - a.weight.size })

	const firstStream = 2 // the starting weights and the shuffling draw from the streams before it
	for shard := range uint64(t.shardsOf(o.Batch)) {
		t.totals = append(t.totals, kernel.Aligned(n.size))
		t.rngs = append(t.rngs, rand.New(rand.NewPCG(o.Seed, firstStream+shard)))
	}
	t.team = parallel.NewTeam(min(parallel.Workers(o.Workers), len(t.totals)))
	for range t.team.Size() {
		p := n.newPass(isa, weights, t.passRows)
		p.transposed = t.transposed
		t.passes = append(t.passes, p)
	}
	t.shardTask = t.runShard
	t.updateTask = t.updateLayer
	return t
}

// shardsOf returns into how many shards a batch of so many samples is divided.
func (t *trainer) shardsOf(samples int) int {
	affordable := max(1, maxGradients/t.net.size)
	return min(maxShards, affordable, chunks(samples, t.passRows))
}

// epoch takes one step for each batch of the samples, in their order.
func (t *trainer) epoch(ctx context.Context, samples []int) error {
	for batch := range slices.Chunk(samples, t.Batch) {
		if err := ctx.Err(); err != nil {
			return err
		}
		t.step(batch)
		if t.Advance != nil {
			t.Advance(len(batch))
		}
	}
	return nil
}

// measure returns the mean loss of a batch. When learning, it leaves the gradient in the totals.
func (t *trainer) measure(batch []int, learning bool) float64 {
	t.batch = batch
	t.learning = learning
	t.shards = t.shardsOf(len(batch))
	t.team.Do(t.shards, t.shardTask)
	loss := 0.0
	for _, part := range t.losses[:t.shards] {
		loss += part
	}
	return loss / float64(len(batch))
}

// check returns the mean loss on the checks.
func (t *trainer) check() float64 { return t.measure(t.Checks, false) }

// runShard takes one shard of the current batch through the net and, when learning, back.
func (t *trainer) runShard(worker, shard int) {
	p := t.passes[worker]
	p.rng = nil
	if t.learning {
		p.total = t.totals[shard]
		p.weight = 1 / float32(len(t.batch))
		p.rng = t.rngs[shard]
		clear(p.total)
	}
	t.losses[shard] = 0
	for at := shard * t.passRows; at < len(t.batch); at += t.shards * t.passRows {
		p.forward(t.Feeds, t.nodes, t.batch[at:min(at+t.passRows, len(t.batch))])
		t.losses[shard] += p.loss
		if t.learning {
			p.backward(t.nodes)
		}
	}
}

// step moves the weights by the gradient of one batch.
func (t *trainer) step(batch []int) {
	t.measure(batch, true)
	t.steps++
	steps := float64(t.steps)
	allSteps := t.Epochs * chunks(len(t.Samples), t.Batch)
	done := (steps - 0.5) / float64(allSteps)
	rate := t.Rate * min(done/warmUp, (1+math.Cos(math.Pi*done))/2)
	unbias := math.Sqrt(1 - math.Pow(beta2, steps))
	t.adam = kernel.AdamStep{
		Gain1:   1 - beta1,
		Gain2:   1 - beta2,
		Keep:    float32(1 - rate*t.Decay),
		Rate:    float32(rate * unbias / (1 - math.Pow(beta1, steps))),
		Epsilon: float32(epsilon * unbias),
	}
	t.team.Do(len(t.layers), t.updateTask)
}

// updateLayer adds up the shards' gradients of one layer, and applies Adam to it.
func (t *trainer) updateLayer(_, layer int) {
	l := t.layers[layer]
	lo, hi := l.weight.offset, l.bias.offset+l.bias.size
	gradient := t.totals[0][lo:hi]
	for _, total := range t.totals[1:t.shards] {
		t.isa.Add(gradient, gradient, total[lo:hi])
	}
	t.isa.Adam(t.weights[lo:hi], gradient, t.firstMoment[lo:hi], t.secondMoment[lo:hi], t.adam)
	if t.net.nodes[l.in.node].learns {
		l.transpose(t.transposed, t.weights)
	}
}
