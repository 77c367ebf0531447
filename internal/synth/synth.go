// Package synth makes plates whose true growth is known, for the demo, tests and benchmarks.
package synth

import (
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
)

// Channel is the only channel of a made plate.
const Channel = "OD600"

// The shape of a 96-well plate.
const (
	plateColumns = 12
	plateWells   = 96
)

// Culture grows logistically after a lag, and may then decline. The zero Culture is sterile.
type Culture struct {
	// Rate is per hour.
	Rate float64
	// Lag is in hours.
	Lag float64
	// Inoculum and Capacity are optical densities, without the background.
	Inoculum float64
	Capacity float64
	// Decline is the rate of loss per hour once the culture is near its capacity.
	Decline float64
}

// At returns the density after t hours.
func (c Culture) At(t float64) float64 {
	// Decline starts this many multiples of 1/Rate after the midpoint, which is at 98% of the capacity.
	const pastMidpoint = 4

	if c.Rate == 0 {
		return c.Inoculum
	}
	room := c.Capacity/c.Inoculum - 1
	grown := c.Capacity / (1 + room*math.Exp(-c.Rate*max(0, t-c.Lag)))
	declineStart := c.Lag + (math.Log(room)+pastMidpoint)/c.Rate
	surviving := math.Exp(-c.Decline * max(0, t-declineStart))
	return grown * surviving
}

// Reader is a plate reader. It reports three decimals.
type Reader struct {
	// Hours is the length of the run.
	Hours float64
	// Interval is the time between readings, in hours.
	Interval float64
	// Background is the reading of a sterile well.
	Background float64
	// Noise is the standard deviation of a reading.
	Noise float64
	// Offset is the standard deviation of the background from well to well.
	Offset float64
}

// Typical reads every ten minutes for a day.
var Typical = Reader{Hours: 24, Interval: 1.0 / 6, Background: 0.09, Noise: 0.002}

// Read returns the readings of a density that changes with time.
func (r Reader) Read(rng *rand.Rand, density func(t float64) float64) curve.Series {
	var s curve.Series
	background := r.Background + r.Offset*rng.NormFloat64()
	readings := int(math.Round(r.Hours/r.Interval)) + 1
	for i := range readings {
		t := float64(i) * r.Interval
		reading := background + density(t) + r.Noise*rng.NormFloat64()
		s.Time = append(s.Time, t)
		s.Value = append(s.Value, toThreeDecimals(reading))
	}
	return s
}

func toThreeDecimals(v float64) float64 { return math.Round(1000*v) / 1000 }

// Plate returns the series as wells A1, A2 and so on, twelve to a row. There can be 384 of them.
func Plate(series []curve.Series) *curve.Set {
	set := &curve.Set{Channels: []string{Channel}}
	for i, s := range series {
		well := curve.Well{Row: 1 + i/plateColumns, Column: 1 + i%plateColumns}
		set.Samples = append(set.Samples, curve.Sample{
			ID:     well.String(),
			Name:   well.String(),
			Well:   well,
			Meta:   map[string]string{},
			Series: map[string]curve.Series{Channel: s},
		})
	}
	return set
}

// Between returns a uniform draw from lo up to hi.
func Between(rng *rand.Rand, lo, hi float64) float64 { return lo + (hi-lo)*rng.Float64() }
