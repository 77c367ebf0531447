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
type Model struct{ parts parts }

// parts is the description in a model's file.
type parts struct {
	Domain  *frame.Domain  `json:"domain"`
	Network *autoenc.Model `json:"autoencoder"`
}

func newModel(ctx context.Context, table *frame.Table, network *autoenc.Model, workers int) (*Model, error) {
	domain, err := table.Domain(slice.Indices(table.X.Rows), func(full, thinned matrix.Matrix) (float64, error) {
		z, err := network.Embed(ctx, full, workers)
		if err != nil {
			return 0, err
		}
		moved, err := network.Embed(ctx, thinned, workers)
		before, after := matrix.Convert[float64](z.Data), matrix.Convert[float64](moved.Data)
		shift := floats.Distance(before, after, 2) / floats.Norm(before, 2)
		return 1 - shift*shift, err
	})
	return &Model{parts{domain, network}}, err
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
	table, err := m.parts.Domain.Admit(ctx, set, how, workers)
	if err != nil {
		return nil, err
	}
	return m.embed(ctx, table, workers)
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
	return &Model{p}, nil
}
