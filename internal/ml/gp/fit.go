package gp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// mostComponents of an output's curves are predicted. Later ones hold only noise.
	mostComponents = 20
	// negligible is the share of the first component's size under which another is rounding.
	negligible = 1e-6
	// Before the data are seen, the noise's variance is taken to be about usualNoise times the signal's, to within
	// noiseSpread in its logarithm.
	usualNoise  = 0.5
	noiseSpread = 1.5
)

// noises are the ratios of the noise's variance to the signal's that are averaged over.
var noises = []float64{0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100}

// components is an output's curves, less their mean, as scores times shapes.
type components struct {
	rows []int
	mean []float64
	// scores has each component's in each of the rows, and shapes its curve.
	scores [][]float64
	shapes [][]float64
}

func componentsOf(o Output) components {
	c := components{rows: o.Rows, mean: make([]float64, len(o.Curves[0]))}
	for _, own := range o.Curves {
		floats.AddScaled(c.mean, 1/float64(len(o.Curves)), own)
	}
	centred := mat.NewDense(len(o.Curves), len(c.mean), nil)
	for row, own := range o.Curves {
		floats.SubTo(centred.RawRowView(row), own, c.mean)
	}
	var svd mat.SVD
	if !svd.Factorize(centred, mat.SVDThin) {
		return c
	}
	var left, right mat.Dense
	svd.UTo(&left)
	svd.VTo(&right)
	sizes := svd.Values(nil)
	for k, size := range slice.First(sizes, min(mostComponents, len(o.Curves)-1)) {
		if size > negligible*sizes[0] {
			c.scores = append(c.scores, mat.Col(nil, k, &left))
			c.shapes = append(c.shapes, mat.Col(nil, k, &right))
			floats.Scale(size, c.shapes[k])
		}
	}
	return c
}

// spectrum is the centred kernel among some conditions, by its eigenvalues and eigenvectors.
type spectrum struct {
	rows    []int
	values  []float64
	vectors [][]float64
	// means has each condition's mean kernel with them all.
	means []float64
}

func newSpectrum(likeness [][]float64, rows []int) spectrum {
	s := spectrum{rows: rows}
	s.means = slice.Map(rows, func(row int) float64 { return stats.Mean(slice.Pick(likeness[row], rows)) })
	overall := stats.Mean(s.means)
	centred := mat.NewSymDense(len(rows), nil)
	for a, row := range rows {
		for b, other := range rows[:a+1] {
			centred.SetSym(a, b, likeness[row][other]-s.means[a]-s.means[b]+overall)
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(centred, true) { // nothing is then learnt but the mean
		return s
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	s.values = slice.Map(eigen.Values(nil), func(value float64) float64 { return max(0, value) })
	s.vectors = slice.Map(slice.Indices(len(rows)), func(k int) []float64 { return mat.Col(nil, k, &vectors) })
	return s
}

// solve returns the weight of each condition in the prediction of some scores, and the logarithm of their evidence.
func (s spectrum) solve(scores []float64) (weights []float64, evidence float64) {
	along := slice.Map(s.vectors, func(vector []float64) float64 { return floats.Dot(vector, scores) })
	evidences := slice.Map(noises, func(noise float64) float64 {
		logDeterminant, squares := 0.0, math.SmallestNonzeroFloat32
		for k, value := range s.values {
			logDeterminant += math.Log1p(value / noise)
			squares += along[k] * along[k] / (1 + value/noise)
		}
		surprise := math.Log(noise/usualNoise) / noiseSpread
		return -(logDeterminant + float64(len(scores)-1)*math.Log(squares) + surprise*surprise) / 2
	})
	evidence = floats.LogSumExp(evidences)

	shares := slice.Map(evidences, func(own float64) float64 { return math.Exp(own - evidence) })
	weights = make([]float64, len(scores))
	for k, value := range s.values {
		gain := 0.0
		for i, noise := range noises {
			gain += shares[i] / (value + noise)
		}
		floats.AddScaled(weights, gain*along[k], s.vectors[k])
	}
	return weights, evidence
}

// Fit returns the model of some data under a given kernel.
func Fit(d Data, k Kernel) *Model {
	m, _ := fit(d.X, slice.Map(d.Outputs, componentsOf), k)
	return m
}

// fit returns a model, and the logarithm of the evidence for its kernel.
func fit(x matrix.Matrix, outputs []components, k Kernel) (*Model, float64) {
	likeness := k.among(x)
	m := &Model{Kernel: k, x: x}
	evidence := 0.0
	var s spectrum
	for _, c := range outputs {
		if !slices.Equal(s.rows, c.rows) {
			s = newSpectrum(likeness, c.rows)
		}
		all := matrix.New(x.Rows+1, len(c.mean))
		mean := slices.Clone(c.mean)
		for component, scores := range c.scores {
			weights, own := s.solve(scores)
			evidence += own
			floats.AddScaled(mean, -floats.Dot(weights, s.means), c.shapes[component])
			for i, row := range c.rows {
				for point, height := range c.shapes[component] {
					all.Row(row)[point] += float32(weights[i] * height)
				}
			}
		}
		copy(all.Row(x.Rows), matrix.Convert[float32](mean))
		m.weights = append(m.weights, all)
	}
	return m, evidence
}

// among returns the kernel of every two rows.
func (k Kernel) among(x matrix.Matrix) [][]float64 {
	rows := slice.Indices(x.Rows)
	return slice.Map(rows, func(a int) []float64 {
		return slice.Map(rows, func(b int) float64 { return k.between(x.Row(a), x.Row(b)) })
	})
}
