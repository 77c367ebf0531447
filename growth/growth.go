// Package growth turns readings into growth traits. It takes a reading to be a sum:
//
//	reading = cells + medium + the well's own offset + drift + artefacts + noise
//
// Correct estimates each term but the first, with its uncertainty, and takes it away. Measure then gives each culture's
// rate, lag, yield and area, and carries those uncertainties into their ranges.
//
// CorrectEndpoints takes the place of Correct for a plate that was read too seldom for curves.
//
// A value that cannot be determined is NaN, and the culture's flags say why.
package growth

import (
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// MinReadings is the least number of readings that any trait needs.
const MinReadings = 4

const (
	// significantErrors is how many standard errors a difference must span before chance is ruled out.
	significantErrors = 3
	// medianError is the standard error of a median, over that of a mean.
	medianError = 1.25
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
	// IsEndpoint is set if the channel was read too seldom for curves.
	IsEndpoint bool
	// Notes say what was subtracted.
	Notes curve.Notes
}

// Set returns the cultures' Series as a set with this one channel, and the given layout columns.
func (ch *Channel) Set(columns []string) *curve.Set {
	return ch.setOf(columns, func(c *Culture) curve.Series { return c.Series })
}

// Samples returns the cultures' samples, with their readings as they were given.
func (ch *Channel) Samples() []curve.Sample {
	return slice.Map(ch.Cultures, func(c Culture) curve.Sample { return c.Sample })
}

// Plates returns the indices of each plate's cultures.
func (ch *Channel) Plates() [][]int { return (&curve.Set{Samples: ch.Samples()}).Plates() }

// CellSet is Set with the cultures' Cells.
func (ch *Channel) CellSet(columns []string) *curve.Set {
	return ch.setOf(columns, func(c *Culture) curve.Series { return c.Cells })
}

func (ch *Channel) setOf(columns []string, seriesOf func(*Culture) curve.Series) *curve.Set {
	samples := make([]curve.Sample, len(ch.Cultures))
	for i := range ch.Cultures {
		samples[i] = ch.Cultures[i].Sample
		samples[i].Series = map[string]curve.Series{ch.Name: seriesOf(&ch.Cultures[i])}
	}
	return &curve.Set{Samples: samples, Channels: []string{ch.Name}, Columns: columns}
}

// AsRead returns a culture's readings less the mean level of its medium, so with all their drift and artefacts.
func (ch *Channel) AsRead(c Culture) curve.Series {
	return less(c.Sample.Series[ch.Name], func(float64) float64 { return c.Background })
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
