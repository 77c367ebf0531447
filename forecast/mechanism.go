package forecast

import (
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/sim"
)

// solverTolerance is the relative error of a step of the integration, which is far below that of any reading.
const solverTolerance = 1e-6

// mechanism is a mechanistic model with one set of parameters for all the samples. Saved models hold it as JSON.
type mechanism struct {
	sim.Recipe
	// Order has the frame's channel for each of the model's.
	Order []int `json:"order"`
	// Sources has one for each of the model's parameters.
	Sources []source `json:"sources"`
	// Scales and Backgrounds turn each of the model's signals into readings.
	Scales      []float64 `json:"scales"`
	Backgrounds []float64 `json:"backgrounds"`

	system *sim.Model
	// unknowns are those of its fit. They are not saved.
	unknowns []float64
}

// source says where a parameter's value comes from.
type source struct {
	// Predictor is none for a single value. Otherwise it is a category that chooses among the Values or, if there
	// are none, the number itself.
	Predictor int       `json:"predictor"`
	Values    []float64 `json:"values,omitempty"`
	// Signal is that of a first reading, whose scale it is divided by.
	Signal int `json:"signal"`
}

// choice returns the index among the Values of a condition's.
func (s source) choice(condition []float64) int {
	if s.Predictor == none {
		return 0
	}
	return int(condition[s.Predictor])
}

// newMechanism returns the model that the options name, with usual values for its parameters.
func (s *study) newMechanism(o Options) (*mechanism, error) {
	setting := sim.Setting{Vary: sim.Both, Hours: s.Frame.LastTime()}
	system, err := sim.NewOrFile(o.Model, o.File, setting)
	if err != nil {
		return nil, err
	}
	m := &mechanism{Recipe: system.Recipe(setting), system: system}
	if s.Frame.Transform != curve.Raw {
		return nil, curve.Errorf(code.ConflictingOptions,
			"the %s model gives readings as they are; leave out %v", m.Model, option.Transform)
	}
	if m.Order, err = m.system.MatchChannels(s.Table.Set, o.Conditions); err != nil {
		return nil, err
	}
	signals := max(1, len(m.system.Signals))
	m.Scales = slices.Repeat([]float64{1}, signals)
	m.Backgrounds = make([]float64, signals)
	for k, usual := range m.system.Common(o.Seed) {
		from, err := s.sourceOf(m, k, usual)
		if err != nil {
			return nil, err
		}
		m.Sources = append(m.Sources, from)
	}
	return m, nil
}

// sourceOf returns that of the model's parameter k, given its usual value.
func (s *study) sourceOf(m *mechanism, k int, usual float64) (source, error) {
	p := m.system.Parameters[k]
	for own, c := range m.Order {
		isReadAtZero := s.Frame.Channels[c].Start <= s.Frame.Channels[c].Step/2
		if m.system.StartOf(own) == k && s.Roles[c].Start != none && isReadAtZero {
			return source{Predictor: s.Roles[c].Start, Signal: m.system.SignalOf(own)}, nil
		}
	}
	column := p.Sharing.Column
	if p.FromLayout {
		column = p.Name
	}
	category := slices.IndexFunc(s.Predictors, predictor.categorical)
	if column == "" && category != none && !p.Sharing.All && m.system.Varies(p) {
		column = s.Predictors[category].Name // the nearest that a forecast can come to a value for each sample
	}
	if column == "" {
		return source{Predictor: none, Values: []float64{usual}}, nil
	}

	names := slice.Map(s.Predictors, predictor.heading)
	from := source{Predictor: text.Find(names, column)}
	switch {
	case from.Predictor == none:
		return source{}, curve.Errorf(code.UnusablePredictor, "the %s model takes %s from the layout; add that column to %v",
			m.Model, text.Short(column), fromChoices(s.Table.Set))
	case p.FromLayout && s.Predictors[from.Predictor].categorical():
		return source{}, curve.Errorf(code.UnusablePredictor,
			"the %s model needs numbers in the layout's column %s; write them as plain numbers", m.Model, text.Short(column))
	case !p.FromLayout && !s.Predictors[from.Predictor].categorical():
		return source{}, curve.Errorf(code.UnusablePredictor,
			"the %s model shares %s by %s, which holds numbers, so an untested one would have no value; "+
				"put that column under [layout], and use it in the equations", m.Model, p.Name, text.Short(column))
	}
	from.Values = slices.Repeat([]float64{usual}, len(s.Predictors[from.Predictor].Levels))
	return from, nil
}

// newForecaster returns the mechanism's forecasts, for one goroutine. It follows any change in the mechanism's values.
func (m *mechanism) newForecaster(s setting) func(condition []float64) draft {
	solver := m.system.NewSolver(solverTolerance)
	times := slice.Map(m.Order, s.Frame.Times)
	values := make([]float64, len(m.Sources))
	return func(condition []float64) draft {
		for k, from := range m.Sources {
			switch {
			case len(from.Values) > 0:
				values[k] = from.Values[from.choice(condition)]
			case s.Predictors[from.Predictor].Initial:
				values[k] = max(0, condition[from.Predictor]) / m.Scales[from.Signal]
			default:
				values[k] = condition[from.Predictor]
			}
		}
		readings := slice.Map(times, slices.Clone)
		if solver.Solve(readings, times, values) != nil {
			return nil
		}
		d := make(draft, len(s.Frame.Channels))
		for own, c := range m.Order {
			signal := m.system.SignalOf(own)
			d[c] = slice.Map(readings[own], func(v float64) float64 { return m.Scales[signal]*v + m.Backgrounds[signal] })
		}
		return d
	}
}

// sound reports whether a mechanism that was read from a file, and built, goes with its setting.
func (m *mechanism) sound(s setting) bool {
	signals := max(1, len(m.system.Signals))
	if len(m.Order) != len(m.system.Channels) || slices.Min(m.Order) < 0 || slices.Max(m.Order) >= len(s.Frame.Channels) {
		return false
	}
	if len(m.Sources) != len(m.system.Parameters) || len(m.Scales) != signals || len(m.Backgrounds) != signals {
		return false
	}
	return !slices.ContainsFunc(m.Sources, func(from source) bool {
		if from.Predictor < none || from.Predictor >= len(s.Predictors) || from.Signal < 0 || from.Signal >= signals {
			return true
		}
		if from.Predictor == none {
			return len(from.Values) != 1
		}
		return len(from.Values) != len(s.Predictors[from.Predictor].Levels)
	})
}
