// Package frame turns each sample's curves into one row of numbers, in a way that is chosen for a
// training set and then repeated for new plates.
package frame

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Frame is the whole of the preprocessing. Saved models hold it as JSON, in which a constant such as the Transform
// is stored by its number.
type Frame struct {
	Transform curve.Transform `json:"transform"`
	Signals   []Signal        `json:"signals"`
	// Join and Conditions are empty unless wells are joined.
	Join       string   `json:"join,omitempty"`
	Conditions []string `json:"conditions,omitempty"`
	// Channels has each signal under each condition. A row holds Points groups of one number for each.
	Channels []Channel `json:"channels"`
	Points   int       `json:"points"`
}

// Channel is one signal under one condition. It has a clock of its own, in hours.
type Channel struct {
	Name  string  `json:"name"`
	Start float64 `json:"start_h"`
	Step  float64 `json:"step_h"`
	// Interval is the Step, or the time between the training readings if that is longer.
	Interval float64 `json:"interval_h"`
	// Own has the times of curves that were read seldom and unevenly. Without it the times are a Step apart.
	Own []float64 `json:"times_h,omitempty"`
	// Floor is what lower readings are raised to before their logarithm is taken. It is 0 on the other scales.
	Floor float64 `json:"floor,omitempty"`
	// Spike is the least by which a lone reading stands out before it is dropped.
	Spike float64 `json:"spike"`
}

const (
	// minReadings is the fewest that give a curve a shape.
	minReadings = 4
	// minPoints is the fewest of a row. Communities are often read just twice after the start.
	minPoints = 3
	// minSamples is the fewest that anything can be learnt from.
	minSamples = 6

	// These limit a channel, a row and the whole table. The last is 2 GB of float32.
	maxPoints = 2000
	maxWidth  = 20_000
	maxCells  = 500_000_000

	minutesPerHour = 60
)

// IsDensity reports whether a channel is an optical density.
func (f *Frame) IsDensity(channel int) bool { return f.Signals[channel%len(f.Signals)].Density }

// Width returns the length of a row.
func (f *Frame) Width() int { return f.Points * len(f.Channels) }

// readings returns how many times each channel is sampled.
func (f *Frame) readings() int {
	if f.Transform == curve.Derivative {
		return f.Points + 1
	}
	return f.Points
}

// end returns the last time at which a channel is sampled.
func (f *Frame) end(c Channel) float64 { return c.Start + float64(f.readings()-1)*c.Step }

// Times returns the times, in hours, at which a channel is sampled.
func (f *Frame) Times(channel int) []float64 {
	c := f.Channels[channel]
	if c.Own != nil {
		return slices.Clone(c.Own)
	}
	times := make([]float64, f.readings())
	for i := range times {
		times[i] = c.Start + float64(i)*c.Step
	}
	return times
}

// LastTime returns the latest time at which any channel is sampled.
func (f *Frame) LastTime() float64 {
	last := 0.0
	for c := range f.Channels {
		last = max(last, slices.Max(f.Times(c)))
	}
	return last
}

// Values returns one channel of a row.
func (f *Frame) Values(row []float32, channel int) []float64 {
	values := make([]float64, f.Points)
	for i := range values {
		values[i] = float64(row[i*len(f.Channels)+channel])
	}
	return values
}

// PutValues writes one channel of a row.
func (f *Frame) PutValues(row []float32, channel int, values []float64) {
	const largest = 1e30 // well inside the range of a float32, so that no reading becomes infinite
	for i, v := range values {
		row[i*len(f.Channels)+channel] = float32(min(largest, max(-largest, v)))
	}
}

// put samples a series at a channel's times, transforms it, and writes it as that channel of a row.
func (f *Frame) put(row []float32, channel int, times []float64, s curve.Series) {
	sampled := curve.Series{Time: times, Value: slice.Map(times, s.At)}
	f.PutValues(row, channel, f.Transform.Apply(sampled, f.Channels[channel].Floor).Value)
}

// Readings undoes the transform for one channel of a row. After Derivative, they start at zero.
func (f *Frame) Readings(row []float32, channel int) []float64 {
	values := f.Values(row, channel)
	switch f.Transform {
	case curve.Log:
		return slice.Map(values, math.Exp)
	case curve.Derivative:
		readings := slices.Insert(values, 0, 0)
		floats.CumSum(readings, readings)
		floats.Scale(f.Channels[channel].Step, readings)
		return readings
	default:
		return values
	}
}

// Sound reports whether a frame that was read from a file is one that Learn could have made.
func (f *Frame) Sound() bool {
	switch {
	case !slices.Contains(curve.Transforms(), f.Transform):
		return false
	case f.Points < minPoints || f.Points > maxPoints || f.Width() > maxWidth:
		return false
	case len(f.Signals) == 0 || len(f.Channels) != len(f.Signals)*max(1, len(f.Conditions)):
		return false
	case (f.Join == "") != (len(f.Conditions) == 0):
		return false
	}
	for _, c := range f.Channels {
		lacksFloor := f.Transform == curve.Log && c.Floor <= 0
		hasWrongTimes := c.Own != nil && (len(c.Own) != f.readings() || !slices.IsSorted(c.Own))
		if c.Step <= 0 || c.Interval < c.Step || lacksFloor || hasWrongTimes {
			return false
		}
	}
	return true
}
