package plate

import (
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// joinFiles joins files at the given paths, each with one reading of the well A1.
func joinFiles(t *testing.T, paths ...string) (*curve.Set, error) {
	t.Helper()
	var files []*File
	for _, path := range paths {
		files = append(files, mustRead(t, path, "time_h,A1\n0,1\n", Options{}))
	}
	return Join(files)
}

func TestSeveralFilesArePlates(t *testing.T) {
	cases := []struct {
		paths []string
		want  string
	}{
		{paths: []string{"x/mon.csv", "x/tue.csv.gz"}, want: "mon:A1/value 0=1; tue:A1/value 0=1"},
		{paths: []string{"mon/run.csv", "tue/run.csv"}, want: "mon/run:A1/value 0=1; tue/run:A1/value 0=1"},
	}
	for _, c := range cases {
		set, err := joinFiles(t, c.paths...)
		must(t, err)
		if got := dump(set); got != c.want {
			t.Errorf("%v: got %s", c.paths, got)
		}
	}
	_, err := joinFiles(t, "a.csv", "./a.csv")
	checkError(t, "one file twice", err, code.FileGivenTwice)
}

// tecanRun returns an export with a start, and two readings of the well A1 that are an hour apart.
func tecanRun(start, readings string) string {
	return "Application: Tecan i-control,\n" +
		"Start Time:," + start + "\n" +
		"X\n" +
		"Cycle Nr.,1,2\n" +
		"Time [s],0,3600\n" +
		"A1," + readings + "\n"
}

func TestOnlyARunThatCarriesOnIsStitched(t *testing.T) {
	const (
		start       = "01/02/2024 22:30:00"
		soonAfter   = "02/02/2024 00:00:00"
		nextMorning = "02/02/2024 09:30:00"
	)
	first := tecanRun(start, "1,4")
	overlapping := strings.Replace(tecanRun(start, "4,6"), "0,3600", "3600,7200", 1)
	cases := []struct {
		second string
		how    Stitching
		want   string
	}{
		{second: tecanRun(soonAfter, "4.5,6"), how: StitchAuto, want: "A1/X 0=1 1=4 1.5=4.5 2.5=6"},
		{second: tecanRun(soonAfter, "4.5,6"), how: StitchNever, want: "b:A1/X 0=4.5 1=6; a:A1/X 0=1 1=4"},
		{second: tecanRun(soonAfter, "1,4"), how: StitchAuto, want: "b:A1/X 0=1 1=4; a:A1/X 0=1 1=4"},
		{second: tecanRun(nextMorning, "4,4"), how: StitchAuto, want: "b:A1/X 0=4 1=4; a:A1/X 0=1 1=4"},
		{second: overlapping, how: StitchAlways, want: "A1/X 0=1 1=4 2=6"},
		{second: tecanRun(nextMorning, "4,4"), how: StitchAlways, want: "A1/X 0=1 1=4 11=4 12=4"},
	}
	for _, c := range cases {
		o := Options{Stitch: c.how}
		files, err := Stitch([]*File{mustRead(t, "b", c.second, o), mustRead(t, "a", first, o)}, o)
		must(t, err)
		set, err := Join(files)
		must(t, err)
		if got := dump(set); got != c.want {
			t.Errorf("%q, %v: got %s", c.second, c.how, got)
		}
	}
}
