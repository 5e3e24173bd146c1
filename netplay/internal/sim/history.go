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
	// Going back leaves so many frames on the way, each halfway to the goal, so that going back
	// further runs few ticks again.
	framesOnTheWay = 3
	// spareFrames is how many more there may be than one for each second.
	spareFrames = framesOnTheWay + 2
)

// history is the recent past: a frame every second, from which the logs lead to any tick.
type history[A comparable] struct {
	keep, spacing int64       // ticks
	frames        []*frame[A] // oldest first
	spare         *frame[A]
	err           error // why there are none

	// While a game is alone, a menu may change its world, and it may go back as far as floor.
	alone   bool
	floor   int64
	resting bool // restSum is the hash of the world as the last tick left it
	restSum uint64
}

// A frame is a confirmed moment.
type frame[A comparable] struct {
	moment[A]
	changed   bool // the ticks before do not lead to it
	fromStart bool

	// Of the recording.
	recorded bool // if not, it began later
	progress replayfile.Progress
	written  int64
}

func (h *history[A]) due(tick int64) bool { return h.keep > 0 && h.err == nil && tick%h.spacing == 0 }

// before returns the index of the last frame at or before a tick, or −1.
func (h *history[A]) before(tick int64) int {
	return sort.Search(len(h.frames), func(i int) bool { return h.frames[i].tick > tick }) - 1
}

func (h *history[A]) drop(from, to int) {
	if from < to {
		h.spare = h.frames[from]
		h.frames = slices.Delete(h.frames, from, to)
	}
}

func (s *Sim[W, A]) restartHistory() {
	h := &s.history
	h.drop(0, len(h.frames))
	h.err, h.floor, h.resting = nil, s.confirmed, false
	s.keepFrame(true)
	s.rest()
}

// keepFrame adds the world, which must be the confirmed one, and forgets what is too old.
func (s *Sim[W, A]) keepFrame(changed bool) {
	h := &s.history
	if h.keep == 0 || h.err != nil {
		return
	}
	if last := len(h.frames) - 1; last >= 0 && h.frames[last].tick == s.confirmed {
		changed = changed || h.frames[last].changed
		h.drop(last, last+1)
	}
	h.drop(0, max(h.before(s.confirmed-h.keep), len(h.frames)-int(h.keep/h.spacing)-spareFrames))
	f := h.spare
	if h.spare = nil; f == nil {
		f = new(frame[A])
	}
	f.changed, f.fromStart = changed, s.fromStart
	if h.err = s.take(&f.moment, s.confirmed); h.err != nil {
		h.drop(0, len(h.frames))
	} else {
		h.frames = append(h.frames, f)
		s.recording.mark(f)
	}
	s.flushRecording()
}

// KeepNothing gives up the past.
func (s *Sim[W, A]) KeepNothing() { s.history.keep, s.history.frames = 0, nil }

// Needs returns the first tick whose input may be run again.
func (s *Sim[W, A]) Needs() int64 {
	if len(s.history.frames) == 0 {
		return s.confirmed
	}
	return s.history.frames[0].tick
}

// SetAlone says whether nobody else has a part in the game. It must then have no guesses.
func (s *Sim[W, A]) SetAlone(alone bool) {
	h := &s.history
	if s.world == nil || alone == h.alone {
		return
	}
	s.noticeChange()
	h.alone, h.floor, h.resting = alone, s.confirmed, false
	if alone {
		s.keepFrame(false)
		s.rest()
	}
	s.flushRecording()
}

// rest notes the world as the game gets it, if a change to it would spoil the past or the recording.
func (s *Sim[W, A]) rest() {
	h := &s.history
	if h.alone && !h.resting && (len(h.frames) > 0 || s.recording != nil) {
		h.restSum, h.resting = s.checksum(), true
	}
}

// noticeChange is called before the world is run or left. If a menu has changed it, it is where the game goes on from.
func (s *Sim[W, A]) noticeChange() {
	h := &s.history
	changed := h.resting && s.checksum() != h.restSum
	h.resting = false
	if changed {
		s.fromStart = false
		s.effects.Find(s.world)
	}
	if changed || s.recording.lacksWorld() {
		s.recordWorld(nil)
		s.keepFrame(changed)
	}
}

// KeepChange goes on from the world as it is now, which a menu has changed in spite of guests. The guesses
// become final. So does the input that settle finishes, which is run.
func (s *Sim[W, A]) KeepChange(settle func() int64) error {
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
	length := settle()
	err := s.Run(length, length, 0)
	s.goOnFrom(s.world, s.seed, s.confirmed, s.confirmed)
	return err
}

// Oldest returns the first tick that the game can be set back to.
func (s *Sim[W, A]) Oldest() (int64, error) {
	h := &s.history
	if !h.alone {
		return 0, errors.New("netplay: only a game with no guests can go back; use LookBack, or Load on the host")
	}
	if err := s.hasHistory(); err != nil {
		return 0, err
	}
	return max(h.floor, h.frames[0].tick), nil
}

func (s *Sim[W, A]) hasHistory() error {
	switch h := &s.history; {
	case h.err != nil:
		return fmt.Errorf("netplay: the past is not kept, as the world has no snapshot: %w", h.err)
	case len(h.frames) == 0:
		return errors.New("netplay: the past is not kept; see Config.History")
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
	h.drop(h.before(tick)+1, len(h.frames))
	f := h.frames[len(h.frames)-1]
	s.goTo(&f.moment)
	s.recording.goBack(f)
	s.next, s.confirmed, s.at, s.reported, s.fromStart, h.resting = f.tick, f.tick, f.tick, tick, f.fromStart, false
	s.effects.Muted = true
	s.effects.Find(s.world)
	for stop, left := (f.tick+tick)/2, framesOnTheWay; s.next < tick; {
		s.stepOn()
		s.confirm(s.seats)
		if s.next == stop && left > 0 && tick-stop > 2 {
			s.keepFrame(false)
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
	s.settle()
	return s.err
}
