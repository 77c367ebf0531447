package growth

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// witness is what shows the level of a medium.
type witness int

// The witnesses, from the surest.
const (
	// byOption is a level that the user gave.
	byOption witness = iota
	// byMinimum is each well's lowest reading, which the user asked for.
	byMinimum
	// byBlanks is the medium's own blanks.
	byBlanks
	// byBlanking is a level of zero, in readings from which the blanks were already subtracted.
	byBlanking
	// byFlatWells is wells that stayed flat, and are not named as blanks.
	byFlatWells
	// byOtherBlanks is the blanks of a medium that reads differently. Each well then has a tint.
	byOtherBlanks
	// byNothing leaves only the curves themselves.
	byNothing
)

// isGiven reports whether the user said what the background is.
func (by witness) isGiven() bool { return by == byOption || by == byMinimum }

// medium is the wells of a plate that hold one liquid.
type medium struct {
	*plateRun
	witness witness
	// sterile holds the blanks or the flat wells, which need not be among the medium's own.
	sterile []*well
}

// asMedium returns the run's wells as one medium.
func (p *plateRun) asMedium(by witness, sterile []*well) []*medium {
	return []*medium{{plateRun: p, witness: by, sterile: sterile}}
}

// blanks returns the sterile wells, if they are named as such.
func (m *medium) blanks() []*well { return cleanBlanks(m.sterile) }

// findMedia sorts the plate's wells by their medium, and takes its likeliest course from each one's Series.
func (p *plateRun) findMedia(ctx context.Context) ([]*medium, error) {
	switch p.Background {
	case Minimum:
		for _, w := range p.wells {
			w.planLevel(slices.Min(w.Series.Value))
		}
		p.assumef(code.BackgroundGiven, "Subtracted each well's lowest reading. "+
			"That removes the inoculum too, which raises rates measured at low density.")
		return p.asMedium(byMinimum, nil), nil
	case Fixed:
		p.subtractFixed(p.Level)
		p.assumef(code.BackgroundGiven, "Subtracted the given background, %g.", p.Level)
		return p.asMedium(byOption, nil), nil
	default:
	}
	p.flagBlanks()
	if blanks := cleanBlanks(p.wells); len(blanks) > 0 {
		return p.mediaOfBlanks(blanks), nil
	}
	if p.Background == Auto {
		return p.mediaWithoutBlanks(ctx)
	}
	p.subtractFixed(0)
	p.assumef(code.NothingSubtracted, "There are no blanks, and nothing was subtracted.")
	return p.asMedium(byOption, nil), nil
}

// subtractFixed takes one level from every well. Wells that then start below zero show how far
// their true backgrounds scatter.
func (p *plateRun) subtractFixed(level float64) {
	// Noise alone can put a start two standard errors below the level, so only the excess counts.
	const squaredErrorsByChance = 2 * 2
	excess := make([]float64, len(p.wells))
	for i, w := range p.wells {
		start := w.raw.start
		shortfall := min(0, start.value-level)
		excess[i] = max(0, shortfall*shortfall-squaredErrorsByChance*start.se*start.se)
	}
	// The half of the scatter that lies above the level is hidden by the cells, so the half below counts twice.
	scatter := math.Sqrt(2 * stats.Mean(excess))
	for _, w := range p.wells {
		w.planLevel(level)
		w.Uncertainty = scatter
	}
}
