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

// feed gives the network the scaled rows of x.
func (m *Model) feed(x matrix.Matrix) []nn.Feed {
	fill := func(dst []float32, row int, _ *rand.Rand) {
		copy(dst, x.Row(row))
		m.Scaling.Apply(dst)
	}
	return []nn.Feed{{Value: m.net.Curves, Fill: fill}}
}

// variedFeed is like feed, but varies each row at random while the network learns.
func (m *Model) variedFeed(x matrix.Matrix) []nn.Feed {
	unvaried := m.feed(x)[0]
	fill := func(dst []float32, row int, rng *rand.Rand) {
		if rng == nil {
			unvaried.Fill(dst, row, nil)
			return
		}
		m.vary(dst, x.Row(row), rng)
	}
	return []nn.Feed{{Value: m.net.Curves, Fill: fill}}
}

// vary scales a row as another culture might have given it: a little earlier or later, faster or
// slower, and nearer to the mean curve or further from it.
func (m *Model) vary(dst, src []float32, rng *rand.Rand) {
	// These are standard deviations. That of the shift is a share of the run.
	const (
		shiftSD = 0.015
		speedSD = 0.04
		gainSD  = 0.2
	)
	last := float64(m.Points - 1)
	// Time is stretched about a third of the way through the run.
	pivot := last / 3
	shiftedPivot := pivot + shiftSD*last*rng.NormFloat64()
	speed := 1 + speedSD*rng.NormFloat64()
	gain := float32(1 + gainSD*rng.NormFloat64())

	for t := range m.Points {
		at := min(max(0, shiftedPivot+speed*(float64(t)-pivot)), last)
		before := min(int(at), m.Points-2)
		share := float32(at - float64(before))
		from := src[before*m.Inputs:]
		for c := range m.Inputs {
			dst[t*m.Inputs+c] = from[c] + share*(from[c+m.Inputs]-from[c])
		}
	}
	m.Scaling.Apply(dst)
	for i := range dst {
		dst[i] *= gain
	}
}

// Embed returns the embedding of each row.
func (m *Model) Embed(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	return m.net.Run(ctx, m.weights, m.feed(x), slice.Indices(x.Rows), m.net.embedding, workers)
}

// Encode returns the code of each row, which has about unit variance in each direction.
func (m *Model) Encode(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	return m.net.Run(ctx, m.weights, m.feed(x), slice.Indices(x.Rows), m.net.code, workers)
}

// Decode returns the row of each code.
func (m *Model) Decode(ctx context.Context, codes matrix.Matrix, workers int) (matrix.Matrix, error) {
	feeds := []nn.Feed{nn.RowsOf(m.net.code, codes)}
	y, err := m.net.Run(ctx, m.weights, feeds, slice.Indices(codes.Rows), m.net.output, workers)
	m.Scaling.Undo(y.Data)
	return y, err
}

// Reconstruct returns each row as it comes back from its embedding.
func (m *Model) Reconstruct(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	y, err := m.net.Run(ctx, m.weights, m.feed(x), slice.Indices(x.Rows), m.net.output, workers)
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
	m.net = m.Build()
	m.Scaling = f.Scaling(tensorPrefix, m.width())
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
	err := gob.NewEncoder(&content).Encode(stored{
		Shape:    m.Shape,
		Epochs:   m.Epochs,
		Improved: m.Improved,
		Scaling:  m.Scaling,
		Weights:  m.weights,
	})
	return content.Bytes(), err
}

// GobDecode undoes GobEncode.
func (m *Model) GobDecode(content []byte) error {
	var s stored
	if err := gob.NewDecoder(bytes.NewReader(content)).Decode(&s); err != nil {
		return err
	}
	*m = Model{
		Shape:    s.Shape,
		Epochs:   s.Epochs,
		Improved: s.Improved,
		Scaling:  s.Scaling,
		net:      s.Build(),
		weights:  s.Weights,
	}
	return nil
}
