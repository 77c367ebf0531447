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

// Kind is a family of kernels. Saved models hold its number.
type Kind int

// The kernels.
const (
	// Linear is 2γ x·y.
	Linear Kind = iota
	// RBF is exp(-γ Σ(x-y)²).
	RBF
	// Laplacian is exp(-γ Σ|x-y|), which a few spikes in a curve disturb less.
	Laplacian
)

func (k Kind) String() string { return [...]string{"linear", "RBF", "Laplacian"}[k] }

func (k Kind) metric() matrix.Metric {
	if k == Laplacian {
		return matrix.Absolute
	}
	return matrix.Squared
}

// Kernel is a measure of likeness.
type Kernel struct {
	Kind  Kind    `json:"kind"`
	Gamma float64 `json:"gamma"`
}

// gaps sets dst to the gap from a row to each column of others.
func (k Kernel) gaps(dst, row []float32, others matrix.Matrix) {
	k.Kind.metric().Distances(dst, row, others)
	for i, distance := range dst {
		switch x := k.Gamma * float64(distance); {
		case k.Kind == Linear:
			dst[i] = float32(min(x, 1e20))
		case x > 17: // past the precision of a float32
			dst[i] = 1
		default:
			dst[i] = float32(1 - kernel.Exp(-x))
		}
	}
}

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

	// support has the support vectors as its columns. weights has a row for each, and like bias a
	// column for each decision that is computed.
	support, weights matrix.Matrix
	bias             []float32
}

// solved returns how many decisions are computed. With two classes, the second is minus the first.
func solved(classes int) int {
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
	n, outputs := s.X.Rows, solved(s.Count)
	gaps, columns := matrix.New(n, n), s.X.Transposed()
	if err := parallel.Do(ctx, workers, n, func(i int) { k.gaps(gaps.Row(i), s.X.Row(i), columns) }); err != nil {
		return nil, err
	}
	machines := slice.Map(costs, func(cost float64) *Machine {
		return &Machine{k, cost, s.Count, columns, matrix.New(n, outputs), make([]float32, outputs)}
	})
	return machines, parallel.DoWith(ctx, workers, outputs, func() func(int) {
		solver := newSolver(gaps)
		return func(class int) {
			solver.reset(s.Classes, class)
			for _, m := range machines {
				m.bias[class] = solver.solve(ctx, m.Cost, effort*(100+n))
				for i, c := range solver.coefficients {
					m.weights.Row(i)[class] = float32(-c)
				}
			}
		}
	})
}

// Decide returns the decision of each class for each row: above zero on the class's own side.
func (m *Machine) Decide(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	all, err := decide(ctx, []*Machine{m}, x, workers)
	return all[0], err
}

// decide is Decide for machines that were trained together, and so share their gaps.
func decide(ctx context.Context, machines []*Machine, x matrix.Matrix, workers int) ([]matrix.Matrix, error) {
	const block = 24
	first, n := machines[0], machines[0].support.Width
	all := slice.Map(machines, func(m *Machine) matrix.Matrix { return matrix.New(x.Rows, m.Classes) })
	return all, parallel.DoWith(ctx, workers, (x.Rows+block-1)/block, func() func(int) {
		gaps := matrix.New(block, n)
		return func(b int) {
			rows := min(block, x.Rows-b*block)
			for i := range rows {
				first.gaps(gaps.Row(i), x.Row(b*block+i), first.support)
			}
			for i, m := range machines {
				out := all[i].Slice(b*block, b*block+rows).Data
				kernel.Best().Gemm(out, m.bias, kernel.Rows(gaps.Data, n), m.weights.Data, rows, len(m.bias), n)
				for row := rows - 1; row >= 0 && m.Classes == 2; row-- {
					out[2*row], out[2*row+1] = out[row], -out[row]
				}
			}
		}
	})
}

// prune drops the training rows that no decision uses, but for one.
func (m *Machine) prune() {
	used := slices.DeleteFunc(slice.Indices(m.weights.Rows), func(i int) bool {
		return i > 0 && !slices.ContainsFunc(m.weights.Row(i), func(w float32) bool { return w != 0 })
	})
	m.support, m.weights = m.support.Transposed().Take(used).Transposed(), m.weights.Take(used)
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
	m.weights, m.bias = f.Matrix("svm.weights", solved(classes)), f.Get("svm.bias", solved(classes))
	if f.Check(m.weights.Rows == support.Rows); f.Err() == nil {
		m.support = support.Transposed()
	}
	return f.Err()
}
