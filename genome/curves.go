package genome

import (
	"cmp"
	"context"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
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

// cultures are the curves of a study's wells.
type cultures struct {
	*frame.Table
	// rowsOf lists the rows of each strain.
	rowsOf [][]int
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
	s.Curves = &Curves{frame: wells.Frame, rows: wells.X.Means(s.cultures.rowsOf)}
	s.Notes.Assumef(code.StrainsMatched,
		"Column %s names the curves' strains. A strain's curve is the mean of its wells.", column.name)
	return s.cultures.checkOneCondition()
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
		count := len(slice.Keep(curve.Levels(c.values), known))
		if strainname.MayBeHeader(c.name) {
			return 2 * count
		}
		return count
	}
	return slices.MaxFunc(columns, func(a, b layoutColumn) int { return merit(a) - merit(b) })
}

// checkOneCondition refuses cultures in which a strain's wells differ in a treatment.
func (c *cultures) checkOneCondition() error {
	treatments := validate.Having(validate.Columns(c.Set), role.Treatment)
	mixed := validate.Names(slice.Keep(treatments, func(column validate.Column) bool {
		return slices.ContainsFunc(c.rowsOf, func(rows []int) bool { return column.Among(rows).Count > 1 })
	}))
	if len(mixed) == 0 {
		return nil
	}
	return curve.Errorf(code.StrainWellsPooled,
		"a strain's wells differ in %s, so their mean would be no curve at all; "+
			"keep one condition with %v, or make channels of them with %v",
		text.List(mixed), option.Where, option.Join.Among(mixed...))
}
