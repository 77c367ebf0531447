package infer

import (
	"context"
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

// MaxSpecies bounds a community that is fitted by itself, whose parameters grow as the square of its size.
const MaxSpecies = 8

// hasNamedChannels reports false for the paper's communities, which take every channel as a species.
func hasNamedChannels(system *sim.Model) bool { return system.Conditions || system.File != nil }

// chooseTable returns the selected samples as rows of raw readings.
func chooseTable(ctx context.Context, set *curve.Set, system *sim.Model, o Options) (*frame.Table, error) {
	if hasNamedChannels(system) && o.Join == "" {
		// Other channels are dropped first, so that they decide neither the clock nor which samples are used.
		order, err := system.MatchChannels(set, o.Conditions)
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
	if len(channels) > MaxSpecies {
		return nil, curve.Errorf(code.PastLimit,
			"a community of up to %d species can be inferred, and there are %d channels; choose some with %v",
			MaxSpecies, len(channels), option.Channel.Among(channels...))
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
