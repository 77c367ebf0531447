package genome

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/auxo-bio/auxo/genome/internal/covariate"
	"github.com/auxo-bio/auxo/genome/internal/drug"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// MaxTraits is the most that a study can have.
	MaxTraits = 1000
	// FewestStrains is how many must have a value of a trait, which leaves two for each fold.
	FewestStrains = 10
)

// Trait is a measurement of each of a study's strains.
type Trait struct {
	Name string `json:"name"`
	// Classes has the names of 0 and 1 for a trait of two classes, and is otherwise nil.
	Classes []string `json:"classes,omitempty"`
	// Values is NaN for a strain that has none. An MIC of ">16" is 32, with a Bound.
	Values []float64 `json:"-"`
	// SD is nil unless standard deviations were given, and is NaN for a strain that has none.
	SD []float64 `json:"-"`

	// panel is nil unless the values are MICs, and readings then has them in dilutions.
	panel    *mic.Panel
	readings []mic.Reading
	// intermediate is nil, or marks the strains whose class is I. Their value is 0.
	intermediate []bool
	// labels is nil, or has the S, I and R that the table gives beside the MICs.
	labels *Trait
	// tests are the wells or tests behind the values.
	tests tests
}

// tests are the rows of a table that have a value of one trait.
type tests struct {
	rows     []int
	strainOf []int
	// values are on the scale that is learnt.
	values []float64
	// covariates is nil if there are none to allow for.
	covariates *covariate.Table
}

func (ts *tests) add(row, strain int, value float64) {
	if !math.IsNaN(value) {
		ts.rows = append(ts.rows, row)
		ts.strainOf = append(ts.strainOf, strain)
		ts.values = append(ts.values, value)
	}
}

// isNumber reports whether the trait is neither classes nor MICs.
func (t Trait) isNumber() bool { return t.Classes == nil && !t.IsMIC() }

// IsLabels reports whether the trait's classes are susceptible and resistant.
func (t Trait) IsLabels() bool {
	return t.Classes != nil && slices.ContainsFunc(t.Classes, susceptibility.isWord)
}

// isSusceptibility reports whether the trait is the result of a susceptibility test.
func (t Trait) isSusceptibility() bool { return t.IsMIC() || t.IsLabels() }

// Label returns the call that a strain's class stands for, in a trait of two classes.
func (t Trait) Label(strain int) Call {
	if t.intermediate != nil && t.intermediate[strain] {
		return Intermediate
	}
	return CallOf(t.Values[strain])
}

// Measure names the score that Score.Skill gives for the trait.
func (t Trait) Measure() string {
	if t.Classes != nil {
		return "AUC"
	}
	return "ρ"
}

// target returns what a model learns of the trait, without any offsets.
func (t Trait) target() polygenic.Target {
	target := polygenic.Target{Values: t.scaled().Values, Binary: t.Classes != nil}
	if t.IsMIC() {
		hasBound := func(b mic.Bound) []bool {
			return slice.Map(t.readings, func(r mic.Reading) bool { return r.Bound == b })
		}
		target.Panel = &polygenic.Panel{
			Lowest:  t.panel.Lowest.Step,
			Highest: t.panel.Highest.Step,
			AtMost:  hasBound(mic.OrLess),
			AtLeast: hasBound(mic.OrMore),
		}
	}
	return target
}

// measured returns the strains that have a value.
func (t Trait) measured() []int { return stats.Known(t.Values) }

// drug returns the drug in the trait's name, or "".
func (t Trait) drug() string { return conditionOf(t.Name).drug }

// drugKey is the same for all the ways to write the drug in the trait's name.
func (t Trait) drugKey() string { return drug.Key(t.drug()) }

// flaw says why a trait cannot be learnt, or is empty if it can.
func (t Trait) flaw() string {
	// A trait must have more strains than this outside its commonest value, or there is nothing to generalise from.
	const exceptions = 2
	values := slices.Sorted(slices.Values(stats.WithoutNaN(t.scaled().Values)))
	last := len(values) - 1
	switch {
	case len(values) < FewestStrains:
		return fmt.Sprintf("has values for %s, and needs %d", text.Count(len(values), "strain"), FewestStrains)
	case values[0] == values[last] && slices.Contains(t.intermediate, true):
		return "has no resistant strain"
	case values[0] == values[last-exceptions] || values[exceptions] == values[last]:
		return "is the same in all the strains, or all but one or two"
	}
	return ""
}

// noiseCeiling is the paper's: the mean ρ between the values and draws from normal distributions about them.
// It is NaN if too few strains have a standard deviation.
func (t Trait) noiseCeiling(seed uint64) float64 {
	const draws = 100
	strains := slice.Keep(stats.Known(t.SD), func(strain int) bool { return !math.IsNaN(t.Values[strain]) })
	if len(strains) < FewestStrains {
		return math.NaN()
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	rhos := make([]float64, draws)
	for draw := range rhos {
		noisy := make([]float64, len(strains))
		for i, strain := range strains {
			noisy[i] = t.Values[strain] + t.SD[strain]*rng.NormFloat64()
		}
		rhos[draw] = validate.Spearman(slice.Pick(t.Values, strains), noisy)
	}
	return stats.Mean(rhos)
}
