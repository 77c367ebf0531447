package plate

import (
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Stitching says whether stretches of readings of the same wells are one run.
type Stitching int

// The ways to stitch. StitchAuto joins a stretch that starts soon after another ends, with readings that carry on from it.
const (
	StitchAuto Stitching = iota
	StitchAlways
	StitchNever
)

func (s Stitching) String() string { return [...]string{"auto", "yes", "no"}[s] }

// longestPause is the most hours for which a run stops, as far as StitchAuto goes.
const longestPause = 3

// Stitch returns the files with each interrupted run made one, under the path of its first part. It changes them.
func Stitch(files []*File, o Options) ([]*File, error) {
	parts := slice.Map(files, func(f *File) *part { return &part{f.Set, f.Path, f.started} })
	sorted := slices.Clone(parts)
	if len(parts) < 2 || o.Stitch == StitchNever {
		return files, nil
	}
	if dated := slice.Keep(parts, func(p *part) bool { return p.started != moment{} }); o.Stitch == StitchAuto && len(dated) > 1 && inOrder(dated) {
		sorted = slices.Concat(dated, slice.Keep(parts, func(p *part) bool { return p.started == moment{} }))
	} else {
		inOrder(sorted)
	}
	var runs []*part
	files = slices.Clone(files)
	for _, next := range sorted {
		// Among a stack of plates, only the last few can be the one that was interrupted.
		recent := max(0, len(runs)-50)
		k := recent + slices.IndexFunc(runs[recent:], func(p *part) bool {
			return o.Stitch == StitchAlways || (p.started[0] > 0) == (next.started[0] > 0) && p.continues(next, p.firstSeams(next))
		})
		if k < recent {
			if n := len(runs); n > 0 && plainlyCarriesOn(runs[n-1].firstSeams(next)) {
				files[slices.Index(parts, next)].Notes.Warnf(code.Todo, "%s starts where %s ends, but is read as another plate. If they are one run, give --stitch.", next.name, runs[n-1].name)
			}
			runs = append(runs, next)
			continue
		}
		first, own := files[slices.Index(parts, runs[k])], &files[slices.Index(parts, next)]
		if runs[k].firstSeams(next) == nil {
			return nil, fmt.Errorf("%s and %s have no curve in common, by plate, well and channel, and so cannot be one run; leave out --stitch", first.Path, next.name)
		}
		first.Notes.Add((*own).Notes...)
		first.Notes.Warnf(code.Todo, "Joined %s to %s as one run. To keep them apart, give --stitch=no.", next.name, first.Path)
		if err := runs[k].follow(next, o, &first.Notes); err != nil {
			return nil, err
		}
		*own = nil
	}
	return slice.Keep(files, func(f *File) bool { return f != nil }), nil
}

// assemble makes one set of a file's parts. They hold other wells or channels, more of one run, or other plates.
func (c *collector) assemble() error {
	parts := slice.Keep(c.parts, func(p *part) bool { return len(p.Samples) > 0 })
	if len(parts) == 0 {
		return nil
	}
	timed, runs, joined := inOrder(parts), parts[:1:1], []string{}
	var notes curve.Notes
	for _, next := range parts[1:] {
		var err error
		run := runs[len(runs)-1]
		switch seams := run.firstSeams(next); {
		case seams == nil && run.longBefore(next) && c.options.Stitch != StitchAlways:
			runs = append(runs, next)
		case seams == nil:
			err = run.absorb(next, run.delay(next))
		case c.options.Stitch == StitchAlways, c.options.Stitch == StitchAuto && run.continues(next, seams):
			err, joined = run.follow(next, c.options, &notes), append(joined, run.name, next.name)
		case timed && next.started != run.started:
			runs = append(runs, next)
		default:
			err = fmt.Errorf("%s and %s hold the same curves, and could be two plates or parts of one run; choose one with --sheet, or join them with --stitch", run.name, next.name)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.Path, err)
		}
	}
	if len(joined) > 0 {
		c.Notes.Warnf(code.Todo, "%s: joined as one run, in this order: %s. To keep them apart, give --stitch=no.", c.Path, text.List(curve.Levels(joined)))
	}
	c.Notes.Add(notes...)
	c.Set, c.started = runs[0].Set, runs[0].started
	if len(runs) > 1 {
		c.Set, c.started = asPlates(runs), moment{}
		c.Notes.Warnf(code.Todo, "%s: read as separate plates: %s. If they are one run, give --stitch.", c.Path, text.List(slice.Map(runs, func(p *part) string { return p.name })))
	}
	return nil
}

// longBefore reports whether another part, under the same plate's name, began long after this one ended.
func (p *part) longBefore(next *part) bool {
	_, end := p.span()
	return p.Samples[0].Plate == next.Samples[0].Plate && since(p.started[0], next.started[0]) > end+longestPause
}

// delay returns how much later than this one another part began, if it has other channels of the same wells.
func (p *part) delay(next *part) float64 {
	if _, shared := p.places()[placeOf(next.Samples[0])]; !shared {
		return 0
	}
	return since(p.started[0], next.started[0])
}
