package steady

import (
	"errors"

	"github.com/steady-go/steady/internal/loopconfig"
	"github.com/steady-go/steady/internal/queue"
	"github.com/steady-go/steady/internal/timeline"
)

// A Lane is a series of ticks at a rate of its own, made by [Loop.Every]. It
// belongs to its loop's goroutine.
type Lane struct {
	loop  *Loop
	fn    func(Tick)
	grid  timeline.Grid
	entry queue.Entry[*Lane]
}

// Every adds a lane that calls fn at the given rate, from 0.001 to 100000 times
// in a second of game time, counted from now.
//
// Lanes run inside [Frame.Ticks] and [Loop.Ticks], in time order with the main
// ticks. In a frame that does not ask for its ticks, they run before the next
// frame begins. Lanes wait in a heap, so a lane's tick costs the logarithm of their number.
func (l *Loop) Every(rate float64, fn func(Tick)) (*Lane, error) {
	if err := loopconfig.CheckRate("the lane's rate", rate); err != nil {
		return nil, err
	}
	if fn == nil {
		return nil, errors.New("steady: the lane's function is nil; pass the function to call on each tick")
	}
	lane := &Lane{loop: l, fn: fn, grid: timeline.NewGrid(rate, l.game.Now())}
	l.lanesAdded++
	lane.entry.Order, lane.entry.Value = l.lanesAdded, lane
	l.lanes.Put(&lane.entry, lane.grid.Next())
	return lane, nil
}

// Stop ends the lane at once. It may be called from the lane's own function,
// and more than once.
func (n *Lane) Stop() { n.loop.lanes.Remove(&n.entry) }

// SetRate changes the lane's rate as [Loop.SetTickRate] does the main one.
func (n *Lane) SetRate(rate float64) error {
	if err := loopconfig.CheckRate("the lane's rate", rate); err != nil {
		return err
	}
	n.grid.RequestRate(rate)
	if n.loop.game.InTick() {
		n.startRate()
	} else {
		n.loop.lanesWithNewRate = append(n.loop.lanesWithNewRate, n)
	}
	return nil
}

func (n *Lane) startRate() {
	if n.entry.Queued() {
		n.grid.StartRate(n.loop.game.Now())
		n.loop.lanes.Put(&n.entry, n.grid.Next())
	}
}

// run runs the lane's next tick.
func (n *Lane) run() {
	n.loop.runTick(&n.grid, laneRegion, func(tick Tick) bool {
		n.loop.lanes.Put(&n.entry, n.grid.Next())
		n.fn(tick)
		return true
	})
}

// dueLane returns the lane that ticks first in the rest of the frame, or nil.
func (l *Loop) dueLane() *Lane {
	if first := l.lanes.First(); first != nil && l.game.Due(&first.Value.grid) {
		return first.Value
	}
	return nil
}
