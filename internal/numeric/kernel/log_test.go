package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLogAgreesWithTheStandardLibrary(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		x := math.Exp(700 * math.Pow(2*rng.Float64()-1, 5))
		if got, want := Log(x), math.Log(x); math.Abs(got-want) > 5e-16*max(1, math.Abs(want)) {
			t.Fatalf("Log(%v) is %v, want %v", x, got, want)
		}
	}
	if !math.IsInf(Log(0), -1) || !math.IsNaN(Log(-1)) || !math.IsInf(Log(math.Inf(1)), 1) {
		t.Error("an end of the range is wrong")
	}
}
