// Package forest trains extremely randomised trees (Geurts, Ernst and Wehenkel, 2006) that vote on a class.
package forest

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Samples are what a forest learns from.
type Samples struct {
	// Features has a row for each feature, and a column for each sample.
	Features matrix.Matrix
	// Classes has each sample's class, from 0 to Count-1.
	Classes []int
	Count   int
	// Used lists the samples to learn from. There must be one.
	Used []int
}

// Options are the options of Fit.
type Options struct {
	Trees int
	Seed  uint64
	// Workers does not change the result.
	Workers int
}

// Forest is some trees. It never changes, and is safe for concurrent use.
type Forest struct {
	classes int
	trees   []tree
}

// tree has its root first, and each node before its children.
type tree []node

// leaf is the feature of a node that has no children.
const leaf = -1

// node sends a sample to its first child if the feature is at most the threshold, and else to the node after that.
type node struct {
	feature   int32
	threshold float32
	// next is the index of the first child or, in a leaf, the class.
	next int32
}

// Fit grows each tree until its leaves have one class each.
func Fit(ctx context.Context, s Samples, o Options) (*Forest, error) {
	f := &Forest{classes: s.Count, trees: make([]tree, o.Trees)}
	err := parallel.DoWith(ctx, o.Workers, o.Trees, func() func(int) {
		g := newGrower(s)
		return func(i int) { f.trees[i] = g.grow(o.Seed, i) }
	})
	return f, err
}

// Votes returns, for each row of features, the share of the trees that name each class.
func (f *Forest) Votes(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	// A block of rows goes through each tree together, so that the tree is read from memory once for them all.
	const blockRows = 64
	votes := matrix.New(x.Rows, f.classes)
	share := 1 / float32(len(f.trees))
	blocks := (x.Rows + blockRows - 1) / blockRows
	err := parallel.Do(ctx, workers, blocks, func(block int) {
		for _, t := range f.trees {
			for row := block * blockRows; row < min(x.Rows, (block+1)*blockRows); row++ {
				votes.Row(row)[t.classOf(x.Row(row))] += share
			}
		}
	})
	return votes, err
}

func (t tree) classOf(features []float32) int32 {
	n := t[0]
	for n.feature != leaf {
		child := n.next
		if features[n.feature] > n.threshold {
			child++
		}
		n = t[child]
	}
	return n.next
}

// A model's file has the nodes of all the trees end to end, and the number of nodes in each tree.
const (
	nodesTensor = "forest.nodes"
	sizesTensor = "forest.sizes"
	nodeFields  = 3
)

// Save adds the forest's tensors to a file.
func (f *Forest) Save(file *modelfile.File) {
	var fields []float32
	for _, n := range slices.Concat(f.trees...) {
		fields = append(fields, float32(n.feature), n.threshold, float32(n.next))
	}
	file.Put(nodesTensor, fields, len(fields)/nodeFields, nodeFields)
	file.Put(sizesTensor, slice.Map(f.trees, func(t tree) float32 { return float32(len(t)) }), len(f.trees), 1)
}

// Load reads what Save wrote, for samples of so many features and classes.
func Load(file *modelfile.File, features, classes int) (*Forest, error) {
	fields := file.Matrix(nodesTensor, nodeFields)
	sizes := file.Matrix(sizesTensor, 1)
	if err := file.Err(); err != nil {
		return nil, err
	}
	var nodes []node
	for row := range slices.Chunk(fields.Data, nodeFields) {
		nodes = append(nodes, node{feature: int32(row[0]), threshold: row[1], next: int32(row[2])})
	}
	f := &Forest{classes: classes}
	for _, stored := range sizes.Data {
		size := int(stored)
		if size < 1 || size > len(nodes) || !tree(nodes[:size]).isSound(features, classes) {
			return nil, modelfile.ErrDamaged
		}
		f.trees = append(f.trees, nodes[:size])
		nodes = nodes[size:]
	}
	return f, nil
}

// isSound reports whether every path through a tree that was read from a file ends at one of the classes.
func (t tree) isSound(features, classes int) bool {
	for i, n := range t {
		feature, next := int(n.feature), int(n.next)
		isLeaf := feature == leaf && next >= 0 && next < classes
		isFork := feature >= 0 && feature < features && next > i && next+1 < len(t)
		if !isLeaf && !isFork {
			return false
		}
	}
	return true
}
