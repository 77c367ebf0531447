package plate

import (
	"strings"
	"testing"
	"time"

	"github.com/auxo-bio/auxo/curve"
)

// exports each hold the readings of twoWells, in channel X unless they name another.
var exports = []struct{ format, channel, content string }{
	{"BioTek Gen5", "600", "Software Version,3.1\n600\n,Time,0:00:00,0:30:00,0:00:00\n,T° 600,37,37\n,A1,0.1,0.2\n,B2,0.3,0.4\nResults\nA1,5,6\n"},
	{"BioTek Gen5", "600", "Software Version,3.1\nLayout\n,1,2\nA,S1,\n600\nKinetic read 1 (0:00:00)\n,1,2\nA,0.1,,600 Read#1\nB,,0.3,600 Read#1\nKinetic read 2 (0:30:00)\n,1,2\nA,0.2,,x\nB,,0.4\nResults\n,1,2\nA,7,8\n"},
	{"Tecan i-control", "X", "Application: Tecan i-control,\nX\nCycle Nr.,1,2,3\nTime [s],0,1800\nTemp. [°C],30,30\nA1,0.1,0.2\nA2\nstirred\nB2,0.3,0.4\n"},
	{"Tecan i-control", "X", "X\nCycle Nr.;Time [s];Temp. [°C];A1;B2\n1;0;30,1;0,1;0,3\n2;1800,0;30,2;0,2;0,4\n3\nEnd Time:;01.02.2024 10:00:00\n"},
	{"Tecan i-control", "X", "Label: X,\nCycles / Well\nA1,1,2\nTime [s],0,1800\nTemp. [°C],30,30\nMean,0.1,0.2\nStDev,9,9\n0;1,8,8\nCycles / Well\nB2,1,2\nTime [s],0,1800\nTemp. [°C],30,30\nMean,0.3,0.4\n"},
	{"Tecan i-control", "X", "Application: Tecan i-control,\nLabel: X\nCycle Nr.,1\nTime [s],0\n<>,1,2\nA,0.1\nB,,0.3\nCycle Nr.,2\nTime [s],1800\n<>,1,2\nA,0.2\nB,,0.4\n"},
	{"Tecan SparkControl", "X", "Application: SparkControl,,V3\nX\nCycle Nr.,Time [ms],Temp. [°C],A1,A2,B2\n1,0,37,0.1,,0.3\n2,1800000,37,0.2,,0.4\n"},
	{"Tecan Magellan", "X", "Well positions\tX\n\t0s\t1800s\n\t30 °C\t30 °C\nA1\t0.1\t0.2\nB2\t0.3\t0.4\nDate of measurement: 2024-01-31/Time of measurement: 11:55:44\n"},
	{"Tecan Magellan", "X", "Well positions\nX\n,,A1,,B2\n0s,30 °C,0.1,,0.3\n1800s,30 °C,0.2,,0.4\n"},
	{"BMG MARS", "Raw Data (600)", "User: U,\nWell Row,Well Col,Content,Raw Data (600),Raw Data (600),Slope\n,,Time,0 h ,0 h 30 min\nA,1,Sample X1,0.1,0.2,9\nB,2,Sample X2,0.3,0.4,9\n"},
	{"BMG MARS", "Raw Data (600)", "Well Row,Well Col,Content,Raw Data (600) 1 - 0 h,Raw Data (600) 2 - 0 h 29 min\n,,,0,30\nA,1,X1,0.1,0.2\nB,2,X2,0.3,0.4\n"},
	{"BMG MARS", "Raw Data (600)", "Well,Content,Raw Data (600) 1 - 0 h,Raw Data (600) 2 - 0 h 30 min\nA1,X1,0.1,0.2\nB2,X2,0.3,0.4\n"},
	{"BMG MARS", "Raw Data (600)", "Well,,A1,B2\nContent,Time [min],X1,X2\nRaw Data (600),0,0.1,0.3\nRaw Data (600),30,0.2,0.4\n"},
	{"BMG MARS", "Raw Data (600)", "Cycle 1 (0 h),\nRaw Data (600)\n,1,2\nA,0.1\nB,,0.3\nCycle 2 (0 h 30 min)\nRaw Data (600)\n,1,2\nA,0.2\nB,,0.4\n"},
	{"SoftMax Pro", "600", softMax("Time", "Absorbance", "1\t600") + "Time\tTemp\tA1\tA2\tB2\n0:00\t30\t0.1\t\t0.3\n30:00\t30\t0.2\t\t0.4\n\n\t\tA1\tA2\tB2\n\t\t9\t\t9\n~End\n"},
	{"SoftMax Pro", "485,535", softMax("Plate", "Fluorescence\tFALSE", "1\t535\t1\t3\t6\t485") + "\tTemp\t1\t2\t3\n0:00\t30\t0.1\n\t\t\t0.3\n\n30:00\t30\t0.2\n\t\t\t0.4\n\n\tTemp\t1\t2\t3\n\t\t9\t9\n~End\n"},
	{"PerkinElmer Victor X", "X", "Plate,Repeat,Well,Type,Time,X\n1,1,A1,M,00:00:00.00,0.1\n1,1,B2,M,00:00:00.00,0.3\n1,2,A1,M,00:30:00.00,0.2\n1,2,B2,M,00:30:00.00,0.4\nX\n0.1,0.2,0.3\n"},
	{"PerkinElmer Victor Nivo", "X", "Plate,0\n3 OPERATION,X\n,Cycle,1,2\nWell,Time(s),0.0,1800.0\nA1,,0.1,0.2\nB2,,0.3,0.4\nCYCLE TIME,0 hours 30 minutes\n"},
	{"Thermo SkanIt", "X", "X,\nPlate 1: 1 reading 1\nSample,1,2\nA,Un_1,Un_2\nValue,1,2\nA,0.1\nB,,0.3\nPlate 1: 1 reading 2\nValue,1,2\nA,0.2\nB,,0.4\n"},
	{"Thermo SkanIt", "Wavelength: 600 nm", "Wavelength: 600 nm\nPlate 1\nReading,avg. time [s],Un0001 (A01),Un0002 (B02)\n1,0,0.1,0.3\n2,1800,0.2,0.4\n"},
}

