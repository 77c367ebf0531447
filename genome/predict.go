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
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// PredictOptions are the options of Predict.
type PredictOptions struct {
	// SameRun vouches that names such as group_1003 mean what they did in training, where the calls cannot show it.
	SameRun bool
	// Workers is the number of goroutines; zero means one per core. It does not change the result.
	Workers int
}

// query is new strains' genotypes, in the terms of a model.
type query struct {
	model  *Model
	lookup *lookup
	// markers has a row for each of the model's, which is nil if the files do not list it.
	markers bitmat.Matrix
	// listed has the markers that they do list.
	listed []int
	// patterns has the carriers of each of the model's Features, and unknown the strains in which it is in doubt.
	patterns bitmat.Matrix
	unknown  []bitmat.Row
	// reliance has, for each trait, the share of the model that rests on each of its Features.
	reliance [][]float64
}

func (m *Model) newQuery(l *lookup) *query {
	strains := len(l.strains)
	frequencies := slice.Map(m.parts.Features, func(p storedPattern) float64 { return p.Frequency })
	q := &query{
		model:    m,
		lookup:   l,
		markers:  bitmat.Matrix{Rows: slice.Map(m.parts.Markers, l.carriers), Width: strains},
		patterns: bitmat.Matrix{Width: strains},
		reliance: m.parts.Predictor.Reliance(frequencies),
	}
	for marker, carriers := range q.markers.Rows {
		if carriers != nil {
			q.listed = append(q.listed, marker)
		}
	}
	for _, p := range m.parts.Features {
		carriers, inDoubt := l.vote(p)
		q.patterns.Rows = append(q.patterns.Rows, carriers)
		q.unknown = append(q.unknown, inDoubt)
	}
	return q
}

// Predict matches features by name. It fails if the files list too few of the model's, or if their names seem to
// come from another run of a pangenome program.
func (m *Model) Predict(ctx context.Context, files []*Genotypes, o PredictOptions) (*Predictions, error) {
	p := &Predictions{Traits: m.Traits(), Features: len(m.parts.Markers)}
	l, err := m.newLookup(files, &p.Notes)
	if err != nil {
		return nil, err
	}
	q := m.newQuery(l)
	p.Strains = l.strains
	p.Found = len(q.listed)
	p.genes = l.genes
	p.Unseen = slice.Map(slice.Indices(len(l.strains)), func(strain int) bool { return len(p.UnseenGenes(strain)) > 0 })
	if err := q.measureCoverage(p); err != nil {
		return nil, err
	}
	if !o.SameRun {
		if err := q.checkSameRun(ctx, o.Workers); err != nil {
			return nil, err
		}
	}
	distances, err := q.distances(ctx, o.Workers)
	if err != nil {
		return nil, err
	}
	m.predictTraits(p, polygenic.Genomes{Features: q.patterns, Distances: distances})
	m.measureNovelty(p, distances)
	if m.parts.Decoder != nil {
		if err := m.decodeTraits(ctx, p, o.Workers); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// distances returns each strain's distance to each landmark, scaled up for the markers that are not listed.
func (q *query) distances(ctx context.Context, workers int) (matrix.Matrix, error) {
	strains := q.markers.Take(q.listed).Transposed()
	landmarks := q.model.markers.Take(q.listed).Transposed()
	distances, err := polygenic.Distances(ctx, strains, landmarks, workers)
	if err != nil {
		return matrix.Matrix{}, err
	}
	listedShare := floats.Sum(slice.Pick(q.model.markerSpreads(), q.listed))
	for i := range distances.Data {
		distances.Data[i] /= float32(listedShare)
	}
	return distances, nil
}

// predictTraits sets the values and the calls. It leaves them NaN where the coverage is too low.
func (m *Model) predictTraits(p *Predictions, genomes polygenic.Genomes) {
	for t, values := range m.parts.Predictor.Predict(genomes, slice.Indices(len(p.Strains))) {
		for strain, coverage := range p.Coverage[t] {
			if coverage < LeastCoverage {
				values[strain] = math.NaN()
			}
		}
		p.Traits[t].Values = p.Traits[t].inOwnUnit(values)
	}
	p.addCalls(m.parts.Callers)
}

func (m *Model) measureNovelty(p *Predictions, distances matrix.Matrix) {
	p.Novelty = make([]float64, len(p.Strains))
	for strain := range p.Novelty {
		p.Novelty[strain] = float64(slices.Min(distances.Row(strain))) / m.parts.Reach
	}
	if novel := p.NovelStrains(); len(novel) > 0 {
		p.Notes.Warnf(code.DistantStrains, "Predictions are guesses for the %s far from every training strain: %s.",
			text.Count(len(novel), "strain"), curve.IDs(novel))
	}
}

// decodeTraits replaces the predicted embedding by the curves that it stands for.
func (m *Model) decodeTraits(ctx context.Context, p *Predictions, workers int) error {
	embedding := slice.Map(p.Traits, func(t Trait) []float64 { return t.Values })
	rows, err := decode(ctx, m.parts.Decoder, embedding, workers)
	if err != nil {
		return err
	}
	p.Curves = &Curves{frame: m.parts.Frame, rows: rows}
	p.Curves.raiseToZero(m.parts.Densities)
	p.Traits = nil
	p.Posteriors = nil
	p.Coverage = p.Coverage[:1]
	return nil
}
