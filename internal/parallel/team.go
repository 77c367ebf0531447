package parallel

import (
	"runtime"
	"sync/atomic"
)

// Team is goroutines that stay ready for rounds of tasks too short to start new ones for. A round
// allocates nothing. The goroutine that calls Do is worker 0.
type Team struct {
	wake  []chan struct{}
	done  chan struct{}
	task  func(worker, i int)
	tasks int
	next  atomic.Int64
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
	t.task, t.tasks = task, n
	t.next.Store(0)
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

func (t *Team) work(worker int) {
	for i := int(t.next.Add(1)) - 1; i < t.tasks; i = int(t.next.Add(1)) - 1 {
		t.task(worker, i)
	}
}

// await receives, and reports whether the channel is open. It polls for a moment first, since waking
// a thread that has gone to sleep takes longer than many a round.
func await(signal chan struct{}) bool {
	for i := 0; i < 2000 && len(signal) == 0; i++ {
		runtime.Gosched()
	}
	_, open := <-signal
	return open
}
