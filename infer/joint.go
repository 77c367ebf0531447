package infer

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/lsq"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

const (
	// maxSharedValues bounds a joint fit, whose time grows as their cube.
	maxSharedValues = 3000
	// Up to one sample in mostStrays may be one that the joint fit does not follow. It is then left out. With more,
	// it is the model or the sharing that is wrong.
	mostStrays = 5
)

// SharedValue is a parameter's value for some samples that share it.
type SharedValue struct {
	// Parameter is an index into the result's Parameters.
	Parameter int
	// Group is the samples' value in the layout column, and is empty if all share the parameter.
	Group   string
	Samples int
	// Value and its standard Error are NaN where the Status is not Determined.
	Value  float64
	Error  float64
	Status Status
}

// grouping says which samples share one of the unknowns of a fit.
type grouping struct {
	validate.Partition
	// names has each sample's value in the layout column, if there is one.
	names []string
}

// groupRows returns a grouping for each unknown. The samples of a plate share its scale, and each has a background
// of its own.
func (m *Model) groupRows(set *curve.Set) ([]grouping, error) {
	samples := len(set.Samples)
	groupings := slices.Repeat([]grouping{{Partition: validate.PartitionOf(slice.Indices(samples))}}, m.unknowns())
	for signal := range m.scales() {
		groupings[m.scaleIndex(signal)].Partition = validate.Plates(set).Partition
	}
	values := 0
	for k, p := range m.free {
		if !p.Sharing.IsShared() {
			continue
		}
		names := make([]string, samples)
		if !p.Sharing.All {
			var err error
			if names, err = groupNames(set, p.Name, p.Sharing.Column); err != nil {
				return nil, err
			}
		}
		groupings[k] = grouping{Partition: validate.PartitionOf(names), names: names}
		values += groupings[k].Count
	}
	if values > maxSharedValues {
		return nil, curve.Errorf(code.PastLimit,
			"a joint fit can have up to %d shared values, and this has %d; fit some samples at a time with %v",
			maxSharedValues, values, option.Where)
	}
	return groupings, nil
}

// groupNames returns each sample's value in the column by which a parameter is shared.
func groupNames(set *curve.Set, parameter, column string) ([]string, error) {
	column, names, err := set.Column(column)
	if err != nil {
		return nil, curve.Wrapf("%s is shared by a column of the layout: %w; give %v, or change that with %v",
			parameter, err, option.Layout, option.Share)
	}
	if empty := slices.Index(names, ""); empty >= 0 {
		return nil, curve.Errorf(code.BadParameter,
			"%s is shared by %s, and sample %s has none; fill it in, or leave such samples out with %v",
			parameter, text.Short(column), curve.IDs{set.Samples[empty].ID}, option.Where)
	}
	return names, nil
}

// joint is some samples that are fitted together.
type joint struct {
	model     *Model
	groupings []grouping
	// rows has the table's row of each of the subjects, and of each of the problem's blocks.
	rows     []int
	subjects []*subject
	problem  lsq.Joint
	// kindOf has, for each of the problem's unknowns, which of a sample's unknowns it is.
	kindOf []int
	// heights has the greatest height of each signal.
	heights []float64
	// fits has the best first.
	fits []lsq.JointSolution
}

func (f *fitting) newJoint(ctx context.Context, groupings []grouping, rows []int) *joint {
	m := f.model
	j := &joint{model: m, groupings: groupings, rows: rows, heights: make([]float64, m.signals())}
	j.problem.Workers = f.workers
	lower, upper := m.bounds()
	unknownOf := map[[2]int]int{}
	for _, row := range rows {
		s := f.subject(row)
		own := s.leastSquares(ctx)
		block := lsq.Block{Residuals: own.Residuals, N: own.N}
		for k, g := range groupings {
			key := [2]int{k, g.Of[row]}
			if _, isKnown := unknownOf[key]; !isKnown {
				unknownOf[key] = len(j.kindOf)
				j.kindOf = append(j.kindOf, k)
			}
			block.Unknowns = append(block.Unknowns, unknownOf[key])
		}
		j.subjects = append(j.subjects, s)
		j.problem.Blocks = append(j.problem.Blocks, block)
		for signal, height := range s.heights {
			j.heights[signal] = max(j.heights[signal], height)
		}
	}
	j.problem.Lower = slice.Pick(lower, j.kindOf)
	j.problem.Upper = slice.Pick(upper, j.kindOf)
	return j
}

// unknownsOf returns one subject's part of the problem's unknowns.
func (j *joint) unknownsOf(subject int, all []float64) []float64 {
	return slice.Pick(all, j.problem.Blocks[subject].Unknowns)
}

// fitTogether replaces each row's own fit by its part of a joint one.
func (f *fitting) fitTogether(ctx context.Context, progress learn.Progress) error {
	groupings, err := f.model.groupRows(f.table.Set)
	if err != nil {
		return err
	}
	advance := progress.Stage("fitting together", 2)
	j := f.newJoint(ctx, groupings, slice.Indices(len(f.fits)))
	j.solve(ctx, f.fits)
	followed := j.followed()
	if strays := len(j.rows) - len(followed); strays > 0 && strays*mostStrays <= len(j.rows) {
		j.putFits(f.fits, poorFit(len(j.kindOf)))
		j = f.newJoint(ctx, groupings, followed)
		j.solve(ctx, f.fits)
		followed = j.followed()
	}
	advance(1)

	found := poorFit(len(j.kindOf))
	if len(followed) == len(j.rows) && j.explains() {
		found = j.identifiability(ctx)
	}
	j.putFits(f.fits, found)
	f.joint = j
	advance(1)
	return ctx.Err()
}

// followed lists the rows whose curves the best fit follows.
func (j *joint) followed() []int {
	var rows []int
	for i, s := range j.subjects {
		unknowns := j.unknownsOf(i, j.fits[0].Params)
		isExplained := !s.varies(j.heights) || j.model.explains(slice.Map(s.curves, valuesOf), s.predict(unknowns))
		if isExplained && s.followsEachCurve(unknowns, j.heights) {
			rows = append(rows, j.rows[i])
		}
	}
	return rows
}

// explains reports whether the best fit explains enough of the variance of all the readings.
func (j *joint) explains() bool {
	var observed, fitted [][]float64
	for i, s := range j.subjects {
		observed = append(observed, slice.Map(s.curves, valuesOf)...)
		fitted = append(fitted, s.predict(j.unknownsOf(i, j.fits[0].Params))...)
	}
	return j.model.explains(observed, fitted)
}

// putFits gives each row its part of the best fit, and of a verdict on that.
func (j *joint) putFits(fits []refinement, found verdict) {
	for i, row := range j.rows {
		fits[row].unknowns = j.unknownsOf(i, j.fits[0].Params)
		fits[row].verdict = found.pick(j.problem.Blocks[i].Unknowns)
	}
}

// sharedValues lists the values that samples share, given each row's fit.
func (j *joint) sharedValues(fits []*SampleFit) []SharedValue {
	var values []SharedValue
	for k, g := range j.groupings {
		if g.names == nil {
			continue
		}
		for _, rows := range slice.Group(j.rows, func(row int) int { return g.Of[row] }) {
			fit := fits[rows[0]]
			values = append(values, SharedValue{
				Parameter: k,
				Group:     g.names[rows[0]],
				Samples:   len(rows),
				Value:     fit.Values[k],
				Error:     fit.Errors[k],
				Status:    fit.Statuses[k],
			})
		}
	}
	return values
}
