package genome

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/bitmat"
	"github.com/auxo-bio/auxo/internal/polygenic"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
)

// LeastCoverage is the share of what a model relies on that new genotypes must list.
const LeastCoverage = 0.8

// PredictOptions are the options of Predict.
type PredictOptions struct {
	// SameRun vouches that names such as group_1003 mean what they did in training, where the calls cannot show it.
	SameRun bool
	Workers int
}

// Predictions are a model's for new strains.
type Predictions struct {
	Strains []string
	Traits  []Trait
	// Coverage is, for each trait, the share of what the model relies on that the files list. Below
	// LeastCoverage, the trait's Values are NaN.
	Coverage []float64
	// Found counts the model's Features that the files list.
	Found, Features int
	// Novelty is each strain's distance to the nearest training strain, where 1 is the most that counts as alike.
	Novelty []float64
	Notes   curve.Notes
}

// Predict matches features by name. It fails if the files list too few of the model's, or if their names seem to
// come from another run of a pangenome program.
func (m *Model) Predict(ctx context.Context, files []*Genotypes, o PredictOptions) (*Predictions, error) {
	p := &Predictions{Traits: m.Traits(), Features: len(m.parts.Markers)}
	l, err := m.newLibrary(files, &p.Notes)
	if err != nil {
		return nil, err
	}
	p.Strains = l.strains
	everyone := stats.Indices(len(l.strains))
	markers := bitmat.Matrix{Rows: stats.Map(m.parts.Markers, l.find), Width: len(everyone)}
	g := polygenic.Genomes{Features: bitmat.Matrix{Rows: stats.Map(m.parts.Features, l.vote), Width: len(everyone)}}
	listed := stats.Keep(stats.Indices(p.Features), func(k int) bool { return markers.Rows[k] != nil })
	p.Found = len(listed)
	spread := m.spread(listed) / m.spread(stats.Indices(p.Features))
	if err := m.cover(p, g.Features, spread); err != nil {
		return nil, err
	}
	if !o.SameRun {
		if err := m.checkRun(ctx, markers, o.Workers); err != nil {
			return nil, err
		}
	}
	nobody := bitmat.NewRow(len(everyone))
	for f, row := range g.Features.Rows {
		if row == nil && m.parts.Features[f].Usual {
			g.Features.Rows[f] = nobody.Complement(len(everyone))
		} else if row == nil {
			g.Features.Rows[f] = nobody
		}
	}
	if g.Distances, err = polygenic.Distances(ctx, markers.Take(listed).Transposed(), m.markers.Take(listed).Transposed(), o.Workers); err != nil {
		return nil, err
	}
	for i := range g.Distances.Data {
		g.Distances.Data[i] /= float32(spread)
	}
	for t, values := range m.parts.Predictor.Predict(g, everyone) {
		if p.Traits[t].Values = values; p.Coverage[t] < LeastCoverage {
			floats.AddConst(math.NaN(), values)
		}
	}
	p.Novelty = stats.Map(everyone, func(i int) float64 { return float64(slices.Min(g.Distances.Row(i))) / m.parts.Reach })
	if far := stats.Keep(everyone, func(i int) bool { return p.Novelty[i] > 1 }); len(far) > 0 {
		p.Notes.Addf(curve.Warning, "Predictions are guesses for the %s far from every training strain: %s.", text.Count(len(far), "strain"), text.List(stats.Pick(p.Strains, far)))
	}
	return p, nil
}

// spread returns what some markers add to the mean distance between landmarks.
func (m *Model) spread(markers []int) float64 {
	sum := 1e-9
	for _, row := range m.markers.Take(markers).Rows {
		sum += float64(row.Count()) * float64(m.markers.Width-row.Count())
	}
	return sum
}

// cover sets each trait's coverage, given the features that are listed and the markers' share of the spread.
// A model without a kernel needs the markers only to tell what is far, so any that differ will do.
func (m *Model) cover(p *Predictions, features bitmat.Matrix, spread float64) error {
	var poor, lacking []string
	for t, trait := range p.Traits {
		reliance, covered := m.parts.Predictor.Reliance(t), 1.0
		unlisted := stats.Keep(slices.Sorted(maps.Keys(reliance)), func(f int) bool { return features.Rows[f] == nil })
		slices.SortStableFunc(unlisted, func(a, b int) int { return cmp.Compare(reliance[b], reliance[a]) })
		for _, f := range unlisted {
			covered -= reliance[f]
		}
		if m.parts.Predictor.Ridge != nil || p.Found == 0 {
			covered = min(covered, spread)
		}
		if p.Coverage = append(p.Coverage, max(0, covered)); covered < LeastCoverage {
			poor = append(poor, trait.Name)
			lacking = append(lacking, stats.Map(unlisted[:min(len(unlisted), 8)], func(f int) string { return text.Short(m.parts.Features[f].Labels[0].Name) })...)
		}
	}
	if lacking = curve.Levels(lacking); len(lacking) == 0 {
		lacking = []string{"those that measure how strains are related"}
	}
	switch {
	case len(poor) == len(p.Traits):
		return fmt.Errorf("the genotypes list %d of the model's %d features, a coverage of %.0f%% of what it relies on, and %.0f%% is needed (they lack %s); give every kind of file that it learnt from (%s), with the same names, and list absent features as absent",
			p.Found, p.Features, 100*slices.Max(p.Coverage), 100*LeastCoverage, text.List(lacking), text.List(stats.Map(m.parts.Sources, func(s source) string { return s.Format.String() })))
	case len(poor) > 0:
		p.Notes.Addf(curve.Warning, "There are no predictions of %s, since their coverage is under %.0f%%. The genotypes lack %s.", text.List(poor), 100*LeastCoverage, text.List(lacking))
	}
	if p.Found < p.Features {
		p.Notes.Addf(curve.Assumed, "A feature that the files do not list is as it was in most training strains.")
	}
	return nil
}
