package frame

import (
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
	Name string `json:"name"`
	// Density is set for an optical density.
	Density    bool              `json:"density"`
	Background growth.Background `json:"background"`
	// Level is what a fixed Background subtracts.
	Level float64 `json:"level"`
	// Blanks is set when the background came from blanks, which a new plate must then have too.
	Blanks bool `json:"blanks"`
}

// Subtracts reports whether any signal has a background subtracted.
func (f *Frame) Subtracts() bool { return slices.ContainsFunc(f.Signals, Signal.subtracts) }

func (s Signal) subtracts() bool { return s.Background != growth.Fixed || s.Level != 0 }

func (s Signal) isDensity() bool { return s.Density }

func (f *Frame) signalNames() []string {
	return slice.Map(f.Signals, func(s Signal) string { return s.Name })
}

// chooseSignals takes the channels that at least half of the selected samples have.
func (t *Table) chooseSignals(set *curve.Set, how learn.Selection) error {
	used, err := selected(set, how.Where)
	if err != nil {
		return err
	}
	densities := growth.DensityChannels(used)
	fewest := t.fewestReadings(used)
	for _, name := range set.Channels {
		having := countHaving(used, name, fewest)
		if having == 0 || 2*having < len(used.Samples) {
			t.Notes.Warnf(code.ChannelNotLearnt,
				"Channel %s was not learnt from, since only %d of %d samples have %d readings in it.",
				name, having, len(used.Samples), fewest)
			continue
		}
		s := Signal{Name: name, Density: slices.Contains(densities, name)}
		blanks := hasBlanks(set, name)
		s.Background = defaultBackground(t.Transform, s.Density, blanks)
		s.Blanks = blanks && s.Background != growth.Fixed
		t.Signals = append(t.Signals, s)
	}
	if len(t.Signals) == 0 {
		return unsuitablef(code.TooLittleToLearn,
			"in no channel do half of the %d samples that are not blanks have %d readings; check the file, %v and %v",
			len(used.Samples), fewest, option.Where, option.Until)
	}
	t.Signals = withBackground(t.Signals, how.Background)
	return nil
}

// fewestReadings returns those that a channel needs. Three are enough only where no channel has more, so that a signal
// which was read now and then is not stretched over the clock of another.
func (t *Table) fewestReadings(set *curve.Set) int {
	isDense := func(channel string) bool { return 2*countHaving(set, channel, minReadings) >= len(set.Samples) }
	if t.Transform == curve.Derivative || slices.ContainsFunc(set.Channels, isDense) && !t.isOfCommunities {
		return minReadings
	}
	return minPoints
}

// countHaving counts the samples that have at least so many readings in a channel.
func countHaving(set *curve.Set, channel string, readings int) int {
	return slice.Count(set.Samples, func(s curve.Sample) bool { return s.Series[channel].Len() >= readings })
}

// defaultBackground returns what to subtract from a signal. A fixed background is at 0, and so subtracts nothing.
func defaultBackground(transform curve.Transform, isDensity, hasBlanks bool) growth.Background {
	switch {
	case transform == curve.Derivative: // a level background cancels, and a blank's noise would mark its plate
		return growth.Fixed
	case isDensity && (hasBlanks || transform == curve.Log):
		return growth.Auto
	case hasBlanks:
		return growth.BlanksOnly
	}
	return growth.Fixed
}

// withBackground returns the signals with the background that the user gave, if any. A level other than 0 is an
// optical density, and so is not for the other signals, unless there are only those.
func withBackground(signals []Signal, given growth.Correction) []Signal {
	if given.Background == growth.Auto {
		return signals
	}
	densitiesOnly := given.Level != 0 && slices.ContainsFunc(signals, Signal.isDensity)
	changed := slices.Clone(signals)
	for i := range changed {
		s := &changed[i]
		if s.Density || !densitiesOnly {
			s.Background = given.Background
			s.Level = given.Level
			s.Blanks = false
		}
	}
	return changed
}

// findSignals returns a new set's name for each signal. Instruments spell the density's name in many
// ways, so a model with one such signal takes the only one that the set has.
func (t *Table) findSignals(set *curve.Set) ([]string, error) {
	densities := growth.DensityChannels(set)
	oneDensityEach := len(densities) == 1 && slice.Count(t.Signals, Signal.isDensity) == 1

	names := make([]string, len(t.Signals))
	for i, signal := range t.Signals {
		found := text.Find(set.Channels, signal.Name)
		switch {
		case found >= 0:
			names[i] = set.Channels[found]
		case signal.Density && oneDensityEach:
			names[i] = densities[0]
			t.noteSubstitution(names[i], signal.Name)
		default:
			return nil, curve.Errorf(code.NoSuchChannel,
				"the model needs channel %q, and the channels are: %s; "+
					"choose one with %v, or rename it in a table from auxo convert",
				signal.Name, text.List(set.Channels), option.Channel.Among(set.Channels...))
		}
	}
	return names, nil
}

// wavelength finds the nanometres in a channel's name.
var wavelength = regexp.MustCompile(`\d{3}`)

// noteSubstitution says that one channel stands for another, as a warning if their wavelengths are known to differ.
func (t *Table) noteSubstitution(taken, wanted string) {
	kind := curve.Assumed
	takenAt, wantedAt := wavelength.FindString(taken), wavelength.FindString(wanted)
	if takenAt != "" && wantedAt != "" && takenAt != wantedAt {
		kind = curve.Warning
	}
	message := curve.Messagef(
		"Channel %q was taken for the model's %q, "+
			"though densities at other wavelengths or from other readers differ in scale.",
		taken, wanted)
	t.Notes.Add(curve.Note{Kind: kind, Code: code.ChannelSubstituted, Message: message})
}
