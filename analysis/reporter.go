package analysis

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/reporter"
)

// Expressing says which channels are reporters, and how their signals come about.
type Expressing struct {
	// Signals names the channels, each in whole or in part. Two also give the ratio of the first to the second.
	Signals []string
	// Negative marks the wells of cells without any reporter, which show the cells' own signal.
	Negative []curve.Condition
	// Maturation and HalfLife are in hours. They go by the order of the Signals, and may end early.
	Maturation []float64
	HalfLife   []float64
}

// Check reports options that do not go with the number of Signals.
func (e Expressing) Check() error {
	for _, use := range []struct {
		option option.Option
		hours  []float64
	}{{option.Maturation, e.Maturation}, {option.HalfLife, e.HalfLife}} {
		if len(use.hours) > len(e.Signals) {
			return curve.Errorf(code.ConflictingOptions, "give %v at most once for each %v, in the same order",
				use.option, option.Signal)
		}
	}
	if len(e.Negative) > 0 && len(e.Signals) == 0 {
		return curve.Errorf(code.MissingOption, "%v is for a reporter; name its channel with %v",
			option.Negative, option.Signal)
	}
	return nil
}

// optionsOf returns those of one of the Signals, by its index.
func (e Expressing) optionsOf(signal int) reporter.Options {
	o := reporter.Options{Negative: e.Negative}
	if signal < len(e.Maturation) {
		o.Maturation = e.Maturation[signal]
	}
	if signal < len(e.HalfLife) {
		o.HalfLife = e.HalfLife[signal]
	}
	return o
}

// ReporterOptions are the options of Reporter.
type ReporterOptions struct {
	Execution Execution
	// Reading's Channels may name the one that measures the cells. The default is the first optical density.
	Reading    Reading
	Background growth.Correction
	Measuring  Measuring
	Expressing Expressing
	// Design says which of the layout's columns make up a condition, and which an independent repeat.
	Design assay.Options
	// Control selects the wells that fold changes refer to.
	Control []curve.Condition
}

// Reporters is the section of a Result with each well's expression.
type Reporters struct {
	// Tracks has each signal and, after two, their ratio.
	Tracks []Track
	// Columns are the layout's.
	Columns []string
}

// Track is one reporter, or the ratio of two.
type Track struct {
	Name    string
	IsRatio bool
	// Wells has an entry for each culture of Growth's first channel.
	Wells  []reporter.Well
	Traits []reporter.Trait
	// Replicates is nil unless Reporter found conditions in the layout.
	Replicates *Replicates
}

// cultures returns the Wells that a design has, in its order.
func (t Track) cultures() []reporter.Well {
	return slice.Keep(t.Wells, func(w reporter.Well) bool { return !w.Sample.Blank })
}

// measures returns each of the track's traits for the wells of a design.
func (t Track) measures(design *assay.Design) []assay.Measure {
	cultures := t.cultures()
	return slice.Map(t.Traits, func(trait reporter.Trait) assay.Measure {
		return design.MeasureFrom(trait.Trait, slice.Map(cultures, trait.In))
	})
}

// Reporter measures gene expression: a fluorescence or a luminescence per density of cells, and its rate of synthesis.
// It fills Reporters and Growth.
func Reporter(ctx context.Context, in Experiment, o ReporterOptions) (*Result, error) {
	r, err := beginWithSignals(ctx, in, o.Execution, o.Reading, o.Expressing)
	if err != nil {
		return nil, err
	}
	if len(o.Expressing.Signals) == 0 {
		return nil, curve.Errorf(code.MissingOption, "name the reporter's channel with %v",
			option.Signal.Among(r.curves.selected.Channels...))
	}
	if err := r.measureTraits(ctx, o.Background, o.Measuring, o.Design); err != nil {
		return nil, err
	}
	r.dropWarningsOfRates()
	if err := r.measureReporters(ctx, o.Expressing); err != nil {
		return nil, err
	}
	if err := r.compareReporters(o.Control); err != nil {
		return nil, err
	}
	r.summariseReporters()
	return r.finish(), nil
}

// beginWithSignals is begin for an analysis that thins its curves, and may have reporters. If it has, they are set
// aside, and only the channel that measures cells stays selected.
func beginWithSignals(ctx context.Context, in Experiment, e Execution, reading Reading, x Expressing) (*run, error) {
	if err := x.Check(); err != nil {
		return nil, err
	}
	named := reading.Channels
	if len(x.Signals) > 0 {
		reading.Channels = nil
	}
	r, err := begin(ctx, in, e, reading)
	if err != nil {
		return nil, err
	}
	r.thin(reading.Interval)
	if len(x.Signals) == 0 {
		return r, nil
	}
	if err := r.curves.setSignalsAside(x.Signals, named); err != nil {
		return nil, r.failed(err)
	}
	return r, nil
}

