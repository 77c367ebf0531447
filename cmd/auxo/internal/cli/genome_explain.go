package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/figure"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/report"
)

func (r *run) explain(ctx context.Context, s *genome.Study, o genome.Options) error {
	e, err := genome.Explain(ctx, s, o)
	if err != nil {
		return err
	}
	r.notes.Add(e.Notes...)
	r.add("features.csv", func(w io.Writer) error { return writeFindings(w, s, e) })
	r.add("shap.csv", func(w io.Writer) error { return writeShap(w, s, e) })
	r.add("effects.csv", func(w io.Writer) error { return writeEffects(w, s, e) })
	r.add("interactions.csv", func(w io.Writer) error { return writeInteractions(w, s, e) })
	if s.HasAlleles() {
		r.add("variants.csv", func(w io.Writer) error { return writeAlleles(w, s, e) })
	}
	r.record.Genome.Explained = e.Model()
	r.describe("Features were ranked by the mean absolute TreeSHAP value of %s, grouped where |r| > %g, and tested against the tree by pairwise comparisons.", e.Model(), genome.Linked)

	best := e.BestTraits()
	if sound := slice.Keep(best, func(t int) bool { return !e.Accounts[t].Doubtful() }); len(sound) > 0 {
		r.summarise("First findings, from %s: %s.", e.Model(), text.List(slice.Map(sound, func(t int) string {
			return e.Accounts[t].Findings[0].Label() + " for " + text.Short(s.Traits[t].Name)
		})))
	}
	const mostPages, mostTrees = 60, 10
	gallery := report.Gallery{Title: "Findings", Tables: []report.Table{report.FirstFindings(s, e)}, Figures: figure.Doses(e)}
	for _, t := range slices.Sorted(slices.Values(best[:min(len(best), mostPages)])) {
		page := report.Gallery{Title: s.Traits[t].Name, Tables: report.Findings(e, t), Figures: []figure.Figure{figure.Findings(s, e, t)}}
		if slices.Index(best, t) < mostTrees {
			page.Figures = append(page.Figures, figure.Phylogeny(s, e, t))
		}
		gallery.Pages = append(gallery.Pages, page)
	}
	r.addGallery(gallery)
	r.lap("explain")
	return nil
}

func (r *run) addCalls(s *genome.Study, e *genome.Evaluation) {
	r.add("resistance.csv", func(w io.Writer) error { return writeCallings(w, s, e) })
	r.add("calls.csv", func(w io.Writer) error { return writeCalls(w, s, e) })
	numeric := slice.Keep(slice.Indices(len(s.Traits)), func(t int) bool { return s.Traits[t].Classes == nil })
	called := slice.Keep(numeric, func(t int) bool { return e.Callings[t].Declined == "" })
	switch {
	case len(numeric) == 0:
		return
	case len(called) == 0:
		r.summarise("No resistance calls: %s.", strings.Join(curve.Levels(slice.Map(numeric, func(t int) string { return e.Callings[t].Declined.Message().Word(option.AsFlag) })), ", or "))
	default:
		r.summarise("Called resistance from %d of %s: %s.", len(called), text.Count(len(numeric), "trait"), text.List(slice.Map(called, func(t int) string {
			if c := e.Callings[t]; !math.IsNaN(c.Precision.Value + c.Recall.Value) {
				return fmt.Sprintf("%s (precision %.2f, recall %.2f)", text.Short(s.Traits[t].Name), c.Precision.Value, c.Recall.Value)
			}
			return text.Short(s.Traits[t].Name)
		})))
	}
	r.addGallery(report.Gallery{Title: "Resistance calls", Tables: []report.Table{report.Callings(s, e)}, Figures: figure.Callings(s, e)})
}
