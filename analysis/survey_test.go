package analysis_test

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/analysis"
)

func surveyOf(t *testing.T, readings, layout string) *analysis.Readings {
	t.Helper()
	in := analysis.Experiment{
		Files:  []analysis.Source{analysis.FromReader("plate.csv", strings.NewReader(readings))},
		Layout: analysis.FromReader("layout.csv", strings.NewReader(layout)),
	}
	result, err := analysis.Survey(t.Context(), in, analysis.Reading{Until: 1})
	if err != nil {
		t.Fatal(err)
	}
	return result.Readings
}

// meaningOf says what each sample holds, where it is, and which share a plate.
func meaningOf(r *analysis.Readings) []string {
	meanings := []string{fmt.Sprint(r.Plates())}
	for _, s := range r.Samples {
		meanings = append(meanings, fmt.Sprint(s.ID, s.Well, s.Blank, s.Meta))
	}
	return meanings
}

// The layout is edited, and the files change, in the orders in which a plate could take another's values.
func TestAPlateKeepsItsOwnValuesAsOthersComeAndGo(t *testing.T) {
	layout := "plate,well,strain,blank,exclude\nday1,A1,wt,no,bubble\nday2,A1,mutant,no,\n" +
		"1,A1,one,,\ntwoA/P1,A1,first,,\ntwoA/P2,A1,second,,\n"
	for _, step := range []struct{ plates, want string }{
		{"day1", "wt bubble"},
		{"day1 day2", "wt bubble,mutant"},
		{"day3", ""},
		{"day3 day1 day4", ",wt bubble,own"},
		{"day2", "mutant"},
		{"1", "one"},
		{"01", ""},
		{"01 1", ",one"},
		{"twoA", "first,second"},
		{"twoB", ","},
		{"twoA 01 twoB", "first,second,,,"},
	} {
		var in analysis.Experiment
		leftOut := strings.Fields("day1 day2 day3 day4 1 01 twoA twoB")
		for name := range strings.FieldsSeq(step.plates) {
			readings := "time_h,A1,A2\n0,0.1,0.1\n1,0.2,0.3\n2,0.4,0.5\n"
			if name == "day4" {
				readings = "well,strain,time_h,od\nA1,own,0,0.1\nA1,own,1,0.2\nA1,own,2,0.6\n"
			}
			if strings.HasPrefix(name, "two") {
				readings = "plate,well,time_h,od\nP1,A1,0,0.1\nP1,A1,1,0.2\nP1,A1,2,0.3\nP2,A1,0,0.1\nP2,A1,1,0.4\nP2,A1,2,0.6\n"
			}
			leftOut = slices.DeleteFunc(leftOut, func(other string) bool { return other == name })
			in.Files = append(in.Files, analysis.FromReader(name+".csv", strings.NewReader(readings)))
		}
		use := func(file analysis.File, err error) {
			var content strings.Builder
			if err := cmp.Or(err, file.Write(&content)); err != nil {
				t.Fatal(err)
			}
			layout = content.String()
			in.Layout = analysis.FromReader("layout.csv", strings.NewReader(layout))
		}
		in.Layout = analysis.FromReader("layout.csv", strings.NewReader(layout))
		admitted, isNeeded, err := analysis.AdmitPlates(t.Context(), in, leftOut, analysis.Reading{})
		if isNeeded || err != nil {
			use(admitted, err)
		}
		result, err := analysis.Survey(t.Context(), in, analysis.Reading{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range result.Readings.Samples {
			if s.Name == "A1" {
				got = append(got, strings.TrimSpace(s.Meta["strain"]+" "+s.Meta["exclude"]+s.Meta["blank"]))
			}
		}
		if strings.Join(got, ",") != step.want {
			t.Errorf("%s: got %q from\n%s", step.plates, got, layout)
		}
		use(result.Readings.LayoutFile(analysis.LayoutColumns(result.Readings.Set)))
	}
}

func TestALayoutThatIsWrittenAgainMeansTheSame(t *testing.T) {
	const rows = "\n0,0.1,0.1,0.1\n1,0.2,0.3,0.1\n2,0.4,0.5,0.1\n"
	for _, c := range []struct{ header, layout string }{
		{"time_h,A1,A2,B1", "well,strain,Omit\nA1,-Leu,bubble\nA2,\"a, b\",no\nB1,blank,\n"},
		{"time_h,A1,A2,B1", "strain,1,2\nA,007,=1+1\nB,blank,\n\nexclude,1,2\nA,bubble,\nB,,\n"},
		{"time_h,x,y,z", "id,well,plate,exclude\nx,A1,one,bubble\ny,B2,one,\nz,A1,two,\n"},
	} {
		before := surveyOf(t, c.header+rows, c.layout)
		if first := before.Samples[0]; first.Meta["exclude"] != "bubble" || first.Series["value"].Len() != 3 {
			t.Errorf("the survey lost an excluded sample or a reading: %+v", first)
		}
		file, err := before.LayoutFile(analysis.LayoutColumns(before.Set))
		if err != nil {
			t.Fatal(err)
		}
		var written bytes.Buffer
		if err := file.Write(&written); err != nil {
			t.Fatal(err)
		}
		if after := surveyOf(t, c.header+rows, written.String()); !reflect.DeepEqual(meaningOf(before), meaningOf(after)) {
			t.Errorf("%s gives %+v, want %+v", &written, after, before)
		}
	}
}

func TestALayoutsColumnCannotHaveTheNameOfItsKey(t *testing.T) {
	set := surveyOf(t, "time_h,A1,A2\n0,0.1,0.1\n1,0.2,0.3\n2,0.4,0.5\n", "well,strain\nA1,wt\n")
	for _, name := range []string{"well", "Well", "plate", "omit", ""} {
		if _, err := set.LayoutFile([]analysis.LayoutColumn{{Name: name, Values: []string{"a", "b"}}}); err == nil {
			t.Errorf("a column called %q was accepted", name)
		}
	}
}

func TestAHalfPaintedPlateIsStillOnePlate(t *testing.T) {
	readings := surveyOf(t, "time_h,A1,A2\n0,0.1,0.1\n1,0.2,0.3\n2,0.4,0.5\n", "plate,well,strain\nplate,A1,wt\n")
	if plates := readings.Plates(); len(plates) != 1 {
		t.Errorf("got the plates %v", plates)
	}
}

func TestAnImportedLayoutKeepsThePlatesThatItDoesNotDescribe(t *testing.T) {
	const readings = "time_h,A1,A2\n0,0.1,0.1\n1,0.2,0.3\n2,0.4,0.5\n"
	imported := surveyOf(t, readings, "well,strain\nA1,new\n")
	imported.KeepPlatesOf(surveyOf(t, readings, "plate,well,strain\nplate,A2,old\nunticked,A1,kept\n"))
	file, err := imported.LayoutFile(analysis.LayoutColumns(imported.Set))
	var got strings.Builder
	if err := cmp.Or(err, file.Write(&got)); err != nil {
		t.Fatal(err)
	}
	if got.String() != "plate,well,strain\nplate,A1,new\nunticked,A1,kept\n" {
		t.Errorf("got %s", &got)
	}
}

func TestATemplateSpellsWellsAsTheirFileDoes(t *testing.T) {
	readings := analysis.FromReader("plate.csv", strings.NewReader("time_h,A01,B02\n0,0.1,0.1\n1,0.2,0.3\n2,0.4,0.5\n"))
	file, err := analysis.LayoutTemplate(t.Context(), []analysis.Source{readings}, analysis.TemplateOptions{})
	var got strings.Builder
	if err := cmp.Or(err, file.Write(&got)); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(got.String(), "well,strain,") || !strings.Contains(got.String(), "\nA01,,") {
		t.Errorf("got %s", &got)
	}
}
