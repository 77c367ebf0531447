package nn

import (
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
)

// Save adds weights to a file, under names that start with the prefix.
func (n *Net) Save(f *modelfile.File, prefix string, weights []float32) {
	for _, t := range n.Tensors() {
		f.Put(prefix+"."+t.Name, t.Of(weights), t.Shape...)
	}
}

// Load returns the weights that Save added, or nil if the file fails.
func (n *Net) Load(f *modelfile.File, prefix string) []float32 {
	tensors := make([][]float32, len(n.Tensors()))
	for i, t := range n.Tensors() {
		tensors[i] = f.Get(prefix+"."+t.Name, t.Shape...)
	}
	if f.Err() != nil {
		return nil
	}
	weights := kernel.Aligned(n.Size())
	for i, t := range n.Tensors() {
		copy(t.Of(weights), tensors[i])
	}
	return weights
}
