package genome_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome"
)

// twelveGenomes has two patterns that vary, since twin is the same as x.
var twelveGenomes = ",x,twin,y,core\n" + twelveLines(func(i int) string {
	return fmt.Sprintf("s_%d,%d,%[2]d,%d,1", i, i%2, i/6)
})

// numbered fills a format with each of the twelve strains' numbers.
func numbered(format string) string {
	return twelveLines(func(i int) string { return fmt.Sprintf(format, i) })
}

// cycling gives the twelve strains each of some cells in turn.
func cycling(cells ...string) string {
	return twelveLines(func(i int) string { return fmt.Sprintf("s_%d,%s", i, cells[i%len(cells)]) })
}

func studyOf(t *testing.T, genes, traits string) (*genome.Study, error) {
	t.Helper()
	features := []*genome.Genotypes{readGenotypes("g.csv", genes)}
	return genome.NewStudy(t.Context(), genome.Inputs{Features: features, Traits: readTable(traits)})
}

func TestTraitTablesAsPeopleKeepThem(t *testing.T) {
	reversed := twelveLines(func(i int) string { return fmt.Sprintf("%d.5,w%[1]d,S %[1]d", 11-i) })
	replicated := twelveLines(func(i int) string { return fmt.Sprintf("s_%d\t%[1]d.5\t%d", i, i%3) })
	for name, content := range map[string]string{
		"plain":      "strain,od\n" + numbered("s_%d,%[1]d.5"),
		"reordered":  "od,site,Isolate\n" + reversed,
		"titled":     "Run;3 May\n\nwho;od\nlost;4,5\n" + numbered("s_%d.fna;%[1]d,5") + "Total;72\n",
		"from R":     "od\treplicate\n" + replicated,
		"row number": ",name,od\n" + numbered("%d,s_%[1]d,%[1]d.5") + "3,s_3,3.5\n",
	} {
		s, err := studyOf(t, twelveGenomes, content)
		if err != nil || len(s.Traits) != 1 {
			t.Errorf("%s: got %+v, %v", name, s, err)
			continue
		}
		trait := s.Traits[0]
		if trait.Name != "od" || !slices.Equal(trait.Values[9:], []float64{9.5, 10.5, 11.5}) || s.Patterns() != 2 {
			t.Errorf("%s: got %+v and %d patterns", name, trait, s.Patterns())
		}
	}
}

func TestClassesAndMissingValues(t *testing.T) {
	labels := []string{"S", "R", "s", "Resistant"}
	rows := twelveLines(func(i int) string {
		od := fmt.Sprint(i)
		if i == 0 {
			od = "NA"
		}
		return fmt.Sprintf("s_%d,%s,%d,%s", i, labels[i%4], i%2, od)
	})
	traits := must(studyOf(t, twelveGenomes, "id,amp,flag,od\n"+rows)).Traits
	got := fmt.Sprint(traits[0].Classes, traits[0].Values[:4], traits[1].Classes, traits[2].Values[:2])
	if got != "[S R] [0 1 0 1] [0 1] [NaN 1]" {
		t.Errorf("got %s", got)
	}
}

func TestThePositiveClass(t *testing.T) {
	for _, words := range [][]string{{"-", "+"}, {"F", "M"}, {"no growth", "growth"}} {
		s, err := studyOf(t, twelveGenomes, "id,a\n"+cycling(words...))
		if err != nil || !slices.Equal(s.Traits[0].Classes, words) {
			t.Errorf("%q: got %+v, %v", words, s, err)
		}
	}
}

