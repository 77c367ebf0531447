package latent

import (
	"context"
	"io"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Model is a trained autoencoder and its preprocessing. It never changes, and is safe for concurrent use.
type Model struct {
	parts parts
}

// parts is the description in a model's file.
type parts struct {
	Domain  *frame.Domain  `json:"domain"`
	Network *autoenc.Model `json:"autoencoder"`
}

// newModel wraps a network, and measures how seldom the curves that it is given may be read.
func newModel(ctx context.Context, t *frame.Table, network *autoenc.Model, workers int) (*Model, error) {
	domain, err := t.Domain(slice.Indices(t.X.Rows), func(full, thinned matrix.Matrix) (float64, error) {
		before, err := network.Embed(ctx, full, workers)
		if err != nil {
			return 0, err
		}
		after, err := network.Embed(ctx, thinned, workers)
		if err != nil {
			return 0, err
		}
		return varianceRetained(matrix.Convert[float64](before.Data), matrix.Convert[float64](after.Data)), nil
	})
	if err != nil {
		return nil, err
	}
	return &Model{parts: parts{Domain: domain, Network: network}}, nil
}

// varianceRetained returns the share of some embeddings' sum of squares that a change to them leaves in place.
func varianceRetained(before, after []float64) float64 {
	shift := floats.Distance(before, after, 2) / floats.Norm(before, 2)
	return 1 - shift*shift
}

// Dim returns the length of an embedding.
func (m *Model) Dim() int { return m.parts.Network.Dim }

// Encoder returns the architecture.
func (m *Model) Encoder() learn.Encoder { return m.parts.Network.Encoder }

// Epochs returns how many were run, and whether any improved on PCA. If none did, the model is PCA.
func (m *Model) Epochs() (run int, improved bool) {
	return m.parts.Network.Epochs, m.parts.Network.Improved
}

// Embed applies the model to new curves, on the given number of goroutines, or zero for one per core.
// It fails if it can use none of them.
func (m *Model) Embed(ctx context.Context, set *curve.Set, how learn.Selection, workers int) (*Embedding, error) {
	t, err := m.parts.Domain.Admit(ctx, set, how, workers)
	if err != nil {
		return nil, err
	}
	return m.embed(ctx, t, workers)
}

// embed applies the model to rows that are in its frame.
func (m *Model) embed(ctx context.Context, t *frame.Table, workers int) (*Embedding, error) {
	network := m.parts.Network
	vectors, err := network.Embed(ctx, t.X, workers)
	if err != nil {
		return nil, err
	}
	restored, err := network.Reconstruct(ctx, t.X, workers)
	if err != nil {
		return nil, err
	}
	return &Embedding{
		Cases:     t.Cases,
		Columns:   t.Set.Columns,
		Channels:  t.Set.Channels,
		Transform: t.Transform,
		Dim:       m.Dim(),
		Notes:     t.Notes,
		table:     t,
		scaling:   network.Scaling,
		vectors:   vectors,
		restored:  restored,
	}, nil
}

// Save writes the model as a model.auxo file.
func (m *Model) Save(w io.Writer) error {
	f := modelfile.New(modelfile.Embedding, m.parts)
	m.parts.Domain.Save(f)
	m.parts.Network.Save(f)
	return f.Write(w)
}

// Load reads a model that Save wrote, in this release or an earlier one.
func Load(r io.Reader) (*Model, error) {
	f, p, err := modelfile.Open[parts](r, modelfile.Embedding)
	if err != nil {
		return nil, err
	}
	if err := p.Domain.Load(f); err != nil {
		return nil, err
	}
	if err := p.Network.Load(f, p.Domain.Points, len(p.Domain.Channels)); err != nil {
		return nil, err
	}
	return &Model{parts: p}, nil
}
