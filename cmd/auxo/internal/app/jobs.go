package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
)

// phase is how far a job has come.
type phase string

const (
	idle      phase = "idle"
	running   phase = "running"
	finished  phase = "finished"
	failed    phase = "failed"
	cancelled phase = "cancelled"
)

// jobStatus is the latest analysis of an experiment.
type jobStatus struct {
	Analysis string `json:"analysis"`
	Phase    phase  `json:"phase"`
	// Revision is that of the experiment when the job began.
	Revision experiment.Revision `json:"revision"`
	// Stage is what is being done. Its Total is -1 if its length is not known.
	Stage   string   `json:"stage"`
	Done    int      `json:"done"`
	Total   int      `json:"total"`
	Problem *message `json:"problem,omitempty"`
}

// job is an analysis that runs while the page goes on.
type job struct {
	cancel context.CancelFunc
	mutex  sync.Mutex
	status jobStatus
}

func (j *job) update(change func(*jobStatus)) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	change(&j.status)
}

// stage is a learn.Progress.
func (j *job) stage(name string, total int) func(done int) {
	j.update(func(s *jobStatus) {
		s.Stage = name
		s.Done = 0
		s.Total = total
	})
	return func(done int) { j.update(func(s *jobStatus) { s.Done += done }) }
}

func (j *job) end(err error) {
	j.update(func(s *jobStatus) {
		switch {
		case err == nil:
			s.Phase = finished
		case errors.Is(err, context.Canceled):
			s.Phase = cancelled
		default:
			s.Phase = failed
			s.Problem = messageOf(err)
		}
	})
}

// jobs has the latest job of each experiment, by its path.
type jobs struct {
	latest    sync.Map
	underWay  sync.WaitGroup
	lastFound atomic.Pointer[finding]
}

// finding is the result of the last analysis, which is kept so that its figures can be restyled at once.
type finding struct {
	// of has the experiment's path, and the arguments that bear on the result.
	of     []string
	result *analysis.Result
}

func (j *jobs) wait() { j.underWay.Wait() }

func (j *jobs) of(e opened) *job {
	if latest, found := j.latest.Load(e.Path); found {
		return latest.(*job)
	}
	return &job{cancel: func() {}, status: jobStatus{Phase: idle}}
}

func (s *Server) startJob(r *http.Request, e opened) (jobStatus, error) {
	if revisionOf(r) != e.Revision {
		return jobStatus{}, experiment.ErrChanged
	}
	a, err := e.Recipe.Analysis(r.URL.Query().Get("analysis"))
	if err != nil {
		return jobStatus{}, err
	}
	p, err := newPlan(s.options.Engine, e.Folder, e.Snapshot, a)
	if err != nil {
		return jobStatus{}, err
	}
	release, err := e.LockResults()
	if err != nil {
		return jobStatus{}, err
	}
	ctx, cancel := context.WithCancel(s.running)
	status := jobStatus{Analysis: a.Name, Phase: running, Revision: e.Revision, Total: -1}
	started := &job{cancel: cancel, status: status}
	s.jobs.latest.Store(e.Path, started)
	endUse := s.beginUse()
	s.jobs.underWay.Go(func() {
		defer endUse()
		defer cancel()
		err := s.work(ctx, e, p, started)
		release()
		started.end(err)
	})
	return s.reportJob(r, e)
}

// work runs an analysis, unless only its style has changed, and saves the results.
func (s *Server) work(ctx context.Context, e opened, p plan, j *job) (err error) {
	defer func() {
		// A fault of ours should end this analysis, and not the app with the user's other work.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in Auxo itself stopped this analysis (%v); please report it", fault)
		}
	}()
	of := append(slices.DeleteFunc(slices.Clone(p.args), isOfReport), e.Path)
	last := s.jobs.lastFound.Load()
	if last == nil || !slices.Equal(last.of, of) || s.haveInputsChanged(e, last.result) {
		s.jobs.lastFound.Store(nil) // which frees its memory for the new one
		result, err := p.analyse(ctx, j.stage)
		if err != nil {
			return err
		}
		last = &finding{of: of, result: result}
		s.jobs.lastFound.Store(last)
	}
	j.stage("drawing the figures", -1)
	_, err = p.write(ctx, last.result)
	return err
}

func (s *Server) haveInputsChanged(e opened, result *analysis.Result) bool {
	return slices.ContainsFunc(result.Inputs, func(input analysis.Input) bool {
		return s.hasChanged(e, recordedInput{Path: input.Name, SHA256: input.SHA256})
	})
}

func (s *Server) reportJob(_ *http.Request, e opened) (status jobStatus, _ error) {
	s.jobs.of(e).update(func(now *jobStatus) { status = *now })
	return status, nil
}

func (s *Server) cancelJob(r *http.Request, e opened) (jobStatus, error) {
	s.jobs.of(e).cancel()
	return s.reportJob(r, e)
}
