package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	module      = "github.com/auxo-bio/auxo/"
	commandLine = "cmd/auxo/internal/cli"
)

// importsOf returns the direct imports of some packages and of all that they need, as built for an operating system.
// Our own packages are named without the module's path.
func importsOf(t *testing.T, environment []string, packages ...string) map[string][]string {
	t.Helper()
	args := slices.Concat([]string{"list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`}, packages)
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = repository
	command.Env = append(os.Environ(), environment...)
	listed, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(string(listed)) {
		if strings.HasPrefix(line, module) {
			paths := strings.Fields(strings.ReplaceAll(line, module, ""))
			imports[paths[0]] = paths[1:]
		}
	}
	return imports
}

// tableRow matches a row of docs/architecture.md that describes a package.
var tableRow = regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|")

// listedPackages returns the packages in the order of docs/architecture.md.
func listedPackages(t *testing.T) []string {
	t.Helper()
	var packages []string
	page := readText(t, filepath.Join(repository, "docs/architecture.md"))
	for _, row := range tableRow.FindAllStringSubmatch(page, -1) {
		packages = append(packages, row[1])
	}
	return packages
}

func TestImportsPointDownTheArchitecturesTables(t *testing.T) {
	t.Parallel()
	listed := listedPackages(t)
	imports := importsOf(t, nil, "./cmd/auxo")
	for _, name := range listed {
		if _, used := imports[name]; !used {
			t.Errorf("the tables list %s, which the program does not use", name)
		}
	}
	for name, imported := range imports {
		place := slices.Index(listed, name)
		if place < 0 {
			t.Errorf("the tables lack %s", name)
			continue
		}
		for _, other := range imported {
			if slices.Contains(listed[:place], other) {
				t.Errorf("%s imports %s, which is above it", name, other)
			}
		}
	}
}

func TestEachOutsideLibraryHasOneUser(t *testing.T) {
	t.Parallel()
	userOf := map[string]string{
		"github.com/spf13/":              commandLine,
		"github.com/schollz/progressbar": commandLine,
		"golang.org/x/term":              commandLine,
		"gonum.org/v1/plot":              "report/internal/figure",
		"github.com/xuri/excelize":       "internal/file/table",
	}
	for name, imported := range importsOf(t, nil, "./cmd/auxo") {
		for _, other := range imported {
			for library, user := range userOf {
				if strings.HasPrefix(other, library) && name != user {
					t.Errorf("%s imports %s, which is for %s alone", name, other, user)
				}
			}
		}
	}
}

func TestTheCommandLineHasNothingToDoScienceWith(t *testing.T) {
	t.Parallel()
	for _, other := range importsOf(t, nil, "./cmd/auxo")[commandLine] {
		for _, engines := range []string{"internal/ml/", "internal/numeric/", "gonum.org/"} {
			if strings.HasPrefix(other, engines) {
				t.Errorf("the command line imports %s", other)
			}
		}
	}
}

// .ci/run builds them for a browser too, which is too slow to do here.
func TestTheLibraryNeedsNoCommandLine(t *testing.T) {
	t.Parallel()
	imports := importsOf(t, []string{"GOOS=js", "GOARCH=wasm"}, "./analysis", "./report")
	for name := range imports {
		if strings.HasPrefix(name, "cmd/") {
			t.Errorf("the library needs %s", name)
		}
	}
	for _, other := range imports["analysis"] {
		if other == "report" || other == "internal/file/outdir" {
			t.Errorf("analysis imports %s, and so knows of the output folder", other)
		}
	}
}
