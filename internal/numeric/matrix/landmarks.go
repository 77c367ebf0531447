package matrix

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// maxLandmarks bounds the size of a saved model, and the time to find a row's nearest.
	maxLandmarks = 1000
	// maxCandidates bounds the rows that landmarks are chosen from, since each choice visits them all.
	maxCandidates = 10 * maxLandmarks
	// reachQuantile keeps a few stray rows from setting the reach.
	reachQuantile = 0.95
	// reachMargin allows for new rows lying further out than those of the training set.
	reachMargin = 2
)

// Landmarks are rows that stand for a training set.
type Landmarks struct {
	// columns has a column for each landmark, as Metric.Distances needs.
	columns Matrix
}

// NewLandmarks makes a landmark of every row.
func NewLandmarks(rows Matrix) Landmarks { return Landmarks{columns: rows.Transposed()} }

// Rows returns the landmarks.
func (l Landmarks) Rows() Matrix { return l.columns.Transposed() }

// Nearest returns the landmark that is nearest to a row, and their root mean square difference.
func (l Landmarks) Nearest(row []float32) (landmark int, gap float64) {
	distances := make([]float32, l.columns.Width)
	Squared.Distances(distances, row, l.columns)
	least := slices.Min(distances)
	landmark = max(0, slices.Index(distances, least)) // a NaN has no index
	return landmark, math.Sqrt(float64(least) / float64(len(row)))
}

// Gap returns the root mean square difference between a row and its nearest landmark.
func (l Landmarks) Gap(row []float32) float64 {
	_, gap := l.Nearest(row)
	return gap
}

// Cover chooses up to 1,000 scaled rows: each time the one that is farthest from those it has, so that
// rare kinds are among them. The reach is twice the gap within which 95% of the rows have another.
func Cover(x Matrix, s Scaling) (l Landmarks, reach float64) {
	spaced := slice.Spaced(slice.Indices(x.Rows), maxCandidates)
	candidates := s.Scaled(x.Take(spaced))
	chosen, toOther := farthestFirst(candidates)
	usual := stats.Quantile(Convert[float64](toOther), reachQuantile)
	reach = reachMargin * math.Sqrt(usual/float64(candidates.Width))
	return NewLandmarks(candidates.Take(chosen)), reach
}

// farthestFirst chooses the landmarks. It also returns each row's squared distance to the nearest of them
// other than itself.
func farthestFirst(x Matrix) (chosen []int, toOther []float32) {
	const taken = -1 // is below any distance, so that no row is chosen twice
	columns := x.Transposed()
	distances := make([]float32, x.Rows)
	toAny := slices.Repeat([]float32{math.MaxFloat32}, x.Rows)
	toOther = slices.Clone(toAny)
	for range min(x.Rows, maxLandmarks) {
		next := kernel.Best().ArgMax(toAny)
		Squared.Distances(distances, x.Row(next), columns)
		for i, distance := range distances {
			toAny[i] = min(toAny[i], distance)
			if i != next {
				toOther[i] = min(toOther[i], distance)
			}
		}
		chosen = append(chosen, next)
		toAny[next] = taken
	}
	return chosen, toOther
}
