package growth

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// mediumGap is the share by which two levels differ before they are taken for different media.
const mediumGap = 0.25

// plateRun is the correction of one plate's wells, or some of them, in one channel.
type plateRun struct {
	Correction
	wells []*well
	// plate holds all the plate's wells.
	plate []*well
	// rows and lastColumn are the plate's size, or 0 if its wells have no positions.
	rows       int
	lastColumn int
	// columns are the layout's.
	columns []string
	// isDensity is set for readings in units of optical density.
	isDensity bool
	// fullRange is the distance from the lowest reading to the highest in a curve that grew well.
	fullRange float64
	usual     firstReadings
	plateNotes
	found *findings
}

// forEachWell runs a task on all the wells, in parallel.
func (p *plateRun) forEachWell(ctx context.Context, task func(*well)) error {
	return parallel.Do(ctx, p.Workers, len(p.wells), func(i int) { task(p.wells[i]) })
}

// part returns the run of the wells that pass a test.
func (p *plateRun) part(keep func(*well) bool) *plateRun { return p.of(slice.Keep(p.wells, keep)) }

// of returns the run of some of the plate's wells.
func (p *plateRun) of(wells []*well) *plateRun {
	part := *p
	part.wells = wells
	return &part
}

// measureSize sets the plate's wells and its size.
func (p *plateRun) measureSize() {
	p.plate = p.wells
	positions := slice.Map(p.wells, func(w *well) curve.Well { return w.Sample.Well })
	if !slices.Contains(positions, curve.Well{}) {
		p.rows, p.lastColumn = curve.PlateSize(positions)
	}
}

func (p *plateRun) isOutermost(w *well) bool {
	return p.rows > 0 && sidesAt(w.Sample.Well, p.rows, p.lastColumn) != [plateSides]bool{}
}

func (p *plateRun) isInner(w *well) bool { return !p.isOutermost(w) }

// splitBelow parts the wells that start about as high as a group, or higher, from the rest.
func (p *plateRun) splitBelow(group []*well) (upper, lower *plateRun) {
	// A well of the group's medium may start a little lower than any in the group, but not as low as the next medium.
	const allowance = mediumGap / 3
	level := slices.Min(starts(group))
	level -= allowance * math.Abs(level)
	upper = p.part(func(w *well) bool { return w.start() >= level })
	lower = p.part(func(w *well) bool { return w.start() < level })
	return upper, lower
}

// well is a culture whose background is being found.
type well struct {
	*Culture
	// index is its place among the channel's cultures.
	index int
	// readings are those of the reader, condensed if there are very many.
	readings curve.Series
	evidence noiseEvidence
	// raw is their profile, without its smooth.
	raw profile
	// clean is the profile of what is left, as the artefacts and then the drift are taken away.
	clean profile
	// startDoubt is the standard error that removing an artefact adds to the start of clean.
	startDoubt float64
	// grownUnseen is how far the well grew during the readings that were left out.
	grownUnseen float64
	// offsetDoubt is the standard deviation of what an artefact may have left in all of clean. It counts if the well
	// starts unlike its fellows.
	offsetDoubt float64
	// implied is the inoculum that the shape of early growth implies, where that has been asked.
	implied estimate
	// tint is how much higher than the blanks its medium reads, if it got as many cells as their cultures did.
	tint float64
	// media are the courses that are to be taken from Series.
	media []curve.Series
	// origin is the reading of clean that becomes 0 in Cells.
	origin float64
}

// measurableWells returns those of a plate's cultures that have enough readings for a profile.
func measurableWells(cultures []Culture, plate []int) []*well {
	var wells []*well
	for _, i := range plate {
		if cultures[i].Series.Len() >= MinReadings {
			wells = append(wells, &well{Culture: &cultures[i], index: i})
		}
	}
	return wells
}

// start returns the well's level before growth, with the background still in it.
func (w *well) start() float64 { return w.clean.start.value }

// startError returns the standard error of start.
func (w *well) startError() float64 { return math.Hypot(w.clean.start.se, w.startDoubt) }

func (w *well) grew() bool { return w.clean.grew }

