package forecast

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// maxPredictedPoints bounds the memory of the forecasts, which take four bytes a point.
const maxPredictedPoints = 200_000_000

// Predictions is the curves of some new conditions.
type Predictions struct {
	// IDs names each condition, by the table's column of ids or else by its row.
	IDs        []string
	Conditions Conditions
	Channels   []string
	Transform  curve.Transform
	// Beyond says, for each condition, how it lies outside those of training, or is "" if it does not.
	Beyond []string
	// Notes has the model's caveats, and a warning of any extrapolation.
	Notes curve.Notes

	model *Model
	// values has each condition's value of each predictor.
	values    [][]float64
	predicted matrix.Matrix
}

// Trajectory returns the forecast and the band of one condition, in one of the Channels.
func (p *Predictions) Trajectory(condition, channel int) Trajectory {
	saved := p.model.parts
	return saved.trajectory(saved.Bands[channel], p.values[condition], p.predicted.Row(condition), channel)
}

// Extrapolates reports whether a condition lies outside those of training, so that its forecast is a guess.
func (p *Predictions) Extrapolates(condition int) bool { return p.Beyond[condition] != "" }

// Predict reads a table with a row for each condition, and a column for each thing that the model forecasts from.
// A first reading's column has its channel's name, alone or followed by _0. The path is only for messages.
// It runs on the given number of goroutines, or zero for one per core.
func (m *Model) Predict(ctx context.Context, path string, r io.Reader, workers int) (*Predictions, error) {
	ids, values, err := m.readConditions(path, r)
	if err != nil {
		return nil, err
	}
	predicted, err := m.parts.forecast(ctx, values, workers)
	if err != nil {
		return nil, err
	}

	p := &Predictions{
		IDs:        ids,
		Conditions: m.inWords(values),
		Channels:   m.Channels(),
		Transform:  m.parts.Frame.Transform,
		Beyond:     m.beyond(values),
		Notes:      caveat.Notes(m.parts.Caveats),
		model:      m,
		values:     values,
		predicted:  predicted,
	}
	noteExtrapolation(&p.Notes, p.IDs, p.Beyond)
	return p, nil
}

// conditionIDs returns the table's ids or, if it has none, the numbers of its rows.
func conditionIDs(records *table.Records) ([]string, error) {
	ids, err := records.IDs()
	if err != nil {
		return nil, err
	}
	for len(ids) < records.Len() {
		ids = append(ids, strconv.Itoa(len(ids)+1))
	}
	return ids, nil
}

// readConditions returns the ids of a table's conditions, and each one's value of each predictor.
func (m *Model) readConditions(path string, r io.Reader) (ids []string, values [][]float64, err error) {
	headers := slices.Concat(slice.Map(m.parts.Predictors, predictor.headers)...)
	records, err := table.ReadRecords(path, r, headers, 0)
	if err != nil {
		return nil, nil, err
	}
	if most := maxPredictedPoints / m.parts.Frame.Width(); records.Len() > most {
		return nil, nil, curve.Errorf(code.PastLimit,
			"%s: this model forecasts up to %d conditions at a time; split the table", path, most)
	}
	values = make([][]float64, records.Len())
	mayLeaveOut := !m.hasUnknownColumn(records.Header) // such a column may be the missing one, by another name
	for k, p := range m.parts.Predictors {
		own := slices.Repeat([]float64{p.Low}, records.Len())
		isImplied := mayLeaveOut && m.parts.goesWithoutSaying(k)
		if !isImplied || p.findColumn(records.Header, m.parts.Predictors) >= 0 {
			if own, err = p.read(records, m.parts.Predictors); err != nil {
				return nil, nil, err
			}
		}
		for row, v := range own {
			values[row] = append(values[row], v)
		}
	}
	ids, err = conditionIDs(records)
	return ids, values, err
}

// hasUnknownColumn reports whether a table has a column that is neither its ids nor a predictor.
func (m *Model) hasUnknownColumn(header []string) bool {
	known := slice.Map(m.parts.Predictors, func(p predictor) int { return p.findColumn(header, m.parts.Predictors) })
	for column, name := range header {
		if name != "" && !table.IsID(name) && !slices.Contains(known, column) {
			return true
		}
	}
	return false
}

// goesWithoutSaying reports whether a predictor is a metabolite's first reading, and was the same in all of training.
func (s setting) goesWithoutSaying(k int) bool {
	isItsStart := func(r channelRole) bool { return r.Start == k && !r.IsSpecies }
	return s.Predictors[k].Low == s.Predictors[k].High && slices.ContainsFunc(s.Roles, isItsStart)
}

