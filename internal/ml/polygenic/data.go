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
	// Index holds every feature, and commoner those that can fill a leaf of the ensemble's trees.
	Index, commoner func() *bitmat.Index
}

// NewData takes genomes whose distances are to the landmarks.
func NewData(g Genomes, landmarks []int, workers int) *Data {
	index := func(least int) func() *bitmat.Index {
		return sync.OnceValue(func() *bitmat.Index { return bitmat.NewIndex(g.Features, least, workers) })
	}
	d := &Data{g, landmarks, index(1), index(leastLeaf(g.Features.Width))}
	if leastLeaf(g.Features.Width) == 1 {
		d.commoner = d.Index
	}
	return d
}

// Distances returns the Hamming distance from each row of one matrix to each of another's.
func Distances(ctx context.Context, from, to bitmat.Matrix, workers int) (matrix.Matrix, error) {
	const together = 16 // rows that stay in the cache while the others pass
	distances, sizes := matrix.New(len(from.Rows), len(to.Rows)), slice.Map(to.Rows, bitmat.Row.Count)
	parts := slices.Collect(slices.Chunk(slice.Indices(len(from.Rows)), together))
	return distances, parallel.Do(ctx, workers, len(parts), func(p int) {
		own := slice.Map(slice.Pick(from.Rows, parts[p]), bitmat.Row.Count)
		for j, other := range to.Rows {
			for k, i := range parts[p] {
				distances.Row(i)[j] = float32(own[k] + sizes[j] - 2*from.Rows[i].Shared(other))
			}
		}
	})
}

// among returns the places of the landmarks that are among some strains, which rise.
func (d *Data) among(strains []int) []int {
	return slice.Keep(slice.Indices(len(d.Landmarks)), func(k int) bool {
		_, found := slices.BinarySearch(strains, d.Landmarks[k])
		return found
	})
}

// part returns the distances from some strains to some landmarks.
func (g Genomes) part(strains, landmarks []int) matrix.Matrix {
	part := matrix.New(len(strains), len(landmarks))
	for i, strain := range strains {
		copy(part.Row(i), slice.Pick(g.Distances.Row(strain), landmarks))
	}
	return part
}

// Reduced returns data whose features say where each strain lies along the first principal components of
// some strains, in 32 steps. Hamming distances are squared Euclidean ones, so they give the components.
func (d *Data) Reduced(strains []int, components int) *Data {
	const steps = 32
	all, landmarks := slice.Indices(d.Features.Width), d.among(strains)
	distances := d.part(all, landmarks)
	mean, _ := distances.Moments(slice.Pick(d.Landmarks, landmarks))
	typical := stats.Mean(mean)
	for i := range distances.Rows {
		row := distances.Row(i)
		level := stats.Mean(matrix.Convert[float64](row)) - typical
		for k := range row {
			row[k] = (row[k] - float32(mean[k]+level)) / float32(1+typical)
		}
	}
	axes, _ := distances.Take(slice.Pick(d.Landmarks, landmarks)).Principal(min(components, len(landmarks)))
	scores, features := axes.Times(distances.Transposed()), bitmat.Matrix{Width: len(all)}
	for k := range scores.Rows {
		score := matrix.Convert[float64](scores.Row(k))
		for step := 1.0; step < steps; step++ {
			threshold := stats.Quantile(slice.Pick(score, strains), step/steps)
			features.Rows = append(features.Rows, bitmat.Of(len(all), slice.Keep(all, func(i int) bool { return score[i] > threshold })))
		}
	}
	return NewData(Genomes{features, d.Distances}, d.Landmarks, 1)
}
