package assay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Response is the trait that an IC50 halves.
type Response int

// The responses. Area and Final are above the starting density. For Rate, a culture that did not grow has 0.
const (
	Area Response = iota
	Final
	Yield
	Rate
)

func (r Response) String() string { return [...]string{"area", "final", "yield", "rate"}[r] }

func (r Response) of(t growth.Traits) float64 {
	if r == Rate && t.Flags&growth.NoGrowth != 0 {
		return 0
	}
	return [...]float64{t.NetArea, t.Final, t.Yield, t.Rate}[r]
}

// DefaultThreshold is the share of the control's yield at which a well counts as grown.
const DefaultThreshold = 0.1

// DoseOptions are those of Doses.
type DoseOptions struct {
	// Column holds the doses.
	Column    string
	Response  Response
	Threshold float64
	Workers   int
}

// Titration is the series of one dose column.
type Titration struct {
	// Column holds the doses, and Unit is what they state, if anything. Columns tell the Series apart.
	Column, Unit string
	Columns      []string
	Series       []*Series
	// Doses and Responses have a value for each of the design's wells.
	Doses, Responses []float64
	Notes            curve.Notes
}

// Series is one condition at several doses. Its wells are in order of dose, and include its controls.
type Series struct {
	Condition
	// Unit is that of its doses, if they state one.
	Unit string
	// Grew has a value for each of the Wells.
	Grew []bool
	// MIC is the median of the Replicates' or, between two, the higher.
	MIC        MIC
	Replicates []Replicate
	// IC50 has a 95% interval, which is open where it would pass the doses that were tested.
	IC50  learn.Estimate
	Fit   *Hill
	Flags []DoseFlag
}

// DoseFlag is a remark on a series.
type DoseFlag int

// The remarks. Each one's Meaning explains it.
const (
	SkippedWell DoseFlag = iota
	ReplicatesDisagree
	DoseMissing
	NoControl
	ControlLeftOut
	ControlFailed
	NotBracketed
	FewDoses
	ResponseMissing
	PoorFit
)

var doseFlagTexts = [...]struct {
	name    string
	meaning curve.Message
}{
	{"skipped_well", curve.Messagef("A well did not grow though one at a higher dose did. The MIC is above the highest that grew.")},
	{"replicates_disagree", curve.Messagef("The replicates' MICs are more than two doses apart.")},
	{"dose_missing", curve.Messagef("A replicate lacks the dose that would settle its MIC, which is then only a bound. It counts only if all do.")},
	{"no_control", curve.Messagef("No well has a dose of 0, so there is no IC50, and growth was judged against the series' best well.")},
	{"control_left_out", curve.Messagef("Some wells at dose 0 did not grow though others did, and were left out. If they hold no cells, call them blank.")},
	{"control_no_growth", curve.Messagef("The wells at dose 0 did not grow, or had lysed by the end (try %v), so there is no MIC or IC50.", option.Until)},
	{"ic50_not_bracketed", curve.Messagef("The tested doses do not lie on both sides of half the control's response, so there is no IC50.")},
	{"too_few_doses", curve.Messagef("An IC50 needs three doses besides 0, and five wells.")},
	{"response_missing", curve.Messagef("Some wells have no response, as after an overflow, and were left out of the IC50.")},
	{"poor_fit", curve.Messagef("The curve explains under 80%% of the responses' variance.")},
}

// DoseFlags returns every DoseFlag, in order.
func DoseFlags() []DoseFlag {
	flags := make([]DoseFlag, len(doseFlagTexts))
	for i := range flags {
		flags[i] = DoseFlag(i)
	}
	return flags
}

func (f DoseFlag) String() string { return doseFlagTexts[f].name }

// Meaning explains the flag.
func (f DoseFlag) Meaning() curve.Message { return doseFlagTexts[f].meaning }

func (s *Series) flagIf(condition bool, flag DoseFlag) bool {
	if condition {
		s.Flags = append(s.Flags, flag)
	}
	return condition
}

