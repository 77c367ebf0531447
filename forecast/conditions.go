package forecast

import (
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Conditions is what some forecasts were made from, in words.
type Conditions struct {
	// Names are layout columns, or such as "p1 at start" for a first reading.
	Names []string
	// AreFirstReadings is set if none is a layout column.
	AreFirstReadings bool
	// Values goes by forecast, and then by name.
	Values [][]string
}

// Describe returns one forecast's conditions, such as "drug 2, p1 at start 0.1", or nothing if they are too many to
// read. Of a large community, it gives the members that are there, if those are few.
func (c Conditions) Describe(forecast int) string {
	const mostNamed = 4
	var parts []string
	for k, name := range c.Names {
		if value := c.Values[forecast][k]; value != "0" || len(c.Names) <= mostNamed {
			parts = append(parts, name+" "+value)
		}
	}
	return text.If(len(parts) <= mostNamed, strings.Join(parts, ", "))
}

// newConditions returns the model's, with room for the values of so many forecasts.
func (m *Model) newConditions(forecasts int) Conditions {
	return Conditions{
		Names:            slice.Map(m.parts.Predictors, predictor.heading),
		AreFirstReadings: !slices.ContainsFunc(m.parts.Predictors, func(p predictor) bool { return !p.Initial }),
		Values:           make([][]string, forecasts),
	}
}

func (p predictor) heading() string {
	if p.Initial {
		return p.Name + " at start"
	}
	return p.Name
}

// word returns a value as read gives it.
func (p predictor) word(value float64) string {
	switch {
	case p.categorical():
		return p.Levels[int(value)]
	case p.Initial:
		return phrase.Number(value)
	default:
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
}

// Conditions returns those of the Held samples.
func (e *Evaluation) Conditions() Conditions {
	conditions := e.Model.newConditions(len(e.Held))
	for i, held := range e.Held {
		conditions.Values[i] = slice.Map(e.Model.parts.Predictors, func(p predictor) string {
			if !p.Initial {
				return held.Sample.Meta[p.Name]
			}
			if readings := held.Sample.Series[p.Name]; readings.Len() > 0 {
				return p.word(readings.Value[0])
			}
			return ""
		})
	}
	return conditions
}
