package report

import (
	"html"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
)

func TestThePageSaysAllThatTheResultDoes(t *testing.T) {
	result := measure(t, experimentOf(readings, layout))
	page := textOf(contentsOf(t, result, onlySVG)[PageName])
	messages := slices.Concat(result.Summary, result.Details, []curve.Message{result.Methods})
	for _, note := range result.Notes {
		messages = append(messages, note.Message)
	}
	for _, message := range messages {
		if !strings.Contains(page, message.Word(option.AsFlag)) {
			t.Errorf("the page lacks %q", message)
		}
	}
}

func TestTheScriptsGetEveryWellsCurveAndTraits(t *testing.T) {
	e := samplesIn(t, contentsOf(t, measure(t, experimentOf(readings, layout)), onlySVG)[PageName])
	view := e.Views[0]
	lines := view.Panels[0].Traces[0].Lines
	lessTheBlank := []float64{0.01, 0.04, 0.16, 0.64, 2.56}
	if len(lines) != 7 || !floats.EqualApprox(lines[0].Values, lessTheBlank, 1e-4) || lines[6].Clock != lines[0].Clock {
		t.Fatalf("got %+v", e)
	}
	rates := view.Fields[0]
	if rates.Name != "Growth rate (1/h)" || math.Abs(rates.Numbers[0]-math.Ln2) > 1e-4 || rates.Numbers[4] != 0 {
		t.Errorf("a doubling an hour, and a flat well, have %+v", rates)
	}
	if axis := view.Panels[0].Axis; axis != "Optical density, blank subtracted" {
		t.Errorf("the axis is %q", axis)
	}
	if !slices.Equal(e.Chosen, slice.Indices(6)) || levelOf(t, e, "strain", 2) != "slow" {
		t.Errorf("got %+v", e)
	}
}

func TestTheComparisonsNameTheirControlAndTheirNumbers(t *testing.T) {
	page := contentsOf(t, measure(t, experimentOf(readings, layout)), onlySVG)[PageName]
	if !strings.Contains(page, "<caption>Each condition compared with wt</caption>") {
		t.Error("the table's title does not name the control")
	}
	header, slow := rowStarting(t, page, "strain"), rowStarting(t, page, "slow")
	for heading, want := range map[string]string{
		"Control":                   "wt",
		"Trait":                     "Growth rate (1/h)",
		"Ratio to control (95% CI)": "0.5",
	} {
		if column := slices.Index(header, heading); column < 0 || !strings.HasPrefix(slow[column], want) {
			t.Errorf("%q lacks %s under %s of %q", slow, want, heading, header)
		}
	}
}

func TestWellsAreCountedThoughTheirRunsDifferInLength(t *testing.T) {
	shorter := strings.Replace(readings, "8,2.6600,2.6900,", "8,,,", 1)
	_, page, _ := strings.Cut(contentsOf(t, measure(t, experimentOf(shorter, layout)), onlySVG)[PageName],
		"Means of each condition")
	if row := rowStarting(t, page, "wt"); row[1] != "2" {
		t.Errorf("got %q", row)
	}
}

func TestATitleAndAStyleReachTheFiles(t *testing.T) {
	o := onlySVG
	o.Title = "Day 1"
	o.Style = Style{Width: 127, Labels: map[string]string{"Optical density": "OD595", "colour": "x"}}
	files := contentsOf(t, measure(t, experimentOf(readings, layout)), o)
	if !strings.Contains(files[PageName], "<h1>Day 1</h1>") || !strings.Contains(files[RecordName], `"style_unused"`) {
		t.Error("the page lacks its title, or run.json the warning of an unused label")
	}
	for _, name := range []string{"bands", "curves", "plate"} {
		svg := files["figures/"+name+".svg"]
		if !strings.Contains(svg, `width="360pt"`) || !strings.Contains(svg, "OD595") || strings.Contains(svg, "Optical") {
			t.Errorf("%s has another width or label", name)
		}
	}
	o.Style.Height = 5
	if _, err := Files(t.Context(), measure(t, experimentOf(readings, layout)), o); err == nil {
		t.Error("a figure of 5 mm was drawn")
	}
}

func TestTermsAreExplainedWhereTheyStand(t *testing.T) {
	words := slice.Map(termsIn("The MIC is 4 (95% CI 2 to 8).", "MICROBE"), func(t term) string { return t.Word })
	if !slices.Equal(words, []string{"95% CI", "MIC"}) {
		t.Errorf("got %q", words)
	}
}

