package ode

import "math"

// lu solves linear equations by Gaussian elimination. Unlike gonum's, it allocates nothing and estimates no
// condition, which would take most of a small system's time. A singular matrix gives numbers that are not finite.
type lu struct {
	rows [][]float64
	// pivots has the row that was swapped with each.
	pivots []int
}

func (m *lu) resize(n int) {
	if len(m.rows) == n {
		return
	}
	m.pivots = make([]int, n)
	m.rows = make([][]float64, n)
	for i := range m.rows {
		m.rows[i] = make([]float64, n)
	}
}

// factor replaces the rows by their triangular factors.
func (m *lu) factor() {
	for k := range m.rows {
		pivot := k
		for i := k + 1; i < len(m.rows); i++ {
			if math.Abs(m.rows[i][k]) > math.Abs(m.rows[pivot][k]) {
				pivot = i
			}
		}
		m.pivots[k] = pivot
		m.rows[k], m.rows[pivot] = m.rows[pivot], m.rows[k]
		for _, row := range m.rows[k+1:] {
			row[k] /= m.rows[k][k]
			addScaled(row[k+1:], -row[k], m.rows[k][k+1:])
		}
	}
}

// solve replaces a right-hand side by the solution.
func (m *lu) solve(b []float64) {
	for i, row := range m.rows {
		b[i], b[m.pivots[i]] = b[m.pivots[i]], b[i]
		for j := range i {
			b[i] -= row[j] * b[j]
		}
	}
	for i := len(b) - 1; i >= 0; i-- {
		for j := i + 1; j < len(b); j++ {
			b[i] -= m.rows[i][j] * b[j]
		}
		b[i] /= m.rows[i][i]
	}
}
