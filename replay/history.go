package replay

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/state"
)

// A History holds a snapshot of each recent tick of a game, to rewind it or to show
// a kill-cam. Once full it allocates nothing. Its memory is that of the world times
// the number of ticks.
type History struct {
	loop    *steady.Loop
	world   any
	keep    time.Duration
	moments []*moment // oldest first
	spare   []*moment
	at      time.Duration // the game time that is shown
}

type moment struct {
	tick  steady.Tick
	world state.Snapshot // after it
}

// NewHistory returns an empty history of a world, as for package state, that keeps
// the given length of game time.
func NewHistory(loop *steady.Loop, world any, keep time.Duration) (*History, error) {
	if loop == nil || keep <= 0 {
		return nil, fmt.Errorf("replay: a history needs a loop, and a time to keep that is positive; got %v", keep)
	}
	if err := new(state.Snapshot).Take(world); err != nil {
		return nil, err
	}
	return &History{loop: loop, world: world, keep: keep}, nil
}

// Save adds the world as a tick has left it. It forgets what came at or after that
// tick, which a rewind has undone. After loading a game, make a new History.
func (h *History) Save(tick steady.Tick) error {
	h.forget(h.after(tick.Time-1), len(h.moments))
	h.forget(0, h.after(tick.Time-h.keep-1))
	var m *moment
	if last := len(h.spare) - 1; last >= 0 {
		m, h.spare = h.spare[last], h.spare[:last]
	} else {
		m = new(moment)
	}
	if err := m.world.Take(h.world); err != nil {
		return err
	}
	m.tick, h.at = tick, tick.Time
	h.moments = append(h.moments, m)
	return nil
}

// after returns the index of the first moment that is later than a game time.
func (h *History) after(game time.Duration) int {
	return sort.Search(len(h.moments), func(i int) bool { return h.moments[i].tick.Time > game })
}

func (h *History) forget(from, to int) {
	h.spare = append(h.spare, h.moments[from:to]...)
	h.moments = slices.Delete(h.moments, from, to)
}

// Move goes back through the history, or with a positive time forward again. Call
// it in place of the frame's ticks. It restores the world, and sets the loop and the
// frame to that time, so interp values move evenly and play goes on from there.
//
// It reports whether it went all the way, and not only to an end of the history.
func (h *History) Move(frame *steady.Frame, by time.Duration) (bool, error) {
	if len(h.moments) == 0 {
		return false, nil
	}
	if err := h.loop.SetTick(0); err != nil {
		return false, err
	}
	oldest, newest := h.moments[0].tick.Time, h.moments[len(h.moments)-1].tick.Time
	moved := min(max(by, oldest-h.at), newest-h.at)
	h.at += moved
	m := h.moments[h.after(h.at)-1]
	m.world.Restore()
	moveAfter(h.loop, m.tick)
	frame.Time = h.at
	frame.Alpha = float64(h.at-m.tick.Time) / float64(max(h.loop.NextTick().Delta, h.at-m.tick.Time+1))
	return moved == by, nil
}
