package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// readout says how a signal's readings follow from the mechanistic model's: they are a scale times those, plus a
// background. Saved models hold it as JSON.
type readout struct {
	// Scale is 0 if it is fitted.
	Scale          float64 `json:"scale"`
	FitsBackground bool    `json:"fits_background"`
	// Exact lists the signals whose background is known even so.
	Exact []int `json:"exact,omitempty"`
}

// The unknowns of a fit are the free parameters as shares of their ranges, then each signal's scale if that is
// fitted, and then each signal's background if that is. A background is a share of the signal's height.
const (
	// scaleUnit is the logarithm of the scale for an unknown of 1. With it, the scale is determined to within 10%.
	scaleUnit = 2
	// baseQuantile of a signal's readings stands for its lowest, and is not moved by a few stray ones.
	baseQuantile = 0.05
	// The background is guessed to lie lower still, by an inoculum of inoculumShare of the rise.
	inoculumShare = 0.04
)

// readout returns the model's. One that was saved without any takes the readings as they are.
func (m *Model) readout() readout {
	if m.parts.Readout == nil {
		return readout{Scale: 1}
	}
	return *m.parts.Readout
}

// FitsScale reports whether the readings' scale is fitted, and not given.
func (m *Model) FitsScale() bool { return m.readout().Scale == 0 }

// FitsBackground reports whether the readings' background is fitted, and not given.
func (m *Model) FitsBackground() bool { return m.readout().FitsBackground }

// fitsBackgroundOf reports whether one signal's background is fitted.
func (m *Model) fitsBackgroundOf(signal int) bool {
	return m.FitsBackground() && !slices.Contains(m.readout().Exact, signal)
}

// Signals names what has a scale and a background of its own. It is empty if all the channels share them.
func (m *Model) Signals() []string {
	if m.signals() == 1 {
		return nil
	}
	return slices.Clone(m.system.Signals)
}

func (m *Model) signals() int { return max(1, len(m.system.Signals)) }

// scales returns how many of the unknowns are scales.
func (m *Model) scales() int {
	if m.FitsScale() {
		return m.signals()
	}
	return 0
}

// unknowns returns how many there are in the fit of one sample.
func (m *Model) unknowns() int {
	if m.FitsBackground() {
		return m.backgroundIndex(m.signals())
	}
	return m.backgroundIndex(0)
}

func (m *Model) scaleIndex(signal int) int { return len(m.free) + signal }

func (m *Model) backgroundIndex(signal int) int { return len(m.free) + m.scales() + signal }

// bounds returns those of the unknowns of one sample.
func (m *Model) bounds() (lower, upper []float64) {
	const widest = 40 // no instrument's unit is e⁸⁰ times another's
	others := m.unknowns() - len(m.free)
	lower = append(make([]float64, len(m.free)), slices.Repeat([]float64{-widest}, others)...)
	upper = append(slices.Repeat([]float64{1}, len(m.free)), slices.Repeat([]float64{widest}, others)...)
	for signal := range m.signals() {
		if m.FitsBackground() && !m.fitsBackgroundOf(signal) {
			lower[m.backgroundIndex(signal)], upper[m.backgroundIndex(signal)] = 0, 0
		}
	}
	return lower, upper
}

// scaleAndBackground returns those of a signal, in the units of the readings.
func (s *subject) scaleAndBackground(unknowns []float64, signal int) (scale, background float64) {
	m := s.model
	scale = m.readout().Scale
	if scale == 0 {
		scale = math.Exp(scaleUnit * unknowns[m.scaleIndex(signal)])
	}
	if m.fitsBackgroundOf(signal) {
		background = s.heights[signal] * unknowns[m.backgroundIndex(signal)]
	}
	return scale, background
}

// withReadout returns the unknowns for some shares, with the scales and the backgrounds that then fit best.
func (s *subject) withReadout(shares []float64) []float64 {
	m := s.model
	unknowns := append(slices.Clone(shares), make([]float64, m.unknowns()-len(shares))...)
	if len(unknowns) == len(shares) || !s.run(shares) {
		return unknowns
	}
	observed := slice.Map(s.curves, valuesOf)
	for signal := range m.signals() {
		modelled, read := m.ofSignal(s.readings, signal), m.ofSignal(observed, signal)
		weights := slice.Map(m.ofSignal(s.weights, signal), func(w float64) float64 { return w * w })
		scale := m.readout().Scale
		if scale == 0 {
			_, scale = stat.LinearRegression(modelled, read, weights, !m.fitsBackgroundOf(signal))
			if isUsable := scale > 0 && !math.IsInf(scale, 0); !isUsable {
				scale = s.heights[signal] / max(minPeak, slices.Max(modelled))
			}
			unknowns[m.scaleIndex(signal)] = math.Log(scale) / scaleUnit
		}
		if m.fitsBackgroundOf(signal) {
			background := stat.Mean(read, weights) - scale*stat.Mean(modelled, weights)
			unknowns[m.backgroundIndex(signal)] = background / s.heights[signal]
		}
	}
	return unknowns
}

// ofSignal joins the values of one signal's channels, given those of each of the mechanistic model's channels.
func (m *Model) ofSignal(values [][]float64, signal int) []float64 {
	var joined []float64
	for c, own := range values {
		if m.system.SignalOf(c) == signal {
			joined = append(joined, own...)
		}
	}
	return joined
}

// span returns the level from which a signal's readings rise, and their height above it, given each channel's.
func (m *Model) span(values [][]float64, signal int) (base, height float64) {
	readings := m.ofSignal(values, signal)
	if m.fitsBackgroundOf(signal) {
		base = stats.Quantile(readings, baseQuantile)
		base -= inoculumShare * (slices.Max(readings) - base)
	}
	return base, max(slices.Max(readings)-base, minPeak)
}
