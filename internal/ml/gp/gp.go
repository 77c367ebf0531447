// Package gp predicts curves from features by Gaussian processes, of which ridge regression is the linear one.
//
// Each output's curves are split into their principal components. The noise of each component is averaged over, by
// how likely it makes the training data, so nothing needs tuning.
package gp

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Data is what a model learns from.
type Data struct {
	// X has the features of each condition as a row. They should span about 1 each.
	X matrix.Matrix
	// Sizes has how much each feature may be expected to matter, such as the typical density of a species.
	Sizes   []float64
	Outputs []Output
}

// Output is one thing to predict.
type Output struct {
	// Rows lists the conditions in which it was measured, and Curves has its curve in each. There is at least one.
	Rows   []int
	Curves [][]float64
}

// Kernel says how alike the curves of two conditions are. Saved models hold it as JSON.
type Kernel struct {
	// Weights multiply the features, which then have a total variance of 1.
	Weights []float64 `json:"weights"`
	// Reach is the squared distance over which likeness falls by a factor of e. With 0 the kernel is linear.
	Reach float64 `json:"reach"`
}

// between returns the kernel of two rows of features.
func (k Kernel) between(a, b []float32) float64 {
	squares := 0.0
	for i, weight := range k.Weights {
		gap := weight * float64(a[i]-b[i])
		squares += gap * gap
	}
	if k.Reach == 0 {
		return -squares / 2 // once the kernel is centred, this is the product of the two rows
	}
	return k.Reach / 2 * kernel.Exp(-squares/k.Reach)
}

// Model predicts each output's curve. It never changes. Saved models hold it as JSON.
type Model struct {
	Kernel

	x matrix.Matrix
	// weights has a matrix for each output. It has a row for each training condition, and last the mean curve.
	weights []matrix.Matrix
}

// Predict returns each output's curve for a row of features.
func (m *Model) Predict(features []float32) [][]float64 {
	likeness := slice.Map(slice.Indices(m.x.Rows), func(row int) float64 { return m.between(features, m.x.Row(row)) })
	likeness = append(likeness, 1)
	return slice.Map(m.weights, func(weights matrix.Matrix) []float64 {
		sum := make([]float64, weights.Width)
		for row, share := range likeness {
			for point, weight := range weights.Row(row) {
				sum[point] += share * float64(weight)
			}
		}
		return sum
	})
}

// Save adds the model's tensors to a file, under a name.
func (m *Model) Save(f *modelfile.File, name string) {
	f.PutMatrix(name+".conditions", m.x)
	for output, weights := range m.weights {
		f.PutMatrix(fmt.Sprint(name, ".", output), weights)
	}
}

// Load completes a model that was read from a file's description. A failure is left in the file.
func (m *Model) Load(f *modelfile.File, name string, features, outputs, points int) {
	f.Check(len(m.Weights) == features && m.Reach >= 0)
	m.x = f.Matrix(name+".conditions", features)
	for output := range outputs {
		m.weights = append(m.weights, f.Matrix(fmt.Sprint(name, ".", output), points))
		f.Check(m.weights[output].Rows == m.x.Rows+1)
	}
}

// NewKernel returns the kernel that weighs the features of some conditions in the given proportions.
func NewKernel(x matrix.Matrix, proportions []float64, reach float64) Kernel {
	_, variances := x.Moments(slice.Indices(x.Rows))
	total := 0.0
	for i, proportion := range proportions {
		total += proportion * proportion * variances[i]
	}
	weights := make([]float64, len(proportions))
	if total > 0 {
		floats.ScaleTo(weights, 1/math.Sqrt(total), proportions)
	}
	return Kernel{Weights: weights, Reach: reach}
}
