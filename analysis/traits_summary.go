package analysis

import (
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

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

// summariseGrowth gives the title, and says which conditions differ and how the cultures grew on the whole.
func (r *run) summariseGrowth() {
	r.Title = "Growth of " + r.describeExperiment()
	switch {
	case r.Replicates == nil:
		design := r.Growth.Channels[0].Design
		r.summariseExtremeWells(design, design.Measures(r.Growth.YieldAt))
	case r.Replicates.Compared:
		r.summariseComparisons(r.Replicates)
	default:
		r.summariseExtremeConditions(r.Replicates)
	}
	r.summarisePhases(r.Growth.Channels[0])
	overviews := r.growthOverviews()
	r.Summary = append(r.Summary, slice.First(overviews, 1)...)
	r.Details = append(r.Details, overviews[min(1, len(overviews)):]...)
}

// growthOverviews returns a few sentences for each channel that measures cells.
func (r *run) growthOverviews() []curve.Message {
	var overviews []curve.Message
	for _, m := range slice.Keep(r.Growth.Channels, func(m Measured) bool { return m.hasRates }) {
		describe := m.describeRates
		if m.IsEndpoint {
			describe = m.describeFinalDensities
		}
		overviews = append(overviews, curve.Messagef("%s%s", describe(r.curves.inChannel(m.Name)), m.describeEmptyWells()))
	}
	return overviews
}

// describeRates takes the words that name the channel.
func (m Measured) describeRates(inChannel string) string {
	rates := knownValues(m.Traits, func(t growth.Traits) float64 { return t.Rate })
	cultures := text.Count(m.countCultures(), "culture")
	if len(m.Flagged(growth.NoGrowth)) == m.countCultures() {
		return fmt.Sprintf("None of the %s grew%s.", cultures, inChannel)
	}
	words := fmt.Sprintf("Auxo could give no single growth rate for the %s%s.", cultures, inChannel)
	if len(rates) > 0 {
		words = fmt.Sprintf("Auxo measured a growth rate for %d of %s%s: the median is %s.",
			len(rates), cultures, inChannel, describeRate(stats.Median(rates)))
	}
	hasOnlyRange := func(t growth.Traits) bool { return math.IsNaN(t.Rate) && !math.IsNaN(t.RateRange.Low) }
	if onlyRanges := slice.Count(m.Traits, hasOnlyRange); onlyRanges > 0 {
		words += fmt.Sprintf(" For %d, the readings give only a range.", onlyRanges)
	}
	if flat := m.Flagged(growth.NoGrowth); len(flat) > 0 {
		words += fmt.Sprintf(" %s did not grow (%s).", text.Count(len(flat), "culture"), text.And(flat, mostNamed))
	}
	return words
}

// describeRate words a growth rate with its doubling time.
func describeRate(perHour float64) string {
	// Past this many minutes, hours are easier to picture.
	const mostMinutes = 180
	hours := math.Ln2 / perHour
	doubling := phrase.Number(hours) + " h"
	if 60*hours <= mostMinutes {
		doubling = phrase.Number(60*hours) + " min"
	}
	return fmt.Sprintf("%s per hour (doubling in %s)", phrase.Number(perHour), doubling)
}

// describeFinalDensities takes the words that name the channel.
func (m Measured) describeFinalDensities(inChannel string) string {
	cultures := slice.Keep(m.Traits, func(t growth.Traits) bool { return t.Flags&growth.NoCulture == 0 })
	finals := knownValues(cultures, func(t growth.Traits) float64 { return t.Final })
	readings := knownValues(cultures, func(t growth.Traits) float64 { return t.Reading })
	count := text.Count(len(cultures), "culture")
	words := fmt.Sprintf("Auxo could give no final density for the %s%s.", count, inChannel)
	if len(finals) > 0 {
		words = fmt.Sprintf("Auxo measured a final density for %d of %s%s: %s %s.",
			len(finals), count, inChannel, describeSpan(finals), m.Quantity.Unit)
	} else if len(readings) > 0 {
		words += fmt.Sprintf(" With their medium, they read %s.", describeSpan(readings))
	}
	if clearWells := m.Flagged(growth.Clear); len(clearWells) > 0 {
		words += fmt.Sprintf(" %s stayed clear.", text.Count(len(clearWells), "well"))
	}
	return words
}

// countCultures returns how many of the wells are neither blank nor empty.
func (m Measured) countCultures() int { return len(m.Traits) - len(m.Flagged(growth.NoCulture)) }

// describeEmptyWells returns a space and a sentence that counts the empty wells, or nothing if there are none.
func (m Measured) describeEmptyWells() string {
	empty := m.Flagged(growth.Empty)
	if len(empty) == 0 {
		return ""
	}
	return fmt.Sprintf(" Auxo took %s to be empty, going by the layout and the readings.", text.Count(len(empty), "well"))
}

// knownValues returns one value of each of some wells' traits, less those that are NaN.
func knownValues(traits []growth.Traits, of func(growth.Traits) float64) []float64 {
	values := slice.Map(traits, of)
	return stats.WithoutNaN(values)
}

// describeSpan words the lowest and the highest of some values. There must be at least one.
func describeSpan(values []float64) string {
	return fmt.Sprintf("from %s to %s", phrase.Number(slices.Min(values)), phrase.Number(slices.Max(values)))
}
