package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/outdir"
	"github.com/auxo-bio/auxo/internal/numeric/kernel"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
	"github.com/auxo-bio/auxo/shard"
)

func addOut(flags *pflag.FlagSet, command string) *string {
	return flags.StringP("out", "o", "auxo-"+command, "write the results to the folder `DIR`")
}

// analysis makes a command of work on an experiment: it reads the files, runs the work, and writes
// what that added to the run. The flags for the work's own options follow the shared ones in the help.
func (a *app) analysis(command *cobra.Command, name, interval string, f *analysisFlags, work func(context.Context, *run) error) *pflag.FlagSet {
	out := f.addShared(command, name, interval)
	command.Args = needFiles
	command.RunE = a.action(func(ctx context.Context, paths []string) error {
		return a.analyzeFiles(ctx, *out, &f.input, paths, work)
	})
	return command.Flags()
}

// addShared adds the flags of every analysis, and returns the folder for its results.
func (f *analysisFlags) addShared(command *cobra.Command, name, interval string) *string {
	flags := command.Flags()
	flags.SortFlags = false
	out := addOut(flags, name)
	f.input.add(flags, interval)
	f.background.add(flags)
	return out
}

func (a *app) analyzeFiles(ctx context.Context, dir string, in *inputFlags, paths []string, work func(context.Context, *run) error) error {
	r, err := a.begin(ctx, dir, in, paths)
	if err != nil {
		return err
	}
	return r.do(ctx, func(ctx context.Context) error { return work(ctx, r) })
}

// run is an analysis under way. Its stages add to it, and finish writes it all.
type run struct {
	*app
	*experiment
	dir     string
	page    report.Page
	files   []outdir.File
	figures []figure.Figure
	methods []string
	record  record
	lastLap time.Time
	store   *shard.Store
	tasks   []shard.Task
	// corrected keeps each channel, since traits and clusters often share one.
	corrected map[correctionKey]*growth.Channel
}

// record is run.json.
type record struct {
	Version    string             `json:"version"`
	Arguments  []string           `json:"arguments"`
	Inputs     []source           `json:"inputs"`
	Seed       uint64             `json:"seed"`
	Kernel     string             `json:"kernel"`
	Started    time.Time          `json:"started"`
	Timings    map[string]float64 `json:"timings_s"`
	Clusters   *clusterRecord     `json:"clusters,omitempty"`
	Embedding  *embeddingRecord   `json:"embedding,omitempty"`
	Classifier *classifierRecord  `json:"classifier,omitempty"`
	Forecast   *forecastRecord    `json:"forecast,omitempty"`
	Genome     *genomeRecord      `json:"genome,omitempty"`
	Methods    string             `json:"methods"`
	Notes      []noteRecord       `json:"notes"`
	Outputs    []string           `json:"outputs"`
}

type noteRecord struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

func noteRecords(notes curve.Notes) []noteRecord {
	return slice.Map(notes, func(n curve.Note) noteRecord { return noteRecord{n.Kind.String(), n.Word(option.AsFlag)} })
}

func (a *app) newRun(dir, title string) (*run, error) {
	now := time.Now()
	return &run{
		app: a, experiment: &experiment{}, dir: dir, lastLap: now, corrected: map[correctionKey]*growth.Channel{},
		record: record{Version: version(), Arguments: a.args, Seed: a.seed, Kernel: kernel.Best().String(), Started: now.UTC().Truncate(time.Second), Timings: map[string]float64{}},
		page:   report.Page{Title: title, Version: version(), Command: commandLine(a.args)},
	}, outdir.Check(dir)
}

func titleOf(paths []string) string { return text.List(slice.Map(paths, filepath.Base)) }

// begin starts a run by reading the experiment.
func (a *app) begin(ctx context.Context, dir string, in *inputFlags, paths []string) (*run, error) {
	r, err := a.newRun(dir, titleOf(paths))
	if err != nil {
		return nil, err
	}
	progress := a.newProgress()
	defer progress.clear()
	progress.stage("reading", -1)
	if r.experiment, err = in.load(ctx, paths); err != nil {
		return nil, err
	}
	if len(paths) == 1 {
		r.summarise("Read %s.", r.sources[0].about)
	} else {
		r.summarise("Read %d files: %s, %s.", len(paths), text.Count(len(r.all.Samples), "sample"), text.Count(len(r.all.Channels), "channel"))
	}
	r.lap("read")
	return r, nil
}

func commandLine(args []string) string {
	return "auxo " + strings.Join(slice.Map(args, quoteArgument), " ")
}

