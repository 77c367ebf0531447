package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/app"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/learn"
)

// engine lends the app the commands' own flags.
type engine struct {
	workers int
	forms   []app.Form
}

func (a *invocation) newEngine() engine { return engine{workers: a.workers, forms: forms()} }

// Forms describes the commands that the app offers.
func (e engine) Forms() []app.Form { return e.forms }

// Prepare parses a command line, and returns its analysis without running it.
func (e engine) Prepare(args []string, open func(path string) analysis.Source) (app.Task, error) {
	a := &invocation{args: args, stdout: io.Discard, stderr: io.Discard, open: open, prepared: &app.Task{}}
	root := a.rootCommand()
	a.workers = e.workers
	err := root.Execute()
	if invalid, isOfValue := errors.AsType[*pflag.InvalidValueError](err); isOfValue {
		err = curve.Errorf(code.BadOption, "%v cannot be %q: %w",
			option.Option(invalid.GetFlag().Name), invalid.GetValue(), invalid.Unwrap())
	}
	return *a.prepared, err
}

// prepare hands an analysis to the app.
func (a *invocation) prepare(analyze analyzer, args []string) {
	*a.prepared = app.Task{
		Analyse: func(ctx context.Context, progress learn.Progress) (*result, error) {
			return analyze(ctx, a.execution(progress), args)
		},
		Reading: *a.reading,
		Report:  a.reportOptions(),
	}
}