const twoWells = "A1/X 0=0.1 0.5=0.2; B2/X 0=0.3 0.5=0.4"

func softMax(format, mode, wavelengths string) string {
	return "##BLOCKS= 1\nPlate:\tP\t1.3\t" + format + "Format\tKinetic\t" + mode + "\tRaw\tFALSE\t2\t1800\t1800\t\t\t\t" + wavelengths + "\n"
}

func TestEachVendorsVariantsGiveOneResult(t *testing.T) {
	for _, e := range exports {
		file := mustRead(t, "f", e.content, Options{Interval: 30 * time.Minute})
		got := strings.NewReplacer("A01", "A1", "B02", "B2").Replace(dump(file.Set))
		if file.Format != e.format || got != strings.ReplaceAll(twoWells, "X", e.channel) {
			t.Errorf("%q: got %s: %s", e.content, file.Format, got)
		}
	}
}

const (
	cycles    = "Cycle Nr.,1,2,3,4,5\nTime [s],"
	gen5Loops = "Software Version,3\nStart Kinetic,x\nRead,OD_1\nEnd Kinetic\nStart Kinetic,x\nRead,OD_2\nEnd Kinetic\n" +
		"OD_1:600\nTime,A1,A2\n0:00:00,1,1\n1:00:00,2,2\nOD_2:600\nTime,A1,A2\n0:00:00,2.1,2\n1:00:00,3,2\n"
)

