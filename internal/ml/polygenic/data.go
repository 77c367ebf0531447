// Package polygenic learns traits from features that are present or absent: by boosting, the lasso or a
// network, or by an ensemble of boosting and a kernel that shares strength between the traits.
package polygenic

import (
	"context"
	"slices"
	"sync"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// MaxLandmarks is the most strains that others are compared with, so that memory grows with the strains
// and not with their square.
const MaxLandmarks = 2500

// Genomes are what a Predictor takes.
type Genomes struct {
	// Features has a row for each feature, and a column for each strain.
	Features bitmat.Matrix
	// Distances has a row for each strain: the number of markers in which it differs from each landmark.
	Distances matrix.Matrix
}

// Data are genomes to learn from.
type Data struct {
	Genomes
	// Landmarks are strains, rising.
	Landmarks []int
	// Index returns an index of every feature, which it builds when first asked.
	Index func() *bitmat.Index
	// commonIndex is like Index, for the features that are common enough to fill a leaf of the ensemble's trees.
	commonIndex func() *bitmat.Index
}

// NewData takes genomes whose distances are to the landmarks.
func NewData(g Genomes, landmarks []int, workers int) *Data {
	index := func(least int) func() *bitmat.Index {
		return sync.OnceValue(func() *bitmat.Index { return bitmat.NewIndex(g.Features, least, workers) })
	}
	d := &Data{Genomes: g, Landmarks: landmarks, Index: index(1)}
	d.commonIndex = d.Index
	if least := leastLeaf(g.Features.Width); least > 1 {
		d.commonIndex = index(least)
	}
	return d
}

// Distances returns the Hamming distance from each row of one matrix to each of another's.
func Distances(ctx context.Context, from, to bitmat.Matrix, workers int) (matrix.Matrix, error) {
	// blockRows stay in the cache while the other matrix's rows pass.
	const blockRows = 16
	distances := matrix.New(len(from.Rows), len(to.Rows))
	toCounts := slice.Map(to.Rows, bitmat.Row.Count)
	blocks := slices.Collect(slices.Chunk(slice.Indices(len(from.Rows)), blockRows))
	err := parallel.Do(ctx, workers, len(blocks), func(b int) {
		fromCounts := slice.Map(slice.Pick(from.Rows, blocks[b]), bitmat.Row.Count)
		for j, other := range to.Rows {
			for k, i := range blocks[b] {
				distances.Row(i)[j] = float32(fromCounts[k] + toCounts[j] - 2*from.Rows[i].Shared(other))
			}
		}
	})
	return distances, err
}

// landmarksAmong returns the places of the landmarks that are among some strains. The strains must be in order.
func (d *Data) landmarksAmong(strains []int) []int {
	return slice.Keep(slice.Indices(len(d.Landmarks)), func(k int) bool {
		_, found := slices.BinarySearch(strains, d.Landmarks[k])
		return found
	})
}

// DistancesAmong returns the distances between some strains, if every strain is a landmark.
func (d *Data) DistancesAmong(strains []int) (distances matrix.Matrix, areKnown bool) {
	if len(d.Landmarks) < d.Features.Width {
		return matrix.Matrix{}, false
	}
	return d.distancesOf(strains, strains), true
}

// distancesOf returns the distances from some strains to some landmarks.
func (g Genomes) distancesOf(strains, landmarks []int) matrix.Matrix {
	part := matrix.New(len(strains), len(landmarks))
	for i, strain := range strains {
		copy(part.Row(i), slice.Pick(g.Distances.Row(strain), landmarks))
	}
	return part
}

// Reduced returns data whose features say where each strain lies along the first principal components of
// some strains, in 32 steps.
func (d *Data) Reduced(strains []int, components int) *Data {
	const steps = 32
	all := slice.Indices(d.Features.Width)
	scores := d.principalScores(strains, components)
	features := bitmat.Matrix{Width: len(all)}
	for k := range scores.Rows {
		score := matrix.Convert[float64](scores.Row(k))
		for step := 1.0; step < steps; step++ {
			threshold := stats.Quantile(slice.Pick(score, strains), step/steps)
			above := slice.Keep(all, func(i int) bool { return score[i] > threshold })
			features.Rows = append(features.Rows, bitmat.Of(len(all), above))
		}
	}
	return NewData(Genomes{Features: features, Distances: d.Distances}, d.Landmarks, 1)
}

// principalScores returns a row for each principal component of some strains, with every strain's place along it.
// Hamming distances are squared Euclidean ones, so once centred by row and by column they give the components.
func (d *Data) principalScores(strains []int, components int) matrix.Matrix {
	landmarks := d.landmarksAmong(strains)
	landmarkStrains := slice.Pick(d.Landmarks, landmarks)
	distances := d.distancesOf(slice.Indices(d.Features.Width), landmarks)

	columnMeans, _ := distances.Moments(landmarkStrains)
	grandMean := stats.Mean(columnMeans)
	for i := range distances.Rows {
		row := distances.Row(i)
		rowExcess := stats.Mean(matrix.Convert[float64](row)) - grandMean
		for k := range row {
			row[k] = (row[k] - float32(columnMeans[k]+rowExcess)) / float32(1+grandMean)
		}
	}
	axes, _ := distances.Take(landmarkStrains).Principal(min(components, len(landmarks)))
	return axes.Times(distances.Transposed())
}
