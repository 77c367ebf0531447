package parallel

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// cores is the number that every test here runs with, whatever the machine has.
const cores = 4

func TestMain(m *testing.M) {
	runtime.GOMAXPROCS(cores)
	m.Run()
}

func TestWorkersAreNeverMoreThanTheCores(t *testing.T) {
	for asked, want := range map[int]int{-1: cores, 0: cores, 1: 1, 3: 3, cores: cores, 99: cores} {
		if got := Workers(asked); got != want {
			t.Errorf("asked for %d: got %d, want %d", asked, got, want)
		}
	}
}

func TestDoRunsEachTaskOnce(t *testing.T) {
	for workers := range cores + 2 {
		for _, n := range []int{0, 1, 3, 500} {
			runs := make([]int, n)
			err := Do(t.Context(), workers, n, func(i int) { runs[i]++ })
			if err != nil || !slices.Equal(runs, slices.Repeat([]int{1}, n)) {
				t.Errorf("%d workers: got %v and %v", workers, runs, err)
			}
		}
	}
}

// Each task waits for all the others, so the test ends only if they run at once.
func TestDoRunsTasksSideBySide(t *testing.T) {
	var started sync.WaitGroup
	started.Add(cores)
	err := Do(t.Context(), 0, cores, func(int) {
		started.Done()
		started.Wait()
	})
	if err != nil {
		t.Error(err)
	}
}

func TestDoStartsNoTaskOnceItsContextHasEnded(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var done []int
	err := Do(ctx, 1, 100, func(i int) {
		done = append(done, i)
		if i == 2 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || !slices.Equal(done, []int{0, 1, 2}) {
		t.Errorf("got %v and %v", done, err)
	}
}

func TestDoWithGivesEachGoroutineItsOwnScratchSpace(t *testing.T) {
	const workers = 3
	for tasks, wantStarts := range map[int]int64{0: 0, 2: 2, 200: workers} {
		var starts atomic.Int64
		err := DoWith(t.Context(), workers, tasks, func() func(int) {
			starts.Add(1)
			scratch := 0
			return func(i int) {
				scratch = i
				runtime.Gosched()
				if scratch != i {
					t.Errorf("task %d overwrote the scratch space of task %d", scratch, i)
				}
			}
		})
		if err != nil || starts.Load() != wantStarts {
			t.Errorf("%d tasks: got %d starts and %v", tasks, starts.Load(), err)
		}
	}
}

func TestEachKeepsTheOrderAndGivesTheLastJobsEveryWorker(t *testing.T) {
	const workers = 3
	jobs := []int{10, 20, 30, 40, 50, 60, 70, 80}
	got, err := Each(t.Context(), workers, jobs, func(job, given int) (int, error) { return job + given, nil })
	if want := []int{11, 21, 31, 41, 51, 61, 73, 83}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestEachReturnsTheErrorOfWhicheverJobFails(t *testing.T) {
	errFailed := errors.New("failed")
	jobs := []int{0, 1, 2, 3, 4}
	for workers := 1; workers <= cores; workers++ {
		for _, failing := range jobs {
			var last atomic.Int64
			_, err := Each(t.Context(), workers, jobs, func(job, _ int) (int, error) {
				last.Store(int64(job))
				if job == failing {
					return 0, errFailed
				}
				return job, nil
			})
			if !errors.Is(err, errFailed) {
				t.Errorf("%d workers, job %d fails: got %v", workers, failing, err)
			}
			if workers == 1 && last.Load() != int64(failing) {
				t.Errorf("job %d ran after job %d had failed", last.Load(), failing)
			}
		}
	}
}

func TestEachPrefersTheErrorOfTheEarlierJob(t *testing.T) {
	failures := []error{errors.New("first"), errors.New("second")}
	var started sync.WaitGroup
	started.Add(len(failures))
	_, err := Each(t.Context(), len(failures), failures, func(failure error, _ int) (int, error) {
		started.Done()
		started.Wait()
		return 0, failure
	})
	if !errors.Is(err, failures[0]) {
		t.Errorf("got %v", err)
	}
}

func TestEachStartsNoJobOnceItsContextHasEnded(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	_, err := Each(ctx, 2, []int{0, 1, 2}, func(job, _ int) (int, error) {
		t.Errorf("job %d ran", job)
		return 0, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
