package genome

import (
	"fmt"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/slice"
)

// lines joins a line for each of twelve strains.
func lines(line func(i int) string) string {
	return strings.Join(slice.Map(slice.Indices(12), line), "\n") + "\n"
}

var twelve = ",x,twin,y,core\n" + lines(func(i int) string { return fmt.Sprintf("s_%d,%d,%[2]d,%d,1", i, i%2, i/6) })

func mustTable(t *testing.T, content string) *Table {
	t.Helper()
	table, err := ReadTable("t.csv", strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func studyOf(t *testing.T, genes, traits string) (*Study, error) {
	t.Helper()
	return NewStudy(t.Context(), Inputs{Features: []*Genotypes{mustRead(t, "g.csv", genes)}, Traits: mustTable(t, traits)})
}

func TestTraitTablesAsPeopleKeepThem(t *testing.T) {
	for name, content := range map[string]string{
		"plain":      "strain,od\n" + lines(func(i int) string { return fmt.Sprintf("s_%d,%d.5", i, i) }),
		"reordered":  "od,site,Isolate\n" + lines(func(i int) string { return fmt.Sprintf("%d.5,w%[1]d,S %[1]d", 11-i) }),
		"titled":     "Run;3 May\n\nwho;od\nlost;4,5\n" + lines(func(i int) string { return fmt.Sprintf("s_%d.fna;%d,5", i, i) }) + "Total;72\n",
		"from R":     "od\treplicate\n" + lines(func(i int) string { return fmt.Sprintf("s_%d\t%d.5\t%d", i, i, i%3) }),
		"row number": ",name,od\n" + lines(func(i int) string { return fmt.Sprintf("%d,s_%[1]d,%[1]d.5", i) }) + "3,s_3,3.5\n",
	} {
		s, err := studyOf(t, twelve, content)
		if err != nil || len(s.Traits) != 1 || s.Traits[0].Name != "od" || fmt.Sprint(s.Traits[0].Values[9:]) != "[9.5 10.5 11.5]" || s.Patterns() != 2 {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}

func TestClassesAndMissingValues(t *testing.T) {
	s, err := studyOf(t, twelve, "id,amp,flag,od\n"+lines(func(i int) string {
		return fmt.Sprintf("s_%d,%s,%d,%s", i, []string{"S", "R", "s", "Resistant"}[i%4], i%2, []string{"NA", fmt.Sprint(i)}[min(i, 1)])
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(s.Traits[0].Classes, s.Traits[0].Values[:4], s.Traits[1].Classes, s.Traits[2].Values[:2]); got != "[S R] [0 1 0 1] [0 1] [NaN 1]" {
		t.Errorf("got %s", got)
	}
}

func TestThePositiveClass(t *testing.T) {
	for _, words := range [][2]string{{"-", "+"}, {"F", "M"}, {"no growth", "growth"}} {
		s, err := studyOf(t, twelve, "id,a\n"+lines(func(i int) string { return fmt.Sprintf("s_%d,%s", i, words[i%2]) }))
		if err != nil || [2]string(s.Traits[0].Classes) != words {
			t.Errorf("%q: got %+v, %v", words, s, err)
		}
	}
}

func TestBadTraitTablesAreRefused(t *testing.T) {
	good := lines(func(i int) string { return fmt.Sprintf("s_%d,%d", i, i) })
	for content, want := range map[string]string{
		good:                        "no header",
		"strain,od\ns_3,9\n" + good: "repeats 1 strain with different values: s_3",
		"strain,od,od\n" + good:     "more than one column is named od",
		"strain,od\n" + good[:6*11+2] + "s_11,>128\n":                                                `row 13, column 2`,
		"strain,od\n" + strings.ReplaceAll(good, "\n", ",5\n"):                                       "decimal commas",
		"strain,od\n" + strings.ReplaceAll(good, "s_", "s-0"):                                        "s-00 (is it s_0?)",
		"strain,od\n" + lines(func(i int) string { return fmt.Sprintf("s_%d,1.5", i) }):              "od is the same",
		"strain,amp\n" + lines(func(i int) string { return fmt.Sprintf("s_%d,%c", i, "RSRT"[i%4]) }): `"T" is neither`,
		"strain,x\n" + lines(func(i int) string { return fmt.Sprintf("s_%d,%d", i, i%2) }):           "predict itself",
	} {
		if _, err := studyOf(t, twelve, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestWellsAreSummarisedApartForEachCondition(t *testing.T) {
	s, err := studyOf(t, twelve, "id,channel,growth_rate_per_h,flags,plate,well,strain,medium,replicate\nH1,OD,,,p,H1,blank,LB,1\n"+lines(func(i int) string {
		return fmt.Sprintf("a,OD,%d,,p,A1,s_%[1]d,LB,1\nb,OD,99,,p,A2,s_%[1]d,LB,2\nc,OD,-1,,q,A3,s_%[1]d,LB,3\nd,OD,%[1]d.5,,p,A4,s_%[1]d,M9,1\ne,OD,,,p,A5,s_%[1]d,M9,2", i)
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(slice.Map(s.Traits, func(t Trait) string { return fmt.Sprint(t.Name, " ", t.Values[7]) })); got != "[growth_rate_per_h medium=LB 7 growth_rate_per_h medium=M9 7.5]" {
		t.Errorf("got %s", got)
	}
}

func TestEveryUnmatchedStrainIsAccountedFor(t *testing.T) {
	turned := "," + strings.Join(slice.Map(slice.Indices(12), func(i int) string { return fmt.Sprint("s_", i) }), ",") + ",lane#7,spare\nx" + strings.Repeat(",0,1", 7) + "\n"
	s, err := studyOf(t, turned, "strain,od\nlane_7,1\n"+lines(func(i int) string { return fmt.Sprintf("s_%d,%d", i, i) }))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(s.Unmatched); got != "[{lane_7 t.csv g.csv lane#7} {lane#7 g.csv t.csv lane_7} {spare g.csv t.csv }]" {
		t.Errorf("got %s", got)
	}
}

func FuzzTraits(f *testing.F) {
	f.Add("strain,od,amp\n" + lines(func(i int) string { return fmt.Sprintf("s_%d,%d,%c", i, i, "RS"[i%2]) }))
	f.Add("id,channel,growth_rate_per_h,flags,well,strain,dose\n" + lines(func(i int) string { return fmt.Sprintf("a,OD,%d,,A1,s_%[1]d,1\nb,OD,1,,A2,s_%[1]d,2", i) }))
	f.Fuzz(func(t *testing.T, content string) {
		table, err := ReadTable("t", strings.NewReader(content))
		if err != nil {
			return
		}
		table.Describe()
		for _, in := range []Inputs{{Traits: table}, {Traits: table, SD: table}, {Traits: table, Lineages: table}} {
			in.Features = []*Genotypes{mustRead(t, "g", twelve)}
			if s, err := NewStudy(t.Context(), in); err == nil && len(s.Traits[0].Values) != len(s.Strains) {
				t.Errorf("got %+v", s)
			}
		}
	})
}
