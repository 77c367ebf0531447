package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/slice"
)

// What makes a fit poor.
const (
	// minR2 is the least share of the variance of all a sample's readings that a fit must explain.
	minR2 = 0.9
	// One of several signals counts as at least noisesInSize times its noise, so that one which hardly rises is spared.
	noisesInSize = 50
	// A curve's root mean square error may be the sum of gapNoises times its noise, gapOfCurvePeak of its own peak,
	// and gapOfSamplePeak of the sample's. The last spares a curve that hardly grows.
	gapNoises       = 2
	gapOfCurvePeak  = 0.2
	gapOfSamplePeak = 0.005
	// A first reading may be startNoises times the noise above startRatio times the model's highest start.
	// More is the mark of a background that was not subtracted.
	startNoises = 3
	startRatio  = 1.5
)

// follows reports whether a fit follows a sample's curves: each of them on its own scale, and each signal as a whole.
func (s *subject) follows(unknowns []float64) bool {
	fitted := s.predict(unknowns)
	return s.followsEachCurve(unknowns, s.heights) && s.model.explains(slice.Map(s.curves, valuesOf), fitted)
}

// varies reports whether a sample has enough variance to ask a joint fit to explain it, given the greatest height of
// each signal. A well without growth is all noise, and yet tells much beside the others.
func (s *subject) varies(heights []float64) bool {
	const (
		leastNoises = 10
		leastShare  = 0.05
	)
	for c, own := range s.curves {
		spread := stat.StdDev(own.Value, nil)
		if spread > leastNoises*noiseOf(own.Value) && spread > leastShare*heights[s.model.system.SignalOf(c)] {
			return true
		}
	}
	return false
}

// explains reports whether a fit explains enough of the variance of some readings, given by channel. Several
// signals count each by its own size.
func (m *Model) explains(observed, fitted [][]float64) bool {
	var read, modelled []float64
	for signal := range m.signals() {
		own := m.ofSignal(observed, signal)
		base, height := m.span(observed, signal)
		size := height + math.Abs(base) + noisesInSize*noiseOf(own)
		if m.signals() == 1 {
			base, size = 0, 1
		}
		relative := func(v float64) float64 { return (v - base) / size }
		read = append(read, slice.Map(own, relative)...)
		modelled = append(modelled, slice.Map(m.ofSignal(fitted, signal), relative)...)
	}
	return r2(read, modelled) >= minR2
}

// followsEachCurve reports whether no curve strays from its fit, or starts too high for the model.
// It takes the height that each signal reaches in the sample, or in all those that are fitted with it.
func (s *subject) followsEachCurve(unknowns, heights []float64) bool {
	for c, fitted := range s.predict(unknowns) {
		signal := s.model.system.SignalOf(c)
		readings := s.curves[c].Value
		noise := noiseOf(readings)
		gap := floats.Distance(readings, fitted, 2) / math.Sqrt(float64(len(readings)))
		peak := slices.Max(readings) - s.bases[signal]
		if isClose := gap <= gapNoises*noise+gapOfCurvePeak*peak+gapOfSamplePeak*heights[signal]; !isClose {
			return false
		}
		scale, _ := s.scaleAndBackground(unknowns, signal)
		if readings[0] > startNoises*noise+startRatio*max(scale*s.model.highestStart(), fitted[0]) {
			return false
		}
	}
	return true
}

// highestStart returns the highest value that any of the model's starting values can take. It is infinite where the
// background is fitted, and for a file, whose starts are formulas.
func (m *Model) highestStart() float64 {
	if m.FitsBackground() || m.system.File != nil {
		return math.Inf(1)
	}
	highest := 0.0
	for _, p := range m.system.Parameters {
		if p.Initial {
			highest = max(highest, p.High)
		}
	}
	return highest
}
