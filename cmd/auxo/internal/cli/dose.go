package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

func (a *app) doseCommand() *cobra.Command {
	var f analysisFlags
	var o assay.DoseOptions
	command := &cobra.Command{
		Use:   "dose FILE... --dose COL",
		Short: "Find the MIC and the IC50 of each dilution series",
		Long: "A series is the wells that are equal in the layout's other columns. The MIC is read at the end of the run, or at --until. " +
			"Writes dose.csv, dose_replicates.csv, dose_wells.csv, the traits and a report.",
		Example: `  auxo dose plate.xlsx --layout layout.csv --dose concentration --until 18h
  auxo dose checkerboard.csv --layout layout.csv --dose amoxicillin`,
	}
	flags := a.analysis(command, "dose", thinInterval, &f, func(ctx context.Context, r *run) error {
		r.thin(f.input.interval)
		d, err := r.dosedCultures(ctx, &f, &o)
		if err != nil {
			return err
		}
		return r.titrate(ctx, d, o)
	})
	flags.StringVar(&o.Column, "dose", "", "take the doses from the layout column `COL`")
	_ = command.MarkFlagRequired("dose") // it exists
	flags.Var(choice(&o.Response, assay.Area, assay.Final, assay.Yield, assay.Rate), "response", "the trait that the IC50 halves: area, final, yield or rate (default area)")
	flags.Var(within(&o.Threshold, 0.001, 0.999), "threshold", "the share of the control's rise at which a well counts as grown (default 0.1)")
	f.traits.addBy(flags)
	f.traits.addGroup(flags)
	f.traits.add(flags, &f.background)
	return command
}

// dosedCultures measures the first growth channel. If it was read too seldom for curves, the response is the final density.
func (r *run) dosedCultures(ctx context.Context, f *analysisFlags, o *assay.DoseOptions) (*assay.Design, error) {
	channel := r.growthChannels()[0]
	if slices.ContainsFunc(r.selected.Samples, func(s curve.Sample) bool { return s.Series[channel].Len() >= growth.MinReadings }) {
		if err := r.measureTraits(ctx, &f.traits, &f.background); err != nil {
			return nil, err
		}
		return r.page.Growth.Channels[0].Design, nil
	}
	const how = "The plates were read under four times, so a well's rise, which is also its response, is its last reading less any first one and less the blanks'."
	r.notes = slice.Keep(r.notes, func(n curve.Note) bool { return !strings.Contains(n.Text, "only one reading") })
	if r.describe(how); o.Response == assay.Rate || f.background.Correction != (growth.Correction{}) {
		return nil, r.failed(errors.New("the plates were read too seldom for --response rate, --background and the like; leave them out"))
	}
	r.notes.Assumef(code.Todo, how)
	selected := r.selectedIDs()
	set := r.all.Filter(func(i int) bool { return r.all.Samples[i].Blank || selected[r.all.Samples[i].ID] })
	set.Channels, o.Response = []string{channel}, assay.Final
	traits, err := assay.Endpoints(set)
	if err != nil {
		return nil, r.failed(err)
	}
	return assay.NewDesign(set, traits, f.traits.design)
}

