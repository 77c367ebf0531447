package genome

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Curves has one curve in each channel for each strain, on the transform's scale.
type Curves struct {
	frame *frame.Frame
	rows  matrix.Matrix
}

// Channels returns their names.
func (c *Curves) Channels() []string {
	return slice.Map(c.frame.Channels, func(channel frame.Channel) string { return channel.Name })
}

// Transform returns the scale.
func (c *Curves) Transform() curve.Transform { return c.frame.Transform }

// Series returns a strain's curve.
func (c *Curves) Series(strain, channel int) curve.Series {
	return curve.Series{Time: c.frame.Times(channel)[:c.frame.Points], Value: c.frame.Values(c.rows.Row(strain), channel)}
}

// cultures are the curves of a study.
type cultures struct {
	*frame.Table
	// of lists each strain's rows.
	of [][]int
}

// joinCurves makes the study's strains those that have both curves and genotypes.
func (s *Study) joinCurves(ctx context.Context, in Inputs) error {
	const source = "the curves"
	how := in.Input
	how.Transform = cmp.Or(how.Transform, new(curve.Raw))
	table, err := frame.Learn(ctx, in.Curves, how, "", in.Workers)
	if err != nil {
		return err
	}
	s.Notes.Add(table.Notes...)
	columns := map[string][]string{}
	names := append([]string{"id"}, table.Set.Columns...)
	if in.Strain != "" {
		names = []string{in.Strain}
	}
	var words []string
	for _, name := range names {
		if _, columns[name], err = table.Set.Column(name); err != nil {
			return fmt.Errorf("--strain: %w", err)
		}
		words = append(words, columns[name]...)
	}
	sets, err := prepare(in.Features, knower(words), false, &s.Notes)
	if err != nil {
		return err
	}
	known := knower(sets[0].Strains)
	merit := func(name string) int {
		return len(slice.Keep(curve.Levels(columns[name]), known)) * (1 + len(slice.Keep([]string{name}, namesStrains)))
	}
	column := slices.MaxFunc(names, func(a, b string) int { return merit(a) - merit(b) })
	codes, strains := slice.Codes(columns[column])
	if err := s.join(sets, curve.Levels(strains), source); err != nil {
		return err
	}
	s.cultures = &cultures{table, slice.Pick(validate.Partition{Of: codes, Count: len(strains)}.Members(), match(s.Strains, strains))}
	s.Curves = &Curves{table.Frame, table.X.Means(s.cultures.of)}
	s.Notes.Assumef(code.Todo, "Column %s names the curves' strains. A strain's curve is the mean of its wells.", column)
	mixed := slice.Keep(validate.Having(validate.Columns(table.Set), validate.Treatment), func(c validate.Column) bool {
		return slices.ContainsFunc(s.cultures.of, func(rows []int) bool { return c.Among(rows).Count > 1 })
	})
	if len(mixed) > 0 {
		return fmt.Errorf("a strain's wells differ in %s, so their mean would be no curve at all; keep one condition with --where, or make channels of them with --join", text.List(validate.Names(mixed)))
	}
	return nil
}
