package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	textBlock = regexp.MustCompile("(?s)```text\n(.*?)\n```")
	// figureInText matches a number, whose last digits may differ between processors.
	figureInText = regexp.MustCompile(`\d+(\.\d+)?`)
)

func TestTheGuidesWorkedResultsAreWhatTheDemoSays(t *testing.T) {
	t.Parallel()
	said := sentencesOfTheDemo(t)
	quoted := 0
	for _, path := range manualPages(t) {
		for _, sentence := range workedResultOf(readText(t, path)) {
			quoted++
			if !slices.Contains(said, withoutFigures(sentence)) {
				t.Errorf("%s quotes what the demo does not say: %s", path, sentence)
			}
		}
	}
	if quoted == 0 {
		t.Error("no guide has a worked result")
	}
}

func withoutFigures(sentence string) string { return figureInText.ReplaceAllString(sentence, "#") }

// sentencesOfTheDemo returns the summaries and details of all of its analyses, without their figures.
func sentencesOfTheDemo(t *testing.T) []string {
	t.Helper()
	demo := sharedDemo(t)
	var sentences []string
	for _, path := range append(glob(t, demo.folder, "*", "run.json"), demo.path("run.json")) {
		var record struct{ Summary, Details []string }
		if err := json.Unmarshal([]byte(readText(t, path)), &record); err != nil {
			t.Fatal(err)
		}
		for _, sentence := range slices.Concat(record.Summary, record.Details) {
			sentences = append(sentences, withoutFigures(sentence))
		}
	}
	return sentences
}

// workedResultOf returns the lines that a page quotes. An indented line continues the one before it.
func workedResultOf(page string) []string {
	_, section, _ := strings.Cut(page, "## A worked result\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var sentences []string
	for _, block := range textBlock.FindAllStringSubmatch(section, -1) {
		unwrapped := strings.ReplaceAll(block[1], "\n  ", " ")
		sentences = append(sentences, strings.Split(unwrapped, "\n")...)
	}
	return sentences
}
