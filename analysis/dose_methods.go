package analysis

import (
	"fmt"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/assay"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
)

// describeDoses takes the kind that the user asked for.
func (r *run) describeDoses(d *Doses, asked assay.Kind) {
	for _, kind := range []assay.Kind{assay.Nutrient, assay.Inducer, assay.Phage} {
		if d.Has(kind) && asked == assay.AutoKind {
			r.Notes.Assumef(code.KindOfAgent, "The doses are taken to be of %s, which has no MIC. For a drug, give %v.",
				withArticle(kind.String()), option.Agent.Set(assay.Drug.String()))
		}
	}
	anyHas := func(has func(*assay.Series) bool) bool { return slices.ContainsFunc(d.Series, has) }
	response := traitInSentence(d.Trait)
	if d.Has(assay.Drug) {
		r.describeMICs(d)
	}
	if d.Has(assay.Drug) || anyHas(func(s *assay.Series) bool { return s.Fit != nil }) {
		r.describe("The IC50 is where a four-parameter logistic fit of the %s falls to half its top, "+
			"with a 95%% profile interval that allows for unequal errors.", response)
	}
	if anyHas(func(s *assay.Series) bool { return s.Induction != nil }) {
		r.describe("The EC50 is the midpoint of a four-parameter logistic fit of the %s, with a 95%% profile interval "+
			"that allows for unequal errors. The fold change is that curve's top over the mean at dose 0.", response)
	}
	if anyHas(func(s *assay.Series) bool { return s.Monod != nil }) {
		r.describe("Monod's equation was fitted to the growth rates by least squares, with 95%% profile intervals. " +
			"Where yields were in proportion to the doses, each rate was set against the nutrient that was left when it " +
			"was measured. Haldane's term for inhibition was added if an F-test gave P < 0.01 and the rate fell by 10%%.")
	}
	if d.Has(assay.Phage) {
		r.describe("The local virulence is the share of the untreated culture's area under the curve that is lost, up to " +
			"the time when that culture stopped growing. The virulence index is its mean over the logarithm of the " +
			"multiplicity of infection.")
	}
}

func (r *run) describeMICs(d *Doses) {
	measure, baseline := "rise", "start"
	if d.Design.IsEndpoint() {
		measure, baseline = "final density", "background"
	}
	when := "at the last reading"
	if d.Design.Hours > 0 {
		when = fmt.Sprintf("at %.3g h", d.Design.Hours)
	}
	growing := fmt.Sprintf("%.3g%% of the untreated control's %s", 100*d.Threshold, measure)
	if !math.IsInf(d.Visible, 0) {
		growing += fmt.Sprintf(" or by %g OD", d.Visible)
	}
	r.Notes.Assumef(code.GrowthThreshold,
		"A well has grown if,%s %s, it stands above its %s by %s. "+
			"The IC50 is the dose that halves the %s.",
		r.curves.inChannel(d.Design.Set.Channels[0]), when, baseline, growing, traitInSentence(d.Trait))
	r.describe("The MIC is the median, over replicates, of the lowest dose from which on no well stood "+
		"above its %s, %s, by %s.", baseline, when, growing)
}
