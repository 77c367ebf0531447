// Package growth turns readings into growth traits. Correct removes one channel's background and
// estimates its noise; Measure then gives each culture's rate, lag, yield and area.
//
// A value that cannot be determined is NaN, and the culture's flags say why.
package growth

import (
	"math"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Channel is one channel of an experiment, with the background removed.
type Channel struct {
	Name string
	// Cultures holds each sample that has the channel, in the set's order.
	Cultures []Culture
	// Blanked is set if blanks gave the background of every plate.
	Blanked bool
	// Notes say what was subtracted.
	Notes curve.Notes
}

// Set returns the cultures as a set with this one channel, and the given layout columns.
func (ch *Channel) Set(columns []string) *curve.Set {
	return &curve.Set{Channels: []string{ch.Name}, Columns: columns, Samples: slice.Map(ch.Cultures, func(c Culture) curve.Sample {
		c.Sample.Series = map[string]curve.Series{ch.Name: c.Series}
		return c.Sample
	})}
}

// NoiseFloor returns the density below which a typical culture's reading cannot be told from the
// background.
func (ch *Channel) NoiseFloor() float64 {
	floors := slices.DeleteFunc(slice.Map(ch.Cultures, func(c Culture) float64 { return max(5*c.Noise, 3*c.Uncertainty) }), math.IsNaN)
	if len(floors) == 0 {
		return 0
	}
	return stats.Median(floors)
}

// Culture is one sample's readings above the background.
type Culture struct {
	Sample curve.Sample
	Series curve.Series
	// Background is the mean level that was subtracted, and Uncertainty the standard deviation of
	// its error in this well.
	Background, Uncertainty float64
	// Noise is the standard deviation of a reading near the background.
	Noise float64

	// minRise is the least rise that counts as growth.
	minRise float64
	// density is set for readings in units of optical density, and mayDrift when a slow, straight
	// rise in them is not to count as growth.
	density, mayDrift bool
	// doubtOfSpread widens Uncertainty where few wells measured it.
	doubtOfSpread float64
	// doubt is how much higher another fair estimate would put the background.
	doubt float64
	// guessed is set when only the curves' shapes tell the background from the inoculum.
	guessed bool
	// inoculum is the starting level where it is known better than the first readings tell.
	inoculum estimate
	flags    Flags
}

// estimate is a value and its standard error.
type estimate struct{ value, se float64 }

var (
	otherSignal = regexp.MustCompile(`(?i)[gyrcb]fp|mcherry|fluor|lumi|(^|[^a-z])(lum|rfu|rlu|ph|temp(erature)?)([^a-z]|$)|\d{3}(/\d+)?,\d{3}`)
	absorbance  = regexp.MustCompile(`(?i)(^|[^a-z])(od|abs|absorbance)([^a-z]|$)|(^|:)\d{3}$`)
)

// maxDensity is above the range of any photometer.
const maxDensity = 6

// DensityChannels returns the channels that measure optical density, judged by their names and
// values: those with the usual name for it first, then the rest in the set's order.
func DensityChannels(set *curve.Set) []string {
	var named, likely []string
	for _, name := range set.Channels {
		switch {
		case otherSignal.MatchString(name):
		case absorbance.MatchString(name):
			named = append(named, name)
		case inDensityUnits(set.Samples, name):
			likely = append(likely, name)
		}
	}
	return append(named, likely...)
}

// inDensityUnits reports whether most of the curves stay within the range of an optical density.
func inDensityUnits(samples []curve.Sample, channel string) bool {
	var peaks []float64
	for _, sample := range samples {
		if values := sample.Series[channel].Value; len(values) > 0 {
			peaks = append(peaks, slices.Max(values))
		}
	}
	return stats.Median(peaks) <= maxDensity
}
