package shard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
)

// multiples is a stage whose job n gives the first hundred multiples of n. It counts its runs.
func multiples(title string, runs *atomic.Int64, jobs ...int) Stage[int, []float64] {
	return Stage[int, []float64]{
		Jobs: jobs,
		Name: func(n int) string { return fmt.Sprint(title, n) },
		Run: func(_ context.Context, n, _ int) ([]float64, error) {
			runs.Add(1)
			return multiplesOf(n), nil
		},
	}
}

func multiplesOf(n int) []float64 {
	values := make([]float64, 100)
	for i := range values {
		values[i] = float64(n * (i + 1))
	}
	return values
}

func checkResults(t *testing.T, stage Stage[int, []float64], store *Store) {
	t.Helper()
	results, err := stage.Results(t.Context(), store, 0)
	if err != nil || len(results) != len(stage.Jobs) {
		t.Fatalf("got %d results and %v", len(results), err)
	}
	for i, n := range stage.Jobs {
		if !slices.Equal(results[i], multiplesOf(n)) {
			t.Errorf("job %d gave %v", n, results[i])
		}
	}
}

func TestThePartsDoEachTaskOnceAndEvenly(t *testing.T) {
	var runs atomic.Int64
	folder := t.TempDir()
	first := multiples("first", &runs, 1, 2, 3, 4)
	second := multiples("second", &runs, 1, 5, 6, 7, 8)
	tasks := slices.Concat(first.Tasks(), second.Tasks())

	for _, number := range []int{3, 1, 2} {
		store := NewStore(folder)
		if err := (Part{number, 3}).Do(t.Context(), tasks, store, 0, nil); err != nil || store.Tally().Done != 3 {
			t.Errorf("part %d: got %+v and %v", number, store.Tally(), err)
		}
	}
	again := NewStore(folder)
	if err := (Part{1, 3}).Do(t.Context(), tasks, again, 0, nil); err != nil || again.Tally().Found != 3 {
		t.Errorf("a part that was done: got %+v and %v", again.Tally(), err)
	}
	gathering := NewStore(folder)
	checkResults(t, first, gathering)
	checkResults(t, second, gathering)
	if want := (Tally{Folder: folder, Found: 9}); gathering.Tally() != want || runs.Load() != 9 {
		t.Errorf("got %+v after %d runs", gathering.Tally(), runs.Load())
	}
}

func TestTasksAreKnownByNameAndNotByOrder(t *testing.T) {
	var runs atomic.Int64
	store := NewStore(t.TempDir())
	checkResults(t, multiples("a", &runs, 1, 2, 3), store)
	checkResults(t, multiples("a", &runs, 4, 3, 1), store)
	if runs.Load() != 4 {
		t.Errorf("got %d runs", runs.Load())
	}
	checkResults(t, multiples("a", &runs, 1), nil)
	if runs.Load() != 5 {
		t.Error("without a store, a job must run")
	}
}

func TestADamagedTaskIsDoneAgain(t *testing.T) {
	for name, damage := range map[string]func(content, other []byte) []byte{
		"64 zeroed bytes": func(content, _ []byte) []byte { clear(content[200:264]); return content },
		"one bit":         func(content, _ []byte) []byte { content[len(content)-1] ^= 1; return content },
		"cut short":       func(content, _ []byte) []byte { return content[:len(content)/2] },
		"empty":           func(_, _ []byte) []byte { return nil },
		"another task's":  func(_, other []byte) []byte { return other },
	} {
		t.Run(name, func(t *testing.T) {
			var runs atomic.Int64
			folder := t.TempDir()
			stage := multiples("a", &runs, 1, 2)
			checkResults(t, stage, NewStore(folder))

			path := filepath.Join(folder, fileName("a1"))
			content, unread := os.ReadFile(path)
			other, otherUnread := os.ReadFile(filepath.Join(folder, fileName("a2")))
			if err := errors.Join(unread, otherUnread); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, damage(content, other), 0o666); err != nil {
				t.Fatal(err)
			}

			store := NewStore(folder)
			checkResults(t, stage, store)
			if want := (Tally{Folder: folder, Found: 1, Done: 1, Damaged: 1}); store.Tally() != want {
				t.Errorf("got %+v", store.Tally())
			}
		})
	}
}

func TestUsersNamesMakeSafeAndDistinctFiles(t *testing.T) {
	seen := map[string]bool{}
	for _, task := range []string{"../../x", ".._.._x", "ΔrpoS", "ΩrpoS", "OD:600", "od:600", ""} {
		name := fileName(task)
		if !filepath.IsLocal(name) || filepath.Base(name) != name || seen[name] {
			t.Errorf("%q has the file %q", task, name)
		}
		seen[name] = true
	}
}

func TestFailuresAreReportedAndNotSaved(t *testing.T) {
	var runs atomic.Int64
	failure := errors.New("failed")
	stage := multiples("a", &runs, 1, 2)
	stage.Run = func(context.Context, int, int) ([]float64, error) { return nil, failure }
	store := NewStore(t.TempDir())
	if _, err := stage.Results(t.Context(), store, 0); !errors.Is(err, failure) || store.Tally().Done != 0 {
		t.Errorf("got %v and %+v", err, store.Tally())
	}

	twice := multiples("a", &runs, 1, 1)
	_, sameName := twice.Results(t.Context(), store, 0)
	for _, err := range []error{
		sameName,
		Part{1, 2}.Do(t.Context(), twice.Tasks(), store, 0, nil),
		Part{3, 2}.Do(t.Context(), nil, store, 0, nil),
	} {
		if err == nil || curve.AsError(err).Code != code.BadOption {
			t.Errorf("got %v", err)
		}
	}
}