var traps = map[string]struct {
	content, want string
	Options
}{
	"a broken clock":             {content: "OD\n" + cycles + "0,3600,7200,10800,14400\nA1,1,2,3,4,5\nLum\n" + cycles + "0,9,18,27,36\nA1,6,7,8,9,9\n", want: "A1/OD 0=1 1=2 2=3 3=4 4=5; A1/Lum 0=6 1=7 2=8 3=9 4=9"},
	"labels in a row":            {content: "Well positions\nOD\nGFP\n,,A1,A2\n0s,30 °C,1,2\n3600s,30 °C,3,OVER\n0s,30 °C,5,6\n3600s,30 °C,7,8\n", want: "A1/OD 0=1 1=3; A1/GFP 0=5 1=7; A2/OD 0=2 1=over; A2/GFP 0=6 1=8"},
	"unnamed wells":              {"0s,30 °C,1,2\n3600s,30 °C,3,4\n", "A1/value 0=1 1=3; B1/value 0=2 1=4", Options{Wells: []curve.Well{{Row: 1, Column: 1}, {Row: 2, Column: 1}}}},
	"minutes become hours":       {content: "Time,A1,A2\n0:00,1,1\n30:00,2,2\n1:00:00,3,3\n", want: "A1/value 0=1 0.5=2 1=3; A2/value 0=1 0.5=2 1=3"},
	"a plain ceiling":            {content: "time_h,A1\n0,1.23\n1,3.5\n2,3.5\n3,3.5\n", want: "A1/value 0=1.23 1=over 2=over 3=over"},
	"a rounded plateau":          {content: "time_h,A1\n0,2.999\n1,3\n2,3\n3,3\n", want: "A1/value 0=2.999 1=3 2=3 3=3"},
	"the Bioscreen's blank":      {content: "Label,\nInfo,\nTime,Blank,101,102\n00:30:00,0.000,1,2\n25:00:00,0.000,3,4\n", want: "101/value 0.5=1 25=3; 102/value 0.5=2 25=4"},
	"rows that are unread":       {content: softMax("Plate", "Absorbance", "1\t600") + "\tT\t1\t2\t3\n0:00\t30\n\t\t1\n\n30:00\t30\n\t\t2\n~End\n", want: "B1/600 0=1 0.5=2"},
	"two wavelengths":            {content: softMax("Plate", "Absorbance", "2\t450 600") + "\tT\t1\t2\t3\t\t1\t2\t3\n0:00\t30\t1\t\t\t\t5\n\n\n30:00\t30\t2\t\t\t\t6\n~End\n", want: "A1/450 0=1 0.5=2; A1/600 0=5 0.5=6"},
	"loops":                      {gen5Loops, "A1/OD:600 0=1 1=2 2.5=2.1 3.5=3; A2/OD:600 0=1 1=2 2.5=2 3.5=2", Options{Pause: 30 * time.Minute}},
	"a well that was renamed":    {content: "X\nCycle Nr.,1,2\nTime [s],0,3600\nO2,20,20\nA1,1,2\nWT,3,4\nMean,2,3\n", want: "A1/X 0=1 1=2; WT/X 0=3 1=4"},
	"a procedure for each plate": {content: "Plate Number,1\nStart Kinetic,x\n600\nTime,A1\n0:00:00,1\n600[2]\nTime,A1\n0:00:00,1\nPlate Number,2\nStart Kinetic,x\n", want: "A1/600 0=1; A1/600[2] 0=1"},
	"gains of one loop":          {content: "Software Version,3\nStart Kinetic,x\nG_50:485,\nTime,A1\n0:00:00,1\n1:00:00,9\nG_70:485,\nTime,A1\n0:00:00,9\n1:00:00,12\n", want: "A1/G_50:485 0=1 1=9; A1/G_70:485 0=9 1=12"},
}

func TestTrapsInExports(t *testing.T) {
	for name, c := range traps {
		if got := dump(mustRead(t, "f", c.content, c.Options).Set); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAReaderThatCannotBeSureAsks(t *testing.T) {
	for content, want := range map[string]string{
		exports[18].content:                               "--interval",
		"0s,30 °C,1,2\n3600s,30 °C,3,4\n":                 "--wells",
		strings.TrimSuffix(exports[14].content, "~End\n"): "cut short",
		"X\nCycle Nr.,Time [s],A1,A2\n1,0,1,2\n2,60,1":    "ends in the middle",
		"X\nCycle Nr.,1,2,3\nTime [s],0,,120\nA1,1,2,3\n": "no time",
	} {
		if _, err := Read("f", strings.NewReader(content), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestOnlyARunThatCarriesOnIsStitched(t *testing.T) {
	run := func(start, readings string) string {
		return "Application: Tecan i-control,\nStart Time:," + start + "\nX\nCycle Nr.,1,2\nTime [s],0,3600\nA1," + readings + "\n"
	}
	first := run("01/02/2024 22:30:00", "1,4")
	for _, c := range []struct {
		second string
		how    Stitching
		want   string
	}{
		{run("02/02/2024 00:00:00", "4.5,6"), StitchAuto, "A1/X 0=1 1=4 1.5=4.5 2.5=6"},
		{run("02/02/2024 00:00:00", "4.5,6"), StitchNever, "b:A1/X 0=4.5 1=6; a:A1/X 0=1 1=4"},
		{run("02/02/2024 00:00:00", "1,4"), StitchAuto, "b:A1/X 0=1 1=4; a:A1/X 0=1 1=4"},
		{run("02/02/2024 09:30:00", "4,4"), StitchAuto, "b:A1/X 0=4 1=4; a:A1/X 0=1 1=4"},
		{strings.Replace(run("01/02/2024 22:30:00", "4,6"), "0,3600", "3600,7200", 1), StitchAlways, "A1/X 0=1 1=4 2=6"},
		{run("02/02/2024 09:30:00", "4,4"), StitchAlways, "A1/X 0=1 1=4 11=4 12=4"},
	} {
		o := Options{Stitch: c.how}
		files, err := Stitch([]*File{mustRead(t, "b", c.second, o), mustRead(t, "a", first, o)}, o)
		if err != nil {
			t.Fatal(err)
		}
		if set, err := Join(files); err != nil || dump(set) != c.want {
			t.Errorf("%q, %v: got %s, %v", c.second, c.how, dump(set), err)
		}
	}
}
