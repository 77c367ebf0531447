package parallel

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
)

func TestATeamRunsEachTaskOfEveryRoundOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for size := 1; size <= cores; size++ {
		team := NewTeam(size)
		if team.Size() != size {
			t.Errorf("a team of %d has %d workers", size, team.Size())
		}
		for round := range 20 {
			runs := make([]int, rng.IntN(12))
			team.Do(len(runs), func(_, i int) { runs[i]++ })
			if !slices.Equal(runs, slices.Repeat([]int{1}, len(runs))) {
				t.Errorf("team of %d, round %d: got %v", size, round, runs)
			}
		}
		team.Close()
	}
}

// Each task waits for all the others, so no worker can take two.
func TestEveryWorkerHasANumberOfItsOwn(t *testing.T) {
	const size = 3
	team := NewTeam(size)
	defer team.Close()
	var started sync.WaitGroup
	started.Add(size)
	workers := make([]int, size)
	team.Do(size, func(worker, i int) {
		workers[i] = worker
		started.Done()
		started.Wait()
	})
	slices.Sort(workers)
	if !slices.Equal(workers, []int{0, 1, 2}) {
		t.Errorf("got %v", workers)
	}
}

func TestARoundAllocatesNothing(t *testing.T) {
	team := NewTeam(2)
	defer team.Close()
	task := func(int, int) {}
	if allocations := testing.AllocsPerRun(20, func() { team.Do(8, task) }); allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

// synctest.Test fails if it is left with a goroutine that waits for ever.
func TestCloseEndsTheGoroutines(t *testing.T) {
	synctest.Test(t, func(*testing.T) {
		team := NewTeam(3)
		team.Do(5, func(int, int) {})
		team.Close()
	})
}
