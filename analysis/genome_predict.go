package analysis

import (
	"context"
	"math"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/text"
)

// predictStrains applies a saved model to files of genotypes, and fills NewStrains.
func (r *run) predictStrains(ctx context.Context, model *genome.Model, sources []Source, sameRun bool) error {
	files, err := r.readGenotypes(ctx, sources)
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
	r.summarise("Applied a model of %s to %s, of which %d are far from any in training.",
		predicted, text.Count(len(p.Strains), "strain"), len(p.NovelStrains()))
	r.summarise("The files list %d of the model's %d features. The coverage of what it relies on is at least %.1f%%.",
		p.Found, p.Features, percentRoundedDown(p.LowestCoverage()))
	r.addTable("predictions.csv", func(out *csvWriter) { write(out, p) })
	return nil
}

// percentRoundedDown returns a share as a percentage with one decimal, so that "at least" holds of it.
func percentRoundedDown(share float64) float64 {
	// A sum of shares that should be 1 can fall just short of it.
	const roundingError = 1e-6
	return math.Floor(1000*share+roundingError) / 10
}

func writeNewTraits(out *csvWriter, p *genome.Predictions) {
	out.header("strain", "trait", "predicted", "coverage", "novelty", "flags", "call", "posterior")
	out.endRow()

	for t, trait := range p.Traits {
		for i, strain := range p.Strains {
			posterior := p.Posterior(t, i)
			out.text(strain, trait.Name)
			out.numbers(trait.Values[i], p.Coverage[t][i], p.Novelty[i])
			out.text(p.Flags(t, i).String(), genome.CallOf(posterior).String())
			out.numbers(posterior)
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
