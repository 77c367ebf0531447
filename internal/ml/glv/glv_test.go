package glv

import (
	"math"
	"slices"
	"testing"

	"github.com/auxo-bio/auxo/curve"
)

func threeSpecies() *Model {
	return &Model{
		Growth:   []float64{0.5, 0.3, 0.4},
		Effects:  [][]float64{{-0.5, -0.3, 0.1}, {0.2, -0.6, -0.2}, {-0.4, 0, -0.8}},
		Ceilings: []float64{10, 10, 10},
	}
}

func TestASpeciesAloneIsLogisticAndTheAbsentStayAway(t *testing.T) {
	times := []float64{0, 5, 12, 40}
	got, err := threeSpecies().Predict([]float64{0, 0.01, 0}, times)
	if err != nil {
		t.Fatal(err)
	}
	for i, hours := range times {
		want := 0.5 / (1 + 49*math.Exp(-0.3*hours))
		if math.Abs(got[1][i]/want-1) > 1e-4 || got[0][i] != 0 || got[2][i] != 0 {
			t.Errorf("at %g h got %v, want %v for the second species alone", hours, got, want)
		}
	}
}

func TestSpeciesThatHelpEachOtherStayFinite(t *testing.T) {
	m := &Model{Growth: []float64{1, 1}, Effects: [][]float64{{-1, 3}, {3, -1}}, Ceilings: []float64{4, 5}}
	got, err := m.Predict([]float64{0.1, 0.1}, []float64{48})
	if err != nil || math.Abs(got[0][0]-4) > 1e-9 || math.Abs(got[1][0]-5) > 1e-9 {
		t.Errorf("got %v and %v, want the ceilings", got, err)
	}
}

func TestSlopesAgreeWithFiniteDifferences(t *testing.T) {
	read := curve.Series{Time: []float64{0, 7, 24}, Value: make([]float64, 3)}
	c := cultureOf(Community{Start: []float64{0.01, 0.02, 0.005}, Readings: slices.Repeat([]curve.Series{read}, 3)})
	followed, err := threeSpecies().subsystem(c.members).followWithSlopes(c)
	if err != nil {
		t.Fatal(err)
	}
	const step = 1e-3
	for rate := range 12 {
		logsWith := func(change float64) [][]float64 {
			m := threeSpecies()
			if i, j := rate/4, rate%4; j == 3 {
				m.Growth[i] += change
			} else {
				m.Effects[i][j] += change
			}
			moved, _ := m.subsystem(c.members).follow(c)
			return moved.logs
		}
		above, below := logsWith(step), logsWith(-step)
		for point := range c.times {
			for member := range c.members {
				want := (above[point][member] - below[point][member]) / (2 * step)
				if got := followed.slopes[point][member][rate]; math.Abs(got-want) > 0.03*math.Abs(want)+0.03 {
					t.Errorf("rate %d, time %d, member %d: got %v, want %v", rate, point, member, got, want)
				}
			}
		}
	}
}
