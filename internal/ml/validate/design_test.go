package validate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// layout makes 48 samples. A column "name/a%b" has the value i/a%b for sample i.
func layout(columns string) *curve.Set {
	set := &curve.Set{}
	for i := range 48 {
		set.Samples = append(set.Samples, curve.Sample{ID: fmt.Sprint(i), Meta: map[string]string{}})
	}
	for column := range strings.FieldsSeq(columns) {
		name, rule, _ := strings.Cut(column, "/")
		var run, levels int
		_, _ = fmt.Sscanf(rule, "%d%%%d", &run, &levels)
		set.Columns = append(set.Columns, name)
		for i, s := range set.Samples {
			s.Meta[name] = fmt.Sprint(i / run % levels)
		}
	}
	return set
}

// splitOf returns a design's question and its number of groups, as in "12 new isolates".
func splitOf(d *Design) string { return fmt.Sprint(d.Count, " ", d.Question) }

func TestSplitsThatNeedNoWarning(t *testing.T) {
	cases := []struct {
		columns string
		label   string
		group   string
		want    string
	}{
		{columns: "", want: "48 new curves"},
		{columns: "Isolate_ID/4%12 replicate/1%4 R/4%2", label: "R", want: "12 new isolates"},
		{columns: "isolate/2%24 strain/8%6 R/8%2", label: "R", want: "6 new isolates"},
		{columns: "isolate/4%12 replicate/1%4 R/4%2", label: "isolate", want: "48 new replicates"},
		{columns: "isolate/4%12 strain/8%6", label: "isolate", want: "48 new replicates"},
		{columns: "strain/8%6 tech_rep/1%2 bio_rep/2%4", label: "strain", want: "24 new replicates"},
		{columns: "strain/8%6 tech_rep/1%2 rep/2%4", label: "strain", want: "24 new replicates"},
		{columns: "strain/12%4 medium/4%3 rep/1%4", label: "strain", want: "12 new conditions"},
		{
			columns: "strain/48%1 dose/3%8 drug/24%2 Row/1%3 date/1%2 barcode/1%48 tube/1%48",
			label:   "drug",
			want:    "16 new conditions",
		},
		{columns: "conc/6%8 medium/3%2", label: "conc", want: "16 new conditions"},
		{columns: "R/4%2", label: "R", group: "id", want: "48 new samples"},
		{columns: "dose/3%8 rep/1%3 plasmid/24%2", label: "plasmid", want: "16 new conditions"},
		{columns: "sample/4%12 R/4%2", label: "R", want: "12 new conditions"},
		{columns: "isolate/2%24 MIC/8%6 R/8%2", label: "R", want: "24 new isolates"},
		{columns: "isolate/2%24 patient/4%12 R/2%2", label: "R", want: "24 new isolates"},
		{columns: "isolate/4%12 ward/8%6 R/4%2", label: "R", group: "ward", want: "6 new values of ward"},
	}
	for _, c := range cases {
		d, err := Choose(layout(c.columns), c.label, learn.Validation{Group: c.group})
		if err != nil {
			t.Errorf("%s, label %q: %v", c.columns, c.label, err)
		} else if splitOf(d) != c.want || len(d.Notes) > 0 {
			t.Errorf("%s, label %q: got %q and %v, want %q", c.columns, c.label, splitOf(d), d.Notes, c.want)
		}
	}
}

func TestSplitsThatComeWithAWarning(t *testing.T) {
	random := learn.Validation{Scheme: learn.Random}
	cases := []struct {
		columns    string
		label      string
		validation learn.Validation
		want       string
		code       code.Code
		words      string
	}{
		{columns: "Medium/4%2", label: "Medium", want: "48 new replicates", code: code.NoIsolateColumn},
		{
			columns:    "plate/16%3 R/1%2",
			label:      "R",
			validation: learn.Validation{Group: "plate"},
			want:       "3 new values of plate",
			code:       code.NoIsolateColumn,
			words:      "The layout does not show which wells hold the same isolate.",
		},
		{columns: "cfu/1%46 drug/4%2", label: "drug", want: "48 new conditions", code: code.NoIsolateColumn},
		{
			columns: "strain/4%12 R/24%2 batch/24%2",
			label:   "R",
			want:    "12 new isolates",
			code:    code.LabelFollowsBatch,
			words:   `The label "R" is confounded with "batch"`,
		},
		{columns: "isolate/4%12 R/4%2", label: "R", validation: random, want: "48 new curves", code: code.LeakySplit},
		{
			columns:    "strain/8%6 rep/2%4",
			label:      "strain",
			validation: random,
			want:       "48 new curves",
			code:       code.LeakySplit,
		},
		{
			columns:    "isolate/4%12 rep/1%4 R/4%2",
			label:      "R",
			validation: learn.Validation{Group: "REP"},
			want:       "4 new values of rep",
			code:       code.LeakySplit,
		},
	}
	for _, c := range cases {
		d, err := Choose(layout(c.columns), c.label, c.validation)
		if err != nil || len(d.Notes) == 0 {
			t.Fatalf("%s: got %+v and %v", c.columns, d, err)
		}
		if splitOf(d) != c.want || d.Inflated != (c.code == code.LeakySplit) {
			t.Errorf("%s: got %+v, want %q", c.columns, d.Split, c.want)
		}
		if note := d.Notes[0]; note.Code != c.code || !strings.HasPrefix(note.Text, c.words) {
			t.Errorf("%s: got %s: %s, want %s", c.columns, note.Code, note.Text, c.code)
		}
	}
}