func TestReplicatesAreCountedWhetherOrNotTheyGrew(t *testing.T) {
	page := contentsOf(t, measure(t, experimentOf(readings, layout)), onlySVG)[PageName]
	_, page, _ = strings.Cut(page, "Means of each condition")
	if header := rowStarting(t, page, "strain"); !slices.Contains(header, "Time to half yield (h)") {
		t.Errorf("got %q", header)
	}
	if flat := rowStarting(t, page, "dead"); flat[1] != "2" || flat[2] != "" {
		t.Errorf("got %q", flat)
	}
	if slow := rowStarting(t, page, "slow"); !strings.HasPrefix(slow[2], "0.347 (") {
		t.Errorf("a doubling in two hours has the row %q", slow)
	}
}

func TestAFrontEndWordsTheOptions(t *testing.T) {
	var o analysis.TraitsOptions
	o.Reading.Where = []curve.Condition{{Column: "strain", Value: "wt"}}
	result, err := analysis.Traits(t.Context(), experimentOf(readings, layout), o)
	if err != nil {
		t.Fatal(err)
	}
	if page := contentsOf(t, result, onlySVG)[PageName]; !strings.Contains(textOf(page), "that --where does not keep") {
		t.Error("by default, the page should name the flag")
	}
	asForm := onlySVG
	asForm.Wording = func(s option.Setting) string { return "the box " + string(s.Option) }
	files := contentsOf(t, result, asForm)
	for _, name := range []string{PageName, RecordName} {
		if !strings.Contains(files[name], "that the box where does not keep") ||
			strings.Contains(files[name], "--where") {
			t.Errorf("%s does not have the front end's words", name)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = "</script><img src=x onerror=alert(1)>"
	o := onlySVG
	o.Arguments = []string{"traits", "--where", "strain!=" + markup}
	files := contentsOf(t, measure(t, experimentOf(readings, strings.ReplaceAll(layout, "slow", markup))), o)
	for name, content := range files {
		isMarkup := strings.HasSuffix(name, ".html") || strings.HasSuffix(name, ".svg")
		if isMarkup && strings.Contains(content, "<img src=x") {
			t.Errorf("%s holds the user's markup", name)
		}
	}
	command := "auxo traits --where 'strain!=" + markup + "'"
	if !strings.Contains(html.UnescapeString(files[PageName]), command) {
		t.Errorf("the page lacks the command %s", command)
	}
}

func TestATableLeavesOutItsEmptyColumns(t *testing.T) {
	table := newTable("", []string{"a", ""}, "")
	table.names("never", func(string) string { return "" })
	table.names("name", func(row string) string { return row })
	table.numbers("blank", func(string) string { return "" })
	table.numbers("one", func(string) string { return "1" })
	if !slices.Equal(table.Columns, []pageColumn{{Name: "name"}, {Name: "one", IsNumeric: true}}) {
		t.Errorf("got %+v", table.pageTable)
	}
	if !slices.Equal(table.Rows[0].Cells, []string{"a", "1"}) || !slices.Equal(table.Rows[1].Cells, []string{"", "1"}) {
		t.Errorf("got %v", table.Rows)
	}
}

func TestALongListOfInputsIsCutShort(t *testing.T) {
	lines := describeInputs(slices.Repeat([]analysis.Input{{Name: "a.tsv", About: "AMRFinderPlus"}}, 32))
	if len(lines) != 31 || lines[0] != "a.tsv: AMRFinderPlus." || lines[30] != "2 more files, which run.json lists." {
		t.Errorf("got %q", lines)
	}
}

func TestSamplesAreReplicatesOnlyIfEqualInEveryColumn(t *testing.T) {
	columns := []string{"iptg", "drug", "phage", "salt", "heat"}
	var samples []curve.Sample
	for i := range 16 {
		meta := map[string]string{}
		for k, column := range columns {
			meta[column] = []string{"no", "yes"}[i/2>>k&1]
		}
		samples = append(samples, curve.Sample{ID: strconv.Itoa(i), Meta: meta})
	}
	e := newPage(&analysis.Result{}, Options{}).addExplorer("", "sample", samples, columns)
	if !slices.Equal(e.Conditions, slice.Map(slice.Indices(16), func(i int) int { return i / 2 })) {
		t.Errorf("the conditions are %v", e.Conditions)
	}
	if e.Titles[2] != "iptg yes, drug no, phage no" {
		t.Errorf("got the titles %q", e.Titles)
	}
}
