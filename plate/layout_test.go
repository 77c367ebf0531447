package plate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
)

const fourWells = "time_h,A1,A2,B1,B2\n0,1,1,1,1\n1,2,2,2,2\n"

// describe applies a layout, and writes each sample's values on one line, with ! after a blank's id.
func describe(set *curve.Set, content string) (string, error) {
	layout, err := ReadLayout("map.csv", strings.NewReader(content))
	if err != nil {
		return "", err
	}
	if set, _, err = layout.Apply(set); err != nil {
		return "", err
	}
	var samples []string
	for _, s := range set.Samples {
		line := s.ID
		if s.Blank {
			line += "!"
		}
		for _, column := range set.Columns {
			if value, has := s.Meta[column]; has {
				line += fmt.Sprintf(" %s=%s", column, value)
			}
		}
		samples = append(samples, line)
	}
	return strings.Join(samples, "; "), nil
}

func TestSpellingsOfOneLayout(t *testing.T) {
	const want = "A1 strain=007 dose=0.5; A2 strain=1E3 dose=1; B1 strain=007 dose=2; B2! strain=BLANK"
	const byWell = "well,strain,dose\nA1,007,0.5\nA2,1E3,1\nB1,007,2\nB2,BLANK,NA"
	for name, content := range map[string]string{
		"by well":       byWell,
		"by id":         "Title\n\nstrain;dose;ID\n007;0,5;a1\n1E3;1;A2\n007;2;B01\nBLANK;;B2\nextra;3;C9\n",
		"row and col":   "Row,Col,strain,dose\nA,1,007,0.5\nA,2,1E3,1\nB,1,007,2\nB,2,BLANK,\n",
		"stacked":       "strain,1,2\nA,007,1E3\nB,007,BLANK\n\ndose,1,2\nA,0.5,1\nB,2,\n",
		"titled":        "strain\n,1,2\nA,007,1E3\nB,007,BLANK\ndose\n,1,2\nA,0.5,1\nB,2,\n",
		"side by side":  "strain,1,2,,dose,1,2\nA,007,1E3,,A,0.5,1\nB,007,BLANK,,B,2,\n",
		"in the export": workbook(t, fourWells, byWell),
	} {
		if got, err := describe(mustRead(t, "f", fourWells, Options{}).Set, content); err != nil || got != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestLayoutsOfOtherShapes(t *testing.T) {
	for content, want := range map[string]string{
		"well,s,x,y\nA1,A,1,2\nA2,A,1,3\n":                         "A1 s=A x=1 y=2; A2 s=A x=1 y=3; B1; B2",
		",well,type\n0,A1,sample\n1,A2,LB blank\n2,B1,not blank\n": "A1 type=sample; A2! type=LB blank; B1 type=not blank; B2",
		"well;pair\nA1;1,1\nA2;1,10\n":                             "A1 pair=1,1; A2 pair=1,10; B1; B2",
		"plate,well,s\ne,A1,x\nf,A1,y\n":                           "A1 s=y; A2; B1; B2",
		workbook(t, "s,1,2\nA,wt,<\nB,x,y"):                        "A1 s=wt; A2 s=wt; B1 s=x; B2 s=y",
		"rep,1,2\nA,1,2\nB,1,2\n":                                  "A1 rep=1; A2 rep=2; B1 rep=1; B2 rep=2",
		"well,ID\nA1,x\nA2,x\nB1,Blank 2\n":                        "A1 ID=x; A2 ID=x; B1! ID=Blank 2; B2",
		"well,s,Exclude\nA1,x,no\nA2,x,bubble\nWell B1,y,\n":       "A1 s=x; B1 s=y; B2",
		"well,blank\nA1,no\nB2,TRUE\n":                             "A1 blank=no; A2; B1; B2! blank=TRUE",
		"well,medium\nA1,LB\nA2,lb\nB1,LB\nB2,LB\n":                "A1 medium=LB; A2 medium=LB; B1 medium=LB; B2 medium=LB",
		"well,genotype\nA1,AA\nA2,aa\nB1,AA\nB2,aa\n":              "A1 genotype=AA; A2 genotype=aa; B1 genotype=AA; B2 genotype=aa",
		"well,IPTG\nA1,+\nA2,-\nB1,blankets\nB2,n/a\n":             "A1 IPTG=+; A2 IPTG=-; B1 IPTG=blankets; B2",
	} {
		if got, err := describe(mustRead(t, "f", fourWells, Options{}).Set, content); err != nil || got != want {
			t.Errorf("%q: got %s, %v", content, got, err)
		}
	}
}

func TestLayoutsOfSeveralPlates(t *testing.T) {
	set, err := join(t, "plate1.csv", "tue.csv")
	if err != nil {
		t.Fatal(err)
	}
	for content, want := range map[string]string{
		"well,s\nA1,x\n":                         "plate1:A1 s=x; tue:A1 s=x",
		"plate,well,s\nTUE.csv,A1,y\n1,A1,x\n":   "plate1:A1 s=x; tue:A1 s=y",
		"id,s\ntue:A1,y\nplate1:A1,x\n":          "plate1:A1 s=x; tue:A1 s=y",
		"plate,well,s\ntue,A1,y\nmonday,A1,x\n":  "plate1:A1; tue:A1 s=y",
		"Plate1,1,2\nA,x,y\ntue,1,2\nA,y,x":      "",
		"plate,well,s\nsunday,A1,y\nmonday,A1,x": "",
	} {
		if got, err := describe(set, content); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %s, %v", content, got, err)
		}
	}
}

func TestBadLayoutsNameThePlace(t *testing.T) {
	for content, want := range map[string]string{
		"well,s\nC7,x\nC8,y\n":           "matches no well or curve. It lists C7, C8; the data has A1, A2, B1, B2",
		"well,s\nA1,x\nA01,y\n":          "cell A3): A1 is listed twice",
		"well,s,s\nA1,x,y\n":             `two columns are called "s"`,
		"well,dose\nA1,0,5\n":            "cell C2",
		"dose,1,2\nA,0,5,1\n":            "cell D2",
		"s,1,2\nA,x,y\nB,x,y\nA,p,q\n":   "cell A4",
		"s,1,2\nA,x,y\n\ns,1,2\nA,p,q\n": `two grids are called "s"`,
		"strain,medium\nwild type,LB\n":  "a column called well or id",
	} {
		if _, err := describe(mustRead(t, "f", fourWells, Options{}).Set, content); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "map.csv") {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzLayout(f *testing.F) {
	f.Add("plate,well,id,s\n1,A1,x,blank\n1,b02,y,\"0,5\"\n")
	f.Add("strain,1,2,,dose,1,2\nA,x,y,,A,0.5,1\nB,x,blank,,B,2,\ntitle\n,1,2\nA,1,2\n")
	f.Add("Row,Col,s\nA,1,x\n")
	file, err := Read("f", strings.NewReader(fourWells), Options{})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := describe(file.Set, content); err != nil && !strings.HasPrefix(err.Error(), "map.csv") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