// checkRefusal checks that an error has a code, starts with some words, and offers columns to hold out.
func checkRefusal(t *testing.T, err error, want code.Code, words string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error, want %q", words)
		return
	}
	e := curve.AsError(err)
	if got := e.Word(option.AsFlag); e.Code != want || !strings.HasPrefix(got, words) {
		t.Errorf("got %s: %q, want %s: %q", e.Code, got, want, words)
	}
	offersGroups := func(s option.Setting) bool { return s.Option == option.Group && len(s.Choices) > 0 }
	if !slices.ContainsFunc(e.Settings, offersGroups) {
		t.Errorf("%v: no groups are offered", err)
	}
}

func TestLayoutsThatNeedAGroup(t *testing.T) {
	unclear := map[string]string{
		"cfu/1%46 rep/1%4 R/4%2":          `column "rep" numbers replicates, but few wells`,
		"isolate/4%12 strain/3%16 R/12%2": "it is unclear which of the columns isolate, strain",
		"patient/8%6 medium/4%2 R/8%2":    `column "patient" fixes R`,
		"R/4%2":                           "no layout column says which wells hold the same isolate",
		"strain/48%1 R/4%2":               `column "strain" has one value for every well`,
		"isolate/2%24 patient/8%6 R/8%2":  `column "patient" fixes R`,
		"clone/2%24 genotype/8%6 R/8%2":   `column "genotype" fixes R`,
		"medium/16%3 rep/2%8 R/1%2":       "no layout column says which",
		"genotype/4%12 clone/1%4 R/4%2":   `column "genotype" fixes R`,
		"strain/4%12 clone/1%4 R/4%2":     `column "strain" fixes R`,
		"rep/1%4 R/4%2":                   "no layout column says which",
		"copy/1%4 R/4%2":                  "no layout column says which",
		"cfu/1%46 R/4%2":                  "no layout column says which",
		"drug_resistance/4%2 R/4%2":       "no layout column says which",
		"isolate/1%48 rep/1%4 R/24%2":     `column "rep" numbers replicates, but few wells`,
	}
	for columns, words := range unclear {
		_, err := Choose(layout(columns), "R", learn.Validation{})
		checkRefusal(t, err, code.UnclearGroups, words)
	}

	_, err := Choose(layout("mouse/8%6 clone/2%4 treatment/8%2"), "treatment", learn.Validation{})
	checkRefusal(t, err, code.UnclearGroups, `column "mouse" fixes treatment`)

	_, err = Choose(layout("strain/8%6 bio_rep/12%4"), "strain", learn.Validation{})
	checkRefusal(t, err, code.TooFewGroups, "a class needs two groups")

	_, err = Choose(layout("strain/24%2 R/24%2"), "R", learn.Validation{})
	checkRefusal(t, err, code.TooFewGroups,
		`a class needs two groups, one to learn from and one to test on, and these classes of "R" have one: 0, 1`)

	_, err = Choose(layout("R/4%2"), "R", learn.Validation{Group: "nope"})
	checkRefusal(t, err, code.NoSuchColumn, "--group: there is no column")
}

// labelledWith returns a layout that has the label R, and one other column with the given values.
func labelledWith(column string, value func(sample int) string) *curve.Set {
	set := layout("R/4%2 " + column + "/1%1")
	for i, s := range set.Samples {
		s.Meta[column] = value(i)
	}
	return set
}

func TestReplicatesAreFoundHoweverTheyAreTyped(t *testing.T) {
	cases := []struct {
		column string
		value  func(i int) string
		groups int
	}{
		{column: "strain", groups: 12, value: func(i int) string { return fmt.Sprintf("K%d_rep%d", i/4, i%4) }},
		{column: "sample", groups: 12, value: func(i int) string { return fmt.Sprintf("K%d-%c", i/4, 'a'+i%4) }},
		{column: "clone", groups: 12, value: func(i int) string { return fmt.Sprintf("%c%d", "kK"[i%2], i/4) }},
		{column: "tube", groups: 12, value: func(i int) string { return fmt.Sprint(i/4, []string{"", ".0"}[i%2]) }},
	}
	for _, c := range cases {
		d, err := Choose(labelledWith(c.column, c.value), "R", learn.Validation{})
		if err != nil || d.Count != c.groups {
			t.Errorf("%s: got %+v and %v, want %d groups", c.column, d, err, c.groups)
		}
	}
}

