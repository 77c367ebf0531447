package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// predictStrains applies a saved model to files of genotypes, and fills NewStrains.
func (r *run) predictStrains(ctx context.Context, model *genome.Model, sources []Source, sameRun bool) error {
	files, err := r.readGenotypes(ctx, sources, genome.ReadGenotypes)
	if err != nil {
		return err
	}
	p, err := model.Predict(ctx, files, genome.PredictOptions{SameRun: sameRun, Workers: r.workers})
	if err != nil {
		return r.failed(err)
	}
	r.lap("predict")

	r.NewStrains = p
	r.Notes.Add(p.Notes...)
	r.Notes.Add(caveat.Notes(model.Caveats())...)
	predicted := "whole curves"
	write := writeNewCurves
	if p.Curves == nil {
		predicted = text.Count(len(p.Traits), "trait")
		write = writeNewTraits
	}
	strains := text.Count(len(p.Strains), "strain")
	r.Title = "Predictions from the genomes of " + strains
	r.summarise("The model predicted %s for %s.", predicted, strains)
	if novel := p.NovelStrains(); len(novel) > 0 {
		r.summarise("%s %s far from any in training: %s.",
			text.Count(len(novel), "strain"), text.Agree(len(novel), "is", "are"), text.And(novel, mostNamed))
	}
	for _, trait := range slice.First(p.Traits, mostTraitsNamed) {
		r.summarisePredictedTrait(trait, p.Strains)
	}
	r.detail("The files list %d of the model's %d features. The coverage of what it relies on is at least %.1f%%.",
		p.Found, p.Features, percentRoundedDown(p.LowestCoverage()))
	r.addTable("predictions.csv", func(out *csvWriter) { write(out, p) })
	return nil
}

// summarisePredictedTrait names the strains with the highest and the lowest prediction.
func (r *run) summarisePredictedTrait(trait genome.Trait, strains []string) {
	known := stats.Known(trait.Values)
	if len(known) == 0 {
		return
	}
	slices.SortStableFunc(known, func(a, b int) int { return cmp.Compare(trait.Values[a], trait.Values[b]) })
	word := func(i int) string { return trait.Word(trait.Values[i]) + " for " + strains[i] }
	subject := "The predicted " + text.Short(trait.Name)
	if trait.IsMIC() && !strings.Contains(strings.ToUpper(trait.Name), "MIC") {
		subject = "The predicted MIC of " + text.Short(trait.Name)
	}
	if trait.Classes != nil {
		subject = fmt.Sprintf("For %s, the probability of %s", text.Short(trait.Name), text.Short(trait.Classes[1]))
	}
	if len(known) == 1 {
		r.summarise("%s is %s.", subject, word(known[0]))
		return
	}
	r.summarise("%s ranges from %s to %s.", subject, word(known[0]), word(known[len(known)-1]))
}

// percentRoundedDown returns a share as a percentage with one decimal, so that "at least" holds of it.
func percentRoundedDown(share float64) float64 {
	// A sum of shares that should be 1 can fall just short of it.
	const roundingError = 1e-6
	return math.Floor(1000*share+roundingError) / 10
}

func writeNewTraits(out *csvWriter, p *genome.Predictions) {
	out.header("strain", "trait", "predicted", "coverage", "novelty", "flags", "call", "posterior")
	out.header("predicted_bound", "unseen_genes", "doubtful_genes")
	out.endRow()

	for t, trait := range p.Traits {
		for i, strain := range p.Strains {
			out.text(strain, trait.Name)
			out.numbers(trait.Values[i], p.Coverage[t][i], p.Novelty[i])
			out.text(p.Flags(t, i).String(), p.Call(t, i).String())
			out.numbers(p.Posterior(t, i))
			out.text(trait.PredictedBound(trait.Values[i]).String())
			out.list(p.UnseenGenes(i))
			out.list(p.DoubtfulGenes(t, i))
			out.endRow()
		}
	}
}

func writeNewCurves(out *csvWriter, p *genome.Predictions) {
	out.header("strain", "channel", "time_h", "predicted", "novelty", "flags")
	out.endRow()

	for i, strain := range p.Strains {
		flags := p.Flags(0, i).String()
		for c, channel := range p.Curves.Channels() {
			series := p.Curves.Series(i, c)
			for t, hours := range series.Time {
				out.text(strain, channel)
				out.numbers(hours, series.Value[t], p.Novelty[i])
				out.text(flags)
				out.endRow()
			}
		}
	}
}
