package growth

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// A well's zero is what it would read without cells: its medium plus its offset. A rate is a slope of the logarithm of
// the reading less that, so the range of the zero is what the range of the rate mostly comes from.

// SharedError is an error in a well's background that other wells have too, so that replicates do not average it out.
type SharedError struct {
	// Source is the same in all the wells that share it.
	Source string
	// Share is the part of the background's range that it makes up.
	Share float64
	// Bounded is set if only limits are known. Such errors add up in full, whereas measured ones partly cancel.
	Bounded bool
}

// findZeros sets each well's zero and inoculum, from the best evidence that the medium has.
func (m *medium) findZeros(ctx context.Context) error {
	m.sterile = steadyAmong(m.sterile)
	for _, w := range m.wells {
		w.origin = w.start() // a blank is its own zero
		if m.witness.isGiven() {
			w.origin = w.Background
		}
		w.zero = estimate{value: w.origin, se: w.startError()}.interval()
	}
	if len(culturesAmong(m.wells)) == 0 {
		return nil
	}
	isMeasured, err := m.measureZeros(ctx)
	if err != nil {
		return err
	}
	start := medianStart(culturesAmong(m.wells))
	if !isMeasured && m.witness != byBlanking && m.Inoculum > max(0, start) {
		return curve.Errorf(code.BadOption, "%v is %g, but the wells read only %.3g at the start, medium and all; "+
			"give the density as this reader would measure it", option.Inoculum, m.Inoculum, start)
	}
	for _, w := range culturesAmong(m.wells) {
		if m.Inoculum > 0 {
			m.applyInoculum(w, isMeasured)
		}
		w.origin = w.zero.value
		if m.witness.isGiven() {
			w.origin = w.Background
			w.isGiven = true
		}
	}
	return nil
}

// measureZeros sets the cultures' zeros from all but a given inoculum. It reports whether the medium's own level was
// measured, and not only bounded.
func (m *medium) measureZeros(ctx context.Context) (isMeasured bool, err error) {
	switch m.witness {
	case byMinimum:
		for _, w := range m.wells {
			w.setZero(estimate{value: w.Background}, estimate{value: w.start() - w.Background, se: w.startError()})
		}
		return true, nil
	case byOption:
		m.zerosAround(m.Level)
		return true, nil
	case byBlanking:
		// What a hump leaves behind is in no blank that was subtracted at the start.
		if slices.ContainsFunc(m.wells, func(w *well) bool { return w.flags.has(Hump) }) {
			return false, m.boundZeros(ctx, BackgroundEstimated, 0)
		}
		m.zerosAround(0)
		return true, nil
	case byBlanks, byOtherBlanks:
		level, isSound := m.checkSterileLevel()
		if !isSound {
			return false, m.boundZeros(ctx, BelowBlank, clearMedium)
		}
		m.zerosAround(level)
		if m.witness == byOtherBlanks {
			m.doubtTint()
		}
		return m.witness == byBlanks, nil
	case byFlatWells:
		return m.zerosByFlatWells(ctx)
	default:
		return false, m.boundZeros(ctx, BackgroundEstimated, clearMedium)
	}
}

// steadyAmong returns the sterile wells that keep to a line, if half of them do. The others' starts hold something that
// passes, such as slow condensation.
func steadyAmong(sterile []*well) []*well {
	steady := slice.Keep(sterile, func(w *well) bool {
		line := lineThrough(w.clean.Time, w.clean.smooth)
		return line.misfit() < w.noise+usualError/2
	})
	if 2*len(steady) < len(sterile) {
		return sterile
	}
	return steady
}

// sterileLevel returns the mean start of the sterile wells, without strays.
func (m *medium) sterileLevel() float64 {
	levels := starts(m.sterile)
	return stats.Mean(withoutStrays(levels, strayLimit([][]float64{levels})))
}

// source names an error that the medium's wells share.
func (m *medium) source(of string) string {
	return strconv.Itoa(m.wells[0].index) + " " + of
}

