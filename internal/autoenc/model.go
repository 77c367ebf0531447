package autoenc

import (
	"context"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/kernel"
	"github.com/auxo-bio/auxo/internal/matrix"
	"github.com/auxo-bio/auxo/internal/modelfile"
	"github.com/auxo-bio/auxo/internal/nn"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/learn"
)

// Model is a trained autoencoder. A saved model's description holds it as JSON.
type Model struct {
	Shape
	// Epochs is how many were run. Improved is false when none helped, and the model is PCA.
	Epochs   int  `json:"epochs"`
	Improved bool `json:"improved"`

	Scaling matrix.Scaling `json:"-"`
	net     *network
	weights []float32
}

func (m *Model) tensor(name string) []float32 { return m.net.Tensor(name).Of(m.weights) }

// feed gives the scaled rows of x. In training, each is moved in time by a normal deviate whose spread
// is the given share of its length.
func (m *Model) feed(x matrix.Matrix, shift float64) []nn.Feed {
	return []nn.Feed{{Value: m.net.input, Fill: func(dst []float32, row int, rng *rand.Rand) {
		if src := x.Row(row); rng == nil || shift == 0 {
			copy(dst, src)
		} else {
			by, last := shift*float64(m.Points)*rng.NormFloat64(), float64(m.Points-1)
			for t := range m.Points {
				at := min(max(0, float64(t)+by), last)
				before := min(int(at), m.Points-2)
				share := float32(at - float64(before))
				for i := before * m.Inputs; i < (before+1)*m.Inputs; i++ {
					dst[i+(t-before)*m.Inputs] = src[i] + share*(src[i+m.Inputs]-src[i])
				}
			}
		}
		m.Scaling.Apply(dst)
	}}}
}

// Embed returns the embedding of each row.
func (m *Model) Embed(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	return m.net.Run(ctx, m.weights, m.feed(x, 0), stats.Indices(x.Rows), m.net.embedding, workers)
}

// Reconstruct returns each row as it comes back from its embedding.
func (m *Model) Reconstruct(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	y, err := m.net.Run(ctx, m.weights, m.feed(x, 0), stats.Indices(x.Rows), m.net.output, workers)
	m.Scaling.Undo(y.Data)
	return y, err
}

const tensorPrefix = "autoencoder"

// Save adds the model's tensors to a file.
func (m *Model) Save(f *modelfile.File) {
	f.PutScaling(tensorPrefix, m.Scaling)
	for _, t := range m.net.Tensors() {
		f.Put(tensorPrefix+"."+t.Name, t.Of(m.weights), t.Shape...)
	}
}

// Load completes a model that was read from a file's description, for rows of the given shape.
func (m *Model) Load(f *modelfile.File, points, inputs int) error {
	if m == nil || m.Points != points || m.Inputs != inputs || min(m.Dim, m.Channels, m.Depth) < 1 ||
		(learn.Network{Encoder: m.Encoder, Dims: []int{m.Dim}, Channels: m.Channels, Depth: m.Depth}).Check() != nil {
		return modelfile.ErrDamaged
	}
	m.net, m.Scaling = m.build(), f.Scaling(tensorPrefix, m.width())
	tensors := stats.Map(m.net.Tensors(), func(t nn.Tensor) []float32 { return f.Get(tensorPrefix+"."+t.Name, t.Shape...) })
	if f.Err() == nil {
		m.weights = kernel.Aligned(m.net.Size())
		for i, t := range m.net.Tensors() {
			copy(t.Of(m.weights), tensors[i])
		}
	}
	return f.Err()
}
