package analysis

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// ScreenOptions are the options of RunScreen.
type ScreenOptions struct {
	Execution  Execution
	Reading    Reading
	Background growth.Correction
	Measuring  Measuring
	// Design says which of the layout's columns make up a condition, and which an independent repeat.
	Design assay.Options
	// Control selects the negative control, or the wild type. It must be given.
	Control []curve.Condition
	// Response is the trait that is compared.
	Response assay.Response
	// Expressing names any reporter whose level is the response. Of two, it is their ratio.
	Expressing Expressing
	// FDR is the false discovery rate. The default is assay.DefaultFDR.
	FDR float64
}

// Screen is the section of a Result with each condition's call.
type Screen struct {
	*assay.Screen
	// Design has the wells that the entries' indices refer to.
	Design *assay.Design
	// Trait describes the response.
	Trait growth.Trait
	// IsOfSubstrates is set if the control lacks a nutrient that the conditions offer, so that more growth means its use.
	IsOfSubstrates bool
}

// RunScreen calls each of many conditions against a control, at a false discovery rate, and ranks the hits.
// It fills Screen and Growth, and Reporters if the response is a reporter's.
func RunScreen(ctx context.Context, in Experiment, o ScreenOptions) (*Result, error) {
	r, err := beginWithSignals(ctx, in, o.Execution, o.Reading, o.Expressing)
	if err != nil {
		return nil, err
	}
	response, err := r.measureResponse(ctx, responsePlan{
		background: o.Background,
		measuring:  o.Measuring,
		design:     o.Design,
		expressing: o.Expressing,
		response:   o.Response,
	})
	if err != nil {
		return nil, err
	}
	if response.isOfSize() {
		r.dropWarningsOfRates()
	}
	design := r.Growth.Channels[0].Design
	if len(design.Conditions) == 0 {
		return nil, r.needsLayout(option.Control)
	}
	screen, err := design.Screen(assay.ScreenOptions{
		Control:  o.Control,
		Response: response.response,
		Values:   response.ofReporter,
		FDR:      o.FDR,
	})
	if err != nil {
		return nil, r.failed(err)
	}
	r.Screen = &Screen{Screen: screen, Design: design, Trait: response.trait}
	risesWithUse := response.trait.Direction == growth.HigherIsFitter && !response.trait.IsExpression
	r.Screen.IsOfSubstrates = risesWithUse && lacksSubstrate(o.Control)
	r.warnOfUncompared(design, screen.WithoutControl)
	r.describeScreen(r.Screen)
	r.summariseScreen(r.Screen)
	r.addTable("screen.csv", r.Screen.writeCalls)
	r.lap("screen")
	return r.finish(), nil
}

// These match the text.Key of a column of nutrients, and of the value that stands for none of them.
var (
	substrateColumn = regexp.MustCompile(`substrate|carbon|nitrogen|sugar|nutrient|source`)
	noSubstrate     = regexp.MustCompile(`^neg|^no(ne|[cn]$|carbon|nitrogen|sub|sugar|nutri)|water|h2o|^(control|a0?1)$`)
)

// lacksSubstrate reports whether the marks of the controls say that they have no substrate.
func lacksSubstrate(marks []curve.Condition) bool {
	return slices.ContainsFunc(marks, func(mark curve.Condition) bool {
		isOfSubstrates := substrateColumn.MatchString(text.Key(mark.Column))
		return isOfSubstrates && !mark.Not && noSubstrate.MatchString(text.Key(mark.Value))
	})
}

// Word names a call in tables.
func (s *Screen) Word(call assay.Call) string {
	if s.IsOfSubstrates {
		return [...]string{"untested", "inhibits", "not used", "used"}[call]
	}
	return [...]string{"untested", "lower", "no difference", "higher"}[call]
}

// Called returns the entries that have a call, in their order.
func (s *Screen) Called(call assay.Call) []assay.ScreenEntry {
	return slice.Keep(s.Entries, func(e assay.ScreenEntry) bool { return e.Call == call })
}

