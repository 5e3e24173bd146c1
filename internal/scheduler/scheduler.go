// Package scheduler runs thousands of periodic jobs on a few goroutines.
//
// Jobs wait in a timing wheel. A dispatcher moves those that are due to a ready
// list, from which workers take them in turn.
package scheduler

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/wait"
)

// resolution is the length of a slot of the wheel. The runtime's timers are no finer.
const resolution = time.Millisecond

// Why Add or Run may refuse.
var (
	ErrClosed  = errors.New("steady: the pool has shut down; make a new one")
	ErrRunning = errors.New("steady: the pool is running already; call Run once")
)

// A Task is what a job does. Its times are on the job's own clock.
type Task interface {
	// Turn does the work that is due at now. It returns the time afterward, and
	// when to be called again, which may be wait.Forever.
	Turn(now time.Duration) (after, due time.Duration)
	// Left is called once, with the scheduler locked, when the job has left and
	// no turn is running. If a turn panicked, p says how.
	Left(p *Panic)
	// Panicked is called after Left if a turn panicked, with no lock held.
	Panicked()
}

// A Panic is how a turn ended that did not return.
type Panic struct {
	Value any // nil for runtime.Goexit
	Stack []byte
}

// A Job is a task's place in a scheduler. Its owner keeps it.
type Job struct {
	link
	task    Task
	offset  time.Duration // the scheduler's clock less the job's
	stopped atomic.Bool

	// These are guarded by the scheduler's lock.
	due              time.Duration // on the scheduler's clock
	started, running bool
	woken            bool // during its turn
}

// Stopped reports whether the job has been told to leave.
func (j *Job) Stopped() bool { return j.stopped.Load() }

// A Scheduler runs jobs. The zero value is ready, and the methods are safe from
// any goroutine.
type Scheduler struct {
	mu      sync.Mutex
	clock   wait.Clock
	jobs    map[*Job]struct{}
	waiting wheel
	ready   list
	workers workers
	running bool
	closed  bool

	phase       uint32 // of the latest job, as a fraction of 2³²
	withinPhase int    // jobs that share it
}

// Add schedules a task whose times are on the given clock. Its first turn comes
// within spread, so that jobs of one period do not all wake together.
func (s *Scheduler) Add(j *Job, task Task, clock *wait.Clock, spread time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return ErrClosed
	}
	s.init()
	s.jobs[j] = struct{}{}
	j.job, j.task, j.offset = j, task, clock.Behind(&s.clock)
	j.due, _ = exact.MulDiv(uint64(spread), s.nextPhase(), 0, 1<<32)
	if s.running {
		s.scheduleNew(j, s.clock.Now())
	} else {
		s.ready.push(j) // until Run
	}
	return nil
}

// Wake makes a job due at once. One that has yet to start keeps its phase.
func (s *Scheduler) Wake(j *Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case j.running:
		j.woken = true
	case j.started && !j.Stopped() && j.due != 0:
		j.due = 0
		s.schedule(j, 0)
	}
}

// Stop makes a job leave, at once or at the end of the turn that is running.
func (s *Scheduler) Stop(j *Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop(j)
}

// Run runs the jobs until ctx ends. It then stops them all, and returns when
// their last turns have.
func (s *Scheduler) Run(ctx context.Context) error {
	if err := s.start(); err != nil {
		return err
	}
	s.dispatch(ctx)

	s.mu.Lock()
	s.closed = true
	for j := range s.jobs {
		s.stop(j)
	}
	close(s.workers.resume)
	s.mu.Unlock()
	s.workers.all.Wait()
	return nil
}

func (s *Scheduler) start() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return ErrClosed
	case s.running:
		return ErrRunning
	}
	s.running = true
	s.init()
	s.workers.init()
	var early list
	early.take(&s.ready)
	now := s.clock.Now()
	for j := early.first(); j != nil; j = early.first() {
		s.scheduleNew(j, now)
	}
	return nil
}

// The caller of each method below holds the lock.

func (s *Scheduler) init() {
	if s.jobs == nil {
		s.clock, s.jobs = wait.NewClock(), map[*Job]struct{}{}
	}
}

// nextPhase returns a fraction of 2³². Multiples of the golden ratio fill a
// period evenly, whatever their number. Past 500 jobs, those added together
// share a phase: they are neighbours in memory, which is then read in order.
func (s *Scheduler) nextPhase() uint64 {
	s.withinPhase++
	if s.withinPhase > (len(s.jobs)-500)/24 {
		s.phase += 0x9e3779b9
		s.withinPhase = 0
	}
	return uint64(s.phase)
}

// scheduleNew schedules a new job. On entry, j.due is its start delay.
func (s *Scheduler) scheduleNew(j *Job, now time.Duration) {
	j.due += now
	s.waiting.advance(int64(now/resolution), &s.ready)
	s.schedule(j, now)
}

// schedule puts a job where it will be found when it is due. One that is never
// due is left out until it is woken.
func (s *Scheduler) schedule(j *Job, now time.Duration) {
	switch {
	case j.due <= now:
		s.ready.push(j)
		s.workers.dispatchBy(0)
	case j.due < wait.Forever-resolution:
		slot := s.waiting.put(j, int64((j.due+resolution-1)/resolution))
		s.workers.dispatchBy(slot)
	}
}

func (s *Scheduler) stop(j *Job) {
	wasStopped := j.stopped.Swap(true)
	if !wasStopped && !j.running {
		s.remove(j, nil)
	}
}

func (s *Scheduler) remove(j *Job, p *Panic) {
	j.unlink()
	delete(s.jobs, j)
	j.task.Left(p)
}
