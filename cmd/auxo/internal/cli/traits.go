package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
	"github.com/auxo-bio/auxo/shard"
)

const thinInterval = "thin the curves to this interval, such as 30m"

type traitFlags struct {
	growth.Options
	replicateFlags
}

func (t *traitFlags) add(flags *pflag.FlagSet, background *backgroundFlags) {
	flags.Var(choice(&t.Method, append([]growth.Method{growth.Window, growth.EasyLinear}, growth.Models()...)...),
		"method", "source of the growth rate: window, easylinear, logistic, gompertz, baranyi or richards (default window)")
	flags.Var(value{"MODEL,...", func(s string) error {
		if strings.EqualFold(s, "all") {
			t.Fits = growth.Models()
			return nil
		}
		for name := range strings.SplitSeq(s, ",") {
			model, err := parseChoice(strings.TrimSpace(name), growth.Models())
			if err != nil {
				return fmt.Errorf("%w, or all", err)
			}
			t.Fits = append(t.Fits, model)
		}
		return nil
	}}, "fit", "write fits.csv, with standard errors and AIC, for logistic, gompertz, baranyi, richards or all")
	flags.Var(hours(&t.YieldAt), "yield-at", "time of the set-time yield (default 8h)")
	flags.Var(positive(&t.Floor), "noise-floor", "take no rate from densities below this (default from the noise)")
	flags.Var(positive(&background.MinRise), "min-rise", "the least rise that counts as growth (default 0.02 OD, or 8 times the noise if that is more)")
}

func (a *app) traitsCommand() *cobra.Command {
	var f analysisFlags
	command := &cobra.Command{
		Use:   "traits FILE...",
		Short: "Measure growth rate, doubling time, lag, yield, maximum and area",
		Long:  "Removes the background, and writes traits.csv and a report. A value that cannot be determined is empty, and the flags column says why.",
		Example: `  auxo traits plate.xlsx --layout layout.csv -o results
  auxo traits plate.xlsx --blank well=H11 --blank well=H12 --fit all
  auxo traits day1.txt day2.txt day3.txt --layout layout.csv --control strain=wt
  auxo traits plate.csv --method logistic --background min    # as growthcurver does`,
	}
	flags := a.analysis(command, "traits", thinInterval, &f, func(ctx context.Context, r *run) error {
		r.thin(f.input.interval)
		if err := r.measureTraits(ctx, &f.traits, &f.background); err != nil || r.partial() {
			return err
		}
		return r.compareReplicates(&f.traits.replicateFlags)
	})
	f.traits.add(flags, &f.background)
	f.traits.addReplicates(flags)
	f.traits.addGroup(flags)
	return command
}

func (r *run) measureTraits(ctx context.Context, t *traitFlags, background *backgroundFlags) error {
	o := t.Options
	o.YieldAt, o.Workers = cmp.Or(o.YieldAt, growth.DefaultYieldAt), r.workers
	section := &report.Growth{Columns: r.selected.Columns, YieldAt: o.YieldAt}
	progress := r.newProgress()
	defer progress.clear()
	cells := r.growthChannels()
	for i, channel := range curve.Levels(slices.Concat(cells, r.selected.Channels)) {
		how := background.Correction
		if o.NoRates = !slices.Contains(cells, channel); o.NoRates && (how.Background == growth.Auto || how.Level != 0) {
			how = blanksOnly
		}
		ch, err := r.correct(ctx, channel, how)
		if err != nil {
			return err
		}
		o.Advance = progress.stage("traits", len(ch.Cultures))
		traits, err := r.measurePlates(ctx, ch, o)
		if r.partial() {
			continue
		} else if err != nil {
			return err
		}
		design, err := assay.NewDesign(ch.Set(r.selected.Columns), traits, t.design)
		if err != nil {
			return r.failed(err)
		} else if !o.NoRates {
			growth.Review(ch, traits, design.ConditionOf())
		}
		m := report.Measured{Channel: ch, Traits: traits, Design: design}
		section.Channels = append(section.Channels, m)
		r.addFigures(figure.Curves(numbered("curves", i), ch, traits))
		if !o.NoRates {
			r.summariseTraits(m)
		}
	}
	if r.partial() {
		return nil
	}
	if !slices.ContainsFunc(section.Channels, func(m report.Measured) bool { return m.NoiseFloor() > 0 }) {
		return fmt.Errorf("%s: no curve has the four readings that traits need (curves: %s); check the file, --until and --interval",
			r.page.Title, text.List(slice.Map(r.selected.Samples, func(s curve.Sample) string { return s.ID })))
	}
	r.notes.Assumef(code.Todo, "Rates are %s.", describeMethod(o.Method))
	r.describe("Growth rates are %s. Yield is the highest reading less the starting density, and area is by the trapezoid rule.", describeMethod(o.Method))
	r.addPlates(section.Channels[0])
	r.page.Growth = section
	r.add("traits.csv", func(w io.Writer) error { return writeTraits(w, section) })
	if len(o.Fits) > 0 || slices.Contains(growth.Models(), o.Method) {
		r.add("fits.csv", func(w io.Writer) error { return writeFits(w, section) })
	}
	r.lap("traits")
	return nil
}