func TestBadTraitTablesAreRefused(t *testing.T) {
	const header = "strain,od\n"
	good := numbered("s_%d,%[1]d")
	// Each code has its tables, by some words of their errors.
	for cause, cases := range map[code.Code]map[string]string{
		code.BadStrainTable: {
			"no header":                        good,
			"more than one column is named od": "strain,od,od\n" + good,
			"decimal commas":                   header + numbered("s_%d,%[1]d,5"),
			"od is the same":                   header + cycling("1.5"),
		},
		code.BadTraitValue: {
			"row 13, column 2": header + strings.Replace(good, "s_11,11", "s_11,>128", 1),
			`"T" is neither`:   "strain,amp\n" + cycling("R", "S", "R", "T"),
		},
		code.RepeatedStrain: {"repeats 1 strain with different values: s_3": header + "s_3,9\n" + good},
		code.TooFewStrains:  {"s-00 (is it s_0?)": header + numbered("s-0%d,%[1]d")},
		code.TraitIsFeature: {"predict itself": "strain,x\n" + cycling("0", "1")},
	} {
		for want, content := range cases {
			_, err := studyOf(t, twelveGenomes, content)
			if !hasCode(err, cause) || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", content, err, cause)
			}
		}
	}
}

func TestWellsAreSummarisedApartForEachCondition(t *testing.T) {
	const top = "id,channel,growth_rate_per_h,flags,plate,well,strain,medium,replicate\nH1,OD,,,p,H1,blank,LB,1\n"
	wells := numbered("a,OD,%d,,p,A1,s_%[1]d,LB,1\n" +
		"b,OD,99,,p,A2,s_%[1]d,LB,2\n" +
		"c,OD,-1,,q,A3,s_%[1]d,LB,3\n" +
		"d,OD,%[1]d.5,,p,A4,s_%[1]d,M9,1\n" +
		"e,OD,,,p,A5,s_%[1]d,M9,2")
	var got []string
	for _, trait := range must(studyOf(t, twelveGenomes, top+wells)).Traits {
		got = append(got, fmt.Sprint(trait.Name, " ", trait.Values[7]))
	}
	if !slices.Equal(got, []string{"growth_rate_per_h medium=LB 7", "growth_rate_per_h medium=M9 7.5"}) {
		t.Errorf("got %q", got)
	}
}

func TestEveryUnmatchedStrainIsAccountedFor(t *testing.T) {
	header := "," + strings.ReplaceAll(numbered("s_%d"), "\n", ",") + "lane#7,spare\n"
	strainsInColumns := header + "x" + strings.Repeat(",0,1", 7) + "\n"
	s := must(studyOf(t, strainsInColumns, "strain,od\nlane_7,1\n"+numbered("s_%d,%[1]d")))
	want := []genome.Unmatched{
		{Strain: "lane_7", In: "t.csv", NotIn: "g.csv", Near: "lane#7"},
		{Strain: "lane#7", In: "g.csv", NotIn: "t.csv", Near: "lane_7"},
		{Strain: "spare", In: "g.csv", NotIn: "t.csv"},
	}
	if !slices.Equal(s.Unmatched, want) {
		t.Errorf("got %v", s.Unmatched)
	}
}

func FuzzTraits(f *testing.F) {
	f.Add("strain,od,amp\n" + twelveLines(func(i int) string { return fmt.Sprintf("s_%d,%d,%c", i, i, "RS"[i%2]) }))
	f.Add("id,channel,growth_rate_per_h,flags,well,strain,dose\n" +
		numbered("a,OD,%d,,A1,s_%[1]d,1\nb,OD,1,,A2,s_%[1]d,2"))
	f.Add("id,AMP,run\n" + twelveLines(func(i int) string { return fmt.Sprintf("s_%d,%s,%d", i, ampicillin(i), i%2) }))
	f.Add("id,drug,sign,mic,sir\n" + numbered("s_%d,AMC,>,16/8,R\ns_%[1]d,CIP,,0.%[1]d,I"))
	f.Fuzz(func(t *testing.T, content string) {
		traits, err := genome.ReadTable("t", strings.NewReader(content))
		if err != nil {
			return
		}
		traits.HoldsMICs()
		for _, in := range []genome.Inputs{{}, {SD: traits}, {Clinical: traits}, {Lineages: traits}} {
			in.Traits = traits
			in.Features = []*genome.Genotypes{readGenotypes("g", twelveGenomes)}
			s, err := genome.NewStudy(t.Context(), in)
			if err == nil && len(s.Traits[0].Values) != len(s.Strains) {
				t.Errorf("got %+v", s)
			}
		}
	})
}
