package latent

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The words that ForecastOptions.From takes besides the names of columns.
const (
	// FromInitial is each channel's first reading.
	FromInitial = "initial"
	// FromAll is every layout column that varies, bar replicate numbers, batches and positions.
	FromAll = "all"
)

// predictor is one thing that a forecast is made from. Saved models hold it as JSON.
type predictor struct {
	Name string `json:"name"`
	// Initial is set when Name is a channel's.
	Initial bool `json:"initial,omitempty"`
	// Levels is empty for a number, which lay from Low to High in training.
	Levels []string `json:"levels,omitempty"`
	Low    float64  `json:"low"`
	High   float64  `json:"high"`
	// Offset is set for a number that starts at zero or spans orders of magnitude, as a dose does. The
	// network then gets the logarithm of the number plus this too.
	Offset float64 `json:"offset,omitempty"`
}

func (p predictor) width() int {
	switch {
	case len(p.Levels) > 0:
		return len(p.Levels)
	case p.Offset > 0:
		return 2
	}
	return 1
}

func widthOf(predictors []predictor) int {
	width := 0
	for _, p := range predictors {
		width += p.width()
	}
	return width
}

// put writes the features of a number, or of the index of a level, and returns the rest of the row.
func (p predictor) put(row []float32, v float64) []float32 {
	switch {
	case len(p.Levels) > 0:
		row[int(v)] = 1
	case p.Offset > 0:
		row[0], row[1] = float32(v), float32(math.Log(max(0, v)+p.Offset))
	default:
		row[0] = float32(v)
	}
	return row[p.width():]
}

func numberPredictor(name string, values []float64) predictor {
	const wide = 20
	p := predictor{Name: name, Low: slices.Min(values), High: slices.Max(values)}
	if positive := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return v <= 0 }); p.Low >= 0 && len(positive) > 0 {
		switch least := stats.Quantile(positive, 0.01); {
		case p.Low == 0: // no dose often differs more from the lowest than that does from the next
			p.Offset = least / wide
		case p.High >= wide*least:
			p.Offset = least
		}
	}
	return p
}

// columnPredictor returns a layout column as a predictor, and each sample's value for put.
func columnPredictor(set *curve.Set, column validate.Column) (predictor, []float64, error) {
	const mostLevels = 500
	_, values, _ := set.Column(column.Name)
	if empty := slices.Index(values, ""); empty >= 0 {
		return predictor{}, nil, fmt.Errorf("--from: sample %s has no %s; fill it in (0 for no dose), or leave such samples out with --where", set.Samples[empty].ID, column.Name)
	}
	var words []string
	numbers := slice.Map(values, func(value string) float64 {
		v, err := strconv.ParseFloat(value, 64)
		if err != nil || !(math.Abs(v) <= curve.MaxValue) {
			words = append(words, value)
		}
		return v
	})
	words, levels := curve.Levels(words), curve.Levels(values)
	switch {
	case column.Role != validate.Unit && len(words) == 0:
		return numberPredictor(column.Name, numbers), numbers, nil
	case column.Role != validate.Unit && 2*len(words) < len(levels):
		return predictor{}, nil, fmt.Errorf("--from: column %q has numbers, and also %s; write them all as plain numbers (0 for no dose)", column.Name, text.List(slice.Map(words, text.Short)))
	case len(levels) > mostLevels:
		return predictor{}, nil, fmt.Errorf("--from: column %q has %d categories, and the limit is %d; choose another", column.Name, len(levels), mostLevels)
	}
	codes, _ := slice.Codes(values)
	return predictor{Name: column.Name, Levels: levels}, slice.Map(codes, func(code int) float64 { return float64(code) }), nil
}

// resolve returns the layout columns that From names, and whether it names the first readings.
func resolve(set *curve.Set, from []string) (columns []validate.Column, initial bool, err error) {
	all, wanted := validate.Columns(set), map[string]bool{}
	for _, name := range from {
		switch i := text.Find(set.Columns, name); {
		case i >= 0:
			wanted[set.Columns[i]] = true
		case text.Key(name) == FromInitial:
			initial = true
		case text.Key(name) == FromAll:
			for _, c := range all {
				wanted[c.Name] = wanted[c.Name] || c.Count > 1 && (c.Role <= validate.Unit || c.Unnamed && c.Numeric())
			}
		default:
			return nil, false, fmt.Errorf("--from: there is no layout column %q; give %s, %s, or some of the columns of --layout: %s", name, FromInitial, FromAll, text.List(set.Columns))
		}
	}
	return slices.DeleteFunc(all, func(c validate.Column) bool { return !wanted[c.Name] }), initial, nil
}

// featuresOf returns the predictors of a table, and the features of each of its rows.
func featuresOf(t *frame.Table, columns []validate.Column, initial bool) ([]predictor, matrix.Matrix, error) {
	var predictors []predictor
	var values [][]float64
	for c := 0; initial && c < len(t.Channels); c++ {
		channel := t.Channels[c]
		first := slice.Map(t.Set.Samples, func(s curve.Sample) float64 { return s.Series[channel.Name].At(channel.Start) })
		p := numberPredictor(channel.Name, first)
		p.Initial = true
		predictors, values = append(predictors, p), append(values, first)
	}
	for _, column := range columns {
		p, own, err := columnPredictor(t.Set, column)
		if err != nil {
			return nil, matrix.Matrix{}, err
		}
		predictors, values = append(predictors, p), append(values, own)
	}
	features := matrix.New(t.X.Rows, widthOf(predictors))
	for i := range features.Rows {
		row := features.Row(i)
		for k, p := range predictors {
			row = p.put(row, values[k][i])
		}
	}
	return predictors, features, nil
}
