package curve

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestWellNamesRoundTrip(t *testing.T) {
	for row := 1; row <= maxRows; row++ {
		for column := 1; column <= maxColumns; column++ {
			want := Well{row, column}
			if got, ok := ParseWell(strings.ToLower(want.String())); !ok || got != want {
				t.Fatalf("%v came back as %v", want, got)
			}
		}
	}
	if got, _ := ParseWell("B03"); got.String() != "B3" {
		t.Errorf("B03 is %v", got)
	}
	for _, name := range []string{"", "A", "7", "A0", "A49", "AG1", "OD600", "A1_r1", "1E3", "É1"} {
		if well, ok := ParseWell(name); ok {
			t.Errorf("%q was read as well %v", name, well)
		}
	}
}

func TestResamplingKeepsALineAndNeverExtrapolates(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var s Series
		for now := 3 * rng.Float64(); now < 10; now += 0.05 + 2*rng.Float64() {
			s.Time, s.Value = append(s.Time, now), append(s.Value, 2*now+1)
		}
		grid := Grid{Origin: 0.25, Step: 0.1 + 2*rng.Float64()}
		out, slack := grid.Resample(s), 1.001*snap*grid.Step
		for i, at := range out.Time {
			if at < s.Time[0]-slack || at > s.End()+slack || math.Abs(out.Value[i]-2*at-1) > 2*slack {
				t.Fatalf("at %v got %v, from %v", at, out.Value[i], s)
			}
		}
	}
}

func TestRoundedTimesKeepTheirReadings(t *testing.T) {
	var s Series
	for i := range 145 {
		s.Time, s.Value = append(s.Time, math.Round(float64(i)/6*100)/100), append(s.Value, math.Sin(float64(i)))
	}
	if got := CommonGrid([]Series{s}, 0).Resample(s); !slices.Equal(got.Value, s.Value) {
		t.Errorf("got %v", got.Value)
	}
}

func TestCommonGridIsTheCoarsestBarStrays(t *testing.T) {
	fine, coarse, stray := Series{Time: []float64{0.5, 1, 1.5}}, Series{Time: []float64{1, 2, 3, 9}}, Series{Time: []float64{0, 24}}
	all := slices.Concat(slices.Repeat([]Series{fine}, 20), slices.Repeat([]Series{coarse}, 5), []Series{stray})
	if got := CommonGrid(all, 0); got != (Grid{1, 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestThinningKeepsRealReadings(t *testing.T) {
	s := Series{Time: []float64{0, 0.25, 0.49, 0.75, 1.25, 1.5}, Value: []float64{1, 2, 3, 4, 5, 6}}
	if got := s.Thin(0.5); !slices.Equal(got.Time, []float64{0, 0.49, 1.25, 1.5}) || !slices.Equal(got.Value, []float64{1, 3, 5, 6}) {
		t.Errorf("got %v", got)
	}
}

func TestTransforms(t *testing.T) {
	s := Series{Time: []float64{0, 0.5, 2.5}, Value: []float64{-1, 1, math.E}}
	for transform, want := range map[Transform][]float64{Raw: {-1, 1, math.E}, Log: {math.Log(0.1), 0, 1}, Derivative: {4, (math.E - 1) / 2}} {
		if got := transform.Apply(s, 0.1); !floats.EqualApprox(got.Value, want, 1e-12) || got.Len() != len(want) {
			t.Errorf("%v: got %v, want %v", transform, got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	set := &Set{Columns: []string{"Dose", "strain"}}
	for i, meta := range [][2]string{{"0.0", "AA"}, {"0", "aa"}, {"1", "007"}, {"2", "7"}} {
		set.Samples = append(set.Samples, Sample{Well: Well{2, i + 1}, Meta: map[string]string{"Dose": meta[0], "strain": meta[1]}})
	}
	for _, c := range []struct {
		conditions []Condition
		want       []bool
	}{
		{[]Condition{{Column: "dose", Value: "0"}}, []bool{true, true, false, false}},
		{[]Condition{{Column: "dose", Value: "1"}, {Column: "DOSE", Value: "2"}}, []bool{false, false, true, true}},
		{[]Condition{{Column: "dose", Value: "0"}, {Column: "strain", Value: "aa"}}, []bool{false, true, false, false}},
		{[]Condition{{Column: "strain", Value: "7"}}, []bool{false, false, false, true}},
		{[]Condition{{Column: "well", Value: "b03"}}, []bool{false, false, true, false}},
	} {
		if got, err := set.Match(c.conditions); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, %v", c.conditions, got, err)
		}
	}
	if _, err := set.Match([]Condition{{Column: "strain", Value: "BB"}}); err == nil || !strings.Contains(err.Error(), "AA, aa, 007, 7") {
		t.Errorf("an unmet condition gave %v", err)
	}
}
