package sim

import (
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// densityName is what a model calls the optical density, whatever the instrument does.
const densityName = "OD"

// shortestPart is the fewest letters of a name that is looked for within a channel's. Fewer are found by chance.
const shortestPart = 3

// MatchChannels returns the index of the set's channel for each of the model's. They go by name. The given map may
// have another name for some of the model's, or a part of one.
func (m *Model) MatchChannels(set *curve.Set, given map[string]string) ([]int, error) {
	names := slices.Clone(m.Channels)
	for _, own := range slices.Sorted(maps.Keys(given)) {
		c := text.Find(m.Channels, own)
		if c < 0 {
			return nil, curve.Errorf(code.BadOption, "%v: the %s model has no %s %q; choose from %s",
				option.Condition.Among(m.Channels...), m.Name, m.kindOfChannel(), own, text.List(m.Channels))
		}
		names[c] = given[own]
	}

	order := make([]int, len(names))
	for c, name := range names {
		order[c] = findWholeName(set.Channels, name)
		// A condition's own name is often a part of another's, as drug is of drug_inhibitor.
		mayBePart := name != m.Channels[c] || !m.Conditions && len(text.Key(name)) >= shortestPart
		if order[c] < 0 && mayBePart {
			found, _ := (&curve.Set{Channels: set.Channels}).Channel(name)
			order[c] = slices.Index(set.Channels, found)
		}
	}
	if !m.Conditions && len(given) == 0 {
		m.matchUnnamed(set, order)
	}
	for c, channel := range order {
		if channel < 0 || slices.Contains(order[:c], channel) {
			return nil, m.unmatched(m.Channels[c], set)
		}
	}
	return order, nil
}

// matchUnnamed fills in the channels that no name has matched, where there is no doubt.
func (m *Model) matchUnnamed(set *curve.Set, order []int) {
	density := text.Find(m.Channels, densityName)
	if densities := growth.DensityChannels(set); density >= 0 && order[density] < 0 && len(densities) == 1 {
		order[density] = slices.Index(set.Channels, densities[0])
	}
	unmatched := slice.Keep(slice.Indices(len(order)), func(c int) bool { return order[c] < 0 })
	left := slice.Keep(slice.Indices(len(set.Channels)), func(c int) bool { return !slices.Contains(order, c) })
	if len(unmatched) == 1 && len(left) == 1 {
		order[unmatched[0]] = left[0]
	}
}

// findWholeName returns the index of the channel that has a name, or -1. A joined channel is named after its signal
// too, so it goes by the name of its condition as well.
func findWholeName(channels []string, name string) int {
	conditions := slice.Map(channels, frame.ConditionOf)
	return max(text.Find(channels, name), text.Find(conditions, name))
}

func (m *Model) kindOfChannel() string {
	if m.Conditions {
		return "condition"
	}
	return "channel"
}

// unmatched returns the error for one of the model's channels that none of the set's is left for.
func (m *Model) unmatched(own string, set *curve.Set) error {
	choices := slice.Map(set.Channels, func(channel string) string { return own + "=" + channel })
	remedy := curve.Messagef("or remove it from the model's [observed]")
	if m.Conditions {
		remedy = curve.Messagef("and if they are separate wells, give %v", option.Join.Set("COL").Among(set.Columns...))
	}
	return curve.Errorf(code.ModelChannelsMissing,
		"the %s model needs the %ss %s, and no one channel is left for %s (the channels are: %s); "+
			"say which is which, as in %v, %s",
		m.Name, m.kindOfChannel(), text.List(m.Channels), own, text.List(set.Channels),
		option.Condition.Set(own+"=NAME").Among(choices...), remedy)
}
