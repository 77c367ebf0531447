package assay

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// DefaultThreshold is the share of the control's yield at which a well counts as grown.
const DefaultThreshold = 0.1

// VisibleGrowth is the rise in optical density that the eye sees as turbid, however dense the control is.
const VisibleGrowth = growth.VisibleGrowth

// DoseOptions are those of Doses.
type DoseOptions struct {
	// Column holds the doses.
	Column   string
	Response Response
	// Values is the measure of a Response that is a reporter's. Any other needs none.
	Values Measure
	// Kind says what the doses are of.
	Kind Kind
	// Threshold is the share of the control's yield at which a well counts as grown. Zero means DefaultThreshold, or
	// VisibleGrowth if that is less.
	Threshold float64
	// Workers is the number of goroutines; zero means one per core.
	Workers int
}

// Titration is the series of one dose column.
type Titration struct {
	// Column holds the doses.
	Column string
	// Unit is what the doses state, if they all do.
	Unit string
	// Threshold is the share of the control's rise at which a well has grown.
	Threshold float64
	// Visible is the rise at which it has grown whatever the control did, or +Inf.
	Visible float64
	// Columns tell the Series apart.
	Columns []string
	Series  []*Series
	// Doses has a value for each of the design's wells. It is NaN for one that is in no series.
	Doses []float64
	// Responses has a value for each of the design's wells.
	Responses []float64
	Notes     curve.Notes
}

// Series is one condition at several doses. Its wells are in order of dose, and include its controls.
type Series struct {
	Condition
	// Unit is that of its doses, if they state one.
	Unit string
	// Kind is never AutoKind. Only a Drug has MICs and Replicates.
	Kind Kind
	// Grew has a value for each of the Wells. It is nil if an unknown medium leaves open which of them grew.
	Grew []bool
	// MIC is the median of the Replicates' or, between two, the higher.
	MIC MIC
	// MIC80 is the same for a growth of over a fifth of the control's. Labs read that where growth trails.
	MIC80      MIC
	Replicates []Replicate
	// IC50 has a 95% interval, which is open where it would pass the doses that were tested.
	IC50 learn.Estimate
	// Fit is the curve that gave the IC50, or nil if there is none.
	Fit *Hill
	// Induction is the curve of a response that rises with the dose, or nil. It gives the EC50, and the FoldChange from
	// the response without the agent to the curve's top. Either may have a limit and no value.
	Induction  *Induction
	EC50       learn.Estimate
	FoldChange learn.Estimate
	// Monod is nil unless the agent is a nutrient, and Virulence unless it is a phage.
	Monod     *Monod
	Virulence *Virulence
	Flags     []DoseFlag

	// untreated has the wells of its culture that got no drug at all.
	untreated []int
	// shares has each of a drug's Wells' growth, as a share of the controls'.
	shares []float64
}

// doseRun is a titration under way.
type doseRun struct {
	*Titration
	design   *Design
	response Response
	// measure is what the Responses come from.
	measure Measure
	// cells has each well's dose as the layout spells it.
	cells []string
	// units has the unit of each well's dose.
	units []string
	// partnerShares has the dose of each well's second drug, as a multiple of the first's, or 0.
	partnerShares []float64
}

// Doses measures each series, as its Kind asks. A series is the wells that are equal in every other column of the
// design.
func (d *Design) Doses(ctx context.Context, o DoseOptions) (*Titration, error) {
	threshold := cmp.Or(o.Threshold, DefaultThreshold)
	if isShare := threshold > 0 && threshold < 1; !isShare {
		return nil, curve.Errorf(code.BadOption, "%v must lie between 0 and 1, and is %g", option.Threshold, threshold)
	}
	measure, err := d.responseMeasure(o.Response, o.Values)
	if err != nil {
		return nil, err
	}
	if err := allowed.OneOf(option.Agent, o.Kind, Kinds()...); err != nil {
		return nil, err
	}
	column, cells, err := d.Set.Column(o.Column)
	if err != nil {
		return nil, curve.Blame(option.Dose, err)
	}
	t := &Titration{
		Column:    column,
		Threshold: threshold,
		Visible:   math.Inf(1),
		Responses: measure.rough(),
		Notes:     slices.Clone(d.Notes),
	}
	run := &doseRun{Titration: t, design: d, response: o.Response, measure: measure, cells: cells}
	if o.Threshold == 0 && growth.InDensityUnits(d.Set.Samples, d.Set.Channels[0]) {
		t.Visible = VisibleGrowth
	}
	if err := run.readDoses(); err != nil {
		return nil, err
	}
	if err := run.findSeries(); err != nil {
		return nil, err
	}
	run.chooseKinds(o.Kind)
	limits := sync.OnceValue(run.atMediumLimits)
	err = parallel.Do(ctx, o.Workers, len(t.Series), func(i int) {
		s := t.Series[i]
		switch lacksMedium := slices.ContainsFunc(slices.Concat(s.Wells, s.untreated), d.lacksMedium); {
		case s.Kind == Phage && d.IsEndpoint():
			s.Flags = append(s.Flags, NeedsCurves)
		case lacksMedium && s.Kind != Drug:
			s.Flags = append(s.Flags, MediumUnknown)
		case lacksMedium:
			limits().analyse(s)
		case s.Kind != Drug:
			run.analyseByKind(s)
		default:
			run.analyse(s)
		}
		s.flagIf(run.isContaminated(s), SterilityFailed)
	})
	return t, err
}

