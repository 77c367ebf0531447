package app

import (
	"context"
	"slices"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
)

// Engine turns command lines into the library's options. The app reaches every analysis through it, so a click and
// the command that it stands for cannot differ.
type Engine interface {
	// Forms describes each analysis and its options.
	Forms() []Form
	// Prepare checks a command line. The paths in it are opened by the given function alone.
	Prepare(args []string, open func(path string) analysis.Source) (Task, error)
}

// Task is a command line that has been understood.
type Task struct {
	// Analyse runs the analysis, and writes nothing.
	Analyse func(context.Context, learn.Progress) (*analysis.Result, error)
	// Reading says how the files of curves are read.
	Reading analysis.Reading
	Report  report.Options
}

// Form is an analysis as the app offers it.
type Form struct {
	Command string `json:"command"`
	// Question is what the analysis answers, and About says how.
	Question string  `json:"question"`
	About    string  `json:"about"`
	Fields   []Field `json:"fields"`
	// TakesCurves is set if it analyses the experiment's curves, unless it is given other Files.
	TakesCurves bool `json:"takesCurves"`
}

// These options of the app stand for a command's arguments.
const (
	// SavedModel is the first argument of predict.
	SavedModel option.Option = "saved-model"
	// SimulatedModel is the argument of simulate.
	SimulatedModel option.Option = "simulated-model"
	// Files replaces the experiment's files of curves.
	Files option.Option = "files"
)

// Kind says what a field's values are, and so which control it gets.
type Kind string

// The kinds of field.
const (
	Text      Kind = "text"
	Number    Kind = "number"
	Hours     Kind = "hours"
	Switch    Kind = "switch"
	Choice    Kind = "choice"
	Channel   Kind = "channel"
	Column    Kind = "column"
	Condition Kind = "condition"
	File      Kind = "file"
)

// Field is one option of a form.
type Field struct {
	Option option.Option `json:"option"`
	Label  string        `json:"label"`
	Help   string        `json:"help"`
	Kind   Kind          `json:"kind"`
	// Choices are the values of a Choice, or those that another kind may have besides the experiment's own.
	Choices []string `json:"choices,omitempty"`
	// IsMain is set for the few fields that a form shows at first.
	IsMain       bool `json:"isMain"`
	IsRequired   bool `json:"isRequired"`
	IsRepeatable bool `json:"isRepeatable"`
	// SplitsAtCommas is set if the command line would take a value with a comma for two.
	SplitsAtCommas bool `json:"-"`
}

func (f Form) field(o option.Option) (Field, bool) {
	place := slices.IndexFunc(f.Fields, func(field Field) bool { return field.Option == o })
	if place < 0 {
		return Field{}, false
	}
	return f.Fields[place], true
}
