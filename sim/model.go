// Package sim simulates growing populations and communities. Each of the paper's models is one Go file, which
// registers it. Any other is a File: a text on the shelf, or a user's own.
package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/allowed"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// Vary says what differs between runs. The rest is drawn once, or has a fixed value.
type Vary int

// What may be varied.
const (
	// Usual is what the paper varies.
	Usual Vary = iota
	// Initial is the starting values.
	Initial
	// Parameters is the constants of the equations.
	Parameters
	// Both also draws from the wider ranges that suit inference.
	Both
)

// String returns the name by which a user gives the choice.
func (v Vary) String() string { return [...]string{"usual", "initial", "parameters", "both"}[v] }

// MaxMembers bounds the size of a community.
const MaxMembers = 50

// maxHours bounds the length of a run.
const maxHours = 10e6

// Setting picks a form of a model. Its zero value is the paper's.
type Setting struct {
	Vary Vary `json:"vary"`
	// Members is the size of a community that can have any.
	Members int `json:"members"`
	// Hours is the length of a run. Ranges that suit inference scale with it.
	Hours float64 `json:"hours"`
}

func (s Setting) check() error {
	if inRange := s.Hours >= 0 && s.Hours <= maxHours; !inRange {
		return curve.Errorf(code.BadOption, "a run can last up to %.0f million hours; give a time within that to %v",
			maxHours/1e6, option.Until)
	}
	return cmp.Or(
		allowed.OneOf(option.Vary, s.Vary, Usual, Initial, Parameters, Both),
		allowed.Count(option.Members, s.Members, 1, MaxMembers),
	)
}

// withDefaults fills in what the setting leaves to the model.
func (s Setting) withDefaults(defaults Setting) Setting {
	s.Vary = cmp.Or(s.Vary, defaults.Vary)
	s.Hours = cmp.Or(s.Hours, defaults.Hours)
	return s
}

// Model is a system of equations, what is observed of it, and the ranges of its parameters.
type Model struct {
	Name string
	Setting
	// Channels are what is observed.
	Channels []string
	// Conditions is set if the Channels are separate cultures under different conditions. Otherwise they are the
	// species of one culture.
	Conditions bool
	// Signals names what a File observes of each culture. Each has a scale of its own, and the Channels go by
	// condition and then by signal. It is empty for the paper's models, whose channels share one scale.
	Signals []string
	// File is nil for the paper's models.
	File       *File
	Parameters []Parameter
	// Points and Runs are the usual numbers of readings and of runs.
	Points int
	Runs   int

	// A model has equations, or makes them anew for each solver if they need memory of their own.
	equations    equations
	newEquations func() equations
}

// models has the function that builds each model, by its name.
var models = map[string]func(Setting) *Model{}

// Names lists the paper's models, and those on the shelf.
func Names() []string {
	return slice.SortedDistinct(slices.AppendSeq(ShelfNames(), maps.Keys(models)))
}

// New returns the model that has one of the Names. Its Setting has the defaults filled in.
func New(name string, s Setting) (*Model, error) {
	names := Names()
	i := text.Find(names, name)
	if i < 0 {
		err := curve.Errorf(code.NoSuchModel, "there is no model %q; give a file whose name ends in .toml, "+
			"or choose from %s", name, strings.Join(names, ", "))
		return nil, curve.Offer(err, option.Model.Among(names...))
	}
	if compiledIn, isCompiledIn := models[names[i]]; isCompiledIn {
		return build(names[i], compiledIn, s)
	}
	file, err := FromShelf(names[i])
	if err != nil {
		return nil, err
	}
	return file.New(s)
}

// build checks a setting, and returns the model that a function makes for it.
func build(name string, model func(Setting) *Model, s Setting) (*Model, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	m := model(s)
	m.Name = name
	if s.Members > 0 && (m.Conditions || s.Members != len(m.Channels)) {
		return nil, curve.Errorf(code.ConflictingOptions,
			"the %s model has the channels %s, and not %s; glv takes any number",
			m.Name, text.List(m.Channels), text.Count(s.Members, "member"))
	}
	return m, nil
}

// Varies reports whether a parameter differs between the model's runs.
func (m *Model) Varies(p Parameter) bool {
	if p.Low >= p.High || p.drawnOnce {
		return false
	}
	if p.Initial {
		return m.Vary == Initial || m.Vary == Both
	}
	return m.Vary != Initial
}

// Inferable reports whether every parameter varies, has a known value, or comes from the layout.
func (m *Model) Inferable() bool {
	isUnknown := func(p Parameter) bool { return !m.Varies(p) && !p.hasUsual && !p.FromLayout }
	return !slices.ContainsFunc(m.Parameters, isUnknown)
}

// SignalOf returns the index among the Signals of a channel's, or 0 if there are none.
func (m *Model) SignalOf(channel int) int { return channel % max(1, len(m.Signals)) }

// Quantity says what the model's channels measure, with the unit.
func (m *Model) Quantity() string {
	if len(m.Signals) == 1 {
		return m.Signals[0]
	}
	if m.File != nil {
		return "Reading"
	}
	if m.Conditions {
		return "Optical density"
	}
	return "Density (" + ofCapacity + ")"
}

// parameterNames lists the names of the model's Parameters.
func (m *Model) parameterNames() []string {
	return slice.Map(m.Parameters, func(p Parameter) string { return p.Name })
}

// numbered returns the prefix followed by each number from 1 to n.
func numbered(prefix string, n int) []string {
	return slice.Map(slice.Indices(n), func(i int) string { return fmt.Sprint(prefix, i+1) })
}
