package curve

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve/code"
)

func TestWellNamesRoundTrip(t *testing.T) {
	for row := 1; row <= maxRows; row++ {
		for column := 1; column <= maxColumns; column++ {
			want := Well{Row: row, Column: column}
			if got, ok := ParseWell(strings.ToLower(want.String())); !ok || got != want {
				t.Fatalf("%v came back as %v", want, got)
			}
		}
	}
	if got, _ := ParseWell("B03"); got.String() != "B3" {
		t.Errorf("B03 is %v", got)
	}
}

func TestOtherNamesAreNoWells(t *testing.T) {
	for _, name := range []string{"", "A", "7", "A0", "A49", "AG1", "OD600", "A1_r1", "1E3", "É1"} {
		if well, ok := ParseWell(name); ok {
			t.Errorf("%q was read as well %v", name, well)
		}
	}
}

func TestResamplingKeepsALineAndNeverExtrapolates(t *testing.T) {
	const slope = 2
	line := func(hours float64) float64 { return slope*hours + 1 }
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var s Series
		for hours := 3 * rng.Float64(); hours < 10; hours += 0.05 + 2*rng.Float64() {
			s.Time = append(s.Time, hours)
			s.Value = append(s.Value, line(hours))
		}
		grid := Grid{Origin: 0.25, Step: 0.1 + 2*rng.Float64()}
		slack := 1.001 * snap * grid.Step
		resampled := grid.Resample(s)
		for i, hours := range resampled.Time {
			outside := hours < s.Time[0]-slack || hours > s.End()+slack
			if outside || math.Abs(resampled.Value[i]-line(hours)) > slope*slack {
				t.Fatalf("at %v got %v, from %v", hours, resampled.Value[i], s)
			}
		}
	}
}

func TestRoundedTimesKeepTheirReadings(t *testing.T) {
	var s Series
	for i := range 145 {
		hours := float64(i) / 6
		s.Time = append(s.Time, math.Round(hours*100)/100)
		s.Value = append(s.Value, math.Sin(float64(i)))
	}
	got := CommonGrid([]Series{s}, 0).Resample(s)
	if !slices.Equal(got.Value, s.Value) {
		t.Errorf("got %v", got.Value)
	}
}

func TestCommonGridIsTheCoarsestBarStrays(t *testing.T) {
	fine := Series{Time: []float64{0.5, 1, 1.5}}
	coarse := Series{Time: []float64{1, 2, 3, 9}}
	stray := Series{Time: []float64{0, 24}}
	all := slices.Concat(slices.Repeat([]Series{fine}, 20), slices.Repeat([]Series{coarse}, 5), []Series{stray})
	if got := CommonGrid(all, 0); got != (Grid{Origin: 1, Step: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestThinningKeepsRealReadings(t *testing.T) {
	s := Series{Time: []float64{0, 0.25, 0.49, 0.75, 1.25, 1.5}, Value: []float64{1, 2, 3, 4, 5, 6}}
	want := Series{Time: []float64{0, 0.49, 1.25, 1.5}, Value: []float64{1, 3, 5, 6}}
	got := s.Thin(0.5)
	if !slices.Equal(got.Time, want.Time) || !slices.Equal(got.Value, want.Value) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTransforms(t *testing.T) {
	s := Series{Time: []float64{0, 0.5, 2.5}, Value: []float64{-1, 1, math.E}}
	for transform, want := range map[Transform][]float64{
		Raw:        {-1, 1, math.E},
		Log:        {math.Log(0.1), 0, 1},
		Derivative: {4, (math.E - 1) / 2},
	} {
		got := transform.Apply(s, 0.1)
		if !floats.EqualApprox(got.Value, want, 1e-12) || got.Len() != len(want) {
			t.Errorf("%v: got %v, want %v", transform, got, want)
		}
	}
}

// lookalikes returns wells B1 to B4, whose values differ only in their spelling or their letter case.
func lookalikes() *Set {
	doses := []string{"0.0", "0", "1", "2"}
	strains := []string{"AA", "aa", "007", "7"}
	set := &Set{Columns: []string{"Dose", "strain"}}
	for i := range doses {
		set.Samples = append(set.Samples, Sample{
			Well: Well{Row: 2, Column: i + 1},
			Meta: map[string]string{"Dose": doses[i], "strain": strains[i]},
		})
	}
	return set
}

func TestMatch(t *testing.T) {
	is := func(column, value string) Condition { return Condition{Column: column, Value: value} }
	isNot := func(column, value string) Condition { return Condition{Column: column, Value: value, Not: true} }
	for _, c := range []struct {
		conditions []Condition
		want       []bool
	}{
		{conditions: []Condition{is("dose", "0")}, want: []bool{true, true, false, false}},
		{conditions: []Condition{is("dose", "1"), is("DOSE", "2")}, want: []bool{false, false, true, true}},
		{conditions: []Condition{is("dose", "0"), is("strain", "aa")}, want: []bool{false, true, false, false}},
		{conditions: []Condition{is("strain", "7")}, want: []bool{false, false, false, true}},
		{conditions: []Condition{is("well", "b03")}, want: []bool{false, false, true, false}},
		{conditions: []Condition{isNot("dose", "0"), isNot("dose", "2")}, want: []bool{false, false, true, false}},
	} {
		if got, err := lookalikes().Match(c.conditions); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, %v", c.conditions, got, err)
		}
	}
}

func TestAnUnmetConditionListsTheValues(t *testing.T) {
	_, err := lookalikes().Match([]Condition{{Column: "strain", Value: "BB"}})
	if err == nil || AsError(err).Code != code.NoSuchValue || !strings.Contains(err.Error(), "AA, aa, 007, 7") {
		t.Errorf("got %v", err)
	}
}
