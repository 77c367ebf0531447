package growth

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Where no sound blank measures a well's medium, its zero is known only between limits, until the inoculum is given.

// stretchZero widens the well's ranges, so that they would also hold if its zero were higher by a shift.
func (w *well) stretchZero(shift float64) {
	w.zero = w.zero.stretched(shift)
	w.zero.high = max(w.zero.value, min(w.zero.high, w.start()+RangeInErrors*w.startError()))
	w.inoculum = w.inoculum.stretched(-shift)
	w.inoculum.low = max(0, w.inoculum.low)
}

// doubtTint widens the cultures' ranges, so that they would also hold if the tint were cells.
func (m *medium) doubtTint() {
	for _, w := range culturesAmong(m.wells) {
		// Another medium may also have had another preculture, whose inoculum differs by half.
		otherInoculum := min(math.Abs(w.tint), w.inoculum.value) / 2
		w.stretchZero(-w.tint)
		w.stretchZero(math.Copysign(otherInoculum, w.tint))
		w.shared = []SharedError{{Source: m.source(fmt.Sprint("tint ", w.tint)), Share: 1, Bounded: true}}
		w.flags |= NoOwnBlank
	}
}

// zerosByFlatWells takes flat wells for blanks if they can hardly be anything else. Otherwise they only set limits:
// they may hold cells that did not grow, or no medium at all.
func (m *medium) zerosByFlatWells(ctx context.Context) (isMeasured bool, err error) {
	level := m.sterileLevel()
	grown := slice.Keep(m.wells, (*well).grew)
	if len(grown) == 0 { // they only drifted
		return false, m.boundZeros(ctx, BackgroundEstimated, clearMedium)
	}
	spread := pooledScatter([][]float64{starts(m.sterile), starts(grown)}).sd()
	byChance := significantErrors * spread * math.Sqrt(1/float64(len(m.sterile))+1/float64(len(grown)))
	// The start of a culture that grew already holds a little of its growth.
	standApart := medianStart(grown)-level > max(byChance, usualError/2)+grown[0].noise
	designColumns := slice.Keep(m.columns, func(column string) bool { return role.Of(column).IsOfDesign() })
	described := slices.ContainsFunc(m.sterile, func(w *well) bool { return w.valuesIn(designColumns) != "" })
	if !standApart || described {
		return false, m.boundZeros(ctx, BackgroundEstimated, clearMedium)
	}
	level, isSound := m.checkSterileLevel()
	if !isSound {
		return false, m.boundZeros(ctx, BackgroundEstimated, clearMedium)
	}
	m.zerosAround(level)
	for _, w := range grown {
		w.flags |= BackgroundEstimated
	}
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
	m.doubtLevel(grown, func(w *well) float64 { return max(0, w.inoculum.value-w.leastInoculum()) })
	return false, nil
}

// doubtLevel widens some wells' ranges, so that they would also hold if the medium were higher by a shift.
func (m *medium) doubtLevel(wells []*well, shiftOf func(*well) float64) {
	for _, w := range wells {
		w.stretchZero(shiftOf(w))
		w.shared = []SharedError{{Source: m.source("level"), Share: 1, Bounded: true}}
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
		most := w.start() - leastMedium
		least := min(w.leastInoculum(), max(0, most))
		likeliest := max(w.implied.value, least)
		if cause == BelowBlank { // which shows that there is a medium
			likeliest = max(least, min(likeliest, most))
		}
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
	if w.wasGrowingUnseen() { // it then started with the inoculum and more
		w.zero.high = min(w.zero.high, zero.high)
		w.zero.value = min(w.zero.value, zero.value)
		w.zero.low = min(w.zero.low, zero.low)
		w.lagFrom = given.value
		return
	}
	w.zero = zero
	w.zeroMargin = zero.high - zero.value
	w.inoculum = given.interval()
	w.lagFrom = 0
	w.shared = nil
	w.flags &^= UnsureBackground
}

// wasGrowingUnseen reports whether the well's readings begin late, with no stretch before growth.
func (w *well) wasGrowingUnseen() bool {
	// A lag shows as a start that lasts for this many hours.
	const leastLag = 1
	p := w.clean
	isRising := p.At(p.Time[0]+leastLag)-p.smooth[0] > RangeInErrors*w.noise
	return p.Time[0] > promptly && w.grownUnseen == 0 && isRising
}
