// Package parallel spreads numbered tasks over goroutines.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers returns the number of goroutines that a request for n stands for: one per core when n is
// zero, and never more.
func Workers(n int) int {
	if cores := runtime.GOMAXPROCS(0); n <= 0 || n > cores {
		return cores
	}
	return n
}

// Do runs task(0) to task(n-1), and stops early when ctx ends.
func Do(ctx context.Context, workers, n int, task func(i int)) error {
	return DoWith(ctx, workers, n, func() func(int) { return task })
}

// DoWith is Do for tasks that need scratch space: each goroutine calls start once, and runs its
// share with the function that it gets.
func DoWith(ctx context.Context, workers, n int, start func() func(i int)) error {
	var group errgroup.Group
	var next atomic.Int64
	for range min(Workers(workers), n) {
		group.Go(func() error {
			task := start()
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				task(i)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// Each runs jobs side by side while there are enough to fill the cores, and then one by one on them all.
// A job may fail only because ctx has ended.
func Each[Job, T any](ctx context.Context, workers int, jobs []Job, run func(job Job, workers int) (T, error)) ([]T, error) {
	results, abreast := make([]T, len(jobs)), len(jobs)-len(jobs)%Workers(workers)
	err := Do(ctx, workers, abreast, func(i int) { results[i], _ = run(jobs[i], 1) })
	for i := abreast; i < len(jobs) && err == nil; i++ {
		results[i], err = run(jobs[i], workers)
	}
	return results, err
}
