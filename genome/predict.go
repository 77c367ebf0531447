package genome

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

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
	// Curves is nil unless the model is of whole curves. There are then no Traits, and one Coverage.
	Curves *Curves
	// Coverage is, for each trait and strain, the share of what the model relies on that the files list and have
	// called. Below LeastCoverage, the prediction is NaN.
	Coverage [][]float64
	// Found counts the model's Features that the files list.
	Found, Features int
	// Novelty is each strain's distance to the nearest training strain, where 1 is the most that counts as alike.
	Novelty []float64
	// Unseen marks the strains with a reported gene that no training strain had.
	Unseen []bool
	// Posteriors has, for each trait that could call resistance, each strain's probability of it, and nil for the others.
	Posteriors [][]float64
	Notes      curve.Notes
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
	everyone := slice.Indices(len(l.strains))
	markers := bitmat.Matrix{Rows: slice.Map(m.parts.Markers, l.find), Width: len(everyone)}
	readings := slice.Map(m.parts.Features, l.read)
	g := polygenic.Genomes{Features: bitmat.Matrix{Rows: slice.Map(readings, func(r reading) bitmat.Row { return r.has }), Width: len(everyone)}}
	listed := slice.Keep(slice.Indices(p.Features), func(k int) bool { return markers.Rows[k] != nil })
	p.Found, p.Unseen = len(listed), slice.Map(everyone, l.unseen.Has)
	reliance := m.parts.Predictor.Reliance(slice.Map(m.parts.Features, func(f pattern) float64 { return f.Frequency }))
	if err := m.cover(p, l, slice.Map(readings, func(r reading) bitmat.Row { return r.unknown }), reliance); err != nil {
		return nil, err
	}
	for source := 0; source < len(l.shelves) && !o.SameRun; source++ {
		if err := m.checkRun(ctx, source, markers, reliance, o.Workers); err != nil {
			return nil, err
		}
	}
	spread := floats.Sum(slice.Pick(m.spreads(), listed))
	if g.Distances, err = polygenic.Distances(ctx, markers.Take(listed).Transposed(), m.markers.Take(listed).Transposed(), o.Workers); err != nil {
		return nil, err
	}
	for i := range g.Distances.Data {
		g.Distances.Data[i] /= float32(spread)
	}
	for t, values := range m.parts.Predictor.Predict(g, everyone) {
		p.Traits[t].Values = values
		for _, i := range slice.Keep(everyone, func(i int) bool { return p.Coverage[t][i] < LeastCoverage }) {
			values[i] = math.NaN()
		}
	}
	p.Posteriors = make([][]float64, len(p.Traits))
	for t, rule := range m.parts.Callers {
		if rule != nil {
			p.Posteriors[t] = slice.Map(p.Traits[t].Values, rule.posterior)
		}
	}
	p.Novelty = slice.Map(everyone, func(i int) float64 { return float64(slices.Min(g.Distances.Row(i))) / m.parts.Reach })
	if far := slice.Keep(everyone, func(i int) bool { return p.Novelty[i] > 1 }); len(far) > 0 {
		p.Notes.Warnf(code.Todo, "Predictions are guesses for the %s far from every training strain: %s.", text.Count(len(far), "strain"), text.List(slice.Pick(p.Strains, far)))
	}
	if m.parts.Decoder == nil {
		return p, nil
	}
	rows, err := decode(ctx, m.parts.Decoder, slice.Map(p.Traits, func(t Trait) []float64 { return t.Values }), o.Workers)
	p.Curves, p.Traits, p.Posteriors, p.Coverage = &Curves{m.parts.Frame, rows}, nil, nil, p.Coverage[:1]
	return p, err
}