func TestAKindOfIsolateThatFixesTheLabelIsNamed(t *testing.T) {
	set := layout("isolate/2%24 species/8%6 R/8%2")
	for _, s := range set.Samples {
		s.Meta["species"] = "sp. " + s.Meta["species"]
	}
	d, err := Choose(set, "R", learn.Validation{})
	if err != nil || len(d.Notes) != 1 || !strings.HasPrefix(d.Notes[0].Text, `Isolates with the same "species"`) {
		t.Errorf("got %+v and %v", d, err)
	}
}

func TestColumnsThatTieNoIsolatesTogether(t *testing.T) {
	cases := []struct {
		column string
		value  func(isolate int) string
	}{
		{column: "patient", value: func(i int) string { return fmt.Sprint("p", max(1, i)) }},
		{column: "donor", value: func(i int) string { return text.If(i%4 > 0, fmt.Sprint("d", i)) }},
		{column: "MIC", value: func(i int) string { return []string{"<=0.25", "16", "1", ">64"}[i%4] }},
		{column: "SIR", value: func(i int) string { return []string{"S", "R", "I", "R"}[i%4] }},
	}
	for _, c := range cases {
		set := layout("isolate/2%24 R/2%2 " + c.column + "/1%1")
		for i, s := range set.Samples {
			s.Meta[c.column] = c.value(i / 2)
		}
		if d, err := Choose(set, "R", learn.Validation{}); err != nil || len(d.Notes) > 0 {
			t.Errorf("%s: got %+v and %v", c.column, d, err)
		}
	}
}

func TestTechnicalReplicatesStayWithTheirBiologicalOne(t *testing.T) {
	set := layout("strain/4%2 rep/1%1")
	for i, s := range set.Samples {
		s.Meta["rep"] = fmt.Sprintf("%d.%d", i/8, i%4)
	}
	if d, err := Choose(set, "strain", learn.Validation{}); err != nil || d.Count != 12 {
		t.Errorf("got %+v and %v, want 12 groups", d, err)
	}
}

func TestPlatesWithOneMapMayHoldTheSameIsolates(t *testing.T) {
	set := layout("R/1%2")
	for i := range set.Samples {
		set.Samples[i].Plate = fmt.Sprint(i / 16)
		set.Samples[i].Well = curve.Well{Row: 1, Column: 1 + i%16}
	}
	_, err := Choose(set, "R", learn.Validation{})
	if !strings.HasSuffix(curve.AsError(err).Word(option.AsFlag), "--group well") {
		t.Errorf("got %v", err)
	}
	for group, warnings := range map[string]int{"well": 0, "id": 1} {
		if d, err := Choose(set, "R", learn.Validation{Group: group}); err != nil || len(d.Notes) != warnings {
			t.Errorf("by %s: got %+v and %v", group, d, err)
		}
	}
}

func TestAModelThatIsNotScoredNeedsNoGroups(t *testing.T) {
	if _, err := Choose(layout("R/4%2"), "R", learn.Validation{Scheme: learn.None}); err != nil {
		t.Error(err)
	}
}

func TestAStrainThatIsNamedOnlyOnItsFirstRowIsRefused(t *testing.T) {
	set := labelledWith("strain", func(i int) string {
		if i%4 > 0 {
			return ""
		}
		return fmt.Sprint(i)
	})
	_, err := Choose(set, "R", learn.Validation{})
	checkRefusal(t, err, code.UnclearGroups, `column "strain" is empty`)
}

func TestTheSplitOfAForecast(t *testing.T) {
	cases := []struct {
		columns    string
		from       string
		group      string
		groups     int
		replicates int
	}{
		{columns: "strain/24%2 dose/3%8", from: "dose", groups: 8, replicates: 16},
		{columns: "strain/24%2 dose/3%8", from: "dose", group: "strain", groups: 2, replicates: 16},
		{columns: "strain/24%2 dose/3%8 inoculum/1%48", from: "dose inoculum", groups: 16, replicates: 16},
		{columns: "strain/8%6 dose/1%48", from: "strain dose", groups: 48, replicates: 48},
	}
	for _, c := range cases {
		d, err := ChooseForecast(layout(c.columns), strings.Fields(c.from), false, learn.Validation{Group: c.group})
		if err != nil || d.Count != c.groups || d.Replicates.Count != c.replicates || d.Inflated {
			t.Errorf("%v: got %+v and %v", c, d, err)
		}
	}
}
