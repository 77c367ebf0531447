// Package sim simulates growing populations and communities. Each model is one file, which registers it.
package sim

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/numeric/ode"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Vary says what differs between runs. The rest is drawn once, or has a fixed value.
type Vary int

// What may be varied.
const (
	// Usual is what the paper varies.
	Usual Vary = iota
	Initial
	Parameters
	// Both also draws from the wider ranges that suit inference.
	Both
)

func (v Vary) String() string { return [...]string{"usual", "initial", "parameters", "both"}[v] }

// Setting picks a form of a model. Its zero value is the paper's.
type Setting struct {
	Vary Vary `json:"vary"`
	// Members is the size of a community that can have any.
	Members int `json:"members"`
	// Hours is the length of a run. Ranges that suit inference scale with it.
	Hours float64 `json:"hours"`
}

// Model is a system of equations, what is observed of it, and the ranges of its parameters.
type Model struct {
	Name string
	Setting
	// Channels are what is observed. They are the Conditions of separate cultures, or else species.
	Channels   []string
	Conditions bool
	Parameters []Parameter
	// Points and Runs are the usual numbers of readings and of runs.
	Points, Runs int

	// solve writes the readings of one channel or, if they are species, of all.
	solve func(s *ode.Solver, p []float64, channel int, times []float64, visit func(i int, y []float64)) error
}

// Varies reports whether a parameter differs between the model's runs.
func (m *Model) Varies(p Parameter) bool {
	return p.Low < p.High && !p.shared && (m.Vary == Both || p.Initial == (m.Vary == Initial))
}

// Inferable reports whether every parameter either varies or has a known value.
func (m *Model) Inferable() bool {
	return !slices.ContainsFunc(m.Parameters, func(p Parameter) bool { return !m.Varies(p) && math.IsNaN(p.usual) })
}

var models = map[string]func(Setting) *Model{}

// Names lists the models.
func Names() []string { return slices.Sorted(maps.Keys(models)) }

// MaxMembers bounds the size of a community.
const MaxMembers = 50

// New returns a model. Its Setting has the defaults filled in.
func New(name string, s Setting) (*Model, error) {
	i := text.Find(Names(), name)
	switch {
	case i < 0:
		return nil, fmt.Errorf("there is no model %q; choose from %s", name, strings.Join(Names(), ", "))
	case s.Vary < Usual || s.Vary > Both || s.Members < 0 || s.Members > MaxMembers || !(s.Hours >= 0 && s.Hours <= 1e7):
		return nil, fmt.Errorf("a model has up to %d members and 10 million hours, and varies its initial values, its parameters or both", MaxMembers)
	}
	m := models[Names()[i]](s)
	if m.Name = Names()[i]; s.Members > 0 && (m.Conditions || s.Members != len(m.Channels)) {
		return nil, fmt.Errorf("the %s model has the channels %s, and not %s; glv takes any number", m.Name, text.List(m.Channels), text.Count(s.Members, "member"))
	}
	return m, nil
}

// or fills in a setting's defaults.
func (s Setting) or(vary Vary, hours float64) Setting {
	if s.Vary == Usual {
		s.Vary = vary
	}
	if s.Hours == 0 {
		s.Hours = hours
	}
	return s
}

func numbered(prefix string, n int) []string {
	return slice.Map(slice.Indices(n), func(i int) string { return fmt.Sprint(prefix, i+1) })
}

// starts returns the starting values of some species.
func starts(species []string, usual, low, high float64, possible interval) []Parameter {
	return slice.Map(species, func(name string) Parameter { return uniform(name+"_0", usual, low, high, possible).initial() })
}

// Solver integrates one model. It is not safe for concurrent use.
type Solver struct {
	model *Model
	ode   ode.Solver
}

// NewSolver returns a solver whose steps have the given relative error.
func (m *Model) NewSolver(tolerance float64) *Solver {
	return &Solver{m, ode.Solver{Tolerance: tolerance}}
}

// Solve writes each channel's readings at its own times, for a value of each parameter. It fails if
// the solution diverges.
func (s *Solver) Solve(readings, times [][]float64, parameters []float64) error {
	m := s.model
	for c := 0; c < len(m.Channels); {
		first := c
		for c++; !m.Conditions && c < len(m.Channels) && slices.Equal(times[c], times[first]); { // species on one clock take one pass
			c++
		}
		if err := m.solve(&s.ode, parameters, first, times[first], func(i int, y []float64) {
			for channel := first; channel < c; channel++ {
				if m.Conditions {
					readings[channel][i] = y[0]
				} else {
					readings[channel][i] = y[channel]
				}
			}
		}); err != nil {
			return err
		}
	}
	return nil
}