func (r *run) describeScreen(s *Screen) {
	r.describeReplicates(s.Design)
	r.describe("Each condition's %s was compared with its control's by a two-sided t-test, paired by repeat where it "+
		"has several. Variances from two or three values were moderated across conditions (Smyth 2004). Hits were called "+
		"at a false discovery rate of %s, by Benjamini and Hochberg's method.",
		traitInSentence(s.Trait), phrase.Percent(s.FDR))
	for source, basis := range []string{
		assay.OtherReplicates: "the scatter between the replicated wells",
		assay.Bulk:            "the scatter of the conditions that lie close together, near the control",
	} {
		isJudged := func(e assay.ScreenEntry) bool { return e.Source == assay.ErrorSource(source) && e.IsTested() }
		if basis != "" && slices.ContainsFunc(s.Entries, isJudged) {
			const method = "The error of a single well was taken from %s."
			r.describe(method, basis)
			r.Notes.Assumef(code.SingleWells, method, basis)
		}
	}
	if slices.ContainsFunc(s.Entries, func(e assay.ScreenEntry) bool { return e.IsHit() && e.Basis == assay.Wells }) {
		r.Notes.Warnf(code.OnePlateOnly,
			"Some hits rest on the wells of one plate. Repeat them on another day to confirm them.")
	}
}

func (r *run) summariseScreen(s *Screen) {
	noun := "condition"
	if s.IsOfSubstrates {
		noun = "substrate"
	}
	r.Title = "Screen of " + text.Count(len(s.Entries), noun)
	trait := traitInSentence(s.Trait)
	higher, lower, untested := s.Called(assay.Higher), s.Called(assay.Lower), s.Called(assay.Untested)
	tested := len(s.Entries) - len(untested)
	rate := "at a false discovery rate of " + phrase.Percent(s.FDR)
	switch {
	case tested == 0:
	case s.IsOfSubstrates:
		r.summarise("%d of %s %s used, %s.",
			len(higher), text.Count(tested, noun), text.Agree(len(higher), "is", "are"), rate)
	default:
		hits := len(higher) + len(lower)
		r.summarise("%d of %s %s from the control in %s, %s.",
			hits, text.Count(tested, noun), text.Agree(hits, "differs", "differ"), trait, rate)
	}
	for _, hits := range [][]assay.ScreenEntry{higher, lower} {
		if len(hits) > 0 {
			r.summarise("The %s is %s than the control's for %s.", trait,
				directionOf(s.Trait, hits[0].Call == assay.Higher), text.And(slice.Map(hits, r.describeHit), mostNamed))
		}
	}
	if len(untested) > 0 {
		labels := slice.Map(untested, func(e assay.ScreenEntry) string { return e.Label })
		r.summarise("%s (%s) could not be tested, for lack of a value, of replicates, or of a control on the same plate.",
			text.Count(len(untested), "condition"), text.And(labels, mostNamed))
	}
	if len(s.Entries) == 0 {
		r.summarise("No condition has a control to be compared with.")
	}
	r.Details = append(r.Details, r.growthOverviews()...)
}

// describeHit names a hit, with its ratio to the control if that means anything.
func (r *run) describeHit(e assay.ScreenEntry) string {
	if ratio := r.Screen.RatioOf(e); ratio > 0 {
		return fmt.Sprintf("%s (%s times)", e.Label, phrase.Number(ratio))
	}
	return e.Label
}

// RatioOf returns an entry's mean over its control's, or NaN if the control did not grow and so is only noise.
func (s *Screen) RatioOf(e assay.ScreenEntry) float64 {
	grew := func(well int) bool { return s.Design.Traits[well].Flags&growth.NoGrowth == 0 }
	if e.ControlMean <= 0 || !slices.ContainsFunc(e.Controls, grew) {
		return math.NaN()
	}
	return e.Ratio
}

func (s *Screen) writeCalls(out *csvWriter) {
	out.header("rank", "call", "trait")
	out.estimateHeader("difference")
	out.header("ratio", "control_mean", "p", "q", "n", "n_control", "basis")
	out.layoutHeader(s.Design.Columns)
	out.endRow()

	for k, e := range s.Entries {
		if e.IsHit() {
			out.counts(k + 1)
		} else {
			out.empty(1)
		}
		out.text(s.Word(e.Call), s.Response.String())
		out.estimates(e.Difference)
		out.numbers(s.RatioOf(e), e.ControlMean, e.P, e.FDR)
		out.counts(e.N, e.ControlN)
		out.text(e.Basis.String())
		out.text(e.Values...)
		out.endRow()
	}
}
