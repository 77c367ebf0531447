// Package synth makes plates whose true growth is known, for the demo, tests and benchmarks.
package synth

import (
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
)

// Channel is the only channel of a made plate.
const Channel = "OD600"

// Culture grows logistically after a lag, and may then decline. The zero Culture is sterile.
type Culture struct {
	Rate, Lag, Inoculum, Capacity float64
	// Decline is the rate of loss per hour once the culture is near its capacity.
	Decline float64
}

// At returns the density at time t.
func (c Culture) At(t float64) float64 {
	if c.Rate == 0 {
		return c.Inoculum
	}
	room := c.Capacity/c.Inoculum - 1
	full := c.Lag + (math.Log(room)+4)/c.Rate
	return c.Capacity / (1 + room*math.Exp(-c.Rate*max(0, t-c.Lag))) * math.Exp(-c.Decline*max(0, t-full))
}

// Reader is a plate reader. It reports three decimals.
type Reader struct {
	Hours, Interval   float64
	Background, Noise float64
	// Offset is the standard deviation of the background from well to well.
	Offset float64
}

// Typical reads every ten minutes for a day.
var Typical = Reader{Hours: 24, Interval: 1.0 / 6, Background: 0.09, Noise: 0.002}

// Read returns the readings of a density that changes with time.
func (r Reader) Read(rng *rand.Rand, density func(t float64) float64) curve.Series {
	var s curve.Series
	background := r.Background + r.Offset*rng.NormFloat64()
	for i := range int(math.Round(r.Hours/r.Interval)) + 1 {
		t := float64(i) * r.Interval
		s.Time = append(s.Time, t)
		s.Value = append(s.Value, math.Round(1000*(background+density(t)+r.Noise*rng.NormFloat64()))/1000)
	}
	return s
}

// Plate returns the series as wells A1, A2 and so on, twelve to a row. There can be 384 of them.
func Plate(series []curve.Series) *curve.Set {
	set := &curve.Set{Channels: []string{Channel}}
	for i, s := range series {
		well := curve.Well{Row: 1 + i/12, Column: 1 + i%12}
		set.Samples = append(set.Samples, curve.Sample{ID: well.String(), Name: well.String(), Well: well, Meta: map[string]string{}, Series: map[string]curve.Series{Channel: s}})
	}
	return set
}

// Between returns a uniform draw.
func Between(rng *rand.Rand, lo, hi float64) float64 { return lo + (hi-lo)*rng.Float64() }
