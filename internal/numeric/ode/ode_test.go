package ode

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestTheErrorFollowsTheTolerance(t *testing.T) {
	times := floats.Span(make([]float64, 301), 0, 20) // most fall between steps
	for _, tolerance := range []float64{1e-5, 1e-8, 1e-11} {
		worst := 0.0
		err := (&Solver{Tolerance: tolerance}).Solve(System{Derive: func(rates, y []float64, t float64, _ bool) { rates[0], rates[1] = math.Cos(t)*y[0], -y[1] }}, []float64{1, 1}, times,
			func(i int, y []float64) {
				worst = max(worst, math.Abs(y[0]/math.Exp(math.Sin(times[i]))-1), math.Abs(y[1]-math.Exp(-times[i])))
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
		peak := max(0, math.Log(level))
		sys := System{
			Event: func(y []float64, _ float64) float64 { return y[0] - level },
			Derive: func(rates, y []float64, _ float64, after bool) {
				rates[0] = map[bool]float64{false: 1, true: -2}[after] * y[0]
			},
		}
		if err := (&Solver{Tolerance: 1e-9}).Solve(sys, []float64{1}, times, func(i int, y []float64) {
			if want := math.Exp(min(times[i], peak) - 2*max(0, times[i]-peak)); math.Abs(y[0]/want-1) > 1e-7 {
				t.Errorf("level %v, time %v: got %v, want %v", level, times[i], y[0], want)
			}
		}); err != nil {
			t.Error(err)
		}
	}
}

func TestABlowUpIsAnError(t *testing.T) {
	err := (&Solver{Tolerance: 1e-9}).Solve(System{Derive: func(rates, y []float64, _ float64, _ bool) { rates[0] = y[0] * y[0] }}, []float64{0.5}, []float64{1, 3}, func(int, []float64) {})
	if err == nil || !strings.HasSuffix(err.Error(), "at time 2") {
		t.Errorf("got %v", err)
	}
}
