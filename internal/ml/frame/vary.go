package frame

import (
	"math"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/curve"
)

// Difference is how one signal's curves differ on another day, or in another reader.
type Difference struct {
	// Scale multiplies the rise above the start.
	Scale float64
	// Delay is the share of the run by which growth comes later.
	Delay float64
	// Speed is the base 2 logarithm of how many times as fast everything happens, as at another temperature.
	Speed float64
	// Background is added to every reading.
	Background float64
}

// noDifference leaves a curve as it is.
var noDifference = Difference{Scale: 1}

// undone returns the difference that takes the curves back.
func (d Difference) undone() Difference {
	return Difference{
		Scale:      1 / d.Scale,
		Delay:      -d.Delay * math.Exp2(d.Speed),
		Speed:      -d.Speed,
		Background: -d.Background,
	}
}

// differing returns one channel's readings, at the frame's times, with a difference made to them. Beyond its first
// and last readings a curve is taken to be flat.
func (f *Frame) differing(readings []float64, channel int, d Difference) curve.Series {
	// With steps under this share of the run, a delay is in whole steps, since interpolation would smooth the noise.
	const fineStep = 0.025

	times := f.Times(channel)
	run := times[len(times)-1] - times[0]
	delay := d.Delay * run
	if step := f.Channels[channel].Step; step < fineStep*run {
		delay = step * math.Round(delay/step)
	}
	before := curve.Series{Time: times, Value: readings}
	start := startOf(readings)
	after := make([]float64, len(times))
	pace := math.Exp2(d.Speed)
	for i, hours := range times {
		reading := before.At(times[0] + pace*(hours-times[0]-delay))
		after[i] = start + d.Scale*(reading-start) + d.Background
	}
	return curve.Series{Time: times, Value: after}
}

// putDiffering writes a row with a difference made to each of its scales, as scaleOf numbers them.
func (f *Frame) putDiffering(dst, row []float32, byScale []Difference) {
	for c := range f.Channels {
		s := f.differing(f.Readings(row, c), c, byScale[f.scaleOf(c)])
		f.PutValues(dst, c, f.Transform.Apply(s, f.Channels[c].Floor).Value)
	}
}

// The differences that a model is trained for, as standard deviations. They are of the size that wavelengths, path
// lengths, overnight cultures and warming plates give.
const (
	// logScaleSD puts two thirds of the readers within a factor of 1.25.
	logScaleSD = 0.22
	// delaySD is a share of the run: half an hour of a day.
	delaySD = 0.02
	// logInoculumSD puts two thirds of the inocula within a factor of 1.5.
	logInoculumSD = 0.4
)

// Vary writes a row to dst as another day or reader might have given it: on another scale, from another inoculum, and
// earlier or later. Its background stays, so it is for a model that takes each curve's rise above its start.
func (f *Frame) Vary(dst, row []float32, rng *rand.Rand) {
	delay := delaySD*rng.NormFloat64() + logInoculumSD*rng.NormFloat64()*f.foldingTime(row)
	byScale := make([]Difference, f.scales())
	for i := range byScale {
		byScale[i] = Difference{Scale: math.Exp(logScaleSD * rng.NormFloat64()), Delay: delay}
	}
	f.putDiffering(dst, row, byScale)
}

// foldingTime returns the share of the run in which a row's first channel grows e-fold. That is the delay from an
// inoculum that is so many times as small.
func (f *Frame) foldingTime(row []float32) float64 {
	const (
		// A logistic curve grows ninefold in its odds from a tenth to half of its rise.
		early, halfway, odds = 0.1, 0.5, 9
		// longest keeps a curve that hardly grows from being moved far.
		longest = 0.1
	)
	rise := NewRise(f.Readings(row, 0))
	share := float64(rise.Reaches(halfway)-rise.Reaches(early)) / float64(len(rise.Values))
	return min(longest, max(0, share)/math.Log(odds))
}
