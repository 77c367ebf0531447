package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// verdict is what the headline traits together say of one condition and its control.
type verdict struct {
	// row is its index among each contrast's comparisons.
	row   int
	names ComparisonNames
	// differing has the contrasts in which it differs, in their order.
	differing []Contrast
	isTested  bool
	// failed is set if none of its wells grew, though some of the controls did.
	failed bool
}

// summariseComparisons gives a sentence to each of the largest differences, and accounts for the other conditions.
func (r *run) summariseComparisons(s *Replicates) {
	contrasts := s.headlineContrasts()
	if len(contrasts) == 0 {
		return
	}
	verdicts := s.verdicts(contrasts)
	failed := slice.Keep(verdicts, func(v verdict) bool { return v.failed })
	grown := slice.Keep(verdicts, func(v verdict) bool { return !v.failed })
	differing := slice.Keep(grown, func(v verdict) bool { return len(v.differing) > 0 })
	alike := slice.Keep(grown, func(v verdict) bool { return v.isTested && len(v.differing) == 0 })
	untested := slice.Keep(grown, func(v verdict) bool { return !v.isTested })

	slices.SortStableFunc(differing, verdict.compare)
	for _, v := range slice.First(differing, mostNamed) {
		r.summarise("%s", asSentence(r.describeDifference(v)))
	}
	if more := differing[min(len(differing), mostNamed):]; len(more) > 0 {
		r.summarise("%s %s too: %s.", text.Count(len(more), "more condition"), text.Agree(len(more), "differs", "differ"),
			listVerdicts(more))
	}
	if len(failed) > 0 {
		r.summarise("%s did not grow, though the controls did.", asSentence(listVerdicts(failed)))
	}
	if len(alike) > 0 {
		traits := slice.Map(contrasts, func(c Contrast) string { return traitInSentence(c.Measure.Trait) })
		r.summarise("%s no clear difference from %s in %s.", alikeSubject(alike, len(verdicts)), controlsOf(alike),
			strings.Replace(text.And(traits, len(traits)), " and ", " or ", 1))
	}
	if len(untested) > 0 {
		r.summarise("%s could not be tested against %s, for lack of replicates that can be compared.",
			asSentence(listVerdicts(untested)), controlsOf(untested))
	}
}

func (s *Replicates) verdicts(contrasts []Contrast) []verdict {
	hasNotGrown := func(well int) bool { return s.Design.Traits[well].Flags&(growth.NoGrowth|growth.Clear) != 0 }
	noneGrew := func(wells []int) bool { return len(slice.Keep(wells, hasNotGrown)) == len(wells) }
	var verdicts []verdict
	for row, names := range s.ComparisonNames() {
		comparison := contrasts[0].Comparisons[row]
		verdicts = append(verdicts, verdict{
			row:       row,
			names:     names,
			differing: slice.Keep(contrasts, func(c Contrast) bool { return c.Comparisons[row].Differs() }),
			isTested:  slices.ContainsFunc(contrasts, func(c Contrast) bool { return !math.IsNaN(c.Comparisons[row].P) }),
			failed:    noneGrew(comparison.Wells) && !noneGrew(comparison.Controls),
		})
	}
	return verdicts
}

// compare orders conditions that differ: by the first trait in which they do, and then from the largest difference.
func (v verdict) compare(other verdict) int {
	size := func(v verdict) float64 {
		contrast := v.differing[0]
		comparison := contrast.Comparisons[v.row]
		if ratio := contrast.Ratio(comparison); ratio > 0 {
			return math.Abs(math.Log(ratio))
		}
		return math.Abs(comparison.Difference.Value)
	}
	byTrait := headlineRank(v.differing[0].Measure) - headlineRank(other.differing[0].Measure)
	return cmp.Or(byTrait, cmp.Compare(size(other), size(v)))
}

func listVerdicts(verdicts []verdict) string {
	return text.And(slice.Map(verdicts, func(v verdict) string { return v.names.Whole() }), mostNamed)
}