// readDoses takes each well's dose and unit from its cell in the layout.
func (r *doseRun) readDoses() error {
	var leftOut []int
	for i, typed := range r.parseBySeries(r.cells) {
		dose, cell := typed.dose, r.cells[i]
		switch {
		case !r.design.holdsCulture(i):
			dose = math.NaN()
		case givesNoDose(cell) || lacksReadings(r.design.Traits[i]):
			dose = math.NaN()
			leftOut = append(leftOut, i)
		case !typed.ok:
			return curve.Errorf(code.UnreadableDose, "in the layout, the %s of %s is %q, which is no dose; "+
				"write a number such as 0.5, 1000, 1/2 or 8/4, a dilution such as 1:64, "+
				"0 for cells without drug, or blank for no cells",
				r.Column, r.design.ids(i), text.Short(cell))
		case r.design.oddLength[i]: // the design has warned of it
			dose = math.NaN()
		}
		r.Doses = append(r.Doses, dose)
		r.units = append(r.units, typed.unit)
		r.partnerShares = append(r.partnerShares, typed.partner/dose)
	}
	if len(leftOut) > 0 {
		r.Notes.Warnf(code.WellsInNoSeries,
			"%s without a dose or without readings, and so in no series: %s. A control needs a dose of 0.",
			text.Count(len(leftOut), "well"), r.design.ids(leftOut...))
	}
	return nil
}

// givesNoDose reports whether a cell of the column of doses is empty, or says that its well holds no culture.
func givesNoDose(cell string) bool {
	return text.Key(cell) == "" || role.IsSterile(cell) || growth.SaysEmpty(cell)
}

// parseBySeries reads each series' cells on their own, since 1/4 may be a fraction for one drug and a combination for
// another.
func (r *doseRun) parseBySeries(cells []string) []typedDose {
	byCell := validate.PartitionOf(cells)
	columns := slice.Keep(r.design.columnsWithout(r.Column), func(c validate.Column) bool { return !c.Within(byCell) })
	doses := make([]typedDose, len(cells))
	for _, wells := range validate.Crossed(len(cells), columns).Members() {
		for k, typed := range parseDoses(slice.Pick(cells, wells)) {
			doses[wells[k]] = typed
		}
	}
	return doses
}

// lacksReadings reports whether nothing shows if a well grew. Readings past the detector's range do show that.
func lacksReadings(t growth.Traits) bool {
	return t.Flags&(growth.NoData|growth.TooFewReadings) != 0 && t.Flags&growth.Overflow == 0
}

// analyse finds which of a drug's wells grew, and then its MIC and IC50, as far as its controls allow. A response that
// the drug raises, such as the lag, gets an EC50 instead.
func (r *doseRun) analyse(s *Series) {
	switch controlsGrew := r.scoreAndFindMIC(s); {
	case !controlsGrew:
	case !r.response.isGrowth() && r.responseRises(s):
		r.findEC50(s)
	default:
		r.findIC50(s)
	}
}

// scoreAndFindMIC finds which of a series' wells grew, and its MIC unless the controls failed. It reports whether any
// of the series' own controls grew.
func (r *doseRun) scoreAndFindMIC(s *Series) (controlsGrew bool) {
	shares, controlsGrew := r.scoreGrowth(s)
	s.shares = shares
	if !slices.Contains(s.Flags, ControlFailed) {
		r.findMIC(s, shares)
	}
	return controlsGrew
}

// isContaminated reports whether a sterility control grew that stands for the series: one in its row or column or,
// if that has no series, any on its plate.
func (r *doseRun) isContaminated(s *Series) bool {
	samples := r.design.Set.Samples
	for _, blank := range r.design.grownBlanks {
		onPlate := func(i int) bool { return samples[i].Plate == blank.Plate }
		inLine := func(i int) bool { return onPlate(i) && r.isDosed(i) && sharesLine(samples[i].Well, blank.Well) }
		if !slices.ContainsFunc(s.Wells, onPlate) {
			continue
		}
		if slices.ContainsFunc(s.Wells, inLine) || !slices.ContainsFunc(r.design.wells(), inLine) {
			return true
		}
	}
	return false
}

func sharesLine(a, b curve.Well) bool { return a.Row > 0 && (a.Row == b.Row || a.Column == b.Column) }

func (r *doseRun) isControl(well int) bool { return r.Doses[well] == 0 }

func (r *doseRun) isDosed(well int) bool { return r.Doses[well] > 0 }

// testedDoses returns the distinct doses above 0 of some wells, which must be in order of dose.
func (r *doseRun) testedDoses(wells []int) []float64 {
	return distinctPositive(slice.Pick(r.Doses, wells))
}

// distinctPositive returns the distinct values above 0 of a sorted list.
func distinctPositive(sorted []float64) []float64 {
	return slices.Compact(slice.Keep(sorted, func(dose float64) bool { return dose > 0 }))
}

// Levels returns a series' doses, from the lowest, and the mean response at each.
func (t *Titration) Levels(s *Series) (doses, means []float64) {
	for _, wells := range split(measuredWells(s.Wells, t.Responses), validate.PartitionOf(t.Doses)) {
		doses = append(doses, t.Doses[wells[0]])
		means = append(means, meanOf(wells, t.Responses))
	}
	return doses, means
}
