// Package growth turns readings into growth traits. Correct removes one channel's background and
// estimates its noise; Measure then gives each culture's rate, lag, yield and area.
//
// A value that cannot be determined is NaN, and the culture's flags say why.
package growth

import (
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// MinReadings is the least number of readings that any trait needs.
const MinReadings = 4

const (
	// significantErrors is how many standard errors a difference must span before chance is ruled out.
	significantErrors = 3
	// floorInNoises is the lowest usable density, in standard deviations of the noise. Below it the logarithm of a
	// reading is mostly noise.
	floorInNoises = 5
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
	samples := make([]curve.Sample, len(ch.Cultures))
	for i, c := range ch.Cultures {
		samples[i] = c.Sample
		samples[i].Series = map[string]curve.Series{ch.Name: c.Series}
	}
	return &curve.Set{Samples: samples, Channels: []string{ch.Name}, Columns: columns}
}

// NoiseFloor returns the density below which a typical culture's reading cannot be told from the background.
// It is 0 if no culture has enough readings to show its noise.
func (ch *Channel) NoiseFloor() float64 {
	var floors []float64
	for _, c := range ch.Cultures {
		floor := max(floorInNoises*c.Noise, significantErrors*c.Uncertainty)
		if !math.IsNaN(floor) {
			floors = append(floors, floor)
		}
	}
	if len(floors) == 0 {
		return 0
	}
	return stats.Median(floors)
}

// Culture is one sample's readings above the background.
type Culture struct {
	Sample curve.Sample
	Series curve.Series
	// Background is the mean level that was subtracted.
	Background float64
	// Uncertainty is the standard deviation of the background's error in this well.
	Uncertainty float64
	// Noise is the standard deviation of a reading near the background.
	Noise float64

	// minRise is the least rise that counts as growth.
	minRise float64
	// isDensity is set for readings in units of optical density.
	isDensity bool
	// mayDrift is set when a slow, straight rise is not to count as growth.
	mayDrift bool
	// uncertaintyMargin is the share by which Uncertainty may be too low, because few wells measured it.
	uncertaintyMargin float64
	// alternativeShift is how much higher another fair estimate would put the background.
	alternativeShift float64
	// backgroundFromShape is set when only the curves' shapes tell the background from the inoculum.
	backgroundFromShape bool
	// inoculum is the starting density where it is known better than the first readings tell, and otherwise zero.
	inoculum estimate
	// flags are those that Correct has found.
	flags Flags
}

// estimate is a value and its standard error.
type estimate struct {
	value float64
	se    float64
}

// subtract takes a background that changes with time from the readings.
func (c *Culture) subtract(background curve.Series) {
	values := make([]float64, c.Series.Len())
	for i, t := range c.Series.Time {
		values[i] = background.At(t)
	}
	c.Background = stats.Mean(values)
	for i, reading := range c.Series.Value {
		values[i] = reading - values[i]
	}
	c.Series.Value = values
}

// subtractLevel takes a constant background from the readings.
func (c *Culture) subtractLevel(level float64) {
	c.subtract(curve.Series{Time: []float64{0}, Value: []float64{level}})
}
