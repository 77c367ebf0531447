// Package modeltext reads a mechanistic model from a TOML text, compiles it, and integrates it.
// docs/own-models.md has the format.
package modeltext

import (
	"errors"
	"fmt"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/numeric/expr"
)

// Format is the only format of a model's text so far.
const Format = 1

// The limits of a model, which lie far above those of published models of cultures.
const (
	MaxBytes       = 128 << 10
	maxParameters  = 500
	maxStates      = 100
	maxDefinitions = 500
	maxChannels    = 100
	maxConditions  = 20
	maxColumns     = 20
	maxEventTimes  = 1000
	maxOperations  = 20_000
)

// Model is a compiled model. It never changes, and is safe for concurrent use.
type Model struct {
	Name  string
	About string
	// Hours and Points are the length of a simulation and its number of readings, or 0 if the text does not say.
	Hours  float64
	Points int
	// Parameters has those of the equations, and then the values that come from the layout.
	Parameters []Parameter
	// Conditions is empty for a model of a single culture.
	Conditions []Condition
	Observed   []Observed

	graph  expr.Graph
	time   expr.Value
	states []state
	events []event
	// hasTriggers is set if any event waits for a comparison.
	hasTriggers bool
	// mayBeBrief is set if a long step could pass over a pulse or a trigger.
	mayBeBrief bool
	// switches are the values that each condition sets.
	switches []expr.Value
	programs programs
}

// programs has a program for each thing that an integration asks of the model.
type programs struct {
	setup    expr.Program
	rates    expr.Program
	observed expr.Program
	triggers expr.Program
}

// Parameter is a number that the equations are given.
type Parameter struct {
	Name    string
	Meaning string
	Unit    string
	// Low and High are equal for a fixed value.
	Low  float64
	High float64
	// Usual is its value where it is not varied.
	Usual float64
	// Logarithmic is set if its range is one of factors.
	Logarithmic bool
	// Initial is set if only the starting values use it.
	Initial bool
	// Shared is as the text gives it: nothing, a word for all or none, or a layout column.
	Shared string
	// FromLayout is set if Name is a layout column. Levels then has the values that a simulation gives it.
	FromLayout bool
	Levels     []float64

	value expr.Value
}

// Condition is one of the cultures that make up a sample.
type Condition struct {
	Name string
	// settings has a number for each of the model's switches.
	settings []float64
}

// Observed is a channel, and what it measures.
type Observed struct {
	Name string
	// Start is the index of the parameter that it measures at time 0, or -1 if that is no single parameter.
	Start int

	line  int
	value expr.Value
}

type state struct {
	name  string
	line  int
	value expr.Value
	start expr.Value
	// A state whose rate is in proportion to itself is followed by its logarithm, and rate is then that of the
	// logarithm. It stays exact however low it falls, and it never changes its sign.
	isLogarithm bool
	rate        expr.Value
}

// event changes some states, at planned times or when a comparison comes to hold.
type event struct {
	// line is 0 for a time that a formula compares with, at which no state changes.
	line int
	// A planned event happens at first, and again after every period if it repeats.
	first   expr.Value
	period  expr.Value
	repeats bool
	// Any other has a trigger.
	isTriggered bool
	trigger     expr.Value

	changes []change
	program expr.Program
}

// change is the new value of one state.
type change struct {
	state int
	value expr.Value
}

// Parse compiles a model's text. The name of its file is only for messages.
func Parse(file, source string) (*Model, error) {
	m, err := compile(source)
	if err == nil {
		return m, nil
	}
	if found, isPlaced := errors.AsType[*mistake](err); isPlaced {
		err = found.err
		if found.line > 0 {
			file = fmt.Sprintf("%s, line %d", file, found.line)
		}
	}
	return nil, curve.Wrapf("%s: %w", file, err)
}