func (w *well) isFlat() bool { return w.clean.isFlat(w.minRise) }

func (w *well) isCulture() bool { return !w.Sample.Blank }

// isCleanBlank reports whether the well is a blank that flagBlanks has not found to have grown.
func (w *well) isCleanBlank() bool { return w.Sample.Blank && !w.flags.has(BlankGrew) }

// planMedium sets the Background to a course that changes with time, and has it taken from Series once the plate is
// corrected. Until then a whole screen has no memory to spare for that.
func (w *well) planMedium(course curve.Series) {
	w.Background = stats.Mean(slice.Map(w.Series.Time, course.At))
	w.media = append(w.media, course)
}

// planLevel is planMedium for a constant background.
func (w *well) planLevel(level float64) {
	w.planMedium(curve.Series{Time: []float64{0}, Value: []float64{level}})
}

// subtractPlanned takes what was planned from Series.
func (w *well) subtractPlanned() {
	for _, course := range w.media {
		w.Series = less(w.Series, course.At)
	}
}

// take subtracts a course from the well's clean readings.
func (w *well) take(course func(hours float64) float64) { w.setClean(less(w.clean.Series, course)) }

// setClean outlines what is left of the well's readings.
func (w *well) setClean(left curve.Series) {
	w.clean = w.outline(left)
	if w.grownUnseen > 0 {
		w.clean.start.value -= w.grownUnseen
		w.clean.rise += w.grownUnseen
		w.clean.startTime = w.readings.Time[0]
	}
}

// less returns a series less a course.
func less(s curve.Series, course func(hours float64) float64) curve.Series {
	left := curve.Series{Time: s.Time, Value: make([]float64, s.Len()), Overflow: s.Overflow}
	for i, t := range s.Time {
		left.Value[i] = s.Value[i] - course(t)
	}
	return left
}

// finish sets the culture's Cells, once the well's origin and zero are known.
func (w *well) finish() {
	// The plate's drift is gone, and a well has no more than this of its own. A larger rise is growth, however straight.
	const mostOwnDrift = 0.12
	if w.clean.drifted && w.clean.rise > mostOwnDrift {
		w.clean.drifted = false
		w.clean.grew = true
	}
	if w.flags.has(BelowBlank) {
		w.Background = w.origin
	}
	w.cells = w.clean.lowered(w.origin)
	w.Cells = w.cells.Series
	w.zero = w.zero.plus(-w.origin)
	w.firstTime = w.readings.Time[0]
	// A whole screen's profiles would take as much memory as its readings, three times over.
	w.cells.smooth = nil
	w.clean = profile{}
}

func cleanBlanks(wells []*well) []*well { return slice.Keep(wells, (*well).isCleanBlank) }

func blanksAmong(wells []*well) []*well {
	return slice.Keep(wells, func(w *well) bool { return w.Sample.Blank })
}

func culturesAmong(wells []*well) []*well { return slice.Keep(wells, (*well).isCulture) }

func starts(wells []*well) []float64 { return slice.Map(wells, (*well).start) }

func medianStart(wells []*well) float64 { return stats.Median(starts(wells)) }

// wellIDs lists wells in the order of the plate.
func wellIDs(wells []*well) curve.IDs {
	wells = slices.Clone(wells)
	slices.SortFunc(wells, func(a, b *well) int { return a.index - b.index })
	return slice.Map(wells, func(w *well) string { return w.Sample.ID })
}

// groupByStart groups wells by where they start, highest first. A group ends at a gap wider than the
// given share of the level.
func groupByStart(wells []*well, share float64) [][]*well {
	// A gap of fewer standard errors than this may be noise, however low the level.
	const leastGapInErrors = 4
	wells = slices.Clone(wells)
	slices.SortStableFunc(wells, func(a, b *well) int { return cmp.Compare(b.start(), a.start()) })
	var groups [][]*well
	for i, w := range wells {
		leastGap := max(leastGapInErrors*w.clean.start.se, share*w.start())
		if i == 0 || wells[i-1].start()-w.start() >= leastGap {
			groups = append(groups, nil)
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], w)
	}
	return groups
}
