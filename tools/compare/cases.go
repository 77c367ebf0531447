package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed cases.txt
var standardCases string

// testCase is a command line, without the program's name.
type testCase struct {
	name string
	args []string
}

func (c testCase) line() string { return "auxo " + strings.Join(c.args, " ") + "\n" }

// parseCases reads the form that the top of cases.txt describes.
func parseCases(list string, variables map[string]string) ([]testCase, error) {
	var cases []testCase
	for line := range strings.Lines(list) {
		words := strings.Fields(line)
		if len(words) == 0 || strings.HasPrefix(words[0], "#") {
			continue
		}
		for i, word := range words {
			words[i] = os.Expand(word, func(name string) string { return variables[name] })
		}
		// Of a figure's formats, these two hold all its content and no date.
		args := slices.Concat(words[1:], []string{"--figures", "svg,csv"})
		expanded, err := testCase{words[0], args}.forEachFile()
		if err != nil {
			return nil, err
		}
		cases = append(cases, expanded...)
	}
	return cases, nil
}

// forEachFile returns a case for each file that the first argument with a * matches, or else the case itself.
func (c testCase) forEachFile() ([]testCase, error) {
	at := slices.IndexFunc(c.args, func(arg string) bool { return strings.Contains(arg, "*") })
	if at < 0 {
		return []testCase{c}, nil
	}
	paths, err := filepath.Glob(c.args[at])
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("case %s: no file matches %s; check AUXO_DATA", c.name, c.args[at])
	}
	var cases []testCase
	for _, path := range paths {
		folder := filepath.Dir(path)
		args := slices.Clone(c.args)
		args[at] = path
		for i, arg := range args {
			args[i] = strings.Replace(arg, "{dir}", folder, 1)
		}
		name := c.name + "/" + filepath.Base(folder) + "-" + filepath.Base(path)
		cases = append(cases, testCase{name, args})
	}
	return cases, nil
}
