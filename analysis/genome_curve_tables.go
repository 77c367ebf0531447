package analysis

func (g *GenomeStudy) writeHeldCurves(out *csvWriter) {
	out.header("strain", "channel", "time_h", "validation", "fold", "observed", "predicted", "batch_effect")
	out.endRow()

	for _, held := range g.Curves.Held {
		for i, strain := range g.Study.Strains {
			for c, channel := range held.Channels() {
				observed := g.Study.Curves.Series(i, c)
				predicted, net := held.Series(i, c), held.Observed.Series(i, c)
				for t, hours := range observed.Time {
					out.text(strain, channel)
					out.numbers(hours)
					out.text(held.Validation.String())
					out.counts(held.Fold[i])
					out.numbers(observed.Value[t], predicted.Value[t])
					if len(g.Study.Covariates) == 0 {
						out.empty(1)
					} else {
						out.numbers(observed.Value[t] - net.Value[t])
					}
					out.endRow()
				}
			}
		}
	}
}

func (g *GenomeStudy) writeCurveScores(out *csvWriter) {
	out.header("channel", "validation")
	out.estimateHeader("r2", "mean_curve_r2", "gain", "lineage_gain", "batch_gain", "within_batch_gain")
	out.endRow()

	for _, held := range g.Curves.Held {
		for c, score := range held.Scores {
			out.text(held.Channels()[c], held.Validation.String())
			out.estimates(score.R2, score.MeanCurve, score.Gain, score.LineageGain, score.BatchGain, score.WithinBatchGain)
			out.endRow()
		}
	}
}

func (g *GenomeStudy) writeCurveFindings(out *csvWriter) {
	out.header("trait", "rank", "feature", "importance", "stability", "frequency", "direction", "effect")
	out.header("effect_time_h", "from_h", "until_h", "final_effect", "delay_h", "annotation")
	findingEvidenceHeader(out)
	out.endRow()

	for _, c := range g.RankedChannels() {
		for k, f := range g.Curves.Findings[c] {
			out.text(g.Study.Curves.Channels()[c])
			out.counts(k + 1)
			out.text(f.Names())
			out.numbers(f.Importance, f.Stability, f.Frequency)
			out.text(f.Direction())
			out.numbers(f.Largest, f.LargestAt, f.From, f.Until, f.Final, f.Delay)
			out.text(f.Annotation())
			g.writeFindingEvidence(out, c, &f.Group)
			out.endRow()
		}
	}
}
