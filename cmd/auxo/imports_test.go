package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestImportsPointDown holds the code to the table in docs/architecture.md.
func TestImportsPointDown(t *testing.T) {
	const module = "github.com/auxo-bio/auxo/"
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	place := map[string]int{}
	for _, row := range regexp.MustCompile("(?m)^\\| `[^|]*").FindAllString(string(page), -1) {
		for _, name := range regexp.MustCompile(`[a-z/]+`).FindAllString(row, -1) {
			place[name] = len(place) + 1
		}
	}
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		own, ours := strings.CutPrefix(paths[0], module)
		for _, path := range paths[1:] {
			other, inside := strings.CutPrefix(path, module)
			if ours && (place[own] == 0 || inside && place[other] <= place[own] || strings.HasPrefix(path, "gonum.org/v1/plot") && own != "internal/figure") {
				t.Errorf("%s imports %s, against the table", own, other)
			}
		}
	}
}
