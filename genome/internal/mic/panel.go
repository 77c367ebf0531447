package mic

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Panel is the range of dilutions that most of some tests could tell apart.
type Panel struct {
	Series
	// Lowest and Highest have whole steps. Each has a bound if results lay past it.
	Lowest  Reading `json:"lowest"`
	Highest Reading `json:"highest"`
}

// NewPanel takes one reading or more.
func NewPanel(s Series, readings []Reading) Panel {
	p := Panel{Series: s, Lowest: endOf(readings, OrLess), Highest: endOf(readings, OrMore)}
	if p.Lowest.Step >= p.Highest.Step { // The bounds are of panels that hardly overlap, so neither speaks for all.
		dilutions := slice.Map(readings, func(r Reading) float64 { return Dilution(r.Step) })
		p.Lowest, p.Highest = Reading{Step: slices.Min(dilutions)}, Reading{Step: slices.Max(dilutions)}
	}
	return p
}

// endOf returns the innermost bound on one side that far more readings have than lie past it. A few strains that were
// tested further do not show what the others would have read there. Without such a bound it is the outermost reading.
func endOf(readings []Reading, side Bound) Reading {
	const farMore = 10
	outward := func(r Reading) float64 { return float64(side) * Dilution(r.Step) }
	levels := slice.SortedDistinct(slice.Map(readings, outward))
	for _, level := range levels {
		bounded := slice.Keep(readings, func(r Reading) bool { return r.Bound == side && outward(r) == level })
		past := slice.Keep(readings, func(r Reading) bool { return outward(r) > level })
		if len(bounded) > farMore*len(past) {
			return Reading{Step: float64(side) * level, Bound: side}
		}
	}
	return Reading{Step: float64(side) * slices.Max(levels)}
}

// IsSound reports whether a panel that was read from a file is one that NewPanel could have made.
func (p Panel) IsSound() bool {
	isSound := func(r Reading) bool { return math.Abs(r.Step) <= MostSteps+1 && r.Bound >= OrLess && r.Bound <= OrMore }
	return isSound(p.Lowest) && isSound(p.Highest) && p.Lowest.Step <= p.Highest.Step
}

// Read returns what the panel would show of a true step.
func (p Panel) Read(step float64) Reading {
	switch dilution := Dilution(step); {
	case dilution <= p.Lowest.Step:
		return p.Lowest
	case dilution >= p.Highest.Step:
		return p.Highest
	default:
		return Reading{Step: dilution}
	}
}

// Agrees reports whether a predicted step is within one dilution of a reading, once both are cut to the panel's range.
// That is essential agreement.
func (p Panel) Agrees(predicted float64, r Reading) bool {
	gap := p.Read(predicted).Step - p.Read(r.Step).Step
	return (gap <= 1 || r.Bound == OrMore) && (gap >= -1 || r.Bound == OrLess)
}

// Gap returns the dilution that parts two populations of readings, if there is one: the deepest valley between two
// peaks.
func (p Panel) Gap(readings []Reading) (step float64, found bool) {
	// A valley must be this much lower than both peaks. The pile past a panel's end makes a lesser one out of any tail.
	const depth = 5
	counts := make([]float64, int(p.Highest.Step-p.Lowest.Step)+1)
	for _, r := range readings {
		counts[int(p.Read(r.Step).Step-p.Lowest.Step)]++
	}
	// Valleys are compared with one more strain in each, so that an empty one beside two strains is no gap.
	var deepest []int
	best := float64(depth)
	for level := 1; level < len(counts)-1; level++ {
		floor := counts[level]
		// A panel may skip a dilution, so a lone empty one shows nothing, unless a bound says that it was tested.
		if isLastTested := level == len(counts)-2 && p.Highest.Bound == OrMore; floor == 0 && !isLastTested {
			floor = min(counts[level-1], counts[level+1])
		}
		ratio := min(slices.Max(counts[:level]), slices.Max(counts[level+1:])) / (floor + 1)
		if ratio > best {
			best, deepest = ratio, nil
		}
		if ratio == best {
			deepest = append(deepest, level)
		}
	}
	if len(deepest) == 0 {
		return 0, false
	}
	return p.Lowest.Step + float64(deepest[len(deepest)/2]), true
}

// IsOpenInside reports whether a reading is a bound well within the panel, as from another that ends sooner.
func (p Panel) IsOpenInside(r Reading) bool {
	return r.Bound == OrLess && r.Step > p.Lowest.Step+1 || r.Bound == OrMore && r.Step < p.Highest.Step-1
}

// Allows reports whether a bound holds of another reading that says more.
func (r Reading) Allows(other Reading) bool {
	isWithin := float64(r.Bound)*(other.Step-r.Step) >= 0 && other.Bound != -r.Bound
	return r.IsBound() && other != r && isWithin
}
