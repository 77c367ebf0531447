package svm

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Samples are rows and their classes, from 0 to Count-1. A class may have no rows.
type Samples struct {
	X       matrix.Matrix
	Classes []int
	Count   int
}

// Machine has a decision for each class. A saved model's description holds it as JSON.
type Machine struct {
	Kernel
	Cost    float64 `json:"cost"`
	Classes int     `json:"classes"`

	// support has the support vectors as its columns.
	support matrix.Matrix
	// weights has a row for each support vector, and like bias a column for each decision that is computed.
	weights matrix.Matrix
	bias    []float32
}

// computedDecisions returns how many decisions are computed. With two classes, the second is minus the first.
func computedDecisions(classes int) int {
	if classes == 2 {
		return 1
	}
	return classes
}

// A solver's effort is its most steps for each sample. Only a cost that is far too high for the data
// takes more, and a search need not wait for that.
const (
	searchEffort = 20
	fullEffort   = 500
)

// extraSamples are counted on top of the real ones, so that a small problem gets steps enough.
const extraSamples = 100

// Train returns the machine for a kernel and a cost.
func Train(ctx context.Context, s Samples, k Kernel, cost float64, workers int) (*Machine, error) {
	machines, err := trainPath(ctx, s, k, []float64{cost}, fullEffort, workers)
	if err != nil {
		return nil, err
	}
	machines[0].prune()
	return machines[0], nil
}

// trainPath returns a machine for each of the costs, which must rise.
func trainPath(ctx context.Context, s Samples, k Kernel, costs []float64, effort, workers int) ([]*Machine, error) {
	n := s.X.Rows
	columns := s.X.Transposed()
	gaps := matrix.New(n, n)
	err := parallel.Do(ctx, workers, n, func(i int) { k.gaps(gaps.Row(i), s.X.Row(i), columns) })
	if err != nil {
		return nil, err
	}
	outputs := computedDecisions(s.Count)
	machines := make([]*Machine, len(costs))
	for i, cost := range costs {
		machines[i] = &Machine{
			Kernel:  k,
			Cost:    cost,
			Classes: s.Count,
			support: columns,
			weights: matrix.New(n, outputs),
			bias:    make([]float32, outputs),
		}
	}
	maxSteps := effort * (extraSamples + n)
	err = parallel.DoWith(ctx, workers, outputs, func() func(int) {
		solver := newSolver(gaps)
		return func(class int) {
			solver.reset(s.Classes, class)
			for _, m := range machines {
				m.bias[class] = solver.solve(ctx, m.Cost, maxSteps)
				for i, c := range solver.coefficients {
					m.weights.Row(i)[class] = float32(-c)
				}
			}
		}
	})
	return machines, err
}

// Decide returns the decision of each class for each row: above zero on the class's own side.
func (m *Machine) Decide(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	all, err := decide(ctx, []*Machine{m}, x, workers)
	return all[0], err
}

// blockRows is how many rows are decided at once, so that they share one reading of the weights.
const blockRows = 24

// decide is Decide for machines that were trained together, and so share their gaps.
func decide(ctx context.Context, machines []*Machine, x matrix.Matrix, workers int) ([]matrix.Matrix, error) {
	first := machines[0]
	vectors := first.support.Width
	all := slice.Map(machines, func(m *Machine) matrix.Matrix { return matrix.New(x.Rows, m.Classes) })
	blocks := (x.Rows + blockRows - 1) / blockRows
	err := parallel.DoWith(ctx, workers, blocks, func() func(int) {
		gaps := matrix.New(blockRows, vectors)
		return func(block int) {
			start := block * blockRows
			rows := min(blockRows, x.Rows-start)
			for i := range rows {
				first.gaps(gaps.Row(i), x.Row(start+i), first.support)
			}
			for i, m := range machines {
				out := all[i].Slice(start, start+rows).Data
				gapRows := kernel.Rows(gaps.Data, vectors)
				kernel.Best().Gemm(out, m.bias, gapRows, m.weights.Data, rows, len(m.bias), vectors)
				if m.Classes != 2 {
					continue
				}
				// Each row's one decision is spread to two. Going backward overwrites none that is still needed.
				for row := rows - 1; row >= 0; row-- {
					out[2*row], out[2*row+1] = out[row], -out[row]
				}
			}
		}
	})
	return all, err
}

// prune drops the training rows that no decision uses. It keeps the first, so that a machine is never empty.
func (m *Machine) prune() {
	nonzero := func(weight float32) bool { return weight != 0 }
	used := slice.Keep(slice.Indices(m.weights.Rows), func(i int) bool {
		return i == 0 || slices.ContainsFunc(m.weights.Row(i), nonzero)
	})
	m.support = m.support.Transposed().Take(used).Transposed()
	m.weights = m.weights.Take(used)
}

// Save adds the machine's tensors to a file.
func (m *Machine) Save(f *modelfile.File) {
	f.PutMatrix("svm.support", m.support.Transposed())
	f.PutMatrix("svm.weights", m.weights)
	f.Put("svm.bias", m.bias, len(m.bias))
}

// Load completes a machine that was read from a file's description, for rows of the given width.
func (m *Machine) Load(f *modelfile.File, width, classes int) error {
	if m == nil || m.Kind < Linear || m.Kind > Laplacian || m.Gamma <= 0 || m.Classes != classes || classes < 2 {
		return modelfile.ErrDamaged
	}
	support := f.Matrix("svm.support", width)
	m.weights = f.Matrix("svm.weights", computedDecisions(classes))
	m.bias = f.Get("svm.bias", computedDecisions(classes))
	f.Check(m.weights.Rows == support.Rows)
	if f.Err() == nil {
		m.support = support.Transposed()
	}
	return f.Err()
}
