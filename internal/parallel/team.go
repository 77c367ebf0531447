package parallel

import (
	"runtime"
)

// Team is goroutines that stay ready for rounds of tasks too short to start new ones for. A round
// allocates nothing. The goroutine that calls Do is worker 0.
type Team struct {
	// wake has a channel for each worker but the caller.
	wake []chan struct{}
	done chan struct{}

	// These describe the round in progress.
	task      func(worker, i int)
	taskCount int
	tasks     counter
}

// NewTeam starts a team of one worker or more, which Close ends.
func NewTeam(size int) *Team {
	t := &Team{done: make(chan struct{}, size)}
	for worker := 1; worker < size; worker++ {
		wake := make(chan struct{}, 1)
		t.wake = append(t.wake, wake)
		go func() {
			for await(wake) {
				t.work(worker)
				t.done <- struct{}{}
			}
		}()
	}
	return t
}

// Size returns the number of workers.
func (t *Team) Size() int { return 1 + len(t.wake) }

// Do runs task(worker, 0) to task(worker, n-1), and waits for them.
func (t *Team) Do(n int, task func(worker, i int)) {
	t.task = task
	t.taskCount = n
	t.tasks.reset()
	for _, wake := range t.wake {
		wake <- struct{}{}
	}
	t.work(0)
	for range t.wake {
		await(t.done)
	}
}

// Close ends the goroutines.
func (t *Team) Close() {
	for _, wake := range t.wake {
		close(wake)
	}
}

// work runs tasks of the round until none is left.
func (t *Team) work(worker int) {
	for i := t.tasks.next(); i < t.taskCount; i = t.tasks.next() {
		t.task(worker, i)
	}
}

// await receives, and reports whether the channel is open. It polls for a moment first, since waking
// a thread that has gone to sleep takes longer than many a round.
func await(signal chan struct{}) bool {
	const maxPolls = 2000 // after these it sleeps, so that an idle team leaves its cores free
	for i := 0; i < maxPolls && len(signal) == 0; i++ {
		runtime.Gosched()
	}
	_, open := <-signal
	return open
}
