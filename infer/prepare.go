package infer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/ml/frame"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/sim"
)

const (
	// maxFree bounds the parameters of one sample. It is above the 73 of a community of MaxSpecies.
	maxFree = 80
	// maxInputs is the most samples whose values from the layout are simulated.
	maxInputs = 500
)

// newStudy checks all that can be known before training, and returns the set as rows with a model that has no
// network yet.
func newStudy(ctx context.Context, set *curve.Set, o Options) (*study, error) {
	err := cmp.Or(
		allowed.Count(option.Simulations, o.Simulations, MinSimulations, MaxSimulations),
		allowed.Count(option.Epochs, o.Epochs, 1, learn.MaxEpochs),
		allowed.Positive(option.Scale, o.Scale),
	)
	if err != nil {
		return nil, err
	}
	system, err := o.system()
	if err != nil {
		return nil, err
	}
	t, err := chooseTable(ctx, set, system, o)
	if err != nil {
		return nil, err
	}
	p, err := describe(system, t, o)
	if err != nil {
		return nil, err
	}
	m, err := newModel(p)
	if err != nil {
		return nil, err
	}
	if _, err := m.groupRows(t.Set); err != nil {
		return nil, err
	}
	m.noteAssumptions(t)
	return &study{model: m, table: t}, nil
}

// system returns the mechanistic model, if curves can be fitted to it.
func (o Options) system() (*sim.Model, error) {
	system, err := sim.NewOrFile(o.Model, o.File, sim.Setting{Vary: sim.Both})
	if err != nil {
		return nil, err
	}
	switch free := slice.Count(system.Parameters, system.Varies); {
	case !system.Inferable():
		return nil, curve.Errorf(code.NotInferable,
			"the %s model draws its community at random, so curves cannot be fitted to it; try glv", system.Name)
	case free == 0:
		return nil, curve.Errorf(code.NotInferable,
			"the %s model has no parameter to fit; give one a range, as in mu = { min = 0.1, max = 2 }", system.Name)
	case free > maxFree:
		return nil, curve.Errorf(code.PastLimit,
			"up to %d parameters can be fitted, and the %s model has %d; give some of them a known value",
			maxFree, system.Name, free)
	default:
		return system, nil
	}
}

// describe returns the description of a model for a table.
func describe(system *sim.Model, t *frame.Table, o Options) (p parts, err error) {
	p = parts{
		Domain: t.OpenDomain(),
		Recipe: system.Recipe(sim.Setting{Vary: sim.Both, Hours: t.LastTime()}),
		Seed:   o.Seed,
	}
	if hasNamedChannels(system) {
		p.Order, err = system.MatchChannels(t.Set, o.Conditions)
	} else {
		p.Setting.Members = len(t.Channels)
		p.Order, err = matchSpecies(p.Model, p.Setting, t.Set.Channels, o.Conditions)
	}
	if err != nil {
		return parts{}, err
	}
	if system, err = p.Build(); err != nil { // it now has its members
		return parts{}, err
	}

	p.Readout = chooseReadout(system, t, p.Order, o)
	inputs, err := system.LayoutValues(t.Set)
	if err != nil {
		return parts{}, err
	}
	if len(inputs[0]) > 0 {
		p.Inputs = slice.Spaced(inputs, maxInputs)
	}
	p.Sharing, err = chooseSharing(system, o.Sharing)
	return p, err
}

// chooseReadout fits each background that the user has not given. A level other than 0 is that of the densities alone.
func chooseReadout(system *sim.Model, t *frame.Table, order []int, o Options) *readout {
	r := &readout{Scale: o.Scale, FitsBackground: o.Background.Background != growth.Fixed}
	if r.FitsBackground || o.Background.Level == 0 {
		return r
	}
	for signal, channel := range order[:len(system.Signals)] {
		if t.Signals[channel%len(t.Signals)].Level == 0 {
			r.FitsBackground = true
		} else {
			r.Exact = append(r.Exact, signal)
		}
	}
	return r
}

// chooseSharing returns that of each parameter that is shared, by the model's file or by Options.Sharing.
func chooseSharing(system *sim.Model, given map[string]sim.Sharing) (map[string]sim.Sharing, error) {
	free := slice.Keep(system.Parameters, system.Varies)
	names := slice.Map(free, func(p sim.Parameter) string { return p.Name })
	chosen := map[string]sim.Sharing{}
	ofConstants, hasConstants := given[EveryConstant]
	for _, p := range free {
		chosen[p.Name] = p.Sharing
		if hasConstants && !p.Initial {
			chosen[p.Name] = ofConstants
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		k := text.Find(names, name)
		if k < 0 && name != EveryConstant {
			return nil, curve.Errorf(code.BadParameter, "%v: the %s model fits no parameter %q; choose from %s",
				option.Share.Among(names...), system.Name, text.Short(name), text.List(names))
		}
		if k >= 0 {
			chosen[names[k]] = given[name]
		}
	}
	maps.DeleteFunc(chosen, func(_ string, s sim.Sharing) bool { return !s.IsShared() })
	return chosen, nil
}

// noteAssumptions says which channel is which, and what is taken for granted of the readings.
func (m *Model) noteAssumptions(t *frame.Table) {
	var matches []string
	for c, channel := range m.parts.Order {
		matches = append(matches, fmt.Sprintf("%s is %q", m.system.Channels[c], t.Channels[channel].Name))
	}
	t.Notes.Assumef(code.ModelChannelsMatched, "The model's %s.", text.List(matches))
	if m.FitsBackground() {
		t.Notes.Assumef(code.BackgroundFitted,
			"Each sample's background was fitted. If the readings are exactly blanked, %v determines more.",
			option.Background.Set("none"))
	} else if !t.Subtracts() {
		t.Notes.Assumef(code.TakenAsBlanked, "The readings were taken to be exactly blanked.")
	}
}
