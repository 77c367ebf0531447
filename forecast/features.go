package forecast

import (
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/role"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The words that Options.From takes besides the names of columns.
const (
	// FromInitial is each channel's first reading.
	FromInitial = "initial"
	// FromAll is every layout column that varies, bar replicate numbers, batches and positions.
	FromAll = "all"
)

// maxCategories bounds the width of the network's input, which has a feature for each category.
const maxCategories = 500

// fromChoices returns the option From, with the values that it can take for a set.
func fromChoices(set *curve.Set) option.Setting {
	return option.From.Among(append([]string{FromInitial, FromAll}, set.Columns...)...)
}

// resolveFrom returns the layout columns that Options.From names, and whether it names the first readings.
func resolveFrom(set *curve.Set, from []string) (columns []validate.Column, initial bool, err error) {
	named := map[string]bool{}
	all := false
	for _, name := range from {
		i := text.Find(set.Columns, name)
		switch {
		case i >= 0:
			named[set.Columns[i]] = true
		case text.Key(name) == FromInitial:
			initial = true
		case text.Key(name) == FromAll:
			all = true
		default:
			return nil, false, curve.Errorf(code.NoSuchColumn,
				"%v: there is no layout column %q; give %s, %s, or some of the columns of %v: %s",
				fromChoices(set), name, FromInitial, FromAll, option.Layout, text.List(set.Columns))
		}
	}
	for _, column := range validate.Columns(set) {
		if named[column.Name] || all && isCondition(column) {
			columns = append(columns, column)
		}
	}
	return columns, initial, nil
}

// isCondition reports whether FromAll includes a column. A number that differs in every row does count, since a
// simulation's parameters do.
func isCondition(c validate.Column) bool {
	return c.Count > 1 && (c.Role.IsOfDesign() || c.Unnamed && c.Numeric())
}

// predictorsOf returns the predictors of a table, and each row's value of each.
func predictorsOf(t *frame.Table, columns []validate.Column, initial bool) ([]predictor, [][]float64, error) {
	var predictors []predictor
	values := make([][]float64, t.X.Rows)
	add := func(p predictor, own []float64) {
		predictors = append(predictors, p)
		for row, v := range own {
			values[row] = append(values[row], v)
		}
	}
	if initial {
		for _, channel := range t.Channels {
			add(initialPredictor(t.Set, channel))
		}
	}
	for _, column := range columns {
		p, own, err := columnPredictor(t.Set, column)
		if err != nil {
			return nil, nil, err
		}
		add(p, own)
	}
	return predictors, values, nil
}

// featuresOf returns the features of some conditions, as the network takes them. A condition has a value of each
// predictor: a number, or the index of a category.
func featuresOf(predictors []predictor, conditions [][]float64) matrix.Matrix {
	features := matrix.New(len(conditions), widthOf(predictors))
	for row, values := range conditions {
		own := features.Row(row)
		for k, p := range predictors {
			p.put(own, min(curve.MaxValue, max(-curve.MaxValue, values[k])))
			own = own[p.width():]
		}
	}
	return features
}

// evenFeaturesOf is featuresOf for the linear and the kernel model. Each feature spans 1 in training, and a number
// that has a logarithm has only that.
func evenFeaturesOf(predictors []predictor, conditions [][]float64) matrix.Matrix {
	features := matrix.New(len(conditions), len(ownersOfEvenFeatures(predictors)))
	for row, values := range conditions {
		own := features.Row(row)
		for k, p := range predictors {
			if p.categorical() {
				own[int(values[k])] = math.Sqrt2 / 2 // two categories are then 1 apart
				own = own[len(p.Levels):]
			} else {
				own[0] = float32(p.share(values[k]))
				own = own[1:]
			}
		}
	}
	return features
}

// ownersOfEvenFeatures returns the index of the predictor that gives each of the even features.
func ownersOfEvenFeatures(predictors []predictor) []int {
	var owners []int
	for k, p := range predictors {
		owners = append(owners, slices.Repeat([]int{k}, max(1, len(p.Levels)))...)
	}
	return owners
}

// initialPredictor returns a channel's first reading as a predictor, and that reading of each sample.
func initialPredictor(set *curve.Set, channel frame.Channel) (predictor, []float64) {
	readings := slice.Map(set.Samples, func(s curve.Sample) float64 { return s.Series[channel.Name].At(channel.Start) })
	p := numberPredictor(channel.Name, readings)
	p.Initial = true
	return p, readings
}

// columnPredictor returns a layout column as a predictor, and each sample's number or the index of its category.
func columnPredictor(set *curve.Set, column validate.Column) (predictor, []float64, error) {
	_, cells, _ := set.Column(column.Name)
	if empty := slices.Index(cells, ""); empty >= 0 {
		return predictor{}, nil, curve.Errorf(code.UnusablePredictor,
			"%v: sample %s has no %s; fill it in (0 for no dose), or leave such samples out with %v",
			fromChoices(set), curve.IDs{set.Samples[empty].ID}, column.Name, option.Where)
	}
	numbers, words := parseNumbers(cells)
	levels := curve.Levels(cells)
	mayBeNumeric := column.Role != role.Unit // the number of an isolate is only its name
	switch {
	case mayBeNumeric && len(words) == 0:
		return numberPredictor(column.Name, numbers), numbers, nil
	case mayBeNumeric && 2*len(words) < len(levels):
		return predictor{}, nil, curve.Errorf(code.UnusablePredictor,
			"%v: column %q has numbers, and also %s; write them all as plain numbers (0 for no dose)",
			fromChoices(set), column.Name, text.List(slice.Map(words, text.Short)))
	case len(levels) > maxCategories:
		return predictor{}, nil, curve.Errorf(code.UnusablePredictor,
			"%v: column %q has %d categories, and the limit is %d; choose another",
			fromChoices(set), column.Name, len(levels), maxCategories)
	}
	categories, _ := slice.Codes(cells)
	indices := slice.Map(categories, func(category int) float64 { return float64(category) })
	return predictor{Name: column.Name, Levels: levels}, indices, nil
}

// parseNumbers returns each cell's number, and the distinct cells that are not usable numbers.
func parseNumbers(cells []string) (numbers []float64, words []string) {
	for _, cell := range cells {
		v, err := strconv.ParseFloat(cell, 64)
		if err != nil || !(math.Abs(v) <= curve.MaxValue) {
			words = append(words, cell)
		}
		numbers = append(numbers, v)
	}
	return numbers, curve.Levels(words)
}
