// Package boost fits gradient-boosted regression trees to features that are present or absent, and
// explains their predictions.
package boost

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Options describe a model. With a Rate of 0.1 and the rest at zero, the trees are scikit-learn's.
type Options struct {
	Trees int
	Depth int
	// Rate is the share of its mean residual that a leaf adds.
	Rate float64
	// Penalty is added to the size of a leaf, which draws the value of a small one toward zero.
	Penalty float64
	// Least is the fewest samples in a leaf.
	Least int
	// Omit is the share of the samples that each tree does not see.
	Omit float64
	Seed uint64
	// Workers does not change the result.
	Workers int
}

// Node is a split, or a leaf if its Feature is negative. Samples that lack the feature go to the next
// node, and the others to With.
type Node struct {
	Feature int32
	With    int32
	// Value is what a leaf adds to the prediction, or by how much a split lowered the squared error.
	Value float32
	// Samples is how many the node was fitted to.
	Samples int32
}

// Tree has its root first.
type Tree []Node

// Model predicts Base plus a leaf of each tree.
type Model struct {
	Base  float64 `json:"base"`
	Trees []Tree  `json:"-"`
}

// Fit learns from some samples, which rise. y has a value for every sample of the index.
func Fit(ctx context.Context, x *bitmat.Index, samples []int, y []float64, o Options) (*Model, error) {
	m := &Model{Base: stats.Mean(slice.Pick(y, samples))}
	g := newGrower(x, samples, y, m.Base, o)
	defer g.team.Close()
	rng := rand.New(rand.NewPCG(o.Seed, 0))
	for range o.Trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m.Trees = append(m.Trees, g.next(rng))
	}
	return m, nil
}

// leaf returns the leaf that a sample reaches. x has a row for each feature.
func (t Tree) leaf(x []bitmat.Row, sample int) int32 {
	at := int32(0)
	for t[at].Feature >= 0 {
		if x[t[at].Feature].Has(sample) {
			at = t[at].With
		} else {
			at++
		}
	}
	return at
}

// Predict returns the prediction for each of some samples. x has a row for each feature.
func (m *Model) Predict(x []bitmat.Row, samples []int) []float64 {
	y := slice.Map(samples, func(int) float64 { return m.Base })
	for _, t := range m.Trees {
		for i, sample := range samples {
			y[i] += float64(t[t.leaf(x, sample)].Value)
		}
	}
	return y
}

// Mean returns a model that predicts the mean of some models' predictions, times a weight.
func Mean(models []*Model, weight float64) *Model {
	mean := &Model{}
	share := weight / float64(len(models))
	for _, m := range models {
		mean.Base += share * m.Base
		for _, t := range m.Trees {
			mean.Trees = append(mean.Trees, t.scaled(float32(share)))
		}
	}
	return mean
}

// scaled returns a copy of the tree, with each leaf's value times a factor.
func (t Tree) scaled(factor float32) Tree {
	scaled := slices.Clone(t)
	for i, n := range scaled {
		if n.Feature < 0 {
			scaled[i].Value *= factor
		}
	}
	return scaled
}

// First returns the model as it was after so many trees.
func (m *Model) First(trees int) *Model {
	return &Model{Base: m.Base, Trees: m.Trees[:trees]}
}

// Importance returns each feature's share of the fall in squared error.
func (m *Model) Importance() map[int]float64 {
	shares := map[int]float64{}
	total := 0.0
	for _, t := range m.Trees {
		for _, n := range t {
			if n.Feature >= 0 {
				shares[int(n.Feature)] += float64(n.Value)
				total += float64(n.Value)
			}
		}
	}
	for f := range shares {
		shares[f] /= total
	}
	return shares
}
