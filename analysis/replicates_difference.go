package analysis

import (
	"fmt"
	"math"
	"strings"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// describeDifference words a condition's first difference in full, and gives the direction of its others.
func (r *run) describeDifference(v verdict) string {
	contrast := v.differing[0]
	comparison := contrast.Comparisons[v.row]
	size, interval := r.describeSize(contrast, comparison)
	change := describeChange(contrast.Measure.Trait, size, comparison.IsHigher())
	sentence := fmt.Sprintf("%s (%s, adjusted %s).", v.names.sentence(change), interval, phrase.P(comparison.Holm))
	others := slice.Map(v.differing[1:], func(c Contrast) string {
		return "a " + directionOf(c.Measure.Trait, c.Comparisons[v.row].IsHigher()) + " " + traitInSentence(c.Measure.Trait)
	})
	if len(others) > 0 {
		sentence += " It also has " + text.And(others, len(others)) + "."
	}
	return sentence
}

// describeSize words how large a difference is, whichever its direction: as a percentage, or else in the trait's unit.
// The size is empty if only its interval is known.
func (r *run) describeSize(contrast Contrast, comparison assay.Comparison) (size, interval string) {
	ratio := contrast.RatioInterval(comparison)
	change := unsigned(learn.Estimate{Value: ratio.Value - 1, Low: ratio.Low - 1, High: ratio.High - 1})
	difference := unsigned(comparison.Difference)
	inUnits := "95% CI " + phrase.Number(difference.Low) + " to " + r.describeValue(contrast.Measure, difference.High)
	// A lag may well be 0, so that a percentage of it would mislead.
	hasPercentage := ratio.Value > 0 && contrast.Measure.Trait.Name != "lag_h"
	switch {
	case math.IsNaN(difference.Value):
		return "", inUnits
	case contrast.Measure.Trait.IsExpression && ratio.Low > 0 && !math.IsInf(ratio.High, 0):
		fold := awayFromOne(ratio)
		return phrase.Number(fold.Value) + "-fold", "95% CI " + phrase.Interval(fold)
	case !hasPercentage || contrast.Measure.Trait.IsExpression:
		return r.describeValue(contrast.Measure, difference.Value), inUnits
	case ratio.Low > 0 && !math.IsInf(ratio.High, 0):
		return percentage(change.Value) + "%", "95% CI " + percentage(change.Low) + " to " + percentage(change.High) + "%"
	default:
		percent := percentage(math.Abs(ratio.Value - 1))
		return percent + "%", "a difference of " + phrase.Number(difference.Value) + ", " + inUnits
	}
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

// awayFromOne turns a ratio about if it lies below 1.
func awayFromOne(e learn.Estimate) learn.Estimate {
	if e.Value >= 1 {
		return e
	}
	return learn.Estimate{Value: 1 / e.Value, Low: 1 / e.High, High: 1 / e.Low}
}

// directionOf returns the word for more or less of a trait.
func directionOf(trait growth.Trait, isHigher bool) string {
	lower, higher := "lower", "higher"
	if trait.Unit == "h" {
		lower, higher = "shorter", "longer"
	}
	if isHigher {
		return higher
	}
	return lower
}

// describeChange returns a verb and what follows it, such as "grows 18% slower".
func describeChange(trait growth.Trait, size string, isHigher bool) string {
	isRate := trait.Name == "growth_rate_per_h"
	switch name := traitInSentence(trait); {
	case isRate && isHigher:
		return joinWords("grows", size, "faster")
	case isRate:
		return joinWords("grows", size, "slower")
	default:
		return joinWords("has", withArticle(name), size, directionOf(trait, isHigher))
	}
}

// withArticle puts "a" or "an" before some words of Auxo's own.
func withArticle(words string) string {
	if strings.ContainsAny(words[:1], "aeiou") {
		return "an " + words
	}
	return "a " + words
}
