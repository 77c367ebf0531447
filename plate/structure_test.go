package plate

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// dumpLayout writes the layout values of a set's samples on one line.
func dumpLayout(set *curve.Set) string {
	var samples []string
	for _, sample := range set.Samples {
		var values []string
		for _, column := range slices.Sorted(maps.Keys(sample.Meta)) {
			values = append(values, column+"="+sample.Meta[column])
		}
		samples = append(samples, strings.Join(values, " "))
	}
	return strings.Trim(strings.Join(samples, "; "), "; ")
}

// labFile is a table as a lab might write it, with its curves and their layout values.
type labFile struct {
	content string
	options Options
	want    string
	layout  string
}

var hourly = Options{Interval: time.Hour}

var labFiles = map[string]labFile{
	"three rows of headers": {
		content: "time_h;wt;wt;mut\n;1;2;1\n;0,5;0,5;90\n0;0,1;0,2;0,3\n1;0,4;0,5;0,6\n",
		want:    "wt:1:0.5/value 0=0.1 1=0.4; wt:2:0.5/value 0=0.2 1=0.5; mut:1:90/value 0=0.3 1=0.6",
		layout: "label=0.5 replicate=1 sample=wt; label=0.5 replicate=2 sample=wt; " +
			"label=90 replicate=1 sample=mut",
	},
	"named rows above the header": {
		content: "strain,wt,wt,mut\ndose,0,8,0\ntime_h,A1,A2,A3\n0,0.1,0.2,0.3\n1,0.4,0.5,0.6\n",
		want:    "A1/value 0=0.1 1=0.4; A2/value 0=0.2 1=0.5; A3/value 0=0.3 1=0.6",
		layout:  "dose=0 strain=wt; dose=8 strain=wt; dose=0 strain=mut",
	},
	"merged names above replicates": {
		content: ",wt,,mut,\ntime_h,R1,R2,R1,R2\n0,1,2,3,4\n1,5,6,7,8\n",
		want:    "wt:R1/value 0=1 1=5; wt:R2/value 0=2 1=6; mut:R1/value 0=3 1=7; mut:R2/value 0=4 1=8",
		layout:  "replicate=R1 sample=wt; replicate=R2 sample=wt; replicate=R1 sample=mut; replicate=R2 sample=mut",
	},
	"merged names alone": {
		content: "time_h,wt,,mut,\n0,1,2,3,4\n1,5,6,7,8\n",
		want:    "wt:1/value 0=1 1=5; wt:2/value 0=2 1=6; mut:1/value 0=3 1=7; mut:2/value 0=4 1=8",
		layout:  "sample=wt; sample=wt; sample=mut; sample=mut",
	},
	"replicates of one name, and their mean": {
		content: "time_h,wt,wt,Mean,SD\n0,1,3,2,1\n1,5,7,6,1\n",
		want:    "wt:1/value 0=1 1=5; wt:2/value 0=3 1=7",
		layout:  "sample=wt; sample=wt",
	},
	"only means": {
		content: "time_h,wt mean,wt SD,mut mean,mut SD\n0,1,9,2,9\n1,5,9,6,9\n",
		want:    "wt mean/value 0=1 1=5; mut mean/value 0=2 1=6",
	},
	"a row of channels": {
		content: "time_h,wt,wt\n,OD600,GFP\n0,0.1,20\n1,0.4,50\n",
		want:    "wt/OD600 0=0.1 1=0.4; wt/GFP 0=20 1=50",
	},
	"columns of labels": {
		content: "Strain,Dose,0_hr,7_hr,9_hr\nX,0,1,2,3\nX,10,4,5,6\n",
		want:    "X:0/value 0=1 7=2 9=3; X:10/value 0=4 7=5 9=6",
		layout:  "Dose=0 Strain=X; Dose=10 Strain=X",
	},
	"two times across": {
		content: "well,strain,0 h,24 h\nA1,wt,0.1,0.9\nA2,mut,0.1,0.4\n",
		want:    "A1/value 0=0.1 24=0.9; A2/value 0=0.1 24=0.4",
		layout:  "strain=wt; strain=mut",
	},
	"labels above times with no header": {
		content: "Strain,X,T\nDose,5,10\n0,0.1,0.2\n6.5,0.3,0.4\n23,0.5,0.6\n",
		options: Options{TimeUnit: time.Hour},
		want:    "X/value 0=0.1 6.5=0.3 23=0.5; T/value 0=0.2 6.5=0.4 23=0.6",
		layout:  "Dose=5 Strain=X; Dose=10 Strain=T",
	},
	"an empty corner, turned": {
		content: "\t0\t1800\t3600\nA1\t1\t2\t3\nA2\t4\t5\t6\n",
		options: Options{TimeUnit: time.Second},
		want:    "A1/value 0=1 0.5=2 1=3; A2/value 0=4 0.5=5 1=6",
	},
	"a time column for each curve": {
		content: "time_h,wt,time_h.1,mut\n0,1,0.5,4\n1,2,2,5\n,,3,6\n",
		want:    "wt/value 0=1 1=2; mut/value 0.5=4 2=5 3=6",
	},
	"titled tables side by side": {
		content: "wt,,,mut\nhours,OD,,hours,OD\n0,1,,0,4\n1,2,,2,5\n",
		want:    "wt:OD/value 0=1 1=2; mut:OD/value 0=4 2=5",
		layout:  "table=wt; table=mut",
	},
	"channels one above the other": {
		content: "OD600\ntime_h,A1\n0,1\n1,2\n\nGFP\ntime_h,A1\n0.1,50\n1.1,60\n",
		want:    "A1/OD600 0=1 1=2; A1/GFP 0.1=50 1.1=60",
	},
	"plates one above the other": {
		content: "Monday\ntime_h,A1\n0,1\n1,2\nTuesday\ntime_h,A1\n0,3\n1,4\n",
		want:    "Monday:A1/value 0=1 1=2; Tuesday:A1/value 0=3 1=4",
	},
	"more curves below": {
		content: "time_h,A1\n0,1\n1,2\n\ntime_h,B1\n0,5\n1,6\n",
		want:    "A1/value 0=1 1=2; B1/value 0=5 1=6",
	},
	"a header on each page": {
		content: "time_h,A1\n0,1\n1,2\ntime_h,A1\n2,3\n",
		want:    "A1/value 0=1 1=2 2=3",
	},
	"plates told by a column": {
		content: "plate,time_h,A1,A2\np,0,1,2\np,1,3,4\nq,0,5,6\nq,1,7,8\n",
		want:    "p:A1/value 0=1 1=3; p:A2/value 0=2 1=4; q:A1/value 0=5 1=7; q:A2/value 0=6 1=8",
	},
	"numbered reads": {
		content: "Cycle,wt,mut\n1,0.11,0.21\n2,0.19,0.38\n3,0.42,0.51\n",
		options: hourly,
		want:    "wt/value 0=0.11 1=0.19 2=0.42; mut/value 0=0.21 1=0.38 2=0.51",
	},
	"no header": {
		content: "0;0,11;0,21\n30;0,19;0,38\n60;0,42;0,51\n",
		options: Options{TimeUnit: time.Minute},
		want:    "1/value 0=0.11 0.5=0.19 1=0.42; 2/value 0=0.21 0.5=0.38 1=0.51",
	},
	"tidy, told by three columns": {
		content: "Strain,Rep,Cell density,Hours,Celsius\n" +
			"x,1,10,0,4\nx,1,11,5,4\nx,1,12,0,30\nx,1,90,5,30\nx,2,13,0,4\nx,2,14,5,4\n",
		want:   "x:1:4/Cell density 0=10 5=11; x:1:30/Cell density 0=12 5=90; x:2:4/Cell density 0=13 5=14",
		layout: "Celsius=4 Rep=1 Strain=x; Celsius=30 Rep=1 Strain=x; Celsius=4 Rep=2 Strain=x",
	},
	"tidy, read in turn, with phases": {
		content: "hours,unit,phase,OD\n0,u1,lag,1\n0.1,u2,lag,5\n1,u1,log,2\n1.1,u2,log,6\n",
		want:    "u1/OD 0=1 1=2; u2/OD 0.1=5 1.1=6",
		layout:  "unit=u1; unit=u2",
	},
	"tidy, by row and column": {
		content: "row,column,time_h,OD\nA,1,0,1\nA,2,0,2\nB,1,0,3\nA,1,1,4\nA,2,1,5\nB,1,1,6\n",
		want:    "A1/OD 0=1 1=4; A2/OD 0=2 1=5; B1/OD 0=3 1=6",
	},
	"columns aligned by spaces": {
		content: "Plate   Well Sample     Reading Abs   Meas. Time [s]\n" +
			"Plate 1 C02  Blank 1/1  1       0.231 0\n" +
			"Plate 1 C02  Blank 1/1  2       0.233 3600\n",
		want:   "C2/Abs 0=0.231 1=0.233",
		layout: "Sample=Blank 1/1",
	},
	"commas in the names, tabs between them": {
		content: "GFP:485,530\nrun 1,2\nLB, 37 C\ntime_h\tx\n0\t1\n1\t2\t\n",
		want:    "x/value 0=1 1=2",
	},
	"a temperature in another encoding": {
		content: "Time,Temperature(\xc1C),A1\n0:00:00,30.0,0.1\n1:00:00,30.1,0.2\n",
		want:    "A1/value 0=0.1 1=0.2",
	},
	"species that are numbered like wells": {
		content: "id,time_h,S1,S2\nx,0,1,2\nx,1,3,4\ny,0,5,6\ny,1,7,8\n",
		want:    "x/S1 0=1 1=3; x/S2 0=2 1=4; y/S1 0=5 1=7; y/S2 0=6 1=8",
	},
	"an endpoint table": {
		content: "Strain,Drug conc,Relative OD600\nx,8,0.032\nx,8,-0.021\nx,0,1.05\n",
		want:    "x:8:1/Relative OD600 0=0.032; x:8:2/Relative OD600 0=-0.021; x:0/Relative OD600 0=1.05",
		layout:  "Drug conc=8 Strain=x; Drug conc=8 Strain=x; Drug conc=0 Strain=x",
	},
	"an endpoint table of replicates": {
		content: "dose,rep1,rep2\n0,0.91,0.95\n8,0.042,0.051\n",
		want:    "0:rep1/value 0=0.91; 0:rep2/value 0=0.95; 8:rep1/value 0=0.042; 8:rep2/value 0=0.051",
		layout:  "dose=0 replicate=rep1; dose=0 replicate=rep2; dose=8 replicate=rep1; dose=8 replicate=rep2",
	},
	"doses across": {
		content: "strain,16,8,4,2,1\nwt,0.04,0.05,0.3,0.8,0.9\n",
		want:    "wt:16/value 0=0.04; wt:8/value 0=0.05; wt:4/value 0=0.3; wt:2/value 0=0.8; wt:1/value 0=0.9",
		layout:  "dose=16 strain=wt; dose=8 strain=wt; dose=4 strain=wt; dose=2 strain=wt; dose=1 strain=wt",
	},
	"titled endpoint grids": {
		content: "Ampicillin\n,1,2\nA,0.91,0.043\nKanamycin\n,1,2\nA,0.87,0.76\n",
		want: "Ampicillin:A1/value 0=0.91; Ampicillin:A2/value 0=0.043; " +
			"Kanamycin:A1/value 0=0.87; Kanamycin:A2/value 0=0.76",
		layout: "table=Ampicillin; table=Ampicillin; table=Kanamycin; table=Kanamycin",
	},
	"a grid, its doses and its blanked copy": {
		content: "dose,1,2\nA,8,0\nOD600\n,1,2\nA,0.043,0.91\nBlank subtracted\n,1,2\nA,0.003,0.87\n",
		want:    "A1/OD600 0=0.043; A2/OD600 0=0.91",
		layout:  "dose=8; dose=0",
	},
	"grids of two plates at each time": {
		content: "0 h\nLB\n,1,2\nA,1,2\nM9\n,1,2\nA,3,4\n5 h\nLB\n,1,2\nA,5,6\nM9\n,1,2\nA,7,8\n",
		want:    "LB:A1/value 0=1 5=5; LB:A2/value 0=2 5=6; M9:A1/value 0=3 5=7; M9:A2/value 0=4 5=8",
		layout:  "table=LB; table=LB; table=M9; table=M9",
	},
	"a remark between grids": {
		content: "0 h\n,1,2\nA,1,2\nlid changed\n5 h\n,1,2\nA,5,6\n",
		want:    "A1/value 0=1 5=5; A2/value 0=2 5=6",
	},
	"grids side by side": {
		content: "T0,,,,T24\n,1,2,,,1,2\nA,1,2,,A,5,6\n",
		options: Options{TimeUnit: time.Hour},
		want:    "A1/value 0=1 24=5; A2/value 0=2 24=6",
	},
}

