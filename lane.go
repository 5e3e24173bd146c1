package steady

import (
	"errors"

	"github.com/steady-go/steady/internal/queue"
)

// A Lane is a series of ticks at a rate of its own, made by [Loop.Every]. It
// belongs to its loop's goroutine.
type Lane struct {
	loop  *Loop
	fn    func(Tick)
	ticks series
	entry queue.Entry[*Lane]
}

// Every adds a lane that calls fn at the given rate, from 0.001 to 100000 times
// in a second of game time, counted from now.
//
// Lanes run inside [Frame.Ticks] and [Loop.Ticks], in time order with the main
// ticks. In a frame that does not ask for its ticks, they run before the next
// frame begins.
func (l *Loop) Every(rate float64, fn func(Tick)) (*Lane, error) {
	if err := checkRate("the lane's rate", rate); err != nil {
		return nil, err
	}
	if fn == nil {
		return nil, errors.New("steady: the lane's function is nil; pass the function to call on each tick")
	}
	lane := &Lane{loop: l, fn: fn, ticks: newSeries(rate, l.gameNow())}
	l.lanesAdded++
	lane.entry.Order, lane.entry.Value = l.lanesAdded, lane
	l.lanes.Put(&lane.entry, lane.ticks.Next)
	return lane, nil
}

// Stop ends the lane at once. It may be called from the lane's own function,
// and more than once.
func (n *Lane) Stop() { n.loop.lanes.Remove(&n.entry) }

// SetRate changes the lane's rate as [Loop.SetTickRate] does the main one.
func (n *Lane) SetRate(rate float64) error {
	if err := checkRate("the lane's rate", rate); err != nil {
		return err
	}
	n.ticks.wanted = rate
	if n.loop.inTick {
		n.adopt()
	} else {
		n.loop.retuned = append(n.loop.retuned, n)
	}
	return nil
}

func (n *Lane) adopt() {
	if n.entry.Queued() {
		n.ticks.adopt(n.loop.gameNow())
		n.loop.lanes.Put(&n.entry, n.ticks.Next)
	}
}

func (n *Lane) run() {
	n.loop.runTick(&n.ticks, laneRegion, func(tick Tick) bool {
		n.loop.lanes.Put(&n.entry, n.ticks.Next)
		n.fn(tick)
		return true
	})
}

// dueLane returns the lane that ticks first in the rest of the frame, or nil.
func (l *Loop) dueLane() *Lane {
	if first := l.lanes.First(); first != nil && first.At <= l.end {
		return first.Value
	}
	return nil
}
