package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// markup is a name that would run as code if it reached a page or a figure unescaped.
const markup = "</script><img src=x onerror=alert(1)>&"

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	analyseCurvesWithAwkwardNames(t, out)
	analyseGenomesWithAwkwardNames(t, out)

	reports := glob(t, out, "*", "report.html")
	tables := glob(t, out, "*", "*.csv")
	figures := glob(t, out, "*", "figures", "*.svg")
	if len(tables) < 12 || len(figures) < 10 {
		t.Fatalf("got only %v and %v", tables, figures)
	}
	for _, path := range tables {
		checkNoFormula(t, path)
	}
	for _, path := range slices.Concat(figures, reports) {
		if strings.Contains(readText(t, path), "<img src=x") {
			t.Errorf("%s holds the user's markup", path)
		}
	}
	for _, path := range figures {
		checkSoundSVG(t, path)
	}
}

func analyseCurvesWithAwkwardNames(t *testing.T, out string) {
	t.Helper()
	curves := tempFile(t, "a.csv", "time_h,"+markup+`,=1+1,c,d,e,f
0,.01,.01,.01,.01,.01,.02
1,.1,.1,.03,.02,.1,.03
2,.5,.6,.1,.1,.4,.1
3,.9,.9,.3,.4,.8,.3
4,1,1,.5,.6,1,.5
`)
	layout := tempFile(t, "l.csv", strings.ReplaceAll(`id,MARKUP
MARKUP,MARKUP
=1+1,MARKUP
e,MARKUP
c,@SUM(A1)
d,@SUM(A1)
f,@SUM(A1)
`, "MARKUP", markup))
	classifier := filepath.Join(out, "classify")
	model := filepath.Join(classifier, "model.auxo")

	mustRun(t, "analyze", curves, "--layout", layout, "--distances", "-o", filepath.Join(out, "analyze"))
	mustRun(t, "classify", curves, "--layout", layout, "--label", markup, "--group", "id", "--epochs", "1",
		"-o", classifier)
	mustRun(t, "predict", model, curves, "--layout", layout, "-o", filepath.Join(out, "predict"))
}

func analyseGenomesWithAwkwardNames(t *testing.T, out string) {
	t.Helper()
	const trait = markup + "_y"
	var table strings.Builder
	fmt.Fprintf(&table, "strain,%s,=1+1,%s\n", markup, trait)
	for i := range 40 {
		strongGene, weakGene := i%2, i/20
		fmt.Fprintf(&table, "@SUM(%d)%s,%d,%d,%d\n", i, markup, strongGene, weakGene, 9*strongGene+weakGene)
	}
	both := tempFile(t, "g.csv", table.String())
	trained := filepath.Join(out, "genome")

	mustRun(t, "genome", "--features", both, "--traits", both, "--trait", trait, "--resistant", "higher", "-o", trained)
	mustRun(t, "predict", filepath.Join(trained, "model.auxo"), both, "-o", filepath.Join(out, "new_genomes"))
}

// checkNoFormula requires an apostrophe before each name that a spreadsheet would run.
func checkNoFormula(t *testing.T, path string) {
	t.Helper()
	content := readText(t, path)
	for _, formula := range []string{"=1+1", "@SUM"} {
		if strings.Count(content, formula) != strings.Count(content, "'"+formula) {
			t.Errorf("%s holds the formula %s", path, formula)
		}
	}
}

func checkSoundSVG(t *testing.T, path string) {
	t.Helper()
	content := readText(t, path)
	var root struct{}
	if err := xml.Unmarshal([]byte(content), &root); err != nil && !errors.Is(err, io.EOF) {
		t.Errorf("%s is not XML: %v", path, err)
	}
	if strings.Contains(content, "NaN") {
		t.Errorf("%s holds NaN", path)
	}
}
