package frame

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Domain is a frame, and the curves for which a model that was trained in it can answer.
type Domain struct {
	Frame
	// Reach is the root mean square difference from the nearest landmark at which a curve is unlike them.
	Reach float64 `json:"reach"`
	// Retained is the share of the model's answer that is left when curves are read 2, 3, ... times as
	// seldom. It lists only the factors that the model bears.
	Retained []float64 `json:"retained"`

	scaling   matrix.Scaling
	landmarks matrix.Landmarks
}

const (
	// leastRetained is the share of its answer that a model must keep at a longer interval.
	leastRetained = 0.8
	mostThinning  = 6
)

// Domain returns that of a model of the whole table. retained gets some of the given rows, as they
// are and as if they had been read less often, and returns the share of the answer that survives.
func (t *Table) Domain(rows []int, retained func(full, thinned matrix.Matrix) (float64, error)) (*Domain, error) {
	all := slice.Indices(t.X.Rows)
	d := &Domain{Frame: *t.Frame, scaling: t.Scaling(all)}
	// The curves' own deviations from their mean are 1. A shorter reach would flag a rerun of very clean ones.
	const leastReach = 0.3
	d.landmarks, d.Reach = matrix.Cover(t.X, d.scaling)
	d.Reach = max(leastReach, d.Reach)
	rows = slice.Spaced(rows, 500)
	for factor := 2; factor <= mostThinning; factor++ {
		thinned := matrix.New(len(rows), t.Width())
		for c, ch := range t.Channels {
			times := t.Times(c)
			for i, row := range rows {
				t.put(thinned.Row(i), c, times, t.Set.Samples[row].Series[ch.Name].Thin(float64(factor)*ch.Interval))
			}
		}
		share, err := retained(t.X.Take(rows), thinned)
		if err != nil || !(share >= leastRetained) {
			return d, err
		}
		d.Retained = append(d.Retained, share)
	}
	return d, nil
}

// OpenDomain returns that of a model which takes any curves that cover the frame's times.
func (t *Table) OpenDomain() *Domain {
	first := []int{0}
	return &Domain{Frame: *t.Frame, Reach: math.MaxFloat32, Retained: slices.Repeat([]float64{1}, mostThinning-1), scaling: t.Scaling(first), landmarks: matrix.NewLandmarks(t.X.Take(first))}
}

// Admit puts a new set in the frame, and flags the samples that are outside the domain.
func (d *Domain) Admit(ctx context.Context, set *curve.Set, how learn.Selection, workers int) (*Table, error) {
	t := &Table{Frame: &d.Frame}
	names, err := t.findSignals(set)
	if err != nil {
		return nil, err
	}
	if set, _, err = t.gather(ctx, set, names, how, workers); err != nil {
		return nil, err
	}
	if d.Join != "" {
		if set, err = t.join(set); err != nil {
			return nil, err
		}
	}
	if err := t.fill(ctx, set, d.sparsest(), workers); err != nil {
		return nil, err
	}
	if t.X.Rows == 0 {
		return nil, d.refusal(t.Cases)
	}
	err = parallel.DoWith(ctx, workers, len(t.Cases), func() func(int) {
		row := make([]float32, d.Width())
		return func(i int) {
			if t.RowOf[i] < 0 {
				return
			}
			copy(row, t.X.Row(t.RowOf[i]))
			d.scaling.Apply(row)
			c := &t.Cases[i]
			if c.Novelty = d.landmarks.Gap(row) / d.Reach; c.Novelty > 1 {
				c.Flags = append(c.Flags, learn.Unlike)
			}
		}
	})
	t.noteClocks()
	t.noteFlags()
	d.noteSparseness(t)
	return t, err
}

// sparsest returns how many times as seldom as the training curves a new one may be read.
func (d *Domain) sparsest() float64 { return max(sparseRatio, float64(1+len(d.Retained))) }

// sparseness returns how many times as seldom as the training curves a sample was read.
func (d *Domain) sparseness(s curve.Sample) float64 {
	return slices.Max(slice.Map(d.Channels, func(c Channel) float64 { return s.Series[c.Name].Interval() / c.Interval }))
}

func (d *Domain) noteSparseness(t *Table) {
	if ratio := slices.Max(slice.Map(t.Set.Samples, d.sparseness)); ratio > sparseRatio && len(d.Retained) > 0 && d.Reach < math.MaxFloat32 {
		factor := min(int(math.Ceil(ratio/1.05)), 1+len(d.Retained))
		t.Notes.Warnf(code.SparserThanTraining, "When this model's own curves were read %d times as seldom, %.0f%% of its answer was unchanged. Its scores were measured at the full rate.", factor, 100*d.Retained[factor-2])
	}
}

// refusal explains why the first of the cases, like all the rest, cannot be used.
func (d *Domain) refusal(cases []learn.Case) error {
	if len(cases) == 0 {
		return curve.Errorf(code.NothingSelected, "every sample is a blank or was not selected; check the layout and %v", option.Where)
	}
	first := cases[0]
	lead := curve.Messagef("the model can use none of the %s; %s", text.Count(len(cases), "sample"), curve.IDs{first.Sample.ID})
	for _, c := range d.Channels {
		one := Frame{Transform: d.Transform, Channels: []Channel{c}, Points: d.Points}
		s, sparsest := first.Sample.Series[c.Name], d.sparsest()
		switch flags := one.judge(first.Sample, sparsest); {
		case slices.Contains(flags, learn.NoChannel):
			return curve.Errorf(code.OutsideDomain, "%s has no curve in channel %s; give every channel and condition that it was trained on", lead, c.Name)
		case slices.Contains(flags, learn.TooSparse):
			return curve.Errorf(code.OutsideDomain, "%s was read every %.4g min, and the model, trained at %.4g min, holds up to %.4g min; check the unit of time, or train it again with %v",
				lead, 60*s.Interval(), 60*c.Interval, 60*sparsest*c.Interval, suggestTime(option.Interval, 60*s.Interval(), "m"))
		case slices.Contains(flags, learn.TooShort):
			return curve.Errorf(code.OutsideDomain, "%s runs from %.4g to %.4g h, and the model needs %.4g to %.4g h; check the unit of time, or train it again on such a run (%v ends one early)",
				lead, s.Time[0], s.End(), c.Start, d.end(c), suggestTime(option.Until, s.End(), "h"))
		}
	}
	return curve.Errorf(code.OutsideDomain, "%s has a gap of over a quarter of the run; give curves that cover it", lead)
}

// suggestTime mentions an option with a time as its value.
func suggestTime(o option.Option, amount float64, unit string) curve.Message {
	value := fmt.Sprintf("%.4g%s", amount, unit)
	if strings.Contains(value, "+") { // a wording would put quotation marks around 3.6e+04m
		return curve.Messagef("%v %s", o.Among(value), value)
	}
	return curve.Messagef("%v", o.Set(value))
}

// Save adds the domain's tensors to a file, whose description must hold the domain itself.
func (d *Domain) Save(f *modelfile.File) {
	f.PutScaling("domain", d.scaling)
	f.PutMatrix("domain.landmarks", d.landmarks.Rows())
}

// Load completes a domain that was read from a file's description.
func (d *Domain) Load(f *modelfile.File) error {
	if d == nil || !d.Sound() || d.Reach <= 0 {
		return modelfile.ErrDamaged
	}
	d.scaling = f.Scaling("domain", d.Width())
	if landmarks := f.Matrix("domain.landmarks", d.Width()); f.Err() == nil {
		d.landmarks = matrix.NewLandmarks(landmarks)
	}
	return f.Err()
}
