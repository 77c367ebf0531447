package latent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/autoenc"
	"github.com/auxo-bio/auxo/internal/frame"
	"github.com/auxo-bio/auxo/internal/matrix"
	"github.com/auxo-bio/auxo/internal/nn"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// InferOptions are the options of Infer. Only the Model is needed.
type InferOptions struct {
	// Model is one of sim.Names. A community has a member for each channel, in order.
	Model string
	// Conditions maps a model's condition to the channel that holds it, or to a part of that channel's
	// name. By default they have the same name.
	Conditions map[string]string
	learn.Selection
	// Interval and Join are as in learn.Input. The refinement uses every reading, whatever the Interval.
	Interval float64
	Join     string
	// Simulations is 10,000 by default, and Epochs comes from a budget.
	Simulations, Epochs int
	Seed                uint64
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers  int
	Progress learn.Progress
}

// The limits of InferOptions.Simulations, and of a community.
const (
	MinSimulations = 500
	MaxSimulations = 200_000
	maxInferred    = 8
)

// Recovery says how well a parameter comes back from simulations that were not learnt from. They have
// the curves' own noise, and unlike real curves follow the model exactly.
type Recovery struct {
	// Network is the R² of the network's estimates, and Refined that of the refined ones.
	Network, Refined float64
	// Determined is the share of the refined ones that were reported, and Close the share of those that
	// lay within a tenth of the range of the truth.
	Determined, Close float64
	// Truths and Estimates are the network's.
	Truths, Estimates []float64
}

// Infer trains a network on simulations at the curves' own times, estimates each sample's parameters
// with it, and refines those by bounded least squares.
func Infer(ctx context.Context, set *curve.Set, o InferOptions) (*Inference, error) {
	simulations := cmp.Or(o.Simulations, 10_000)
	if simulations < MinSimulations || simulations > MaxSimulations || o.Epochs < 0 {
		return nil, fmt.Errorf("there can be %d to %d simulations, and no negative epochs", MinSimulations, MaxSimulations)
	}
	table, m, err := newInferrer(ctx, set, o)
	if err != nil {
		return nil, err
	}
	truths, x, err := m.simulate(ctx, simulations, o)
	if err != nil {
		return nil, err
	}
	const budget = 25e6 // time points, counted once for each pass
	rows, noise := stats.Indices(x.Rows), noiseOf(table)
	held := rows[len(rows)-min(1000, len(rows)/10):]
	training := nn.Training{Samples: rows[:len(rows)-len(held)], Batch: 32, Seed: o.Seed, Workers: o.Workers}
	training.Epochs = cmp.Or(o.Epochs, int(min(60, max(3, budget/float64(len(rows)*table.Points)))))
	training.Progress = o.Progress.Stage("training", training.Epochs*len(training.Samples))
	shape := autoenc.Shape{Encoder: learn.VAE, Points: table.Points, Inputs: len(table.Channels), Dim: min(learn.MaxDim, max(32, 2*len(m.free))), Channels: 16, Depth: 3}
	if m.parts.Network, err = autoenc.TrainEstimator(ctx, shape, x, truths, noise, training); err != nil {
		return nil, err
	}
	recovery, err := m.recovery(ctx, x.Take(held), truths.Take(held), noise, o)
	if err != nil {
		return nil, err
	}
	table.Notes.Addf(curve.Assumed, "The network learnt from %d simulations, with noise of about %.2g, which is the curves' own.", len(training.Samples), noise)
	inference, err := m.apply(ctx, table, o.Workers, o.Progress)
	if err == nil {
		inference.Recovery = recovery
	}
	return inference, err
}

