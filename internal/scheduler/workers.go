package scheduler

import (
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/wait"
)

// maxBacklog is for how many slots one worker may lag before it gets help. Two
// cost more than one: they contend for the lock, and shuffle the jobs out of
// their order in memory.
const maxBacklog = 3

// workers is the state of a scheduler's goroutines: the workers, and a
// dispatcher that runs no job and so is never held up by one. The counts are
// guarded by the scheduler's lock.
type workers struct {
	all    sync.WaitGroup
	resume chan struct{} // each value sets an idle worker going
	cores  int

	busy, idle int
	starting   bool  // one of the busy workers has yet to get a processor
	behind     bool  // the busy workers are blocked, or do not keep up
	taken      bool  // a job has been taken since lastSlot
	backlog    int   // slots for which the ready list has not been empty
	lastSlot   int64 // when the dispatcher last looked

	alarm     *wait.Alarm // the dispatcher's
	alarmSlot int64       // until when it sleeps
}

func (w *workers) init() {
	w.cores = runtime.GOMAXPROCS(0)
	w.resume, w.alarm = make(chan struct{}, w.cores), wait.NewAlarm()
}

// dispatchBy makes sure that the dispatcher is awake at the given slot.
func (w *workers) dispatchBy(slot int64) {
	if slot < w.alarmSlot {
		w.alarmSlot = slot
		w.alarm.Wake()
	}
}

// dispatch hands due jobs to the workers until ctx ends.
func (s *Scheduler) dispatch(ctx context.Context) {
	defer context.AfterFunc(ctx, s.workers.alarm.Wake)()
	for ctx.Err() == nil {
		s.workers.alarm.Sleep(s.dispatchDue())
	}
}

// dispatchDue makes the due jobs ready, starts a worker if one is needed, and
// returns how long to sleep.
func (s *Scheduler) dispatchDue() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	w, now := &s.workers, s.clock.Now()
	slot := int64(now / resolution)
	if slot > w.lastSlot {
		w.backlog++
		if s.ready.first() == nil {
			w.backlog = 0
		}
		w.behind = w.backlog > maxBacklog || w.backlog > 0 && !w.taken
		w.lastSlot, w.taken = slot, false
	}
	s.waiting.advance(slot, &s.ready)

	if s.ready.first() == nil {
		next, ok := s.waiting.next()
		if !ok {
			w.alarmSlot = math.MaxInt64
			return wait.Forever
		}
		w.alarmSlot = next
		return time.Duration(next)*resolution - now
	}
	if w.busy == 0 || w.behind { // one worker is cheapest, for as long as it keeps up
		s.addWorker()
	}
	w.alarmSlot = slot + 1
	return time.Duration(w.alarmSlot)*resolution - now
}

// addWorker sets an idle worker going, or starts a new one, unless one is on its
// way already. While jobs are behind, each worker that gets a processor adds the
// next. So the workers multiply at once when jobs block, and not when the
// processors are all in use.
func (s *Scheduler) addWorker() {
	w := &s.workers
	if w.starting {
		return
	}
	w.starting = true
	w.busy++
	if w.idle > 0 {
		w.idle--
		w.resume <- struct{}{}
		return
	}
	w.all.Go(func() {
		for s.work() {
			if _, open := <-w.resume; !open {
				return
			}
		}
	})
}

// work gives ready jobs their turns until there are none. It reports whether
// the worker should then wait for more, and not exit.
func (s *Scheduler) work() (stay bool) {
	var j *Job
	defer func() {
		if j != nil {
			s.removePanicked(j, &Panic{Value: recover(), Stack: debug.Stack()})
		}
	}()
	w := &s.workers
	s.mu.Lock()
	if w.busy > w.cores {
		s.mu.Unlock()
		runtime.Gosched() // a new goroutine would otherwise go ahead of waiting ones
		s.mu.Lock()
	}
	w.starting = false
	now := s.clock.Now()
	j = s.takeReady(&now)
	if w.behind && s.ready.first() != nil {
		s.addWorker()
	}
	for ; j != nil; j = s.takeReady(&now) {
		s.mu.Unlock()
		after, due := j.task.Turn(now - j.offset)
		now = after + j.offset
		s.mu.Lock()
		s.endTurn(j, now, due)
		if w.starting && w.busy > w.cores+1 { // there are more workers than can run
			j = nil
			break
		}
	}
	defer s.mu.Unlock()
	w.busy--
	if w.idle == w.cores {
		return false
	}
	w.idle++
	return true
}

// takeReady returns the next job that is due, or nil. It reads the clock into
// now only if it must.
func (s *Scheduler) takeReady(now *time.Duration) *Job {
	for j := s.ready.first(); j != nil; j = s.ready.first() {
		j.unlink()
		if j.due > *now { // either now is stale, or the job was beyond the wheel's reach
			*now = s.clock.Now()
		}
		if j.due <= *now {
			j.running, s.workers.taken = true, true
			return j
		}
		s.schedule(j, *now)
	}
	return nil
}

// endTurn schedules a job's next turn. due is on the job's own clock.
func (s *Scheduler) endTurn(j *Job, now, due time.Duration) {
	j.running, j.started = false, true
	switch {
	case j.Stopped():
		s.remove(j, nil)
		return
	case j.woken:
		j.due, j.woken = 0, false
	case j.offset > 0:
		j.due = exact.Add(due, j.offset)
	case due == wait.Forever:
		j.due = due
	default:
		j.due = due + j.offset
	}
	s.schedule(j, now)
}

// removePanicked ends a job whose turn did not return. Its worker ends too, as
// it must after runtime.Goexit.
func (s *Scheduler) removePanicked(j *Job, p *Panic) {
	s.mu.Lock()
	j.running = false
	j.stopped.Store(true)
	s.remove(j, p)
	s.workers.busy--
	s.workers.dispatchBy(0)
	s.mu.Unlock()
	j.task.Panicked()
}
