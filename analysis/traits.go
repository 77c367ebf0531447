package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/shard"
)

// TraitsOptions are the options of Traits.
type TraitsOptions struct {
	Execution  Execution
	Sharing    Sharing `json:"-"`
	Reading    Reading
	Background growth.Correction
	Measuring  Measuring
	Comparing  Comparing
}

// Measuring says how growth traits are measured.
type Measuring struct {
	// Method gives the growth rate.
	Method growth.Method
	// Fits lists further models to fit to each curve.
	Fits []growth.Method
	// YieldAt is the time of the set-time yield, in hours. The default is growth.DefaultYieldAt.
	YieldAt float64
	// NoiseFloor is the density below which no reading gives a rate. By default it comes from the noise.
	NoiseFloor float64
	// AsGrowth gives rates to a channel whose name is that of a fluorescence or a luminescence, if it was chosen or is the
	// only kind. Such a signal follows the cells only if each cell stays equally bright.
	AsGrowth bool
}

func (m Measuring) yieldAt() float64 { return cmp.Or(m.YieldAt, growth.DefaultYieldAt) }

// Growth is the section of a Result with each culture's traits.
type Growth struct {
	// Channels starts with those that measure cells. The others have no rates.
	Channels []Measured
	// Columns are the layout's.
	Columns []string
	// YieldAt is the time of the set-time yield, in hours.
	YieldAt float64
	// PhasesLead is set if the summary opens with lysis or with a second phase.
	PhasesLead bool
}

// IsEndpoint reports whether the plates were read too seldom for curves.
func (g *Growth) IsEndpoint() bool { return len(g.Channels) > 0 && g.Channels[0].IsEndpoint }

// emptyWells returns the ids of the wells that are flagged as empty in the first channel, if that has been measured.
func (g *Growth) emptyWells() map[string]bool {
	if len(g.Channels) == 0 {
		return nil
	}
	return slice.SetOf(g.Channels[0].Flagged(growth.Empty))
}

// Measured is a channel, less its background, and the traits of its cultures.
type Measured struct {
	*growth.Channel
	// Traits has an entry for each of the Cultures.
	Traits []growth.Traits
	// Design sorts the cultures that are not blanks into conditions.
	Design *assay.Design

	// Quantity says what the channel measures.
	Quantity growth.Quantity

	// hasRates is set for a channel that measures cells.
	hasRates bool
}

// Axis names the cultures' densities: the quantity, and what was subtracted from it.
func (m Measured) Axis() string { return withSubtracted(m.Quantity, m.Channel) }

func withSubtracted(quantity growth.Quantity, channel *growth.Channel) string {
	if subtracted := channel.Subtracted(); subtracted != "" {
		return quantity.Name + ", " + subtracted
	}
	return quantity.Name
}

// Traits measures each culture's growth. It fills Growth and, if the layout has conditions, Replicates.
//
// To save memory past 20,000 cultures, one that had no artefacts keeps only its Cells. Those stand in for its Series,
// and its sample has no readings.
func Traits(ctx context.Context, in Experiment, o TraitsOptions) (*Result, error) {
	r, err := begin(ctx, in, o.Execution, o.Reading)
	if err != nil {
		return nil, err
	}
	r.thin(o.Reading.Interval)
	if err := openStore(r, o.Sharing, o); err != nil {
		return nil, err
	}
	if o.Sharing.partial() {
		tasks, err := r.traitTasks(ctx, o.Background, o.Measuring)
		if err != nil {
			return nil, err
		}
		return r.doPart(ctx, o.Sharing.Part, tasks)
	}

	r.endsWithTraits = true
	if err := r.measureTraits(ctx, o.Background, o.Measuring, o.Comparing.Design); err != nil {
		return nil, err
	}
	if err := r.compareReplicates(o.Comparing); err != nil {
		return nil, err
	}
	r.summariseGrowth()
	return r.finish(), nil
}

// channelPlan says how one channel is to be measured.
type channelPlan struct {
	name       string
	background growth.Correction
	options    growth.Options
	// isEndpoint is set if the channel is to be measured by its last readings.
	isEndpoint bool
}

// planChannels returns a plan for each selected channel, starting with those that measure cells.
func (r *run) planChannels(background growth.Correction, m Measuring) []channelPlan {
	ofCells := r.curves.growthChannels()
	var plans []channelPlan
	for _, name := range curve.Levels(slices.Concat(ofCells, r.curves.selected.Channels)) {
		plan := channelPlan{
			name:       name,
			background: background,
			options:    growth.Options{Method: m.Method, Fits: m.Fits, Floor: m.NoiseFloor, YieldAt: m.yieldAt()},
		}
		isReporter := growth.IsOtherSignal(name) && !m.AsGrowth && !r.curves.areEndpoints()
		if slices.Contains(ofCells, name) && isReporter {
			r.Notes.Warnf(code.NotADensity, "%s is no optical density, so it has no growth rate or lag. For the level of "+
				"a reporter per cell, use the reporter analysis. If it does measure the cells, give %v.", name, option.AsGrowth)
		}
		if !slices.Contains(ofCells, name) || isReporter {
			plan.options.NoRates = true
			// An estimated background rests on exponential growth, and a given level is in the units of the density.
			if background.Background == growth.Auto || background.Level != 0 {
				plan.background = blanksOnly
			}
			plan.background.KeepArtefacts = true // another signal may well jump or fade
		}
		plans = append(plans, plan)
	}
	slices.SortStableFunc(plans, func(a, b channelPlan) int { return a.rank() - b.rank() })
	return plans
}

