package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/slice"
)

func tickLabels(ticks []plot.Tick) string {
	var labels []string
	for _, tick := range ticks {
		if tick.Label != "" {
			labels = append(labels, tick.Label)
		}
	}
	return strings.Join(labels, " ")
}

func TestRoundTicks(t *testing.T) {
	for _, c := range []struct {
		ticks roundTicks
		lo    float64
		hi    float64
		want  string
	}{
		{lo: 0, hi: 7, want: "0 1 2 3 4 5 6 7"},
		{lo: 0, hi: 8, want: "0 2 4 6 8"},
		{lo: 0, hi: 24, want: "0 5 10 15 20"},
		{lo: 0, hi: 48, want: "0 10 20 30 40"},
		{lo: -0.25, hi: 0.3, want: "-0.2 -0.1 0 0.1 0.2 0.3"},
		{lo: 1e-9, hi: 7e-9, want: "1e-09 2e-09 3e-09 4e-09 5e-09 6e-09 7e-09"},
		{lo: 1.5, hi: 3.5, want: "1.5 2 2.5 3 3.5"},
		{ticks: wholeTicks, lo: 1.5, hi: 3.5, want: "2 3"},
		{lo: math.NaN(), hi: 1, want: ""},
	} {
		if got := tickLabels(c.ticks.Ticks(c.lo, c.hi)); got != c.want {
			t.Errorf("%g to %g: got %q, want %q", c.lo, c.hi, got, c.want)
		}
	}
}

func TestLogTicksStayBelowTheTop(t *testing.T) {
	if got := tickLabels(logTicks(0.01, 3)); got != "0.01 0.1 1" {
		t.Errorf("got %q", got)
	}
}

func TestMarkDimensions(t *testing.T) {
	var axis plot.Axis
	positions := markDimensions(&axis, []int{1, 2})
	if !slices.Equal(positions, []float64{0, math.Ln2}) || axis.Min >= 0 || axis.Max <= math.Ln2 {
		t.Errorf("got %v, within %g to %g", positions, axis.Min, axis.Max)
	}
	if got := readAxis(axis, 0.6); got != "2" {
		t.Errorf("0.6 reads as %q", got)
	}
}

func TestDoseScale(t *testing.T) {
	wide := newDoseScale([]float64{1, math.Exp(10)})
	narrow := newDoseScale([]float64{1, 2})
	if math.Abs(wide.position(0)+2) > 1e-12 || narrow.position(0) != -0.5 {
		t.Errorf("0 lies at %g and %g, want -2 and -0.5", wide.position(0), narrow.position(0))
	}
	for _, dose := range []float64{0, 1, 30} {
		if got := wide.dose(wide.position(dose)); math.Abs(got-dose) > 1e-12 {
			t.Errorf("%g comes back as %g", dose, got)
		}
	}
}

func TestWellScale(t *testing.T) {
	scale := wellScale{hours: 10, lowest: -1, highest: 3}
	s := curve.Series{Time: []float64{-1, 5, 10}, Value: []float64{-1, 1, 3}}
	x, y := scale.place(s, curve.Well{Row: 2, Column: 3})
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }
	if !slices.EqualFunc(x, []float64{2.05, 2.5, 2.95}, near) {
		t.Errorf("x is %v", x)
	}
	if !slices.EqualFunc(y, []float64{-1.95, -1.5, -1.05}, near) {
		t.Errorf("y is %v", y)
	}
}

func TestColours(t *testing.T) {
	for name, c := range map[string]struct {
		got  color.Color
		want color.Color
	}{
		"first group":   {got: groupColour(0, 1), want: color.NRGBA{G: 0x72, B: 0xb2, A: 255}},
		"translucent":   {got: groupColour(orange, 0.2), want: color.NRGBA{R: 0xd5, G: 0x5e, A: 51}},
		"lowest shade":  {got: Viridis.at(0), want: color.NRGBA{R: 68, G: 1, B: 84, A: 255}},
		"between stops": {got: Viridis.at(0.375), want: color.NRGBA{R: 46, G: 113, B: 139, A: 255}},
		"highest shade": {got: Viridis.at(1), want: color.NRGBA{R: 253, G: 231, B: 37, A: 255}},
		"unknown shade": {got: Viridis.at(math.NaN()), want: grey},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestThinnedKeepsBothEnds(t *testing.T) {
	for readings, want := range map[int]int{1: 1, 299: 299, 300: 151, 1000: 251} {
		x := make([]float64, readings)
		for i := range x {
			x[i] = float64(i)
		}
		points := thinned(x, x)
		if len(points) != want || points[0].X != 0 || points[want-1].X != x[readings-1] {
			t.Errorf("%d readings give %d points, want %d with both ends", readings, len(points), want)
		}
	}
}

func TestAlignedInterpolates(t *testing.T) {
	times, values := aligned([]curve.Series{
		{Time: []float64{0, 1, 2, 3}, Value: []float64{0, 1, 2, 3}},
		{Time: []float64{0, 2}, Value: []float64{10, 20}},
		{Time: []float64{1, 2}, Value: []float64{5, 5}},
	})
	want := [][]float64{{0, 10}, {1, 15, 5}, {2, 20, 5}}
	if !slices.Equal(times, []float64{0, 1, 2}) || !slices.EqualFunc(values, want, slices.Equal) {
		t.Errorf("got %v at %v, want %v", values, times, want)
	}
}

func TestNoColourOfAGroupRepeats(t *testing.T) {
	const groups = 100
	colours := slice.SetOf(slice.Map(slice.Indices(groups), func(group int) color.NRGBA { return groupColour(group, 1) }))
	if len(colours) != groups {
		t.Errorf("%d groups have %d colours", groups, len(colours))
	}
}

func TestEveryCharacterHasAShapeOfItsOwn(t *testing.T) {
	labels := []string{"recA", "recA⁻", "recA⁺", "℃", "大肠杆菌", "枯草菌", "대장균", "كولاي", "ก", "ข", "🦠", "🧫"}
	shapes := map[string]string{}
	for _, label := range labels {
		shape := shapeText(label)
		outline := fmt.Sprint(shape.outline)
		if earlier, isTaken := shapes[outline]; isTaken || len(shape.outline) == 0 || shape.advance <= 0 {
			t.Errorf("%q is drawn as %q", label, earlier)
		}
		shapes[outline] = label
	}
}

func TestNumbersThatWouldTouchAreLeftOut(t *testing.T) {
	p := newPlot("", "", "")
	fitNumbersAcross(&p.X, 90)
	if got := tickLabels(p.X.Tick.Marker.Ticks(0.02, 0.05)); got != "0.02 0.03 0.04 0.05" {
		t.Errorf("got %q", got)
	}
}
