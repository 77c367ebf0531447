package forecast

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/glv"
	"github.com/auxo-bio/auxo/internal/slice"
)

// maxBlendedCommunities is the most samples that a Lotka-Volterra model learns from when it is one method of several.
const maxBlendedCommunities = 400

// hasCommunities reports whether the samples are several species, with their starting densities.
func (s setting) hasCommunities() bool {
	species := speciesOf(s.Roles)
	return len(species) > 1 && s.Roles[species[0]].Start != none && s.Frame.Transform == curve.Raw
}

// trainJoint gives an ensemble its Joint method, if the samples allow one. One that cannot be fitted is left out.
func (s *study) trainJoint(ctx context.Context, e *ensemble, rows []int) error {
	switch {
	case s.mechanism != nil:
		var err error
		e.Mechanism, err = s.fitMechanism(ctx, rows)
		return err
	case s.hasCommunities() && len(speciesOf(s.Roles)) <= glv.MaxSpecies:
		if fit, err := glv.New(ctx, s.communities(rows)); err == nil {
			e.communityFit, e.Community = fit, fit.Model()
		}
	}
	return ctx.Err()
}

// noteMissingJoint says why the saved model of some communities has no Joint method.
func (s *study) noteMissingJoint(e *ensemble) {
	if e.Weights != nil && s.hasCommunities() && e.Community == nil && e.Mechanism == nil {
		s.Table.Notes.Skipf(code.MethodLeftOut, "The Lotka-Volterra model, which takes up to %d species "+
			"and must be able to follow their curves. The other methods made the forecast.", glv.MaxSpecies)
	}
}

// jointCovers reports whether the Joint method forecasts a channel.
func (e *ensemble) jointCovers(channel int) bool {
	if e.Mechanism != nil {
		return slices.Contains(e.Mechanism.Order, channel)
	}
	return e.Community != nil && e.Roles[channel].IsSpecies
}

// startsOf returns each species' starting density in a condition.
func (s setting) startsOf(condition []float64) []float64 {
	return slice.Map(speciesOf(s.Roles), func(c int) float64 { return condition[s.Roles[c].Start] })
}

// sinceStart returns some times of a channel as hours since its first.
func (s setting) sinceStart(channel int, times []float64) []float64 {
	return slice.Map(times, func(t float64) float64 { return t - s.Frame.Channels[channel].Start })
}

// communities returns the species of some rows, with every reading that was taken.
func (s *study) communities(rows []int) []glv.Community {
	rows = slice.Keep(rows, func(row int) bool { return !s.isContaminated[row] })
	if !s.jointOnly {
		rows = slice.Spaced(rows, maxBlendedCommunities)
	}
	return slice.Map(rows, func(row int) glv.Community {
		community := glv.Community{Start: s.startsOf(s.conditions[row])}
		for _, c := range speciesOf(s.Roles) {
			own := s.Table.Set.Samples[row].Series[s.Frame.Channels[c].Name]
			community.Readings = append(community.Readings, curve.Series{Time: s.sinceStart(c, own.Time), Value: own.Value})
		}
		return community
	})
}

// forecastCommunity returns the Lotka-Volterra model's draft.
func (e *ensemble) forecastCommunity(condition []float64) draft {
	species := speciesOf(e.Roles)
	timesOf := func(c int) []float64 { return e.sinceStart(c, e.Frame.Times(c)) }
	times := slice.SortedDistinct(slices.Concat(slice.Map(species, timesOf)...))
	densities, err := e.Community.Predict(e.startsOf(condition), times)
	if err != nil {
		return nil
	}
	d := make(draft, len(e.Roles))
	for i, c := range species {
		d[c] = slice.Map(timesOf(c), curve.Series{Time: times, Value: densities[i]}.At)
	}
	return d
}
