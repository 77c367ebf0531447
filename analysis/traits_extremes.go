package analysis

import (
	"cmp"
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
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/reporter"
)

// mostExtremes is how many traits have their highest and lowest named. Two are usually the rate and the yield.
const mostExtremes = 2

// summariseExtremeConditions names the conditions with the highest and the lowest means. It tests nothing.
func (r *run) summariseExtremeConditions(s *Replicates) {
	for _, contrast := range slice.First(s.headlineContrasts(), mostExtremes) {
		described := slice.Keep(contrast.Summaries, func(c assay.Summary) bool { return len(curve.Levels(c.Values)) > 0 })
		labels := slice.Map(described, func(c assay.Summary) string { return c.Label })
		means := slice.Map(described, func(c assay.Summary) learn.Estimate { return c.Mean })
		r.summariseExtremes(contrast.Measure, "condition", labels, means)
	}
}

// summariseExtremeWells is the same for wells that no layout describes.
func (r *run) summariseExtremeWells(design *assay.Design, measures []assay.Measure) {
	ids := curve.IDsOf(design.Set.Samples)
	for _, measure := range slice.First(inHeadlineOrder(measures), mostExtremes) {
		r.summariseExtremes(measure, "culture", ids, slice.Map(measure.Values, withoutInterval))
	}
}

func withoutInterval(value float64) learn.Estimate {
	return learn.Estimate{Value: value, Low: math.NaN(), High: math.NaN()}
}

// summariseExtremes takes a value for each name, and the noun for what those are names of.
func (r *run) summariseExtremes(m assay.Measure, noun string, names []string, estimates []learn.Estimate) {
	values := slice.Map(estimates, func(e learn.Estimate) float64 { return e.Value })
	known := stats.Known(values)
	if len(known) < 2 {
		return
	}
	byValue := func(a, b int) int { return cmp.Compare(values[a], values[b]) }
	highest, lowest := slices.MaxFunc(known, byValue), slices.MinFunc(known, byValue)
	if values[highest] == values[lowest] {
		return
	}
	short := text.Abbreviate(names, longestLabel)
	word := func(i int) string { return fmt.Sprintf("%s (%s)", short[i], r.describeValue(m, values[i])) }
	among := ""
	if len(known) < len(values) {
		among = fmt.Sprintf(", of the %s that have a value", text.Count(len(known), noun))
	}
	r.summarise("The %s is highest for %s and lowest for %s%s.%s",
		traitInSentence(m.Trait), word(highest), word(lowest), among,
		text.If(estimates[highest].Low <= estimates[lowest].High, " Their 95% intervals overlap, so that may be chance."))
}

// longestLabel is the most characters of a condition's name that a sentence can carry.
const longestLabel = 80

// describeValue words a value of a measure of the first channel, or a difference in it, with its unit.
func (r *run) describeValue(m assay.Measure, value float64) string {
	return phrase.Number(value) + " " + r.unitInSentence(m)
}

func (r *run) unitInSentence(m assay.Measure) string {
	if m.Logarithmic {
		return "in log₂ of the ratio to nearby controls"
	}
	return phrase.Unit(m.Trait.UnitIn(r.Growth.Channels[0].Quantity.Unit))
}

func traitInSentence(t growth.Trait) string {
	if t.Name == "auc" {
		return "area under the curve"
	}
	return strings.ToLower(t.Label[:1]) + t.Label[1:]
}

// headlineTraits are those that a summary speaks of, from the one that a reader asks about first.
var headlineTraits = []string{
	"growth_rate_per_h", "yield", "lag_h", "auc", "final_od", "final_reading",
	reporter.LevelName, reporter.FinalLevelName, reporter.ActivityName,
}

// headlineRank returns a measure's place among the headlineTraits, or -1. A normalised doubling time stands for the
// rate, which is not normalised.
func headlineRank(m assay.Measure) int {
	if m.Logarithmic && m.Trait.Name == "doubling_time_h" {
		return 0
	}
	if m.Trait.Secondary {
		return -1
	}
	return slices.Index(headlineTraits, m.Trait.Name)
}

// inHeadlineOrder keeps the headlineTraits that have a value. Where there is a final density, it leaves out the
// uncorrected reading, which would only repeat that.
func inHeadlineOrder(measures []assay.Measure) []assay.Measure {
	kept := slice.Keep(measures, func(m assay.Measure) bool {
		return headlineRank(m) >= 0 && len(stats.Known(m.Values)) > 0
	})
	slices.SortStableFunc(kept, func(a, b assay.Measure) int { return headlineRank(a) - headlineRank(b) })
	known := func(m assay.Measure) int { return len(stats.Known(m.Values)) }
	if len(kept) > 1 && kept[1].Trait.IncludesMedium && known(kept[0]) == known(kept[1]) {
		return kept[:1]
	}
	return kept
}

// headlineContrasts is inHeadlineOrder for the first channel's contrasts.
func (s *Replicates) headlineContrasts() []Contrast {
	contrasts := s.FirstChannel()
	measures := inHeadlineOrder(slice.Map(contrasts, func(c Contrast) assay.Measure { return c.Measure }))
	return slice.Map(measures, func(m assay.Measure) Contrast {
		return contrasts[slices.IndexFunc(contrasts, func(c Contrast) bool { return c.Measure.Name() == m.Name() })]
	})
}
