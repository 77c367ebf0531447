package forecast

import (
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/slice"
)

// none stands for no predictor.
const none = -1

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

// speciesOf lists the channels that are species.
func speciesOf(roles []channelRole) []int {
	return slice.Keep(slice.Indices(len(roles)), func(c int) bool { return roles[c].IsSpecies })
}

// membersOf lists the channels of the species that a condition has.
func membersOf(roles []channelRole, condition []float64) []int {
	return slice.Keep(speciesOf(roles), func(c int) bool { return !roles[c].isAbsent(condition) })
}
