// Package shard lets several processes share a run's long tasks through a folder. Each runs the same command and
// saves its share. A last one finds them all there, and so writes what a single process would.
package shard

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/auxo-bio/auxo/internal/file/outdir"
	"github.com/auxo-bio/auxo/internal/parallel"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Store is where one run keeps its tasks' results. Its stages must come in the same order in every process.
type Store struct {
	// Folder must be particular to all that the results depend on.
	Folder string
	// The process does the tasks whose number leaves Index when divided by Count. With a Count of 0 it does all.
	Index, Count int
	// Found and Done count the tasks so far.
	Found, Done int

	tasks int
}

// ErrPartial is the outcome of a stage in a process that has only a share of it.
var ErrPartial = errors.New("other processes have the rest of the tasks")

type key struct{}

// With returns a context in which Each uses a store.
func With(ctx context.Context, s *Store) context.Context { return context.WithValue(ctx, key{}, s) }

// Partial reports whether the process has only a share of the tasks.
func Partial(ctx context.Context) bool {
	s, stored := ctx.Value(key{}).(*Store)
	return stored && s.Count > 0
}

// Each is parallel.Each for results that gob can encode. With a store it saves each, and runs no job whose result is
// there. A process with a share gets ErrPartial, and should go on to any stage that does not need the results.
func Each[Job, T any](ctx context.Context, workers int, jobs []Job, run func(job Job, workers int) (T, error)) ([]T, error) {
	s, stored := ctx.Value(key{}).(*Store)
	if !stored {
		return parallel.Each(ctx, workers, jobs, run)
	}
	first, results, unsaved := s.tasks, make([]T, len(jobs)), make([]error, len(jobs))
	s.tasks += len(jobs)
	name := func(i int) string { return fmt.Sprintf("%06d.gob", first+i) }
	own := slice.Keep(slice.Indices(len(jobs)), func(i int) bool { return s.Count == 0 || (first+i)%s.Count == s.Index })
	left := slice.Keep(own, func(i int) bool { return load(filepath.Join(s.Folder, name(i)), &results[i]) != nil })
	s.Found, s.Done = s.Found+len(own)-len(left), s.Done+len(left)
	_, err := parallel.Each(ctx, workers, left, func(i, workers int) (_ struct{}, err error) {
		if results[i], err = run(jobs[i], workers); err == nil {
			unsaved[i] = outdir.Write(ctx, s.Folder, []outdir.File{{Name: name(i), Write: func(w io.Writer) error { return gob.NewEncoder(w).Encode(results[i]) }}}, nil)
		}
		return struct{}{}, err
	})
	if err = cmp.Or(err, cmp.Or(unsaved...)); err == nil && s.Count > 0 {
		err = ErrPartial
	}
	return results, err
}

func load[T any](path string, result *T) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(gob.NewDecoder(f).Decode(result), f.Close())
}
