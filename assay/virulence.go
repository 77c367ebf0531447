package assay

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Virulence is how far a phage holds a culture back.
type Virulence struct {
	// Until is the time at which the untreated culture stopped growing, in hours. The areas end there.
	Until float64
	// Local has an entry for each multiplicity of infection (MOI) above 0, from the lowest.
	Local []LocalVirulence
	// Index is the mean of the local virulence over the logarithm of the MOI. It is 0 for no effect, and 1 for a
	// culture that is cleared at once. It needs two MOIs.
	Index learn.Estimate
	// MV50 is the MOI at which the local virulence first reaches a half, or NaN if that lies outside those tested.
	MV50 float64
}

// LocalVirulence is the share of the untreated culture's area that is lost at one MOI.
type LocalVirulence struct {
	MOI   float64
	Wells []int
	Lost  learn.Estimate
}

// findVirulence sets a series' Virulence, or else flags why it cannot.
func (r *doseRun) findVirulence(s *Series) {
	controls := slice.Keep(s.Wells, r.isControl)
	grown := slice.Keep(controls, r.design.showsGrowth)
	s.flagIf(len(controls) == 0, NoControl)
	s.flagIf(len(controls) > 0 && len(grown) == 0, ControlFailed)
	s.flagIf(len(grown) > 0 && len(grown) < len(controls), ControlLeftOut)
	if len(grown) == 0 {
		return
	}
	v := &Virulence{Until: stats.Median(slice.Map(grown, r.endOfGrowth)), Index: unknownEstimate()}
	areas := stats.Unknowns(len(r.Doses))
	for _, i := range s.Wells {
		areas[i] = areaUntil(r.design.Set.Samples[i].Series[r.design.Set.Channels[0]], v.Until)
	}
	s.flagIf(len(measuredWells(s.Wells, areas)) < len(s.Wells), ResponseMissing)
	grown = measuredWells(grown, areas)
	levels := split(measuredWells(slice.Keep(s.Wells, r.isDosed), areas), validate.PartitionOf(r.Doses))
	if len(grown) == 0 || len(levels) == 0 {
		return
	}
	for _, wells := range levels {
		lost := r.shareLost(areas, grown, [][]int{wells}, []float64{1})
		v.Local = append(v.Local, LocalVirulence{MOI: r.Doses[wells[0]], Wells: wells, Lost: lost})
	}
	if len(levels) > 1 {
		v.Index = r.shareLost(areas, grown, levels, v.weights())
	}
	v.MV50 = v.halfVirulentMOI()
	s.Virulence = v
}

// endOfGrowth returns the time at which a well's last rise before any decline ended.
func (r *doseRun) endOfGrowth(well int) float64 {
	end := r.design.Hours
	for _, phase := range r.design.Traits[well].Phases {
		if phase.Kind == growth.DeclinePhase {
			break
		}
		if phase.Kind == growth.GrowthPhase {
			end = phase.End
		}
	}
	return end
}

// areaUntil returns the area under a curve from time 0, or NaN if a reading was past the detector's range by then.
func areaUntil(s curve.Series, hours float64) float64 {
	part := s.Until(hours)
	if part.Len() < 2 || len(part.Overflow) > 0 {
		return math.NaN()
	}
	before := max(0, part.Time[0]) * part.Value[0]
	after := (hours - part.End()) * (part.At(hours) + s.At(hours)) / 2
	return before + integrate.Trapezoidal(part.Time, part.Value) + after
}

// weights returns each MOI's share in the index, by the trapezoid rule.
func (v *Virulence) weights() []float64 {
	logs := slice.Map(v.Local, func(l LocalVirulence) float64 { return math.Log(l.MOI) })
	last := len(logs) - 1
	return slice.Map(slice.Indices(len(logs)), func(k int) float64 {
		return (logs[min(k+1, last)] - logs[max(k-1, 0)]) / 2 / (logs[last] - logs[0])
	})
}

func (v *Virulence) halfVirulentMOI() float64 {
	const half = 0.5
	k := slices.IndexFunc(v.Local, func(l LocalVirulence) bool { return l.Lost.Value >= half })
	if k < 1 {
		return math.NaN()
	}
	below, above := v.Local[k-1], v.Local[k]
	share := (half - below.Lost.Value) / (above.Lost.Value - below.Lost.Value)
	return below.MOI * math.Pow(above.MOI/below.MOI, share)
}

// shareLost returns the share of the controls' area that a weighted mean of some levels lacks. Its interval is between
// the repeats that hold them all, or else between wells.
func (r *doseRun) shareLost(areas []float64, controls []int, levels [][]int, weights []float64) learn.Estimate {
	lostAmong := func(isCounted func(well int) bool) tEstimate {
		meanArea := func(wells []int) tEstimate { return sample(slice.Pick(areas, slice.Keep(wells, isCounted))).mean() }
		control, treated := meanArea(controls), slice.Map(levels, meanArea)
		kept := 0.0
		for k, level := range treated {
			kept += weights[k] * level.value / control.value
		}
		terms := []tEstimate{control.times(kept / control.value)}
		for k, level := range treated {
			terms = append(terms, level.times(weights[k]/control.value))
		}
		return withErrorsOf(1-kept, terms)
	}
	repeat := r.design.repeat
	var ofRepeats sample
	for _, own := range split(controls, repeat) {
		if lost := lostAmong(func(i int) bool { return repeat.Of[i] == repeat.Of[own[0]] }); !math.IsNaN(lost.value) {
			ofRepeats = append(ofRepeats, lost.value)
		}
	}
	if len(ofRepeats) > 1 {
		return ofRepeats.mean().interval()
	}
	return lostAmong(func(int) bool { return true }).interval()
}
