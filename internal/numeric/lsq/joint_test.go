package lsq

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// decays returns curves a·exp(-k·t) whose k is the first unknown, as a joint problem and as a single one.
func decays(rates []float64) (Joint, Problem) {
	const readings = 20
	rng := rand.New(rand.NewPCG(1, 2))
	j := Joint{Lower: make([]float64, 1+len(rates)), Upper: slices.Repeat([]float64{10}, 1+len(rates))}
	for b, rate := range rates {
		var observed [readings]float64
		for i := range observed {
			observed[i] = float64(1+b%3)*math.Exp(-rate*float64(i)/5) + 0.01*rng.NormFloat64()
		}
		j.Blocks = append(j.Blocks, Block{N: readings, Unknowns: []int{1 + b, 0}, Residuals: func(dst, p []float64) {
			for i, v := range observed {
				dst[i] = p[0]*math.Exp(-p[1]*float64(i)/5) - v
			}
		}})
	}
	whole := Problem{N: readings * len(rates), Lower: j.Lower, Upper: j.Upper, Residuals: func(dst, p []float64) {
		for b, block := range j.Blocks {
			block.Residuals(dst[b*readings:], []float64{p[1+b], p[0]})
		}
	}}
	return j, whole
}

func TestAJointProblemGivesWhatTheWholeOneDoes(t *testing.T) {
	j, whole := decays(slices.Repeat([]float64{0.7}, 30))
	start := slices.Repeat([]float64{2}, len(j.Lower))
	got, want := j.Solve(t.Context(), start), whole.Solve(start)
	variance := want.RSS / float64(whole.N-len(start))
	errors, _, isKnown := j.StandardErrors(t.Context(), got, variance, make([]float64, len(start)))
	if !isKnown {
		t.Fatal("no errors")
	}
	for k := range start {
		if math.Abs(got.Params[k]-want.Params[k]) > want.SE[k]/50 {
			t.Errorf("unknown %d is %v, want %v", k, got.Params[k], want.Params[k])
		}
		if ratio := errors[k] / want.SE[k]; ratio < 0.999 || ratio > 1.001 && k > 0 || ratio > 1.3 {
			t.Errorf("the error of unknown %d is %v, want %v", k, errors[k], want.SE[k])
		}
	}
}

func TestBlocksThatDisagreeWidenTheSharedError(t *testing.T) {
	j, whole := decays([]float64{0.6, 0.8, 0.7, 0.8, 0.6, 0.7})
	fit := j.Solve(t.Context(), slices.Repeat([]float64{1}, len(j.Lower)))
	errors, _, _ := j.StandardErrors(t.Context(), fit, 1e-4, make([]float64, len(j.Lower)))
	if plain := whole.Solve(fit.Params).SE[0]; errors[0] < 2*plain || errors[0] > 0.06 {
		t.Errorf("got %v, where the rates' own standard error is about 0.035 and the plain one %v", errors[0], plain)
	}
}

func TestAJointProblemKeepsToItsBounds(t *testing.T) {
	j, whole := decays([]float64{0.7, 0.7, 0.7})
	j.Upper[0] = 0.5
	start := []float64{0.1, 1, 1, 1}
	if got, want := j.Solve(t.Context(), start), whole.Solve(start); got.Params[0] != 0.5 || got.RSS > 1.0001*want.RSS {
		t.Errorf("got %v, want %v", got.Params, want.Params)
	}
}
