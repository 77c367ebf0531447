package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// manualPages returns the paths of the README and of every page in docs.
func manualPages(t *testing.T) []string {
	t.Helper()
	return append(glob(t, "../../docs/*.md"), "../../README.md")
}

var (
	// localLink matches a Markdown link within the repository, with its file and its anchor. Either may be empty.
	localLink = regexp.MustCompile(`\]\(([^:)#]*)(?:#([^)]+))?\)`)
	// droppedFromAnchor matches the punctuation that a heading's anchor leaves out.
	droppedFromAnchor = regexp.MustCompile(`[^\pL\d\n# -]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	for _, path := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(readText(t, path), -1) {
			file, anchor := link[1], link[2]
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor != "" && !hasHeading(readText(t, target), anchor) {
				t.Errorf("%s: %s", path, link[0])
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	plain := droppedFromAnchor.ReplaceAllString(strings.ToLower(page), "")
	return strings.Contains(strings.ReplaceAll(plain, " ", "-"), "#-"+anchor+"\n")
}
