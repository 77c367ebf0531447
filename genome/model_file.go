package genome

import (
	"io"
	"slices"

	"github.com/auxo-bio/auxo/genome/internal/mic"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
)

// markersEntry is the name under which a model's file holds the markers' calls.
const markersEntry = "markers"

// Save writes the model as a model.auxo file.
func (m *Model) Save(w io.Writer) error {
	f := modelfile.New(modelfile.Genome, m.parts)
	f.PutBits(markersEntry, m.markers)
	m.parts.Predictor.Save(f)
	if m.parts.Decoder != nil {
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
	f.Check(p.isSound())
	if f.Err() != nil {
		return nil, f.Err()
	}
	landmarks := len(p.Lineages)
	m := &Model{parts: p, markers: f.Bits(markersEntry, len(p.Markers), landmarks)}
	p.Predictor.Load(f, len(p.Traits), len(p.Features), landmarks)
	if f.Err() != nil {
		return nil, f.Err()
	}
	if p.Decoder == nil {
		return m, nil
	}
	if p.Frame == nil || !p.Frame.Sound() || p.Decoder.Dim != len(p.Traits) {
		return nil, modelfile.ErrDamaged
	}
	if p.Decoder.Load(f, p.Frame.Points, len(p.Frame.Channels)) != nil {
		return nil, modelfile.ErrDamaged
	}
	return m, nil
}

// isSound reports whether a description that was read from a file is safe to predict with.
func (p *parts) isSound() bool {
	badLabel := func(l label) bool { return l.Source < 0 || l.Source >= len(p.Sources) }
	badPattern := func(f storedPattern) bool { return len(f.Labels) == 0 || slices.ContainsFunc(f.Labels, badLabel) }
	badTrait := func(t Trait) bool { return t.Classes != nil && len(t.Classes) != 2 }
	badSource := func(s source) bool { return !s.Format.IsKnown() || s.poolsAPool() }
	badPanel := func(panel *mic.Panel) bool { return panel != nil && !panel.IsSound() }
	badChannel := func(channel int) bool { return p.Frame == nil || channel < 0 || channel >= len(p.Frame.Channels) }

	return slices.Contains(Methods(), p.Method) &&
		p.Naming.IsKnown() &&
		p.Reach > 0 &&
		len(p.Markers) > 0 &&
		len(p.Lineages) > 0 &&
		(len(p.Callers) == 0 || len(p.Callers) == len(p.Traits)) &&
		(len(p.Panels) == 0 || len(p.Panels) == len(p.Traits)) &&
		!slices.ContainsFunc(p.Panels, badPanel) &&
		!slices.ContainsFunc(p.Densities, badChannel) &&
		!slices.ContainsFunc(p.Markers, badLabel) &&
		!slices.ContainsFunc(p.Features, badPattern) &&
		!slices.ContainsFunc(p.Traits, badTrait) &&
		!slices.ContainsFunc(p.Sources, badSource)
}
