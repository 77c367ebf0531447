package assay

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// contaminatedRise is the optical density by which a blank must pass the clean ones to have grown. Wells that are read
// once differ by a good part of it.
const contaminatedRise = VisibleGrowth / 2

// Endpoints returns traits for a channel that was read too seldom for curves: how far each sample ends above its first
// reading, less the same for its plate's blanks. With only one reading, it is how far that lies above the blanks'.
func Endpoints(set *curve.Set) ([]growth.Traits, error) {
	traits := make([]growth.Traits, len(set.Samples))
	for _, plate := range set.Plates() {
		samples := slice.Pick(set.Samples, plate)
		series := slice.Map(samples, func(s curve.Sample) curve.Series { return s.Series[set.Channels[0]] })
		readOnce := !slices.ContainsFunc(series, func(s curve.Series) bool { return s.Len() > 1 })
		rises := slice.Map(series, func(s curve.Series) float64 { return endpointRise(s, readOnce) })
		background, hasBlanks := blankRise(samples, rises)
		if readOnce && !hasBlanks {
			return nil, curve.Errorf(code.BlankMissing,
				"the plate of %s was read once, and has no blanks to compare it with; mark them in the layout",
				curve.IDs{samples[0].ID})
		}
		for k, i := range plate {
			traits[i] = endpointTraits(series[k], rises[k]-background)
			if samples[k].Blank && (traits[i].Rise > contaminatedRise || traits[i].Flags == growth.Overflow) {
				traits[i].Flags |= growth.BlankGrew
			}
		}
	}
	return traits, nil
}

// endpointRise returns the last reading less the first, or the only reading if the whole plate was read once.
// It is NaN for a series that lacks those.
func endpointRise(s curve.Series, plateReadOnce bool) float64 {
	switch {
	case s.Len() > 1:
		return s.Value[s.Len()-1] - s.Value[0]
	case s.Len() == 1 && plateReadOnce:
		return s.Value[0]
	default:
		return math.NaN()
	}
}

// blankRise returns the median rise of a plate's clean blanks, and reports whether any blank has a rise. If all of them
// grew, the plate's clearest wells stand in.
func blankRise(samples []curve.Sample, rises []float64) (rise float64, found bool) {
	// clearestShare is the share of a plate's wells in which nothing is likely to have grown.
	const clearestShare = 0.1
	measured := stats.Known(rises)
	ofBlanks := slice.Pick(rises, slice.Keep(measured, func(i int) bool { return samples[i].Blank }))
	if len(ofBlanks) == 0 {
		return 0, false
	}
	lowest := slices.Min(ofBlanks)
	if len(ofBlanks) > 4 { // one of many may be dry
		lowest = stats.Quantile(ofBlanks, 0.25)
	}
	if clearest := stats.Quantile(slice.Pick(rises, measured), clearestShare); lowest > clearest+VisibleGrowth {
		return clearest, true
	}
	return stats.Median(slice.Keep(ofBlanks, func(rise float64) bool { return rise <= lowest+contaminatedRise })), true
}

// endpointTraits returns the traits of a series that rose so far above the blanks.
func endpointTraits(s curve.Series, rise float64) growth.Traits {
	// leastRise is the change in optical density that evaporation and settling can bring.
	const leastRise = 0.02
	endsInOverflow := len(s.Overflow) > 0 && (s.Len() == 0 || slices.Max(s.Overflow) > s.End())
	var flags growth.Flags
	switch {
	case endsInOverflow:
		rise = math.NaN()
		flags = growth.Overflow
	case math.IsNaN(rise):
		flags = growth.NoData
	case rise < leastRise:
		flags = growth.NoGrowth
	}
	traits := growth.Unmeasured()
	traits.Final = rise
	traits.Rise = rise
	traits.Flags = flags
	traits.Resolution.Density = leastRise / 4 // single readings are no surer
	return traits
}
