package frame

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
)

// line is a curve whose value is its slope times the time, so that interpolation is exact.
func line(slope, from, to, step float64) curve.Series {
	times := slice.Map(slice.Indices(1+int(math.Round((to-from)/step))), func(i int) float64 { return from + float64(i)*step })
	return curve.Series{Time: times, Value: slice.Map(times, func(t float64) float64 { return slope * t })}
}

func lines(n int) *curve.Set {
	return synth.Plate(slice.Map(slice.Indices(n), func(i int) curve.Series { return line(float64(1+i)/1000, 0, 20, 0.5) }))
}

func without(s curve.Series, lo, hi int) curve.Series {
	return curve.Series{Time: slices.Delete(slices.Clone(s.Time), lo, hi), Value: slices.Delete(slices.Clone(s.Value), lo, hi)}
}

func mustLearn(t *testing.T, set *curve.Set, in learn.Input) *Table {
	t.Helper()
	table, err := Learn(t.Context(), set, in, "", 0)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func flagsOf(table *Table) string {
	var flagged []string
	for _, c := range table.Cases {
		if len(c.Flags) > 0 {
			flagged = append(flagged, fmt.Sprint(c.Sample.ID, c.Flags))
		}
	}
	return strings.Join(flagged, " ")
}

func TestDifferingClocksAndGaps(t *testing.T) {
	set := lines(40)
	set.Channels = append(set.Channels, "GFP")
	for i, s := range set.Samples {
		s.Series["GFP"] = line(float64(1+i)*100, 0.1, 10.1, 1)
	}
	od := func(i int) curve.Series { return set.Samples[i].Series[synth.Channel] }
	for i, s := range []curve.Series{od(0).Until(5), without(od(1), 10, 16), without(od(2), 10, 30), line(0.004, 0, 30, 0.25), line(0.005, 0, 20, 2), {}} {
		set.Samples[i].Series[synth.Channel] = s
	}
	table := mustLearn(t, set, learn.Input{})
	if got, want := flagsOf(table), "A1[too_short] A2[gap] A3[long_gap] A5[sparse] A6[no_channel]"; got != want || table.Points != 40 || table.X.Rows != 37 {
		t.Fatalf("got %q, %d points and %d rows", got, table.Points, table.X.Rows)
	}
	for row, i := range table.Used() {
		for c, slope := range []float64{float64(1+i) / 1000, float64(1+i) * 100} {
			if values := table.Values(table.X.Row(row), c); slices.Min(values) < 0.9999*slope || slices.Max(values) > 1.0001*slope {
				t.Errorf("sample %d, channel %d: got %v, want %v throughout", i, c, values, slope)
			}
		}
	}
}

func TestTheLengthOfARunIsNotInTheRows(t *testing.T) {
	set := lines(20)
	for _, s := range set.Samples[10:] {
		s.Series[synth.Channel] = s.Series[synth.Channel].Until(12)
	}
	if table := mustLearn(t, set, learn.Input{}); table.X.Rows != 20 || table.Points != 24 || table.Notes[0].Kind != curve.Warning {
		t.Errorf("got %d rows of %d, and %v", table.X.Rows, table.Points, table.Notes)
	}
}

func TestOnlyGrossSpikesAreDropped(t *testing.T) {
	set := lines(30)
	for sample, jolts := range []map[int]float64{{10: 5}, {1: 0.5}, {39: -0.5}, {10: 1, 12: 1}, {10: 0.05}, {0: 0.5}, {10: 1, 11: 1, 12: 1, 13: 1}} {
		for i, jolt := range jolts {
			set.Samples[sample].Series[synth.Channel].Value[i] += jolt
		}
	}
	table := mustLearn(t, set, learn.Input{})
	if got := flagsOf(table); got != "A1[spike] A2[spike] A3[spike] A4[spike]" || slices.Max(table.X.Slice(0, 4).Data) > 0.0041 {
		t.Errorf("got %q, and a slope of %v", got, slices.Max(table.X.Slice(0, 4).Data))
	}
}

func TestUnsuitableSets(t *testing.T) {
	alike := synth.Plate(slices.Repeat([]curve.Series{line(1, 0, 9, 1)}, 9))
	for name, c := range map[string]struct {
		set      *curve.Set
		interval float64
	}{"few": {lines(5), 0}, "alike": {alike, 0}, "short": {lines(9), 15}, "long": {lines(9), 1e-3}} {
		if _, err := Learn(t.Context(), c.set, learn.Input{Interval: c.interval}, "", 0); err == nil || !strings.HasPrefix(err.Error(), "these curves cannot be learnt from") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestJoiningPairsWellsByTheirDesign(t *testing.T) {
	set := lines(25)
	set.Columns = []string{"strain", "medium", "glucose"}
	for i, s := range set.Samples {
		s.Meta["strain"], s.Meta["medium"], s.Meta["glucose"] = fmt.Sprint(i%12/2), []string{"LB", "M9"}[i/12%2], fmt.Sprint(i/12%2)
	}
	table := mustLearn(t, set, learn.Input{Join: "Medium"})
	second := table.Set.Samples[1]
	if flagsOf(table) != "C1[no_channel]" || table.X.Rows != 12 || second.ID != "A2+B2" || len(second.Meta) != 1 || !slices.Equal(table.Set.Channels, []string{"OD600 in LB", "OD600 in M9"}) ||
		math.Abs(float64(table.X.Row(1)[1])-0.014) > 1e-6 {
		t.Errorf("got %q, %v, %v and %v", flagsOf(table), second.ID, table.Set.Channels, table.X.Row(1)[:2])
	}
}

func TestNewPlatesAreAdmittedOnlyWhereTheModelHolds(t *testing.T) {
	plate := func(seed uint64, hours, minutes float64) *curve.Set {
		return synth.Isolates(rand.New(rand.NewPCG(seed, 0)), synth.Reader{Hours: hours, Interval: minutes / 60, Background: 0.09, Noise: 0.001}, 60, 1)
	}
	table, factor := mustLearn(t, plate(1, 20, 15), learn.Input{}), 1
	d, err := table.Domain([]int{0}, func(_, _ matrix.Matrix) (float64, error) { factor++; return 2.9 / float64(factor), nil })
	if err != nil || len(d.Retained) != 2 {
		t.Fatal(d, err)
	}
	odd, renamed, glowing := plate(2, 20, 15), plate(2, 20, 15), plate(2, 20, 15)
	odd.Samples[0].Series[synth.Channel] = line(0, 0, 20, 0.25)
	odd.Samples[1].Series[synth.Channel] = odd.Samples[1].Series[synth.Channel].Until(15)
	for name, set := range map[string]*curve.Set{"Read 1:600": renamed, "GFP": glowing} {
		set.Channels = []string{name}
		for _, s := range set.Samples {
			s.Series[name], s.Series[synth.Channel] = s.Series[synth.Channel], curve.Series{}
		}
	}
	for want, sets := range map[string][]*curve.Set{
		"$":                                  {plate(2, 20, 15), plate(3, 30, 5), plate(4, 19.75, 15), renamed},
		"A1[unlike_training] A2[too_short]$": {odd},
		"A1[sparse] A2[sparse]":              {plate(2, 21, 45)},
		"holds up to 45 min":                 {plate(2, 20, 60)},
		"the model needs 0 to 20 h":          {plate(2, 18, 15)},
		`needs channel "OD600"`:              {glowing},
	} {
		for _, set := range sets {
			admitted, err := d.Admit(t.Context(), set, learn.Selection{}, 0)
			got := fmt.Sprint(err)
			if err == nil {
				got = flagsOf(admitted) + "$"
			}
			if !strings.Contains(got, want) || want == "$" && got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
