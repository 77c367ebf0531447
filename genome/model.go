package genome

import (
	"io"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/polygenic"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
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
	// Callers is empty, or has one or nil for each trait.
	Callers []*caller `json:"callers,omitempty"`
	// With a Decoder, the traits are the code of curves in the Frame.
	Decoder *autoenc.Model `json:"decoder,omitempty"`
	Frame   *frame.Frame   `json:"frame,omitempty"`
}

// source is a set of features that the model learnt from.
type source struct {
	Format  Format `json:"format"`
	Entries int    `json:"entries"`
	// Seen has every gene of a format that lists hits, those that did not vary too.
	Seen      []string `json:"seen,omitempty"`
	Databases []string `json:"databases,omitempty"`
}

// label is a feature's name, in one of the sources.
type label struct {
	Source int    `json:"s"`
	Name   string `json:"n"`
	// Patchy marks an allele at a site that 5% of the strains had no call for, so that the model knows that state.
	Patchy bool `json:"patchy,omitempty"`
}

// pattern is features that the same training strains had.
type pattern struct {
	Labels    []label `json:"labels"`
	Frequency float64 `json:"frequency"`
}

func newModel(s *Study, p *polygenic.Predictor, method Method) *Model {
	d, missing := s.all, s.all.missingCalls()
	labelOf := func(feature int) label {
		set, place := d.locate(feature)
		name := d.sets[set].Features[place].Name
		return label{set, name, 20*missing[siteOf(name)].Count() >= len(s.Strains)}
	}
	return &Model{markers: d.Features.Take(slice.Pick(d.patternOf, d.markers)).TakeColumns(d.Landmarks), parts: parts{
		Method: method, Predictor: p, Markers: slice.Map(d.markers, labelOf), Lineages: slice.Pick(s.lineages.Of, d.Landmarks), Reach: d.reach(),
		Traits:  slice.Map(s.Traits, func(t Trait) Trait { return Trait{Name: t.Name, Classes: t.Classes} }),
		Sources: slice.Map(d.sets, func(set *FeatureSet) source { return set.source }),
		Features: slice.Map(p.Renumber(), func(row int) pattern {
			return pattern{slice.Map(d.members[row], labelOf), float64(d.Features.Rows[row].Count()) / float64(len(s.Strains))}
		}),
		Caveats: []string{"The model was not validated, so nothing shows how well it predicts."},
	}}
}

// reach is half as much again as the distance within which 95% of the strains have another.
func (d *design) reach() float64 {
	gaps := slice.Map(slice.Indices(len(d.Landmarks)), func(k int) float64 {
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
	if m.parts.Predictor.Save(f); m.parts.Decoder != nil {
		m.parts.Decoder.Save(f)
	}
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
	f.Check(!slices.ContainsFunc(p.Features, func(f pattern) bool { return len(f.Labels) == 0 || slices.ContainsFunc(f.Labels, stray) }))
	f.Check(!slices.ContainsFunc(p.Traits, func(t Trait) bool { return t.Classes != nil && len(t.Classes) != 2 }))
	f.Check(!slices.ContainsFunc(p.Sources, func(s source) bool { return s.Format < Plain || s.Format > RGI }))
	f.Check(len(p.Callers) == 0 || len(p.Callers) == len(p.Traits))
	if f.Check(len(p.Lineages) > 0); f.Err() != nil {
		return nil, f.Err()
	}
	m := &Model{p, f.Bits("markers", len(p.Markers), len(p.Lineages))}
	if p.Predictor.Load(f, len(p.Traits), len(p.Features), len(p.Lineages)); f.Err() != nil {
		return nil, f.Err()
	}
	if p.Decoder != nil {
		if p.Frame == nil || !p.Frame.Sound() || p.Decoder.Dim != len(p.Traits) || p.Decoder.Load(f, p.Frame.Points, len(p.Frame.Channels)) != nil {
			return nil, modelfile.ErrDamaged
		}
	}
	return m, nil
}
