package plate

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
)

// dump writes a set's curves on one line, as id/channel and then time=value.
func dump(set *curve.Set) string {
	var curves []string
	for _, sample := range set.Samples {
		for _, channel := range set.Channels {
			s, has := sample.Series[channel]
			line := sample.ID + "/" + channel
			for i := range s.Time {
				line += fmt.Sprintf(" %.9g=%.9g", s.Time[i], s.Value[i])
			}
			for _, at := range s.Overflow {
				line += fmt.Sprintf(" %g=over", at)
			}
			if has {
				curves = append(curves, line)
			}
		}
	}
	return strings.Join(curves, "; ")
}

func mustRead(t *testing.T, path, content string, o Options) *File {
	t.Helper()
	file, err := Read(path, strings.NewReader(content), o)
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return file
}

const twoCurves = "A1/value 0=0.1 0.5=0.2 26=1.234; O2/value 0=0.3 26=0.5"

func TestSpellingsOfOneTable(t *testing.T) {
	for name, content := range map[string]string{
		"hours":           "time_h,A1,O2\n0,0.1,0.3\n0.5,0.2,\n26,1.234,0.5\n",
		"minutes":         "Time (min),A1,O2\n0,0.1,0.3\n30,0.2,NA\n1560,1.234,0.5\n",
		"units row":       "Time,A1,O2\n[s],OD,OD\n0,0.1,0.3\n1800,0.2\n93600,1.234,0.5\n",
		"units in cells":  "Time,A1,O2\n0s,0.1,0.3\n30 min,0.2,\n1 d 2 h,1.234,0.5\n",
		"colons":          "Time,A1,O2\n0:00:00,0.1,0.3\n0:30:00,0.2,\n26:00:00,1.234,0.5\n",
		"days and colons": "Time,A1,O2\n00:00:00,0.1,0.3\n00:30:00,0.2,\n1.02:00:00,1.234,0.5\n",
		"Excel's 1900":    "Time,A1,O2\n0:00:00,0.1,0.3\n0:30:00,0.2,\n1/1/1900 2:00,1.234,0.5\n",
		"ISO dates":       "Time,A1,O2\n2024-03-30T23:00:00,0.1,0.3\n2024-03-30T23:30:00,0.2,\n2024-04-01T01:00:00,1.234,0.5\n",
		"day first":       "Time,A1,O2\n01/02/2024 09:00,0.1,0.3\n01/02/2024 09:30,0.2,\n02/02/2024 11:00,1.234,0.5\n",
		"month first":     "Time,A1,O2\n2/1/2024 9:00 AM,0.1,0.3\n2/1/2024 9:30 AM,0.2,\n2/2/2024 11:00 AM,1.234,0.5\n",
		"date and time":   "Date,Time,A1,O2\n2024-01-01,09:00:00,0.1,0.3\n2024-01-01,09:30:00,0.2,\n2024-01-02,11:00:00,1.234,0.5\n",
		"decimal commas":  "Run 7\n\nTime:;12:30:01\nZeit [h];A1;O2\n0;0,1;0,3\n0,5;0,2;\n\n26;1,234;0,5\nMean;0,5;0,4\n",
		"other columns":   ",Cycle Nr.,A1,hours,Temp. [°C],O2,Remarks\n1,1,0.1,0,37,0.3,ok\n2,2,0.2,0.5,37,,\n3,3,1.234,26,37,0.5,\n",
		"curves in rows":  "Well,0 h,0.5 h,26 h\nA1,0.1,0.2,1.234\nO2,0.3,,0.5\n",
		"tidy":            "id,time_h,value\nA1,0,0.1\nA1,0.5,0.2\nA1,26,1.234\nO2,0,0.3\nO2,0.5,NA\nO2,26,0.5\n",
		"tidy by time":    "Value,Hours,Well\n0.1,0,A01\n0.3,0,O02\n0.2,0.5,a1\n1.234,26,A01\n0.5,26,O02\n",
		"tidy backwards":  "id,time_h,value\nA1,26,1.234\nA1,0.5,0.2\nA1,0,0.1\nO2,26,0.5\nO2,0,0.3\n",
		"tidy, days apart": "id,time,value\nA1,2024-01-01 09:00,0.1\nA1,2024-01-01 09:30,0.2\nA1,2024-01-02 11:00,1.234\n" +
			"O2,2024-02-01 10:00,0.3\nO2,2024-02-02 12:00,0.5\n",
	} {
		if got := dump(mustRead(t, "f", content, Options{}).Set); got != twoCurves {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestTablesOfOtherShapes(t *testing.T) {
	for _, c := range []struct {
		content string
		Options
		want string
	}{
		{"Time points,x\n0,1\n2,2\n", Options{TimeUnit: time.Hour}, "x/value 0=1 2=2"},
		{"time_s,time_h,day,x\n0,0,1,1\n4800,1.33,1,2\n", Options{}, "x/value 0=1 1.33333333=2"},
		{"timepoint,hours,x\n1,0,1\n2,4,2\n", Options{}, "x/value 0=1 4=2"},
		{"Time post inoculation (hrs),x,T (°C)\n0,1,37\n1h30,2,37\n", Options{}, "x/value 0=1 1.5=2"},
		{"Strain,0 h,1 h,2 h\nwt,1,2,3\n", Options{}, "wt/value 0=1 1=2 2=3"},
		{"Date,Time,x\n2024-01-01,0:00:00,1\n2024-01-02,1:00:00,2\n", Options{}, "x/value 0=1 1=2"},
		{"Date,Time,x\n2024-01-01,9:00,1\n,17:00,2\n2024-01-02,9:00,3\n", Options{}, "x/value 0=1 8=2 24=3"},
		{"Flask,time_h,density\na,0,1\nb,0.1,5\na,1,2\nb,1.1,6\n", Options{}, "a/density 0=1 1=2; b/density 0.1=5 1.1=6"},
		{"id,time,value\na,21:00:00,1\na,0:00:00,2\na,3:00:00,3\n", Options{}, "a/value 0=1 3=2 6=3"},
		{"id,time,value\na,8:00:00,1\na,9:00:00,1\na,11:00:00,1\nb,10:00:00,2\nc,8:00:00,3\n", Options{}, "a/value 0=1 1=1 3=1; b/value 2=2; c/value 0=3"},
		{"time,x\n0,1\n90,2\n", Options{TimeUnit: time.Minute}, "x/value 0=1 1.5=2"},
		{"time,x\n0:30,1\n1:30,2\n", Options{TimeUnit: time.Hour}, "x/value 0.5=1 1.5=2"},
		{"Dauer,x\n0,1\n1,2\n", Options{TimeColumn: "dauer", TimeUnit: time.Hour}, "x/value 0=1 1=2"},
		{"time,x\n22:00:00,1\n23:00:00,2\n0:00:00,3\n", Options{}, "x/value 0=1 1=2 2=3"},
		{"time_h,1,2,3\n0,4,5,6\n1,7,8,OVRFLW\n", Options{}, "1/value 0=4 1=7; 2/value 0=5 1=8; 3/value 0=6 1=over"},
		{"well,time_h,OD,GFP\nA1,0,1,10\nA1,1,2,20\n", Options{}, "A1/OD 0=1 1=2; A1/GFP 0=10 1=20"},
		{"id,channel,time_h,value\na,OD,0,1\na,GFP,0.1,5\na,od,1,2\n", Options{}, "a/OD 0=1 1=2; a/GFP 0.1=5"},
		{"plate,well,time_h,value\np,A1,0,1\nq,A1,0,2\n", Options{}, "p:A1/value 0=1; q:A1/value 0=2"},
		{"id,plate,well,time_h,value\np:A1,p,A1,0,1\nq:A1,q,A1,0,2\n", Options{}, "p:A1/value 0=1; q:A1/value 0=2"},
		{"id,time_h,value\nAa,0,1\naa,0,2\n", Options{}, "Aa/value 0=1; aa/value 0=2"},
		{"strain,rep,time_h,value\nD,1,0,1\nD,2,0,2\n", Options{ID: []string{"strain", "rep"}}, "D:1/value 0=1; D:2/value 0=2"},
	} {
		if got := dump(mustRead(t, "f", c.content, c.Options).Set); got != c.want {
			t.Errorf("%q: got %s, want %s", c.content, got, c.want)
		}
	}
}

func TestBadTablesNameThePlaceAndTheRemedy(t *testing.T) {
	for content, want := range map[string][]string{
		"time_h,A1,time_h.1,A2\n0,1,0,1\n1,2,3,2\n":                {"cell C1", "second column of times"},
		"Hours,Minutes,A1\n0,0,1\n1,30,2\n":                        {"cell B1", "--time-column"},
		"Times,A1\n0,1\n10,2\n":                                    {"--time-unit"},
		"Time (hh:mm:ss),A1\n0,1\n0.0416,2\n":                      {"--time-unit"},
		"time_h;A1\n0;987\n1;1.234\n":                              {"cell B3", "--decimal"},
		"time_h A1 A2\n0 1 2\n1    3\n":                            {"row 3", "commas or tabs"},
		"time_h,A1\n0,1\n1,1e200\n":                                {"cell B3", "limit"},
		"Sample,Replicate,time_h,OD\nwt,1,0,1\nwt,2,0.1,1\n":       {"--id Sample,Replicate"},
		"time,A1\n0,1\n10,2\n":                                     {"cell A2", "--time-unit"},
		"time,A1\n0:00,1\n0:10,2\n":                                {"cell A2", "--time-unit"},
		"time_h,A1,A1\n0,1,2\n1,2,3\n":                             {"cell C1", `"A1" appears twice`},
		"time_h,A1\n0,1\n2,2\n1,3\n":                               {"cell A4", "backwards"},
		"time_h,A1\n0,1\n0,2\n":                                    {"cell A3", "twice"},
		"time_h,A1\n0,1\n,2\n":                                     {"cell A3", "no time"},
		"time_h,A1,A2\n0,1,2\n1,0.2x,3\n":                          {"cell B3", `curve "A1"`, `"0.2x"`},
		"time_h,A1\n0,0,1\n1,0,2\n":                                {"cell C2", "decimal commas"},
		"time_h;A1\n0;1,234\n1;2,345\n":                            {"cell B2", "--decimal"},
		"time_h,A1,time_h,A2\n0,1,0,1\n1,2,3,2\n":                  {"cell C1", "second column of times"},
		"time_h,A1\n":                                              {"cell A1", "no rows"},
		"time_h,A1,A2\n0,NA,\n1,NA,NA\n":                           {"A1, A2"},
		"id,time_h,value\na,0,1\na,1,2\na,0,3\na,1,4\n":            {"cell B4", `curve "a"`, "--id"},
		"id,time_h,value\na,0,1\na,2,2\na,1,3\na,3,4\n":            {"cell B4", `backwards in curve "a"`},
		"id,time_h,value\na,0,1\n,1,2\n":                           {"cell A3", "names no curve"},
		"strain,time_h,value\nx,0,1\nx,1,1\ny,0,1\ny,1,1\n":        {"--id", "strain"},
		"time,A1\n2024-01-31 10:00,1\n2024-02-31 10:00,2\n":        {"cell A3", "not a date"},
		"well,strain\nA1,wt\n":                                     {"--layout"},
		"time_h,A1\n0,1\n1,2\n\ntime_h,B1\n0,5\n1,6\n":             {"cell A5", "second table"},
		"600\n\nTime,T° 600,A1\n0:00:00,30,1\nsoon,30,2\n":         {"cell A5", "not a time"},
		"Software Version,3\nTime,T° G:485,528,A1\n0:00:00,30,1\n": {"cell C2", "split the header"},
	} {
		_, err := Read("run.csv", strings.NewReader(content), Options{})
		for _, part := range append(want, "run.csv") {
			if err == nil || !strings.Contains(curve.AsError(err).Word(option.AsFlag), part) {
				t.Errorf("%q: got %v, want %q in it", content, err, part)
			}
		}
	}
}

func TestATidyTableMarksBlanksAsALayoutDoes(t *testing.T) {
	samples := mustRead(t, "f", "id,blank,time_h,value\na,no,0,1\nb,yes,0,1\n", Options{}).Set.Samples
	if samples[0].Blank || !samples[1].Blank {
		t.Errorf("got %+v", samples)
	}
}

func TestCurvesWithoutEnoughReadingsAreNamed(t *testing.T) {
	notes := fmt.Sprint(mustRead(t, "f", "time_h,full,empty,gone,once\n0,1,,NA,1\n1,2,,NA,\n", Options{}).Notes)
	if !strings.Contains(notes, "2 curves: empty, gone") || !strings.Contains(notes, "1 curve: once") {
		t.Errorf("got %s", notes)
	}
}

// workbook makes an xlsx file from sheets of comma-separated rows. A cell of @ and a number is that
// many days, formatted as a duration, and a cell of < is merged with the one to its left.
func workbook(t *testing.T, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	duration, err := book.NewStyle(&excelize.Style{NumFmt: 46})
	check(err)
	for i, content := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(name)
		check(err)
		for r, row := range strings.Split(content, "\n") {
			for c, cell := range strings.Split(row, ",") {
				at, _ := excelize.CoordinatesToCellName(c+1, r+1)
				if left, _ := excelize.CoordinatesToCellName(c, r+1); cell == "<" {
					check(book.MergeCell(name, left, at))
					continue
				}
				cell, timed := strings.CutPrefix(cell, "@")
				check(book.SetCellDefault(name, at, cell))
				if timed {
					check(book.SetCellStyle(name, at, at, duration))
				}
			}
		}
	}
	packed, err := book.WriteToBuffer()
	check(err)
	return packed.String()
}

func TestWorkbooks(t *testing.T) {
	const days = "\n,Time,A1,O2\n,@0,0.1,0.3\n,@2.0833333333333332E-2,0.2\n,@1.0833333333333333,1.234,0.5"
	if got := dump(mustRead(t, "f", workbook(t, "Notes,none", days), Options{}).Set); got != twoCurves {
		t.Errorf("got %s", got)
	}
	both := workbook(t, "time_h,x\n0,1\n1,2", days)
	if _, err := Read("f", strings.NewReader(both), Options{}); err == nil || !strings.Contains(err.Error(), "--sheet") {
		t.Errorf("two sheets of curves gave %v", err)
	}
	if got := dump(mustRead(t, "f", both, Options{Sheet: "sheet2"}).Set); got != twoCurves {
		t.Errorf("got %s", got)
	}
}

const gen5Export = `Software Version	3.11
Plate Number	Plate 1
Time	12:30:01 PM

600

Time	T° 600	A1	A2
0:00:00	37.0	0.100	0.110
	door opened
paused
12:00:00	37.0	0.200	*0.900*
25:30:00	37.0	0.300	0.310
0:00:00

600

Time	T° 600	B1
0:00:00	37.0	0.500

GFP:485,528

Time	T° GFP:485,528	A1
0:06:00	37.0	1200
12:06:00	37.0	OVRFLW

Results
	1	2
A	0.750	0.500	Max V [600]
	10:10:22	0:18:22	Lagtime [600]

Plate Number	Plate 2

600

Time	T° 600	A1
0:00:00	37.0	0.700
`

func TestGen5(t *testing.T) {
	const want = "Plate 1:A1/600 0=0.1 12=0.2 25.5=0.3; Plate 1:A1/GFP:485,528 0.1=1200 12.1=over; Plate 1:A2/600 0=0.11 25.5=0.31; Plate 1:B1/600 0=0.5; Plate 2:A1/600 0=0.7"
	european := strings.NewReplacer("\t", ";", ".", ",").Replace(gen5Export)
	for _, content := range []string{gen5Export, european} {
		if file := mustRead(t, "f", content, Options{}); dump(file.Set) != want || file.Format != "BioTek Gen5" {
			t.Errorf("got %s: %s", file.Format, dump(file.Set))
		}
	}
}

func join(t *testing.T, paths ...string) (*curve.Set, error) {
	t.Helper()
	var files []*File
	for _, path := range paths {
		files = append(files, mustRead(t, path, "time_h,A1\n0,1\n", Options{}))
	}
	return Join(files)
}

func TestSeveralFilesArePlates(t *testing.T) {
	for want, paths := range map[string][]string{
		"mon:A1/value 0=1; tue:A1/value 0=1":         {"x/mon.csv", "x/tue.csv.gz"},
		"mon/run:A1/value 0=1; tue/run:A1/value 0=1": {"mon/run.csv", "tue/run.csv"},
	} {
		if set, err := join(t, paths...); err != nil || dump(set) != want {
			t.Errorf("%v: got %v, %v", paths, set, err)
		}
	}
	if _, err := join(t, "a.csv", "./a.csv"); err == nil {
		t.Error("one file was read twice")
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		gen5Export, "time_h,A1,A2\n0,0.1,NA\n1,0.2,OVER\n", "Well,0 h,1 h,2 h\nA1,1,2,3\n", "Date;Time;A1\n01.02.2024;23:00:00;0,1\n02.02.2024;0:00:00;1.234,5\n",
		"id,plate,channel,time,value,strain\na,p,OD,2024-01-01 10:00,1,x\nA,p,OD,2024-01-01 11:00,2,x\n",
	} {
		f.Add(seed)
	}
	for _, e := range exports {
		f.Add(e.content)
	}
	for _, trap := range traps {
		f.Add(trap.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		file, err := Read("f", strings.NewReader(content), Options{TimeUnit: time.Hour, Interval: time.Hour, Wells: traps["unnamed wells"].Wells})
		if err != nil {
			return
		}
		ids := map[string]bool{}
		for _, sample := range file.Set.Samples {
			if ids[sample.ID] || sample.ID == "" {
				t.Fatalf("id %q is empty or repeated", sample.ID)
			}
			ids[sample.ID] = true
			for _, s := range sample.Series {
				for i, at := range s.Time {
					if math.IsNaN(0*at*s.Value[i]) || i > 0 && at <= s.Time[i-1] {
						t.Fatalf("series %v is not finite and in order", s)
					}
				}
			}
		}
	})
}
