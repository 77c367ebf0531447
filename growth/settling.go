package growth

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Settling is a change that is fastest at the first reading, and over within a few hours. Condensation clears in that
// way, and a precipitate forms. Growth does the opposite: it starts slowly.

// settlingWithin is the hours in which settling is over.
const settlingWithin = 4

// firstReadings is how a plate's wells start. That tells settling from cultures that grow or die from the first
// reading.
type firstReadings struct {
	// start is the median of all the wells' levels before growth.
	start float64
	// medium is the level without cells, roughly.
	medium float64
	// steadyCultures is the start of the cultures that do not fall at first, or NaN if there are few.
	steadyCultures float64
	// mostCondensation is the largest fall that can be condensation.
	mostCondensation float64
}

func (p *plateRun) observeFirstReadings() firstReadings {
	const (
		// Condensation adds this optical density at most, or so many times what it adds to a blank.
		mostCondensation = 0.12
		timesBlank       = 2
		// This many steady cultures show where the others would start.
		leastSteady = 3
		// Without blanks, the medium lies a usual inoculum below this quantile of the starts.
		clearestShare = 0.1
	)
	fallOf := func(w *well) float64 {
		_, fall := w.clean.firstFall()
		return fall
	}
	usual := firstReadings{
		start:            medianStart(p.wells),
		medium:           stats.Quantile(starts(p.wells), clearestShare) - densityDrift,
		steadyCultures:   math.NaN(),
		mostCondensation: mostCondensation,
	}
	if blanks := blanksAmong(p.wells); len(blanks) > 0 {
		usual.medium = medianStart(blanks)
		usual.mostCondensation = max(mostCondensation, timesBlank*slices.Max(slice.Map(blanks, fallOf)))
	}
	steady := slice.Keep(culturesAmong(p.wells), func(w *well) bool { return fallOf(w) < leastArtefact })
	if len(steady) >= leastSteady {
		usual.steadyCultures = medianStart(steady)
	}
	return usual
}

// couldBeSettling reports whether a well's change from its first reading is no work of its cells. The change is above 0
// for a fall.
func (usual firstReadings) couldBeSettling(w *well, change float64) bool {
	const (
		// Cells that are about to stop grow no faster than this, per hour.
		mostRate = 1
		// firstHours shows the first pace.
		firstHours = 0.5
	)
	p := w.clean
	first := w.readings.Value[0]
	if change < 0 {
		gain := w.readings.At(p.Time[0]+firstHours) - first
		return gain > (first-usual.medium)*math.Expm1(mostRate*firstHours)
	}
	// Condensation starts above the other cultures, and cells that die start level with them.
	startsLevel := w.isCulture() && first < usual.steadyCultures+change/4
	return change < usual.mostCondensation && !startsLevel
}

// removeSettling takes condensation or a precipitate out of a well. Condensation that no curve describes is left out.
func (w *well) removeSettling(usual firstReadings) {
	if fit, found := w.fitSettling(); found {
		if usual.couldBeSettling(w, fit.settling.value) {
			w.takeSettling(fit)
		}
		return
	}
	p := w.clean
	trough, fall := p.firstFall()
	isBrief := p.smooth[0]-p.At(p.Time[0]+1) > fall/2
	isLarge := fall > max(leastArtefact, stepInNoises*w.noise)
	if isDenselyRead(p.Series) && isLarge && isBrief && usual.couldBeSettling(w, fall) {
		w.leaveOutBefore(p.firstAtOrBelow(p.smooth[trough]+w.noise), Condensation, fall)
		w.startDoubt = math.Hypot(w.startDoubt, fall/2) // what is left starts with some growth
	}
}

// leaveOutPassingCondensation leaves out condensation that forms after the first reading and soon clears, and reports
// whether there was any. Cells that grow and then lyse take longer, and end below where they started.
func (w *well) leaveOutPassingCondensation(usual firstReadings) bool {
	const (
		// It is thickest within this many hours, and gone within this many.
		peakHours  = 2
		clearHours = 3.5
		// Growth under it may keep this share of its rise.
		mostKept = 0.5
	)
	p := profile{Series: w.readings, smooth: runningMedian(w.readings)}
	if !isDenselyRead(p.Series) {
		return false
	}
	early := p.between(p.Time[0], p.Time[0]+clearHours)
	b, found := early.firstBump(w.noise)
	if !found || early.Time[b.peak] > p.Time[0]+peakHours {
		return false
	}
	if b.fall < (1-mostKept)*b.rise || b.rise > usual.mostCondensation {
		return false
	}
	later := p.between(early.Time[b.trough], p.Time[0]+2*clearHours)
	if slices.Min(later.smooth) < p.smooth[0]-max(leastArtefact, leftShare*b.rise) {
		return false
	}
	over := b.peak
	for early.smooth[over] > early.smooth[b.trough]+max(w.noise, leftShare*b.rise) {
		over++
	}
	w.leaveOutBump(w.clean.indexAt(early.Time[over]), Condensation, b.rise)
	return true
}