// setSignalsAside takes the signals and any other channels as the user named them.
func (c *loadedCurves) setSignalsAside(signals, named []string) error {
	var err error
	if c.signals, err = channelsNamed(c.selected, signals); err != nil {
		return curve.Blame(option.Signal, err)
	}
	if len(c.signals) < len(signals) {
		return curve.Errorf(code.ConflictingOptions, "%v names one channel twice; leave one out", option.Signal)
	}
	candidates := growth.DensityChannels(c.selected)
	if len(named) > 0 {
		if candidates, err = channelsNamed(c.selected, named); err != nil {
			return curve.Blame(option.Channel, err)
		}
	}
	candidates = slice.Keep(candidates, func(name string) bool { return !slices.Contains(c.signals, name) })
	if len(candidates) == 0 {
		return curve.Errorf(code.NotADensity, "a reporter is divided by the density of its cells, and none of the "+
			"other channels is an optical density (the channels are: %s); export that too, or name it with %v",
			text.List(c.selected.Channels), option.Channel.Among(c.selected.Channels...))
	}
	c.selected.Channels = candidates[:1]
	c.channelsNamed = true
	return nil
}

// measureReporters fills Reporters from Growth.
func (r *run) measureReporters(ctx context.Context, x Expressing) error {
	cells := r.Growth.Channels[0]
	if !cells.hasRates {
		return r.failed(curve.Errorf(code.NotADensity, "%s is no optical density; choose one with %v, or give %v",
			cells.Name, option.Channel.Among(r.curves.all.Channels...), option.AsGrowth))
	}
	density := reporter.Density{Channel: cells.Channel, Traits: cells.Traits, Columns: r.Growth.Columns}
	section := &Reporters{Columns: r.Growth.Columns}
	var signals []*reporter.Signal
	for k, name := range r.curves.signals {
		o := x.optionsOf(k)
		signal, err := r.measureSignal(ctx, density, name, o)
		if err != nil {
			return r.failed(err)
		}
		r.Notes.Add(signal.Notes...)
		r.describeReporter(signal, o)
		signals = append(signals, signal)
		section.Tracks = append(section.Tracks, Track{Name: name, Wells: signal.Wells, Traits: signal.Traits()})
	}
	if len(signals) == 2 {
		ratio := signals[0].Over(signals[1])
		section.Tracks = append(section.Tracks, Track{
			Name:    ratio.Name,
			IsRatio: true,
			Wells:   ratio.Wells,
			Traits:  ratio.Traits(),
		})
	}
	r.Reporters = section
	r.addTable("reporter.csv", section.writePoints)
	r.addTable("reporter_wells.csv", section.writeWells)
	r.lap("reporter")
	return nil
}

func (r *run) measureSignal(
	ctx context.Context, density reporter.Density, name string, o reporter.Options,
) (*reporter.Signal, error) {
	if density.IsEndpoint {
		return reporter.MeasureEndpoints(density, name, o)
	}
	channel, err := r.subtractMedium(ctx, name, blanksOnly)
	if err != nil {
		return nil, err
	}
	o.Workers = r.workers
	return reporter.Measure(ctx, density, channel, o)
}

// compareReporters gives each track its Replicates, if the layout has conditions.
func (r *run) compareReporters(control []curve.Condition) error {
	design := r.Growth.Channels[0].Design
	all := &Replicates{Design: design, Compared: len(control) > 0}
	if len(design.Conditions) == 0 {
		if all.Compared {
			return r.needsLayout(option.Control)
		}
		return nil
	}
	for k := range r.Reporters.Tracks {
		track := &r.Reporters.Tracks[k]
		measures := slice.Keep(track.measures(design), assay.Measure.IsKnown)
		contrasts, err := r.contrastMeasures(track.Name, design, measures, control)
		if err != nil {
			return r.failed(err)
		}
		if len(contrasts) > 0 {
			track.Replicates = &Replicates{Design: design, Contrasts: contrasts, Compared: all.Compared}
			all.Contrasts = append(all.Contrasts, contrasts...)
		}
	}
	if len(all.Contrasts) > 0 {
		r.addReplicateTables(all)
	}
	return nil
}
