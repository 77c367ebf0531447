package gp

import (
	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Lesson is a condition to measure next.
type Lesson struct {
	// Candidate is its row among the candidates.
	Candidate int
	// Share is that of the candidates' present uncertainty, as a variance, which it and those before it would remove.
	Share float64
}

// Lessons chooses up to so many candidates in turn. Each is the one that would most reduce the uncertainty of them
// all, once the tested conditions and the earlier choices are known. The kernel must not be linear.
func (k Kernel) Lessons(tested, candidates matrix.Matrix, count int) []Lesson {
	all := matrix.New(candidates.Rows+tested.Rows, candidates.Width)
	copy(all.Data[copy(all.Data, candidates.Data):], tested.Data)
	covariance := k.among(all)
	for known := all.Rows - 1; known >= candidates.Rows; known-- {
		observe(covariance, known)
		covariance = slice.Map(covariance[:known], func(row []float64) []float64 { return row[:known] })
	}

	uncertainty := 0.0
	for i, row := range covariance {
		uncertainty += row[i]
	}
	var lessons []Lesson
	removed := 0.0
	gains := make([]float64, candidates.Rows)
	for range min(count, candidates.Rows) {
		for i, row := range covariance {
			gains[i] = floats.Dot(row, row) / (row[i] + usualNoise)
		}
		for _, earlier := range lessons {
			gains[earlier.Candidate] = -1
		}
		best := floats.MaxIdx(gains)
		removed += gains[best]
		lessons = append(lessons, Lesson{Candidate: best, Share: removed / uncertainty})
		observe(covariance, best)
	}
	return lessons
}

// observe changes a covariance to what is left once one of its conditions has been measured.
func observe(covariance [][]float64, measured int) {
	with := append([]float64(nil), covariance[measured]...)
	for i, row := range covariance {
		floats.AddScaled(row, -with[i]/(with[measured]+usualNoise), with)
	}
}