// beyond says of each condition how it lies outside those of training, or is "" if it does not.
func (m *Model) beyond(conditions [][]float64) []string {
	scaled := m.scaling.Scaled(featuresOf(m.parts.Predictors, conditions))
	reasons := make([]string, len(conditions))
	unlikeCommunity := m.newCommunityCheck()
	for row, values := range conditions {
		reasons[row] = unlikeCommunity(values)
		for k, p := range m.parts.Predictors {
			if p.outOfRange(values[k]) {
				reasons[row] = fmt.Sprintf("%s is %g, and was %.4g to %.4g in training", p.Name, values[k], p.Low, p.High)
			}
		}
		if reasons[row] == "" && m.known.Gap(scaled.Row(row)) > m.parts.Reach {
			reasons[row] = "no training condition is near this combination"
		}
	}
	return reasons
}

// newCommunityCheck returns the function that says how a community differs from all that were tested, in its size or
// by a small inoculum. It gives "" for any other condition.
func (m *Model) newCommunityCheck() func(condition []float64) string {
	const smallerBy = 3
	roles := m.parts.Roles
	if !m.parts.membersDiffer() {
		return func([]float64) string { return "" }
	}
	tested := m.testedConditions()
	sizes := slice.Map(tested, func(condition []float64) int { return len(membersOf(roles, condition)) })
	fewest, most := slices.Min(sizes), slices.Max(sizes)
	least := slices.Repeat([]float64{math.Inf(1)}, len(roles))
	for _, condition := range tested {
		for _, c := range membersOf(roles, condition) {
			least[c] = min(least[c], condition[roles[c].Inoculum])
		}
	}
	return func(condition []float64) string {
		members := membersOf(roles, condition)
		for _, c := range members {
			if k := roles[c].Inoculum; condition[k] < least[c]/smallerBy {
				return fmt.Sprintf("%s is %g, and was 0 or at least %.4g in training",
					m.parts.Predictors[k].Name, condition[k], least[c])
			}
		}
		isUnlike := len(members) < fewest || len(members) > most
		return text.If(isUnlike, fmt.Sprintf("it has %d species, and those tested had %d to %d", len(members), fewest, most))
	}
}

// Channels names what the model forecasts.
func (m *Model) Channels() []string {
	return slice.Map(m.parts.Frame.Channels, func(c frame.Channel) string { return c.Name })
}

// read returns the predictor's number in each record, or the index of its category.
func (p predictor) read(records *table.Records, all []predictor) ([]float64, error) {
	column := p.findColumn(records.Header, all)
	if column < 0 {
		return nil, records.Errorf(code.NoSuchColumn, -1, 0,
			"the model forecasts from %s, and there is no column %q; add it (the columns are: %s)",
			p.describe(), p.headers()[0], text.List(records.Header))
	}
	values := make([]float64, records.Len())
	for row := range values {
		v, err := p.readCell(records, row, column)
		if err != nil {
			return nil, err
		}
		values[row] = v
	}
	return values, nil
}

// findColumn returns the index of the predictor's column, or -1. One that is spelt loosely must not be the name of
// another predictor, as sp10 would otherwise be taken for sp1_0.
func (p predictor) findColumn(header []string, all []predictor) int {
	for _, name := range p.headers() {
		if column := text.FindValue(header, name); column >= 0 {
			return column
		}
	}
	for _, name := range p.headers() {
		isAnothers := func(other predictor) bool { return other.Name != p.Name && text.Key(other.Name) == text.Key(name) }
		if column := text.Find(header, name); column >= 0 && !slices.ContainsFunc(all, isAnothers) {
			return column
		}
	}
	return -1
}

func (p predictor) readCell(records *table.Records, row, column int) (float64, error) {
	if !p.categorical() {
		return records.Number(row, column)
	}
	cell := records.Cell(row, column)
	level := text.FindValue(p.Levels, cell)
	if level < 0 {
		return 0, records.Errorf(code.UnseenCategory, row, column,
			"the model knows no %s called %q, and cannot forecast it; choose from %s",
			p.Name, text.Short(cell), text.List(p.Levels))
	}
	return float64(level), nil
}

// noteExtrapolation warns of the conditions that lie outside those of training, given how each does.
func noteExtrapolation(notes *curve.Notes, all, beyond []string) {
	var ids, reasons []string
	for i, id := range all {
		if beyond[i] != "" {
			ids = append(ids, id)
			reasons = append(reasons, id+" ("+beyond[i]+")")
		}
	}
	if len(ids) == 0 {
		return
	}
	notes.Warnf(code.Extrapolation,
		"extrapolation in %s, where neither the forecast nor its band can be relied on: %s.",
		text.Count(len(ids), "condition"), curve.Message{Text: text.List(reasons), Samples: ids})
}
