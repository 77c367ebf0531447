package genome

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/covariate"
	"github.com/auxo-bio/auxo/genome/internal/strainname"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Curves has one curve in each channel for each strain, on the transform's scale.
type Curves struct {
	frame *frame.Frame
	// rows has one for each strain, with its channels side by side.
	rows matrix.Matrix
}

// Channels returns their names.
func (c *Curves) Channels() []string {
	return slice.Map(c.frame.Channels, func(channel frame.Channel) string { return channel.Name })
}

// Transform returns the scale.
func (c *Curves) Transform() curve.Transform { return c.frame.Transform }

// Series returns a strain's curve.
func (c *Curves) Series(strain, channel int) curve.Series {
	return curve.Series{
		Time:  c.frame.Times(channel)[:c.frame.Points],
		Value: c.frame.Values(c.rows.Row(strain), channel),
	}
}

// blank returns curves of the same shape, whose values are all 0.
func (c *Curves) blank() *Curves {
	return &Curves{frame: c.frame, rows: matrix.New(c.rows.Rows, c.rows.Width)}
}

// channel returns each strain's values in one channel.
func (c *Curves) channel(channel int) [][]float64 {
	return slice.Map(slice.Indices(c.rows.Rows), func(strain int) []float64 {
		return c.frame.Values(c.rows.Row(strain), channel)
	})
}

// cultures are the curves of a study's wells.
type cultures struct {
	*frame.Table
	// rowsOf lists the rows of each strain.
	rowsOf [][]int
	// covariates has one or nil for each channel. Its rows are those of rowsOf, end to end.
	covariates []*covariate.Table
}

// joinCurves makes the study's strains those that have both curves and genotypes.
func (s *Study) joinCurves(ctx context.Context, in Inputs) error {
	input := in.Input
	input.Transform = cmp.Or(input.Transform, new(curve.Raw))
	wells, err := frame.Learn(ctx, in.Curves, input, "", in.Workers)
	if err != nil {
		return err
	}
	s.Notes.Add(wells.Notes...)

	candidates, err := strainColumns(wells.Set, in.Strain)
	if err != nil {
		return err
	}
	var possibleStrains []string
	for _, column := range candidates {
		possibleStrains = append(possibleStrains, column.values...)
	}
	files, err := prepare(in.Features, strainClue(possibleStrains), &s.Notes)
	if err != nil {
		return err
	}
	column := bestStrainColumn(candidates, files[0].Strains)
	if err := s.join(files, roster{source: "the curves", strains: curve.Levels(column.values)}); err != nil {
		return err
	}

	nameOf, names := slice.Codes(column.values)
	rowsOfName := validate.Partition{Of: nameOf, Count: len(names)}.Members()
	s.cultures = &cultures{Table: wells, rowsOf: slice.Pick(rowsOfName, strainname.Match(s.Strains, names))}
	s.Curves = s.cultures.meansOf(wells)
	s.Notes.Assumef(code.StrainsMatched,
		"Column %s names the curves' strains. A strain's curve is the mean of its wells.", column.name)
	if err := s.addCurveCovariates(in, column.name); err != nil {
		return err
	}
	return s.cultures.checkOneCondition(in.Covariates)
}

// layoutColumn is a column of a layout, with each well's value.
type layoutColumn struct {
	name   string
	values []string
}

// strainColumns returns the column with the given name or, if that is empty, all that could name the strains.
func strainColumns(set *curve.Set, given string) ([]layoutColumn, error) {
	names := []string{given}
	if given == "" {
		names = append([]string{"id"}, set.Columns...)
	}
	var columns []layoutColumn
	for _, name := range names {
		_, values, err := set.Column(name)
		if err != nil {
			return nil, curve.Blame(option.Strain, err)
		}
		columns = append(columns, layoutColumn{name: name, values: values})
	}
	return columns, nil
}

// bestStrainColumn returns the column that names the most genotyped strains. A header that suits doubles its count.
func bestStrainColumn(columns []layoutColumn, genotyped []string) layoutColumn {
	known := strainname.Among(genotyped)
	merit := func(c layoutColumn) int {
		count := slice.Count(curve.Levels(c.values), known)
		if strainname.MayBeHeader(c.name) {
			return 2 * count
		}
		return count
	}
	return slices.MaxFunc(columns, func(a, b layoutColumn) int { return merit(a) - merit(b) })
}

// checkOneCondition refuses cultures in which a strain's wells differ in a treatment that is not a covariate.
func (c *cultures) checkOneCondition(covariates []string) error {
	treatments := validate.Having(validate.Columns(c.Set), role.Treatment)
	mixed := validate.Names(slice.Keep(treatments, func(column validate.Column) bool {
		differs := func(rows []int) bool { return column.Among(rows).Count > 1 }
		return text.Find(covariates, column.Name) < 0 && slices.ContainsFunc(c.rowsOf, differs)
	}))
	if len(mixed) == 0 {
		return nil
	}
	return curve.Errorf(code.StrainWellsPooled,
		"a strain's wells differ in %s, so their mean would be no curve at all; "+
			"keep one condition with %v, or make channels of them with %v",
		text.List(mixed), option.Where, option.Join.Among(mixed...))
}

// densities returns the channels that hold densities as they were read, which cannot be negative. One whose mean curve
// is clearly negative somewhere must have been transformed before it was given.
func (c *Curves) densities() []int {
	const noise = 0.05 // as a share of the mean curve's highest value
	mean := c.rows.Means([][]int{slice.Indices(c.rows.Rows)}).Row(0)
	return slice.Keep(slice.Indices(len(c.frame.Channels)), func(channel int) bool {
		values := c.frame.Values(mean, channel)
		return c.Transform() == curve.Raw && c.frame.IsDensity(channel) && slices.Min(values) > -noise*slices.Max(values)
	})
}

// raiseToZero replaces the negative values of some channels.
func (c *Curves) raiseToZero(channels []int) {
	for _, channel := range channels {
		for i := channel; i < len(c.rows.Data); i += len(c.frame.Channels) {
			c.rows.Data[i] = max(0, c.rows.Data[i])
		}
	}
}
