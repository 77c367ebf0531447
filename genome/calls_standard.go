package genome

import (
	"cmp"
	"slices"

	"github.com/auxo-bio/auxo/genome/internal/drug"
	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// FewestToCall is how many strains must be resistant, and how many susceptible, for a model to call either.
const FewestToCall = 10

// Basis is what a trait's calls rest on.
type Basis int

// The bases.
const (
	// TwoModes are two normal distributions that are fitted to the predictions of a number.
	TwoModes Basis = iota
	// GivenBreakpoints are the user's.
	GivenBreakpoints
	// GivenLabels are the user's S, I and R.
	GivenLabels
	// GapInMICs is the dilution that parts two populations of the observed MICs.
	GapInMICs
)

func (b Basis) String() string {
	return [...]string{"two modes", "breakpoints", "labels", "gap in the MICs"}[b]
}

// standard says what counts as resistant by one trait. It depends on no model.
type standard struct {
	trait Trait
	// refusal is empty if the trait can give calls.
	refusal   Refusal
	basis     Basis
	direction Direction
	// labels is nil unless the truth is theirs. The truth is nil if neither labels nor breakpoints give it.
	labels *Trait
	truth  []Call
	// cutoffs is nil unless the trait is of MICs.
	cutoffs *cutoffs
}

// standardFor takes the direction that the user gave, if any.
func (s *Study) standardFor(t Trait, given Direction) standard {
	st := standard{trait: t, basis: GivenLabels, direction: Higher, labels: cmp.Or(s.clinicalLabelFor(t), t.labels)}
	if t.IsLabels() {
		st.labels = &t
	}
	if st.labels != nil {
		st.truth = slice.Map(s.everyone(), st.labels.Label)
	}
	switch {
	case t.IsLabels():
		st.refusal = refusalByCount(st.truth)
	case t.Classes != nil:
		return standard{trait: t, refusal: AlreadyClasses}
	case t.IsMIC():
		st.setForMICs(s.breakpoints, given)
	default:
		st.setForNumbers(given)
	}
	return st
}

func refusalByCount(calls []Call) Refusal {
	switch {
	case countOf(calls, Resistant) < FewestToCall:
		return FewResistant
	case countOf(calls, Susceptible) < FewestToCall:
		return FewSusceptible
	}
	return ""
}

// hasEnoughLabels reports whether the labels of the measured strains can show where resistance starts. Labels on most
// of them are taken even if they cannot, since they then show that there is too little to call.
func (st *standard) hasEnoughLabels() bool {
	if st.truth == nil {
		return false
	}
	labels := slice.Pick(st.truth, st.trait.measured())
	return refusalByCount(labels) == "" || 2*countOf(labels, NoCall) < len(labels)
}

func (st *standard) setForNumbers(given Direction) {
	st.direction, st.refusal = resistantDirection(st.trait, given, st.labels != nil)
	switch {
	case st.refusal == NoDrug:
		st.truth = nil
	case st.hasEnoughLabels():
		st.refusal = refusalByCount(slice.Pick(st.truth, st.trait.measured()))
	default:
		st.basis = TwoModes
	}
}

func (st *standard) setForMICs(breakpoints map[string]cutoffs, given Direction) {
	t := st.trait
	readings := slice.Pick(t.readings, t.measured())
	c, isGiven := breakpoints[t.Name]
	switch {
	case isGiven:
		st.basis, st.labels = GivenBreakpoints, nil
		st.truth = slice.Map(t.readings, c.callReading)
	case st.hasEnoughLabels():
		c = cutoffsFromLabels(t, st.truth)
	default:
		st.basis = GapInMICs
		if c, st.refusal = st.cutoffsAtGap(readings, given); st.refusal != "" {
			return
		}
	}
	st.cutoffs = &c
	st.refusal = refusalByCount(slice.Map(readings, c.callReading))
	if isGiven && (c.callReading(t.panel.Lowest) == NoCall || c.callReading(t.panel.Highest) == NoCall) {
		st.refusal = PastPanel
	}
}

// cutoffsAtGap calls the MICs above a gap resistant. Dilutions alone could be a titre, so it takes a drug's name, a
// bound or the user's word to show that there was a drug.
func (st *standard) cutoffsAtGap(readings []mic.Reading, given Direction) (cutoffs, Refusal) {
	t := st.trait
	hasBound := slices.ContainsFunc(readings, mic.Reading.IsBound)
	if !drug.IsMentioned(t.Name) && !hasBound && given == ByName && st.labels == nil {
		return cutoffs{}, NoDrug
	}
	if gap, found := t.panel.Gap(readings); found {
		return cutoffs{Susceptible: gap, Resistant: gap + 1}, ""
	}
	usual := stats.Median(stats.WithoutNaN(t.scaled().Values))
	// One dilution above the usual MIC is within the test's own scatter, and two may be within the wild type's.
	const wildTypeSpread = 2
	raised := slice.Keep(readings, func(r mic.Reading) bool { return r.Step > usual+wildTypeSpread })
	if len(raised) < FewestToCall && t.panel.Read(usual) == t.panel.Lowest {
		return cutoffs{}, FewResistant
	}
	return cutoffs{}, NoGap
}

// resistantDirection returns the given direction or else that of the trait's name, or why neither will do.
// Clinical labels show that a trait is about a drug, though its name may not say so.
func resistantDirection(t Trait, given Direction, isLabelled bool) (Direction, Refusal) {
	named := conditionOf(t.Name)
	switch {
	case given != ByName:
		return given, ""
	case named.control, !drug.IsMentioned(t.Name) && !isLabelled:
		return ByName, NoDrug
	case named.resistant == ByName:
		return ByName, UnknownDirection
	}
	return named.resistant, ""
}
