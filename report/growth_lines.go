package report

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

// These many points make a line look smooth: a whole model's curve, and the short exponential that gave a rate.
const (
	fitPoints    = 100
	windowPoints = 6
)

// cultureLine returns one of a culture's lines, or nothing if it has no such line.
type cultureLine func(growth.Culture, growth.Traits) curve.Series

// traces returns the cultures' curves and, for one that is shown alone, what its traits were taken from.
func (m measuredChannel) traces() []figure.Trace {
	traces := []figure.Trace{
		m.trace("readings", figure.Readings, cellsLine),
		m.trace("the stretch that gave the growth rate", figure.Aside, tangentLine),
		m.trace("noise floor, below which no reading gives a rate", figure.Aside, floorLine),
		m.trace("before artefacts were removed", figure.Aside, m.uncorrectedLine),
	}
	for _, model := range growth.Models() {
		traces = append(traces, m.trace(model.String()+" fit", figure.Aside, fitLine(model)))
	}
	return traces
}

func cellsLine(c growth.Culture, _ growth.Traits) curve.Series { return c.Cells }

func tangentLine(_ growth.Culture, t growth.Traits) curve.Series {
	if t.Tangent == nil {
		return curve.Series{}
	}
	return evaluate(t.Tangent.At, t.Tangent.From, t.Tangent.To, windowPoints)
}

func floorLine(c growth.Culture, t growth.Traits) curve.Series {
	return overRun(c, func(float64) float64 { return t.Floor }, 2)
}

func (m measuredChannel) uncorrectedLine(c growth.Culture, t growth.Traits) curve.Series {
	if t.Flags&growth.Artefacts == 0 {
		return curve.Series{}
	}
	return m.AsRead(c)
}

func fitLine(model growth.Method) cultureLine {
	return func(c growth.Culture, t growth.Traits) curve.Series {
		fit := slices.IndexFunc(t.Fits, func(f growth.Fit) bool { return f.Model == model })
		if fit < 0 {
			return curve.Series{}
		}
		return overRun(c, t.Fits[fit].At, fitPoints)
	}
}

func (m measuredChannel) trace(name string, role figure.Role, of cultureLine) figure.Trace {
	return figure.Trace{Name: name, Role: role, Of: func(sample, _ int) figure.Line {
		culture := m.cultureOf[sample]
		if culture < 0 {
			return figure.Line{}
		}
		return figure.Line{Series: of(m.Cultures[culture], m.Traits[culture])}
	}}
}

// overRun is evaluate from a culture's first reading to its last.
func overRun(c growth.Culture, at func(hours float64) float64, points int) curve.Series {
	if c.Cells.Len() == 0 {
		return curve.Series{}
	}
	return evaluate(at, c.Cells.Time[0], c.Cells.End(), points)
}

// evaluate returns a function's values at evenly spread times.
func evaluate(at func(hours float64) float64, from, to float64, points int) curve.Series {
	times := floats.Span(make([]float64, points), from, to)
	return curve.Series{Time: times, Value: slice.Map(times, at)}
}
