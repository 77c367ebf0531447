// Package parallel spreads numbered tasks over goroutines.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers returns the number of goroutines that a request for n stands for: one per core when n is
// zero, and never more.
func Workers(n int) int {
	cores := runtime.GOMAXPROCS(0)
	if n <= 0 || n > cores {
		return cores
	}
	return n
}

// counter hands out the numbers from 0 on, each to one goroutine.
type counter struct {
	taken atomic.Int64
}

func (c *counter) next() int { return int(c.taken.Add(1)) - 1 }

func (c *counter) reset() { c.taken.Store(0) }

// Do runs task(0) to task(n-1), and stops early when ctx ends.
func Do(ctx context.Context, workers, n int, task func(i int)) error {
	return DoWith(ctx, workers, n, func() func(int) { return task })
}

// DoWith is Do for tasks that need scratch space: each goroutine calls start once, and runs its
// share with the function that it gets.
func DoWith(ctx context.Context, workers, n int, start func() func(i int)) error {
	var group errgroup.Group
	var tasks counter
	for range min(Workers(workers), n) {
		group.Go(func() error {
			task := start()
			for i := tasks.next(); i < n && ctx.Err() == nil; i = tasks.next() {
				task(i)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// Each runs jobs side by side while there are enough to fill the cores, and then one by one on them all.
// It returns their results in order, or the error of the first job that failed.
func Each[Job, T any](
	ctx context.Context, workers int, jobs []Job, run func(job Job, workers int) (T, error),
) ([]T, error) {
	results := make([]T, len(jobs))
	sideBySide := len(jobs) - len(jobs)%Workers(workers)

	failures := make([]error, sideBySide)
	var failed atomic.Bool
	stopped := Do(ctx, workers, sideBySide, func(i int) {
		if failed.Load() {
			return
		}
		results[i], failures[i] = run(jobs[i], 1)
		if failures[i] != nil {
			failed.Store(true)
		}
	})
	if err := cmp.Or(stopped, cmp.Or(failures...)); err != nil {
		return results, err
	}

	for i := sideBySide; i < len(jobs); i++ {
		var err error
		results[i], err = run(jobs[i], workers)
		if err != nil {
			return results, err
		}
	}
	return results, nil
}
