package frame

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/synth"
	"github.com/auxo-bio/auxo/learn"
)

// line is a curve whose value is its slope times the time, so that interpolation is exact.
func line(slope, from, to, step float64) curve.Series {
	var s curve.Series
	for i := range 1 + int(math.Round((to-from)/step)) {
		t := from + float64(i)*step
		s.Time = append(s.Time, t)
		s.Value = append(s.Value, slope*t)
	}
	return s
}

// slopeOf returns the slope of a sample of lines.
func slopeOf(sample int) float64 { return float64(1+sample) / 1000 }

// lines returns a plate of n lines, read every half hour for 20 hours.
func lines(n int) *curve.Set {
	series := make([]curve.Series, n)
	for i := range series {
		series[i] = line(slopeOf(i), 0, 20, 0.5)
	}
	return synth.Plate(series)
}

// withGap returns a series without its readings from lo up to hi.
func withGap(s curve.Series, lo, hi int) curve.Series {
	return curve.Series{
		Time:  slices.Concat(s.Time[:lo], s.Time[hi:]),
		Value: slices.Concat(s.Value[:lo], s.Value[hi:]),
	}
}

func mustLearn(t *testing.T, set *curve.Set, in learn.Input) *Table {
	t.Helper()
	table, err := Learn(t.Context(), set, in, "", 0)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// flagsOf lists the flagged samples, as in "A1[gap] A2[sparse]".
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
	gfpSlopeOf := func(sample int) float64 { return float64(1+sample) * 100 }
	set := lines(40)
	set.Channels = append(set.Channels, "GFP")
	for i, s := range set.Samples {
		s.Series["GFP"] = line(gfpSlopeOf(i), 0.1, 10.1, 1)
	}
	density := func(i int) curve.Series { return set.Samples[i].Series[synth.Channel] }
	misfits := []curve.Series{
		density(0).Until(5),
		withGap(density(1), 10, 16),
		withGap(density(2), 10, 30),
		line(slopeOf(3), 0, 30, 0.25),
		line(slopeOf(4), 0, 20, 2),
		{},
	}
	for i, s := range misfits {
		set.Samples[i].Series[synth.Channel] = s
	}

	table := mustLearn(t, set, learn.Input{})
	const want = "A1[too_short] A2[gap] A3[long_gap] A5[sparse] A6[no_channel]"
	if got := flagsOf(table); got != want || table.Points != 40 || table.X.Rows != 37 {
		t.Fatalf("got %q, %d points and %d rows", got, table.Points, table.X.Rows)
	}
	for row, i := range table.Used() {
		for c, slope := range []float64{slopeOf(i), gfpSlopeOf(i)} {
			values := table.Values(table.X.Row(row), c)
			if slices.Min(values) < 0.9999*slope || slices.Max(values) > 1.0001*slope {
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
	table := mustLearn(t, set, learn.Input{})
	if table.X.Rows != 20 || table.Points != 24 {
		t.Errorf("got %d rows of %d", table.X.Rows, table.Points)
	}
	note := table.Notes[0]
	if note.Kind != curve.Warning || note.Code != code.CutToSharedTimes || len(note.Samples) != 10 {
		t.Errorf("got %s %s of %v", note.Kind, note.Code, note.Samples)
	}
}

func TestOnlyGrossSpikesAreDropped(t *testing.T) {
	// Each sample has something added to some of its readings.
	jolts := []map[int]float64{
		{10: 5},
		{1: 0.5},
		{39: -0.5},
		{10: 1, 12: 1},
		{10: 0.05},                   // too small
		{0: 0.5},                     // the first reading
		{10: 1, 11: 1, 12: 1, 13: 1}, // not alone
	}
	set := lines(30)
	for sample, added := range jolts {
		for i, jolt := range added {
			set.Samples[sample].Series[synth.Channel].Value[i] += jolt
		}
	}
	table := mustLearn(t, set, learn.Input{})
	if got := flagsOf(table); got != "A1[spike] A2[spike] A3[spike] A4[spike]" {
		t.Errorf("got %q", got)
	}
	if steepest := slices.Max(table.X.Slice(0, 4).Data); steepest > 0.0041 {
		t.Errorf("a slope of %v is left", steepest)
	}
}

func TestUnsuitableSets(t *testing.T) {
	alike := synth.Plate(slices.Repeat([]curve.Series{line(1, 0, 9, 1)}, 9))
	cases := []struct {
		name     string
		set      *curve.Set
		interval float64
		want     code.Code
	}{
		{name: "few", set: lines(5), want: code.TooLittleToLearn},
		{name: "alike", set: alike, want: code.IdenticalCurves},
		{name: "short", set: lines(9), interval: 15, want: code.TooLittleToLearn},
		{name: "long", set: lines(9), interval: 1e-3, want: code.PastLimit},
	}
	for _, c := range cases {
		_, err := Learn(t.Context(), c.set, learn.Input{Interval: c.interval}, "", 0)
		if err == nil || curve.AsError(err).Code != c.want {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
}

func TestJoiningPairsWellsByTheirDesign(t *testing.T) {
	set := lines(25)
	set.Columns = []string{"strain", "medium", "glucose"}
	for i, s := range set.Samples {
		row, column := i/12, i%12
		s.Meta["strain"] = fmt.Sprint(column / 2)
		s.Meta["medium"] = []string{"LB", "M9"}[row%2]
		s.Meta["glucose"] = fmt.Sprint(row % 2)
	}
	table := mustLearn(t, set, learn.Input{Join: "Medium"})
	if got := flagsOf(table); got != "C1[no_channel]" || table.X.Rows != 12 {
		t.Errorf("got %q and %d rows", got, table.X.Rows)
	}
	if !slices.Equal(table.Set.Channels, []string{"OD600 in LB", "OD600 in M9"}) {
		t.Errorf("got the channels %q", table.Set.Channels)
	}
	if second := table.Set.Samples[1]; second.ID != "A2+B2" || len(second.Meta) != 1 {
		t.Errorf("got %s with %v", second.ID, second.Meta)
	}
	if inM9 := float64(table.X.Row(1)[1]); math.Abs(inM9-slopeOf(13)) > 1e-6 {
		t.Errorf("got a slope of %v for B2", inM9)
	}
}

// plate returns 60 isolates that are read for some hours, every so many minutes.
func plate(seed uint64, hours, minutes float64) *curve.Set {
	reader := synth.Reader{Hours: hours, Interval: minutes / 60, Background: 0.09, Noise: 0.001}
	return synth.Isolates(rand.New(rand.NewPCG(seed, 0)), reader, 60, 1)
}

// renamed gives a plate's only channel another name.
func renamed(set *curve.Set, channel string) *curve.Set {
	set.Channels = []string{channel}
	for _, s := range set.Samples {
		s.Series[channel] = s.Series[synth.Channel]
		delete(s.Series, synth.Channel)
	}
	return set
}

// trainedDomain returns the domain of a model of 20 hours at 15 minutes, which tolerates up to 45 minutes.
func trainedDomain(t *testing.T) *Domain {
	t.Helper()
	factor := 1
	retained := func(_, _ matrix.Matrix) (float64, error) {
		factor++
		return 2.9 / float64(factor), nil
	}
	d, err := mustLearn(t, plate(1, 20, 15), learn.Input{}).Domain([]int{0}, retained)
	if err != nil || len(d.Retained) != 2 {
		t.Fatal(d, err)
	}
	return d
}

func TestNewPlatesAreAdmittedWhereTheModelHolds(t *testing.T) {
	odd := plate(2, 20, 15)
	odd.Samples[0].Series[synth.Channel] = line(0, 0, 20, 0.25)
	odd.Samples[1].Series[synth.Channel] = odd.Samples[1].Series[synth.Channel].Until(15)
	sparse := plate(2, 21, 45)
	allSparse := slice.Map(sparse.Samples, func(s curve.Sample) string { return s.ID + "[sparse]" })

	cases := []struct {
		name  string
		set   *curve.Set
		flags string
	}{
		{name: "alike", set: plate(2, 20, 15)},
		{name: "longer and denser", set: plate(3, 30, 5)},
		{name: "a reading short", set: plate(4, 19.75, 15)},
		{name: "from another reader", set: renamed(plate(2, 20, 15), "Read 1:600")},
		{name: "two odd wells", set: odd, flags: "A1[unlike_training] A2[too_short]"},
		{name: "sparse", set: sparse, flags: strings.Join(allSparse, " ")},
	}
	d := trainedDomain(t)
	for _, c := range cases {
		admitted, err := d.Admit(t.Context(), c.set, learn.Selection{}, 0)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := flagsOf(admitted); got != c.flags {
			t.Errorf("%s: got %q, want %q", c.name, got, c.flags)
		}
	}
}

func TestNewPlatesAreRefusedWithTheRemedy(t *testing.T) {
	cases := []struct {
		set    *curve.Set
		code   code.Code
		reason string
		remedy string
	}{
		{set: plate(2, 20, 60), code: code.OutsideDomain, reason: "holds up to 45 min", remedy: "--interval 60m"},
		{set: plate(2, 72000, 36000), code: code.OutsideDomain, reason: "unit of time", remedy: "--interval 36000m"},
		{set: plate(2, 18, 15), code: code.OutsideDomain, reason: "the model needs 0 to 20 h", remedy: "--until 18h"},
		{
			set:    renamed(plate(2, 20, 15), "GFP"),
			code:   code.NoSuchChannel,
			reason: `needs channel "OD600"`,
			remedy: "--channel",
		},
	}
	d := trainedDomain(t)
	for _, c := range cases {
		_, err := d.Admit(t.Context(), c.set, learn.Selection{}, 0)
		if err == nil {
			t.Fatalf("no error, want %q", c.reason)
		}
		e := curve.AsError(err)
		got := e.Word(option.AsFlag)
		if e.Code != c.code || !strings.Contains(got, c.reason) || !strings.Contains(got, c.remedy) {
			t.Errorf("got %s: %q, want %s with %q and %q", e.Code, got, c.code, c.reason, c.remedy)
		}
	}
}

func TestThreeReadingsAreEnoughOnlyWhereNoChannelHasMore(t *testing.T) {
	raw := learn.Input{Transform: new(curve.Raw)}
	set := lines(8)
	set.Channels = append(set.Channels, "GFP")
	for i, sample := range set.Samples {
		sample.Series["GFP"] = curve.Series{Time: []float64{0, 4, 20}, Value: []float64{1, 2, float64(i)}}
	}
	both, err := Learn(t.Context(), set, raw, "", 1)
	if err != nil || len(both.Channels) != 1 || both.Points != 41 {
		t.Fatalf("got %+v and %v, want the dense channel alone", both, err)
	}
	set.Channels = []string{"GFP"}
	alone, err := Learn(t.Context(), set, raw, "", 1)
	if err != nil || !slices.Equal(alone.Times(0), []float64{0, 4, 20}) {
		t.Errorf("got %+v and %v, want the curves' own times", alone, err)
	}
}
