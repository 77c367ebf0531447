package report

import (
	"io"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/internal/text"
)

// IndexName is the name of the demo's first page.
const IndexName = "index.html"

// Link is one of the demo's reports.
type Link struct {
	Title string
	// Arguments are those of the auxo command that makes the report.
	Arguments []string
	// Report is the page's path from the index, with forward slashes.
	Report string
}

type indexEntry struct {
	Link
	Command string
}

// Index returns the demo's index.html, which links to its reports and gives their commands.
func Index(links []Link) analysis.File {
	var entries []indexEntry
	for _, link := range links {
		entries = append(entries, indexEntry{Link: link, Command: text.CommandLine(link.Arguments)})
	}
	write := func(w io.Writer) error { return render(w, IndexName, entries) }
	return analysis.File{Name: IndexName, Write: write}
}
