package assay

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// scoreGrowth sets which wells of a series grew, by the controls of their own repeat if it has any. It drops the
// controls that failed beside others, and reports whether any grew.
func (r *doseRun) scoreGrowth(s *Series) (controlsGrew bool) {
	controls := slice.Keep(s.Wells, r.isControl)
	grown, riseOfRepeat := r.grownControls(controls)
	usualRise := stats.Median(r.rises(grown))
	if math.IsNaN(usualRise) {
		usualRise = r.highestRise(s.Wells)
	}
	if len(grown) > 0 && len(grown) < len(controls) {
		s.Flags = append(s.Flags, ControlLeftOut)
		s.Wells = slice.Keep(s.Wells, func(i int) bool { return r.isDosed(i) || slices.Contains(grown, i) })
	}
	s.Grew = make([]bool, len(s.Wells))
	for k, i := range s.Wells {
		reference := usualRise
		if own := riseOfRepeat[r.design.repeat.Of[i]]; own > 0 {
			reference = own
		}
		s.Grew[k] = r.grew(i, reference)
	}
	s.flagIf(len(controls) == 0, NoControl)
	s.flagIf(len(controls) > 0 && len(grown) == 0, ControlFailed)
	return len(grown) > 0
}

// grownControls returns the controls that grew, judged by the best in their repeat, and their median rise in each
// repeat.
func (r *doseRun) grownControls(controls []int) (grown []int, riseOfRepeat map[int]float64) {
	riseOfRepeat = map[int]float64{}
	for _, wells := range split(controls, r.design.repeat) {
		highest := r.highestRise(wells)
		wells = slice.Keep(wells, func(i int) bool { return r.grew(i, highest) })
		if len(wells) > 0 {
			grown = append(grown, wells...)
			riseOfRepeat[r.design.repeat.Of[wells[0]]] = stats.Median(r.rises(wells))
		}
	}
	return grown, riseOfRepeat
}

// grew reports whether a well rose at all, and ended above its start by the threshold's share of a control's rise.
func (r *doseRun) grew(well int, controlRise float64) bool {
	t := r.design.Traits[well]
	if math.IsNaN(t.Final) { // it ended past the detector's range
		return true
	}
	rose := t.Flags&growth.NoGrowth == 0 || t.Flags&growth.Drift != 0 // slow growth looks like drift
	return rose && t.Final >= r.threshold*controlRise
}

// rises returns some wells' rises, without any that are unknown or negative.
func (r *doseRun) rises(wells []int) []float64 {
	var rises []float64
	for _, i := range wells {
		if rise := r.design.Traits[i].Rise; rise >= 0 {
			rises = append(rises, rise)
		}
	}
	return rises
}

// highestRise returns the largest of some wells' rises, or 0 if they have none.
func (r *doseRun) highestRise(wells []int) float64 { return slices.Max(append(r.rises(wells), 0)) }
