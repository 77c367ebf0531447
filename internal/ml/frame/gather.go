package frame

import (
	"context"
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// selected returns the samples that meet the conditions and are not blanks.
func selected(set *curve.Set, where []curve.Condition) (*curve.Set, error) {
	match, err := set.Match(where)
	if err != nil {
		return nil, err
	}
	return set.Filter(func(i int) bool { return match[i] && !set.Samples[i].Blank }), nil
}

// hasBlanks reports whether any blank has a curve in a channel that is long enough to use.
func hasBlanks(set *curve.Set, channel string) bool {
	return slices.ContainsFunc(set.Samples, func(s curve.Sample) bool {
		return s.Blank && s.Series[channel].Len() >= minPoints
	})
}

// curvesOf returns a channel's series that are long enough to use. Those of the fewest readings count only if they
// are the rule, and not runs that broke off.
func curvesOf(set *curve.Set, channel string) []curve.Series {
	curves := make([]curve.Series, 0, len(set.Samples))
	for _, sample := range set.Samples {
		if s := sample.Series[channel]; s.Len() >= minPoints {
			curves = append(curves, s)
		}
	}
	longer := slice.Keep(curves, func(s curve.Series) bool { return s.Len() >= minReadings })
	if 2*len(longer) > len(curves) {
		return longer
	}
	return curves
}

// gather returns the selected samples with the frame's signals as their channels, less the background,
// and each signal's noise floor where that was measured. It takes the set's name for each signal.
func (t *Table) gather(
	ctx context.Context, set *curve.Set, names []string, how learn.Selection, workers int,
) (used *curve.Set, noise []float64, err error) {
	used, err = selected(set, how.Where)
	if err != nil {
		return nil, nil, err
	}
	used.Channels = t.signalNames()
	blanks := idsWhere(set, func(i int) bool { return set.Samples[i].Blank })
	if len(blanks) > 0 {
		t.Notes.Skipf(code.BlanksNotLearnt, "Blanks, which no model takes: %s.", blanks)
	}

	noise = make([]float64, len(names))
	for i, signal := range withBackground(t.Signals, how.Background) {
		name := names[i]
		if signal.Blanks && !hasBlanks(set, name) {
			return nil, nil, curve.Errorf(code.ModelNeedsBlanks,
				"the model has the blanks subtracted from channel %s, and there are none here; "+
					"name them with %v or %v, or give their level as %v (none, if it is already subtracted)",
				signal.Name, option.Layout, option.Blank, option.Background)
		}
		if !signal.subtracts() {
			if name != signal.Name {
				copyChannel(used, name, signal.Name, nil)
			}
			continue
		}

		channel, err := growth.SubtractMedium(ctx, set, name, growth.Correction{
			Background: signal.Background,
			Level:      signal.Level,
			Inoculum:   how.Background.Inoculum,
			MinRise:    how.Background.MinRise,
			Workers:    workers,
		})
		if err != nil {
			return nil, nil, err
		}
		t.Notes.Add(channel.Notes...)
		noise[i] = channel.NoiseFloor()
		corrected := map[string]curve.Series{}
		for _, culture := range channel.Cultures {
			corrected[culture.Sample.ID] = culture.Series
		}
		copyChannel(used, name, signal.Name, corrected)
	}
	return used, noise, nil
}

// copyChannel sets each sample's series in one channel to the corrected one that has its id, or else to its series
// in another. Each sample gets a map of its own, since it shares the one that it has with the caller's set.
func copyChannel(set *curve.Set, from, to string, corrected map[string]curve.Series) {
	for i, sample := range set.Samples {
		series, isCorrected := corrected[sample.ID]
		if !isCorrected {
			series = sample.Series[from]
		}
		own := map[string]curve.Series{}
		maps.Copy(own, sample.Series)
		own[to] = series
		set.Samples[i].Series = own
	}
}
