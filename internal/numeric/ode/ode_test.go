package ode

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

func TestTheErrorFollowsTheTolerance(t *testing.T) {
	sys := System{Derive: func(rates, y []float64, t float64, _ bool) {
		rates[0] = math.Cos(t) * y[0]
		rates[1] = -y[1]
	}}
	times := floats.Span(make([]float64, 301), 0, 20) // most fall between steps
	for _, tolerance := range []float64{1e-5, 1e-8, 1e-11} {
		solver := Solver{Tolerance: tolerance}
		worst := 0.0
		err := solver.Solve(sys, []float64{1, 1}, times, func(i int, y []float64) {
			wave := math.Exp(math.Sin(times[i]))
			decay := math.Exp(-times[i])
			worst = max(worst, math.Abs(y[0]/wave-1), math.Abs(y[1]-decay))
		})
		if err != nil || worst > 30*tolerance {
			t.Errorf("at %g, the error is %g (%v)", tolerance, worst, err)
		}
	}
}

// The quantity grows until it passes a level, and then decays, even once it is below that again.
func TestAnEventIsLocatedAndLatches(t *testing.T) {
	times := floats.Span(make([]float64, 41), 0, 4)
	for _, level := range []float64{0.5, 1.001, 3, 100} {
		sys := System{
			Event: func(y []float64, _ float64) float64 { return y[0] - level },
			Derive: func(rates, y []float64, _ float64, after bool) {
				rates[0] = y[0]
				if after {
					rates[0] = -2 * y[0]
				}
			},
		}
		peak := max(0, math.Log(level))
		solver := Solver{Tolerance: 1e-9}
		err := solver.Solve(sys, []float64{1}, times, func(i int, y []float64) {
			want := math.Exp(min(times[i], peak) - 2*max(0, times[i]-peak))
			if math.Abs(y[0]/want-1) > 1e-7 {
				t.Errorf("level %v, time %v: got %v, want %v", level, times[i], y[0], want)
			}
		})
		if err != nil {
			t.Error(err)
		}
	}
}

// The solution is 1 / (2 - t).
func TestABlowUpIsAnError(t *testing.T) {
	sys := System{Derive: func(rates, y []float64, _ float64, _ bool) { rates[0] = y[0] * y[0] }}
	solver := Solver{Tolerance: 1e-9}
	err := solver.Solve(sys, []float64{0.5}, []float64{1, 3}, func(int, []float64) {})
	if err == nil || curve.AsError(err).Code != code.SolutionDiverges || !strings.HasSuffix(err.Error(), "at time 2") {
		t.Errorf("got %v", err)
	}
}
