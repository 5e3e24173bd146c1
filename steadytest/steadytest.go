// Package steadytest checks that a game is the same at every frame rate.
//
// It runs the game on simulated time under many schedules of frames, and
// compares its states at the same moments. A game need not use steady: any
// Update(dt) will do.
//
//	func TestFrameRates(t *testing.T) {
//		steadytest.Check(t, steadytest.Update(NewWorld, (*World).Update))
//	}
//
// A failure names the first moment and the field that differ, shows the field's value
// under each schedule, and says what the pattern suggests. Whether the game repeats at
// all is checked first.
//
// # What is compared
//
// Every number, string and boolean that can be reached from the game, up to
// 200,000 of them: through pointers, slices, maps and interfaces, in fields
// exported or not. Cycles are followed once, and NaN equals NaN. Left out are
// channels, and all that package state does not hash, such as fields with the tag
// `state:"nohash"`. The entries of a map with pointers as keys are matched by their values.
package steadytest

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/steady-go/steady"
)

// A Game says how to run and observe a game of type G. Make one with [Update],
// [Ticks] or [Frames], and then set any of its fields.
type Game[G any] struct {
	// Observe returns the part of the game to compare. nil means all of it.
	Observe func(G) any
	// Script is what the player does.
	Script []Event[G]

	// Duration is how long to play; 0 means 10 s, or the whole of the longest
	// schedule from Repeat.
	Duration time.Duration
	// Every is the time between comparisons; 0 means half a second, and as much
	// again for each 5,000 s of Duration. A short frame is cut
	// to end at a comparison. A long frame is kept whole, and its schedule skips that
	// comparison.
	Every time.Duration
	// Tolerance is how far two numbers may be apart, as a fraction of the larger
	// or of 1. It starts at 0 for Ticks, and at 1e-9 for the others, whose sums
	// round differently at each frame rate. A float32 needs about 1e-3.
	Tolerance float64

	// TickRate is the loop's; 0 means 60. The loop has no cap.
	TickRate float64
	// Schedules are run beside exact 60 fps. nil means [Standard].
	Schedules []Schedule
	// Seed decides the frames of the random schedules.
	Seed uint64

	start       func(*steady.Loop) (G, func(*steady.Frame))
	eventsAtCut bool // the game takes no timestamps, so a frame must end at each event
}

// An Event is something that the player does at a moment of real time.
type Event[G any] struct {
	At time.Duration
	// Do is called before the frame in which the event takes effect. Under
	// [Update] the frame before ends exactly at At. Under the others, Do should
	// put At on what it feeds to an input buffer.
	Do func(G)
}

// Update describes a game with a variable step of dt seconds.
//
// Something that happens exactly at a moment of comparison, such as a landing, falls on
// either side of it by rounding. Change [Game.Every] to move the moments.
func Update[G any](newGame func() G, update func(game G, dt float64)) Game[G] {
	return Game[G]{Tolerance: 1e-9, eventsAtCut: true, start: func(*steady.Loop) (G, func(*steady.Frame)) {
		game := newGame()
		return game, func(frame *steady.Frame) { update(game, frame.Dt) }
	}}
}

// Frames describes a game that is given a loop and then each of its frames, and
// so may use ticks, lanes and the time scale as it likes.
func Frames[G any](newGame func(*steady.Loop) G, play func(G, *steady.Frame)) Game[G] {
	return Game[G]{Tolerance: 1e-9, start: func(loop *steady.Loop) (G, func(*steady.Frame)) {
		game := newGame(loop)
		return game, func(frame *steady.Frame) { play(game, frame) }
	}}
}

// T is the part of [testing.T] that [Check] uses.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Check fails the test if [Run] returns an error.
func Check[G any](t T, game Game[G]) {
	t.Helper()
	if err := Run(game); err != nil {
		t.Errorf("%v", err)
	}
}

// ErrNothingObserved means that the check could not have failed: it found no
// state to compare, or the state never changed except to NaN.
var ErrNothingObserved = errors.New("steadytest: nothing was observed")

// Run plays the game under every schedule. It returns a [*Failure] if the states
// differ, and another error if the check could not be made or the game panics.
func Run[G any](game Game[G]) error {
	if err := game.prepare(); err != nil {
		return err
	}
	return game.compare()
}

// prepare fills in the defaults, and checks the settings.
func (g *Game[G]) prepare() error {
	if g.Schedules == nil {
		g.Schedules = Standard()
	}
	whole := 10 * time.Second
	for _, s := range g.Schedules {
		whole = max(whole, s.length)
	}
	g.Duration = cmp.Or(g.Duration, whole)
	g.Every = cmp.Or(g.Every, (1+max(g.Duration, 0)/(5000*time.Second))*time.Second/2)
	return g.validate()
}

func (g *Game[G]) validate() error {
	switch {
	case g.start == nil:
		return errors.New("steadytest: the Game is empty; make it with Update, Ticks or Frames")
	case g.Duration < 0 || g.Every < 0 || g.Duration/g.Every > maxMoments:
		return fmt.Errorf("steadytest: Duration is %v and Every is %v; they must be positive, and give at most %d comparisons",
			g.Duration, g.Every, maxMoments)
	case !(g.Tolerance >= 0 && g.Tolerance < 1):
		return fmt.Errorf("steadytest: Tolerance is %v; it must be from 0 to under 1", g.Tolerance)
	case len(g.Schedules) == 0:
		return fmt.Errorf("%w: Schedules is empty; leave it nil for the standard ones", ErrNothingObserved)
	}
	for _, event := range g.Script {
		if event.Do == nil || event.At < 0 || event.At >= g.Duration {
			return fmt.Errorf("steadytest: the event at %v needs a Do, and a time from 0 to under the Duration of %v", event.At, g.Duration)
		}
	}
	for _, s := range g.Schedules {
		if err := s.validate(g.Duration); err != nil {
			return err
		}
	}
	return nil
}
