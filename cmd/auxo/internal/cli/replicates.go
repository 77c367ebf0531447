package cli

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

// replicateFlags say which wells are replicates, and which are controls.
type replicateFlags struct {
	design    assay.Options
	control   []curve.Condition
	normalise bool
}

func (f *replicateFlags) addBy(flags *pflag.FlagSet) {
	flags.StringSliceVar(&f.design.By, "by", nil, "the layout columns `COL,...` that make up a condition (default all but replicates, plates, positions and remarks)")
}

func (f *replicateFlags) addGroup(flags *pflag.FlagSet) {
	flags.StringVar(&f.design.Group, "group", "", "count each value of the layout column `COL` as one independent repeat (default plates, dates and biological replicates)")
}

func (f *replicateFlags) addReplicates(flags *pflag.FlagSet) {
	f.addBy(flags)
	flags.Var(conditions(&f.control), "control", "compare each condition with these wells, such as strain=wt (repeatable)")
	flags.BoolVar(&f.normalise, "normalise", false, "give traits as log2 ratios to the nearest controls, and write them by strain for auxo genome")
}

// contrasted is one measure of one channel.
type contrasted struct {
	channel string
	report.Contrast
}

// compareReplicates summarises the traits that the run has measured, if its layout has conditions.
func (r *run) compareReplicates(f *replicateFlags) error {
	var all []contrasted
	var first *assay.Design
	for i, m := range r.page.Growth.Channels {
		var err error
		d := m.Design
		if len(d.Conditions) == 0 && (f.normalise || len(f.control) > 0) {
			return r.failed(errors.New("--control and --normalise need a layout that says what is in the wells; give one with --layout"))
		}
		measures := d.Measures(r.page.Growth.YieldAt)
		if first = cmp.Or(first, d); f.normalise && i == 0 {
			if measures, err = r.normalise(d, measures, f.control); err != nil {
				return r.failed(err)
			}
		}
		for _, measure := range measures {
			c := contrasted{m.Name, report.Contrast{Measure: measure, Summaries: d.Summarise(measure), Logarithmic: f.normalise && i == 0}}
			if len(f.control) > 0 {
				var alone []assay.Condition
				if c.Comparisons, alone, err = d.Compare(measure, f.control); err != nil {
					return r.failed(err)
				} else if len(alone) > 0 {
					r.notes.Warnf(code.Todo, "No control is like these conditions in all else, so they are not compared: %s. Name the columns that count with --by.", text.List(slice.Map(alone, func(c assay.Condition) string { return strconv.Quote(c.Label) })))
				}
			}
			if len(d.Conditions) > 0 && slices.Equal(d.Columns, first.Columns) {
				all = append(all, c)
			}
		}
	}
	if len(all) > 0 {
		r.addReplicates(first, all, len(f.control) > 0)
	}
	return nil
}

func (r *run) addReplicates(d *assay.Design, all []contrasted, compared bool) {
	basis := "between the wells of one plate, which does not show that a result would recur"
	if d.Repeats != "" {
		basis = "between repeats by " + d.Repeats + ", where a condition has several"
	}
	r.notes.Assumef(code.Todo, "Replicates are wells equal in %s. Intervals are %s.", text.List(d.Columns), basis)
	r.notes.Add(d.Notes...)
	r.describe("Wells equal in %s were replicates. The 95%% t intervals of their means are %s.", text.List(d.Columns), basis)
	r.add("summary.csv", func(w io.Writer) error { return writeSummaries(w, d, all) })
	own := slice.Map(slice.Keep(all, func(c contrasted) bool { return c.channel == all[0].channel }), func(c contrasted) report.Contrast { return c.Contrast })
	gallery := report.Gallery{Title: "Replicates", Tables: []report.Table{report.Summaries(d, all[0].channel, own)}}
	if slices.ContainsFunc(d.Conditions, func(c assay.Condition) bool { return len(c.Wells) > 1 }) {
		gallery.Figures = append([]figure.Figure{figure.Bands(d)}, figure.Replicates(d, own[0].Measure, own[0].Summaries)...)
	}
	if compared {
		r.add("comparisons.csv", func(w io.Writer) error { return writeComparisons(w, d, all) })
		r.describe("Conditions were compared with their controls by two-sided t-tests, on %s, and corrected for each trait by Holm's method.",
			text.List(curve.Levels(slice.Map(own[0].Comparisons, func(c assay.Comparison) string {
				return [...]string{assay.Wells: "wells (Welch's test)", assay.Repeats: "the means of repeats (Welch's test)", assay.Paired: "the means of paired repeats", assay.Confounded: ""}[c.Basis]
			}))))
		gallery.Tables = append(gallery.Tables, report.Comparisons(d, own))
		r.summarise("Of %s, these differ from their controls after Holm's correction: %s.", text.Count(len(own[0].Comparisons), "condition"), strings.Join(slice.Map(own, func(c report.Contrast) string {
			return counts(len(slice.Keep(c.Comparisons, func(c assay.Comparison) bool { return c.Holm < 0.05 })))[0] + " in " + c.Measure.Name()
		}), ", "))
		if slices.ContainsFunc(own[0].Comparisons, func(c assay.Comparison) bool { return c.Basis == assay.Wells }) {
			r.notes.Warnf(code.Todo, "Where comparisons.csv has the basis wells, they are of one plate. Its P values then show no more than that those wells differ; repeat the plate to test the biology.")
		}
	}
	r.addGallery(gallery)
}

// normalise returns the measures that have a logarithm, normalised.
func (r *run) normalise(d *assay.Design, measures []assay.Measure, control []curve.Condition) ([]assay.Measure, error) {
	n, err := d.Normalise(slice.Keep(measures, func(m assay.Measure) bool {
		return m.Trait.Normalised
	}), control)
	if err != nil {
		return nil, err
	}
	r.describe("Traits were taken as log2 ratios to a plane through the 12 nearest controls, and each strain's median kept.")
	ids := slice.Map(d.Set.Samples, func(s curve.Sample) string { return s.ID })
	r.add("normalised.csv", func(w io.Writer) error { return writeMeasures(w, n.Unit, n.Strains, n.Medians) })
	r.add("normalised_sd.csv", func(w io.Writer) error { return writeMeasures(w, n.Unit, n.Strains, n.SDs) })
	r.add("normalised_wells.csv", func(w io.Writer) error { return writeMeasures(w, "id", ids, n.Measures) })
	r.summarise("Normalised %s to the nearest controls. Give normalised.csv and normalised_sd.csv to auxo genome as --traits and --sd.", text.Count(len(n.Strains), "strain"))
	return n.Measures, nil
}
