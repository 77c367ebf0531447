package latent

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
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
	truths, x, err := m.simulate(ctx, simulations, o.Workers, o.Progress)
	if err != nil {
		return nil, err
	}
	const budget = 25e6 // time points, counted once for each pass
	rows, noise := slice.Indices(x.Rows), typicalNoise(table)
	held := rows[len(rows)-min(1000, len(rows)/10):]
	training := nn.Training{Samples: rows[:len(rows)-len(held)], Batch: 32, Seed: o.Seed, Workers: o.Workers}
	training.Epochs = cmp.Or(o.Epochs, int(min(60, max(3, budget/float64(len(rows)*table.Points)))))
	training.Advance = o.Progress.Stage("training", training.Epochs*len(training.Samples))
	shape := autoenc.Shape{Encoder: learn.VAE, Points: table.Points, Inputs: len(table.Channels), Dim: min(learn.MaxDim, max(32, 2*len(m.free))), Channels: 16, Depth: 3}
	if m.parts.Network, err = autoenc.TrainEstimator(ctx, shape, x, truths, noise, training); err != nil {
		return nil, err
	}
	m.parts.Simulations = len(training.Samples)
	b := newBank(truths.Slice(0, m.parts.Simulations), x.Slice(0, m.parts.Simulations))
	recovery, err := m.recovery(ctx, b, x.Take(held), truths.Take(held), noise, o)
	if err != nil {
		return nil, err
	}
	m.parts.Unreliable = slice.Map(recovery, func(r Recovery) bool { return r.Close < leastClose })
	if !table.Subtracts() {
		table.Notes.Assumef(code.Todo, "Nothing was subtracted, so the readings were taken to be blanked already. If they are not, give --background.")
	}
	table.Notes.Assumef(code.Todo, "The network learnt from %d simulations, with noise of about %.2g, which is the curves' own.", len(training.Samples), noise)
	inference, err := m.apply(ctx, b, table, o.Workers, o.Progress)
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
	if !model.Inferable() {
		return nil, nil, fmt.Errorf("the %s model draws its community at random, so curves cannot be fitted to it; try glv", model.Name)
	}
	var order []int
	if model.Conditions && o.Join == "" { // so that other channels decide nothing
		if order, err = matchConditions(model, set.Channels, o.Conditions); err != nil {
			return nil, nil, err
		}
		set = &curve.Set{Samples: set.Samples, Columns: set.Columns, Channels: slice.Pick(set.Channels, order)}
	}
	table, err := frame.Choose(ctx, set, learn.Input{Selection: o.Selection, Transform: new(curve.Raw), Interval: o.Interval, Join: o.Join}, "", o.Workers)
	if err != nil {
		return nil, nil, err
	}
	if table.X.Rows == 0 {
		return nil, nil, fmt.Errorf("no sample has all of the channels %s; give each sample one id in them all, or join its wells with --join", text.List(table.Set.Channels))
	}
	p := inferrerParts{Domain: table.OpenDomain(), Model: model.Name, Setting: sim.Setting{Vary: sim.Both}, Order: slice.Indices(len(table.Channels)), Seed: o.Seed}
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
		if sized, err := sim.New(p.Model, p.Setting); err == nil { // the model's own names count for more than their order
			if byName := slice.Map(sized.Channels, func(name string) int { return text.Find(table.Set.Channels, name) }); slices.Min(byName) >= 0 {
				p.Order = byName
			}
		}
	}
	if err != nil {
		return nil, nil, err
	}
	m, err := p.inferrer()
	if err == nil {
		table.Notes.Assumef(code.Todo, "The model's %s.", text.List(slice.Map(slice.Indices(len(p.Order)), func(c int) string {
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
	endings := slice.Map(channels, frame.ConditionOf)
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

func typicalNoise(t *frame.Table) float64 {
	var sizes []float64
	for _, row := range slice.Spaced(slice.Indices(t.X.Rows), 200) {
		for c := range t.Channels {
			sizes = append(sizes, noiseOf(t.Values(t.X.Row(row), c)))
		}
	}
	return stats.Median(sizes)
}
