package plate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

const fourWells = "time_h,A1,A2,B1,B2\n0,1,1,1,1\n1,2,2,2,2\n"

// describe applies a layout, and writes each sample's values on one line, with ! after a blank's id.
func describe(set *curve.Set, content string) (string, error) {
	layout, err := ReadLayout("map.csv", strings.NewReader(content))
	if err != nil {
		return "", err
	}
	described, _, err := layout.Apply(set)
	if err != nil {
		return "", err
	}
	var samples []string
	for _, sample := range described.Samples {
		line := sample.ID
		if sample.Blank {
			line += "!"
		}
		for _, column := range described.Columns {
			if value, has := sample.Meta[column]; has {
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
	cases := []struct {
		name    string
		content string
	}{
		{name: "by well", content: byWell},
		{name: "by id", content: "Title\n\nstrain;dose;ID\n007;0,5;a1\n1E3;1;A2\n007;2;B01\nBLANK;;B2\nextra;3;C9\n"},
		{name: "row and col", content: "Row,Col,strain,dose\nA,1,007,0.5\nA,2,1E3,1\nB,1,007,2\nB,2,BLANK,\n"},
		{name: "stacked", content: "strain,1,2\nA,007,1E3\nB,007,BLANK\n\ndose,1,2\nA,0.5,1\nB,2,\n"},
		{name: "titled", content: "strain\n,1,2\nA,007,1E3\nB,007,BLANK\ndose\n,1,2\nA,0.5,1\nB,2,\n"},
		{name: "side by side", content: "strain,1,2,,dose,1,2\nA,007,1E3,,A,0.5,1\nB,007,BLANK,,B,2,\n"},
		{name: "in the export", content: workbook(t, fourWells, byWell)},
	}
	set := mustRead(t, "f", fourWells, Options{}).Set
	for _, c := range cases {
		if got, err := describe(set, c.content); err != nil || got != want {
			t.Errorf("%s: got %s, %v", c.name, got, err)
		}
	}
}

func TestLayoutsOfOtherShapes(t *testing.T) {
	cases := []struct {
		content string
		want    string
	}{
		{content: "well,s,x,y\nA1,A,1,2\nA2,A,1,3\n", want: "A1 s=A x=1 y=2; A2 s=A x=1 y=3; B1; B2"},
		{
			content: ",well,type\n0,A1,sample\n1,A2,LB blank\n2,B1,not blank\n",
			want:    "A1 type=sample; A2! type=LB blank; B1 type=not blank; B2",
		},
		{content: "well;pair\nA1;1,1\nA2;1,10\n", want: "A1 pair=1,1; A2 pair=1,10; B1; B2"},
		{content: "plate,well,s\ne,A1,x\nf,A1,y\n", want: "A1 s=y; A2; B1; B2"},
		{content: workbook(t, "s,1,2\nA,wt,<\nB,x,y"), want: "A1 s=wt; A2 s=wt; B1 s=x; B2 s=y"},
		{content: "rep,1,2\nA,1,2\nB,1,2\n", want: "A1 rep=1; A2 rep=2; B1 rep=1; B2 rep=2"},
		{content: "well,ID\nA1,x\nA2,x\nB1,Blank 2\n", want: "A1 ID=x; A2 ID=x; B1! ID=Blank 2; B2"},
		{content: "well,s,Exclude\nA1,x,no\nA2,x,bubble\nWell B1,y,\n", want: "A1 s=x; B1 s=y; B2"},
		{content: "well,blank\nA1,no\nB2,TRUE\n", want: "A1 blank=no; A2; B1; B2! blank=TRUE"},
		{
			content: "well,medium\nA1,LB\nA2,lb\nB1,LB\nB2,LB\n",
			want:    "A1 medium=LB; A2 medium=LB; B1 medium=LB; B2 medium=LB",
		},
		{
			content: "well,genotype\nA1,AA\nA2,aa\nB1,AA\nB2,aa\n",
			want:    "A1 genotype=AA; A2 genotype=aa; B1 genotype=AA; B2 genotype=aa",
		},
		{content: "well,IPTG\nA1,+\nA2,-\nB1,blankets\nB2,n/a\n", want: "A1 IPTG=+; A2 IPTG=-; B1 IPTG=blankets; B2"},
	}
	set := mustRead(t, "f", fourWells, Options{}).Set
	for _, c := range cases {
		if got, err := describe(set, c.content); err != nil || got != c.want {
			t.Errorf("%q: got %s, %v", c.content, got, err)
		}
	}
}

func TestLayoutsOfSeveralPlates(t *testing.T) {
	set, err := joinFiles(t, "plate1.csv", "tue.csv")
	must(t, err)
	described := map[string]string{
		"well,s\nA1,x\n":                        "plate1:A1 s=x; tue:A1 s=x",
		"plate,well,s\nTUE.csv,A1,y\n1,A1,x\n":  "plate1:A1 s=x; tue:A1 s=y",
		"id,s\ntue:A1,y\nplate1:A1,x\n":         "plate1:A1 s=x; tue:A1 s=y",
		"plate,well,s\ntue,A1,y\nmonday,A1,x\n": "plate1:A1; tue:A1 s=y",
	}
	for content, want := range described {
		if got, err := describe(set, content); err != nil || got != want {
			t.Errorf("%q: got %s, %v", content, got, err)
		}
	}
	refused := map[string]code.Code{
		"Plate1,1,2\nA,x,y\ntue,1,2\nA,y,x":      code.GridPerPlate,
		"plate,well,s\nsunday,A1,y\nmonday,A1,x": code.LayoutMatchesNothing,
	}
	for content, want := range refused {
		_, err := describe(set, content)
		checkError(t, content, err, want)
	}
}

func TestBadLayoutsNameThePlace(t *testing.T) {
	cases := []struct {
		content string
		code    code.Code
		words   string
	}{
		{
			content: "well,s\nC7,x\nC8,y\n",
			code:    code.LayoutMatchesNothing,
			words:   "matches no well or curve. It lists C7, C8; the data has A1, A2, B1, B2",
		},
		{content: "well,s\nA1,x\nA01,y\n", code: code.NameUsedTwice, words: "cell A3): A1 is listed twice"},
		{content: "well,s,s\nA1,x,y\n", code: code.NameUsedTwice, words: `two columns are called "s"`},
		{content: "well,dose\nA1,0,5\n", code: code.Unlabelled, words: "cell C2"},
		{content: "dose,1,2\nA,0,5,1\n", code: code.Unlabelled, words: "cell D2"},
		{content: "s,1,2\nA,x,y\nB,x,y\nA,p,q\n", code: code.Unlabelled, words: "cell A4"},
		{content: "s,1,2\nA,x,y\n\ns,1,2\nA,p,q\n", code: code.NameUsedTwice, words: `two grids are called "s"`},
		{content: "strain,medium\nwild type,LB\n", code: code.NoLayoutFound, words: "a column called well or id"},
	}
	set := mustRead(t, "f", fourWells, Options{}).Set
	for _, c := range cases {
		_, err := describe(set, c.content)
		checkError(t, c.content, err, c.code, c.words, "map.csv")
	}
}

func FuzzLayout(f *testing.F) {
	f.Add("plate,well,id,s\n1,A1,x,blank\n1,b02,y,\"0,5\"\n")
	f.Add("strain,1,2,,dose,1,2\nA,x,y,,A,0.5,1\nB,x,blank,,B,2,\ntitle\n,1,2\nA,1,2\n")
	f.Add("Row,Col,s\nA,1,x\n")
	set := mustRead(f, "f", fourWells, Options{}).Set
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := describe(set, content); err != nil && !strings.HasPrefix(err.Error(), "map.csv") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
