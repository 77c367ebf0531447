package cli

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate"
)

// inputFlags say how to read an experiment, and which part of it to use.
type inputFlags struct {
	plate.Options
	layout                 string
	channels               []string
	where, blank           []curve.Condition
	until, interval, pause float64
}

func (in *inputFlags) addFormat(flags *pflag.FlagSet) {
	flags.Var(value{"UNIT", func(s string) error {
		unit, ok := plate.ParseTimeUnit(s)
		if in.TimeUnit = unit; !ok {
			return errors.New("choose from s, min, h, d")
		}
		return nil
	}}, "time-unit", "unit of times for which the file states none: s, min, h or d")
	flags.StringVar(&in.TimeColumn, "time-column", "", "take the times from column `COL`, if its header is unusual")
	flags.StringSliceVar(&in.ID, "id", nil, "identify each curve of a tidy table by the columns `COL,...`")
	flags.StringVar(&in.Sheet, "sheet", "", "read only the worksheet `NAME`")
	flags.Var(value{"MARK", func(s string) error {
		if in.Decimal = map[string]plate.DecimalMark{"point": plate.Point, ".": plate.Point, "comma": plate.Comma, ",": plate.Comma}[s]; in.Decimal == 0 {
			return errors.New("choose from point, comma")
		}
		return nil
	}}, "decimal", "point or comma, where a number such as 1,234 could be read both ways")
	flags.Var(value{"A1-H12", func(s string) (err error) { in.Wells, err = curve.ParseWells(s); return err }}, "wells", "the wells of a file that names none, along the rows, or with /down after them")
	flags.Var(choice(&in.Stitch, plate.StitchAuto, plate.StitchAlways, plate.StitchNever), "stitch", "whether sheets, loops and files of the same wells are one run: --stitch, or --stitch=no (default auto)")
	flags.Lookup("stitch").NoOptDefVal = plate.StitchAlways.String()
	flags.Var(hours(&in.pause), "pause", "how long each restart held up a stitched run, where the files do not tell, such as 15m")
}

// addReads is for a command that only looks at the files.
func (in *inputFlags) addReads(flags *pflag.FlagSet) {
	flags.Var(hours(&in.interval), "interval", "time between reads, for a file that only numbers them")
	in.addFormat(flags)
}

func (in *inputFlags) options() plate.Options {
	o := in.Options
	o.Interval, o.Pause = time.Duration(in.interval*float64(time.Hour)).Round(time.Millisecond), time.Duration(in.pause*float64(time.Hour))
	return o
}

// add takes the help of --interval, whose effect differs by command.
func (in *inputFlags) add(flags *pflag.FlagSet, interval string) {
	flags.StringVar(&in.layout, "layout", "", "read what is in each well from `FILE`: a table keyed by well or id, or grids")
	flags.StringArrayVar(&in.channels, "channel", nil, "use the channel with this `NAME`, or this part of one (repeatable)")
	flags.Var(conditions(&in.where), "where", "keep only the matching samples or, with != for =, the others (repeatable)")
	flags.Var(conditions(&in.blank), "blank", "treat the matching samples as blanks too, such as well=H12 (repeatable)")
	flags.Var(hours(&in.until), "until", "drop the readings after this time, such as 24h")
	flags.Var(hours(&in.interval), "interval", interval)
	in.addFormat(flags)
}

// source records an input for run.json.
type source struct {
	Path   string `json:"path"`
	Format string `json:"format"`
	SHA256 string `json:"sha256"`
	// about says what it held.
	about string
}

// experiment is the input of a command.
type experiment struct {
	// all has every sample, since blanks and backgrounds do not depend on --where. selected has those
	// that it keeps.
	all, selected *curve.Set
	// chosen is set when --channel named the channels.
	chosen  bool
	sources []source
	notes   curve.Notes
	// selection has sentences on what was left out, for the Methods paragraph.
	selection []string
}

// readFile parses a file, and returns its hash too. It returns at once when ctx ends, since a parser
// does not stop half-way and leaves nothing to clean up.
func readFile[T any](ctx context.Context, path string, parse func(io.Reader) (T, error)) (parsed T, hash string, err error) {
	if info, err := os.Stat(path); err == nil && info.Size() > table.MaxBytes {
		return parsed, "", fmt.Errorf("%s: %w", path, table.ErrTooLarge)
	}
	return streamFile(ctx, path, parse)
}

// streamFile is readFile for a parser that has limits of its own.
func streamFile[T any](ctx context.Context, path string, parse func(io.Reader) (T, error)) (parsed T, hash string, err error) {
	type outcome struct {
		parsed T
		err    error
	}
	digest, done := sha256.New(), make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() { done <- o }()
		f, err := open(path)
		if o.err = err; err == nil {
			o.parsed, o.err = parse(io.TeeReader(f, digest))
			_ = f.Close() // it was only read
		}
	}()
	select {
	case o := <-done:
		return o.parsed, hex.EncodeToString(digest.Sum(nil)), o.err
	case <-ctx.Done():
		return parsed, "", ctx.Err()
	}
}

// largeFile is the size past which memory counts for more than the collector's time. By default the
// collector would let the heap grow to twice what is in use.
const largeFile = 8 << 20

func open(path string) (*os.File, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: there is no such file; check its name and folder", path)
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name the files in it", path)
	case err == nil && info.Size() > largeFile:
		debug.SetGCPercent(10)
	}
	return os.Open(path)
}

func readCurves(ctx context.Context, path string, o plate.Options) (*plate.File, string, error) {
	return readFile(ctx, path, func(r io.Reader) (*plate.File, error) { return plate.Read(path, r, o) })
}