// allowForUnseenSettling doubts every start, if so many wells had condensation that the rest may have had too little
// to show. If many had a precipitate too, the two may cancel in a well, which then starts high and shows neither.
func (p *plateRun) allowForUnseenSettling() {
	const leastShare = 0.1
	isCommon := func(kind Flags) bool {
		having := slice.Keep(p.wells, func(w *well) bool { return w.flags.has(kind) })
		return float64(len(having)) > leastShare*float64(len(p.wells))
	}
	if !isCommon(Condensation) {
		return
	}
	mayCancel := isCommon(Precipitate)
	usualStart := medianStart(p.wells)
	for _, w := range p.wells {
		w.unseenCondensation = leastArtefact / 2
		if excess := w.start() - usualStart; mayCancel && excess > leastArtefact {
			w.offsetDoubt = math.Hypot(w.offsetDoubt, excess)
		}
	}
}

// firstFall returns the index of the lowest reading of the first hours, and how far the curve has fallen by then.
func (p profile) firstFall() (trough int, fall float64) {
	early := p.smooth[:p.indexAt(p.Time[0]+settlingWithin)+1]
	trough = slices.Index(early, slices.Min(early))
	return trough, max(p.Value[0], p.smooth[0]) - early[trough]
}

// fitSettling returns the fit of a well's settling, if it falls or slows at first and the fit describes that.
func (w *well) fitSettling() (fit onsetFit, found bool) {
	p := w.clean
	if !isDenselyRead(p.Series) {
		return fit, false
	}
	settled, fall := p.firstFall()
	if falls := fall > max(leastArtefact/2, significantErrors*w.noise); !falls {
		var slows bool
		if settled, slows = p.slowsAtFirst(w.noise); !slows || !p.startsAtFullPace(w.noise) {
			return fit, false
		}
	}
	fit = onsetProblem{profile: p, noise: w.noise, end: p.onsetEnd(settled), settles: true}.solve()
	return fit, fit.describes() && fit.isSettling()
}

// slowsAtFirst reports whether the curve rises from its first reading, and soon much less steeply. It returns the
// index at which it is slowest.
func (p profile) slowsAtFirst(noise float64) (slowest int, slows bool) {
	const (
		// stretchHours is long enough to show a climb, and short enough to lie within the settling.
		stretchHours = 0.5
		// slowdown is the share of the first climb that a later one stays under.
		slowdown = 0.7
	)
	smooth := p.smoothSeries()
	climbFrom := func(i int) float64 { return smooth.At(p.Time[i]+stretchHours) - p.smooth[i] }
	first := smooth.At(p.Time[0]+stretchHours) - p.Value[0]
	for i := 1; i < p.Len() && p.Time[i] < min(p.Time[0]+settlingWithin, p.End()-stretchHours); i++ {
		if climb := climbFrom(i); climb > first+beyondNoise*noise {
			break // growth has taken over
		} else if climb < climbFrom(slowest) {
			slowest = i
		}
	}
	slowed := climbFrom(slowest)
	return slowest, first > leastArtefact/2 && slowed < slowdown*first && first-slowed > significantErrors*noise
}

// startsAtFullPace reports whether a curve's first step is about as steep as those that follow it. Cells that grow a
// little before a drug stops them need some time to get going.
func (p profile) startsAtFullPace(noise float64) bool {
	const (
		leastShare = 0.8
		firstHours = 0.75
	)
	first := p.Value[1] - p.Value[0]
	steps := curve.Differences(p.Value[:p.indexAt(p.Time[0]+firstHours)+1])
	return first+2*RangeInErrors*noise >= leastShare*slices.Max(steps)
}

// onsetEnd returns the index after the readings that show the onset of growth, from an index on.
func (p profile) onsetEnd(from int) int {
	const (
		// Growth is simple up to this share of the rise.
		shareOfRise = 0.2
		// Readings after this many hours more say nothing about the first ones.
		mostHours = 5
		// This many readings more are the least that show growth.
		leastReadings = 4
	)
	end := from
	for end < p.Len() && p.Time[end] < p.Time[from]+mostHours {
		if end >= from+leastReadings && p.smooth[end]-p.smooth[from] > max(shareOfRise*p.rise, densityDrift) {
			break
		}
		end++
	}
	return end
}

// takeSettling subtracts the settling that was fitted, if any.
func (w *well) takeSettling(fit onsetFit) {
	// shapeError is the share of what is left to settle by which the fitted course may be off.
	const shapeError = 0.03
	size := fit.settling
	if size.value == 0 {
		return
	}
	first := w.clean.Time[0]
	artefact := Artefact{
		Kind: Condensation,
		Span: Span{From: first, Until: min(w.clean.End(), first+3*fit.settlingHours)},
		Size: math.Abs(size.value),
	}
	// share gives how much of the artefact is there. Condensation goes, and a precipitate comes to stay.
	share := fit.fade
	if size.value < 0 {
		artefact.Kind = Precipitate
		w.offsetDoubt = math.Hypot(w.offsetDoubt, artefact.Size/4) // some may have formed before the first reading
		share = func(hours float64) float64 { return 1 - fit.fade(hours) }
	}
	w.take(func(hours float64) float64 { return artefact.Size * share(hours) })
	w.doubts = append(w.doubts, func(hours float64) float64 {
		return size.se*share(hours) + shapeError*artefact.Size*fit.fade(hours)
	})
	w.startDoubt = math.Hypot(w.startDoubt, size.se)
	w.record(artefact)
}