func TestTablesAsLabsWriteThem(t *testing.T) {
	checkLabFiles(t, labFiles)
}

func checkLabFiles(t *testing.T, files map[string]labFile) {
	t.Helper()
	for name, lab := range files {
		file, err := Read("f", strings.NewReader(lab.content), lab.options)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if got := dump(file.Set); got != lab.want {
			t.Errorf("%s: got %s", name, got)
		}
		if got := dumpLayout(file.Set); got != lab.layout {
			t.Errorf("%s: got the layout %s", name, got)
		}
	}
}

func TestWhatCannotBePlacedIsRefusedWhereItStands(t *testing.T) {
	const gen5 = "Software Version,3\n600\nTime,A1,A2,A3\n0:00:00,0.11,0.12,0.13\n1:00:00,0.21,0.22,0.23\n"
	cases := []struct {
		content string
		options Options
		code    code.Code
		words   []string
	}{
		{
			content: gen5 + "Well,A1,A2\nx,1,2\n2:00:00,0.31,0.32,0.33\n3:00:00,0.41,0.42,0.43\n",
			code:    code.UnplacedReadings,
			words:   []string{"look like readings"},
		},
		{
			content: gen5 + "\nmore\nB1,0.5,0.7,0.9\nB2,0.6,0.8,1.1\n",
			code:    code.UnplacedReadings,
			words:   []string{"cell B8", "6 numbers"},
		},
		{
			content: "0 h\n,1,2\nA,1,2\n,1,2\nA,3,4\n5 h\n,1,2\nA,5,6\n",
			code:    code.UnplacedReadings,
			words:   []string{"no time of their own"},
		},
		{
			content: ",1,2\nA,0.91,0.043\n\n,1,2\nA,0.87,0.76\n",
			code:    code.ReadsOrPlates,
			words:   []string{"cell B2", "--interval 10m", "--stitch=no"},
		},
		{
			content: "wt,mut\n0.11,0.21\n0.19,0.38\n0.42,0.51\n",
			code:    code.MissingInterval,
			words:   []string{"cell A2", "3 reads", "--interval"},
		},
		{
			// An interval that only thins the curves must not turn a clock into one of them.
			content: "Dauer,wt\n0,0.11\n10,0.19\n20,0.42\n",
			options: hourly,
			code:    code.NoTimeColumn,
			words:   []string{"cell A2", "Dauer, wt", "--time-column"},
		},
		{
			content: "well,Dauer,OD\nA1,0,0.11\nA1,7,0.19\nA2,0,0.12\nA2,7,0.42\n",
			code:    code.LayoutAsCurves,
			words:   []string{"--time-column"},
		},
		{
			content: "Wavelength,A1,A2\n400,0.31,0.42\n410,0.29,0.38\n420,0.22,0.35\n",
			options: hourly,
			code:    code.NoTimeColumn,
			words:   []string{"Wavelength"},
		},
		{content: "drug,1,2\nA,x,y\nkilling,1,2\nA,98.5,1.25\n", code: code.LayoutAsCurves},
		{content: "dose,1,2,3\nA,0,1,2\nB,0,1,2\n", code: code.LayoutAsCurves, words: []string{"--layout"}},
		{content: "well,dose,OD\nA1,0,0.05\nA2,1,0.05\nA3,2,0.05\n", code: code.LayoutAsCurves},
		{
			// Either column would tell the curves apart, and they disagree.
			content: "x,y,time_h,OD\na,p,0,1\nb,q,0,2\na,q,1,3\nb,p,1,4\n",
			code:    code.MissingIDColumn,
			words:   []string{"--id", "x, y"},
		},
	}
	for _, c := range cases {
		_, err := Read("run.csv", strings.NewReader(c.content), c.options)
		checkError(t, c.content, err, c.code, append(c.words, "run.csv")...)
	}
}
