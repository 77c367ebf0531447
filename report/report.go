// Package report turns the result of an analysis into files: its tables, its figures, one HTML page that needs no
// network, and run.json. It draws and words what package analysis found, and finds nothing itself.
package report

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/slice"
)

// The names of the two files that every result gets.
const (
	PageName   = "report.html"
	RecordName = "run.json"
)

// Options are the options of Write and Files. The zero value writes every figure in every format.
type Options struct {
	// Formats lists the files to write for each figure.
	Formats []Format
	// Style changes the figures' size, labels, order and axes.
	Style Style
	// Title replaces the one that the result has.
	Title string
	// Arguments are those of the auxo command that made the result, if one did. The page and run.json record them.
	Arguments []string
	// Wording names the options that notes mention. The default is option.AsFlag, as in the manual.
	Wording option.Wording
	// Workers is the number of goroutines that draw, or zero for one on each core.
	Workers int
}

func (o Options) wording() option.Wording {
	if o.Wording == nil {
		return option.AsFlag
	}
	return o.Wording
}

// Write saves all of a result's files in a folder, which it makes if need be, and removes the files of earlier runs
// that they make stale. It refuses to replace an input, a file that Auxo did not write, or one that has been edited.
// Nothing there changes unless every file can be written. docs/output.md says which runs may share a folder.
//
// It returns the notes that the page shows: the result's own, and what became of the files of earlier runs.
func Write(ctx context.Context, folder string, result *analysis.Result, o Options) (curve.Notes, error) {
	b, err := newBundle(ctx, result, o)
	if err != nil {
		return nil, err
	}
	destination := resultsFolder(folder)
	run := runOf(result, b.allFiles())
	changes, err := destination.Preview(run)
	if err != nil {
		return nil, err
	}
	noteChanges(&b.page.notes, folder, changes)
	if err := destination.Write(ctx, run); err != nil {
		return nil, err
	}
	return b.page.notes, nil
}

// Files returns what Write would save, for a program that has no folder to write to.
// The figures' names start with "figures/".
func Files(ctx context.Context, result *analysis.Result, o Options) ([]analysis.File, error) {
	b, err := newBundle(ctx, result, o)
	if err != nil {
		return nil, err
	}
	return b.allFiles(), nil
}

// bundle is a result on its way to becoming files.
type bundle struct {
	result  *analysis.Result
	options Options
	page    *page
	// files has all but run.json, which lists them.
	files []analysis.File
	// drawing is the time that the figures took, and drawn is when they were finished.
	drawing time.Duration
	drawn   time.Time
}

func newBundle(ctx context.Context, result *analysis.Result, o Options) (*bundle, error) {
	if result == nil {
		return nil, curve.Errorf(code.BadOption, "there is no result to report; see the error of its analysis")
	}
	if err := allowed.EachOf(option.Figures, o.Formats, Formats()...); err != nil {
		return nil, err
	}
	if err := o.Style.Check(); err != nil {
		return nil, err
	}
	if result.Partial {
		return nil, curve.Errorf(code.BadOption,
			"a run with %v has no report; run it again without, to gather the parts", option.Part)
	}
	started := time.Now()
	p := newPage(result, o)
	figures, err := p.exportFigures(ctx, o)
	if err != nil {
		return nil, err
	}
	html := analysis.File{Name: PageName, Write: p.write}
	return &bundle{
		result:  result,
		options: o,
		page:    p,
		files:   slices.Concat(result.Files, figures, []analysis.File{html}),
		drawing: time.Since(started),
		drawn:   time.Now(),
	}, nil
}

func (b *bundle) outputs() []string {
	return slice.Map(b.files, func(file analysis.File) string { return file.Name })
}

// allFiles ends with run.json, so that it can give the time that the others took to write.
func (b *bundle) allFiles() []analysis.File {
	writeRecord := func(w io.Writer) error { return writeJSON(w, b.record()) }
	return append(slices.Clone(b.files), analysis.File{Name: RecordName, Write: writeRecord})
}
