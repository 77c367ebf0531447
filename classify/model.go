package classify

import (
	"context"
	"io"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/autoenc"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/ml/svm"
	"github.com/auxo-bio/auxo/internal/ml/validate"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Model is a trained classifier and its preprocessing. It never changes, and is safe for concurrent use.
type Model struct{ parts parts }

// parts is the description in a model's file.
type parts struct {
	Domain  *frame.Domain `json:"domain"`
	Label   string        `json:"label"`
	Classes []string      `json:"classes"`
	// Evidence is nil for a model that was not validated.
	Evidence *Evidence `json:"evidence,omitempty"`
	classifier
}

// Evidence is what a model's cross-validation showed.
type Evidence struct {
	Split            learn.Split    `json:"split"`
	BalancedAccuracy learn.Estimate `json:"balanced_accuracy"`
	BeatsBaseline    bool           `json:"beats_baseline"`
	// Caveats are the warnings about the split.
	Caveats []string `json:"caveats,omitempty"`
}

type classifier struct {
	Representation Representation  `json:"representation"`
	Network        *autoenc.Model  `json:"autoencoder,omitempty"`
	Machine        *svm.Machine    `json:"svm"`
	Calibration    svm.Calibration `json:"calibration"`
	space          space
}

// probabilities takes rows of the representation, and classify rows of the frame.
func (c *classifier) probabilities(ctx context.Context, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	p, err := c.Machine.Decide(ctx, c.space.apply(x), workers)
	c.Calibration.Probabilities(p)
	return p, err
}

func (c *classifier) classify(ctx context.Context, f *frame.Frame, x matrix.Matrix, workers int) (matrix.Matrix, error) {
	x, err := c.Representation.Source.of(ctx, f, c.Network, x, workers)
	if err != nil {
		return x, err
	}
	return c.probabilities(ctx, x, workers)
}

// newModel wraps the final classifier. How seldom curves may be read is tried with the probe, which is
// the same representation's classifier for one fold, since a machine is sure of its own training rows.
func (s *study) newModel(ctx context.Context, e *Evaluation, final, probe *candidate, fold validate.Fold) (*Model, error) {
	rows := fold.Test
	if len(rows) == 0 {
		rows = fold.Train
	}
	domain, err := s.Table.Domain(rows, func(full, thinned matrix.Matrix) (float64, error) {
		before, err := probe.classify(ctx, s.Table.Frame, full, s.Workers)
		if err != nil {
			return 0, err
		}
		after, err := probe.classify(ctx, s.Table.Frame, thinned, s.Workers)
		same, classes := 0, likeliest(before)
		for i, class := range likeliest(after) {
			if class == classes[i] {
				same++
			}
		}
		return float64(same) / float64(len(classes)), err
	})
	m := &Model{parts{domain, s.label, s.Design.ClassNames, nil, final.classifier}}
	if len(e.Held) > 0 {
		m.parts.Evidence = &Evidence{e.Split, e.Score.BalancedAccuracy, e.BeatsBaseline(), slice.Map(s.Design.Notes, func(n curve.Note) string { return n.Word(option.AsFlag) })}
	}
	return m, err
}

// Label returns the layout column that the model predicts.
func (m *Model) Label() string { return m.parts.Label }

// Classes returns the label's values.
func (m *Model) Classes() []string { return slices.Clone(m.parts.Classes) }

// Representation returns what the machine is given of each sample.
func (m *Model) Representation() Representation { return m.parts.Representation }

// Machine returns the name of the machine's kernel, its γ and its C.
func (m *Model) Machine() (kernel string, gamma, cost float64) {
	return m.parts.Machine.Kind.String(), m.parts.Machine.Gamma, m.parts.Machine.Cost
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

// Prediction is the probability of each class, and the likeliest.
type Prediction struct {
	Probabilities []float32
	Class         int
}

// Probability returns that of the likeliest class.
func (p Prediction) Probability() float64 { return float64(p.Probabilities[p.Class]) }

// Predictions is a model's answer for a set.
type Predictions struct {
	// Cases has every selected sample that is not a blank, and Columns their layout's.
	Cases   []learn.Case
	Columns []string
	// Of has each case's prediction, or nil if it was left out.
	Of    []*Prediction
	Notes curve.Notes
}

// Predict applies the model to new curves, on the given number of goroutines, or zero for one per core.
// It fails if it can use none of them.
func (m *Model) Predict(ctx context.Context, set *curve.Set, how learn.Selection, workers int) (*Predictions, error) {
	table, err := m.parts.Domain.Admit(ctx, set, how, workers)
	if err != nil {
		return nil, err
	}
	probabilities, err := m.parts.classify(ctx, table.Frame, table.X, workers)
	if err != nil {
		return nil, err
	}
	p, cases := &Predictions{table.Cases, table.Set.Columns, make([]*Prediction, len(table.Cases)), table.Notes}, table.Used()
	for row, class := range likeliest(probabilities) {
		p.Of[cases[row]] = &Prediction{probabilities.Row(row), class}
	}
	return p, nil
}

// Save writes the model as a model.auxo file.
func (m *Model) Save(w io.Writer) error {
	p := m.parts
	f := modelfile.New(modelfile.Classifier, p)
	p.Domain.Save(f)
	p.Machine.Save(f)
	if f.PutScaling("space", p.space.scaling); p.Representation.whitened() {
		f.PutMatrix("space.whitening", p.space.whitening)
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
	source, width := p.Representation.Source, p.Representation.Dim
	if source != Curves && source != Traits {
		if err := p.Network.Load(f, p.Domain.Points, len(p.Domain.Channels)); err != nil {
			return nil, err
		}
	}
	if (source == Embedding) != (p.Network != nil) || width != source.width(&p.Domain.Frame, p.Network) || len(p.Calibration.Leans) != len(p.Classes) {
		return nil, modelfile.ErrDamaged
	}
	if p.space.scaling = f.Scaling("space", width); p.Representation.whitened() {
		p.space.whitening = matrix.Matrix{Rows: width, Width: width, Data: f.Get("space.whitening", width, width)}
	}
	if err := p.Machine.Load(f, width, len(p.Classes)); err != nil {
		return nil, err
	}
	return &Model{p}, nil
}
