package forecast

import (
	"cmp"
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
	// Members, if the forecasts are of communities whose members differ, has the species of each.
	Members [][]string

	// isOfCommunity marks the Names that the Members stand for: the inocula, and what never varied in training.
	isOfCommunity []bool
}

// Describe returns one forecast's conditions, such as "drug 2, p1 at start 0.1", or nothing if they are too many to
// read. Of a community, it gives the members in place of their amounts.
func (c Conditions) Describe(forecast int) string {
	const mostNamed = 4
	var parts []string
	if c.Members != nil {
		parts = append(parts, cmp.Or(strings.Join(c.Members[forecast], " + "), "no species"))
	}
	for k, name := range c.Names {
		value := c.Values[forecast][k]
		if (c.Members == nil || !c.isOfCommunity[k]) && (value != "0" || len(c.Names) <= mostNamed) {
			parts = append(parts, name+" "+value)
		}
	}
	return text.If(len(parts) <= mostNamed, strings.Join(parts, ", "))
}

// inWords describes some conditions, each of which has a value of each predictor.
func (m *Model) inWords(conditions [][]float64) Conditions {
	predictors, roles := m.parts.Predictors, m.parts.Roles
	c := Conditions{
		Names:            slice.Map(predictors, predictor.heading),
		AreFirstReadings: !slices.ContainsFunc(predictors, func(p predictor) bool { return !p.Initial }),
	}
	for _, values := range conditions {
		c.Values = append(c.Values, slice.Map(slice.Indices(len(values)), func(k int) string {
			return predictors[k].word(values[k])
		}))
	}
	if !m.parts.membersDiffer() {
		return c
	}
	channels := m.Channels()
	c.Members = slice.Map(conditions, func(values []float64) []string {
		return slice.Pick(channels, membersOf(roles, values))
	})
	for k, p := range predictors {
		isInoculum := slices.ContainsFunc(roles, func(r channelRole) bool { return r.IsSpecies && r.Inoculum == k })
		c.isOfCommunity = append(c.isOfCommunity, isInoculum || !p.categorical() && p.Low == p.High)
	}
	return c
}

// membersDiffer reports whether the training samples are communities that are known by their members.
func (s setting) membersDiffer() bool { return len(s.optionalSpecies()) > 1 }

// optionalSpecies lists the channels of the species that some of the training samples lacked.
func (s setting) optionalSpecies() []int {
	return slice.Keep(speciesOf(s.Roles), func(c int) bool { return s.Predictors[s.Roles[c].Inoculum].Low <= 0 })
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
	conditions := e.Model.inWords(slice.Map(e.Held, func(h Held) []float64 { return h.study.conditions[h.row] }))
	for i, held := range e.Held {
		for k, p := range e.Model.parts.Predictors {
			if !p.Initial { // as the layout spells it
				conditions.Values[i][k] = held.Sample.Meta[p.Name]
			}
		}
	}
	return conditions
}
