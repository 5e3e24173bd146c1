package steadytest

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/exact"
)

// A watcher is called at the start and after each frame, until it returns false.
// moment reports whether states are compared at this time.
type watcher func(now time.Duration, moment bool, observe func() snapshot) bool

// play runs a fresh game under a schedule.
func (g *Game[G]) play(s Schedule, watch watcher) (err error) {
	loop, err := steady.New(steady.Config{TickRate: g.TickRate, MaxDelta: steady.NoCap})
	if err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("steadytest: under %s, at %v, the game panicked: %v\n%s", s, loop.Now(), cause, debug.Stack())
		}
	}()
	game, playFrame := g.start(loop)
	observe := func() (shot snapshot) {
		shot, err = take(g.observed(game), g.Tolerance)
		return shot
	}
	script := slices.SortedStableFunc(slices.Values(g.Script), func(a, b Event[G]) int { return cmp.Compare(a.At, b.At) })
	doUntil := func(t time.Duration) {
		for ; len(script) > 0 && script[0].At <= t; script = script[1:] {
			script[0].Do(game)
		}
	}

	frames := cutter{next: s.start(g.Seed), every: g.Every}
	for now := time.Duration(0); watch(now, now%g.Every == 0 || now == g.Duration, observe) && err == nil && now < g.Duration; {
		limit := g.Duration
		doUntil(now)
		if g.eventsAtCut && len(script) > 0 {
			limit = script[0].At
		}
		end := frames.end(now, limit)
		if !g.eventsAtCut {
			doUntil(end)
		}
		frame := loop.Advance(end - now)
		playFrame(frame)
		for range frame.Ticks() { // so that lanes have run when the game is observed
			continue
		}
		now = end
	}
	return err
}

// observed returns the part of the game that is compared.
func (g *Game[G]) observed(game G) any {
	if g.Observe != nil {
		return g.Observe(game)
	}
	return game
}

// A cutter shortens a schedule's frames so that they end at the comparison times.
type cutter struct {
	next    func() time.Duration
	every   time.Duration
	due     time.Duration // the end of the schedule's current frame
	skipped bool          // the last comparison fell inside a frame
}

// end returns the end of the frame that starts now, which is limit at the latest.
func (c *cutter) end(now, limit time.Duration) time.Duration {
	if c.due == now {
		c.due = exact.Add(now, c.next())
	}
	end, moment := min(c.due, limit), now-now%c.every+c.every
	if end < moment {
		return end
	}
	// Cutting a long frame would hide its stall, so skip the comparison instead. A
	// frame over a quarter of the interval is kept whole unless the last one was.
	long := end-now > c.every || end-now > c.every/4 && !c.skipped
	if end > moment && long {
		c.skipped = end%c.every != 0
		return end
	}
	c.skipped = false
	return moment
}