// quoteArgument makes an argument safe to paste into a POSIX shell.
func quoteArgument(arg string) string {
	plain := func(r rune) bool { return text.Key(string(r)) != "" || strings.ContainsRune("-_./=,:", r) }
	if arg != "" && !strings.ContainsFunc(arg, func(r rune) bool { return !plain(r) }) {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}

func (r *run) summarise(format string, args ...any) {
	r.page.Summary = append(r.page.Summary, fmt.Sprintf(format, args...))
}

// failed names the inputs in an error that is about their content.
func (r *run) failed(err error) error { return fmt.Errorf("%s: %w", r.page.Title, err) }

// lap gives the time since the last lap to a stage.
func (r *run) lap(stage string) {
	now := time.Now()
	r.record.Timings[stage] += math.Round(now.Sub(r.lastLap).Seconds()*1000) / 1000
	r.lastLap = now
}

func (r *run) add(name string, write func(io.Writer) error) {
	r.files = append(r.files, outdir.File{Name: name, Write: write})
}

func (r *run) addFigures(figures ...figure.Figure) { r.figures = append(r.figures, figures...) }

// exportFigures adds each figure's files.
func (r *run) exportFigures(ctx context.Context) error {
	formats := r.formats
	if len(formats) == 0 {
		formats = figure.Formats()
	}
	files := make([][]outdir.File, len(r.figures))
	err := parallel.Do(ctx, r.workers, len(r.figures), func(i int) {
		for _, format := range slice.Keep(figure.Formats(), func(f figure.Format) bool { return r.figures[i].Has(f) && slices.Contains(formats, f) }) {
			var content bytes.Buffer
			err := r.figures[i].Write(&content, format)
			files[i] = append(files[i], outdir.File{Name: fmt.Sprint("figures/", r.figures[i].Name, ".", format), Write: func(w io.Writer) error {
				_, unwritten := content.WriteTo(w)
				return cmp.Or(err, unwritten)
			}})
		}
	})
	r.files = append(r.files, slices.Concat(files...)...)
	r.lap("figures")
	return err
}

// addGallery adds a section to the report, and its figures to the files.
func (r *run) addGallery(g report.Gallery) {
	r.page.Galleries = append(r.page.Galleries, g)
	for _, page := range append([]report.Gallery{g}, g.Pages...) {
		r.addFigures(page.Figures...)
	}
}

// numbered returns name for the first of several things, and name_2 and so on for the rest.
func numbered(name string, i int) string {
	if i == 0 {
		return name
	}
	return name + "_" + strconv.Itoa(i+1)
}

// finish writes the results, and prints the summary.
func (r *run) finish(ctx context.Context) error {
	const recordName, mostInputs = "run.json", 30
	if err := r.exportFigures(ctx); err != nil {
		return err
	}
	r.add("report.html", func(w io.Writer) error { return r.page.Write(w) })
	r.record.Outputs = slice.Map(r.files, func(f outdir.File) string { return f.Name })
	if stale := r.staleFiles(filepath.Join(r.dir, recordName)); len(stale) > 0 {
		r.notes.Warnf(code.Todo, "%s also holds an earlier run's %s, which this run did not make.", r.dir, text.List(stale))
	}
	r.page.Read, r.record.Inputs = slice.Map(r.sources, func(s source) string { return s.Path + ": " + s.about + "." }), r.sources
	if n := len(r.page.Read); n > mostInputs {
		r.page.Read = append(r.page.Read[:mostInputs], fmt.Sprintf("%s, which run.json lists.", text.Count(n-mostInputs, "more file")))
	}
	r.page.Methods = r.methodsParagraph()
	r.record.Methods = r.page.Methods
	r.page.Notes, r.record.Notes = r.notes, noteRecords(r.notes)
	r.add(recordName, func(w io.Writer) error {
		r.lap("write")
		return writeJSON(w, r.record)
	})
	if err := outdir.Write(ctx, r.dir, r.files, slice.Map(r.sources, func(s source) string { return s.Path })); err != nil {
		return err
	}
	for _, line := range r.page.Summary {
		r.printf("%s", line)
	}
	const mostLines = 6
	assumed := r.page.Assumed()
	for _, line := range assumed[:min(len(assumed), mostLines)] {
		r.printf("  %s", line)
	}
	if len(assumed) > mostLines {
		r.printf("  The report lists %s.", text.Count(len(assumed)-mostLines, "more assumption"))
	}
	r.warn(r.notes)
	r.printf("Wrote %s, with the tables and figures beside it.", filepath.Join(r.dir, "report.html"))
	return nil
}

func (a *app) warn(notes curve.Notes) {
	for _, n := range notes {
		if n.Kind == curve.Warning {
			a.warnf("Warning: %s", n.Word(option.AsFlag))
		}
	}
}

// staleFiles lists what the folder's last run wrote and this one will not replace.
func (r *run) staleFiles(lastRecord string) []string {
	var last record
	if content, err := os.ReadFile(lastRecord); err != nil || json.Unmarshal(content, &last) != nil {
		return nil
	}
	return slices.DeleteFunc(last.Outputs, func(name string) bool {
		_, err := os.Stat(filepath.Join(r.dir, name))
		return err != nil || slices.Contains(r.record.Outputs, name)
	})
}

func writeJSON[T record | inspection](w io.Writer, v T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
