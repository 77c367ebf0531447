package report

import (
	"encoding/json"
	"html"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
)

func TestThePageSaysAllThatTheResultDoes(t *testing.T) {
	result := measure(t, experimentOf(readings, layout))
	page := html.UnescapeString(contentsOf(t, result, onlySVG)[PageName])
	messages := append(slices.Clone(result.Summary), result.Methods)
	for _, note := range result.Notes {
		messages = append(messages, note.Message)
	}
	for _, message := range messages {
		if !strings.Contains(page, message.Word(option.AsFlag)) {
			t.Errorf("the page lacks %q", message)
		}
	}
}

func TestTheScriptsGetEveryTraitOfEveryWell(t *testing.T) {
	page := contentsOf(t, measure(t, experimentOf(readings, layout)), onlySVG)[PageName]
	dataScript := regexp.MustCompile(`(?s)<script id="data" type="application/json">(.*?)</script>`)
	embedded := dataScript.FindStringSubmatch(page)
	var data struct {
		Traits   []string
		Clocks   [][]float64
		Channels []struct {
			Curves []struct {
				Traits []*float64
				Values []float64
			}
		}
	}
	if err := json.Unmarshal([]byte(embedded[1]), &data); err != nil {
		t.Fatal(err)
	}
	for i, trait := range growth.TraitTable(growth.DefaultYieldAt) {
		if data.Traits[i] != trait.Heading() {
			t.Errorf("trait %d is %q, want %q", i, data.Traits[i], trait.Heading())
		}
	}
	curves := data.Channels[0].Curves
	lessTheBlank := []float64{0.01, 0.04, 0.16, 0.64, 2.56}
	if len(curves) != 7 || len(data.Clocks) != 1 || !floats.EqualApprox(curves[0].Values, lessTheBlank, 1e-4) {
		t.Fatalf("got %+v", data)
	}
	if rate := *curves[0].Traits[0]; math.Abs(rate-math.Ln2) > 1e-4 {
		t.Errorf("a doubling an hour has the rate %v", rate)
	}
	if rate := curves[4].Traits[0]; rate != nil {
		t.Errorf("a flat well has the rate %v", *rate)
	}
}

func TestReplicatesAreCountedWhetherOrNotTheyGrew(t *testing.T) {
	page := contentsOf(t, measure(t, experimentOf(readings, layout)), onlySVG)[PageName]
	if header := rowStarting(t, page, "strain"); !slices.Contains(header, "Time to half yield (h)") {
		t.Errorf("got %q", header)
	}
	if flat := rowStarting(t, page, "dead"); flat[1] != "2 wells" || flat[2] != "" {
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
	if page := contentsOf(t, result, onlySVG)[PageName]; !strings.Contains(page, "that --where does not keep") {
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
	table := newTable([]string{"a", ""}, "")
	table.names("never", func(string) string { return "" })
	table.names("name", func(row string) string { return row })
	table.numbers("blank", func(string) string { return "" })
	table.numbers("one", func(string) string { return "1" })
	if !slices.Equal(table.Header, []string{"name", "one"}) || table.Names != 1 {
		t.Errorf("got %+v", table.pageTable)
	}
	if !slices.EqualFunc(table.Rows, [][]string{{"a", "1"}, {"", "1"}}, slices.Equal) {
		t.Errorf("got %q", table.Rows)
	}
}

func TestALongListOfInputsIsCutShort(t *testing.T) {
	lines := describeInputs(slices.Repeat([]analysis.Input{{Name: "a.tsv", About: "AMRFinderPlus"}}, 32))
	if len(lines) != 31 || lines[0] != "a.tsv: AMRFinderPlus." || lines[30] != "2 more files, which run.json lists." {
		t.Errorf("got %q", lines)
	}
}