// setZero takes what is measured of a well, and holds it to what can be: no well has fewer than no cells.
func (w *well) setZero(zero, inoculum estimate) {
	w.zero = zero.interval()
	w.inoculum = inoculum.interval()
	highest := w.start() + w.startError()
	if excess := w.zero.value - highest; excess > 0 {
		w.zero = w.zero.plus(-excess)
		w.zero.low = min(w.zero.low, w.start()-w.startError())
	}
	w.zero.high = min(w.zero.high, highest+w.startError())
	w.zeroMargin = RangeInErrors * zero.se
	w.inoculum.value = max(0, w.inoculum.value)
	w.inoculum.low = max(0, w.inoculum.low)
	w.inoculum.high = max(w.inoculum.high, RangeInErrors*inoculum.se)
}

// zerosAround gives each culture the medium's level plus its own offset.
func (m *medium) zerosAround(level float64) {
	// Fewer cultures than this show no offsets, if there are no sterile wells.
	const leastCultures = 3
	cultures := culturesAmong(m.wells)
	if !m.isDensity || len(cultures) < leastCultures && len(m.sterile) == 0 {
		for _, w := range cultures {
			inoculum := estimate{value: w.start() - level, se: math.Hypot(w.startError(), w.Uncertainty)}
			w.setZero(estimate{value: level, se: w.Uncertainty}, inoculum)
		}
		return
	}
	model := m.modelOffsets(cultures, level)
	levelError := 0.0
	if len(m.sterile) > 0 {
		levelError = math.Sqrt(model.variance / float64(len(m.sterile)))
	}
	for _, group := range model.groups {
		for _, w := range group.wells {
			m.placeZero(w, model, group, estimate{value: level, se: levelError})
		}
	}
}

// placeZero sets one culture's zero and inoculum, given the medium's level. Its start departs from its fellows' by its
// offset, its inoculum and noise, and each takes a share of that by its variance.
func (m *medium) placeZero(w *well, model offsetModel, group fellows, level estimate) {
	departure := w.start() - group.start.value
	ofArtefact := 0.0
	if isUnlike := departure*departure > RangeInErrors*RangeInErrors*model.startVariance; isUnlike {
		ofArtefact = w.offsetDoubt * w.offsetDoubt
	}
	ofOffset := model.variance + ofArtefact
	ofNoise := w.startError() * w.startError()
	whole := ofOffset + model.inoculumVariance + ofNoise
	if math.Abs(departure) > max(model.strayLimit, strayInSpreads*math.Sqrt(whole)) {
		w.placeStray(level, math.Sqrt(ofOffset), departure)
		return
	}
	// The model's share allows for the doubt in its variances, and is that of a well without artefacts.
	usual := model.startVariance / whole
	share := min(1, model.share.value*usual+ofArtefact/whole)
	inoculumShare := (1 - share) * model.inoculumVariance / (model.inoculumVariance + ofNoise)

	ofGroup := share * group.start.se
	ofShare := model.share.se * usual * departure
	zero := estimate{
		value: level.value + share*departure,
		se:    math.Sqrt(level.se*level.se + ofGroup*ofGroup + ofShare*ofShare + ofOffset*(1-share)),
	}
	ofInoculum := math.Hypot((1-inoculumShare)*group.start.se, math.Sqrt(model.inoculumVariance*(1-inoculumShare)))
	w.setZero(zero, estimate{
		value: group.start.value - level.value + inoculumShare*departure,
		se:    math.Hypot(math.Hypot(level.se, ofShare), ofInoculum),
	})
	w.shared = []SharedError{
		{Source: m.source("level"), Share: level.se / zero.se},
		{Source: m.source("group " + group.name), Share: ofGroup / zero.se},
	}
}

// placeStray sets the zero of a well that starts far from its fellows. It has another inoculum, or else a mark on the
// plastic, and its range takes in both as far as its growth allows.
func (w *well) placeStray(level estimate, offsetSD, departure float64) {
	zero := estimate{value: level.value, se: math.Hypot(level.se, offsetSD)}
	w.setZero(zero, estimate{value: w.start() - level.value, se: math.Hypot(zero.se, w.startError())})
	w.implied = extrapolateInoculum(w.clean, w.noise)
	if isBorneOut := w.implied.value-w.implied.se > w.inoculum.value/2; isBorneOut && departure > 0 {
		return
	}
	w.stretchZero(departure)
}
