package genome

import (
	"io"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/bitmat"
	"github.com/auxo-bio/auxo/internal/modelfile"
	"github.com/auxo-bio/auxo/internal/polygenic"
	"github.com/auxo-bio/auxo/internal/stats"
)

// Model predicts traits from genotypes. It never changes, and is safe for concurrent use.
type Model struct {
	parts parts
	// markers has a row for each, and a column for each landmark.
	markers bitmat.Matrix
}

// parts is the description in a model's file.
type parts struct {
	Method    Method               `json:"method"`
	Traits    []Trait              `json:"traits"`
	Predictor *polygenic.Predictor `json:"predictor"`
	Sources   []source             `json:"sources"`
	// Features are the predictor's.
	Features []pattern `json:"features"`
	// Markers measure the distance to the landmarks, and Lineages has each landmark's.
	Markers  []label `json:"markers"`
	Lineages []int   `json:"lineages"`
	// Reach is the most distance from the nearest landmark that counts as alike.
	Reach   float64  `json:"reach"`
	Caveats []string `json:"caveats"`
}

// source is a set of features that the model learnt from.
type source struct {
	Format  Format `json:"format"`
	Entries int    `json:"entries"`
	// hitsListed is set while predicting from a file that lists every gene that was found.
	hitsListed bool
}

// label is a feature's name, in one of the sources.
type label struct {
	Source int    `json:"s"`
	Name   string `json:"n"`
}

// pattern is features that the same training strains had, and whether most did.
type pattern struct {
	Labels []label `json:"labels"`
	Usual  bool    `json:"usual"`
}

func newModel(s *Study, p *polygenic.Predictor, method Method) *Model {
	d := s.all
	labelOf := func(feature int) label {
		set, place := d.locate(feature)
		return label{set, d.sets[set].Features[place].Name}
	}
	return &Model{markers: d.Features.Take(stats.Pick(d.patternOf, d.markers)).TakeColumns(d.Landmarks), parts: parts{
		Method: method, Predictor: p, Markers: stats.Map(d.markers, labelOf), Lineages: stats.Pick(s.lineages.Of, d.Landmarks), Reach: d.reach(),
		Traits:  stats.Map(s.Traits, func(t Trait) Trait { return Trait{Name: t.Name, Classes: t.Classes} }),
		Sources: stats.Map(d.sets, func(set *FeatureSet) source { return source{Format: set.Format, Entries: set.entries} }),
		Features: stats.Map(p.Renumber(), func(row int) pattern {
			return pattern{stats.Map(d.members[row], labelOf), 2*d.Features.Rows[row].Count() > len(s.Strains)}
		}),
		Caveats: []string{"The model was not validated, so nothing shows how well it predicts."},
	}}
}

// reach is half as much again as the distance within which 95% of the strains have another.
func (d *design) reach() float64 {
	gaps := stats.Map(stats.Indices(len(d.Landmarks)), func(k int) float64 {
		return float64(slices.Min(slices.Delete(slices.Clone(d.Distances.Row(d.Landmarks[k])), k, k+1)))
	})
	return math.Max(1.5*stats.Quantile(gaps, 0.95), math.Max(2, float64(slices.Max(d.Distances.Row(0)))/20))
}

// Method returns the kind of model.
func (m *Model) Method() Method { return m.parts.Method }

// Traits returns what it predicts, without values.
func (m *Model) Traits() []Trait { return slices.Clone(m.parts.Traits) }

// Caveats returns what validation found against the model.
func (m *Model) Caveats() []string { return slices.Clone(m.parts.Caveats) }

// Save writes the model as a model.auxo file.
func (m *Model) Save(w io.Writer) error {
	f := modelfile.New(modelfile.Genome, m.parts)
	f.PutBits("markers", m.markers)
	m.parts.Predictor.Save(f)
	return f.Write(w)
}

// Load reads a model that Save wrote, in this release or an earlier one.
func Load(r io.Reader) (*Model, error) {
	f, p, err := modelfile.Open[parts](r, modelfile.Genome)
	if err != nil {
		return nil, err
	}
	stray := func(l label) bool { return l.Source < 0 || l.Source >= len(p.Sources) }
	f.Check(p.Method >= Ensemble && p.Method <= Net && p.Reach > 0 && len(p.Markers) > 0 && !slices.ContainsFunc(p.Markers, stray))
	f.Check(!slices.ContainsFunc(p.Features, func(f pattern) bool { return slices.ContainsFunc(f.Labels, stray) }))
	f.Check(!slices.ContainsFunc(p.Traits, func(t Trait) bool { return t.Classes != nil && len(t.Classes) != 2 }))
	f.Check(!slices.ContainsFunc(p.Sources, func(s source) bool { return s.Format < Plain || s.Format > RGI }))
	if f.Check(len(p.Lineages) > 0); f.Err() != nil {
		return nil, f.Err()
	}
	m := &Model{p, f.Bits("markers", len(p.Markers), len(p.Lineages))}
	if p.Predictor.Load(f, len(p.Traits), len(p.Features), len(p.Lineages)); f.Err() != nil {
		return nil, f.Err()
	}
	return m, nil
}
