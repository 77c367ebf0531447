package main

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/internal/realdata"
)

const repository = "../.."

var (
	goBlock   = regexp.MustCompile("(?s)```go\n(.*?)```")
	goRunLine = regexp.MustCompile(`(?m)^go run \./cmd/auxo (.*) -o results$`)
)

// fromReadme returns what a pattern's group matches in the README.
func fromReadme(t *testing.T, pattern *regexp.Regexp) string {
	t.Helper()
	match := pattern.FindStringSubmatch(readText(t, filepath.Join(repository, "README.md")))
	if match == nil {
		t.Fatalf("the README has no %s", pattern)
	}
	return match[1]
}

func TestTheReadmesFirstCommandWorksInAClone(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	args := splitWords(t, fromReadme(t, goRunLine))
	args = append(args, "--epochs", "2", "--figures", "svg", "-o", filepath.Join(folder, "results"))
	got, err := runIn(t.Context(), repository, args...)
	if err != nil {
		t.Fatal(err)
	}
	allOf(ratesOfTheWildType, clustersOfTheMedia)(t, results{outcome: got, folder: folder})
}

func TestTheReadmesProgramWritesWhatAnalyzeWrites(t *testing.T) {
	t.Parallel()
	// Both plates have 96 wells, and so 36 at the edge.
	const edgeWells = 36
	program := buildReadmeProgram(t)
	for name, plate := range map[string]func(*testing.T) string{
		"simulated": plateWithAnEdgeEffect,
		"real": func(t *testing.T) string {
			t.Helper()
			return realdata.Path(t, "instruments/icontrol/infinite200_od_lum.xlsx")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := plate(t)
			command := exec.CommandContext(t.Context(), program, path)
			command.Dir = t.TempDir()
			if printed, err := command.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, printed)
			}
			library := results{folder: filepath.Join(command.Dir, "results")}

			commandLine := results{folder: t.TempDir()}
			mustRun(t, "analyze", path, "-o", commandLine.folder)
			checkSameFiles(t, library, commandLine, "*.*")

			if flagged := strings.Count(readText(t, library.path("traits.csv")), "edge_effect"); flagged != edgeWells {
				t.Errorf("%d wells are flagged edge_effect, want %d", flagged, edgeWells)
			}
		})
	}
}

func buildReadmeProgram(t *testing.T) string {
	t.Helper()
	source := tempFile(t, "main.go", fromReadme(t, goBlock))
	program := filepath.Join(t.TempDir(), "program.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, source)
	if printed, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	return program
}

// plateWithAnEdgeEffect writes logistic curves, of which those in the outer wells reach a higher density.
func plateWithAnEdgeEffect(t *testing.T) string {
	t.Helper()
	const (
		rows, columns = 8, 12
		hours         = 16
		background    = 0.09
		inoculum      = 0.005
	)
	var table strings.Builder
	table.WriteString("well,time_h,od\n")
	for row := range rows {
		for column := range columns {
			capacity := 0.8 + 0.002*float64((row*columns+column)%7)
			if row == 0 || row == rows-1 || column == 0 || column == columns-1 {
				capacity *= 1.4
			}
			for hour := range hours + 1 {
				density := capacity / (1 + (capacity/inoculum-1)*math.Exp(-0.7*float64(hour)))
				fmt.Fprintf(&table, "%c%d,%d,%.4f\n", 'A'+row, column+1, hour, background+density)
			}
		}
	}
	return tempFile(t, "plate.csv", table.String())
}
