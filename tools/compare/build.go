package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// The files that hold what a case printed, and how it ended.
const (
	stdoutFile = "stdout.txt"
	// printedTable is the standard output of a command that prints a table.
	printedTable = "stdout.csv"
	stderrFile   = "stderr.txt"
	statusFile   = "status.txt"
)

// build is one version of the program, and the folder of its results.
type build struct {
	program string
	results string
}

// buildCommit builds a commit, unless an earlier comparison did.
func buildCommit(revision, scratch string) (build, error) {
	commit, err := output(".", "git", "rev-parse", "--short=12", revision+"^{commit}")
	if err != nil {
		return build{}, err
	}
	b := build{
		program: filepath.Join(scratch, commit, "auxo"),
		results: filepath.Join(scratch, commit, "results"),
	}
	if _, err := os.Stat(b.program); err == nil {
		return b, nil
	}
	source, err := os.MkdirTemp("", "auxo-compare-")
	if err != nil {
		return b, err
	}
	defer func() { _ = os.RemoveAll(source) }() // it is only a copy

	if _, err := output(".", "git", "clone", "--quiet", "--no-checkout", ".", source); err != nil {
		return b, err
	}
	if _, err := output(source, "git", "checkout", "--quiet", commit); err != nil {
		return b, err
	}
	return b, compile(source, b.program)
}

// buildWorkingTree names the build for its checkout, so that several checkouts can share one scratch folder.
func buildWorkingTree(scratch string) (build, error) {
	checkout, err := os.Getwd()
	if err != nil {
		return build{}, err
	}
	folder := filepath.Join(scratch, "tree-"+filepath.Base(checkout))
	b := build{
		program: filepath.Join(folder, "auxo"),
		results: filepath.Join(folder, "results"),
	}
	return b, compile(checkout, b.program)
}

// compile leaves out the commit's stamp, so that both builds give one version in their reports.
func compile(source, program string) error {
	_, err := output(source, "go", "build", "-buildvcs=false", "-o", program, "./cmd/auxo")
	return err
}

// output runs a tool in a folder, and returns what it printed.
func output(dir, tool string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command(tool, args...)
	command.Dir = dir
	command.Stderr = &stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", tool, strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(printed)), nil
}

func (b build) folderOf(c testCase) string { return filepath.Join(b.results, c.name) }

// runOnce runs a case, unless its results are there already.
func (b build) runOnce(c testCase) error {
	status, err := os.ReadFile(filepath.Join(b.folderOf(c), statusFile))
	if err == nil && strings.HasPrefix(string(status), c.line()) {
		return nil
	}
	return b.run(c)
}

// run runs a case in an empty folder. A case that fails is a result like any other.
func (b build) run(c testCase) error {
	folder := b.folderOf(c)
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}

	var stdout, stderr bytes.Buffer
	command := exec.Command(b.program, c.args...)
	command.Dir = folder
	command.Stdout = &stdout
	command.Stderr = &stderr
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return err
	}

	printed := stdoutFile
	if c.args[0] == "convert" || c.args[0] == "layout" {
		printed = printedTable
	}
	status := c.line() + "exit status " + strconv.Itoa(command.ProcessState.ExitCode()) + "\n"
	return errors.Join(
		os.WriteFile(filepath.Join(folder, printed), stdout.Bytes(), 0o666),
		os.WriteFile(filepath.Join(folder, stderrFile), stderr.Bytes(), 0o666),
		os.WriteFile(filepath.Join(folder, statusFile), []byte(status), 0o666),
	)
}
