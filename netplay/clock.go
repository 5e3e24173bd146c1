package netplay

import (
	"errors"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/ticks"
)

// A clock tracks how far a session has got in the loop's game time.
type clock struct {
	next   int64         // tick
	shown  time.Duration // game time at the end of the last update
	serves bool          // the loop's ticks are not the game's

	now, elapsed time.Duration // real time, and how much since the update before
	frame        int64         // the Index of the last frame
	missed       int           // consecutive frames whose ticks the game took before Update

	sentAt time.Duration
	moved  bool // there has been a new tick since then
}

func (c *clock) lap(now time.Duration) { c.now, c.elapsed = now, now-c.now }

// setClock moves a host to a game time.
func (s *Session[W, A]) setClock(gameTime time.Duration) {
	s.clock.next, s.clock.shown = s.local.Feed.In(gameTime), gameTime
	if !s.clock.serves {
		_ = ticks.SetGameTime(s.loop, &s.local.Feed.Grid, gameTime) // inside a tick it fails, and the next update does it
	}
}

// takeTicks moves the clock through a frame's ticks, logs local input for each, and returns how
// many there were. If the others' input is too far behind, game time stops just short of the next tick.
func (s *Session[W, A]) takeTicks(frame *steady.Frame, local []*input.Buffer[A]) (passed int64, err error) {
	c, playing := &s.clock, s.progress.Stage == protocol.Playing
	s.players.keys = append(s.players.keys[:0], local...)
	position, limit, stalled := s.loop.Position(), s.role.ClockLimit(), false
	if playing {
		s.adjustDelay()
	}
	if playing && position.Tick != c.next && frame.Index == c.frame+1 {
		c.missed++
	}
	if c.frame = frame.Index; c.missed > 10 {
		return 0, errors.New("netplay: frame.Ticks was called before Update; Update runs the ticks itself, so remove your loop over frame.Ticks")
	}
	if playing && position.Tick != c.next && s.host != nil {
		return s.resume(frame, local, limit)
	}
	for tick := range frame.Ticks() {
		c.missed = 0
		if playing {
			err, stalled = s.logInput(tick, local), tick.Index >= limit
		}
		if stalled || err != nil {
			break
		}
		position, c.moved = s.loop.Position(), true
		passed++
	}
	heldByHost := playing && s.host == nil && frame.Delta == 0 && frame.RealDt > 0 && !s.loop.Paused()
	s.countStall(stalled || heldByHost || s.progress.Stage == protocol.CatchingUp && !s.progress.Connected)
	if stalled {
		position.Time, position.Lanes = position.End-1, position.End-1
		err = errors.Join(err, s.loop.SetPosition(position))
	}
	c.next, c.shown = position.Tick, s.loop.Position().Time
	return passed, errors.Join(err, s.dropStaleInput(frame, local, playing && passed > 0))
}

// After a pause longer than longPause, presses made during it are dropped, as they were meant for a menu.
const longPause = 250 * time.Millisecond

// resume is takeTicks for a host whose loop ran on without Update, as in a pause menu. The game resumes from
// where it stopped.
func (s *Session[W, A]) resume(frame *steady.Frame, local []*input.Buffer[A], limit int64) (passed int64, err error) {
	grid, c := s.local.Feed, &s.clock
	if c.elapsed-time.Duration(frame.RealDt*1e9) > longPause {
		s.players.discardPresses()
	}
	gameTime := c.shown + max(frame.Delta, 0)
	if grid.In(gameTime) > limit {
		gameTime = c.shown
	}
	for ; c.next+passed < grid.In(gameTime) && err == nil; passed++ {
		tick := grid.Tick(c.next + passed)
		tick.Real = frame.Real - (gameTime - tick.Time)
		err = s.logInput(tick, local)
	}
	s.setClock(gameTime)
	return passed, err
}

func (s *Session[W, A]) countStall(stalled bool) {
	if stalled && !s.stats.Stalled {
		s.stats.Stalls++
	}
	s.stats.Stalled = stalled
}
