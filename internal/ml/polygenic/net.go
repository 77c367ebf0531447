package polygenic

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/ml/nn"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// netInputs is the most features that a network takes. With all of a pangenome's, a step would cost a
// hundred times as much.
const netInputs = 512

// Shape describes a feed-forward network.
type Shape struct {
	Layers  int  `json:"layers"`
	Width   int  `json:"width"`
	Dropout bool `json:"dropout"`
	// Skip adds the first hidden layer's output to the last's.
	Skip bool `json:"skip"`
}

func (s Shape) String() string {
	return fmt.Sprintf("%d layers of %d, dropout %t, skip %t", s.Layers, s.Width, s.Dropout, s.Skip)
}

// Network is the mean of several runs of one shape.
type Network struct {
	Shape
	Features []int `json:"features"`
	// Inputs has what each feature gives the network if it is absent, and if it is present.
	Inputs [][2]float32 `json:"inputs"`
	// Scale undoes the standardisation of the trait.
	Scale   Scale `json:"scale"`
	Runs    int   `json:"runs"`
	weights [][]float32
}

// The places in each of a Network's Inputs.
const (
	absent  = 0
	present = 1
)

type graph struct {
	nn.Net
	in     nn.Value
	out    nn.Value
	target nn.Value
}

func (n *Network) build() *graph {
	const dropoutShare = 0.2
	g := &graph{}
	g.in = g.Input(1, len(n.Features))
	g.target = g.Input(1, 1)
	hidden := []nn.Value{g.in}
	for layer := range n.Layers {
		h := g.Dense(hidden[layer], nn.Layer{Name: fmt.Sprint("hidden", layer), Width: n.Width, Leaky: true})
		if n.Dropout {
			h = g.Dropout(h, dropoutShare)
		}
		hidden = append(hidden, h)
	}
	last := hidden[n.Layers]
	if n.Skip {
		last = g.Add(last, hidden[1])
	}
	g.out = g.Dense(last, nn.Layer{Name: "output", Width: 1})
	g.SquaredError(g.out, g.target, []float32{1})
	return g
}

func (n *Network) inputs(x []bitmat.Row, strains []int) matrix.Matrix {
	m := matrix.New(len(strains), len(n.Features))
	for k, f := range n.Features {
		for i, strain := range strains {
			if x[f].Has(strain) {
				m.Row(i)[k] = n.Inputs[k][present]
			} else {
				m.Row(i)[k] = n.Inputs[k][absent]
			}
		}
	}
	return m
}

func (g *graph) run(weights []float32, x matrix.Matrix, rows []int) []float64 {
	feeds := []nn.Feed{nn.RowsOf(g.in, x)}
	y, _ := g.Run(context.Background(), weights, feeds, rows, g.out, 1) // it fails only if its context ends
	return matrix.Convert[float64](y.Data)
}

func (n *Network) predict(x []bitmat.Row, strains []int) []float64 {
	g := n.build()
	inputs := n.inputs(x, strains)
	mean := make([]float64, len(strains))
	for _, weights := range n.weights {
		floats.AddScaled(mean, 1/float64(len(n.weights)), g.run(weights, inputs, slice.Indices(len(strains))))
	}
	return slice.Map(mean, n.Scale.value)
}
