package autoenc

import (
	"bytes"
	"context"
	"encoding/gob"
	"math/rand/v2"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Model is a trained autoencoder. A saved model's description holds it as JSON.
type Model struct {
	Shape
	// Epochs is how many were run. Improved is false when none helped, and the model is PCA.
	Epochs   int  `json:"epochs"`
	Improved bool `json:"improved"`

	Scaling matrix.Scaling `json:"-"`
	net     *Network
	weights []float32
}

func (m *Model) tensor(name string) []float32 { return m.net.Tensor(name).Of(m.weights) }

// feed gives the scaled rows of x, varied in training if asked.
func (m *Model) feed(x matrix.Matrix, varied bool) []nn.Feed {
	return []nn.Feed{{Value: m.net.Curves, Fill: func(dst []float32, row int, rng *rand.Rand) {
		if varied && rng != nil {
			m.vary(dst, x.Row(row), rng)
			return
		}
		copy(dst, x.Row(row))
		m.Scaling.Apply(dst)
	}}}
}

// vary scales a row as another culture might have given it: a little earlier or later, faster or
// slower, and nearer to the mean curve or further from it.
func (m *Model) vary(dst, src []float32, rng *rand.Rand) {
	const shift, stretch, gain = 0.015, 0.04, 0.2 // standard deviations, the first as a share of the run
	last := float64(m.Points - 1)
	pivot, speed, size := last/3+shift*last*rng.NormFloat64(), 1+stretch*rng.NormFloat64(), float32(1+gain*rng.NormFloat64())
	for t := range m.Points {
		at := min(max(0, pivot+speed*(float64(t)-last/3)), last)
		before := min(int(at), m.Points-2)
		share, from := float32(at-float64(before)), src[before*m.Inputs:]
		for c := range m.Inputs {
			dst[t*m.Inputs+c] = from[c] + share*(from[c+m.Inputs]-from[c])
		}
	}
	m.Scaling.Apply(dst)
	for i := range dst {
		dst[i] *= size
	}
}

// Embed returns the embedding of each row.
func (m *Model) Embed(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	return m.net.Run(ctx, m.weights, m.feed(x, false), slice.Indices(x.Rows), m.net.embedding, workers)
}

// Encode returns the code of each row, which has about unit variance in each direction.
func (m *Model) Encode(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	return m.net.Run(ctx, m.weights, m.feed(x, false), slice.Indices(x.Rows), m.net.code, workers)
}

// Decode returns the row of each code.
func (m *Model) Decode(ctx context.Context, codes matrix.Matrix, workers int) (matrix.Matrix, error) {
	y, err := m.net.Run(ctx, m.weights, []nn.Feed{nn.RowsOf(m.net.code, codes)}, slice.Indices(codes.Rows), m.net.output, workers)
	m.Scaling.Undo(y.Data)
	return y, err
}

// Reconstruct returns each row as it comes back from its embedding.
func (m *Model) Reconstruct(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	y, err := m.net.Run(ctx, m.weights, m.feed(x, false), slice.Indices(x.Rows), m.net.output, workers)
	m.Scaling.Undo(y.Data)
	return y, err
}

const tensorPrefix = "autoencoder"

// Save adds the model's tensors to a file.
func (m *Model) Save(f *modelfile.File) {
	f.PutScaling(tensorPrefix, m.Scaling)
	m.net.Save(f, tensorPrefix, m.weights)
}

// Load completes a model that was read from a file's description, for rows of the given shape.
func (m *Model) Load(f *modelfile.File, points, inputs int) error {
	if m == nil || !m.sound(points, inputs) {
		return modelfile.ErrDamaged
	}
	m.net, m.Scaling = m.Build(), f.Scaling(tensorPrefix, m.width())
	m.weights = m.net.Load(f, tensorPrefix)
	return f.Err()
}

// stored is a model as a task's result.
type stored struct {
	Shape
	Epochs   int
	Improved bool
	Scaling  matrix.Scaling
	Weights  []float32
}

// GobEncode lets one process hand the model to another of the same build.
func (m *Model) GobEncode() ([]byte, error) {
	var content bytes.Buffer
	err := gob.NewEncoder(&content).Encode(stored{m.Shape, m.Epochs, m.Improved, m.Scaling, m.weights})
	return content.Bytes(), err
}

// GobDecode undoes GobEncode.
func (m *Model) GobDecode(content []byte) error {
	var s stored
	if err := gob.NewDecoder(bytes.NewReader(content)).Decode(&s); err != nil {
		return err
	}
	*m = Model{s.Shape, s.Epochs, s.Improved, s.Scaling, s.Build(), s.Weights}
	return nil
}
