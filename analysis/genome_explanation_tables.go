package analysis

import "strconv"

func (g *GenomeStudy) writeFindings(out *csvWriter) {
	// The pairwise tests are exact, so their P values can be checked against another program's to many digits.
	const exactDigits = 12
	out.header("trait", "rank", "feature", "importance")
	out.header("pairs", "supporting", "opposing", "best_p", "worst_p", "sister_p", "independent_of_lineage")
	out.header("gain", "stability", "frequency", "direction", "effect", "effect_share")
	out.header("known_gene", "known_r", "other_drugs", "annotation")
	findingEvidenceHeader(out)
	out.endRow()

	for t, account := range g.Explanation.Accounts {
		for k, finding := range account.Findings {
			out.text(g.Study.Traits[t].Name)
			out.counts(k + 1)
			out.text(finding.Names())
			out.numbers(finding.Importance)

			out.counts(finding.Pairs, finding.Supporting, finding.Opposing)
			out.numbersTo(exactDigits, finding.BestP, finding.WorstP)
			out.numbers(finding.SisterP)
			out.boolean(finding.Independent)

			out.numbers(finding.Gain, finding.Stability, finding.Frequency)
			out.text(finding.Direction())
			out.numbers(finding.Effect(), finding.Share)

			out.text(finding.Known)
			out.numbers(finding.KnownR)
			out.list(finding.OtherDrugs)
			out.text(finding.Annotation())
			g.writeFindingEvidence(out, t, &finding.Group)
			out.endRow()
		}
	}
}

func (g *GenomeStudy) writeSHAP(out *csvWriter) {
	ranks := 0
	for _, account := range g.Explanation.Accounts {
		ranks = max(ranks, len(account.Findings))
	}
	out.header("strain", "trait", "predicted", "baseline", "other")
	for k := range ranks {
		out.header("rank_" + strconv.Itoa(k+1))
	}
	out.endRow()

	for t, account := range g.Explanation.Accounts {
		for i, strain := range g.Study.Strains {
			out.text(strain, g.Study.Traits[t].Name)
			out.numbers(account.Predicted[i], account.Baseline, account.Other[i])
			for _, finding := range account.Findings {
				out.numbers(finding.SHAP[i])
			}
			out.empty(ranks - len(account.Findings))
			out.endRow()
		}
	}
}

func (g *GenomeStudy) writeEffects(out *csvWriter) {
	out.header("feature", "trait", "series", "dose", "effect", "effect_share", "shap_with", "shap_without")
	out.endRow()

	for _, effect := range g.Explanation.Effects {
		out.text(effect.Gene.Names(), g.Study.Traits[effect.Trait].Name, effect.Series)
		out.numbers(effect.Dose, effect.Effect(), effect.Share, effect.With, effect.Without)
		out.endRow()
	}
}

func (g *GenomeStudy) writeInteractions(out *csvWriter) {
	out.header("trait", "feature", "other", "other_present")
	out.header("strains_with", "strains_without", "shap_effect", "switched_effect")
	out.endRow()

	for _, interaction := range g.Explanation.Interactions {
		out.text(g.Study.Traits[interaction.Trait].Name, interaction.Gene.Names(), interaction.Other.Names())
		out.boolean(interaction.OtherPresent)
		out.counts(interaction.With, interaction.Without)
		out.numbers(interaction.SHAP, interaction.Switched)
		out.endRow()
	}
}

func (g *GenomeStudy) writeAlleles(out *csvWriter) {
	out.header("trait", "rank", "variant", "annotation")
	out.header("strains_with", "strains_without", "strains_uncalled", "difference", "anova_f", "anova_p")
	out.endRow()

	for t, account := range g.Explanation.Accounts {
		for k, finding := range account.Findings {
			for _, allele := range finding.Alleles {
				out.text(g.Study.Traits[t].Name)
				out.counts(k + 1)
				out.text(allele.Name, allele.Annotation)
				out.counts(allele.With, allele.Without, allele.Uncalled)
				out.numbers(allele.Difference, allele.F, allele.P)
				out.endRow()
			}
		}
	}
}
