package frame

import (
	"context"
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Admit puts a new set in the frame, and flags the samples that are outside the domain.
func (d *Domain) Admit(ctx context.Context, set *curve.Set, how learn.Selection, workers int) (*Table, error) {
	return d.AdmitCorrected(ctx, set, how, workers, func(t *Table) (matrix.Matrix, error) { return t.X, nil })
}

// AdmitCorrected is Admit for a model that corrects the table's rows. Their novelty is that of the corrected ones.
func (d *Domain) AdmitCorrected(
	ctx context.Context, set *curve.Set, how learn.Selection, workers int, correct func(*Table) (matrix.Matrix, error),
) (*Table, error) {
	t := &Table{Frame: &d.Frame}
	names, err := t.findSignals(set)
	if err != nil {
		return nil, err
	}
	used, _, err := t.gather(ctx, set, names, how, workers)
	if err != nil {
		return nil, err
	}
	if d.Join != "" {
		used, err = t.join(used)
		if err != nil {
			return nil, err
		}
	}
	if err := t.fill(ctx, used, d.sparsest(), workers); err != nil {
		return nil, err
	}
	if t.X.Rows == 0 {
		return nil, d.refusal(t.Cases)
	}
	corrected, err := correct(t)
	if err != nil {
		return nil, err
	}
	novelties, err := d.Novelties(ctx, corrected, workers)
	if err != nil {
		return nil, err
	}
	for row, i := range t.Used() {
		t.Cases[i].Novelty = novelties[row]
		if IsUnlike(novelties[row]) {
			t.Cases[i].Flags = append(t.Cases[i].Flags, learn.Unlike)
		}
	}
	t.noteClocks()
	t.noteFlags()
	d.noteSparseness(t)
	return t, nil
}

// Novelties returns each row's distance to the nearest training curve, as a multiple of the Reach.
func (d *Domain) Novelties(ctx context.Context, x matrix.Matrix, workers int) ([]float64, error) {
	novelties := make([]float64, x.Rows)
	err := parallel.DoWith(ctx, workers, x.Rows, func() func(int) {
		scaled := make([]float32, d.Width())
		return func(row int) {
			copy(scaled, x.Row(row))
			d.scaling.Apply(scaled)
			novelties[row] = d.landmarks.Gap(scaled) / d.Reach
		}
	})
	return novelties, err
}

// IsUnlike reports whether a novelty is beyond the Reach.
func IsUnlike(novelty float64) bool { return novelty > 1 }

// mostTolerated returns the greatest factor of thinning that the model was found to tolerate, or 1.
func (d *Domain) mostTolerated() int { return 1 + len(d.Retained) }

// sparsest returns how many times as seldom as the training curves a new one may be read.
func (d *Domain) sparsest() float64 { return max(sparseRatio, float64(d.mostTolerated())) }

// noteSparseness says how much of its answer the model keeps at the longest interval in the table.
func (d *Domain) noteSparseness(t *Table) {
	if len(d.Retained) == 0 || d.Reach >= endlessReach { // no share was measured
		return
	}
	ratio := 0.0
	for _, sample := range t.Set.Samples {
		for _, c := range d.Channels {
			ratio = max(ratio, sample.Series[c.Name].Interval()/c.Interval)
		}
	}
	if ratio > sparseRatio {
		factor := min(int(math.Ceil(ratio/intervalTolerance)), d.mostTolerated())
		t.Notes.Warnf(code.SparserThanTraining,
			"When this model's own curves were read %d times as seldom, %.0f%% of its answer was unchanged. "+
				"Its scores were measured at the full rate.",
			factor, 100*d.Retained[factor-leastThinning])
	}
}

// refusal explains why the first of the cases, like all the rest, cannot be used.
func (d *Domain) refusal(cases []learn.Case) error {
	if len(cases) == 0 {
		return curve.Errorf(code.NothingSelected,
			"every sample is a blank or was not selected; check the layout and %v", option.Where)
	}
	first := cases[0].Sample
	return curve.Errorf(code.OutsideDomain, "the model can use none of the %s; %s %s",
		text.Count(len(cases), "sample"), curve.IDs{first.ID}, d.whyLeftOut(first))
}

// whyLeftOut returns the reason and the remedy, worded to follow the sample's name.
func (d *Domain) whyLeftOut(sample curve.Sample) curve.Message {
	for _, c := range d.Channels {
		s := sample.Series[c.Name]
		flags := d.channelFlags(s, c, d.sparsest())
		switch {
		case slices.Contains(flags, learn.NoChannel):
			return curve.Messagef(
				"has no curve in channel %s; give every channel and condition that it was trained on", c.Name)
		case slices.Contains(flags, learn.TooSparse):
			minutes := minutesPerHour * s.Interval()
			return curve.Messagef(
				"was read every %.4g min, and the model, trained at %.4g min, holds up to %.4g min; "+
					"check the unit of time, or train it again with %v",
				minutes, minutesPerHour*c.Interval, minutesPerHour*d.sparsest()*c.Interval,
				option.Interval.SetTime(minutes, 4, "m"))
		case slices.Contains(flags, learn.TooShort):
			return curve.Messagef(
				"runs from %.4g to %.4g h, and the model needs %.4g to %.4g h; "+
					"check the unit of time, or train it again on such a run (%v ends one early)",
				s.Time[0], s.End(), c.Start, d.end(c), option.Until.SetTime(s.End(), 4, "h"))
		}
	}
	return curve.Messagef("has a gap of over a quarter of the run; give curves that cover it")
}
