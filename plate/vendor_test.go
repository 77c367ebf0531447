package plate

import (
	"strings"
	"testing"
	"time"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

const twoWells = "A1/X 0=0.1 0.5=0.2; B2/X 0=0.3 0.5=0.4"

// exports each hold the readings of twoWells, with their own channel in place of X.
var exports = map[string]struct {
	format  string
	channel string
	content string
}{
	"Gen5, wells down": {
		format:  "BioTek Gen5",
		channel: "600",
		content: "Software Version,3.1\n" +
			"600\n" +
			",Time,0:00:00,0:30:00,0:00:00\n" +
			",T° 600,37,37\n" +
			",A1,0.1,0.2\n" +
			",B2,0.3,0.4\n" +
			"Results\n" +
			"A1,5,6\n",
	},
	"Gen5, grids": {
		format:  "BioTek Gen5",
		channel: "600",
		content: "Software Version,3.1\n" +
			"Layout\n" +
			",1,2\n" +
			"A,S1,\n" +
			"600\n" +
			"Kinetic read 1 (0:00:00)\n" +
			",1,2\n" +
			"A,0.1,,600 Read#1\n" +
			"B,,0.3,600 Read#1\n" +
			"Kinetic read 2 (0:30:00)\n" +
			",1,2\n" +
			"A,0.2,,x\n" +
			"B,,0.4\n" +
			"Results\n" +
			",1,2\n" +
			"A,7,8\n",
	},
	"i-control, cycles across": {
		format:  "Tecan i-control",
		channel: "X",
		content: "Application: Tecan i-control,\n" +
			"X\n" +
			"Cycle Nr.,1,2,3\n" +
			"Time [s],0,1800\n" +
			"Temp. [°C],30,30\n" +
			"A1,0.1,0.2\n" +
			"A2\n" +
			"stirred\n" +
			"B2,0.3,0.4\n",
	},
	"i-control, cycles down": {
		format:  "Tecan i-control",
		channel: "X",
		content: "X\n" +
			"Cycle Nr.;Time [s];Temp. [°C];A1;B2\n" +
			"1;0;30,1;0,1;0,3\n" +
			"2;1800,0;30,2;0,2;0,4\n" +
			"3\n" +
			"End Time:;01.02.2024 10:00:00\n",
	},
	"i-control, spots": {
		format:  "Tecan i-control",
		channel: "X",
		content: "Label: X,\n" +
			"Cycles / Well\n" +
			"A1,1,2\n" +
			"Time [s],0,1800\n" +
			"Temp. [°C],30,30\n" +
			"Mean,0.1,0.2\n" +
			"StDev,9,9\n" +
			"0;1,8,8\n" +
			"Cycles / Well\n" +
			"B2,1,2\n" +
			"Time [s],0,1800\n" +
			"Temp. [°C],30,30\n" +
			"Mean,0.3,0.4\n",
	},
	"i-control, grids": {
		format:  "Tecan i-control",
		channel: "X",
		content: "Application: Tecan i-control,\n" +
			"Label: X\n" +
			"Cycle Nr.,1\n" +
			"Time [s],0\n" +
			"<>,1,2\n" +
			"A,0.1\n" +
			"B,,0.3\n" +
			"Cycle Nr.,2\n" +
			"Time [s],1800\n" +
			"<>,1,2\n" +
			"A,0.2\n" +
			"B,,0.4\n",
	},
	"SparkControl": {
		format:  "Tecan SparkControl",
		channel: "X",
		content: "Application: SparkControl,,V3\n" +
			"X\n" +
			"Cycle Nr.,Time [ms],Temp. [°C],A1,A2,B2\n" +
			"1,0,37,0.1,,0.3\n" +
			"2,1800000,37,0.2,,0.4\n",
	},
	"Magellan, wells down": {
		format:  "Tecan Magellan",
		channel: "X",
		content: "Well positions\tX\n" +
			"\t0s\t1800s\n" +
			"\t30 °C\t30 °C\n" +
			"A1\t0.1\t0.2\n" +
			"B2\t0.3\t0.4\n" +
			"Date of measurement: 2024-01-31/Time of measurement: 11:55:44\n",
	},
	"Magellan, wells across": {
		format:  "Tecan Magellan",
		channel: "X",
		content: "Well positions\nX\n,,A1,,B2\n0s,30 °C,0.1,,0.3\n1800s,30 °C,0.2,,0.4\n",
	},
	"MARS, a row of times": {
		format:  "BMG MARS",
		channel: "Raw Data (600)",
		content: "User: U,\n" +
			"Well Row,Well Col,Content,Raw Data (600),Raw Data (600),Slope\n" +
			",,Time,0 h ,0 h 30 min\n" +
			"A,1,Sample X1,0.1,0.2,9\n" +
			"B,2,Sample X2,0.3,0.4,9\n",
	},
	"MARS, times twice": {
		format:  "BMG MARS",
		channel: "Raw Data (600)",
		content: "Well Row,Well Col,Content,Raw Data (600) 1 - 0 h,Raw Data (600) 2 - 0 h 29 min\n" +
			",,,0,30\n" +
			"A,1,X1,0.1,0.2\n" +
			"B,2,X2,0.3,0.4\n",
	},
	"MARS, times in headers": {
		format:  "BMG MARS",
		channel: "Raw Data (600)",
		content: "Well,Content,Raw Data (600) 1 - 0 h,Raw Data (600) 2 - 0 h 30 min\n" +
			"A1,X1,0.1,0.2\n" +
			"B2,X2,0.3,0.4\n",
	},
	"MARS, turned": {
		format:  "BMG MARS",
		channel: "Raw Data (600)",
		content: "Well,,A1,B2\n" +
			"Content,Time [min],X1,X2\n" +
			"Raw Data (600),0,0.1,0.3\n" +
			"Raw Data (600),30,0.2,0.4\n",
	},
	"MARS, grids": {
		format:  "BMG MARS",
		channel: "Raw Data (600)",
		content: "Cycle 1 (0 h),\n" +
			"Raw Data (600)\n" +
			",1,2\n" +
			"A,0.1\n" +
			"B,,0.3\n" +
			"Cycle 2 (0 h 30 min)\n" +
			"Raw Data (600)\n" +
			",1,2\n" +
			"A,0.2\n" +
			"B,,0.4\n",
	},
	"SoftMax, time format": {
		format:  "SoftMax Pro",
		channel: "600",
		content: softMax("Time", "Absorbance", "1\t600") +
			"Time\tTemp\tA1\tA2\tB2\n" +
			"0:00\t30\t0.1\t\t0.3\n" +
			"30:00\t30\t0.2\t\t0.4\n" +
			"\n" +
			"\t\tA1\tA2\tB2\n" +
			"\t\t9\t\t9\n" +
			"~End\n",
	},
	"SoftMax, plate format": {
		format:  "SoftMax Pro",
		channel: "485,535",
		content: softMax("Plate", "Fluorescence\tFALSE", "1\t535\t1\t3\t6\t485") +
			"\tTemp\t1\t2\t3\n" +
			"0:00\t30\t0.1\n" +
			"\t\t\t0.3\n" +
			"\n" +
			"30:00\t30\t0.2\n" +
			"\t\t\t0.4\n" +
			"\n" +
			"\tTemp\t1\t2\t3\n" +
			"\t\t9\t9\n" +
			"~End\n",
	},
	"Victor X": {
		format:  "PerkinElmer Victor X",
		channel: "X",
		content: "Plate,Repeat,Well,Type,Time,X\n" +
			"1,1,A1,M,00:00:00.00,0.1\n" +
			"1,1,B2,M,00:00:00.00,0.3\n" +
			"1,2,A1,M,00:30:00.00,0.2\n" +
			"1,2,B2,M,00:30:00.00,0.4\n" +
			"X\n" +
			"0.1,0.2,0.3\n",
	},
	"Victor Nivo": {
		format:  "PerkinElmer Victor Nivo",
		channel: "X",
		content: "Plate,0\n" +
			"3 OPERATION,X\n" +
			",Cycle,1,2\n" +
			"Well,Time(s),0.0,1800.0\n" +
			"A1,,0.1,0.2\n" +
			"B2,,0.3,0.4\n" +
			"CYCLE TIME,0 hours 30 minutes\n",
	},
	"SkanIt, grids": {
		format:  "Thermo SkanIt",
		channel: "X",
		content: "X,\n" +
			"Plate 1: 1 reading 1\n" +
			"Sample,1,2\n" +
			"A,Un_1,Un_2\n" +
			"Value,1,2\n" +
			"A,0.1\n" +
			"B,,0.3\n" +
			"Plate 1: 1 reading 2\n" +
			"Value,1,2\n" +
			"A,0.2\n" +
			"B,,0.4\n",
	},
	"SkanIt, table": {
		format:  "Thermo SkanIt",
		channel: "Wavelength: 600 nm",
		content: "Wavelength: 600 nm\n" +
			"Plate 1\n" +
			"Reading,avg. time [s],Un0001 (A01),Un0002 (B02)\n" +
			"1,0,0.1,0.3\n" +
			"2,1800,0.2,0.4\n",
	},
}

// softMax returns the lines that open a SoftMax Pro export of one plate, read twice, 1800 s apart.
func softMax(format, mode, wavelengths string) string {
	return "##BLOCKS= 1\n" +
		"Plate:\tP\t1.3\t" + format + "Format\tKinetic\t" + mode + "\tRaw\tFALSE\t2\t1800\t1800\t\t\t\t" +
		wavelengths + "\n"
}

func TestEachVendorsVariantsGiveOneResult(t *testing.T) {
	for name, export := range exports {
		file := mustRead(t, "f", export.content, Options{Interval: 30 * time.Minute})
		got := strings.NewReplacer("A01", "A1", "B02", "B2").Replace(dump(file.Set))
		want := strings.ReplaceAll(twoWells, "X", export.channel)
		if file.Format != export.format || got != want {
			t.Errorf("%s: got %s: %s", name, file.Format, got)
		}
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
	const want = "Plate 1:A1/600 0=0.1 12=0.2 25.5=0.3; " +
		"Plate 1:A1/GFP:485,528 0.1=1200 12.1=over; " +
		"Plate 1:A2/600 0=0.11 25.5=0.31; " +
		"Plate 1:B1/600 0=0.5; " +
		"Plate 2:A1/600 0=0.7"
	european := strings.NewReplacer("\t", ";", ".", ",").Replace(gen5Export)
	for _, content := range []string{gen5Export, european} {
		file := mustRead(t, "f", content, Options{})
		if got := dump(file.Set); got != want || file.Format != "BioTek Gen5" {
			t.Errorf("got %s: %s", file.Format, got)
		}
	}
}

// cycles starts a Tecan table of five cycles, up to its first time.
const cycles = "Cycle Nr.,1,2,3,4,5\nTime [s],"

const gen5Loops = `Software Version,3
Start Kinetic,x
Read,OD_1
End Kinetic
Start Kinetic,x
Read,OD_2
End Kinetic
OD_1:600
Time,A1,A2
0:00:00,1,1
1:00:00,2,2
OD_2:600
Time,A1,A2
0:00:00,2.1,2
1:00:00,3,2
`

// traps are exports that are easy to misread.
var traps = map[string]struct {
	content string
	options Options
	want    string
}{
	"a broken clock": {
		content: "OD\n" + cycles + "0,3600,7200,10800,14400\n" +
			"A1,1,2,3,4,5\n" +
			"Lum\n" + cycles + "0,9,18,27,36\n" +
			"A1,6,7,8,9,9\n",
		want: "A1/OD 0=1 1=2 2=3 3=4 4=5; A1/Lum 0=6 1=7 2=8 3=9 4=9",
	},
	"labels in a row": {
		content: "Well positions\n" +
			"OD\n" +
			"GFP\n" +
			",,A1,A2\n" +
			"0s,30 °C,1,2\n" +
			"3600s,30 °C,3,OVER\n" +
			"0s,30 °C,5,6\n" +
			"3600s,30 °C,7,8\n",
		want: "A1/OD 0=1 1=3; A1/GFP 0=5 1=7; A2/OD 0=2 1=over; A2/GFP 0=6 1=8",
	},
	"unnamed wells": {
		content: "0s,30 °C,1,2\n3600s,30 °C,3,4\n",
		options: Options{Wells: []curve.Well{{Row: 1, Column: 1}, {Row: 2, Column: 1}}},
		want:    "A1/value 0=1 1=3; B1/value 0=2 1=4",
	},
	"minutes become hours": {
		content: "Time,A1,A2\n0:00,1,1\n30:00,2,2\n1:00:00,3,3\n",
		want:    "A1/value 0=1 0.5=2 1=3; A2/value 0=1 0.5=2 1=3",
	},
	"a plain ceiling": {
		content: "time_h,A1\n0,1.23\n1,3.5\n2,3.5\n3,3.5\n",
		want:    "A1/value 0=1.23 1=over 2=over 3=over",
	},
	"a rounded plateau": {
		content: "time_h,A1\n0,2.999\n1,3\n2,3\n3,3\n",
		want:    "A1/value 0=2.999 1=3 2=3 3=3",
	},
	"the Bioscreen's blank": {
		content: "Label,\nInfo,\nTime,Blank,101,102\n00:30:00,0.000,1,2\n25:00:00,0.000,3,4\n",
		want:    "101/value 0.5=1 25=3; 102/value 0.5=2 25=4",
	},
	"rows that are unread": {
		content: softMax("Plate", "Absorbance", "1\t600") +
			"\tT\t1\t2\t3\n" +
			"0:00\t30\n" +
			"\t\t1\n" +
			"\n" +
			"30:00\t30\n" +
			"\t\t2\n" +
			"~End\n",
		want: "B1/600 0=1 0.5=2",
	},
	"two wavelengths": {
		content: softMax("Plate", "Absorbance", "2\t450 600") +
			"\tT\t1\t2\t3\t\t1\t2\t3\n" +
			"0:00\t30\t1\t\t\t\t5\n" +
			"\n" +
			"\n" +
			"30:00\t30\t2\t\t\t\t6\n" +
			"~End\n",
		want: "A1/450 0=1 0.5=2; A1/600 0=5 0.5=6",
	},
	"loops": {
		content: gen5Loops,
		options: Options{Pause: 30 * time.Minute},
		want:    "A1/OD:600 0=1 1=2 2.5=2.1 3.5=3; A2/OD:600 0=1 1=2 2.5=2 3.5=2",
	},
	"a well that was renamed": {
		content: "X\nCycle Nr.,1,2\nTime [s],0,3600\nO2,20,20\nA1,1,2\nWT,3,4\nMean,2,3\n",
		want:    "A1/X 0=1 1=2; WT/X 0=3 1=4",
	},
	"a procedure for each plate": {
		content: "Plate Number,1\n" +
			"Start Kinetic,x\n" +
			"600\n" +
			"Time,A1\n" +
			"0:00:00,1\n" +
			"600[2]\n" +
			"Time,A1\n" +
			"0:00:00,1\n" +
			"Plate Number,2\n" +
			"Start Kinetic,x\n",
		want: "A1/600 0=1; A1/600[2] 0=1",
	},
	"gains of one loop": {
		content: "Software Version,3\n" +
			"Start Kinetic,x\n" +
			"G_50:485,\n" +
			"Time,A1\n" +
			"0:00:00,1\n" +
			"1:00:00,9\n" +
			"G_70:485,\n" +
			"Time,A1\n" +
			"0:00:00,9\n" +
			"1:00:00,12\n",
		want: "A1/G_50:485 0=1 1=9; A1/G_70:485 0=9 1=12",
	},
}

func TestTrapsInExports(t *testing.T) {
	for name, trap := range traps {
		if got := dump(mustRead(t, "f", trap.content, trap.options).Set); got != trap.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAReaderThatCannotBeSureAsks(t *testing.T) {
	cases := []struct {
		content string
		code    code.Code
		words   string
	}{
		{content: exports["SkanIt, grids"].content, code: code.MissingInterval, words: "--interval"},
		{content: traps["unnamed wells"].content, code: code.MissingWells, words: "--wells"},
		{
			content: strings.TrimSuffix(exports["SoftMax, time format"].content, "~End\n"),
			code:    code.ExportCutShort,
			words:   "cut short",
		},
		{
			content: "X\nCycle Nr.,Time [s],A1,A2\n1,0,1,2\n2,60,1",
			code:    code.ExportCutShort,
			words:   "ends in the middle",
		},
		{content: "X\nCycle Nr.,1,2,3\nTime [s],0,,120\nA1,1,2,3\n", code: code.BadTime, words: "no time"},
	}
	for _, c := range cases {
		_, err := Read("f", strings.NewReader(c.content), Options{})
		checkError(t, c.content, err, c.code, c.words)
	}
}
