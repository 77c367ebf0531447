package matrix

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Landmarks are rows that stand for a training set.
type Landmarks struct{ columns Matrix }

// NewLandmarks takes every row.
func NewLandmarks(rows Matrix) Landmarks { return Landmarks{rows.Transposed()} }

// Rows returns the landmarks.
func (l Landmarks) Rows() Matrix { return l.columns.Transposed() }

// Nearest returns the landmark that is nearest to a row, and their root mean square difference.
func (l Landmarks) Nearest(row []float32) (landmark int, gap float64) {
	distances := make([]float32, l.columns.Width)
	Squared.Distances(distances, row, l.columns)
	least := slices.Min(distances)
	return max(0, slices.Index(distances, least)), math.Sqrt(float64(least) / float64(len(row)))
}

// Gap returns the second result of Nearest.
func (l Landmarks) Gap(row []float32) float64 {
	_, gap := l.Nearest(row)
	return gap
}

// Cover chooses up to 1,000 scaled rows: each time the one that is farthest from those it has, so that
// rare kinds are among them. The reach is twice the gap within which 95% of the rows have another.
func Cover(x Matrix, s Scaling) (l Landmarks, reach float64) {
	const most = 1000
	x = s.Scaled(x.Take(slice.Spaced(slice.Indices(x.Rows), 10*most)))
	columns, distances := x.Transposed(), make([]float32, x.Rows)
	toAny := slices.Repeat([]float32{math.MaxFloat32}, x.Rows)
	toOther := slices.Clone(toAny)
	var chosen []int
	for range min(x.Rows, most) {
		next := kernel.Best().ArgMax(toAny)
		Squared.Distances(distances, x.Row(next), columns)
		for i, distance := range distances {
			if toAny[i] = min(toAny[i], distance); i != next {
				toOther[i] = min(toOther[i], distance)
			}
		}
		chosen, toAny[next] = append(chosen, next), -1
	}
	return NewLandmarks(x.Take(chosen)), 2 * math.Sqrt(stats.Quantile(Convert[float64](toOther), 0.95)/float64(x.Width))
}
