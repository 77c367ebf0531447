package assay

import (
	"math"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Response is the trait that a dose series or a screen goes by. Responses lists those that have no constant here.
type Response int

// The responses of growth that are used most, and those of a reporter.
const (
	// Area is the area under the curve, above the starting density.
	Area Response = iota
	// Final is the density at the end of the run, above the starting density.
	Final
	// Yield is the highest reading, above the starting density.
	Yield
	// Rate is the maximum specific growth rate, and 0 for a culture that did not grow.
	Rate
	// Level is a reporter's signal per density in mid-exponential phase, and FinalLevel that at the end.
	Level
	FinalLevel
	// Activity is its rate of synthesis per density in mid-exponential phase.
	Activity

	// firstOtherTrait is the first of the responses that are rows of otherTraits.
	firstOtherTrait
)

var responseNames = [...]string{"area", "final", "yield", "rate", "level_mid", "level_final", "activity_mid"}

// These match the end of a trait's name that gives its unit, and that which gives its time.
var (
	unitEnding = regexp.MustCompile(`(_per)?_h$`)
	timeEnding = regexp.MustCompile(`_[\d.]+h$`)
)

// rateTrait is the name in growth.TraitTable of the trait that Rate stands for.
const rateTrait = "growth_rate_per_h"

// otherTraits returns the traits of a curve that have no constant. It takes the time of the set-time yield.
func otherTraits(yieldAt float64) []growth.Trait {
	return slice.Keep(growth.TraitTable(yieldAt), func(t growth.Trait) bool {
		return t.Name != rateTrait && t.Name != Yield.String()
	})
}

// Responses returns every Response: the constants, and then each other trait of growth.TraitTable.
func Responses() []Response {
	count := int(firstOtherTrait) + len(otherTraits(growth.DefaultYieldAt))
	return slice.Map(slice.Indices(count), func(i int) Response { return Response(i) })
}

func (r Response) String() string {
	if r < firstOtherTrait {
		return responseNames[r]
	}
	column := otherTraits(growth.DefaultYieldAt)[r-firstOtherTrait].Name
	return timeEnding.ReplaceAllString(unitEnding.ReplaceAllString(column, ""), "")
}

// ResponseNamed returns the response that has a name, or whose column in traits.csv has. The yield at a set time
// goes only by yield_at, since a Response holds no time.
func ResponseNamed(name string) (response Response, found bool) {
	if text.Key(name) == text.Key(rateTrait) {
		return Rate, true
	}
	all := Responses()
	i := text.Find(slice.Map(all, Response.String), unitEnding.ReplaceAllString(name, ""))
	return all[max(0, i)], i >= 0
}

// IsOfReporter reports whether the response is measured in a reporter's channel.
func (r Response) IsOfReporter() bool {
	return slices.Contains([]Response{Level, FinalLevel, Activity}, r)
}

// isGrowth reports whether the response says how much or how fast a culture grew.
func (r Response) isGrowth() bool { return r <= Rate }

// Trait describes a response that is not a reporter's. It takes the time of the set-time yield, in hours.
func (r Response) Trait(yieldAt float64) growth.Trait {
	named := func(name string) growth.Trait {
		trait, _ := growth.TraitNamed(name)
		return trait
	}
	switch r {
	case Area:
		area := named("auc").WithValue(func(t growth.Traits) float64 { return t.NetArea })
		area.Label = "Area under the curve"
		return area
	case Final:
		return named("final_od").WithValue(func(t growth.Traits) float64 { return t.Final })
	case Yield:
		return named(Yield.String())
	case Rate:
		return named(rateTrait).WithValue(rateOrZero)
	default:
		return otherTraits(yieldAt)[r-firstOtherTrait]
	}
}

func rateOrZero(t growth.Traits) float64 {
	if t.Flags&growth.NoGrowth != 0 {
		return 0
	}
	if math.IsNaN(t.Rate) {
		return t.RateRange.Rough()
	}
	return t.Rate
}

// responseMeasure returns each well's response. It takes the measure of one that is a reporter's.
func (d *Design) responseMeasure(response Response, ofReporter Measure) (Measure, error) {
	if err := allowed.OneOf(option.Response, response, Responses()...); err != nil {
		return Measure{}, err
	}
	if !response.IsOfReporter() {
		return d.MeasureOf(response.Trait(growth.DefaultYieldAt)), nil
	}
	if ofReporter.rangeOf == nil || len(ofReporter.Values) != len(d.Traits) {
		return Measure{}, curve.Errorf(code.MissingOption, "%v needs a reporter; name its channel with %v",
			option.Response.Set(response.String()), option.Signal)
	}
	return ofReporter, nil
}
