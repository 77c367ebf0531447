package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/cli"
	"github.com/auxo-bio/auxo/internal/realdata"
)

// The exit statuses that docs/output.md promises.
const (
	statusDone        = 0
	statusBadData     = 1
	statusBadUsage    = 2
	statusInterrupted = 130
)

// sharedFolder holds what several tests use. It lasts until they have all ended.
var sharedFolder string

// TestMain puts the test binary on the PATH as auxo, for the tests that need a process of their own.
func TestMain(m *testing.M) {
	testscript.Main(withSharedFolder{m}, map[string]func(){"auxo": main})
}

// withSharedFolder makes sharedFolder before the tests, and removes it after them.
type withSharedFolder struct{ tests *testing.M }

func (w withSharedFolder) Run() int {
	folder, err := os.MkdirTemp("", "auxo-test-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer func() { _ = os.RemoveAll(folder) }() // what is left is the system's to clear
	sharedFolder = folder
	return w.tests.Run()
}

// outcome is how a command ended, and what it printed.
type outcome struct {
	status int
	stdout string
	stderr string
}

// run runs a command line in this process.
func run(ctx context.Context, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := cli.Run(ctx, args, &stdout, &stderr)
	return outcome{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

// mustRun runs a command line in this process, and ends the test unless it succeeds.
func mustRun(t *testing.T, args ...string) outcome {
	t.Helper()
	got := run(t.Context(), args...)
	if got.status != statusDone {
		t.Fatalf("auxo %v: status %d: %s", args, got.status, got.stderr)
	}
	return got
}

// runIn runs a command line in a process of its own, since tests that run in parallel cannot change folder.
// Any status but 0 is an error.
func runIn(ctx context.Context, folder string, args ...string) (outcome, error) {
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, "auxo", args...)
	command.Dir = folder
	command.Stdout = &stdout
	command.Stderr = &stderr
	if err := command.Run(); err != nil {
		return outcome{}, fmt.Errorf("auxo %v: %w: %s", args, err, &stderr)
	}
	return outcome{stdout: stdout.String(), stderr: stderr.String()}, nil
}

// results is the folder that an analysis wrote, and what it printed.
type results struct {
	outcome
	folder string
}

// analyse runs an analysis into a new folder. Its figures are SVG alone, which is quickest.
func analyse(t *testing.T, args ...string) results {
	t.Helper()
	folder := t.TempDir()
	args = slices.Concat(args, []string{"--figures", "svg", "-o", folder})
	return results{outcome: mustRun(t, args...), folder: folder}
}

func (r results) path(name string) string { return filepath.Join(r.folder, name) }

func (r results) table(t *testing.T, name string) []realdata.Record {
	t.Helper()
	return realdata.Records(t, r.path(name))
}

// rowsWith returns the rows that meet every condition, each written as COLUMN=VALUE.
func rowsWith(rows []realdata.Record, conditions ...string) []realdata.Record {
	var kept []realdata.Record
	for _, row := range rows {
		matches := true
		for _, condition := range conditions {
			column, value, _ := strings.Cut(condition, "=")
			matches = matches && row[column] == value
		}
		if matches {
			kept = append(kept, row)
		}
	}
	return kept
}

// onlyRow returns the one row that meets every condition, and ends the test if there are more or none.
func onlyRow(t *testing.T, rows []realdata.Record, conditions ...string) realdata.Record {
	t.Helper()
	kept := rowsWith(rows, conditions...)
	if len(kept) != 1 {
		t.Fatalf("%d rows have %v, want one", len(kept), conditions)
	}
	return kept[0]
}

// numbers returns a column, all of whose cells must be numbers.
func numbers(t *testing.T, rows []realdata.Record, column string) []float64 {
	t.Helper()
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = row.Number(t, column)
	}
	return values
}

// checkBetween fails the test unless a value lies from low to high. NaN does not.
func checkBetween(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	inRange := low <= got && got <= high
	if !inRange {
		t.Errorf("%s is %.5g, want %.5g to %.5g", what, got, low, high)
	}
}

// checkNear fails the test unless a value differs from a positive one by at most the given share of that.
func checkNear(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	checkBetween(t, what, got, want*(1-share), want*(1+share))
}

// readText returns a file's text, with the same line ends on every system.
func readText(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func writeText(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// tempFile writes a file in a new folder, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	writeText(t, path, content)
	return path
}

// glob returns the files that match a pattern, which is given as the parts of a path.
func glob(t *testing.T, parts ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return paths
}
