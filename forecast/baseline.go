package forecast

import (
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// foldBaselines makes the plain forecasts of one fold.
type foldBaselines struct {
	study   *study
	train   []int
	scaling matrix.Scaling
	// byInoculum has the training samples that have each inoculum, or all of them for none.
	byInoculum map[int]*precedents
}

// precedents are the training samples that a channel's plain forecasts come from.
type precedents struct {
	meanCurve []float32
	// conditions has the scaled features of each distinct one, and means its mean curve.
	conditions matrix.Landmarks
	means      matrix.Matrix
}

func (s *study) newFoldBaselines(fold validate.Fold) foldBaselines {
	scaling := matrix.NewScaling(s.features.Moments(fold.Train))
	return foldBaselines{study: s, train: fold.Train, scaling: scaling, byInoculum: map[int]*precedents{}}
}

// forecasts returns the mean of a channel's training curves, and that of those of the condition nearest to a row's.
// For a species, they are of the samples that had it.
func (b foldBaselines) forecasts(row, channel int) (meanCurve, nearest []float64) {
	s := b.study
	p := b.precedentsOf(s.Roles[channel])
	i, _ := p.conditions.Nearest(b.scaling.Scaled(s.features.Slice(row, row+1)).Row(0))
	return s.Frame.Values(p.meanCurve, channel), s.Frame.Values(p.means.Row(i), channel)
}

func (b foldBaselines) precedentsOf(r channelRole) *precedents {
	if known := b.byInoculum[r.Inoculum]; known != nil {
		return known
	}
	s := b.study
	rows := slice.Keep(b.train, func(row int) bool { return !r.isAbsent(s.conditions[row]) })
	if len(rows) == 0 {
		rows = b.train
	}
	alike := s.alike(rows)
	clear(b.byInoculum) // the channels are scored in turn, so only the last is kept
	b.byInoculum[r.Inoculum] = &precedents{
		meanCurve:  s.Table.Scaling(rows).Centre,
		conditions: matrix.NewLandmarks(b.scaling.Scaled(featuresOf(s.Predictors, s.conditionOfEach(alike)))),
		means:      s.Table.X.Means(alike),
	}
	return b.byInoculum[r.Inoculum]
}
