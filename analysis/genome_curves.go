package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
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
		r.addTable("predictions.csv", g.writeHeldCurves)
		r.addTable("scores.csv", g.writeCurveScores)
	}
	r.describe("Features were ranked by the TreeSHAP values of boosted trees on each channel's first three principal "+
		"components, and grouped where |r| > %g.", genome.Linked)
	r.addTable("features.csv", g.writeCurveFindings)
	return nil
}

// RankedChannels returns the indices of the curves' channels, from the best predicted for new strains.
func (g *GenomeStudy) RankedChannels() []int {
	ranked := slice.Indices(len(g.Curves.Findings))
	if len(g.Curves.Held) > 0 {
		scores := g.Curves.Held[0].Scores
		slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(scores[b].Gain.Value, scores[a].Gain.Value) })
	}
	return ranked
}

// IsDoubtful reports whether validation found a channel predicted no better than by its mean curve.
func (g *GenomeStudy) IsDoubtful(channel int) bool {
	return len(g.Curves.Held) > 0 && !(g.Curves.Held[0].Scores[channel].Gain.Low > 0)
}

func (r *run) summariseCurves(g *GenomeStudy) {
	if len(g.Curves.Held) == 0 {
		r.summariseUntested()
	} else {
		r.summariseCurveScores(g)
	}
	best := g.RankedChannels()[0]
	findings := g.Curves.Findings[best]
	if g.IsDoubtful(best) || len(findings) == 0 {
		return
	}
	f := findings[0]
	channel := text.If(len(g.Curves.Findings) > 1, fmt.Sprintf(" in channel %q", g.Study.Curves.Channels()[best]))
	transform := g.Study.Curves.Transform()
	scale := text.If(transform != curve.Raw, " on the "+transform.String()+" scale")
	r.summarise("The feature that changes the curves most%s is %s, which %s of the strains have: with it, they are "+
		"%s from %s to %s h, by up to %s%s at %s h.%s%s", channel, f.Label(), phrase.Percent(f.Frequency), f.Direction(),
		phrase.Number(f.From), phrase.Number(f.Until), phrase.Number(math.Abs(f.Largest)), scale,
		phrase.Number(f.LargestAt),
		describeAssociation(g.Associations.Scans[best], &f.Group), describeNeighbours(g.Neighbourhood(&f.Group)))
}

// summariseCurveScores says how much better than the mean curve each of the first channels is predicted.
func (r *run) summariseCurveScores(g *GenomeStudy) {
	channels := g.Study.Curves.Channels()
	ranked := g.RankedChannels()
	for _, c := range slice.First(ranked, mostSummaryLines) {
		opening := "The genomes predict the curves"
		if len(channels) > 1 {
			opening = fmt.Sprintf("In channel %q, the genomes predict the curves", channels[c])
		}
		verdicts := slice.Map(g.Curves.Held, func(held *genome.HeldCurves) string {
			gain := held.Scores[c].Gain
			return fmt.Sprintf("%s the mean curve %s, with a gain of %s",
				compareGain(gain), held.Validation.Question(), phrase.ScoreInSentence(gain))
		})
		r.summarise("%s %s.", opening, strings.Join(verdicts, "; and "))
	}
	alone := g.Curves.Held[0].Scores[ranked[0]].BatchGain.Value
	r.summariseCovariates(g.Study,
		text.If(alone > 0, ", which alone removed "+phrase.Percent(alone)+" of the mean curve's error"))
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
