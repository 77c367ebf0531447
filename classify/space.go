package classify

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

const (
	// maxWhitened bounds the cubic cost of whitening, which only the traits of many channels pass.
	maxWhitened = 256
	// minShrinkage is the least weight that equal noise in every direction gets beside the measured noise, so that
	// no direction in which replicates happen to agree is stretched without limit.
	minShrinkage = 0.1
)

// space is the linear map from a representation to where the machine measures distances.
type space struct {
	scaling matrix.Scaling
	// whitening is empty for whole curves, which are too long to estimate it for.
	whitening matrix.Matrix
}

// whitened reports whether the representation's space has a whitening.
func (r Representation) whitened() bool { return r.Source != Curves && r.Dim <= maxWhitened }

// newSpace learns from some rows of x, which has the representation of each of the table's rows.
func (s *study) newSpace(r Representation, x matrix.Matrix, rows []int) space {
	if r.Source == Curves {
		return space{scaling: s.Table.Scaling(rows)}
	}
	mean, variance := x.Moments(rows)
	if r.Source == Embedding { // its components keep their proportions
		variance = slices.Repeat([]float64{stats.Mean(variance)}, len(variance))
	}
	learnt := space{scaling: matrix.NewScaling(mean, variance)}
	if r.whitened() {
		learnt.whitening = whitening(learnt.scaling.Scaled(x.Take(rows)), s.Design.Replicates.Among(rows))
	}
	return learnt
}

// apply returns rows of the representation as the machine takes them.
func (s space) apply(x matrix.Matrix) matrix.Matrix {
	scaled := s.scaling.Scaled(x)
	if s.whitening.Rows == 0 {
		return scaled
	}
	return scaled.Times(s.whitening)
}

// save adds the space of a representation to a model's file.
func (s space) save(f *modelfile.File, r Representation) {
	f.PutScaling("space", s.scaling)
	if r.whitened() {
		f.PutMatrix("space.whitening", s.whitening)
	}
}

// loadSpace reads what save wrote. The file keeps any error.
func loadSpace(f *modelfile.File, r Representation) space {
	s := space{scaling: f.Scaling("space", r.Dim)}
	if r.whitened() {
		s.whitening = matrix.Matrix{Rows: r.Dim, Width: r.Dim, Data: f.Get("space.whitening", r.Dim, r.Dim)}
	}
	return s
}

// whitening returns the symmetric map that shrinks the directions in which replicates differ, so that
// a distance counts what tells samples apart. It overwrites x. The fewer the replicates, the nearer it
// is to doing nothing.
func whitening(x matrix.Matrix, replicates validate.Partition) matrix.Matrix {
	subtractGroupMeans(x, replicates)
	axes, noises := x.Cross(x).Eigen()
	meanNoise := stats.Mean(noises)
	degreesOfFreedom := x.Rows - replicates.Count
	shrinkage := max(minShrinkage, float64(x.Width)/float64(x.Width+degreesOfFreedom))

	scaledAxes := matrix.New(x.Width, x.Width)
	for k, noise := range noises {
		factor := 1.0
		if meanNoise > 0 {
			factor = 1 / math.Sqrt(shrinkage+(1-shrinkage)*max(0, noise)/meanNoise)
		}
		for column, v := range axes.Row(k) {
			scaledAxes.Row(k)[column] = float32(factor) * v
		}
	}
	return axes.Cross(scaledAxes)
}

// subtractGroupMeans takes from each row of x the mean of its group.
func subtractGroupMeans(x matrix.Matrix, groups validate.Partition) {
	for _, members := range groups.Members() {
		mean, _ := x.Moments(members)
		centring := matrix.NewScaling(mean, make([]float64, x.Width)) // without a variance, it does not scale
		for _, row := range members {
			centring.Apply(x.Row(row))
		}
	}
}
