package sim

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/internal/replayfile"
	"github.com/steady-go/steady/state"
)

const (
	// A rewind adds up to rewindCheckpoints checkpoints, each halfway to the target, so that rewinding
	// further reruns few ticks.
	rewindCheckpoints = 3
	// spareCheckpoints is how many more there may be than one for each second.
	spareCheckpoints = rewindCheckpoints + 2
)

// history is the recent past: a checkpoint every second, from which the logs lead to any tick.
type history[A comparable] struct {
	keep, spacing int64            // ticks
	checkpoints   []*checkpoint[A] // oldest first
	spare         *checkpoint[A]
	err           error // why there are none

	// While a game is alone, a menu may change its world, and it may go back as far as floor.
	alone    bool
	floor    int64
	idle     bool // idleHash is the hash of the world as the last tick left it
	idleHash uint64
}

// A checkpoint is a snapshot at a confirmed tick.
type checkpoint[A comparable] struct {
	tickSnapshot[A]
	changed   bool // it came from a load or an edit, not from the ticks before
	fromStart bool

	// Of the recording.
	recorded bool // if not, it began later
	progress replayfile.Progress
	written  int64
}

func (h *history[A]) due(tick int64) bool { return h.keep > 0 && h.err == nil && tick%h.spacing == 0 }

// before returns the index of the last checkpoint at or before a tick, or −1.
func (h *history[A]) before(tick int64) int {
	return sort.Search(len(h.checkpoints), func(i int) bool { return h.checkpoints[i].tick > tick }) - 1
}

func (h *history[A]) drop(from, to int) {
	if from < to {
		h.spare = h.checkpoints[from]
		h.checkpoints = slices.Delete(h.checkpoints, from, to)
	}
}

func (s *Sim[W, A]) restartHistory() {
	h := &s.history
	h.drop(0, len(h.checkpoints))
	h.err, h.floor, h.idle = nil, s.confirmed, false
	s.addCheckpoint(true)
	s.hashIdleWorld()
}

// addCheckpoint adds the world, which must be the confirmed one, and forgets what is too old.
func (s *Sim[W, A]) addCheckpoint(changed bool) {
	h := &s.history
	if h.keep == 0 || h.err != nil {
		return
	}
	if last := len(h.checkpoints) - 1; last >= 0 && h.checkpoints[last].tick == s.confirmed {
		changed = changed || h.checkpoints[last].changed
		h.drop(last, last+1)
	}
	h.drop(0, max(h.before(s.confirmed-h.keep), len(h.checkpoints)-int(h.keep/h.spacing)-spareCheckpoints))
	c := h.spare
	if h.spare = nil; c == nil {
		c = new(checkpoint[A])
	}
	c.changed, c.fromStart = changed, s.fromStart
	if h.err = s.take(&c.tickSnapshot, s.confirmed); h.err != nil {
		h.drop(0, len(h.checkpoints))
	} else {
		h.checkpoints = append(h.checkpoints, c)
		s.recording.saveProgress(c)
	}
	s.flushRecording()
}

// KeepNothing gives up the past.
func (s *Sim[W, A]) KeepNothing() { s.history.keep, s.history.checkpoints = 0, nil }

// Needs returns the first tick whose input may be run again.
func (s *Sim[W, A]) Needs() int64 {
	if len(s.history.checkpoints) == 0 {
		return s.confirmed
	}
	return s.history.checkpoints[0].tick
}

// SetAlone sets whether no other machine affects the game. If so, there must be no predicted ticks.
func (s *Sim[W, A]) SetAlone(alone bool) {
	h := &s.history
	if s.world == nil || alone == h.alone {
		return
	}
	s.detectEdit()
	h.alone, h.floor, h.idle = alone, s.confirmed, false
	if alone {
		s.addCheckpoint(false)
		s.hashIdleWorld()
	}
	s.flushRecording()
}

// hashIdleWorld hashes the world before the game gets it back, so that detectEdit can find a change that
// would invalidate the history or the recording.
func (s *Sim[W, A]) hashIdleWorld() {
	h := &s.history
	if h.alone && !h.idle && (len(h.checkpoints) > 0 || s.recording != nil) {
		h.idleHash, h.idle = s.checksum(), true
	}
}

// detectEdit is called before the world is run or replaced. If the game has edited it, the edited world is
// recorded and becomes a checkpoint.
func (s *Sim[W, A]) detectEdit() {
	h := &s.history
	changed := h.idle && s.checksum() != h.idleHash
	h.idle = false
	if changed {
		s.fromStart = false
		s.effects.Find(s.world)
	}
	if changed || s.recording.lacksWorld() {
		s.recordWorld(nil)
		s.addCheckpoint(changed)
	}
}

// KeepEdit resumes from the current world, which the game has edited while it had guests. Predicted ticks
// become final, and so does the input that finalize completes, which is then run.
func (s *Sim[W, A]) KeepEdit(finalize func() int64) error {
	var changed state.Snapshot
	if s.confirmed < s.next {
		if err := changed.Take(s.world); err != nil {
			return err
		}
		for _, log := range s.feed.Logs {
			log.Extend(s.next)
		}
		_ = s.Run(s.next, s.next, 0) // the next one returns the error
		changed.Restore()
	}
	s.effects.Find(s.world)
	s.recordWorld(nil)
	length := finalize()
	err := s.Run(length, length, 0)
	s.resumeFrom(s.world, s.seed, s.confirmed, s.confirmed)
	return err
}

// Oldest returns the first tick that the game can be set back to.
func (s *Sim[W, A]) Oldest() (int64, error) {
	h := &s.history
	if !h.alone {
		return 0, Refusal{"netplay: only a game with no guests can go back; use LookBack, or Load on the host", "Only a game that you play alone can rewind."}
	}
	if err := s.hasHistory(); err != nil {
		return 0, err
	}
	return max(h.floor, h.checkpoints[0].tick), nil
}

func (s *Sim[W, A]) hasHistory() error {
	switch h := &s.history; {
	case h.err != nil:
		return fmt.Errorf("netplay: cannot rewind, because taking a snapshot of the world failed: %w", h.err)
	case len(h.checkpoints) == 0:
		return errors.New("netplay: cannot rewind, because no history is kept; see Config.History")
	}
	return nil
}

// GoBack makes an earlier tick the next, and forgets those from there on.
func (s *Sim[W, A]) GoBack(tick int64) error {
	oldest, err := s.Oldest()
	switch {
	case err != nil:
		return err
	case tick < oldest || tick > s.next:
		return bounds.Errorf("netplay: the tick is %d; the game can go back to any from %d to %d", tick, oldest, s.next)
	case tick == s.next:
		return nil
	}
	h := &s.history
	h.drop(h.before(tick)+1, len(h.checkpoints))
	c := h.checkpoints[len(h.checkpoints)-1]
	s.goTo(&c.tickSnapshot)
	s.recording.goBack(c)
	s.next, s.confirmed, s.at, s.reported, s.fromStart, h.idle = c.tick, c.tick, c.tick, tick, c.fromStart, false
	s.effects.Muted = true
	s.effects.Find(s.world)
	for stop, left := (c.tick+tick)/2, rewindCheckpoints; s.next < tick; {
		s.stepOn()
		s.confirm(s.seats)
		if s.next == stop && left > 0 && tick-stop > 2 {
			s.addCheckpoint(false)
			stop, left = (stop+tick)/2, left-1
		}
	}
	for _, log := range s.feed.Logs {
		log.Cut(tick)
		log.FirstChange()
	}
	s.oldBefore = 0
	s.effects.Restart()
	s.look.stop()
	s.afterRun()
	return s.err
}