func readLayout(ctx context.Context, path string) (*plate.Layout, string, error) {
	return readFile(ctx, path, func(r io.Reader) (*plate.Layout, error) { return plate.ReadLayout(path, r) })
}

func (in *inputFlags) load(ctx context.Context, paths []string) (*experiment, error) {
	e := &experiment{}
	var files []*plate.File
	for _, path := range paths {
		file, hash, err := readCurves(ctx, path, in.options())
		if err != nil {
			return nil, err
		}
		if twin := slices.IndexFunc(e.sources, func(s source) bool { return s.SHA256 == hash }); twin >= 0 {
			e.notes.Warnf(code.Todo, "%s and %s are copies of one file, so their curves count twice.", paths[twin], path)
		}
		files = append(files, file)
		if len(file.SpareLayouts) > 0 && in.layout == "" {
			e.notes.Warnf(code.Todo, "%s: sheet %q looks like a layout, and was not used. To use it, give this workbook to --layout too.", path, file.SpareLayouts[0])
		}
		about := fmt.Sprintf("%s, %s, %s (%s)", file.Format, text.Count(len(file.Set.Samples), "sample"), text.Count(len(file.Set.Channels), "channel"), text.List(file.Set.Channels))
		e.sources = append(e.sources, source{path, file.Format, hash, about})
	}
	files, err := plate.Stitch(files, in.options())
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		e.notes = append(e.notes, file.Notes...)
	}
	if e.all, err = plate.Join(files); err != nil {
		return nil, err
	}
	if in.layout != "" {
		if err := e.applyLayout(ctx, in.layout); err != nil {
			return nil, err
		}
	}
	if err := in.narrow(e); err != nil {
		return nil, fmt.Errorf("%s: %w", text.List(paths), err)
	}
	return e, nil
}

func (e *experiment) applyLayout(ctx context.Context, path string) error {
	layout, hash, err := readLayout(ctx, path)
	if err != nil {
		return err
	}
	described, notes, err := layout.Apply(e.all)
	if err != nil {
		return err
	}
	if left := len(e.all.Samples) - len(described.Samples); left > 0 {
		e.selection = append(e.selection, fmt.Sprintf("The layout excluded %d more.", left))
	}
	e.all, e.notes = described, append(e.notes, notes...)
	about := fmt.Sprintf("%s, %s, columns %s", layout.Format, text.Count(layout.Len(), "sample"), text.List(layout.Columns))
	e.sources = append(e.sources, source{path, layout.Format, hash, about})
	return nil
}

// narrow applies the flags that choose channels, times, blanks and samples.
func (in *inputFlags) narrow(e *experiment) error {
	if e.chosen = len(in.channels) > 0; e.chosen {
		var channels []string
		for _, name := range in.channels {
			channel, err := e.all.Channel(name)
			if err != nil {
				return fmt.Errorf("--channel: %w", err)
			}
			channels = append(channels, channel)
		}
		e.all.Channels = curve.Levels(channels)
	}
	if in.until > 0 {
		e.all = e.all.Map(func(s curve.Series) curve.Series { return s.Until(in.until) })
		e.notes.Skipf(code.Todo, "Readings after %g h.", in.until)
		e.selection = append(e.selection, fmt.Sprintf("Readings after %g h were dropped.", in.until))
	}
	for _, condition := range in.blank {
		blanks, err := e.all.Match([]curve.Condition{condition})
		if err != nil {
			return fmt.Errorf("--blank: %w", err)
		}
		for i, blank := range blanks {
			e.all.Samples[i].Blank = e.all.Samples[i].Blank || blank
		}
	}
	kept, err := e.all.Match(in.where)
	if err != nil {
		return fmt.Errorf("--where: %w", err)
	}
	e.selected = e.all.Filter(func(i int) bool { return kept[i] })
	e.selected.Channels = slices.DeleteFunc(slices.Clone(e.all.Channels), func(channel string) bool {
		return !slices.ContainsFunc(e.selected.Samples, func(s curve.Sample) bool { _, has := s.Series[channel]; return has })
	})
	if len(e.selected.Channels) == 0 {
		return errors.New("no sample meets every --where and has the channel; loosen one")
	}
	if left := len(e.all.Samples) - len(e.selected.Samples); left > 0 {
		e.selection = append(e.selection, fmt.Sprintf("They were chosen from %d by %s.", len(e.all.Samples), text.List(curve.Levels(slice.Map(in.where, func(c curve.Condition) string { return c.Column })))))
		e.notes.Skipf(code.Todo, "%s that --where does not keep. Blanks among them still set the background.", text.Count(left, "sample"))
	}
	return nil
}

// thin keeps one reading in each interval, for curves that were read more often.
func (e *experiment) thin(interval float64) {
	if interval == 0 {
		return
	}
	thin := func(s curve.Series) curve.Series { return s.Thin(interval) }
	e.all, e.selected = e.all.Map(thin), e.selected.Map(thin)
	e.notes.Assumef(code.Todo, "Curves that were read more often were thinned to one point every %.4g min.", 60*interval)
}

// layoutHeader returns the layout's columns, renamed where a table has such a column of its own.
func layoutHeader(own, columns []string) []string {
	header := slices.Clone(own)
	for _, name := range columns {
		for slices.ContainsFunc(header, func(taken string) bool { return strings.EqualFold(taken, name) }) {
			name = "layout_" + name
		}
		header = append(header, name)
	}
	return header
}

// withLayout appends a sample's layout values to a row.
func withLayout(row []string, s curve.Sample, columns []string) []string {
	for _, column := range columns {
		row = append(row, s.Meta[column])
	}
	return row
}
