package classify

import (
	"context"
	"io"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/ml/caveat"
	"github.com/auxo-bio/auxo/internal/ml/forest"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/learn"
)

// Model is a trained classifier and its preprocessing. It never changes, and is safe for concurrent use.
type Model struct {
	parts parts
}

// parts is the description in a model's file.
type parts struct {
	Domain  *frame.Domain `json:"domain"`
	Label   string        `json:"label"`
	Classes []string      `json:"classes"`
	// Evidence is nil for a model that was not validated.
	Evidence *Evidence `json:"evidence,omitempty"`
	// Sets is nil unless it was validated on a split that does not inflate scores.
	Sets *Sets `json:"sets,omitempty"`
	classifier
}

// Evidence is what a model's cross-validation showed.
type Evidence struct {
	Split            learn.Split    `json:"split"`
	BalancedAccuracy learn.Estimate `json:"balanced_accuracy"`
	BeatsBaseline    bool           `json:"beats_baseline"`
	// Caveats are the warnings about the split, as the model's file holds them. Predict repeats them as notes.
	Caveats []string `json:"caveats,omitempty"`
}

// Convincing reports whether the model beat the baseline on a split that does not inflate scores, so that its
// BalancedAccuracy is worth quoting beside its predictions. It is false for the zero Evidence.
func (e Evidence) Convincing() bool { return e.BeatsBaseline && !e.Split.Inflated }

// newModel wraps the final classifier, as yet without evidence.
func (s *study) newModel(final *candidate, domain *frame.Domain) *Model {
	return &Model{parts: parts{Domain: domain, Label: s.label, Classes: s.Design.ClassNames, classifier: final.classifier}}
}

// evidenceOf takes an evaluation that has been scored.
func (s *study) evidenceOf(e *Evaluation) *Evidence {
	return &Evidence{
		Split:            e.Split,
		BalancedAccuracy: e.Score.BalancedAccuracy,
		BeatsBaseline:    e.BeatsBaseline(),
		Caveats:          caveat.Texts(s.Design.Notes.OfKind(curve.Warning)),
	}
}

// measureDomain finds how seldom curves may be read before the calls change. It tries one fold's classifier on the
// rows that the fold held out, if there are any, since a machine is sure of its own training rows.
func (s *study) measureDomain(ctx context.Context, c *candidate, fold validate.Fold) (*frame.Domain, error) {
	rows := fold.Test
	if len(rows) == 0 {
		rows = fold.Train
	}
	domain, err := s.Table.Domain(rows, func(full, thinned matrix.Matrix) (float64, error) {
		before, err := c.classify(ctx, s.Table.Frame, full, s.Workers)
		if err != nil {
			return 0, err
		}
		after, err := c.classify(ctx, s.Table.Frame, thinned, s.Workers)
		if err != nil {
			return 0, err
		}
		return agreement(likeliest(before), likeliest(after)), nil
	})
	if err != nil {
		return nil, err
	}
	domain.ReachNewGroups(s.Table, s.Design.Groups.Of)
	return domain, nil
}

// agreement returns the share of the samples that have the same class in both lists.
func agreement(before, after []int) float64 {
	same := 0
	for i, class := range before {
		if class == after[i] {
			same++
		}
	}
	return float64(same) / float64(len(before))
}

// Label returns the layout column that the model predicts.
func (m *Model) Label() string { return m.parts.Label }

// Classes returns the label's values.
func (m *Model) Classes() []string { return slices.Clone(m.parts.Classes) }

// Representation returns what the classifier is given of each sample.
func (m *Model) Representation() Representation { return m.parts.Representation }

// Machine returns the name of the support vector machine's kernel, its γ and its C. They are empty for Trees.
func (m *Model) Machine() (kernel string, gamma, cost float64) {
	machine := m.parts.Machine
	if machine == nil {
		return "", 0, 0
	}
	return machine.Kind.String(), machine.Gamma, machine.Cost
}

// Sets returns how the model chooses the classes that it cannot rule out. It reports false if the model had no sound
// validation, and so has no stated coverage.
func (m *Model) Sets() (Sets, bool) {
	if m.parts.Sets == nil {
		return Sets{}, false
	}
	return *m.parts.Sets, true
}

// Evidence returns what the model's cross-validation showed, and false if it had none.
func (m *Model) Evidence() (Evidence, bool) {
	if m.parts.Evidence == nil {
		return Evidence{}, false
	}
	e := *m.parts.Evidence
	e.Caveats = slices.Clone(e.Caveats)
	return e, true
}

// Save writes the model as a model.auxo file.
func (m *Model) Save(w io.Writer) error {
	p := m.parts
	f := modelfile.New(modelfile.Classifier, p)
	p.Domain.Save(f)
	if p.Representation.Source == Trees {
		p.forest.Save(f)
	} else {
		p.Machine.Save(f)
		p.space.save(f, p.Representation)
	}
	if p.Network != nil {
		p.Network.Save(f)
	}
	return f.Write(w)
}

// Load reads a model that Save wrote, in this release or an earlier one.
func Load(r io.Reader) (*Model, error) {
	f, p, err := modelfile.Open[parts](r, modelfile.Classifier)
	if err != nil {
		return nil, err
	}
	if err := p.Domain.Load(f); err != nil {
		return nil, err
	}
	if source := p.Representation.Source; source != Curves && source != Traits && source != Trees {
		if err := p.Network.Load(f, p.Domain.Points, len(p.Domain.Channels)); err != nil {
			return nil, err
		}
	}
	if !p.sound() {
		return nil, modelfile.ErrDamaged
	}
	if p.Representation.Source == Trees {
		p.forest, err = forest.Load(f, p.Representation.Dim, len(p.Classes))
	} else {
		p.space = loadSpace(f, p.Representation)
		err = p.Machine.Load(f, p.Representation.Dim, len(p.Classes))
	}
	if err != nil {
		return nil, err
	}
	return &Model{parts: p}, nil
}

// sound reports whether the parts of a description that was read from a file go together.
func (p parts) sound() bool {
	r := p.Representation
	if (r.Source == Embedding) != (p.Network != nil) {
		return false
	}
	return r.Dim == r.Source.width(&p.Domain.Frame, p.Network) && len(p.Calibration.Leans) == len(p.Classes)
}
