// Package learn holds what the learners share: how curves become their input, how samples are held
// out, and the form of a score.
package learn

import (
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/allowed"
)

// Selection says which samples of a set to use, and what to subtract from them. Blanks are never used.
type Selection struct {
	// Where keeps the samples that match, as Set.Match reads it. The background comes from them all.
	Where []curve.Condition
	// Background is subtracted from the optical densities. With Auto, a trained model does as it did in
	// training. A new one subtracts nothing for Derivative, the blanks if there are any for Raw, and the
	// blanks or an estimate for Log.
	Background growth.Correction
}

// Input says how the set's curves become one row of numbers for each sample. All its channels are used.
type Input struct {
	Selection
	// Transform defaults to Derivative.
	Transform *curve.Transform
	// Floor is what lower readings are raised to before the logarithm. By default it is 2% of a
	// high-yielding curve's peak.
	Floor float64
	// Interval is the hours between points. By default it is the curves' coarsest, or the multiple of
	// that which gives at most 300 points.
	Interval float64
	// Join names a layout column of conditions. Wells that differ in it alone become one sample, with
	// channels for each condition.
	Join string
}

// Scheme is a way to hold samples out.
type Scheme int

// The schemes.
const (
	// Grouped keeps related samples, such as the replicates of an isolate, on one side of each split.
	Grouped Scheme = iota
	// Random ignores how samples are related, which inflates scores where they are.
	Random
	// None gives no scores.
	None
)

// String returns the name by which a user gives the scheme.
func (s Scheme) String() string { return [...]string{"grouped", "random", "none"}[s] }

// Check returns an error if the scheme is unknown.
func (s Scheme) Check() error { return allowed.OneOf(option.Validate, s, Grouped, Random, None) }

// Validation says how scores are to be measured.
type Validation struct {
	Scheme Scheme
	// Group names the layout column whose values are held out whole. By default the layout decides.
	Group string
}

// Split describes how scores were measured.
type Split struct {
	// Question is what the scores hold for, such as "new isolates".
	Question string `json:"question"`
	// Groups says what was held out whole.
	Groups string `json:"groups"`
	// Count is how many such groups there are.
	Count int `json:"count"`
	// Folds is the number of splits that were scored.
	Folds int `json:"folds"`
	// Inflated is set when related samples lay on both sides of a split.
	Inflated bool `json:"inflated"`
}

// Estimate is a score and its 95% interval, which allows for the groups but not for a change of
// training set.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Progress is called at the start of each long stage. It returns the function that is then called,
// from any goroutine, with each amount of the total that gets done.
type Progress func(stage string, total int) func(done int)

// Stage announces a stage of so much work, and returns the function that reports its progress. It may be called on nil.
func (p Progress) Stage(name string, total int) func(done int) {
	if p == nil {
		return func(int) {}
	}
	return p(name, total)
}