// newInferrer matches the set's channels with the model's, and returns an inferrer without its network.
func newInferrer(ctx context.Context, set *curve.Set, o InferOptions) (*frame.Table, *Inferrer, error) {
	model, err := sim.New(o.Model, sim.Setting{Vary: sim.Both})
	if err != nil {
		return nil, nil, err
	}
	var order []int
	if model.Conditions && o.Join == "" { // so that other channels decide nothing
		if order, err = matchConditions(model, set.Channels, o.Conditions); err != nil {
			return nil, nil, err
		}
		set = &curve.Set{Samples: set.Samples, Columns: set.Columns, Channels: stats.Pick(set.Channels, order)}
	}
	table, err := frame.Choose(ctx, set, learn.Input{Selection: o.Selection, Transform: new(curve.Raw), Interval: o.Interval, Join: o.Join}, "", o.Workers)
	if err != nil {
		return nil, nil, err
	}
	if table.X.Rows == 0 {
		return nil, nil, fmt.Errorf("no sample has all of the channels %s; give each sample one id in them all, or join its wells with --join", text.List(table.Set.Channels))
	}
	p := inferrerParts{Domain: table.OpenDomain(), Model: model.Name, Setting: sim.Setting{Vary: sim.Both}, Order: stats.Indices(len(table.Channels)), Seed: o.Seed}
	for c := range table.Channels {
		p.Setting.Hours = max(p.Setting.Hours, slices.Max(table.Times(c)))
	}
	switch {
	case model.Conditions:
		p.Order, err = matchConditions(model, table.Set.Channels, o.Conditions)
	case len(o.Conditions) > 0:
		err = fmt.Errorf("the %s model has species and no conditions; put them in order with --channel", model.Name)
	case len(table.Channels) > maxInferred:
		err = fmt.Errorf("a community of up to %d species can be inferred, and there are %d channels; choose some with --channel", maxInferred, len(table.Channels))
	default:
		p.Setting.Members = len(table.Channels)
	}
	if err != nil {
		return nil, nil, err
	}
	m, err := p.inferrer()
	if err == nil {
		table.Notes.Addf(curve.Assumed, "The model's %s.", text.List(stats.Map(stats.Indices(len(p.Order)), func(c int) string {
			return fmt.Sprintf("%s is %q", m.model.Channels[c], table.Channels[p.Order[c]].Name)
		})))
	}
	return table, m, err
}

// matchConditions returns the channel of each of the model's conditions.
func matchConditions(model *sim.Model, channels []string, given map[string]string) ([]int, error) {
	wanted := slices.Clone(model.Channels)
	for _, condition := range slices.Sorted(maps.Keys(given)) {
		c := text.Find(model.Channels, condition)
		if c < 0 {
			return nil, fmt.Errorf("--condition: the %s model has no condition %q; choose from %s", model.Name, condition, text.List(model.Channels))
		}
		wanted[c] = given[condition]
	}
	// A joined channel is named after its signal too.
	endings := stats.Map(channels, frame.ConditionOf)
	order := make([]int, len(wanted))
	for c, name := range wanted {
		if order[c] = max(text.Find(channels, name), text.Find(endings, name)); order[c] < 0 && name != model.Channels[c] {
			found, _ := (&curve.Set{Channels: channels}).Channel(name)
			order[c] = slices.Index(channels, found)
		}
		if order[c] < 0 || slices.Contains(order[:c], order[c]) {
			return nil, fmt.Errorf("the %s model needs the conditions %s, and no one channel is left for %s (the channels are: %s); say which is which, as in --condition %[3]s=NAME, and if they are separate wells, give --join COL",
				model.Name, text.List(model.Channels), model.Channels[c], text.List(channels))
		}
	}
	return order, nil
}

// noiseOf estimates the noise of a typical curve from its third differences.
func noiseOf(t *frame.Table) float64 {
	var sizes []float64
	for _, row := range stats.Spaced(stats.Indices(t.X.Rows), 200) {
		for c := range t.Channels {
			sizes = append(sizes, stats.Spread(curve.Differences(curve.Differences(curve.Differences(t.Values(t.X.Row(row), c)))))/math.Sqrt(20))
		}
	}
	return stats.Median(sizes)
}

