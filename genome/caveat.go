package genome

import (
	"cmp"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/text"
)

// unvalidatedCaveat is a model's only caveat until validation replaces it.
const unvalidatedCaveat = "The model was not validated, so nothing shows how well it predicts."

func warnNoLineagesHeldOut(notes *curve.Notes) {
	notes.Warnf(code.LineagesUntested,
		"No lineages were held out, so the scores hold only for close relatives of these strains.")
}

// setCaveats has a new model remember what validation found against it.
func (m *Model) setCaveats(caveats curve.Notes) {
	m.parts.Caveats = nil
	if len(caveats) > 0 { // a model's file has null, and not an empty list
		m.parts.Caveats = caveat.Texts(caveats)
	}
}

// addCaveats says which traits the model cannot predict, and where the scores have limits. It needs Comparisons.
func (e *Evaluation) addCaveats(s *Study) {
	random, lineage := e.Find(Chosen, Random), e.Find(Chosen, Lineage)
	var unpredicted, onlyForRelatives, pooled, partlyHeldOut []string
	for t, trait := range s.Traits {
		// Without held-out lineages, the random score stands in, and so adds no doubts.
		forStrains, forLineages := random.Scores[t], cmp.Or(lineage, random).Scores[t]
		switch {
		case !forStrains.BeatsChance():
			unpredicted = append(unpredicted, trait.Name)
		case !forLineages.BeatsChance():
			onlyForRelatives = append(onlyForRelatives, trait.Name)
		}
		if forStrains.Pooled || forLineages.Pooled {
			pooled = append(pooled, trait.Name)
		}
		if forLineages.Strains < forStrains.Strains {
			partlyHeldOut = append(partlyHeldOut, trait.Name)
		}
	}

	var caveats curve.Notes
	if lineage == nil {
		warnNoLineagesHeldOut(&caveats)
	}
	if len(unpredicted) > 0 {
		caveats.Warnf(code.UnpredictedTraits,
			"Nothing shows that the model predicts these traits better than chance: %s.", text.List(unpredicted))
	}
	if len(onlyForRelatives) > 0 {
		caveats.Warnf(code.UnpredictedTraits,
			"Nothing shows that these traits can be predicted for new lineages: %s.", text.List(onlyForRelatives))
	}
	e.Model.setCaveats(caveats)
	e.Notes.Add(caveats...)

	if len(pooled) > 0 {
		e.Notes.Assumef(code.FoldsPooled, "Where a fold's values are too few or all alike, "+
			"ρ and AUC are over all the folds at once, which errs low: %s.", text.List(pooled))
	}
	if len(partlyHeldOut) > 0 {
		e.Notes.Warnf(code.LineagesUntested,
			"Some lineages could not be held out, since the others have too few values of %s.",
			text.List(partlyHeldOut))
	}
}

// addCaveats says where the model does no better than the mean curve. It needs Held curves.
func (e *CurveEvaluation) addCaveats() {
	var caveats curve.Notes
	if len(e.Held) == 1 {
		warnNoLineagesHeldOut(&caveats)
	}
	for _, held := range e.Held {
		var poor []string
		for c, channel := range held.Channels() {
			if gains := held.Scores[c].Gain.Low > 0; !gains {
				poor = append(poor, channel)
			}
		}
		if len(poor) > 0 {
			caveats.Warnf(code.UnpredictedTraits, "Nothing shows that the model beats the mean curve %s, in %s.",
				held.Validation.Question(), curve.NameChannels(poor...))
		}
	}
	e.Model.setCaveats(caveats)
	e.Notes.Add(caveats...)
}
