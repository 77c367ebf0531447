package analysis

import (
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/text"
)

// doubtfulFlags are those that get a warning, since they say that a culture's numbers are missing or may mislead.
const doubtfulFlags = growth.TooFewReadings | growth.NoWindow | growth.Imprecise |
	growth.BackgroundEstimated | growth.BackgroundSensitive | growth.Overflow |
	growth.FitFailed | growth.FitUncertain |
	growth.SecondPhase | growth.EdgeEffect | growth.OddReplicate | growth.Jump

// Flagged returns the ids of the cultures that have any of the given flags.
func (m Measured) Flagged(flags growth.Flags) []string {
	var ids []string
	for i, traits := range m.Traits {
		if traits.Flags&flags != 0 {
			ids = append(ids, m.Cultures[i].Sample.ID)
		}
	}
	return ids
}

func (r *run) summariseRates(m Measured) {
	var rates []float64
	for _, traits := range m.Traits {
		if !math.IsNaN(traits.Rate) {
			rates = append(rates, traits.Rate)
		}
	}
	cultures := len(m.Traits) - len(m.Flagged(growth.Blank))
	line := fmt.Sprintf("Channel %s: a growth rate for %d of %s", m.Name, len(rates), text.Count(cultures, "culture"))
	if len(rates) > 0 {
		median := stats.Median(rates)
		line += fmt.Sprintf(", median %.3g per hour (doubling in %.3g min)", median, 60*math.Ln2/median)
	}
	if flat := m.Flagged(growth.NoGrowth); len(flat) > 0 {
		line += fmt.Sprintf("; %d did not grow", len(flat))
	}
	r.summarise("%s.", line)
}

func (r *run) warnOfFlags(m Measured) {
	for _, flag := range doubtfulFlags.Each() {
		if ids := m.Flagged(flag); len(ids) > 0 {
			r.Notes.Warnf(code.OfFlag(flag), "Channel %s, %s in %s (%s): %s",
				m.Name, flag, text.Count(len(ids), "curve"), curve.IDs(ids), flag.Meaning())
		}
	}
}

func describeRateMethod(method growth.Method) string {
	switch method {
	case growth.Window:
		return "the steepest slope of the log density over a doubling or more, above the noise floor"
	case growth.EasyLinear:
		return "by the easylinear rule, which has no noise floor"
	default:
		return "the rate parameter of the " + method.String() + " model"
	}
}
