package forecast

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// A channel rises from nothing in a sample if it starts at zero, and reaches riseShare of the channel's usual peak.
	riseShare = 0.1
	// It is made, and not inoculated, if it does so in over one in mostContaminated of the samples that start at zero.
	mostContaminated = 4
	// A channel that starts at over otherUnitRatio times the others' inoculum is a nutrient or a signal, in its own unit.
	otherUnitRatio = 100
	// none stands for no predictor.
	none = -1
)

// channelRole is what is known of a channel besides its curves. Saved models hold it as JSON.
type channelRole struct {
	// Start is the predictor that is the channel's first reading, or none.
	Start int `json:"start"`
	// Inoculum is the predictor without which the channel stays at zero, or none.
	Inoculum int `json:"inoculum"`
	// IsSpecies is set for the density of a population, and not for a metabolite.
	IsSpecies bool `json:"is_species"`
}

// isAbsent reports whether the channel stays at zero in a condition.
func (r channelRole) isAbsent(condition []float64) bool {
	return r.Inoculum != none && condition[r.Inoculum] <= 0
}

// given returns how many of the channel's first points a condition settles, so that they are no forecast.
func (r channelRole) given(f *frame.Frame, condition []float64) int {
	switch {
	case r.isAbsent(condition):
		return f.Points
	case r.Start != none && f.Transform != curve.Derivative:
		return 1
	default:
		return 0
	}
}

// putGiven writes the points that a condition settles over a channel's forecast.
func (r channelRole) putGiven(f *frame.Frame, channel int, condition, forecast []float64) {
	for point := range r.given(f, condition) {
		forecast[point] = 0
		if !r.isAbsent(condition) {
			forecast[point] = condition[r.Start]
		}
		if f.Transform == curve.Log {
			forecast[point] = math.Log(max(forecast[point], f.Channels[channel].Floor))
		}
	}
}

// rolesOf returns the role of each of a table's channels, given each row's condition and the user's metabolites.
func rolesOf(
	t *frame.Table, predictors []predictor, conditions [][]float64, metabolites []string,
) ([]channelRole, error) {
	roles := make([]channelRole, len(t.Channels))
	inocula := make([]float64, len(t.Channels))
	for c, channel := range t.Channels {
		_, starts := initialPredictor(t.Set, channel)
		inocula[c] = stats.Median(slice.Keep(starts, func(v float64) bool { return v > 0 }))
		roles[c].Start = slices.IndexFunc(predictors, func(p predictor) bool { return p.Initial && p.Name == channel.Name })
		roles[c].Inoculum = roles[c].Start
		if roles[c].Start == none {
			roles[c].Inoculum = findInoculum(predictors, conditions, starts)
		}
		if risesFromNothing(t.Set, channel.Name, starts) {
			roles[c].Inoculum = none
		}
	}
	for _, name := range metabolites {
		channel, err := t.Set.Channel(name)
		if err != nil {
			return nil, curve.Blame(option.Metabolite, err)
		}
		roles[slices.Index(t.Set.Channels, channel)].Inoculum = none
	}

	inoculated := slice.Keep(slice.Indices(len(roles)), func(c int) bool {
		return roles[c].Inoculum != none && !math.IsNaN(inocula[c])
	})
	for _, c := range inoculated {
		others := slice.Keep(inoculated, func(other int) bool { return other != c })
		isInOtherUnit := inocula[c] > otherUnitRatio*stats.Median(slice.Pick(inocula, others))
		roles[c].IsSpecies = !isInOtherUnit
		if isInOtherUnit && predictors[roles[c].Inoculum].Low > 0 { // nothing shows that it cannot be made
			roles[c].Inoculum = none
		}
	}
	return roles, nil
}

// findInoculum returns the layout column that is zero in just those samples in which a channel starts at zero, or none.
func findInoculum(predictors []predictor, conditions [][]float64, starts []float64) int {
	for k, p := range predictors {
		agrees := !p.categorical() && p.Low == 0 && p.High > 0
		for row := 0; agrees && row < len(starts); row++ {
			agrees = (conditions[row][k] == 0) == (starts[row] == 0)
		}
		if agrees {
			return k
		}
	}
	return none
}

// risesFromNothing reports whether a channel often starts at zero and then rises, as a product does.
func risesFromNothing(set *curve.Set, channel string, starts []float64) bool {
	peaks := slice.Map(set.Samples, func(s curve.Sample) float64 { return slices.Max(s.Series[channel].Value) })
	usualPeak := stats.Median(slice.Keep(peaks, func(peak float64) bool { return peak > 0 }))
	var atZero, risen int
	for row, start := range starts {
		if start <= 0 {
			atZero++
			if peaks[row] > riseShare*usualPeak {
				risen++
			}
		}
	}
	return mostContaminated*risen > atZero
}

// speciesOf lists the channels that are species.
func speciesOf(roles []channelRole) []int {
	return slice.Keep(slice.Indices(len(roles)), func(c int) bool { return roles[c].IsSpecies })
}

// membersOf lists the channels of the species that a condition has.
func membersOf(roles []channelRole, condition []float64) []int {
	return slice.Keep(speciesOf(roles), func(c int) bool { return !roles[c].isAbsent(condition) })
}

// noteRoles says which channels were taken for species, where that matters.
func (s *study) noteRoles() {
	species := speciesOf(s.Roles)
	if len(species) < 2 || len(s.optionalSpecies()) == 0 && len(species) == len(s.Roles) {
		return
	}
	channels := s.Table.Set.Channels
	others := slice.Keep(slice.Indices(len(channels)), func(c int) bool { return !s.Roles[c].IsSpecies })
	s.Table.Notes.Assumef(code.SpeciesRecognised,
		"%d channels were taken for species, which stay at zero if they start there%s. To name a metabolite, give %v.",
		len(species), text.If(len(others) > 0, ", and "+text.List(slice.Pick(channels, others))+" for metabolites"),
		option.Metabolite.Among(channels...))
}
