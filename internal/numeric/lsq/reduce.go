package lsq

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/cholesky"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// linearised is a joint problem near one point.
type linearised struct {
	blocks []Block
	// products has a matrix for each block, with a row for each parameter. The row has the products of that
	// parameter's slopes with each other's, and last with the residuals.
	products [][][]float64
	// users counts the blocks that have each unknown.
	users []int
	// sharedPlace numbers the unknowns that several blocks have, of which there are shared. It is -1 for the others.
	sharedPlace []int
	shared      int
}

func (j Joint) linearise(ctx context.Context, at JointSolution) (linearised, error) {
	l := linearised{
		blocks:      j.Blocks,
		products:    make([][][]float64, len(j.Blocks)),
		users:       make([]int, len(at.Params)),
		sharedPlace: slices.Repeat([]int{-1}, len(at.Params)),
	}
	for _, block := range j.Blocks {
		for _, unknown := range block.Unknowns {
			l.users[unknown]++
			if l.users[unknown] == 2 {
				l.sharedPlace[unknown] = l.shared
				l.shared++
			}
		}
	}
	err := parallel.Do(ctx, j.Workers, len(j.Blocks), func(b int) {
		s := solver{Problem: j.problemOf(j.Blocks[b]), residuals: at.Residuals[b]}
		s.Params = slice.Pick(at.Params, j.Blocks[b].Unknowns)
		var columns [][]float64
		for i := range s.Params {
			columns = append(columns, make([]float64, s.N))
			s.differentiate(columns[i], i)
			if floats.HasNaN(columns[i]) { // the model ends here, so the parameter is left where it is
				clear(columns[i])
			}
		}
		columns = append(columns, s.residuals)
		for _, column := range columns[:len(s.Params)] {
			row := slice.Map(columns, func(other []float64) float64 { return floats.Dot(column, other) })
			l.products[b] = append(l.products[b], row)
		}
	})
	return l, err
}

// holdAtBounds takes away the slopes of the unknowns that a bound holds back.
func (l linearised) holdAtBounds(j Joint, params []float64) {
	gradient := make([]float64, len(params))
	for b, block := range l.blocks {
		for i, unknown := range block.Unknowns {
			gradient[unknown] += l.products[b][i][len(block.Unknowns)]
		}
	}
	for b, block := range l.blocks {
		for i, unknown := range block.Unknowns {
			if !isHeld(params[unknown], gradient[unknown], j.Lower[unknown], j.Upper[unknown]) {
				continue
			}
			clear(l.products[b][i])
			for _, row := range l.products[b] {
				row[i] = 0
			}
		}
	}
}

// reduced is a linearised problem in which each block's own unknowns have been solved for in terms of the shared.
type reduced struct {
	linearised
	// factor and gradient are of the shared unknowns.
	factor   *cholesky.Factor
	gradient []float64
}

// reduce takes a function that raises each block's diagonal. It reports false if the result is not positive definite.
func (l linearised) reduce(raise func(unknown int, diagonal float64) float64) (reduced, bool) {
	r := reduced{linearised: l, factor: cholesky.New(l.shared), gradient: make([]float64, l.shared)}
	r.products = slices.Clone(l.products)
	normal := cholesky.NewRows(l.shared, l.shared)
	for b, block := range l.blocks {
		rows := slice.Map(l.products[b], slices.Clone)
		r.products[b] = rows
		for i, unknown := range block.Unknowns {
			rows[i][i] = raise(unknown, rows[i][i])
		}
		places := slice.Pick(l.sharedPlace, block.Unknowns)
		for i, place := range places {
			if place < 0 && !eliminate(rows, i) {
				return reduced{}, false
			}
		}
		r.eachShared(b, func(i, place int) {
			r.gradient[place] += rows[i][len(rows)]
			r.eachShared(b, func(k, other int) { normal.Row(place)[other] += rows[i][k] })
		})
	}
	return r, r.factor.Set(func(row, column int) float64 { return normal.Row(row)[column] })
}

// eachShared visits each of a block's parameters that others have too, with its place among the shared.
func (l linearised) eachShared(b int, visit func(i, place int)) {
	for i, unknown := range l.blocks[b].Unknowns {
		if place := l.sharedPlace[unknown]; place >= 0 {
			visit(i, place)
		}
	}
}

// eliminate is a step of Gauss-Jordan inversion in place, on pivot k. It reports whether the pivot is positive.
func eliminate(rows [][]float64, k int) bool {
	pivot := rows[k][k]
	if isPositive := pivot > 0; !isPositive {
		return false
	}
	rows[k][k] = 1
	floats.Scale(1/pivot, rows[k])
	for i, row := range rows {
		if i != k {
			multiple := row[k]
			row[k] = 0
			floats.AddScaled(row, -multiple, rows[k])
		}
	}
	return true
}

// step returns what to subtract from each unknown.
func (r reduced) step() []float64 {
	ofShared := r.factor.Solve(r.gradient)
	step := make([]float64, len(r.users))
	for b, block := range r.blocks {
		for i, unknown := range block.Unknowns {
			row := r.products[b][i]
			if place := r.sharedPlace[unknown]; place >= 0 {
				step[unknown] = ofShared[place]
				continue
			}
			step[unknown] = row[len(block.Unknowns)]
			r.eachShared(b, func(k, place int) { step[unknown] -= row[k] * ofShared[place] })
		}
	}
	return step
}

// variances returns that of each unknown, given that of a residual.
func (r reduced) variances(variance float64) []float64 {
	inverse := cholesky.NewRows(r.shared, r.shared)
	r.factor.InverseRoot().Products(func(row, earlier int, product float64) {
		inverse.Row(row)[earlier] = product
		inverse.Row(earlier)[row] = product
	})
	scatter := r.scatter(inverse)

	variances := make([]float64, len(r.users))
	for b, block := range r.blocks {
		for i, unknown := range block.Unknowns {
			if place := r.sharedPlace[unknown]; place >= 0 {
				// Each block has drawn the estimate toward itself, which hides part of their disagreement.
				blocks := float64(r.users[unknown])
				variances[unknown] = max(variance*inverse.Row(place)[place], scatter[place]*blocks/(blocks-1))
				continue
			}
			row := r.products[b][i]
			sum := row[i]
			r.eachShared(b, func(k, place int) {
				r.eachShared(b, func(m, other int) { sum += row[k] * inverse.Row(place)[other] * row[m] })
			})
			variances[unknown] = variance * sum
		}
	}
	return variances
}

// scatter returns, for each shared unknown, the sum of squares of how far each block alone would move it.
func (r reduced) scatter(inverse cholesky.Rows) []float64 {
	scatter := make([]float64, r.shared)
	pull := make([]float64, r.shared)
	for b, rows := range r.products {
		clear(pull)
		r.eachShared(b, func(i, place int) { floats.AddScaled(pull, rows[i][len(rows)], inverse.Row(place)) })
		for place, moved := range pull {
			scatter[place] += moved * moved
		}
	}
	return scatter
}
