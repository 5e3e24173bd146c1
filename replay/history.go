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
	moving  bool          // Move has been called since Save
}

type moment struct {
	place steady.Position // at the end of a tick
	world state.Snapshot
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

// Save adds the world as a tick has left it; call it at the end of that tick. It forgets what came at or after that
// tick, which a rewind has undone. After loading a game, make a new History.
func (h *History) Save(tick steady.Tick) error {
	if place := h.loop.Position(); place.Start != tick.Time {
		return fmt.Errorf("replay: Save was given tick %d, and the loop's last is %d; call it at the end of each tick", tick.Index, place.Tick-1)
	}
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
	m.place, h.moving = h.loop.Position(), false
	h.moments = append(h.moments, m)
	return nil
}

// after returns the index of the first moment that is later than a game time.
func (h *History) after(game time.Duration) int {
	return sort.Search(len(h.moments), func(i int) bool { return h.moments[i].place.Start > game })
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
	oldest, newest := h.moments[0].place, h.moments[len(h.moments)-1].place
	if !h.moving { // start from the last picture
		h.at = min(max(frame.Time-frame.Delta, newest.Start), newest.End-1)
	}
	moved := min(max(by, oldest.Start-h.at), max(newest.Start-h.at, 0))
	m := h.moments[h.after(h.at+moved)-1]
	place := m.place
	place.Time = min(h.at+moved, place.End-1)
	if err := h.loop.SetPosition(place); err != nil {
		return false, err
	}
	m.world.Restore()
	h.at, h.moving = h.at+moved, true
	return moved == by, nil
}
