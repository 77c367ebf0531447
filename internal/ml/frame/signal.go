package frame

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Signal is a channel of the instrument, and what is subtracted from it.
type Signal struct {
	Name       string            `json:"name"`
	Density    bool              `json:"density"`
	Background growth.Background `json:"background"`
	Level      float64           `json:"level"`
	// Blanks is set when the background came from blanks, which a new plate must then have too.
	Blanks bool `json:"blanks"`
}

// Subtracts reports whether any signal has a background subtracted.
func (f *Frame) Subtracts() bool { return slices.ContainsFunc(f.Signals, Signal.subtracts) }

func (f *Frame) signalNames() []string {
	return slice.Map(f.Signals, func(s Signal) string { return s.Name })
}

func (s Signal) subtracts() bool { return s.Background != growth.Fixed || s.Level != 0 }

func selected(set *curve.Set, where []curve.Condition) (*curve.Set, error) {
	match, err := set.Match(where)
	if err != nil {
		return nil, err
	}
	return set.Filter(func(i int) bool { return match[i] && !set.Samples[i].Blank }), nil
}

func hasBlanks(set *curve.Set, channel string) bool {
	return slices.ContainsFunc(set.Samples, func(s curve.Sample) bool { return s.Blank && s.Series[channel].Len() >= minReadings })
}

// curvesOf returns a channel's series that are long enough to use.
func curvesOf(set *curve.Set, channel string) []curve.Series {
	all := slice.Map(set.Samples, func(s curve.Sample) curve.Series { return s.Series[channel] })
	return slices.DeleteFunc(all, func(s curve.Series) bool { return s.Len() < minReadings })
}

// chooseSignals takes the channels that at least half of the used samples have.
func (t *Table) chooseSignals(set, used *curve.Set, given growth.Correction) error {
	densities := growth.DensityChannels(used)
	for _, name := range set.Channels {
		if n := len(curvesOf(used, name)); n == 0 || 2*n < len(used.Samples) {
			t.Notes.Warnf(code.ChannelNotLearnt, "Channel %s was not learnt from, since only %d of %d samples have %d readings in it.", name, n, len(used.Samples), minReadings)
			continue
		}
		s := Signal{Name: name, Density: slices.Contains(densities, name), Background: growth.Fixed}
		blanks := hasBlanks(set, name)
		switch {
		case t.Transform == curve.Derivative: // a level background cancels, and a blank's noise would mark its plate
		case s.Density && (blanks || t.Transform == curve.Log):
			s.Background = growth.Auto
		case blanks:
			s.Background = growth.BlanksOnly
		}
		s.Blanks = s.Background != growth.Fixed && blanks
		t.Signals = append(t.Signals, s)
	}
	if len(t.Signals) == 0 {
		return unsuitablef(code.TooLittleToLearn, "in no channel do half of the %d samples that are not blanks have %d readings; check the file, %v and %v", len(used.Samples), minReadings, option.Where, option.Until)
	}
	t.Signals = overridden(t.Signals, given)
	return nil
}

// overridden returns the signals with a background that the user gave. A level is one of optical
// density where there is any.
func overridden(signals []Signal, given growth.Correction) []Signal {
	anyDensity := slices.ContainsFunc(signals, func(s Signal) bool { return s.Density })
	return slice.Map(signals, func(s Signal) Signal {
		if given.Background != growth.Auto && (s.Density || !anyDensity || given.Level == 0) {
			s.Background, s.Level, s.Blanks = given.Background, given.Level, false
		}
		return s
	})
}

// gather returns the selected samples with the frame's signals as their channels, less the background,
// and each signal's noise floor where that was measured. names has the set's name for each signal.
func (t *Table) gather(ctx context.Context, set *curve.Set, names []string, how learn.Selection, workers int) (*curve.Set, []float64, error) {
	used, err := selected(set, how.Where)
	if err != nil {
		return nil, nil, err
	}
	used.Channels = slice.Map(t.Signals, func(s Signal) string { return s.Name })
	if blanks := set.Filter(func(i int) bool { return set.Samples[i].Blank }).Samples; len(blanks) > 0 {
		t.Notes.Skipf(code.BlanksNotLearnt, "Blanks, which no model takes: %s.", listed(blanks))
	}
	noise := make([]float64, len(names))
	for c, signal := range overridden(t.Signals, how.Background) {
		var corrected map[string]curve.Series
		if signal.Blanks && !hasBlanks(set, names[c]) {
			return nil, nil, curve.Errorf(code.ModelNeedsBlanks, "the model has the blanks subtracted from channel %s, and there are none here; name them with %v or %v, or give their level as %v (none, if it is already subtracted)", signal.Name, option.Layout, option.Blank, option.Background)
		}
		if signal.subtracts() {
			ch, err := growth.Correct(ctx, set, names[c], growth.Correction{
				Background: signal.Background, Level: signal.Level, Inoculum: how.Background.Inoculum, MinRise: how.Background.MinRise, Workers: workers,
			})
			if err != nil {
				return nil, nil, err
			}
			t.Notes.Add(ch.Notes...)
			corrected, noise[c] = map[string]curve.Series{}, ch.NoiseFloor()
			for _, culture := range ch.Cultures {
				corrected[culture.Sample.ID] = culture.Series
			}
		} else if names[c] == signal.Name {
			continue
		}
		for i, sample := range used.Samples {
			series, isCorrected := corrected[sample.ID]
			if !isCorrected {
				series = sample.Series[names[c]]
			}
			used.Samples[i].Series = map[string]curve.Series{}
			maps.Copy(used.Samples[i].Series, sample.Series)
			used.Samples[i].Series[signal.Name] = series
		}
	}
	return used, noise, nil
}

var wavelength = regexp.MustCompile(`\d{3}`)

// findSignals returns a new set's name for each signal. Instruments spell the density's name in many
// ways, so a model with one such signal takes the only one that the set has.
func (t *Table) findSignals(set *curve.Set) ([]string, error) {
	densities := growth.DensityChannels(set)
	ours := slices.DeleteFunc(slices.Clone(t.Signals), func(s Signal) bool { return !s.Density })
	names := make([]string, len(t.Signals))
	for c, signal := range t.Signals {
		switch i := text.Find(set.Channels, signal.Name); {
		case i >= 0:
			names[c] = set.Channels[i]
		case signal.Density && len(ours) == 1 && len(densities) == 1:
			names[c] = densities[0]
			kind := curve.Assumed
			if given, old := wavelength.FindString(names[c]), wavelength.FindString(signal.Name); given != old && given != "" && old != "" {
				kind = curve.Warning
			}
			t.Notes.Add(curve.Note{Kind: kind, Code: code.ChannelSubstituted, Message: curve.Messagef("Channel %q was taken for the model's %q, though densities at other wavelengths or from other readers differ in scale.", names[c], signal.Name)})
		default:
			return nil, curve.Errorf(code.NoSuchChannel, "the model needs channel %q, and the channels are: %s; choose one with %v, or rename it in a table from auxo convert",
				signal.Name, text.List(set.Channels), option.Channel.Among(set.Channels...))
		}
	}
	return names, nil
}
