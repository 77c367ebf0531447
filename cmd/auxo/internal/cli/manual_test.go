package cli

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func save(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func newRoot() *cobra.Command { return (&app{stdout: io.Discard, stderr: io.Discard}).rootCommand() }

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("../../../../docs/*.md")
	all := map[string]string{}
	for _, path := range append(paths, "../../../../README.md") {
		all[path] = read(t, path)
	}
	return all
}

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	const path = "../../../../docs/commands.md"
	var page bytes.Buffer
	root := newRoot()
	fmt.Fprintf(&page, "# Commands\n\nThis page is made from `auxo COMMAND --help`. Every command takes these flags:\n\n```text\n%s```\n", root.PersistentFlags().FlagUsagesWrapped(120))
	var describe func(*cobra.Command)
	describe = func(parent *cobra.Command) {
		for _, c := range parent.Commands() {
			fmt.Fprintf(&page, "\n## %s\n\n%s\n\n```text\n%s\n\n%s```\n", c.CommandPath(), strings.TrimSpace(c.Short+". "+c.Long), c.UseLine(), c.LocalFlags().FlagUsagesWrapped(120))
			describe(c)
		}
	}
	if describe(root); *update {
		save(t, path, page.String())
	}
	if read(t, path) != page.String() {
		t.Error("run: go test ./cmd/auxo/internal/cli -run CommandReference -update")
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for path, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^:)#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(page, -1) {
			target := page
			if link[1] != "" {
				target = read(t, filepath.Join(filepath.Dir(path), link[1]))
			}
			headings := regexp.MustCompile(`[^\pL\d\n# -]`).ReplaceAllString(strings.ToLower(target), "")
			if link[2] != "" && !strings.Contains(strings.ReplaceAll(headings, " ", "-"), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s", path, link[0])
			}
		}
	}
}

// TestTheGuidesCommandsRun gives the demo's files the names that the guides use, and makes the long commands short.
func TestTheGuidesCommandsRun(t *testing.T) {
	manual := pages(t)
	t.Chdir(t.TempDir())
	mustRun(t, "demo", "--figures", "svg", "-o", "demo")
	if index := read(t, "demo/index.html"); strings.Count(index, "report.html") != len(demoSteps) {
		t.Errorf("got %s", index)
	}
	for source, names := range map[string]string{
		"demo_plate.csv": "plate.xlsx new_plate.xlsx day1.txt day2.txt day3.txt", "demo_layout.csv": "layout.csv new_layout.csv",
		"demo_dose.csv": "mic.xlsx", "demo_dose_layout.csv": "mic_layout.csv", "isolates/curves.csv": "curves.csv", "community/curves.csv": "species.csv",
		"pangenome/genes.csv": "genes.csv gene_presence_absence.csv new_genes.csv", "pangenome/traits.csv": "traits.csv", "genome/strains.csv": "st.csv",
	} {
		for name := range strings.FieldsSeq(names) {
			save(t, name, read(t, "demo/"+source))
		}
	}
	save(t, "conditions.csv", "amoxicillin,inhibitor\n3,1\n")
	for _, path := range slices.Sorted(maps.Keys(manual)) {
		page := manual[path]
		for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(page, -1) {
			for _, line := range regexp.MustCompile(`(?m)^auxo ([^#\n]*)`).FindAllStringSubmatch(block[1], -1) {
				words := csv.NewReader(strings.NewReader(strings.TrimSpace(line[1])))
				words.Comma = ' '
				args, _ := words.Read()
				command, _, _ := newRoot().Find(args)
				for name, value := range map[string]string{"epochs": "2", "simulations": "1000", "repeats": "2", "n": "120"} {
					if command.Flags().Lookup(name) != nil && !slices.Contains(args, "--traits") {
						args = append(args, "--"+name, value)
					}
				}
				if t.Log(path); !slices.Contains(args, "demo") {
					mustRun(t, append(args, "--figures", "svg")...)
				}
			}
		}
	}
}

func TestPartsGatherToWhatOneProcessWrites(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "simulate", "glv", "--n", "40", "--noise", "0.01", "--figures", "svg", "-o", "a")
	mustRun(t, "simulate", "glv", "--n", "40", "--seed", "2", "--figures", "svg", "-o", "b")
	mustRun(t, "simulate", "pangenome", "--n", "60", "--figures", "svg", "-o", "g")
	for _, line := range []string{"analyze a/curves.csv b/curves.csv --dim 2,3 --epochs 2 --fit logistic", "genome --features g/genes.csv --traits g/traits.csv --model boost,ensemble"} {
		run := func(more string) string { return mustRun(t, strings.Fields(line+" --figures svg "+more)...) }
		one, many := t.TempDir(), t.TempDir()
		run("-o " + one)
		run("--work w --part 2/2")
		run("--work w --part 1/2 -j 1")
		if said := run("--work w -o " + many); !strings.HasPrefix(said, "Did 0 tasks") {
			t.Errorf("%s: got %s", line, said)
		}
		files, _ := filepath.Glob(filepath.Join(one, "*.*"))
		for _, file := range files {
			own, _, _ := strings.Cut(read(t, file), "<footer")
			if name := filepath.Base(file); name != "run.json" && !strings.HasPrefix(read(t, filepath.Join(many, name)), own) {
				t.Errorf("%s: %s differs", line, name)
			}
		}
	}
}
