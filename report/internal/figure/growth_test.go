package figure_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// hourly returns a series that was read every hour from 0.
func hourly(values ...float64) curve.Series {
	s := curve.Series{Value: values}
	for i := range values {
		s.Time = append(s.Time, float64(i))
	}
	return s
}

func cultureIn(row, column int, values ...float64) growth.Culture {
	sample := curve.Sample{ID: curve.RowName(row) + strconv.Itoa(column), Well: curve.Well{Row: row, Column: column}}
	return growth.Culture{Sample: sample, Series: hourly(values...), Cells: hourly(values...)}
}

// doublingChannel has a culture in A1 that doubles every hour, and a flagged blank in C5.
func doublingChannel() (*growth.Channel, []growth.Traits) {
	blank := cultureIn(3, 5, 0.02, 0.02, 0.02, 0.02)
	blank.Sample.Blank = true
	ch := &growth.Channel{Name: userText, Cultures: []growth.Culture{cultureIn(1, 1, 0.1, 0.2, 0.4, 0.8), blank}}
	tangent := &growth.Tangent{From: 1, To: 3, Rate: math.Ln2, Level: 0.2}
	return ch, []growth.Traits{{Tangent: tangent}, {Flags: growth.Faults}}
}

func culturesOf(ch *growth.Channel, traits []growth.Traits) figure.Cultures {
	return figure.Cultures{Channel: ch, Traits: traits, Axis: ch.Name, Unit: "OD"}
}

func TestCurves(t *testing.T) {
	ch, traits := doublingChannel()
	d := drawOne(t, func() figure.Figure { return figure.Curves("curves", culturesOf(ch, traits)) }, "curves")
	d.wantTexts("Time (h)", userText, "0.01", "0.1", "culture", "blank", "the readings that gave the growth rate")

	grown := ch.Cultures[0].Series
	d.data(1, "A1", "line").wantXY(grown.Time, grown.Value)
	d.data(2, "A1", "line").wantXY(grown.Time, grown.Value)
	d.data(2, "A1, fitted window", "line").wantXY([]float64{1, 3}, []float64{0.2, 0.8})

	d.wantCount(d.lines(grey), 2)
	d.wantCount(d.lines(blue), 2)
	d.wantPlaced(d.lines(blue)[:1], grown.Time, grown.Value)
	// Doubling is a straight line on the logarithmic axis, and the tangent lies on it.
	doublings := []float64{0, 1, 2, 3, 1, 3}
	d.wantPlaced(append(d.lines(blue)[1:], d.lines(ink)...), doublings, doublings)
}

func TestALogarithmicAxisHoldsLowReadingsAtItsFootButKeepsTheirData(t *testing.T) {
	ch := &growth.Channel{Cultures: []growth.Culture{cultureIn(1, 1, -0.5, 0, 1)}}
	d := read(t, figure.Curves("curves", culturesOf(ch, make([]growth.Traits, 1))))
	d.data(1, "A1", "line").want("y", -0.5, 0, 1)
	d.data(2, "A1", "line").want("y", -0.5, 0, 1)
	d.wantPlaced(d.lines(blue)[1:], []float64{0, 1, 2}, []float64{0, 0, 1})
}

func TestLogBottom(t *testing.T) {
	for _, c := range []struct {
		name   string
		noise  float64
		values []float64
		want   float64
	}{
		{name: "below the lowest reading", values: []float64{0.03, 1}, want: 0.01},
		{name: "below the noise", noise: 0.002, values: []float64{1e-6, 1}, want: 0.001},
		{name: "nearest the noise if readings reach 0", noise: 0.008, values: []float64{0, 1}, want: 0.01},
		{name: "five decades without noise", values: []float64{-1, 100}, want: 0.001},
		{name: "at most about ten decades", values: []float64{1e-20, 2}, want: 1e-10},
		{name: "no readings", want: 1e-30},
	} {
		culture := cultureIn(1, 1, c.values...)
		culture.Noise = c.noise
		got := figure.LogBottom(&growth.Channel{Cultures: []growth.Culture{culture}})
		if !(math.Abs(got/c.want-1) < 1e-9) {
			t.Errorf("%s: got %g, want %g", c.name, got, c.want)
		}
	}
}

func TestPlate(t *testing.T) {
	ch, traits := doublingChannel()
	ch.Cultures[0].Sample.Plate = "day 1"
	d := drawOne(t, func() figure.Figure { return figure.Plate("plate", culturesOf(ch, traits), []int{0, 1}) }, "plate")
	d.wantTexts("day 1", userText+", from 0 to 0.8, over 0 to 3 h", "has a quality flag", "A", "1")
	if d.Has(figure.CSV) {
		t.Error("a plate's coordinates are offered as data")
	}

	rows, columns := curve.PlateSize([]curve.Well{{Row: 3, Column: 5}})
	rules := d.lines(pale)
	d.wantCount(rules, columns+1+rows+1)
	well := func(row, column int) mark {
		topLeft := point{x: rules[column-1].centre().x, y: rules[columns+row].centre().y}
		bottomRight := point{x: rules[column].centre().x, y: rules[columns+row+1].centre().y}
		return mark{points: []point{topLeft, bottomRight}}
	}
	d.wantPlaced(d.lines(blue), ch.Cultures[0].Series.Time, ch.Cultures[0].Series.Value)
	for _, p := range d.lines(blue)[0].points {
		if !well(1, 1).holds(p) {
			t.Errorf("the curve of A1 leaves its well at %v", p)
		}
	}
	d.wantCount(d.dots(red), 1)
	if !well(3, 5).holds(d.lines(grey)[0].centre()) || !well(3, 5).holds(d.dots(red)[0].centre()) {
		t.Error("the blank and its flag are not in C5")
	}
}

func TestSparseGrowth(t *testing.T) {
	both := func(cultures ...growth.Culture) []figure.Figure {
		traits := make([]growth.Traits, len(cultures))
		ch := &growth.Channel{Name: "OD", Cultures: cultures}
		return list(figure.Curves("curves", culturesOf(ch, traits)), figure.Plate("plate", culturesOf(ch, traits), []int{0}))
	}
	sparseCases{
		"no readings": func() []figure.Figure { return both(cultureIn(1, 1)) },
		"one reading": func() []figure.Figure { return both(cultureIn(1, 1, 0.1)) },
		"all zero":    func() []figure.Figure { return both(cultureIn(1, 1, 0, 0)) },
		"NaN reading": func() []figure.Figure { return both(cultureIn(1, 1, 0.1, nan, 0.3)) },
		"NaN tangent": func() []figure.Figure {
			ch, traits := doublingChannel()
			traits[0].Tangent.Rate = nan
			return list(figure.Curves("curves", culturesOf(ch, traits)))
		},
	}.check(t)
}
