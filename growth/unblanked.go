package growth

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// mediaWithoutBlanks finds the likeliest background of a plate that has no blanks. A well's first readings are the
// medium plus the inoculum, so the work is to tell how much of them is cells.
func (p *plateRun) mediaWithoutBlanks(ctx context.Context) ([]*medium, error) {
	firstLevel := stats.Median(slice.Map(p.wells, func(w *well) float64 { return w.raw.start.value }))
	if firstLevel < p.leastBackground() {
		return p.takeAsBlanked(firstLevel), nil
	}
	grown := slice.Keep(p.wells, (*well).grew)
	if p.Inoculum > 0 || len(grown) == 0 {
		return p.subtractStartsLessGivenInoculum(), nil
	}
	inoculum, err := p.implyInocula(ctx)
	if err != nil {
		return nil, err
	}
	if upper, lower, found := p.splitBySterileLevel(grown, inoculum); found {
		upper.notePrefix += fmt.Sprintf("%s that start higher: ", text.Count(len(upper.wells), "well"))
		lower.notePrefix += fmt.Sprintf("%s that start lower: ", text.Count(len(lower.wells), "well"))
		above, errAbove := upper.mediaWithoutBlanks(ctx)
		below, errBelow := lower.mediaWithoutBlanks(ctx)
		return append(above, below...), cmp.Or(errAbove, errBelow)
	}

	start := medianStart(grown)
	sterile := p.sterileWells(start, inoculum)
	switch least := p.leastBackground(); {
	case len(sterile) > 0 && medianStart(sterile) >= least:
		return p.subtractSterileWells(sterile), nil
	case len(sterile) > 0 || p.isReadByHand():
		return p.takeAsBlanked(start), nil
	case start-inoculum < least:
		if mayHoldMedium := p.isDensity && start > dryPlate; !mayHoldMedium {
			return p.takeAsBlanked(start), nil
		}
		p.subtractFixed(0)
		p.assumef(code.NothingSubtracted,
			"There are no blanks. The curves start at about %.2g, which may be all cells, so nothing was subtracted.", start)
		return p.asMedium(byNothing, nil), nil
	default:
		return p.subtractStartsLessOwnInoculum(start, inoculum), nil
	}
}

// leastBackground returns the level below which a start holds no background.
func (p *plateRun) leastBackground() float64 {
	// Counts start far above the noise, and still at next to nothing of their peak: under one part in this many.
	const negligibleParts = 500
	if p.isDensity {
		return emptyPlate
	}
	noise := stats.Median(slice.Map(p.wells, func(w *well) float64 { return w.noise }))
	return max(significantErrors*noise, p.fullRange/negligibleParts)
}

// isReadByHand reports whether there are a few curves of a few readings each, from no plate, as of flasks in a
// photometer that was zeroed on the medium.
func (p *plateRun) isReadByHand() bool {
	// More than this would be too much work by hand.
	const (
		mostFlasks   = 24
		mostReadings = 15
	)
	fromReader := func(w *well) bool { return w.Sample.Well.Row > 0 || w.Series.Len() > mostReadings }
	return len(p.wells) <= mostFlasks && !slices.ContainsFunc(p.wells, fromReader)
}

// sterileWells returns the flat wells that are likeliest to hold medium alone. Flat wells at the
// cultures' own starting level were inoculated, and of the rest, dry wells read lower than medium:
// so it takes the highest group that leaves room for some of the inoculum.
func (p *plateRun) sterileWells(start, inoculum float64) []*well {
	const (
		// levelGap is the share by which two groups of flat wells differ. It is small, since an inoculum is.
		levelGap = 0.06
		// The estimated inoculum is rough, so it is enough to leave room for one of this many parts of it.
		inoculumParts = 4
		// ampleRoom is a share of the start that is room enough, however large the estimated inoculum.
		ampleRoom = 0.04
	)
	flat := slice.Keep(p.wells, (*well).isFlat)
	for _, group := range groupByStart(flat, levelGap) {
		room := start - medianStart(group) + group[0].noise/2
		if len(group) >= 2 && room >= min(inoculum/inoculumParts, ampleRoom*start) {
			return group
		}
	}
	return nil
}

// splitBySterileLevel parts the wells below the highest sterile ones, if some cultures start lower than those.
// Such cultures must be in another medium.
func (p *plateRun) splitBySterileLevel(grown []*well, inoculum float64) (upper, lower *plateRun, found bool) {
	levels := groupByStart(grown, mediumGap)
	if len(levels) < 2 {
		return nil, nil, false
	}
	sterile := p.sterileWells(medianStart(levels[0]), inoculum)
	if len(sterile) == 0 {
		return nil, nil, false
	}
	upper, lower = p.splitBelow(slices.Concat(sterile, levels[0]))
	return upper, lower, slices.ContainsFunc(lower.wells, (*well).grew)
}

// subtractSterileWells treats some flat wells as blanks.
func (p *plateRun) subtractSterileWells(sterile []*well) []*medium {
	level := subtractReference(p.wells, sterile)
	p.assumef(code.BlanksSubtracted, "Subtracted the median of %s that stayed flat, about %.3g (%s).",
		text.Count(len(sterile), "well"), level, wellIDs(sterile))
	p.found.flatWells = append(p.found.flatWells, sterile...)
	return p.asMedium(byFlatWells, sterile)
}

// takeAsBlanked subtracts nothing. The note quotes the typical start.
func (p *plateRun) takeAsBlanked(start float64) []*medium {
	p.subtractFixed(0)
	p.assumef(code.NothingSubtracted,
		"The curves start at about %.2g, and look already blanked, so nothing was subtracted.", start)
	return p.asMedium(byBlanking, nil)
}

// subtractStartsLessGivenInoculum leaves every well starting at Correction.Inoculum.
func (p *plateRun) subtractStartsLessGivenInoculum() []*medium {
	for _, w := range p.wells {
		w.planLevel(w.start() - p.Inoculum)
		w.Uncertainty = w.startError()
	}
	p.assumef(code.BackgroundEstimated,
		"There are no blanks. Subtracted each well's first readings (about %.3g), less an inoculum of %g.",
		medianStart(p.wells), p.Inoculum)
	return p.asMedium(byNothing, nil)
}

// subtractStartsLessOwnInoculum leaves each well starting at its implied inoculum. The note quotes the typical
// start and inoculum.
func (p *plateRun) subtractStartsLessOwnInoculum(start, inoculum float64) []*medium {
	for _, w := range p.wells {
		w.planLevel(w.start() - w.implied.value)
		w.Uncertainty = w.implied.se
	}
	p.assumef(code.BackgroundEstimated, "There are no blanks. The wells start at about %.3g, "+
		"and their early growth suggests that about %.2g of that is cells. The rest was subtracted.", start, inoculum)
	return p.asMedium(byNothing, nil)
}