func (r *run) titrate(ctx context.Context, d *assay.Design, o assay.DoseOptions) error {
	const mostLines = 8
	o.Workers = r.workers
	t, err := d.Doses(ctx, o)
	if err != nil {
		return r.failed(err)
	}
	r.notes.Add(t.Notes...)
	r.notes.Assumef(code.Todo, "A well has grown if, in channel %s at %.3g h, it stands above its start by %.3g%% of the control's rise. The IC50 halves the %s.", d.Set.Channels[0], d.Hours, 100*cmp.Or(o.Threshold, assay.DefaultThreshold), o.Response)
	r.describe("The MIC of %s is the median, over replicates, of the lowest dose from which on no well ended %.3g%% of the controls' rise above its start, at %.3g h. "+
		"The IC50 is where a four-parameter logistic fit of the %s falls to half its top, with a 95%% profile interval.", t.Column, 100*cmp.Or(o.Threshold, assay.DefaultThreshold), d.Hours, o.Response)
	flagged := map[assay.DoseFlag][]string{}
	for i, s := range t.Series {
		if i < mostLines {
			r.summarise("%s (%s): MIC %s, IC50 %s.", strings.TrimSuffix(t.Column+" in "+s.Unit, " in "), s.Label, cmp.Or(s.MIC.String(), "unknown"), cmp.Or(report.Quantity(s.IC50), "not determined"))
		}
		for _, flag := range s.Flags {
			flagged[flag] = append(flagged[flag], s.Label)
		}
	}
	if len(t.Series) > mostLines {
		r.summarise("dose.csv has all %d series.", len(t.Series))
	}
	for flag := range assay.PoorFit + 1 {
		if series := flagged[flag]; series != nil && flag != assay.NotBracketed {
			r.notes.Warnf(code.Todo, "%s in %d of the series (%s): %s", flag, len(series), text.List(slice.Map(series, strconv.Quote)), flag.Meaning())
		}
	}
	r.add("dose.csv", func(w io.Writer) error { return writeDoses(w, t) })
	r.add("dose_replicates.csv", func(w io.Writer) error { return writeDoseReplicates(w, d, t) })
	r.add("dose_wells.csv", func(w io.Writer) error { return writeDoseWells(w, d, t) })
	r.addGallery(report.Gallery{Title: "Dose response", Leads: true, Tables: []report.Table{report.Doses(t)}, Figures: append(figure.Checkerboards(t, o.Response), figure.Titration(t, o.Response))})
	r.lap("dose")
	return nil
}

func writeDoses(w io.Writer, t *assay.Titration) error {
	out := table.NewWriter(w, layoutHeader(slices.Concat([]string{"mic"}, estimateHeader("ic50"), []string{"unit", "slope", "top", "bottom", "r2", "replicates", "replicate_mics", "flags"}), t.Columns)...)
	for _, s := range t.Series {
		fit := cmp.Or(s.Fit, &assay.Hill{Top: math.NaN(), Bottom: math.NaN(), Slope: math.NaN(), R2: math.NaN()})
		out.Row(slices.Concat([]string{s.MIC.String()}, estimateCells(s.IC50), []string{s.Unit}, cells(fit.Slope, fit.Top, fit.Bottom, fit.R2), counts(len(s.Replicates)),
			[]string{strings.Join(slice.Map(s.Replicates, func(r assay.Replicate) string { return r.MIC.String() }), ";"), strings.Join(slice.Map(s.Flags, assay.DoseFlag.String), ";")}, s.Values)...)
	}
	return out.Close()
}

func writeDoseReplicates(w io.Writer, d *assay.Design, t *assay.Titration) error {
	ids := func(wells []int) string {
		return strings.Join(slice.Map(wells, func(i int) string { return d.Set.Samples[i].ID }), ";")
	}
	out := table.NewWriter(w, layoutHeader([]string{"mic", "replicate", "skipped_wells", "wells"}, t.Columns)...)
	for _, s := range t.Series {
		for _, r := range s.Replicates {
			out.Row(append([]string{r.MIC.String(), r.Name, ids(r.Skipped), ids(r.Wells)}, s.Values...)...)
		}
	}
	return out.Close()
}

func writeDoseWells(w io.Writer, d *assay.Design, t *assay.Titration) error {
	out := table.NewWriter(w, layoutHeader([]string{"id", "dose", "response", "final", "grew"}, t.Columns)...)
	for _, s := range t.Series {
		for k, i := range s.Wells {
			out.Row(slices.Concat([]string{d.Set.Samples[i].ID}, cells(t.Doses[i], t.Responses[i], d.Traits[i].Final), []string{strconv.FormatBool(s.Grew[k])}, s.Values)...)
		}
	}
	return out.Close()
}
