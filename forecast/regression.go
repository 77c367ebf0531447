package forecast

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/gp"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// maxRegressed is the most conditions that the linear and the kernel model learn from, since their time grows as
	// the cube. With many more, the autoencoder does best.
	maxRegressed = 300
	// offsetShare of a species' mean density is added before its logarithm is taken, so that zero has one.
	offsetShare = 0.3
	// ceilingRatio is how far above its highest reading a species may be forecast. An error in a logarithm is a factor.
	ceilingRatio = 4
)

// regression is the Linear or the Kernel method. Saved models hold it as JSON.
type regression struct {
	gp.Model
	// Scales has one for each channel.
	Scales []regressionScale `json:"scales"`
}

// regressionScale says how a channel is regressed. A species' density goes by its logarithm, since other species
// change it by factors.
type regressionScale struct {
	// Offset is 0 for a channel that is taken as it is.
	Offset  float64 `json:"offset"`
	Ceiling float64 `json:"ceiling"`
}

func (s regressionScale) apply(reading float64) float64 {
	if s.Offset == 0 {
		return reading
	}
	return math.Log(max(0, reading) + s.Offset)
}

func (s regressionScale) undo(value float64) float64 {
	if s.Offset == 0 {
		return value
	}
	return min(s.Ceiling, max(0, math.Exp(value)-s.Offset))
}

// forecast returns the draft for a row of even features. The regression may be nil.
func (r *regression) forecast(features []float32) draft {
	if r == nil {
		return nil
	}
	curves := r.Predict(features)
	for c, scale := range r.Scales {
		curves[c] = slice.Map(curves[c], scale.undo)
	}
	return curves
}

// regressionData is some rows of the table, as a regression takes them.
type regressionData struct {
	gp.Data
	scales []regressionScale
}

func (d regressionData) fit(k gp.Kernel) *regression {
	return &regression{Model: *gp.Fit(d.Data, k), Scales: d.scales}
}

// regressionData returns the mean curves of the conditions of some rows. Each species counts only where it is present.
func (s *study) regressionData(rows []int) regressionData {
	alike := slice.Spaced(s.alike(rows), maxRegressed)
	conditions := s.conditionOfEach(alike)
	means := s.Table.X.Means(alike)
	d := regressionData{Data: gp.Data{X: evenFeaturesOf(s.Predictors, conditions)}}
	densityOf := map[int]float64{} // by the predictor of the species' inoculum

	for c, r := range s.Roles {
		present := slice.Keep(slice.Indices(len(alike)), func(i int) bool { return !r.isAbsent(conditions[i]) })
		isWhole := func(i int) bool {
			return !slices.ContainsFunc(alike[i], func(row int) bool { return floats.HasNaN(s.readings(row, c)) })
		}
		if whole := slice.Keep(present, isWhole); 2*len(whole) >= len(present) { // a row holds guesses where it was not read
			present = whole
		}
		if len(present) == 0 { // its zeros are all that is known
			present = slice.Indices(len(alike))
		}
		curves := slice.Map(present, func(i int) []float64 { return s.Frame.Values(means.Row(i), c) })
		var scale regressionScale
		readings := slices.Concat(curves...)
		if density := stats.Mean(readings); r.IsSpecies && s.Frame.Transform == curve.Raw && density > 0 {
			scale = regressionScale{Offset: offsetShare * density, Ceiling: ceilingRatio * slices.Max(readings)}
			densityOf[r.Inoculum] = density
		}
		for i, own := range curves {
			curves[i] = slice.Map(own, scale.apply)
			if r.given(s.Frame, conditions[present[i]]) > 0 { // the first reading is an input, and no part of the shape
				curves[i][0] = 0
			}
		}
		d.scales = append(d.scales, scale)
		d.Outputs = append(d.Outputs, gp.Output{Rows: present, Curves: curves})
	}

	// An abundant species is likely to matter more than a rare one, and any other predictor as much as the commonest.
	highest := math.SmallestNonzeroFloat32
	for _, density := range densityOf {
		highest = max(highest, density)
	}
	d.Sizes = slice.Map(ownersOfEvenFeatures(s.Predictors), func(k int) float64 {
		if density, isSpecies := densityOf[k]; isSpecies {
			return density / highest
		}
		return 1
	})
	return d
}
