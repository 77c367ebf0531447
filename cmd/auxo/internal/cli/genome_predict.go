package cli

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

// predictGenomes applies a model to new strains.
func (a *app) predictGenomes(ctx context.Context, m *genome.Model, model source, dir string, o genome.PredictOptions, paths []string) error {
	r, err := a.newRun(dir, titleOf(paths))
	if err != nil {
		return err
	}
	files, err := r.readGenotypes(ctx, paths)
	if err != nil {
		return err
	}
	r.sources, o.Workers = append(r.sources, model), a.workers
	p, err := m.Predict(ctx, files, o)
	if err != nil {
		return r.failed(err)
	}
	r.lap("predict")
	r.notes.Add(p.Notes...)
	r.repeat(m.Caveats())
	what, write, gallery := text.Count(len(p.Traits), "trait"), writeNewStrains, report.Gallery{Title: "Predictions", Tables: []report.Table{report.NewStrains(p)}}
	if p.Curves != nil {
		what, write, gallery.Figures = "whole curves", writeNewCurves, []figure.Figure{figure.GenomeCurves("Some of the predictions", p.Strains, p.Curves, nil)}
	}
	r.summarise("Applied a model of %s to %s, of which %d are far from any in training.", what, text.Count(len(p.Strains), "strain"),
		len(p.NovelStrains()))
	r.summarise("The files list %d of the model's %d features. The coverage of what it relies on is at least %.1f%%.", p.Found, p.Features, math.Floor(1000*p.LowestCoverage()+1e-6)/10)
	r.add("predictions.csv", func(w io.Writer) error { return write(w, p) })
	r.addGallery(gallery)
	return r.finish(ctx)
}

func writeNewStrains(w io.Writer, p *genome.Predictions) error {
	out := table.NewWriter(w, "strain", "trait", "predicted", "coverage", "novelty", "flags", "call", "posterior")
	for t, trait := range p.Traits {
		for i, strain := range p.Strains {
			posterior := p.Posterior(t, i)
			out.Row(slices.Concat([]string{strain, trait.Name}, cells(trait.Values[i], p.Coverage[t][i], p.Novelty[i]), []string{p.Flags(t, i).String(), genome.CallOf(posterior).String()}, cells(posterior))...)
		}
	}
	return out.Close()
}
