package growth

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// estimateBackground finds the background of a plate without blanks. A well's first readings are the
// background plus the inoculum, and taking both away inflates the rate, so the work is to tell how
// much of them is cells.
func (p *plateRun) estimateBackground(ctx context.Context) error {
	start := medianStart(p.wells)
	if start < p.leastBackground() {
		p.subtractFixed(0)
		p.assumef(code.NothingSubtracted,
			"The curves start at about %.2g, so they are already blanked, and nothing was subtracted.", start)
		return nil
	}
	if p.Inoculum > 0 || !slices.ContainsFunc(p.wells, (*well).grew) {
		p.subtractStartsLessGivenInoculum(start)
		return nil
	}
	return p.estimateFromGrowth(ctx)
}

// estimateFromGrowth finds the background from the inocula that the wells' early growth implies.
// Some well must have grown.
func (p *plateRun) estimateFromGrowth(ctx context.Context) error {
	err := p.forEachWell(ctx, func(w *well) { w.inoculum = extrapolateInoculum(w.raw, w.Noise) })
	if err != nil {
		return err
	}
	inoculum := poolInocula(p.wells)
	grown := slice.Keep(p.wells, (*well).grew)
	if upper, lower, found := p.splitBySterileLevel(grown, inoculum); found {
		p.forgetInocula()
		if err := upper.estimateBackground(ctx); err != nil {
			return err
		}
		return lower.estimateBackground(ctx)
	}

	start := medianStart(grown)
	sterile := p.sterileWells(start, inoculum)
	least := p.leastBackground()
	switch {
	case len(sterile) > 0 && medianStart(sterile) >= least:
		p.subtractSterileWells(sterile)
	case len(sterile) > 0: // they read next to nothing
		p.takeStartForCells(start)
	case start-inoculum < least || p.isReadByHand():
		p.takeStartForCells(start)
		for _, w := range p.wells {
			w.alternativeShift = w.start() // no sterile well shows that it is not background
		}
	default:
		p.subtractStartsLessOwnInoculum(start, inoculum)
	}
	return nil
}

// leastBackground returns the level below which a start holds no background.
func (p *plateRun) leastBackground() float64 {
	// Counts start far above the noise, and still at next to nothing of their peak: under one part in this many.
	const negligibleParts = 500
	if p.isDensity {
		return emptyPlate
	}
	noise := stats.Median(slice.Map(p.wells, func(w *well) float64 { return w.Noise }))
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
	flat := slice.Keep(p.wells, func(w *well) bool { return valueRange(w.raw.smooth) < w.minRise })
	for _, group := range groupByStart(flat, levelGap) {
		room := start - medianStart(group) + group[0].Noise/2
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

// forgetInocula drops the estimated inocula, so that the first readings stand for them.
func (p *plateRun) forgetInocula() {
	for _, w := range p.wells {
		w.inoculum = estimate{}
	}
}

// subtractSterileWells treats some flat wells as blanks.
func (p *plateRun) subtractSterileWells(sterile []*well) {
	level := subtractReference(p.wells, sterile)
	medium := medianStart(sterile)
	for _, w := range p.wells {
		w.alternativeShift = w.start() - w.inoculum.value - medium
	}
	p.forgetInocula()
	p.warnf(code.FlatWellsAsBlanks, "There are no named blanks. "+
		"Took %s that stayed flat for medium, and subtracted their median, about %.3g (%s). "+
		"If they are empty, or hold cells, give %v or %v.",
		text.Count(len(sterile), "well"), level, wellIDs(sterile), option.Background, option.Blank)
}

// takeStartForCells subtracts nothing. The note quotes the typical start.
func (p *plateRun) takeStartForCells(start float64) {
	p.subtractFixed(0)
	p.forgetInocula()
	p.assumef(code.NothingSubtracted, "The curves start at about %.2g, which was taken to be cells: "+
		"they look already blanked, and nothing was subtracted.", start)
}

// subtractStartsLessGivenInoculum leaves every well starting at Correction.Inoculum. The note quotes the typical start.
func (p *plateRun) subtractStartsLessGivenInoculum(start float64) {
	for _, w := range p.wells {
		w.subtractLevel(w.start() - p.Inoculum)
		w.Uncertainty = w.raw.start.se
	}
	p.assumef(code.BackgroundEstimated,
		"There are no blanks. Subtracted each well's first readings (about %.3g), less an inoculum of %g.",
		start, p.Inoculum)
}

// subtractStartsLessOwnInoculum leaves each well starting at its estimated inoculum. The note quotes the typical
// start and inoculum.
func (p *plateRun) subtractStartsLessOwnInoculum(start, inoculum float64) {
	for _, w := range p.wells {
		w.subtractLevel(w.start() - w.inoculum.value)
		w.Uncertainty = w.inoculum.se
		w.backgroundFromShape = true
	}
	p.assumef(code.BackgroundEstimated, "There are no blanks. Subtracted each well's first readings (about %.3g), "+
		"less the inoculum that its early growth implies (about %.2g).", start, inoculum)
}
