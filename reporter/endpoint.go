package reporter

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
)

// endpointWell is a well of a plate that was read too seldom for curves.
type endpointWell struct {
	*pairedWell
	hours float64
	// reading is the signal's last, or NaN.
	reading float64
	// medium is the blanks' signal, and mediumError how far this well's own may lie from it.
	medium      float64
	mediumError float64
}

// MeasureEndpoints is Measure for a plate that was read too seldom for curves. It takes the name of the signal's
// channel, and gives each well one Point and a FinalLevel. The cells' own signal is taken to be in proportion to them.
func MeasureEndpoints(density Density, name string, o Options) (*Signal, error) {
	result := &Signal{Name: name, HasNegatives: len(o.Negative) > 0}
	isNegative, err := findNegatives(density, o.Negative)
	if err != nil {
		return nil, err
	}
	var wells []endpointWell
	for i := range density.Cultures {
		w := endpointWell{
			pairedWell: &pairedWell{culture: &density.Cultures[i], traits: density.Traits[i]},
			reading:    math.NaN(),
		}
		w.isNegative = isNegative[i]
		s := w.culture.Sample.Series[name]
		if endsInRange := s.Len() > 0 && len(s.Since(s.End()).Overflow) == 0; endsInRange {
			w.hours, w.reading = s.End(), s.Value[s.Len()-1]
		}
		wells = append(wells, w)
	}
	read := slice.Keep(wells, func(w endpointWell) bool { return !math.IsNaN(w.reading) })
	blanks := slice.Keep(read, func(w endpointWell) bool {
		return w.traits.Flags&(growth.Blank|growth.BlankGrew) == growth.Blank
	})
	if len(blanks) == 0 {
		return nil, curve.Errorf(code.BlankMissing, "these wells were read fewer than four times, so only blanks can "+
			"show the medium's own %s; name wells of sterile medium with %v", name, option.Blank)
	}
	media := slice.Keep(density.Columns, role.IsMedium)
	for i, w := range wells {
		readings := slice.Map(w.nearest(blanks, media), func(blank endpointWell) float64 { return blank.reading })
		wells[i].medium, wells[i].mediumError = meanAndDoubt(readings)
	}
	negatives := slice.Keep(wells, func(w endpointWell) bool {
		return w.isNegative && w.hasCells() && !math.IsNaN(w.reading)
	})
	if err := result.checkNegatives(len(negatives)); err != nil {
		return nil, err
	}
	var borrowing []*pairedWell
	for _, w := range wells {
		alike := w.nearest(negatives, media)
		if len(alike) > 0 && alike[0].culture.Sample.Plate != w.culture.Sample.Plate {
			borrowing = append(borrowing, w.pairedWell)
		}
		result.Wells = append(result.Wells, w.measure(alike))
	}
	result.warnOfBorrowing(borrowing)
	return result, nil
}

// hasCells reports whether the well's density is known to a tenth.
func (w endpointWell) hasCells() bool {
	const leastResolutions = 10
	t := w.traits
	return t.Flags&(growth.NoCulture|growth.Clear) == 0 && t.Final >= leastResolutions*t.Resolution.Density
}

// nearest narrows some wells to those of this one's plate and medium, as far as there are any.
func (w endpointWell) nearest(others []endpointWell, media []string) []endpointWell {
	return mostAlike(w.culture.Sample, others, media, func(other endpointWell) curve.Sample {
		return other.culture.Sample
	})
}

// meanAndDoubt returns some values' mean, and how far one more such value may lie from it.
func meanAndDoubt(values []float64) (mean, doubt float64) {
	mean = stats.Mean(values)
	if len(values) < 2 {
		return mean, usualShare * math.Abs(mean)
	}
	return mean, stat.StdDev(values, nil) * math.Sqrt(1+1/float64(len(values)))
}

func (w endpointWell) measure(negatives []endpointWell) Well {
	result := unmeasured(w.culture.Sample)
	result.IsNegative = w.isNegative
	density := w.traits.FinalRange
	if w.traits.Flags&growth.NoCulture != 0 || math.IsNaN(w.reading+density.Best) {
		return result
	}
	signal := estimate{value: w.reading - w.medium, bias: w.mediumError}
	signal.noise = growth.Repeatability * signal.value
	if len(negatives) > 0 {
		own, doubt := meanAndDoubt(slice.Map(negatives, func(n endpointWell) float64 {
			return (n.reading - n.medium) / n.traits.Final
		}))
		signal.value -= own * density.Best
		signal.bias = math.Hypot(w.mediumError, doubt*density.Best)
	}
	if w.hasCells() {
		result.FinalLevel = signal.over(density, w.traits.Resolution.Density)
	}
	result.Points = []Point{{
		Hours:      w.hours,
		Density:    density.Best,
		Signal:     signal.value,
		PerDensity: result.FinalLevel,
		Activity:   growth.UnknownRange(),
	}}
	return result
}
