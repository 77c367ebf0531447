package svm

import (
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
)

// Kind is a family of kernels. Saved models hold its number.
type Kind int

// The kernels.
const (
	// Linear is 2γ x·y.
	Linear Kind = iota
	// RBF is exp(-γ Σ(x-y)²).
	RBF
	// Laplacian is exp(-γ Σ|x-y|), which a few spikes in a curve disturb less.
	Laplacian
)

func (k Kind) String() string { return [...]string{"linear", "RBF", "Laplacian"}[k] }

func (k Kind) metric() matrix.Metric {
	if k == Laplacian {
		return matrix.Absolute
	}
	return matrix.Squared
}

// Kernel is a measure of likeness.
type Kernel struct {
	Kind  Kind    `json:"kind"`
	Gamma float64 `json:"gamma"`
}

const (
	// maxLinearGap keeps the sums of a linear kernel's gaps within the range of a float32.
	maxLinearGap = 1e20
	// maxExponent is the x past which 1 - exp(-x) is 1 to the precision of a float32.
	maxExponent = 17
)

// gaps sets dst to the gap from a row to each column of others.
func (k Kernel) gaps(dst, row []float32, others matrix.Matrix) {
	k.Kind.metric().Distances(dst, row, others)
	for i, distance := range dst {
		x := k.Gamma * float64(distance)
		switch {
		case k.Kind == Linear:
			dst[i] = float32(min(x, maxLinearGap))
		case x > maxExponent:
			dst[i] = 1
		default:
			dst[i] = float32(1 - kernel.Exp(-x))
		}
	}
}
