package classify

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// Source is what a classifier is given of each sample. Saved models hold its number.
type Source int

// The sources.
const (
	// Curves is the whole transformed curves.
	Curves Source = iota
	// Traits is a few simple measures of each curve.
	Traits
	// Embedding is an autoencoder's.
	Embedding
)

func (s Source) String() string { return [...]string{"curves", "traits", "embedding"}[s] }

// Representation is a source, and the count of numbers that it gives.
type Representation struct {
	Source Source `json:"source"`
	Dim    int    `json:"dim"`
}

func (r Representation) String() string {
	switch r.Source {
	case Curves:
		return "whole curves"
	case Traits:
		return "simple traits"
	default:
		return fmt.Sprintf("an embedding of dimension %d", r.Dim)
	}
}

// width returns the representation's Dim as the frame and, for an embedding, the network make it.
func (s Source) width(f *frame.Frame, network *autoenc.Model) int {
	switch s {
	case Curves:
		return f.Width()
	case Traits:
		return traitCount * len(f.Channels)
	default:
		return network.Dim
	}
}

// of returns the representation of each of the frame's rows.
func (s Source) of(ctx context.Context, f *frame.Frame, network *autoenc.Model, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	switch s {
	case Curves:
		return x, nil
	case Traits:
		return traits(f, x), nil
	default:
		return network.Embed(ctx, x, workers)
	}
}

// space is the linear map from a representation to where the machine measures distances.
type space struct {
	scaling matrix.Scaling
	// whitening is empty for whole curves, which are too long to estimate it for.
	whitening matrix.Matrix
}

// maxWhitened bounds the cubic cost of whitening, which only the traits of many channels pass.
const maxWhitened = 256

func (r Representation) whitened() bool { return r.Source != Curves && r.Dim <= maxWhitened }

func (s space) apply(x matrix.Matrix) matrix.Matrix {
	if x = s.scaling.Scaled(x); s.whitening.Rows > 0 {
		return x.Times(s.whitening)
	}
	return x
}

// newSpace learns from the given rows of a representation.
func (r Representation) newSpace(t *frame.Table, x matrix.Matrix, rows []int, replicates validate.Partition) space {
	if r.Source == Curves {
		return space{scaling: t.Scaling(rows)}
	}
	mean, variance := x.Moments(rows)
	if r.Source == Embedding { // its components keep their proportions
		variance = slices.Repeat([]float64{stats.Mean(variance)}, len(variance))
	}
	s := space{scaling: matrix.NewScaling(mean, variance)}
	if r.whitened() {
		s.whitening = whitening(s.scaling.Scaled(x.Take(rows)), replicates.Among(rows))
	}
	return s
}

// whitening returns the symmetric map that shrinks the directions in which replicates differ, so that
// a distance counts what tells samples apart. It overwrites x. The fewer the replicates, the nearer it
// is to doing nothing.
func whitening(x matrix.Matrix, replicates validate.Partition) matrix.Matrix {
	for _, members := range replicates.Members() {
		mean, _ := x.Moments(members)
		centring := matrix.NewScaling(mean, make([]float64, x.Width))
		for _, i := range members {
			centring.Apply(x.Row(i))
		}
	}
	axes, noise := x.Cross(x).Eigen()
	usual := stats.Mean(noise)
	shrinkage := max(0.1, float64(x.Width)/float64(x.Width+x.Rows-replicates.Count))
	scaled := matrix.New(x.Width, x.Width)
	for k, v := range noise {
		factor := 1.0
		if usual > 0 {
			factor = 1 / math.Sqrt(shrinkage+(1-shrinkage)*max(0, v)/usual)
		}
		for c, v := range axes.Row(k) {
			scaled.Row(k)[c] = float32(factor) * v
		}
	}
	return axes.Cross(scaled)
}
