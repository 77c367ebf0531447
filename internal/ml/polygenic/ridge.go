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
	k := g.distancesOf(strains, r.Landmarks)
	for i, distance := range k.Data {
		k.Data[i] = float32(kernel.Exp(-math.Sqrt(float64(distance) / r.Typical)))
	}
	return k
}

// predict returns the predictions by target.
func (r *Ridge) predict(g Genomes, strains []int) [][]float64 {
	// strainsAtOnce bounds the memory that their similarities take.
	const strainsAtOnce = 1024
	predictions := make([][]float64, r.Weights.Width)
	for some := range slices.Chunk(strains, strainsAtOnce) {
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
	const (
		// noise is the variance of a target's error, beside the kernel's own of 1.
		noise = 0.15
		// sampledLandmarks are enough to give the median distance.
		sampledLandmarks = 100
	)
	r := &Ridge{Landmarks: d.landmarksAmong(strains)}
	if len(r.Landmarks) == 0 {
		return nil, nil
	}
	own := slice.Pick(d.Landmarks, r.Landmarks)
	distances := d.distancesOf(slice.Spaced(own, sampledLandmarks), r.Landmarks)
	r.Typical = max(1, stats.Median(matrix.Convert[float64](distances.Data)))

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
	const (
		mostSteps = 300
		// tolerance is the residual's length at which a row is solved, as a share of its first length.
		tolerance = 1e-3
	)
	weights := matrix.New(y.Rows, y.Width)
	residuals := matrix.New(y.Rows, y.Width)
	copy(residuals.Data, y.Data)
	clearUnknown(residuals, y)
	directions := matrix.New(y.Rows, y.Width)
	copy(directions.Data, residuals.Data)

	rows := make([]descent, y.Rows)
	for t := range rows {
		residual := residuals.Row(t)
		squaredLength := dot(residual, residual)
		rows[t] = descent{
			weights:       weights.Row(t),
			residual:      residual,
			direction:     directions.Row(t),
			squaredLength: squaredLength,
			goal:          tolerance * tolerance * squaredLength,
		}
	}

	for range mostSteps {
		if ctx.Err() != nil || !slices.ContainsFunc(rows, descent.unsolved) {
			break
		}
		products := k.Times(directions.Transposed()).Transposed()
		clearUnknown(products, y)
		for t := range rows {
			if rows[t].unsolved() {
				rows[t].step(products.Row(t))
			}
		}
	}
	return weights, ctx.Err()
}

// clearUnknown zeroes a matrix wherever y, which has its shape, is NaN.
func clearUnknown(m, y matrix.Matrix) {
	for i, v := range y.Data {
		if math.IsNaN(float64(v)) {
			m.Data[i] = 0
		}
	}
}

// descent is the state of conjugate gradients for one row.
type descent struct {
	weights   []float32
	residual  []float32
	direction []float32
	// squaredLength is the residual's, which must fall to the goal.
	squaredLength float64
	goal          float64
}

func (d descent) unsolved() bool { return d.squaredLength > d.goal }

// step moves along the direction, and then turns that. It takes the direction's product with the kernel.
func (d *descent) step(product []float32) {
	length := float32(d.squaredLength / dot(d.direction, product))
	for i := range d.residual {
		d.weights[i] += length * d.direction[i]
		d.residual[i] -= length * product[i]
	}
	before := d.squaredLength
	d.squaredLength = dot(d.residual, d.residual)
	kept := float32(d.squaredLength / before)
	for i := range d.direction {
		d.direction[i] = d.residual[i] + kept*d.direction[i]
	}
}

func dot(a, b []float32) (sum float64) {
	for i, v := range a {
		sum += float64(v) * float64(b[i])
	}
	return sum
}
