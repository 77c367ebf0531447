package analysis

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// verdict is what the headline traits together say of one condition and its control.
type verdict struct {
	// row is its index among each contrast's comparisons.
	row   int
	names ComparisonNames
	// tested has the contrasts that have a P value for it, and differing those of them in which it differs.
	tested    []Contrast
	differing []Contrast
	// grown is the share of its wells that grew, and controlsGrown that of the controls.
	grown         float64
	controlsGrown float64
}

// summariseComparisons gives a sentence to each of the largest differences, and accounts for the other conditions.
func (r *run) summariseComparisons(s *Replicates) {
	contrasts := s.headlineContrasts()
	if len(contrasts) == 0 {
		return
	}
	rest := s.verdicts(contrasts)
	// take removes the conditions that pass a test from the rest.
	take := func(passes func(verdict) bool) []verdict {
		taken := slice.Keep(rest, passes)
		rest = slices.DeleteFunc(rest, passes)
		return taken
	}
	neither := take(func(v verdict) bool { return v.grown == 0 && v.controlsGrown == 0 })
	failed := take(func(v verdict) bool { return v.grown == 0 })
	rescued := take(func(v verdict) bool { return v.controlsGrown == 0 })
	differing := take(func(v verdict) bool { return len(v.differing) > 0 })
	patchy := take(func(v verdict) bool { return v.grown < 1 })
	alike := take(func(v verdict) bool { return len(v.tested) > 0 })

	r.summariseGroup(rescued, "grew, though the controls did not.")
	r.summariseDifferences(differing)
	r.summariseGroup(failed, "did not grow, though the controls did.")
	r.summariseGroup(patchy, "grew in only some of the wells.")
	r.summariseGroup(neither, "did not grow, and nor did the controls.")
	r.summariseAlike(alike, contrasts)
	if len(rest) == len(contrasts[0].Comparisons) {
		r.summariseExtremeConditions(s)
	}
	r.summariseGroup(rest, "could not be tested against "+controlsOf(rest)+", "+
		"for lack of replicates that can be compared.")
}

func (s *Replicates) verdicts(contrasts []Contrast) []verdict {
	hasGrown := func(well int) bool { return s.Design.Traits[well].Flags&(growth.NoGrowth|growth.Clear) == 0 }
	shareOf := map[int]float64{} // by the first of the wells, since a screen's conditions share their controls
	grownShare := func(wells []int) float64 {
		if _, isKnown := shareOf[wells[0]]; !isKnown {
			shareOf[wells[0]] = float64(slice.Count(wells, hasGrown)) / float64(len(wells))
		}
		return shareOf[wells[0]]
	}
	var verdicts []verdict
	for row, names := range s.ComparisonNames() {
		comparison := contrasts[0].Comparisons[row]
		verdicts = append(verdicts, verdict{
			row:           row,
			names:         names,
			tested:        slice.Keep(contrasts, func(c Contrast) bool { return c.Comparisons[row].IsTested() }),
			differing:     slice.Keep(contrasts, func(c Contrast) bool { return c.Comparisons[row].Differs() }),
			grown:         grownShare(comparison.Wells),
			controlsGrown: grownShare(comparison.Controls),
		})
	}
	return verdicts
}

// summariseGroup ends a sentence about some conditions, if there are any.
func (r *run) summariseGroup(verdicts []verdict, predicate string) {
	if len(verdicts) == 1 {
		r.summarise("%s %s", verdicts[0].names.whole(), predicate)
	} else if len(verdicts) > 1 {
		r.summarise("%d conditions (%s) %s", len(verdicts), listVerdicts(verdicts), predicate)
	}
}

func listVerdicts(verdicts []verdict) string {
	return text.And(slice.Map(verdicts, func(v verdict) string { return v.names.brief() }), mostNamed)
}

// summariseDifferences words the largest difference in each trait, and then the next largest, as far as there is room.
func (r *run) summariseDifferences(differing []verdict) {
	slices.SortStableFunc(differing, verdict.compare)
	byTrait := slice.Group(differing, func(v verdict) int { return headlineRank(v.differing[0].Measure) })
	var largest, others []verdict
	for _, ofTrait := range byTrait {
		largest, others = append(largest, ofTrait[0]), append(others, ofTrait[1:]...)
	}
	ordered := slices.Concat(largest, others)
	worded := slice.First(ordered, mostNamed)
	slices.SortStableFunc(worded, verdict.compare)
	for _, v := range worded {
		r.summarise("%s", r.describeDifference(v))
	}
	if more := ordered[len(worded):]; len(more) > 0 {
		r.summarise("%s %s too: %s.", text.Count(len(more), "more condition"), text.Agree(len(more), "differs", "differ"),
			listVerdicts(more))
	}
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

// summariseAlike names the traits that were tested in all of some conditions that do not differ, and then the rest.
func (r *run) summariseAlike(alike []verdict, contrasts []Contrast) {
	var tested, untested []string
	for _, contrast := range contrasts {
		if slices.ContainsFunc(alike, func(v verdict) bool { return !contrast.Comparisons[v.row].IsTested() }) {
			untested = append(untested, traitInSentence(contrast.Measure.Trait))
		} else {
			tested = append(tested, traitInSentence(contrast.Measure.Trait))
		}
	}
	traits := cmp.Or(strings.Replace(text.And(tested, len(tested)), " and ", " or ", 1), "the traits that were tested")
	verb := text.Agree(len(alike), "shows", "show")
	predicate := verb + " no clear difference from " + controlsOf(alike) + " in " + traits + "."
	if len(untested) > 0 {
		ending := text.Agree(len(alike), ".", " in all of them.")
		predicate += " The " + text.And(untested, len(untested)) + " could not be tested" + ending
	}
	r.summariseGroup(alike, predicate)
}

// controlsOf names the control that some conditions share.
func controlsOf(verdicts []verdict) string {
	_, controls := slice.Codes(slice.Map(verdicts, func(v verdict) string { return v.names.controlInSentence() }))
	if len(controls) != 1 {
		return "their controls"
	}
	return controls[0]
}
