package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// HasLaterPhases reports whether a culture did more than grow once: it declined, or rose again.
func HasLaterPhases(t growth.Traits) bool {
	isDecline := func(p growth.Phase) bool { return p.Kind == growth.DeclinePhase }
	return t.Flags&growth.SecondPhase != 0 || slices.ContainsFunc(t.Phases, isDecline)
}

// KnownTimes returns when a culture's phase began and ended. The end of a lag that has only a range is NaN.
func KnownTimes(t growth.Traits, phase int) (start, end float64) {
	p := t.Phases[phase]
	isLagOpen := math.IsNaN(t.Lag) && t.Phases[0].Kind == growth.LagPhase && t.Phases[1].Kind == growth.GrowthPhase
	switch {
	case isLagOpen && phase == 0:
		return p.Start, math.NaN()
	case isLagOpen && phase == 1:
		return math.NaN(), p.End
	default:
		return p.Start, p.End
	}
}

// addPhases adds the table of phases and, if any culture has more than the usual ones, their Methods.
func (r *run) addPhases(g *Growth) {
	if !g.Channels[0].hasRates {
		return
	}
	r.addTable("phases.csv", g.writePhases)
	if slices.ContainsFunc(g.Channels[0].Traits, HasLaterPhases) {
		r.describe("Curves were divided where they lost 15%% of their density, rose again, or slowed threefold " +
			"between two rises. Each phase's rate is its steepest slope of the log density. A culture counted as lysed " +
			"if it lost half of its density, or a fifth with 15%% going at a tenth of its growth rate or faster.")
	}
}

func (g *Growth) writePhases(out *csvWriter) {
	out.header("id", "channel", "phase", "start_h", "end_h", "growth_rate_per_h")
	out.header("growth_rate_low", "growth_rate_high", "start_od", "end_od")
	out.layoutHeader(g.Columns)
	out.endRow()

	for _, channel := range g.Channels {
		for i, t := range channel.Traits {
			sample := channel.Cultures[i].Sample
			for k, phase := range t.Phases {
				out.text(sample.ID, channel.Name, phase.Kind.String())
				out.numbers(KnownTimes(t, k))
				out.numbers(phase.Rate, phase.RateRange.Low, phase.RateRange.High, phase.StartDensity, phase.EndDensity)
				out.layout(sample, g.Columns)
				out.endRow()
			}
		}
	}
}

// summarisePhases tells of lysis and of second phases. What many of the cultures did opens the summary, unless that has
// tests. What a few did ends it, or is a detail.
func (r *run) summarisePhases(m Measured) {
	// What one culture in this many does is what the experiment is about.
	const manyInOne = 5
	design := m.Design
	having := func(has func(growth.Traits) bool) []int {
		return slice.Keep(slice.Indices(len(design.Traits)), func(i int) bool { return has(design.Traits[i]) })
	}
	lysed := having(func(t growth.Traits) bool { return t.Flags&growth.Lysis != 0 })
	diauxic := having(func(t growth.Traits) bool { return !math.IsNaN(t.DiauxicLag.Best) })
	areMany := func(wells []int) bool { return manyInOne*len(wells) >= m.countCultures() }
	add := func(wells []int, sentence string) {
		place := len(r.Summary)
		if areMany(wells) && (r.Replicates == nil || !r.Replicates.Compared) {
			place = 0
			r.Growth.PhasesLead = true
		}
		r.Summary = slices.Insert(r.Summary, place, curve.Messagef("%s", sentence))
	}
	if len(diauxic) > 0 && areMany(diauxic) {
		add(diauxic, m.describeDiauxie(diauxic))
	} else if len(diauxic) > 0 {
		r.detail("%s", m.describeDiauxie(diauxic))
	}
	if len(lysed) > 0 {
		add(lysed, m.describeLysis(lysed))
	}
}

// nameCultures counts some of a design's wells, and names the conditions that they are most of, or else the wells.
func (m Measured) nameCultures(wells []int) (count, names string) {
	isListed := slice.SetOf(wells)
	conditions := slice.Keep(m.Design.Conditions, func(c assay.Condition) bool {
		return 2*slice.Count(c.Wells, func(i int) bool { return isListed[i] }) > len(c.Wells)
	})
	labels := slice.Map(conditions, func(c assay.Condition) string { return c.Label })
	if len(labels) == 0 {
		labels = wellIDs(m.Design, wells)
	}
	const mostLabels = 3
	names = strings.Join(slice.First(labels, mostLabels), "; ")
	if more := len(labels) - mostLabels; more > 0 {
		names += fmt.Sprintf("; and %d more", more)
	}
	return fmt.Sprintf("%d of %s", len(wells), text.Count(m.countCultures(), "culture")), names
}

// medianOf words the median of some wells' values with its unit, or returns nothing if none has one.
func (m Measured) medianOf(wells []int, unit string, of func(growth.Traits) float64) string {
	return phrase.WithUnit(phrase.Number(stats.Median(knownValues(slice.Pick(m.Design.Traits, wells), of))), unit)
}

func (m Measured) describeLysis(lysed []int) string {
	count, names := m.nameCultures(lysed)
	words := fmt.Sprintf("%s lysed (%s).", count, names)
	peak := m.medianOf(lysed, "h", func(t growth.Traits) float64 { return t.PeakTime.Best })
	rate := m.medianOf(lysed, "per hour", func(t growth.Traits) float64 { return t.DeclineRate.Settled() })
	if peak != "" {
		words += fmt.Sprintf(" %s peaked at %s%s.", text.Agree(len(lysed), "It", "The median one"), peak,
			text.If(rate != "", ", and then declined at "+rate))
	}
	regrowth := func(t growth.Traits) float64 { return t.RegrowthTime.Best }
	if regrown := knownValues(slice.Pick(m.Design.Traits, lysed), regrowth); len(regrown) > 0 {
		words += fmt.Sprintf(" %d grew again, from about %s.", len(regrown), m.medianOf(lysed, "h", regrowth))
	}
	return words
}

func (m Measured) describeDiauxie(diauxic []int) string {
	count, names := m.nameCultures(diauxic)
	rateOf := func(rise int) string {
		return m.medianOf(diauxic, "", func(t growth.Traits) float64 {
			return slice.Keep(t.Phases, func(p growth.Phase) bool { return p.Kind.Rises() })[rise].Rate
		})
	}
	lag := m.medianOf(diauxic, "h", func(t growth.Traits) float64 { return t.DiauxicLag.Best })
	words := fmt.Sprintf("%s grew in two phases (%s). %s paused for %s", count, names,
		text.Agree(len(diauxic), "It", "The median one"), lag)
	if first, second := rateOf(0), rateOf(1); first != "" && second != "" {
		words += fmt.Sprintf(", between rates of %s and %s per hour", first, second)
	}
	return words + "."
}
