package infer

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

// maxSpecies bounds a community, whose parameters grow as the square of its size.
const maxSpecies = 8

// prepare matches the set's channels with the mechanistic model's. It returns the set as rows, and a model that
// has no network yet.
func prepare(ctx context.Context, set *curve.Set, o Options) (*frame.Table, *Model, error) {
	system, err := sim.New(o.Model, sim.Setting{Vary: sim.Both})
	if err != nil {
		return nil, nil, err
	}
	if !system.Inferable() {
		return nil, nil, curve.Errorf(code.NotInferable,
			"the %s model draws its community at random, so curves cannot be fitted to it; try glv", system.Name)
	}
	t, err := chooseTable(ctx, set, system, o)
	if err != nil {
		return nil, nil, err
	}

	p := parts{Domain: t.OpenDomain(), Model: system.Name, Setting: sim.Setting{Vary: sim.Both}, Seed: o.Seed}
	for c := range t.Channels {
		p.Setting.Hours = max(p.Setting.Hours, slices.Max(t.Times(c)))
	}
	if system.Conditions {
		p.Order, err = matchConditions(system, t.Set, o.Conditions)
	} else {
		p.Setting.Members = len(t.Channels)
		p.Order, err = matchSpecies(p.Model, p.Setting, t.Set.Channels, o.Conditions)
	}
	if err != nil {
		return nil, nil, err
	}
	m, err := newModel(p)
	if err != nil {
		return nil, nil, err
	}

	var matches []string
	for c, channel := range p.Order {
		matches = append(matches, fmt.Sprintf("%s is %q", m.system.Channels[c], t.Channels[channel].Name))
	}
	t.Notes.Assumef(code.ModelChannelsMatched, "The model's %s.", text.List(matches))
	return t, m, nil
}

// chooseTable returns the selected samples as rows of raw readings.
func chooseTable(ctx context.Context, set *curve.Set, system *sim.Model, o Options) (*frame.Table, error) {
	if system.Conditions && o.Join == "" {
		// Other channels are dropped first, so that they decide neither the clock nor which samples are used.
		order, err := matchConditions(system, set, o.Conditions)
		if err != nil {
			return nil, err
		}
		set = &curve.Set{Samples: set.Samples, Columns: set.Columns, Channels: slice.Pick(set.Channels, order)}
	}
	input := learn.Input{Selection: o.Selection, Transform: new(curve.Raw), Interval: o.Interval, Join: o.Join}
	t, err := frame.Choose(ctx, set, input, "", o.Workers)
	if err != nil {
		return nil, err
	}
	if t.X.Rows == 0 {
		return nil, curve.Errorf(code.ModelChannelsMissing,
			"no sample has all of the channels %s; give each sample one id in them all, or join its wells with %v",
			text.List(t.Set.Channels), option.Join.Among(set.Columns...))
	}
	return t, nil
}

// matchSpecies returns the channel of each of a community's species. They go by name if every species has a
// channel of its own name, and otherwise by order.
func matchSpecies(model string, s sim.Setting, channels []string, conditions map[string]string) ([]int, error) {
	if len(conditions) > 0 {
		return nil, curve.Errorf(code.ConflictingOptions,
			"the %s model has species and no conditions; put them in order with %v",
			model, option.Channel.Among(channels...))
	}
	if len(channels) > maxSpecies {
		return nil, curve.Errorf(code.PastLimit,
			"a community of up to %d species can be inferred, and there are %d channels; choose some with %v",
			maxSpecies, len(channels), option.Channel.Among(channels...))
	}
	community, err := sim.New(model, s)
	if err != nil {
		return nil, err
	}
	byName := slice.Map(community.Channels, func(species string) int { return text.Find(channels, species) })
	if slices.Min(byName) < 0 {
		return slice.Indices(len(channels)), nil
	}
	return byName, nil
}

// matchConditions returns the set's channel for each of the model's conditions, given Options.Conditions.
func matchConditions(system *sim.Model, set *curve.Set, given map[string]string) ([]int, error) {
	names := slices.Clone(system.Channels)
	for _, condition := range slices.Sorted(maps.Keys(given)) {
		c := text.Find(system.Channels, condition)
		if c < 0 {
			return nil, curve.Errorf(code.BadOption, "%v: the %s model has no condition %q; choose from %s",
				option.Condition.Among(system.Channels...), system.Name, condition, text.List(system.Channels))
		}
		names[c] = given[condition]
	}

	var order []int
	for c, condition := range system.Channels {
		channel := findWholeName(set.Channels, names[c])
		if channel < 0 && names[c] != condition { // only a name that the user gave may be a part of the channel's
			found, _ := (&curve.Set{Channels: set.Channels}).Channel(names[c])
			channel = slices.Index(set.Channels, found)
		}
		if channel < 0 || slices.Contains(order, channel) {
			return nil, unmatchedCondition(system, condition, set)
		}
		order = append(order, channel)
	}
	return order, nil
}

// findWholeName returns the index of the channel that has a name, or -1. A joined channel is named after its signal
// too, so it goes by the name of its condition as well.
func findWholeName(channels []string, name string) int {
	conditions := slice.Map(channels, frame.ConditionOf)
	return max(text.Find(channels, name), text.Find(conditions, name))
}

// unmatchedCondition returns the error for a condition that no channel of the set is left for.
func unmatchedCondition(system *sim.Model, condition string, set *curve.Set) error {
	choices := slice.Map(set.Channels, func(channel string) string { return condition + "=" + channel })
	return curve.Errorf(code.ModelChannelsMissing,
		"the %s model needs the conditions %s, and no one channel is left for %s (the channels are: %s); "+
			"say which is which, as in %v, and if they are separate wells, give %v",
		system.Name, text.List(system.Channels), condition, text.List(set.Channels),
		option.Condition.Set(condition+"=NAME").Among(choices...), option.Join.Set("COL").Among(set.Columns...))
}
