package classify

import (
	"context"
	"fmt"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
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
	// Trees is levels, changes and times of each curve. It alone is given to extra trees, and not to a support vector
	// machine. The trees also learn from copies of the curves as another day or reader might give them.
	Trees
)

// String returns the source as the tables spell it.
func (s Source) String() string { return [...]string{"curves", "traits", "embedding", "trees"}[s] }

// Representation is a source, and the count of numbers that it gives.
type Representation struct {
	Source Source `json:"source"`
	Dim    int    `json:"dim"`
}

// String names the representation within a sentence.
func (r Representation) String() string {
	switch r.Source {
	case Curves:
		return "whole curves"
	case Traits:
		return "simple traits"
	case Trees:
		return "shapes, by extra trees"
	default:
		return fmt.Sprintf("an embedding of dimension %d", r.Dim)
	}
}

// width returns the count of numbers that the source gives. Only an embedding needs the network.
func (s Source) width(f *frame.Frame, network *autoenc.Model) int {
	switch s {
	case Curves:
		return f.Width()
	case Traits:
		return traitCount * len(f.Channels)
	case Trees:
		return featureCount(f)
	default:
		return network.Dim
	}
}

// represent returns the representation of each of the frame's rows. Only an embedding needs the network.
func (s Source) represent(
	ctx context.Context, f *frame.Frame, network *autoenc.Model, x matrix.Matrix, workers int,
) (matrix.Matrix, error) {
	switch s {
	case Curves:
		return x, nil
	case Traits:
		return traits(f, x), nil
	case Trees:
		return features(f, x), nil
	default:
		return network.Embed(ctx, x, workers)
	}
}