// measurePlates makes a task of each plate.
func (r *run) measurePlates(ctx context.Context, ch *growth.Channel, o growth.Options) ([]growth.Traits, error) {
	plates, traits := ch.Set(nil).Plates(), make([]growth.Traits, len(ch.Cultures))
	name := func(members []int) string { return "traits, " + ch.Name + ", " + ch.Cultures[members[0]].Sample.Plate }
	stage := shard.Stage[[]int, []growth.Traits]{Jobs: plates, Name: name, Run: func(ctx context.Context, members []int, workers int) ([]growth.Traits, error) {
		own := o
		own.Workers = workers
		return growth.Measure(ctx, slice.Pick(ch.Cultures, members), own)
	}}
	if r.partial() {
		r.tasks = append(r.tasks, stage.Tasks()...)
		return nil, nil
	}
	measured, err := stage.Results(ctx, r.store, o.Workers)
	for p, own := range measured {
		for k, t := range own {
			traits[plates[p][k]] = t
		}
	}
	return traits, err
}

func describeMethod(m growth.Method) string {
	switch m {
	case growth.Window:
		return "the steepest slope of the log density over a doubling or more, above the noise floor"
	case growth.EasyLinear:
		return "by the easylinear rule, which has no noise floor"
	default:
		return "the rate parameter of the " + m.String() + " model"
	}
}

func (r *run) summariseTraits(m report.Measured) {
	var rates []float64
	flagged := map[growth.Flags][]string{}
	for i, t := range m.Traits {
		if !math.IsNaN(t.Rate) {
			rates = append(rates, t.Rate)
		}
		for _, flag := range t.Flags.Each() {
			flagged[flag] = append(flagged[flag], m.Cultures[i].Sample.ID)
		}
	}
	line := fmt.Sprintf("Channel %s: a growth rate for %d of %s", m.Name, len(rates), text.Count(len(m.Traits)-len(flagged[growth.Blank]), "culture"))
	if len(rates) > 0 {
		line += fmt.Sprintf(", median %.3g per hour (doubling in %.3g min)", stats.Median(rates), 60*math.Ln2/stats.Median(rates))
	}
	if n := len(flagged[growth.NoGrowth]); n > 0 {
		line += fmt.Sprintf("; %d did not grow", n)
	}
	r.summarise("%s.", line)
	for _, flag := range (growth.TooFewReadings | growth.NoWindow | growth.Imprecise | growth.BackgroundEstimated | growth.BackgroundSensitive | growth.Overflow | growth.FitFailed | growth.FitUncertain | growth.SecondPhase | growth.EdgeEffect | growth.OddReplicate | growth.Jump).Each() {
		if ids := flagged[flag]; len(ids) > 0 {
			r.notes.Warnf(code.Todo, "Channel %s, %s in %s (%s): %s", m.Name, flag, text.Count(len(ids), "curve"), text.List(ids), flag.Meaning())
		}
	}
}

// addPlates draws each plate whose wells are known.
func (r *run) addPlates(m report.Measured) {
	const mostPlates = 24
	plates := m.Set(nil).Plates()
	for p, members := range plates[:min(len(plates), mostPlates)] {
		if members = slice.Keep(members, func(i int) bool { return m.Cultures[i].Sample.Well.Row > 0 }); len(members) > 0 {
			r.addFigures(figure.Plate(numbered("plate", p), m.Name, slice.Pick(m.Cultures, members), slice.Pick(m.Traits, members)))
		}
	}
}
