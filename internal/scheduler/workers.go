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

// workers is the state of a scheduler's goroutines: the workers, and a
// dispatcher that runs no job and so is never held up by one. The counts are
// guarded by the scheduler's lock.
type workers struct {
	all    sync.WaitGroup
	resume chan struct{} // each value sets an idle worker going
	cores  int

	busy, idle int
	progress   bool  // a job has been taken since lastSlot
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
	behind := s.ready.first() != nil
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
	// One worker is cheapest. If it falls behind there is one for each core, and
	// more only when none of them has got any further.
	newSlot := slot > w.lastSlot
	if w.busy == 0 || behind && newSlot && (w.busy < w.cores || !w.progress) {
		s.addWorker()
	}
	if newSlot {
		w.lastSlot, w.progress = slot, false
	}
	w.alarmSlot = slot + 1
	return time.Duration(w.alarmSlot)*resolution - now
}

// addWorker sets an idle worker going, or starts a new one.
func (s *Scheduler) addWorker() {
	w := &s.workers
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
	now := s.clock.Now()
	s.mu.Lock()
	for j = s.takeReady(&now); j != nil; j = s.takeReady(&now) {
		s.mu.Unlock()
		after, due := j.task.Turn(now - j.offset)
		now = after + j.offset
		s.mu.Lock()
		s.endTurn(j, now, due)
	}
	defer s.mu.Unlock()
	w := &s.workers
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
			j.running, s.workers.progress = true, true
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
