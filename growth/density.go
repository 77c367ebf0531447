package growth

import (
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// What is usual for readings in units of optical density.
const (
	// maxDensity is above the range of any photometer.
	maxDensity = 6
	// overRangeDensity is above even the 9.999 that some readers write for a well past their range.
	overRangeDensity = 10
	// emptyPlate is less than the optical density of any plate, even a dry one.
	emptyPlate = 0.02
	// clearMedium is the least that a filled polystyrene well reads. Its surfaces reflect 8% of the light.
	clearMedium = 0.035
	// dryPlate is the most that a well reads if it is dry, or holds water.
	dryPlate = 0.055
	// densityDrift is the change in optical density that evaporation and settling bring in a day.
	densityDrift = 0.02
	// maxDriftPerHour is the most that they add to it in an hour.
	maxDriftPerHour = 0.006
	// usualError is a typical noise in optical density, and a typical difference between wells.
	usualError = 0.002
)

// densityWords is the pattern of a name that says by itself that it is of an optical density.
const densityWords = `(?i)(^|[^a-z])(od|abs|absorbance)([^a-z]|$)`

var (
	// otherSignalName matches the names of fluorescence, luminescence, pH and temperature channels.
	otherSignalName = regexp.MustCompile(`(?i)[gyrcb]fp|mcherry|fluor|lumi|riboflavin|nadh|_emit\d|\bDO\(|^FI:` +
		`|(^|[^a-z])(lum|rfu|rlu|ph|temp(erature)?)([^a-z]|$)` +
		`|\d{3}(/\d+)?,\d{3}`) // two wavelengths, of excitation and emission
	// absorbanceName matches the usual words for optical density, and a name that ends in a single wavelength.
	absorbanceName = regexp.MustCompile(densityWords + `|(^|:)\d{3}$`)
)

// DensityChannels returns the channels that measure optical density, judged by their names and
// values: those with the usual name for it first, then the rest in the set's order.
func DensityChannels(set *curve.Set) []string {
	var named, likely []string
	for _, name := range set.Channels {
		if otherSignalName.MatchString(name) {
			continue
		}
		if absorbanceName.MatchString(name) {
			named = append(named, name)
		} else if InDensityUnits(set.Samples, name) && hasReadings(set.Samples, name) {
			likely = append(likely, name)
		}
	}
	return append(named, likely...)
}

// InDensityUnits reports whether most of the curves stay within the range of an optical density.
func InDensityUnits(samples []curve.Sample, channel string) bool {
	var peaks []float64
	for _, sample := range samples {
		if values := sample.Series[channel].Value; len(values) > 0 {
			peaks = append(peaks, slices.Max(values))
		}
	}
	if len(peaks) == 0 {
		return true
	}
	if IsEndpoint(samples, channel) { // most wells of a plate in percent may be clear, and so read about 0
		return slices.Max(peaks) <= overRangeDensity
	}
	return stats.Median(peaks) <= maxDensity
}

func hasReadings(samples []curve.Sample, channel string) bool {
	return slices.ContainsFunc(samples, func(s curve.Sample) bool { return s.Series[channel].Len() > 0 })
}

// IsOtherSignal reports whether a channel's name is that of a fluorescence, a luminescence, a pH or a temperature.
func IsOtherSignal(channel string) bool { return otherSignalName.MatchString(channel) }
