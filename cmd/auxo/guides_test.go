package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	tomlBlock  = regexp.MustCompile("(?s)```toml\n(.*?)```")
	// auxoCommand matches a line that runs Auxo, and gives its arguments without any comment.
	auxoCommand = regexp.MustCompile(`(?m)^auxo ([^#\n]*)`)
)

// commandsOf returns the arguments of each of a page's commands, in order.
func commandsOf(page string) []string {
	var lines []string
	for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
		for _, command := range auxoCommand.FindAllStringSubmatch(block[1], -1) {
			lines = append(lines, strings.TrimSpace(command[1]))
		}
	}
	return lines
}

// splitWords splits a command line at the spaces that are outside double quotes.
func splitWords(t *testing.T, line string) []string {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma = ' '
	words, err := reader.Read()
	if err != nil {
		t.Fatal(err)
	}
	return words
}

// TestTheGuidesCommandsGiveWhatWasSimulated runs each page's commands in a folder of its own, as a reader would.
func TestTheGuidesCommandsGiveWhatWasSimulated(t *testing.T) {
	t.Parallel()
	var shown []string
	for _, path := range manualPages(t) {
		lines := commandsOf(readText(t, path))
		if len(lines) == 0 {
			continue
		}
		shown = append(shown, lines...)
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			folder := folderOfExamples(t)
			for _, line := range lines {
				runExample(t, folder, line)
			}
		})
	}
	for line := range guideExamples {
		if !slices.Contains(shown, line) {
			t.Errorf("no page shows auxo %s", line)
		}
	}
}

func runExample(t *testing.T, folder, line string) {
	t.Helper()
	if line == "demo" { // folderOfExamples has run it, and testdata/script/demo.txtar checks it
		return
	}
	example, known := guideExamples[line]
	if !known {
		t.Fatalf("add auxo %s to guideExamples, with a check of its results", line)
	}
	args := slices.Concat(splitWords(t, line), strings.Fields(example.quicker), []string{"--figures", "svg"})
	got, err := runIn(t.Context(), folder, args...)
	if err != nil {
		t.Fatal(err)
	}
	t.Log("auxo", line)
	example.check(t, results{outcome: got, folder: folder})
}

// demoFileOf has the demo's file for each name that the guides use. Files are told by their content, not their name.
var demoFileOf = map[string]string{
	"plate.xlsx":                "demo_plate.csv",
	"layout.csv":                "demo_layout.csv",
	"new_layout.csv":            "demo_layout.csv",
	"mic.xlsx":                  "demo_dose.csv",
	"mic_layout.csv":            "demo_dose_layout.csv",
	"gfp.xlsx":                  "demo_reporter.csv",
	"gfp_layout.csv":            "demo_reporter_layout.csv",
	"sugars.xlsx":               "demo_diauxie.csv",
	"sugars_layout.csv":         "demo_diauxie_layout.csv",
	"phage.xlsx":                "demo_phage.csv",
	"phage_layout.csv":          "demo_phage_layout.csv",
	"acetate.xlsx":              "demo_nutrient.csv",
	"acetate_layout.csv":        "demo_nutrient_layout.csv",
	"array.xlsx":                "demo_screen.csv",
	"array_layout.csv":          "demo_screen_layout.csv",
	"dense.xlsx":                "demo_dense.csv",
	"dense_layout.csv":          "demo_dense_layout.csv",
	"dilutions.csv":             "demo_calibration.csv",
	"curves.csv":                "isolates/curves.csv",
	"curves_truth.csv":          "isolates/layout.csv",
	"species.csv":               "community/curves.csv",
	"species_truth.csv":         "community/layout.csv",
	"communities.csv":           "demo_communities.csv",
	"genes.csv":                 "pangenome/genes.csv",
	"gene_presence_absence.csv": "pangenome/genes.csv",
	"new_genes.csv":             "pangenome/genes.csv",
	"traits.csv":                "pangenome/traits.csv",
	"isolates.csv":              "demo_isolates/gene_presence_absence.csv",
	"mic.csv":                   "demo_isolates/mic.csv",
	"breakpoints.csv":           "demo_isolates/breakpoints.csv",
	"amrfinder.tsv":             "demo_isolates/amrfinder.tsv",
	"st.csv":                    "genome/strains.csv",
}

// folderOfExamples returns a new folder with every file that the guides name.
func folderOfExamples(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	demo := sharedDemo(t)
	for name, source := range demoFileOf {
		writeText(t, filepath.Join(folder, name), readText(t, demo.path(source)))
	}
	if err := os.CopyFS(filepath.Join(folder, "annotations"), os.DirFS(demo.path("demo_isolates"))); err != nil {
		t.Fatal(err)
	}

	// Each of these is the demo's experiment done again, with other noise.
	for i, name := range []string{"day1.txt", "day2.txt", "day3.txt", "new_plate.xlsx"} {
		repeat := t.TempDir()
		if err := saveDemoPlates(t.Context(), repeat, uint64(2+i)); err != nil {
			t.Fatal(err)
		}
		writeText(t, filepath.Join(folder, name), readText(t, filepath.Join(repeat, "demo_plate.csv")))
	}

	conditions := fmt.Sprintf("id,amoxicillin,inhibitor\n%s,3,1\n%s,100,8\n", harmlessDose, lethalDose)
	writeText(t, filepath.Join(folder, "conditions.csv"), conditions)

	guide := readText(t, "../../docs/own-models.md")
	writeText(t, filepath.Join(folder, "mine.toml"), tomlBlock.FindStringSubmatch(guide)[1])
	return folder
}
