package app

import (
	"context"
	"fmt"
	"path"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/learn"
	"github.com/auxo-bio/auxo/report"
)

// plan is one analysis of an experiment, ready to run.
type plan struct {
	Task
	args []string
	// results is the folder that it writes to.
	results string
}

func newPlan(engine Engine, folder experiment.Folder, now experiment.Snapshot, a experiment.Analysis) (plan, error) {
	args, err := commandLine(engine.Forms(), now, a)
	if err != nil {
		return plan{}, err
	}
	if err := folder.CheckNoLinks(a.Results(), path.Join(a.Results(), "figures")); err != nil {
		return plan{}, err
	}
	task, err := engine.Prepare(args, folder.Source)
	task.Report.Wording = Wording
	return plan{Task: task, args: args, results: folder.PathOf(a.Results())}, err
}

// analyse first makes sure that the results could be saved.
func (p plan) analyse(ctx context.Context, progress learn.Progress) (*analysis.Result, error) {
	if err := report.CheckFolder(p.results, nil); err != nil {
		return nil, err
	}
	return p.Analyse(ctx, progress)
}

func (p plan) write(ctx context.Context, result *analysis.Result) (curve.Notes, error) {
	return report.Write(ctx, p.results, result, p.Report)
}

// Outcome is what became of one analysis.
type Outcome struct {
	Analysis experiment.Analysis
	// Result and Notes are nil if there is an Err.
	Result *analysis.Result
	Notes  curve.Notes
	Err    error
}

// Repeat runs an experiment's analyses in order, as the app does, and tells of each. One that fails does not stop
// the rest.
func Repeat(
	ctx context.Context, engine Engine, folder experiment.Folder, progress learn.Progress, tell func(Outcome),
) error {
	now, err := folder.Read()
	if err != nil {
		return err
	}
	if len(now.Recipe.Analyses) == 0 {
		return fmt.Errorf("%s has no analysis yet; choose one in the app", folder.PathOf(experiment.RecipeName))
	}
	release, err := folder.LockResults()
	if err != nil {
		return err
	}
	defer release()

	for _, a := range now.Recipe.Analyses {
		outcome := Outcome{Analysis: a}
		p, err := newPlan(engine, folder, now, a)
		if err == nil {
			outcome.Result, err = p.analyse(ctx, progress)
		}
		if err == nil {
			outcome.Notes, err = p.write(ctx, outcome.Result)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			outcome = Outcome{Analysis: a, Err: err}
		}
		tell(outcome)
	}
	return nil
}
