// Package samerun tests whether numbered genes, such as group_1003, mean the same in two sets of genomes.
//
// If they do, new genomes are about as like the training strains as those are like other lineages. If they do not,
// at most the genes' frequencies agree, since numbers are given out roughly in order of frequency.
package samerun

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

const (
	// mostSampled is how many genomes of each set are compared with the landmarks, which bounds the time.
	mostSampled = 200
	// tiny stands in for a variance or a length of 0, which is to be divided by.
	tiny = 1e-9
)

// Shows reports whether the calls of new genomes show that their markers are those of the landmarks, which are
// training strains of the given lineages. Both matrices have a row for each marker, and a column for each genome.
func Shows(ctx context.Context, landmarks, fresh bitmat.Matrix, lineages []int, workers int) (bool, error) {
	r := newReference(landmarks)

	sampled := slice.Spaced(slice.Indices(landmarks.Width), mostSampled)
	ofOtherLineage := func(genome, landmark int) bool { return lineages[sampled[genome]] != lineages[landmark] }
	expected, err := r.compare(ctx, r.genomes.Take(sampled), ofOtherLineage, workers)
	if err != nil {
		return false, err
	}

	newGenomes := fresh.Transposed().Take(slice.Spaced(slice.Indices(fresh.Width), mostSampled))
	found, err := r.compare(ctx, newGenomes, func(int, int) bool { return true }, workers)
	if err != nil {
		return false, err
	}
	return r.isConvincing(found, expected), nil
}

// reference is the landmarks, ready to compare genomes with.
type reference struct {
	// genomes has a row for each landmark.
	genomes  bitmat.Matrix
	profiles []profile
	// centred has each marker's frequency among the landmarks, less the mean, and length is its Euclidean norm.
	centred []float64
	length  float64
}

// profile is what a genome's correlations need.
type profile struct {
	// present counts its markers.
	present float64
	// length is the Euclidean norm of its calls, once they are centred.
	length float64
	// typicality is the correlation of its calls with the markers' frequencies.
	typicality float64
}

func newReference(landmarks bitmat.Matrix) *reference {
	frequencies := slice.Map(landmarks.Rows, func(carriers bitmat.Row) float64 {
		return float64(carriers.Count()) / float64(landmarks.Width)
	})
	mean, sd := stat.PopMeanStdDev(frequencies, nil)
	r := &reference{
		genomes: landmarks.Transposed(),
		centred: slice.Map(frequencies, func(frequency float64) float64 { return frequency - mean }),
		length:  max(tiny, sd*math.Sqrt(float64(len(frequencies)))),
	}
	r.profiles = slice.Map(r.genomes.Rows, r.profileOf)
	return r
}

func (r *reference) markers() float64 { return float64(len(r.centred)) }

func (r *reference) profileOf(calls bitmat.Row) profile {
	present := float64(calls.Count())
	length := math.Sqrt(max(tiny, present*(1-present/r.markers())))
	product := 0.0
	for marker := range calls.Members() {
		product += r.centred[marker]
	}
	return profile{present: present, length: length, typicality: product / (length * r.length)}
}

// kinship returns the partial correlation of two genomes' calls, beyond what the frequencies explain.
// The distance is the number of markers in which they differ.
func (r *reference) kinship(a, b profile, distance float32) float64 {
	shared := (a.present + b.present - float64(distance)) / 2
	correlation := (shared - a.present*b.present/r.markers()) / (a.length * b.length)
	unexplained := (1 - a.typicality*a.typicality) * (1 - b.typicality*b.typicality)
	return (correlation - a.typicality*b.typicality) / math.Sqrt(max(tiny, unexplained))
}

// likeness is how like the landmarks each of some genomes is.
type likeness struct {
	typicality []float64
	// kinship is that with the closest landmark, and is at least 0.
	kinship []float64
}

// compare takes a row for each genome, and the test of which landmarks count as its possible kin.
func (r *reference) compare(
	ctx context.Context, genomes bitmat.Matrix, counts func(genome, landmark int) bool, workers int,
) (likeness, error) {
	distances, err := polygenic.Distances(ctx, genomes, r.genomes, workers)
	if err != nil {
		return likeness{}, err
	}
	var l likeness
	for i, calls := range genomes.Rows {
		own := r.profileOf(calls)
		closest := 0.0
		for k, landmark := range r.profiles {
			if counts(i, k) {
				closest = max(closest, r.kinship(own, landmark, distances.Row(i)[k]))
			}
		}
		l.typicality = append(l.typicality, own.typicality)
		l.kinship = append(l.kinship, closest)
	}
	return l, nil
}

// isConvincing weighs the likeness of new genomes against that which the landmarks have to other lineages. The new
// ones must be nearly as typical. They must also have clear kin, or else be clearly typical and have nearly as
// close kin.
func (r *reference) isConvincing(found, expected likeness) bool {
	const (
		// The upper quartile of the new genomes is judged, since many of them may truly be unlike the landmarks.
		upperQuartile = 0.75
		// nearly is the share of the landmarks' own likeness that new genomes must reach.
		nearly = 0.7
		// leastKinship holds however many markers there are, since linked genes make chance larger than it seems.
		leastKinship = 0.25
		// These are the standard errors by which each measure must exceed chance.
		kinshipMargin    = 2
		typicalityMargin = 3
		// Genomes are related, so that many of them count as no more than this many independent ones.
		mostIndependent = 4
	)
	// By chance, a correlation has this standard error, and the best among the landmarks is so many times that.
	noise := 1 / math.Sqrt(r.markers())
	bestByChance := math.Sqrt(2 * math.Log(float64(len(r.profiles))))
	independent := min(mostIndependent, float64(len(found.typicality)))

	typicality := stats.Quantile(found.typicality, upperQuartile)
	kinship := stats.Quantile(found.kinship, upperQuartile)

	nearlyAsTypical := typicality > stats.Median(expected.typicality)*nearly-noise
	nearlyAsClose := kinship > stats.Median(expected.kinship)*nearly
	clearKin := kinship > max(leastKinship, math.Tanh((bestByChance+kinshipMargin)*noise))
	clearlyTypical := stats.Mean(found.typicality) > typicalityMargin*noise/math.Sqrt(independent)
	return nearlyAsTypical && (clearKin || clearlyTypical && nearlyAsClose)
}
