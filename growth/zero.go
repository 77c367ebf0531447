package growth

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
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
		w.zero = estimate{value: w.start(), se: w.startError()}.interval()
	}
	if len(culturesAmong(m.wells)) == 0 {
		return nil
	}
	isMeasured, err := m.measureZeros(ctx)
	if err != nil {
		return err
	}
	for _, w := range culturesAmong(m.wells) {
		if m.Inoculum > 0 {
			m.applyInoculum(w, isMeasured)
		}
		w.origin = w.zero.value
		if m.witness <= byMinimum {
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
	case byBlanks:
		level, isSound, err := m.checkSterileLevel(ctx)
		if err != nil || !isSound {
			return false, cmp.Or(err, m.boundZeros(ctx, BelowBlank, clearMedium))
		}
		m.zerosAround(level)
		return true, nil
	case byFlatWells:
		return m.zerosByFlatWells(ctx)
	case byOtherBlanks:
		m.zerosByOtherBlanks()
		return false, nil
	default:
		return false, m.boundZeros(ctx, BackgroundEstimated, clearMedium)
	}
}

// steadyAmong returns the sterile wells that keep to a line, if half of them do. The others' starts hold something that
// passes, such as slow condensation.
func steadyAmong(sterile []*well) []*well {
	steady := slice.Keep(sterile, func(w *well) bool {
		line := lineThrough(w.clean.Time, w.clean.smooth)
		_, residual := line.sumsOfSquares()
		return math.Sqrt(residual/line.count) < w.noise+usualError/2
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
	ofOffset := model.variance + w.offsetDoubt*w.offsetDoubt
	ofNoise := w.startError() * w.startError()
	whole := ofOffset + model.inoculumVariance + ofNoise
	if math.Abs(departure) > max(model.strayLimit, strayInSpreads*math.Sqrt(whole)) {
		w.placeStray(level, math.Sqrt(ofOffset), departure)
		return
	}
	// The model's share allows for the doubt in its variances, and is that of a well without artefacts.
	usual := model.startVariance / whole
	share := min(1, model.share.value*usual+w.offsetDoubt*w.offsetDoubt/whole)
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
	if isBorneOut := w.leastInoculum() > w.inoculum.value/2; isBorneOut && departure > 0 {
		return
	}
	w.stretchZero(departure)
}

// stretchZero widens the well's ranges, so that they would also hold if its zero were higher by a shift.
func (w *well) stretchZero(shift float64) {
	w.zero = w.zero.stretched(shift)
	w.zero.high = max(w.zero.value, min(w.zero.high, w.start()+RangeInErrors*w.startError()))
	w.inoculum = w.inoculum.stretched(-shift)
	w.inoculum.low = max(0, w.inoculum.low)
}

// zerosByOtherBlanks takes the tint for the medium's, and leaves room for it to be cells.
func (m *medium) zerosByOtherBlanks() {
	m.zerosAround(m.sterileLevel() + m.tint)
	for _, w := range culturesAmong(m.wells) {
		// Another medium may also have had another preculture, whose inoculum differs by half.
		otherInoculum := min(math.Abs(m.tint), w.inoculum.value) / 2
		w.stretchZero(-m.tint)
		w.stretchZero(math.Copysign(otherInoculum, m.tint))
		w.shared = []SharedError{{Source: m.source("tint"), Share: 1, Bounded: true}}
		w.flags |= NoOwnBlank
	}
}

// zerosByFlatWells takes flat wells for blanks if they can hardly be anything else. Otherwise they only set limits:
// they may hold cells that did not grow, or no medium at all.
func (m *medium) zerosByFlatWells(ctx context.Context) (isMeasured bool, err error) {
	level := m.sterileLevel()
	grown := slice.Keep(m.wells, (*well).grew)
	spread := pooledScatter([][]float64{starts(m.sterile), starts(grown)}).sd()
	byChance := significantErrors * spread * math.Sqrt(1/float64(len(m.sterile))+1/float64(len(grown)))
	// The start of a culture that grew already holds a little of its growth.
	standApart := medianStart(grown)-level > max(byChance, usualError/2)+grown[0].noise
	strainColumns := slice.Keep(m.columns, func(column string) bool { return role.Of(column) <= role.Unit })
	described := slices.ContainsFunc(m.sterile, func(w *well) bool { return w.valuesIn(strainColumns) != "" })
	if !standApart || described {
		return false, m.boundZeros(ctx, BackgroundEstimated, clearMedium)
	}
	level, isSound, err := m.checkSterileLevel(ctx)
	if err != nil || !isSound {
		return false, cmp.Or(err, m.boundZeros(ctx, BackgroundEstimated, clearMedium))
	}
	m.zerosAround(level)
	// Other flat wells that read lower, and are not dry, may be the true medium.
	isLower := func(w *well) bool { return w.isFlat() && w.start() > dryPlate && w.start() < level-leastArtefact }
	if lower := slice.Keep(m.wells, isLower); m.isDensity && len(lower) >= 2 {
		m.doubtLevel(grown, func(*well) float64 { return medianStart(lower) - level })
		return false, nil
	}
	if !m.isDensity || level > dryPlate {
		return true, nil
	}
	if _, err := m.implyInocula(ctx); err != nil {
		return false, err
	}
	m.doubtLevel(grown, func(w *well) float64 { return max(0, w.inoculum.value-w.surelyInoculated()) })
	return false, nil
}

// doubtLevel widens some wells' ranges, so that they would also hold if the medium were higher by a shift.
func (m *medium) doubtLevel(wells []*well, shiftOf func(*well) float64) {
	for _, w := range wells {
		w.stretchZero(shiftOf(w))
		w.shared = []SharedError{{Source: m.source("level"), Share: 1, Bounded: true}}
		w.flags |= BackgroundEstimated
	}
}

// boundZeros sets limits where nothing measures the medium. Dormant cells and medium look alike, so the inoculum may be
// anything from what early growth needs, up to all that the least medium leaves of the start.
func (m *medium) boundZeros(ctx context.Context, cause Flags, leastMedium float64) error {
	// If early growth shows one of this many parts of the start to be cells, all of it may be.
	const visibleParts = 30
	typical, err := m.implyInocula(ctx)
	if err != nil {
		return err
	}
	cultures := culturesAmong(m.wells)
	start := medianStart(cultures)
	holdsMedium := m.isDensity && start > leastMedium-2*usualError
	mayBeBlanked := start < dryPlate && typical > start/visibleParts || start-typical < emptyPlate
	if !holdsMedium || mayBeBlanked {
		leastMedium = 0
	}
	liquids := slice.Keep(m.columns, role.IsMedium)
	for _, w := range cultures {
		least := w.surelyInoculated()
		likeliest := max(w.implied.value, least)
		most := w.start() - leastMedium
		if w.lostStart(Hump) { // what the hump left is no inoculum
			most = min(most, max(0, w.readings.Value[0]-leastMedium)+likeliest)
		}
		w.inoculum = interval{
			value: likeliest,
			low:   least,
			high:  max(likeliest, most),
		}
		margin := w.startError()
		w.zero = interval{
			value: w.start() - w.inoculum.value,
			low:   w.start() - w.inoculum.high - margin,
			high:  w.start() - w.inoculum.low + margin,
		}
		w.zeroMargin = margin
		w.inoculum.high += margin + usualError/2 // plates differ a little in the least that they read
		w.shared = []SharedError{{Source: m.source(w.valuesIn(liquids)), Share: 1, Bounded: true}}
		w.flags |= cause
	}
	return nil
}

// applyInoculum starts a culture at the inoculum that the user gave, unless a measured background contradicts that.
func (m *medium) applyInoculum(w *well, isMeasured bool) {
	// pipetteShare is the standard deviation of a well's true inoculum, as a share of the given one.
	const pipetteShare = 0.1
	given := estimate{value: m.Inoculum, se: pipetteShare * m.Inoculum}
	zero := estimate{value: w.start() - given.value, se: math.Hypot(given.se, w.startError())}.interval()
	if isMeasured {
		w.lagFrom = given.value
		if zero.low > w.zero.high || zero.high < w.zero.low {
			m.found.unlikeInoculum = append(m.found.unlikeInoculum, w)
			return
		}
		if zero.high-zero.low > w.zero.high-w.zero.low {
			return
		}
	}
	w.zero = zero
	w.zeroMargin = zero.high - zero.value
	w.inoculum = given.interval()
	w.lagFrom = 0
	w.shared = nil
	w.flags &^= BackgroundEstimated | BelowBlank | NoOwnBlank
}
