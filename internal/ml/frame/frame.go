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

// Frame is the whole of the preprocessing. Saved models hold it as JSON, with the numbers of its
// constants.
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

// Channel has a clock of its own, in hours.
type Channel struct {
	Name  string  `json:"name"`
	Start float64 `json:"start_h"`
	Step  float64 `json:"step_h"`
	// Interval is the Step, or the time between the training readings if that is longer.
	Interval float64 `json:"interval_h"`
	Floor    float64 `json:"floor,omitempty"`
	// Spike is the least by which a lone reading stands out before it is dropped.
	Spike float64 `json:"spike"`
}

const (
	minReadings   = 4
	defaultPoints = 300
	maxPoints     = 2000
	maxWidth      = 20_000
	maxCells      = 500_000_000
	// minSamples is the fewest that anything can be learnt from.
	minSamples = 6
)

// Width returns the length of a row.
func (f *Frame) Width() int { return f.Points * len(f.Channels) }

// readings returns how many times each channel is sampled.
func (f *Frame) readings() int {
	if f.Transform == curve.Derivative {
		return f.Points + 1
	}
	return f.Points
}

func (f *Frame) end(c Channel) float64 { return c.Start + float64(f.readings()-1)*c.Step }

// Times returns the times at which a channel is sampled.
func (f *Frame) Times(channel int) []float64 {
	c := f.Channels[channel]
	return slice.Map(slice.Indices(f.readings()), func(i int) float64 { return c.Start + float64(i)*c.Step })
}

// Values returns one channel of a row.
func (f *Frame) Values(row []float32, channel int) []float64 {
	return slice.Map(slice.Indices(f.Points), func(i int) float64 { return float64(row[i*len(f.Channels)+channel]) })
}

// Readings undoes the transform for one channel of a row. After Derivative, they start at zero.
func (f *Frame) Readings(row []float32, channel int) []float64 {
	values := f.Values(row, channel)
	switch f.Transform {
	case curve.Log:
		return slice.Map(values, math.Exp)
	case curve.Derivative:
		values = slices.Insert(values, 0, 0)
		floats.Scale(f.Channels[channel].Step, floats.CumSum(values, values))
	case curve.Raw:
	}
	return values
}

// Sound reports whether a frame that was read from a file is one that Learn could have made.
func (f *Frame) Sound() bool {
	return f.Transform >= curve.Log && f.Transform <= curve.Derivative && f.Points >= minReadings-1 && f.Points <= maxPoints &&
		len(f.Signals) > 0 && len(f.Channels) == len(f.Signals)*max(1, len(f.Conditions)) && f.Width() <= maxWidth && (f.Join == "") == (len(f.Conditions) == 0) &&
		!slices.ContainsFunc(f.Channels, func(c Channel) bool {
			return c.Step <= 0 || c.Interval < c.Step || f.Transform == curve.Log && c.Floor <= 0
		})
}
