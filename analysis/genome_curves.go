package analysis

import (
	"context"
	"fmt"
	"strings"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// learnCurves fills the section's Curves.
func (r *run) learnCurves(ctx context.Context, g *GenomeStudy, o genome.Options) error {
	e, err := genome.EvaluateCurves(ctx, g.Study, o)
	if err != nil {
		return err
	}
	r.lap("train")

	g.Curves = e
	r.Notes.Add(e.Notes...)
	dimensions := text.Count(e.Dim, "dimension")
	r.describe("The curves of %s were embedded in %s, which the %s model predicted from their genomes.",
		text.Count(len(g.Study.Strains), "strain"), dimensions, e.Model.Method())
	r.describeChoices(g.Study.Notes)
	r.Title = "Predicting growth curves from the genomes of " + text.Count(len(g.Study.Strains), "strain")
	r.detail("Whole curves were predicted through an embedding of %s.", dimensions)
	r.addFile(modelFileName, e.Model.Save)
	if len(e.Held) > 0 {
		r.describe("Scores are for strains that neither the autoencoder nor that model had seen.")
		r.summariseCurveScores(g)
		r.addTable("predictions.csv", g.writeHeldCurves)
		r.addTable("scores.csv", g.writeCurveScores)
	} else {
		r.summariseUntested()
	}
	r.summarise("The prediction of whole curves from genomes is so far tested on simulations alone.")
	return nil
}

// summariseCurveScores says how much better than the mean curve each of the first channels is predicted.
func (r *run) summariseCurveScores(g *GenomeStudy) {
	channels := g.Study.Curves.Channels()
	for c, channel := range slice.First(channels, mostSummaryLines) {
		opening := "The genomes predict the curves"
		if len(channels) > 1 {
			opening = fmt.Sprintf("In channel %q, the genomes predict the curves", channel)
		}
		verdicts := slice.Map(g.Curves.Held, func(held *genome.HeldCurves) string {
			gain := held.Scores[c].Gain
			return fmt.Sprintf("%s the mean curve %s, with a gain of %s",
				compareGain(gain), held.Validation.Question(), phrase.ScoreInSentence(gain))
		})
		r.summarise("%s %s.", opening, strings.Join(verdicts, "; and "))
	}
}

func compareGain(gain learn.Estimate) string {
	switch {
	case gain.Low > 0:
		return "better than"
	case gain.High < 0:
		return "worse than"
	default:
		return "not clearly better than"
	}
}

func (g *GenomeStudy) writeHeldCurves(out *csvWriter) {
	out.header("strain", "channel", "time_h", "validation", "fold", "observed", "predicted")
	out.endRow()

	for _, held := range g.Curves.Held {
		for i, strain := range g.Study.Strains {
			for c, channel := range held.Channels() {
				observed := g.Study.Curves.Series(i, c)
				predicted := held.Series(i, c)
				for t, hours := range observed.Time {
					out.text(strain, channel)
					out.numbers(hours)
					out.text(held.Validation.String())
					out.counts(held.Fold[i])
					out.numbers(observed.Value[t], predicted.Value[t])
					out.endRow()
				}
			}
		}
	}
}

func (g *GenomeStudy) writeCurveScores(out *csvWriter) {
	out.header("channel", "validation")
	out.estimateHeader("r2", "mean_curve_r2", "gain", "lineage_gain")
	out.endRow()

	for _, held := range g.Curves.Held {
		for c, score := range held.Scores {
			out.text(held.Channels()[c], held.Validation.String())
			out.estimates(score.R2, score.MeanCurve, score.Gain, score.LineageGain)
			out.endRow()
		}
	}
}
