package boost

import (
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// NodeWidth is the length of a row of Nodes: its feature, With, value and samples. A first row of zeros
// keeps the table from being empty.
const NodeWidth = 4

// Renumber makes the model take only some features: those that are listed, and then those that it uses. It
// returns the longer list of their former numbers.
func (m *Model) Renumber(listed []int) []int {
	var splits []*int32
	for _, t := range m.Trees {
		for i, n := range t {
			if n.Feature >= 0 {
				splits = append(splits, &t[i].Feature)
				listed = append(listed, int(n.Feature))
			}
		}
	}
	places, listed := slice.Codes(listed)
	for k, place := range places[len(places)-len(splits):] {
		*splits[k] = int32(place)
	}
	return listed
}

// Nodes returns the trees' nodes as the rows of a table.
func (m *Model) Nodes() matrix.Matrix {
	data := make([]float32, NodeWidth)
	for _, t := range m.Trees {
		for _, n := range t {
			data = append(data, float32(n.Feature), float32(n.With), n.Value, float32(n.Samples))
		}
	}
	return matrix.Matrix{Rows: len(data) / NodeWidth, Width: NodeWidth, Data: data}
}

// SetNodes undoes Nodes, and reports whether they are whole trees on so many features.
func (m *Model) SetNodes(nodes matrix.Matrix, features int) bool {
	var t Tree
	var open []int32 // where the sides that are still to come must start
	for i := 1; i < nodes.Rows; i++ {
		row := nodes.Row(i)
		n := Node{Feature: int32(row[0]), With: int32(row[1]), Value: row[2], Samples: int32(row[3])}
		t = append(t, n)
		switch {
		case int(n.Feature) >= features:
			return false
		case n.Feature >= 0:
			open = append(open, n.With)
		case len(open) == 0: // this leaf ends the tree
			m.Trees = append(m.Trees, t)
			t = nil
		case int(open[len(open)-1]) != len(t):
			return false
		default:
			open = open[:len(open)-1]
		}
	}
	return t == nil
}
