package genome

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome/internal/covariate"
	"github.com/auxo-bio/auxo/genome/internal/straintable"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// NoCovariates leaves the batches out of the model, if it is among the Inputs' Covariates.
const NoCovariates = "none"

// Covariate is a batch or another column that the scores allow for.
type Covariate struct {
	Name string
	// Levels counts its categories, and is 0 for a quantity.
	Levels int
	// Overlap is 0 if its categories go with the lineages only by chance, and 1 if they go with them wholly.
	Overlap float64
}

// covariateChoice is what the user said of covariates.
type covariateChoice struct {
	named []string
	// withBatches is set unless the user wants none at all.
	withBatches bool
}

func (in Inputs) covariateChoice() covariateChoice {
	named := slice.Keep(in.Covariates, func(name string) bool { return !strings.EqualFold(name, NoCovariates) })
	return covariateChoice{named: named, withBatches: len(named) == len(in.Covariates)}
}

// isBatch reports whether a column is to be modelled without being named.
func (c covariateChoice) isBatch(name string) bool { return c.withBatches && namesBatch(name) }

// testBatch matches the text.Key of a header such as "Test date". The date of an isolate's collection is no batch.
var testBatch = regexp.MustCompile(`^((test|testing|assay|ast|mic|measurement)(date|day|run|batch|plate)|datetested)$`)

func namesBatch(header string) bool {
	header = strings.TrimPrefix(header, "layout_")
	return role.Of(header) == role.Batch || testBatch.MatchString(text.Key(header))
}

// namedColumns returns the columns of a table that the user named.
func (c covariateChoice) namedColumns(k *straintable.Keyed) ([]int, error) {
	others := k.OtherColumns()
	names := slice.Pick(k.Header, others)
	var columns []int
	for _, name := range c.named {
		place := text.Find(names, name)
		if place < 0 {
			return nil, curve.Errorf(code.NoSuchColumn, "%s: there is no column %q (it has %s); correct %v",
				k.Source(), name, text.List(names), option.Covariate.Among(names...))
		}
		columns = append(columns, others[place])
	}
	return slice.SortedDistinct(columns), nil
}

// addCovariates gives each trait the batches and the named covariates of its tests.
func (s *Study) addCovariates(r traitReader, choice covariateChoice) error {
	columns := slice.Keep(r.OtherColumns(), func(column int) bool {
		name := r.Header[column]
		isTrait := slices.ContainsFunc(s.Traits, func(t Trait) bool { return t.Name == name })
		// Some databases call the sign of a bound its operator.
		return slices.Contains(r.covariates, column) || choice.isBatch(name) && !isTrait && !r.holdsSigns(column)
	})
	for i := range s.Traits {
		own := &s.Traits[i].tests
		table := &covariate.Table{StrainOf: own.strainOf, Strains: len(s.Strains)}
		for _, column := range columns {
			cells := layoutColumn{name: r.Header[column], values: r.Cells(own.rows, column)}
			if err := s.addCovariate(table, cells, r.numbers); err != nil {
				return curve.Wrapf("%s: %w", r.Source(), err)
			}
		}
		if len(table.Columns) > 0 {
			own.covariates = table
		}
	}
	return nil
}

// addCovariate adds a column to a table, unless it could explain nothing, or everything.
func (s *Study) addCovariate(to *covariate.Table, cells layoutColumn, numbers table.Numbers) error {
	c := covariate.Column{Name: cells.name}
	levels := validate.PartitionOf(slice.Map(cells.values, strings.ToLower))
	strains := validate.PartitionOf(to.StrainOf)
	isSame := func(other covariate.Column) bool { return slices.Equal(other.Levels.Of, levels.Of) }
	var err error
	switch {
	case levels.Count < 2 || slices.ContainsFunc(to.Columns, isSame):
		return nil
	case cells.isQuantity():
		c.Numbers, err = s.readQuantity(cells, numbers)
	case 2*levels.Count > strains.Count:
		s.Notes.Warnf(code.CovariatesModelled,
			"Column %s is not allowed for, since its values have under two strains each.", cells.name)
		return nil
	default:
		c.Levels = levels
	}
	to.Columns = append(to.Columns, c)
	return err
}

// isQuantity reports whether a covariate's values are amounts, and not the numbers or names of categories.
func (c layoutColumn) isQuantity() bool {
	// So few values lose nothing by being categories, and may well be codes.
	const mostCodes = 12
	distinct := curve.Levels(c.values)
	isCode := role.Of(c.name) != role.Treatment || namesBatch(c.name) || namesLineages(c.name)
	return !isCode && len(distinct) > mostCodes && 2*slice.Count(distinct, table.Numeric) > len(distinct)
}

// readQuantity gives an empty cell the mean of the others.
func (s *Study) readQuantity(cells layoutColumn, numbers table.Numbers) ([]float64, error) {
	values := stats.Unknowns(len(cells.values))
	for i, cell := range cells.values {
		if table.Missing(cell) {
			s.Notes.Assumef(code.CovariatesModelled, "An empty cell of %s counts as the mean of that column.", cells.name)
			continue
		}
		var err error
		if values[i], err = numbers.Parse(cell); err != nil || math.Abs(values[i]) > curve.MaxValue {
			return nil, curve.Errorf(code.BadTraitValue,
				"the covariate %s holds numbers, and %q is none; correct it, or leave the cell empty",
				cells.name, text.Short(cell))
		}
	}
	mean := stats.Mean(stats.WithoutNaN(values))
	for i, value := range values {
		if math.IsNaN(value) {
			values[i] = mean
		}
	}
	return values, nil
}

// covariateTables returns that of each trait or channel which has one.
func (s *Study) covariateTables() []*covariate.Table {
	tables := slice.Map(s.Traits, func(t Trait) *covariate.Table { return t.tests.covariates })
	if s.cultures != nil {
		tables = s.cultures.covariates
	}
	return slice.Keep(tables, func(t *covariate.Table) bool { return t != nil })
}

// describeCovariates sets the study's Covariates, and warns of those that go with the lineages.
func (s *Study) describeCovariates() {
	const (
		// With this overlap, most of the relatives that chance would have parted share a batch.
		confounded = 0.5
		// Below this, few do.
		notable = 0.15
	)
	relatives := sync.OnceValue(func() covariate.Relatives {
		return covariate.Relatives{Lineages: s.lineages, Nearest: slice.Map(s.everyone(), s.all.nearestLandmark)}
	})
	var all []Covariate
	for _, table := range s.covariateTables() {
		for _, c := range table.Columns {
			described := Covariate{Name: c.Name, Levels: c.Levels.Count}
			if c.Numbers == nil {
				described.Overlap = table.Overlap(c, relatives())
			}
			all = append(all, described)
		}
	}
	for _, ofColumn := range slice.Group(all, func(c Covariate) string { return c.Name }) {
		c := slices.MaxFunc(ofColumn, func(a, b Covariate) int { return cmp.Compare(a.Overlap, b.Overlap) })
		s.Covariates = append(s.Covariates, c)
		if c.Overlap < notable {
			continue
		}
		s.Notes.Warnf(code.BatchIsLineage, "Relatives share their %s (an overlap of %s), so its effect cannot %sbe "+
			"told from that of lineage. The scores leave out what the two have in common, and may understate the genomes. "+
			"To separate them, spread each lineage over several.",
			c.Name, phrase.Percent(c.Overlap), text.If(c.Overlap < confounded, "wholly "))
	}
}