// alikeSubject opens the sentence on those of so many conditions that do not differ.
func alikeSubject(alike []verdict, conditions int) string {
	switch {
	case len(alike) <= mostNamed:
		return asSentence(listVerdicts(alike)) + text.Agree(len(alike), " shows", " show")
	case len(alike) == conditions:
		return fmt.Sprintf("All %d conditions show", conditions)
	default:
		return fmt.Sprintf("%d other conditions show", len(alike))
	}
}

// controlsOf names the control that some conditions share.
func controlsOf(verdicts []verdict) string {
	_, controls := slice.Codes(slice.Map(verdicts, func(v verdict) string { return v.names.Control }))
	if len(controls) > 1 {
		return "their controls"
	}
	return controls[0]
}

// describeDifference words a condition's first difference in full, and names the other traits in which it differs.
func (r *run) describeDifference(v verdict) string {
	contrast := v.differing[0]
	comparison := contrast.Comparisons[v.row]
	size, interval := r.describeSize(contrast, comparison)
	isHigher := comparison.Difference.Low+comparison.Difference.High > 0
	sentence := fmt.Sprintf("%s (95%% CI %s, adjusted %s).",
		v.names.sentence(describeChange(contrast.Measure.Trait, size, isHigher)), interval, phrase.P(comparison.Holm))
	if others := v.differing[1:]; len(others) > 0 {
		traits := slice.Map(others, func(c Contrast) string { return traitInSentence(c.Measure.Trait) })
		sentence += " It also differs in " + text.And(traits, len(traits)) + "."
	}
	return sentence
}

// describeSize words how large a difference is, whichever its direction: as a percentage, or else in the trait's unit.
// The size is empty if only its interval is known.
func (r *run) describeSize(contrast Contrast, comparison assay.Comparison) (size, interval string) {
	ratio := contrast.RatioInterval(comparison)
	// A lag may well be 0, so that a percentage of it would mislead.
	if ratio.Low > 0 && !math.IsInf(ratio.High, 0) && contrast.Measure.Trait.Name != "lag_h" {
		change := unsigned(learn.Estimate{Value: ratio.Value - 1, Low: ratio.Low - 1, High: ratio.High - 1})
		return percentage(change.Value) + "%", percentage(change.Low) + " to " + percentage(change.High) + "%"
	}
	difference := unsigned(comparison.Difference)
	interval = phrase.Number(difference.Low) + " to " + r.describeValue(contrast.Measure, difference.High)
	if math.IsNaN(difference.Value) {
		return "", interval
	}
	return r.describeValue(contrast.Measure, difference.Value), interval
}

// percentage returns a share in whole percent, or to two digits if it is under a tenth.
func percentage(share float64) string {
	const smallDigits = 2
	if math.Abs(share) < 0.1 {
		return table.Format(100*share, smallDigits)
	}
	return fmt.Sprintf("%.0f", 100*share)
}

// unsigned turns an estimate about if it lies below 0.
func unsigned(e learn.Estimate) learn.Estimate {
	if e.Low+e.High >= 0 {
		return e
	}
	return learn.Estimate{Value: -e.Value, Low: -e.High, High: -e.Low}
}

// describeChange returns a verb and what follows it, such as "grows 18% slower".
func describeChange(trait growth.Trait, size string, isHigher bool) string {
	sized := func(lower, higher string) string {
		if isHigher {
			return strings.TrimSpace(size + " " + higher)
		}
		return strings.TrimSpace(size + " " + lower)
	}
	switch trait.Name {
	case "growth_rate_per_h":
		return "grows " + sized("slower", "faster")
	case "lag_h":
		return "lags " + sized("less", "longer")
	case "doubling_time_h":
		return "has a doubling time " + sized("shorter", "longer")
	case "auc", "final_reading":
		return "has an " + traitInSentence(trait) + " " + sized("lower", "higher")
	default:
		return "has a " + traitInSentence(trait) + " " + sized("lower", "higher")
	}
}
