package polygenic

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Ridge is kernel ridge regression on the distances to some landmarks.
type Ridge struct {
	// Landmarks are columns of the distances, and Typical the median distance between them.
	Landmarks []int   `json:"landmarks"`
	Typical   float64 `json:"typical"`
	// Weights has a row for each landmark, and a column for each target.
	Weights matrix.Matrix `json:"-"`
}

// similarities returns exp(-√(distance / typical)), from some strains to the landmarks.
func (r *Ridge) similarities(g Genomes, strains []int) matrix.Matrix {
	k := g.part(strains, r.Landmarks)
	for i, distance := range k.Data {
		k.Data[i] = float32(kernel.Exp(-math.Sqrt(float64(distance) / r.Typical)))
	}
	return k
}

// predict returns the predictions by target.
func (r *Ridge) predict(g Genomes, strains []int) [][]float64 {
	predictions := make([][]float64, r.Weights.Width)
	for some := range slices.Chunk(strains, 1024) {
		part := r.similarities(g, some).Times(r.Weights).Transposed()
		for t := range predictions {
			predictions[t] = append(predictions[t], matrix.Convert[float64](part.Row(t))...)
		}
	}
	return predictions
}

// fitRidge learns targets of unit variance, each from the landmarks for which it has values. It returns nil
// if there are no landmarks among the strains.
func fitRidge(ctx context.Context, d *Data, strains []int, targets [][]float64) (*Ridge, error) {
	const noise = 0.15
	r := &Ridge{Landmarks: d.among(strains)}
	if len(r.Landmarks) == 0 {
		return nil, nil
	}
	own := slice.Pick(d.Landmarks, r.Landmarks)
	r.Typical = max(1, stats.Median(matrix.Convert[float64](d.part(slice.Spaced(own, 100), r.Landmarks).Data)))
	k := r.similarities(d.Genomes, own)
	for i := range k.Rows {
		k.Row(i)[i] += noise
	}
	y := matrix.New(len(targets), len(own))
	for t, values := range targets {
		copy(y.Row(t), matrix.Convert[float32](slice.Pick(values, own)))
	}
	weights, err := solve(ctx, k, y)
	r.Weights = weights.Transposed()
	return r, err
}

// solve returns the w for which w·k = y, by conjugate gradients. Where a row of y is NaN, that row of w is 0
// and the equation is dropped, so that all the rows share one product with k, whichever values they lack.
func solve(ctx context.Context, k, y matrix.Matrix) (matrix.Matrix, error) {
	const mostSteps, tolerance = 300, 1e-3
	w, residual, direction := matrix.New(y.Rows, y.Width), matrix.New(y.Rows, y.Width), matrix.New(y.Rows, y.Width)
	masked := func(dst, src []float32) {
		for i, v := range y.Data {
			if dst[i] = src[i]; math.IsNaN(float64(v)) {
				dst[i] = 0
			}
		}
	}
	masked(residual.Data, y.Data)
	copy(direction.Data, residual.Data)
	sizes := slice.Map(slice.Indices(y.Rows), func(t int) float64 { return dot(residual.Row(t), residual.Row(t)) })
	first := slices.Clone(sizes)
	for step, open := 0, true; step < mostSteps && open && ctx.Err() == nil; step++ {
		turned := k.Times(direction.Transposed()).Transposed()
		masked(turned.Data, turned.Data)
		open = false
		for t, size := range sizes {
			if size <= tolerance*tolerance*first[t] {
				continue
			}
			r, p, q, own := residual.Row(t), direction.Row(t), turned.Row(t), w.Row(t)
			length := float32(size / dot(p, q))
			for i := range r {
				own[i] += length * p[i]
				r[i] -= length * q[i]
			}
			sizes[t], open = dot(r, r), true
			for i, keep := 0, float32(sizes[t]/size); i < len(p); i++ {
				p[i] = r[i] + keep*p[i]
			}
		}
	}
	return w, ctx.Err()
}

func dot(a, b []float32) (sum float64) {
	for i, v := range a {
		sum += float64(v) * float64(b[i])
	}
	return sum
}
