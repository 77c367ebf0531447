package growth

import (
	"math"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
)

// otherUnit stands for a unit that no file states, such as that of a fluorescence.
const otherUnit = "input units"

var (
	bareWavelength = regexp.MustCompile(`^\d{3}$`)
	densityWord    = regexp.MustCompile(densityWords)
)

// Quantity says what a channel measures, in the words of an axis.
type Quantity struct {
	// Name is such as "OD600", "Optical density" or "GFP (input units)".
	Name string
	// Unit is DensityUnit for an optical density.
	Unit string
}

// QuantityOf goes by a channel's name. If it has none, it is an optical density when the samples' values suit one.
func QuantityOf(channel string, samples []curve.Sample) Quantity {
	hasChannel := func(s curve.Sample) bool { return s.Series[channel].Len() > 0 }
	switch {
	case channel == curve.UnnamedChannel && slices.ContainsFunc(samples, hasChannel) && InDensityUnits(samples, channel):
		return Quantity{Name: "Optical density", Unit: DensityUnit}
	case channel == curve.UnnamedChannel:
		return Quantity{Name: "Reading (" + otherUnit + ")", Unit: otherUnit}
	case otherSignalName.MatchString(channel) || !absorbanceName.MatchString(channel):
		return Quantity{Name: channel + " (" + otherUnit + ")", Unit: otherUnit}
	case bareWavelength.MatchString(channel):
		return Quantity{Name: DensityUnit + channel, Unit: DensityUnit}
	case densityWord.MatchString(channel):
		return Quantity{Name: channel, Unit: DensityUnit}
	default:
		return Quantity{Name: channel + " (" + DensityUnit + ")", Unit: DensityUnit}
	}
}

// Subtracted says what was taken from the channel's readings, such as "blank subtracted", or is empty if nothing was.
func (ch *Channel) Subtracted() string {
	switch {
	case ch.Blanked:
		return "blank subtracted"
	case slices.ContainsFunc(ch.Cultures, func(c Culture) bool { return math.Abs(c.Background) > 0 }):
		return "background subtracted"
	default:
		return ""
	}
}
