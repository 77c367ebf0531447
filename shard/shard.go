// Package shard lets several processes share a run's long tasks through a folder, and lets a run resume.
//
// Every task has a name. Each process lists the same tasks, and saves the results of its Part in a Store. A last
// run of the analysis finds them all there, and so gives what a single process would.
package shard

import (
	"context"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/learn"
)

// Stage is a list of jobs of one kind. Its results must be of a type that encoding/gob can write.
type Stage[Job, Result any] struct {
	Jobs []Job
	// Name tells a job from every other in the run, such as "traits, OD600, plate day1".
	Name func(Job) string
	// Run does a job on the given number of goroutines, which must not change its result.
	Run func(ctx context.Context, job Job, workers int) (Result, error)
}

// Reporting starts a stage of the progress under a title, and returns a Stage whose jobs each advance it by one.
func (s Stage[Job, Result]) Reporting(progress learn.Progress, title string) Stage[Job, Result] {
	advance := progress.Stage(title, len(s.Jobs))
	run := s.Run
	s.Run = func(ctx context.Context, job Job, workers int) (Result, error) {
		defer advance(1)
		return run(ctx, job, workers)
	}
	return s
}

// Results returns each job's result. With a store, it takes those that are there, and saves the rest as they finish.
// The store may be nil.
func (s Stage[Job, Result]) Results(ctx context.Context, store *Store, workers int) ([]Result, error) {
	if store == nil {
		return parallel.Each(ctx, workers, s.Jobs, func(job Job, workers int) (Result, error) {
			return s.Run(ctx, job, workers)
		})
	}
	if err := checkNames(slice.Map(s.Jobs, s.Name)); err != nil {
		return nil, err
	}
	results := make([]Result, len(s.Jobs))
	var missing []int
	for i, job := range s.Jobs {
		if !load(store, s.Name(job), &results[i]) {
			missing = append(missing, i)
		}
	}
	fresh, err := parallel.Each(ctx, workers, missing, func(i, workers int) (Result, error) {
		return s.runAndSave(ctx, store, s.Jobs[i], workers)
	})
	if err != nil {
		return nil, err
	}
	for k, i := range missing {
		results[i] = fresh[k]
	}
	return results, nil
}

func (s Stage[Job, Result]) runAndSave(ctx context.Context, store *Store, job Job, workers int) (Result, error) {
	result, err := s.Run(ctx, job, workers)
	if err != nil {
		return result, err
	}
	return result, save(ctx, store, s.Name(job), result)
}

// Task is one job of a Stage, in a form that can stand in one list with those of other stages.
type Task struct {
	Name string

	isSaved func(store *Store) bool
	run     func(ctx context.Context, store *Store, workers int) error
}

// Tasks returns a task for each job.
func (s Stage[Job, Result]) Tasks() []Task {
	return slice.Map(s.Jobs, func(job Job) Task {
		return Task{
			Name: s.Name(job),
			isSaved: func(store *Store) bool {
				var result Result
				return load(store, s.Name(job), &result)
			},
			run: func(ctx context.Context, store *Store, workers int) error {
				_, err := s.runAndSave(ctx, store, job, workers)
				return err
			},
		}
	})
}

// Part is one process's share of a run, such as the second of eight. The zero Part is no share but the whole run.
type Part struct {
	// Number counts from 1 to Of.
	Number, Of int
}

// Do runs this part's share of the tasks, bar those that the store has already, and saves their results.
// The tasks are dealt out in turn, so every process must give the same list.
func (p Part) Do(ctx context.Context, tasks []Task, store *Store, workers int, progress learn.Progress) error {
	if p.Number < 1 || p.Number > p.Of {
		return curve.Errorf(code.BadOption, "there is no part %d of %d; count the parts from 1", p.Number, p.Of)
	}
	if err := checkNames(slice.Map(tasks, func(t Task) string { return t.Name })); err != nil {
		return err
	}
	var left []Task
	for i := p.Number - 1; i < len(tasks); i += p.Of {
		if !tasks[i].isSaved(store) {
			left = append(left, tasks[i])
		}
	}
	advance := progress.Stage("tasks", len(left))
	_, err := parallel.Each(ctx, workers, left, func(t Task, workers int) (struct{}, error) {
		defer advance(1)
		return struct{}{}, t.run(ctx, store, workers)
	})
	return err
}

// checkNames refuses two tasks of one name, since each would be given the other's result.
func checkNames(names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			return curve.Errorf(code.BadOption, "two tasks are named %q; give each a name of its own", name)
		}
		seen[name] = true
	}
	return nil
}
