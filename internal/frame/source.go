package frame

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/stats"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

// Source is a channel of the instrument, and what is subtracted from it.
type Source struct {
	Name       string            `json:"name"`
	Density    bool              `json:"density"`
	Background growth.Background `json:"background"`
	Level      float64           `json:"level"`
}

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
	all := stats.Map(set.Samples, func(s curve.Sample) curve.Series { return s.Series[channel] })
	return slices.DeleteFunc(all, func(s curve.Series) bool { return s.Len() < minReadings })
}

// chooseSources takes the channels that at least half of the used samples have.
func (t *Table) chooseSources(set, used *curve.Set, given growth.Correction) error {
	densities := growth.DensityChannels(used)
	for _, name := range set.Channels {
		if n := len(curvesOf(used, name)); n == 0 || 2*n < len(used.Samples) {
			t.Notes.Addf(curve.Warning, "Channel %s was not learnt from, since only %d of %d samples have %d readings in it.", name, n, len(used.Samples), minReadings)
			continue
		}
		s := Source{Name: name, Density: slices.Contains(densities, name), Background: growth.Fixed}
		switch blanks := hasBlanks(set, name); {
		case t.Transform == curve.Derivative: // a level background cancels, and a blank's noise would mark its plate
		case s.Density && (blanks || t.Transform == curve.Log):
			s.Background = growth.Auto
		case blanks:
			s.Background = growth.BlanksOnly
		}
		t.Sources = append(t.Sources, s)
	}
	if len(t.Sources) == 0 {
		return fmt.Errorf("%w: in no channel do half of the %d samples that are not blanks have %d readings; check the file, --where and --until", learn.ErrUnsuitable, len(used.Samples), minReadings)
	}
	t.Sources = overridden(t.Sources, given)
	return nil
}

// overridden returns the sources with a background that the user gave. A level is one of optical
// density where there is any.
func overridden(sources []Source, given growth.Correction) []Source {
	anyDensity := slices.ContainsFunc(sources, func(s Source) bool { return s.Density })
	return stats.Map(sources, func(s Source) Source {
		if given.Background != growth.Auto && (s.Density || !anyDensity || given.Level == 0) {
			s.Background, s.Level = given.Background, given.Level
		}
		return s
	})
}

// gather returns the selected samples with the frame's sources as their channels, less the background,
// and each source's noise floor where that was measured. names has the set's name for each source.
func (t *Table) gather(ctx context.Context, set *curve.Set, names []string, how learn.Selection, workers int) (*curve.Set, []float64, error) {
	used, err := selected(set, how.Where)
	if err != nil {
		return nil, nil, err
	}
	used.Channels = stats.Map(t.Sources, func(s Source) string { return s.Name })
	noise := make([]float64, len(names))
	for c, source := range overridden(t.Sources, how.Background) {
		var corrected map[string]curve.Series
		if source.Background == growth.BlanksOnly && !hasBlanks(set, names[c]) {
			return nil, nil, fmt.Errorf("the model has the blanks subtracted from channel %s, and there are none here; name them with --layout or --blank, or give --background none if that is already done", source.Name)
		}
		if source.Background != growth.Fixed || source.Level != 0 {
			ch, err := growth.Correct(ctx, set, names[c], growth.Correction{
				Background: source.Background, Level: source.Level, Inoculum: how.Background.Inoculum, MinRise: how.Background.MinRise, Workers: workers,
			})
			if err != nil {
				return nil, nil, err
			}
			t.Notes.Add(ch.Notes...)
			corrected, noise[c] = map[string]curve.Series{}, ch.NoiseFloor()
			for _, culture := range ch.Cultures {
				corrected[culture.Sample.ID] = culture.Series
			}
		} else if names[c] == source.Name {
			continue
		}
		for i, sample := range used.Samples {
			series, isCorrected := corrected[sample.ID]
			if !isCorrected {
				series = sample.Series[names[c]]
			}
			used.Samples[i].Series = map[string]curve.Series{}
			maps.Copy(used.Samples[i].Series, sample.Series)
			used.Samples[i].Series[source.Name] = series
		}
	}
	return used, noise, nil
}

// findSources returns a new set's name for each source. Instruments spell the density's name in many
// ways, so a model with one such source takes the only one that the set has.
func (t *Table) findSources(set *curve.Set) ([]string, error) {
	densities := growth.DensityChannels(set)
	ours := slices.DeleteFunc(slices.Clone(t.Sources), func(s Source) bool { return !s.Density })
	names := make([]string, len(t.Sources))
	for c, source := range t.Sources {
		switch i := text.Find(set.Channels, source.Name); {
		case i >= 0:
			names[c] = set.Channels[i]
		case source.Density && len(ours) == 1 && len(densities) == 1:
			names[c] = densities[0]
			t.Notes.Addf(curve.Assumed, "Channel %s was taken for the model's %s.", names[c], source.Name)
		default:
			return nil, fmt.Errorf("the model needs channel %q, and the channels are: %s; choose one with --channel, or rename it in a table from auxo convert",
				source.Name, text.List(set.Channels))
		}
	}
	return names, nil
}