// Doses gives the MIC and the IC50 of each series: the wells that are equal in every other column of the design.
func (d *Design) Doses(ctx context.Context, o DoseOptions) (*Titration, error) {
	if o.Threshold = cmp.Or(o.Threshold, DefaultThreshold); !(o.Threshold > 0 && o.Threshold < 1) || o.Response < Area || o.Response > Rate {
		return nil, errors.New("the threshold must lie between 0 and 1, and the response be a known one")
	}
	column, cells, err := d.Set.Column(o.Column)
	if err != nil {
		return nil, fmt.Errorf("--dose: %w", err)
	}
	t := &Titration{Notes: slices.Clone(d.Notes), Column: column, Responses: slice.Map(d.Traits, o.Response.of)}
	units, err := t.readDoses(d, cells)
	if err != nil {
		return nil, err
	}
	if err := t.findSeries(d, units); err != nil {
		return nil, err
	}
	return t, parallel.Do(ctx, o.Workers, len(t.Series), func(i int) {
		s := t.Series[i]
		controlled := s.judge(d, t.Doses, o.Threshold)
		if !slices.Contains(s.Flags, ControlFailed) {
			s.findMIC(d, t.Doses)
		}
		if controlled {
			s.findIC50(d, t)
		}
	})
}

func (t *Titration) findSeries(d *Design, units []string) error {
	dosed := slice.Keep(slice.Indices(len(t.Doses)), func(i int) bool { return t.Doses[i] > 0 })
	t.convert(dosed, units)
	byDose := validate.PartitionOf(slice.Pick(t.Doses, dosed))
	// A column that says the dose again, or names each well, would make a series of each dose.
	columns := slice.Keep(d.without(t.Column), func(c validate.Column) bool { return byDose.Count < 2 || !c.Among(dosed).Within(byDose) })
	t.Columns = validate.Names(columns)
	controls := d.crossed(columns, slice.Keep(slice.Indices(len(t.Doses)), func(i int) bool { return t.Doses[i] == 0 }))
	inUse := slice.Map(columns, func(c validate.Column) []int { return slice.Pick(c.Of, dosed) })
	for _, c := range d.crossed(columns, dosed) {
		stated := t.convert(c.Wells, units)
		if len(stated) > 1 {
			return fmt.Errorf("the doses of %s are in several units (%s); write them all in one", c.Label, text.List(stated))
		}
		// Failing controls of its own, a series takes those that differ only by values such as drug=none.
		suits := func(loosely bool) []Condition {
			return slice.Keep(controls, func(control Condition) bool {
				return !slices.ContainsFunc(slice.Indices(len(columns)), func(k int) bool {
					theirs := columns[k].Of[control.Wells[0]]
					return theirs != columns[k].Of[c.Wells[0]] && (!loosely || columns[k].Role == validate.Unit || slices.Contains(inUse[k], theirs))
				})
			})
		}
		own := suits(false)
		if len(own) == 0 {
			own = suits(true)
		}
		c.Wells = slices.Concat(append(slice.Map(own, func(control Condition) []int { return control.Wells }), c.Wells)...)
		slices.SortStableFunc(c.Wells, func(a, b int) int { return cmp.Compare(t.Doses[a], t.Doses[b]) })
		t.Series = append(t.Series, &Series{Condition: c, Unit: strings.Join(stated, ""), IC50: learn.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}})
	}
	if t.Unit = strings.Join(curve.Levels(slice.Pick(units, dosed)), " or "); !slices.ContainsFunc(t.Series, func(s *Series) bool { return len(tested(t.Doses, s.Wells)) > 1 }) {
		return fmt.Errorf("no series has two doses of %s above 0 (they are told apart by: %s); check the column, or name those that make a series with --by", t.Column, text.List(t.Columns))
	}
	return nil
}

// tested returns the doses above 0 of some wells, which are in order of dose.
func tested(doses []float64, wells []int) []float64 {
	return slice.Keep(slices.Compact(slice.Pick(doses, wells)), func(dose float64) bool { return dose > 0 })
}

// Levels returns a series' doses, from the lowest, and the mean response at each.
func (t *Titration) Levels(s *Series) (doses, means []float64) {
	for _, wells := range split(Measure{Values: t.Responses}.known(s.Wells), validate.PartitionOf(t.Doses)) {
		doses, means = append(doses, t.Doses[wells[0]]), append(means, stats.Mean(slice.Pick(t.Responses, wells)))
	}
	return doses, means
}