// simulate returns random parameters, as shares of their ranges, and the row that each gives.
func (m *Inferrer) simulate(ctx context.Context, n int, o InferOptions) (truths, x matrix.Matrix, err error) {
	const attempts = 20
	f := m.parts.Domain
	if float64(n)*float64(f.Width()) > 500e6 {
		return truths, x, errors.New("the simulations would have over 500 million points; give fewer --simulations, or a longer --interval")
	}
	truths, x = matrix.New(n, len(m.free)), matrix.New(n, f.Width())
	failures, advance := make([]error, n), o.Progress.Stage("simulating", n)
	err = parallel.DoWith(ctx, o.Workers, n, func() func(int) {
		s := m.newSimulator(stats.Map(m.parts.Order, f.Times))
		return func(row int) {
			rng := rand.New(rand.NewPCG(o.Seed, uint64(row)))
			for range attempts {
				shares := stats.Map(m.free, func(p sim.Parameter) float64 { return (p.Draw(rng) - p.Low) / (p.High - p.Low) })
				if copy(truths.Row(row), matrix.Convert[float32](shares)); s.run(shares) {
					failures[row] = nil
					break
				}
				failures[row] = fmt.Errorf("the %s model diverges over %.4g h for most of its parameters; end the curves sooner with --until", m.model.Name, m.model.Hours)
			}
			for c, readings := range s.readings {
				for t, v := range readings {
					x.Row(row)[t*len(f.Channels)+m.parts.Order[c]] = float32(v)
				}
			}
			advance(1)
		}
	})
	return truths, x, cmp.Or(err, cmp.Or(failures...))
}

// recovery adds noise to held-out simulations, and scores both stages on them. It also sets how far the
// refinement's other starts stray from the network's estimate.
func (m *Inferrer) recovery(ctx context.Context, x, truths matrix.Matrix, noise float64, o InferOptions) ([]Recovery, error) {
	const refined = 100
	f, rng := m.parts.Domain, rand.New(rand.NewPCG(o.Seed, math.MaxUint64))
	for i := range x.Data {
		x.Data[i] += float32(noise * rng.NormFloat64())
	}
	estimates, err := m.parts.Network.Estimate(ctx, x, o.Workers)
	if err != nil {
		return nil, err
	}
	wanted, found := truths.Transposed(), estimates.Transposed()
	all := stats.Map(stats.Indices(len(m.free)), func(k int) Recovery {
		truth, estimate := matrix.Convert[float64](wanted.Row(k)), matrix.Convert[float64](found.Row(k))
		r2 := stat.RSquaredFrom(estimate, truth, nil)
		m.parts.Doubts = append(m.parts.Doubts, math.Sqrt((1-r2)*stat.Variance(truth, nil)))
		value := func(share float64) float64 { return valueAt(m.free[k], share) }
		return Recovery{Network: r2, Truths: stats.Map(truth, value), Estimates: stats.Map(estimate, value)}
	})
	fits, advance := make([]refinement, min(refined, x.Rows)), o.Progress.Stage("checking", min(refined, x.Rows))
	err = parallel.Do(ctx, o.Workers, len(fits), func(i int) {
		curves := stats.Map(m.parts.Order, func(c int) curve.Series { return curve.Series{Time: f.Times(c), Value: f.Values(x.Row(i), c)} })
		fits[i] = m.refine(ctx, curves, matrix.Convert[float64](estimates.Row(i)))
		advance(1)
	})
	for k := 0; k < len(all) && err == nil; k++ {
		truth := matrix.Convert[float64](wanted.Row(k)[:len(fits)])
		reported := slices.DeleteFunc(stats.Indices(len(fits)), func(i int) bool { return fits[i].statuses[k] != Determined })
		near := slices.DeleteFunc(slices.Clone(reported), func(i int) bool { return math.Abs(fits[i].shares[k]-truth[i]) > 0.1 })
		all[k].Refined = stat.RSquaredFrom(stats.Map(fits, func(r refinement) float64 { return r.shares[k] }), truth, nil)
		all[k].Determined, all[k].Close = float64(len(reported))/float64(len(fits)), float64(len(near))/float64(len(reported))
	}
	return all, err
}