// rank puts the channels that have rates first.
func (p channelPlan) rank() int {
	if p.options.NoRates {
		return 1
	}
	return 0
}

func (r *run) traitTasks(ctx context.Context, background growth.Correction, m Measuring) ([]shard.Task, error) {
	if r.curves.areEndpoints() { // they take no time worth sharing
		return nil, nil
	}
	var tasks []shard.Task
	for _, plan := range r.planChannels(background, m) {
		channel, err := r.correct(ctx, plan.name, plan.background)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, plateStage(channel, plan.options).Tasks()...)
	}
	return tasks, nil
}

// plateStage has a job for each plate: the indices of its cultures.
func plateStage(channel *growth.Channel, o growth.Options) shard.Stage[[]int, []growth.Traits] {
	return shard.Stage[[]int, []growth.Traits]{
		Jobs: channel.Plates(),
		Name: func(members []int) string {
			return "traits, " + channel.Name + ", " + channel.Cultures[members[0]].Sample.Plate
		},
		Run: func(ctx context.Context, members []int, workers int) ([]growth.Traits, error) {
			own := o
			own.Workers = workers
			return growth.Measure(ctx, slice.View(channel.Cultures, members), own)
		},
	}
}

// measureTraits fills Growth, from curves or from endpoint plates.
func (r *run) measureTraits(ctx context.Context, background growth.Correction, m Measuring, by assay.Options) error {
	if r.curves.areEndpoints() {
		return r.measureEndpoints(ctx, background, m, by)
	}
	return r.measureCurves(ctx, background, m, by)
}

// measureChannels returns the section of the channels that have a plan.
func (r *run) measureChannels(ctx context.Context, plans []channelPlan, by assay.Options) (*Growth, error) {
	section := &Growth{Columns: r.curves.selected.Columns, YieldAt: plans[0].options.YieldAt}
	for _, plan := range plans {
		measured, err := r.measureChannel(ctx, plan, by, section.emptyWells())
		if err != nil {
			return nil, err
		}
		section.Channels = append(section.Channels, measured)
	}
	return section, nil
}

// measureCurves fills Growth with the traits of curves.
func (r *run) measureCurves(ctx context.Context, background growth.Correction, m Measuring, by assay.Options) error {
	section, err := r.measureChannels(ctx, r.planChannels(background, m), by)
	if err != nil {
		return err
	}
	// Only a curve with enough readings has a noise floor.
	if !slices.ContainsFunc(section.Channels, func(m Measured) bool { return m.NoiseFloor() > 0 }) {
		return r.failed(curve.Errorf(code.NoCurveToMeasure,
			"no curve has the four readings that traits need (curves: %s); check the file, %v, %v and %v",
			curve.IDs(curve.IDsOf(r.curves.selected.Samples)), option.Since, option.Until, option.Interval))
	}
	r.Growth = section
	r.warnOfFlags(section, background.Inoculum > 0)

	method := describeRateMethod(m.Method)
	r.Notes.Assumef(code.RateMethod, "Rates are %s.", method)
	r.describe("Growth rates are %s. Yield is the highest reading less the starting density, "+
		"and area is by the trapezoid rule.", method)
	r.describeCorrections(section)
	r.addTable("traits.csv", section.writeTraits)
	r.addPhases(section)
	if len(m.Fits) > 0 || slices.Contains(growth.Models(), m.Method) {
		r.addTable("fits.csv", section.writeFits)
	}
	r.lap("traits")
	return nil
}

// measureChannel removes the background, measures each culture, and then flags those that differ from their replicates
// or stand out at the plate's edge.
// It takes the ids of the wells that the first channel showed to be empty.
func (r *run) measureChannel(
	ctx context.Context, plan channelPlan, by assay.Options, isEmpty map[string]bool,
) (Measured, error) {
	channel, err := r.correctAsPlanned(ctx, plan)
	if err != nil {
		return Measured{}, err
	}
	r.quantities[channel.Name] = growth.QuantityOf(channel.Name, r.curves.all.Samples)
	if r.endsWithTraits && len(channel.Cultures) > wholeScreen && !plan.isEndpoint {
		r.curves.keepOnlyCells(channel)
	}
	traits, err := r.measureCultures(ctx, channel, plan.options)
	if err != nil {
		return Measured{}, err
	}
	for i, culture := range channel.Cultures {
		// Only a channel that measures cells can show that nothing grew.
		if plan.options.NoRates && isEmpty[culture.Sample.ID] {
			traits[i].Flags |= growth.Empty
		}
	}
	design, err := assay.NewDesign(channel.CellSet(r.curves.selected.Columns), traits, by)
	if err != nil {
		return Measured{}, r.failed(err)
	}
	measured := Measured{
		Channel:  channel,
		Traits:   traits,
		Design:   design,
		Quantity: r.QuantityOf(channel.Name),
		hasRates: !plan.options.NoRates,
	}
	if !plan.options.NoRates && !plan.isEndpoint {
		growth.Review(channel, traits, design.ConditionOf())
	}
	return measured, nil
}

func (r *run) measureCultures(ctx context.Context, channel *growth.Channel, o growth.Options) ([]growth.Traits, error) {
	o.Advance = r.progress.Stage("traits", len(channel.Cultures))
	stage := plateStage(channel, o)
	byPlate, err := stage.Results(ctx, r.store, r.workers)
	if err != nil {
		return nil, err
	}
	if len(byPlate) == 1 {
		return byPlate[0], nil
	}
	traits := make([]growth.Traits, len(channel.Cultures))
	for p, members := range stage.Jobs {
		for k, i := range members {
			traits[i] = byPlate[p][k]
		}
	}
	return traits, nil
}
