package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

func (r *run) learnCurves(ctx context.Context, s *genome.Study, o genome.Options) error {
	const mostLines = 6
	e, err := genome.EvaluateCurves(ctx, s, o)
	if err != nil {
		return err
	}
	r.lap("train")
	r.notes.Add(e.Notes...)
	r.record.Genome.Model, r.record.Genome.Dim = e.Model.Method().String(), e.Dim
	r.describe("The curves of %s were embedded in %s, which the %s model predicted from their genomes.", text.Count(len(s.Strains), "strain"), text.Count(e.Dim, "dimension"), e.Model.Method())
	r.add(modelName, e.Model.Save)
	r.summarise("Predicted whole curves through an embedding of %s. This is so far tested on simulations alone.", text.Count(e.Dim, "dimension"))
	if len(e.Held) > 0 {
		r.describe("Scores are for strains that neither the autoencoder nor that model had seen.")
	} else {
		return nil
	}
	channels := s.Curves.Channels()
	for c, channel := range channels[:min(len(channels), mostLines)] {
		r.summarise("Channel %s: %s.", channel, strings.Join(slice.Map(e.Held, func(h *genome.HeldCurves) string {
			return fmt.Sprintf("R² %s %s, against %.3f for the mean curve", report.Estimate(h.Scores[c].R2), h.Validation.Question(), h.Scores[c].MeanCurve.Value)
		}), "; "))
	}
	r.add("predictions.csv", func(w io.Writer) error { return writeHeldCurves(w, s, e) })
	r.add("scores.csv", func(w io.Writer) error { return writeCurveScores(w, e) })
	held := e.Held[len(e.Held)-1]
	r.addGallery(report.Gallery{Title: "Curves from genomes", Tables: []report.Table{report.CurveScores(e)},
		Figures: []figure.Figure{figure.GenomeCurves("Some predictions "+held.Validation.Question(), s.Strains, held.Curves, s.Curves)}})
	return nil
}

func writeHeldCurves(w io.Writer, s *genome.Study, e *genome.CurveEvaluation) error {
	out := table.NewWriter(w, "strain", "channel", "time_h", "validation", "fold", "observed", "predicted")
	for _, h := range e.Held {
		for i, strain := range s.Strains {
			for c, channel := range h.Channels() {
				observed, predicted := s.Curves.Series(i, c), h.Series(i, c)
				for k, at := range observed.Time {
					out.Row(slices.Concat([]string{strain, channel}, cells(at), []string{h.Validation.String(), strconv.Itoa(h.Fold[i])}, cells(observed.Value[k], predicted.Value[k]))...)
				}
			}
		}
	}
	return out.Close()
}

func writeCurveScores(w io.Writer, e *genome.CurveEvaluation) error {
	out := table.NewWriter(w, append([]string{"channel", "validation"}, estimateHeader("r2", "mean_curve_r2", "gain", "lineage_gain")...)...)
	for _, h := range e.Held {
		for c, s := range h.Scores {
			out.Row(append([]string{h.Channels()[c], h.Validation.String()}, estimateCells(s.R2, s.MeanCurve, s.Gain, s.LineageGain)...)...)
		}
	}
	return out.Close()
}

func writeNewCurves(w io.Writer, p *genome.Predictions) error {
	out := table.NewWriter(w, "strain", "channel", "time_h", "predicted", "novelty", "flags")
	for i, strain := range p.Strains {
		for c, channel := range p.Curves.Channels() {
			series := p.Curves.Series(i, c)
			for k, at := range series.Time {
				out.Row(slices.Concat([]string{strain, channel}, cells(at, series.Value[k], p.Novelty[i]), []string{p.Flags(0, i).String()})...)
			}
		}
	}
	return out.Close()
}
