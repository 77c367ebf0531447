package mic

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/slice"
)

// Series is a series of twofold dilutions. A step counts doublings from its origin.
type Series struct {
	// Origin is the log2 of step 0. It is 0 for the usual 0.5, 1, 2, and not for 12.5, 25, 50.
	Origin float64 `json:"origin"`
	// IsLog is set if the values were written as log2 already.
	IsLog bool `json:"is_log,omitempty"`
}

// MostSteps is far past any dilution, on either side of step 0.
const MostSteps = 30

// rounding is how far, in steps, a value may lie from its dilution. Labs write 0.06 for 1/16, and 0.015 for 1/64.
const rounding = 0.1

// Step returns the step of a value. It is whole for one of the series' dilutions, however that was rounded.
func (s Series) Step(value float64) float64 {
	if s.IsLog {
		return value
	}
	step := math.Log2(value) - s.Origin
	if whole := math.Round(step); math.Abs(step-whole) <= rounding {
		return whole
	}
	return step
}

// Value undoes Step.
func (s Series) Value(step float64) float64 {
	if s.IsLog {
		return step
	}
	return math.Exp2(step + s.Origin)
}

// Dilution rounds a step up to a whole one, as is the rule for the values between them on a gradient strip.
func Dilution(step float64) float64 {
	const nearlyWhole = 0.25               // A mean of repeats can lie just above a dilution.
	return math.Ceil(step-nearlyWhole) + 0 // The sum turns a negative zero into 0.
}

func (s Series) isTwofold(r Result) bool {
	step := s.Step(r.Value)
	return step == math.Round(step)
}

// IsOnStrip reports whether a value is on a gradient strip, which has 1.5 times each dilution too.
func (s Series) IsOnStrip(r Result) bool {
	return s.isTwofold(r) || s.isTwofold(Result{Value: r.Value / 1.5})
}

// Hint is what a column's name says of its values.
type Hint struct {
	// SaysMIC is set by a word such as MIC, SaysDrug by a drug's name, and SaysLog by log2.
	SaysMIC  bool
	SaysDrug bool
	SaysLog  bool
	// SaysOther is set by another measure, such as a yield or a zone.
	SaysOther bool
}

// Recognise returns the series of some results, if they are of a dilution test. There must be one at least.
func Recognise(results []Result, hint Hint) (s Series, isDilutions bool) {
	const (
		// With a bound or a pair among them, or under a name that says so, a few odd values are no doubt.
		mostOnSeries = 0.9
		// Bare numbers must show it by themselves. Counts such as 1, 2, 3, 4, 6 are all on a strip, but span too little.
		allOnSeries  = 0.98
		twofoldSpan  = 3
		stripSpan    = 5
		fewestValues = 3
		half         = 0.5
	)
	share := func(test func(Result) bool) float64 {
		return float64(slice.Count(results, test)) / float64(len(results))
	}
	if hint.SaysOther {
		return Series{}, false
	}
	if series, isCoded := withCodes(results, hint); isCoded {
		return series, true
	}
	isWhole := func(r Result) bool { return r.Value == math.Round(r.Value) }
	if hint.SaysLog || looksLogged(results) {
		return Series{IsLog: true}, hint.SaysMIC && share(isWhole) == 1
	}

	own := seriesOfCommonest(results)
	if share(own.isTwofold) > share(s.isTwofold) && share(own.isTwofold) > mostOnSeries {
		s = own
	}
	values := slice.SortedDistinct(slice.Map(results, func(r Result) float64 { return r.Value }))
	span := s.Step(slices.Max(values)) - s.Step(values[0])
	switch {
	case share(func(r Result) bool { return r.isMarked }) > 0:
		return s, hint.SaysMIC || share(s.IsOnStrip) >= mostOnSeries
	case hint.SaysMIC:
		// A 0 or a −1 among dilutions is a code for something else, which the reader must be asked about.
		return s, values[0] > 0 || share(s.IsOnStrip) > half
	case values[0] <= 0:
		return s, false
	case share(s.isTwofold) >= allOnSeries:
		return s, span >= twofoldSpan && len(values) >= fewestValues || hint.SaysDrug && values[0] != 1
	}
	return s, share(s.IsOnStrip) >= allOnSeries && span >= stripSpan
}

// withCodes returns the series of a drug's results whose positive values are dilutions by themselves. Any 0 or −1 among
// those is no logarithm, but a code for something else, which the reader must be asked about.
func withCodes(results []Result, hint Hint) (s Series, isCoded bool) {
	// Under a drug's name alone, commoner zeros than one in so many may be a count or a dose.
	const codeOneIn = 10
	var positive []Result
	for _, r := range results {
		if r.Value > 0 {
			positive = append(positive, Result{Value: r.Value})
		}
	}
	codes := len(results) - len(positive)
	mayHaveCodes := hint.SaysMIC || hint.SaysDrug && codes*codeOneIn <= len(results)
	if hint.SaysLog || !mayHaveCodes || codes == 0 || len(positive) == 0 {
		return Series{}, false
	}
	return Recognise(positive, Hint{})
}

// looksLogged reports whether some values are negative, and more than one code for a missing value could explain.
func looksLogged(results []Result) bool {
	values := slice.SortedDistinct(slice.Map(results, func(r Result) float64 { return r.Value }))
	return len(values) > 1 && values[0] < 0 && values[1] <= 0
}

// seriesOfCommonest returns the series that holds the commonest value.
func seriesOfCommonest(results []Result) Series {
	alike := slice.Group(results, func(r Result) float64 { return r.Value })
	commonest := slices.MaxFunc(alike, func(a, b []Result) int { return len(a) - len(b) })[0]
	if commonest.Value <= 0 {
		return Series{}
	}
	origin := math.Log2(commonest.Value)
	return Series{Origin: origin - math.Floor(origin)}
}

// Bound says on which side of its step a true value may lie.
type Bound int

// The bounds.
const (
	OrLess Bound = iota - 1
	Exactly
	OrMore
)

// Reading is a result in steps. The ">16" of a panel is the step of 32, OrMore.
type Reading struct {
	Step  float64 `json:"step"`
	Bound Bound   `json:"bound"`
}

// IsBound reports whether the true value may lie past the step.
func (r Reading) IsBound() bool { return r.Bound != Exactly }

// Readings returns the reading of each of one column's results.
func (s Series) Readings(results []Result) []Reading {
	isRead := map[float64]bool{}
	for _, r := range results {
		if r.Sign == Equal {
			isRead[s.Step(r.Value)] = true
		}
	}
	return slice.Map(results, func(r Result) Reading {
		step := s.Step(r.Value)
		switch {
		case r.Sign == Above:
			return Reading{Step: math.Floor(step) + 1, Bound: OrMore}
		case r.Sign == AtLeast:
			return Reading{Step: step, Bound: OrMore}
		case r.Sign == Below && isRead[step]:
			return Reading{Step: math.Ceil(step) - 1, Bound: OrLess}
		case r.Sign == Below, r.Sign == AtMost: // Many labs write <4 for no growth at 4, their lowest dilution.
			return Reading{Step: step, Bound: OrLess}
		}
		return Reading{Step: step}
	})
}
