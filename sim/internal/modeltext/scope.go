package modeltext

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/internal/numeric/expr"
	"github.com/auxo-bio/auxo/internal/text"
)

// timeName stands for the hours since the start.
const timeName = "t"

// scope is the names that a model's formulas may use.
type scope struct {
	graph *expr.Graph
	// names lists them in the order of their declaration, and lines has where each was declared.
	names []string
	lines map[string]int
	// values lacks the definitions that have not been parsed. They are parsed when first used, so that they may
	// stand in any order.
	values      map[string]expr.Value
	definitions map[string]*entry
	// open lists the definitions that are being parsed.
	open []string
}

func newScope(graph *expr.Graph, time expr.Value) scope {
	return scope{
		graph:       graph,
		lines:       map[string]int{},
		values:      map[string]expr.Value{timeName: time},
		definitions: map[string]*entry{},
	}
}

// reserve checks that an entry's key can be a new name.
func (s *scope) reserve(e *entry) error {
	switch line, isTaken := s.lines[e.key]; {
	case !expr.IsName(e.key):
		return e.errorf("%q cannot be a name; use letters, digits and _, and begin with a letter", text.Short(e.key))
	case e.key == timeName:
		return e.errorf("%s always stands for the time in hours; choose another name", timeName)
	case isTaken:
		return e.errorf("the name %s is also given on line %d; rename one of them", e.key, line)
	}
	s.names = append(s.names, e.key)
	s.lines[e.key] = e.line
	return nil
}

// declare makes an entry's key stand for a value.
func (s *scope) declare(e *entry, value expr.Value) error {
	if err := s.reserve(e); err != nil {
		return err
	}
	s.values[e.key] = value
	return nil
}

// define makes an entry's key stand for its formula.
func (s *scope) define(e *entry) error {
	s.definitions[e.key] = e
	return s.reserve(e)
}

// checkDefinition parses a definition, whether or not anything uses it.
func (s *scope) checkDefinition(e *entry) error {
	_, err := s.lookUp(e.key)
	return err
}

func (s *scope) lookUp(name string) (expr.Value, error) {
	if value, isKnown := s.values[name]; isKnown {
		return value, nil
	}
	definition := s.definitions[name]
	if definition == nil {
		return 0, s.unknown(name)
	}
	if first := slices.Index(s.open, name); first >= 0 {
		return 0, definition.errorf("%s is defined by itself (%s); break the circle, or make it a state",
			name, text.List(s.open[first:]))
	}
	s.open = append(s.open, name)
	value, err := s.formula(definition, "the definition of "+name)
	s.open = s.open[:len(s.open)-1]
	s.values[name] = value
	return value, err
}

// unknown returns the error for a name that was never declared.
func (s *scope) unknown(name string) error {
	if i := text.Find(s.names, name); i >= 0 {
		return fmt.Errorf("nothing is called %s; write %s, since names must match letter for letter", name, s.names[i])
	}
	remedy := "correct it, or add it under [parameters]"
	switch state, isChange := strings.CutPrefix(name, "d"); {
	case isChange && s.lines[state] > 0:
		remedy = "to use the rate of " + state + " twice, give it a name under [definitions]"
	case strings.EqualFold(name, "time"):
		remedy = "write " + timeName + " for the time in hours"
	case name == "e":
		remedy = "write exp(x) for e to the power of x"
	}
	return fmt.Errorf("nothing is called %s; %s (the names are: %s)", text.Short(name), remedy, text.List(s.names))
}

// formula parses an entry's formula. The subject says what that is, for messages.
func (s *scope) formula(e *entry, subject string) (expr.Value, error) {
	formula, err := e.formula()
	if err != nil {
		return 0, err
	}
	value, err := s.graph.Parse(formula, s.lookUp)
	if _, isPlaced := errors.AsType[*mistake](err); isPlaced { // it lies in a definition that this one uses
		return 0, err
	}
	if err != nil {
		return 0, e.errorf("in %s, %w", subject, err)
	}
	if s.graph.Size() > maxOperations {
		return 0, e.pastLimit(maxOperations, "operations in its formulas")
	}
	return value, nil
}

// constant is formula for a value that must be known before the run.
func (s *scope) constant(e *entry, subject string) (expr.Value, error) {
	value, err := s.formula(e, subject)
	if err == nil && s.graph.Varies(value) {
		return 0, e.errorf("%s uses a state or the time; write it with numbers and parameters alone", subject)
	}
	return value, err
}
