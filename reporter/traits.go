package reporter

import (
	"cmp"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Trait is one of the numbers that Auxo reports for each well's reporter. Its growth.Trait has no Of.
type Trait struct {
	growth.Trait
	In func(Well) growth.Range
}

// The names of the traits in tables.
const (
	LevelName      = "level_mid"
	FinalLevelName = "level_final"
	ActivityName   = "activity_mid"
)

// Traits returns those of a signal, in the order of the summaries.
func (s *Signal) Traits() []Trait {
	perDensity := s.Name + "/" + growth.DensityUnit
	return []Trait{
		{
			Trait: expression(LevelName, "Mid-exponential "+s.Name+" level", perDensity,
				"The reporter's signal per density, from a fifth to two fifths of the way through the first rise."),
			In: func(w Well) growth.Range { return w.Level },
		},
		{
			Trait: expression(FinalLevelName, "Final "+s.Name+" level", perDensity,
				"The reporter's signal per density in the last hour of the run."),
			In: func(w Well) growth.Range { return w.FinalLevel },
		},
		{
			Trait: expression(ActivityName, "Rate of "+s.Name+" synthesis", perDensity+"/h",
				"The promoter's activity: the signal that is made per density and hour, in mid-exponential phase."),
			In: func(w Well) growth.Range { return w.Activity },
		},
	}
}

func expression(name, label, unit, meaning string) growth.Trait {
	return growth.Trait{
		Name:         name,
		Label:        label,
		Unit:         unit,
		Meaning:      meaning,
		WholeRun:     name == FinalLevelName,
		IsExpression: true,
	}
}

// RatioUnit stands for the unit of a ratio, which depends on the gains of both channels.
const RatioUnit = "relative units"

// Ratio is one reporter over another, in the same wells. The density cancels from it.
type Ratio struct {
	// Name is such as GFP/mCherry.
	Name string
	// Wells has an entry for each of the Density's cultures. Its PerDensity, Level and FinalLevel are ratios, at the
	// times of the first reporter's readings.
	Wells []Well
}

// Over returns the ratio of a signal to another from the same Density. It is unknown where the other is within its
// errors.
func (s *Signal) Over(other *Signal) *Ratio {
	ratio := &Ratio{Name: s.Name + "/" + other.Name}
	for i, top := range s.Wells {
		bottom := other.Wells[i]
		w := unmeasured(top.Sample)
		w.IsNegative = top.IsNegative
		w.Middle = top.Middle
		w.Level = ratioOf(top.Level, bottom.Level)
		w.FinalLevel = ratioOf(top.FinalLevel, bottom.FinalLevel)
		w.Points = slice.Map(top.Points, func(p Point) Point {
			p.PerDensity = ratioOf(p.PerDensity, bottom.perDensityAt(p.Hours))
			p.Activity = growth.UnknownRange()
			return p
		})
		ratio.Wells = append(ratio.Wells, w)
	}
	return ratio
}

// Traits returns those of a ratio.
func (r *Ratio) Traits() []Trait {
	return []Trait{
		{
			Trait: expression(LevelName, "Mid-exponential "+r.Name+" ratio", RatioUnit,
				"The first reporter over the second, in mid-exponential phase."),
			In: func(w Well) growth.Range { return w.Level },
		},
		{
			Trait: expression(FinalLevelName, "Final "+r.Name+" ratio", RatioUnit,
				"The first reporter over the second, in the last hour of the run."),
			In: func(w Well) growth.Range { return w.FinalLevel },
		},
	}
}

// perDensityAt returns the level at any time, between the readings on either side.
func (w Well) perDensityAt(hours float64) growth.Range {
	switch len(w.Points) {
	case 0:
		return growth.UnknownRange()
	case 1: // an endpoint
		return w.Points[0].PerDensity
	}
	next, _ := slices.BinarySearchFunc(w.Points, hours, func(p Point, t float64) int { return cmp.Compare(p.Hours, t) })
	next = min(max(next, 1), len(w.Points)-1)
	before, after := w.Points[next-1], w.Points[next]
	share := (hours - before.Hours) / (after.Hours - before.Hours)
	if share < -1 || share > 2 {
		return growth.UnknownRange()
	}
	between := func(a, b float64) float64 { return a + min(max(share, 0), 1)*(b-a) }
	r := growth.ExactRange(between(before.PerDensity.Best, after.PerDensity.Best))
	r.Low = between(before.PerDensity.Low, after.PerDensity.Low)
	r.High = between(before.PerDensity.High, after.PerDensity.High)
	return r
}

// ratioOf returns the range of one level over another.
func ratioOf(top, bottom growth.Range) growth.Range {
	// The bottom must be known to this share of itself, or the ratio's error would be lopsided and large.
	const mostDoubt = 0.3
	topMargin, bottomMargin := (top.High-top.Low)/2, (bottom.High-bottom.Low)/2
	if math.IsNaN(top.Best) || !(bottomMargin < mostDoubt*bottom.Best) {
		return growth.UnknownRange()
	}
	r := growth.ExactRange(top.Best / bottom.Best)
	margin := math.Hypot(topMargin, r.Best*bottomMargin) / bottom.Low
	r.Low -= margin
	r.High += margin
	r.Bias = math.Hypot(top.Bias, r.Best*bottom.Bias) / bottom.Best
	return r
}
