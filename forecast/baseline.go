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
	// latest is kept for the next sample, since the channels are scored in turn.
	latest *precedents
}

// precedents are the training samples that a channel's plain forecasts come from.
type precedents struct {
	// inoculum is the predictor that they all have, or none.
	inoculum  int
	meanCurve []float32
	// conditions has the scaled features of each distinct one, and means its mean curve.
	conditions matrix.Landmarks
	means      matrix.Matrix
}

func (s *study) newFoldBaselines(fold validate.Fold) *foldBaselines {
	scaling := matrix.NewScaling(s.features.Moments(fold.Train))
	return &foldBaselines{study: s, train: fold.Train, scaling: scaling}
}

// forecasts returns the mean of a channel's training curves, and that of those of the condition nearest to a row's.
// For a species, they are of the samples that had it.
func (b *foldBaselines) forecasts(row, channel int) (meanCurve, nearest []float64) {
	s := b.study
	p := b.precedentsOf(s.Roles[channel])
	i, _ := p.conditions.Nearest(b.scaling.Scaled(s.features.Slice(row, row+1)).Row(0))
	return s.Frame.Values(p.meanCurve, channel), s.Frame.Values(p.means.Row(i), channel)
}

func (b *foldBaselines) precedentsOf(r channelRole) *precedents {
	if b.latest != nil && b.latest.inoculum == r.Inoculum {
		return b.latest
	}
	s := b.study
	rows := slice.Keep(b.train, func(row int) bool { return !r.isAbsent(s.conditions[row]) })
	if len(rows) == 0 {
		rows = b.train
	}
	alike := s.alike(rows)
	b.latest = &precedents{
		inoculum:   r.Inoculum,
		meanCurve:  s.Table.Scaling(rows).Centre,
		conditions: matrix.NewLandmarks(b.scaling.Scaled(featuresOf(s.Predictors, s.conditionOfEach(alike)))),
		means:      s.Table.X.Means(alike),
	}
	return b.latest
}
