package genome

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/covariate"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/slice"
)

// addCurveCovariates gives each channel the batches and the named covariates of its wells.
func (s *Study) addCurveCovariates(in Inputs, strainColumn string) error {
	choice := in.covariateChoice()
	batches := slice.Keep(slices.Concat(in.Curves.Columns, []string{"plate"}), func(name string) bool {
		return choice.isBatch(name) && name != strainColumn
	})
	c := s.cultures
	rows := slices.Concat(c.rowsOf...)
	strainOf := newColumn("", 0, c.rowsOf).strainOf
	c.covariates = make([]*covariate.Table, len(c.Channels))
	for channel := range c.Channels {
		wells := &curve.Set{
			Columns: in.Curves.Columns,
			Samples: slice.Map(rows, func(row int) curve.Sample { return c.Well(row, channel) }),
		}
		own := &covariate.Table{StrainOf: strainOf, Strains: len(s.Strains)}
		for _, wanted := range slices.Concat(choice.named, batches) {
			name, values, err := wells.Column(wanted)
			if err != nil {
				return curve.Blame(option.Covariate, err)
			}
			numbers := table.NewNumbers(nil, 0, cmp.Or(in.Decimal, '.'))
			if err := s.addCovariate(own, layoutColumn{name: name, values: values}, numbers); err != nil {
				return err
			}
		}
		if len(own.Columns) > 0 {
			c.covariates[channel] = own
		}
	}
	return nil
}

// netWells returns the wells' curves, less the offsets that the wells of some strains show.
func (s *Study) netWells(train []int, find covariate.GeneFinder) (*frame.Table, error) {
	c := s.cultures
	if len(s.Covariates) == 0 {
		return c.Table, nil
	}
	net := *c.Table
	net.X.Data = slices.Clone(c.X.Data)
	rows := slices.Concat(c.rowsOf...)
	for channel, covariates := range c.covariates {
		if covariates == nil {
			continue
		}
		values := slice.Map(rows, func(row int) []float64 { return c.Values(c.X.Row(row), channel) })
		offsets, err := covariates.Offsets(values, train, find)
		if err != nil {
			return nil, err
		}
		for i, row := range rows {
			for point, offset := range offsets[i] {
				net.X.Row(row)[point*len(c.Channels)+channel] -= float32(offset)
			}
		}
	}
	return &net, nil
}

// meansOf returns each strain's mean of some wells' curves.
func (c *cultures) meansOf(wells *frame.Table) *Curves {
	return &Curves{frame: c.Frame, rows: wells.X.Means(c.rowsOf)}
}
