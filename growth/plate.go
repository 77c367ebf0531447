package growth

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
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
	// columns are the layout's.
	columns []string
	// isDensity is set for readings in units of optical density.
	isDensity bool
	// fullRange is the distance from the lowest reading to the highest in a curve that grew well.
	fullRange float64
	// notePrefix opens each note, and says which wells it is about.
	notePrefix string
	notes      *curve.Notes
}

func (p *plateRun) assumef(c code.Code, format string, args ...any) {
	p.notes.Assumef(c, "%s%v", p.notePrefix, curve.Messagef(format, args...))
}

func (p *plateRun) warnf(c code.Code, format string, args ...any) {
	p.notes.Warnf(c, "%s%v", p.notePrefix, curve.Messagef(format, args...))
}

// forEachWell runs a task on all the wells, in parallel.
func (p *plateRun) forEachWell(ctx context.Context, task func(*well)) error {
	return parallel.Do(ctx, p.Workers, len(p.wells), func(i int) { task(p.wells[i]) })
}

// part returns the run of some of the plate's wells.
func (p *plateRun) part(keep func(*well) bool) *plateRun {
	part := *p
	part.wells = slice.Keep(p.wells, keep)
	return &part
}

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
	// raw is the profile of its readings before any subtraction.
	raw      profile
	evidence noiseEvidence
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
func (w *well) start() float64 { return w.raw.start.value }

func (w *well) grew() bool { return w.raw.grew }

// isCleanBlank reports whether the well is a blank that flagBlanks has not found to have grown.
func (w *well) isCleanBlank() bool { return w.Sample.Blank && !w.flags.has(BlankGrew) }

func cleanBlanks(wells []*well) []*well { return slice.Keep(wells, (*well).isCleanBlank) }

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
		leastGap := max(leastGapInErrors*w.raw.start.se, share*w.start())
		if i == 0 || wells[i-1].start()-w.start() >= leastGap {
			groups = append(groups, nil)
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], w)
	}
	return groups
}
