package replay

import (
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/exact"
)

// A Player gives a game the ticks and the input of a replay, and checks its
// state against the recorded hashes. It stops at the first that differs.
type Player[A comparable] struct {
	// Header is the recording's. Make the game from its Seed before playing.
	Header Header

	decoder  *decoder
	actions  []A // by their number in the file
	hash     func() uint64
	state    input.State[A]
	lastGood int64
	desync   *DesyncError
}

// NewPlayer reads the header from r.
func NewPlayer[A comparable](r io.Reader, game Game[A]) (*Player[A], error) {
	_, index, err := game.names()
	if err != nil {
		return nil, err
	}
	d, err := newDecoder(r)
	if err != nil {
		return nil, err
	}
	p := &Player[A]{Header: d.stored.header(), decoder: d, hash: game.Hash, lastGood: -1}
	for _, name := range d.stored.Actions {
		i, ok := index[name]
		if !ok {
			return nil, fmt.Errorf("replay: the recording has the action %q, which is not in Game.Actions; it is of another game or version", name)
		}
		p.actions = append(p.actions, game.Actions[i])
	}
	return p, nil
}

// All yields the rest of the ticks at full speed, with no loop. Their Real is
// their Time. Check [Player.Err] afterward.
func (p *Player[A]) All() iter.Seq2[steady.Tick, *input.State[A]] {
	return func(yield func(steady.Tick, *input.State[A]) bool) {
		for !p.Done() && p.play(p.decoder.clock.tick.Time, yield) {
			continue
		}
	}
}

// Ticks takes the place of frame.Ticks: for each tick of the loop it yields the
// next recorded one, and keeps the loop at the recorded tick rate. Make the
// loop with the Header's TickRate. Any frame rate, scale and pauses work,
// and its lanes run as usual.
func (p *Player[A]) Ticks(loop *steady.Loop, frame *steady.Frame) iter.Seq2[steady.Tick, *input.State[A]] {
	return func(yield func(steady.Tick, *input.State[A]) bool) {
		for tick := range frame.Ticks() {
			if p.Done() || !p.play(tick.Real, yield) {
				return
			}
			p.syncTickRate(loop)
		}
	}
}

// syncTickRate sets the loop's tick rate so that its next tick ends when the next
// recorded one does.
func (p *Player[A]) syncTickRate(loop *steady.Loop) {
	coming := p.decoder.clock.tick
	length := coming.Dt
	if seconds := exact.Seconds(coming.Delta); seconds > length+2e-9 { // the first tick after the rate rose
		length = seconds
	}
	if 1/loop.TickRate() != length {
		_ = loop.SetTickRate(rateOf(length)) // rateOf keeps it in range
	}
}

func (p *Player[A]) play(now time.Duration, yield func(steady.Tick, *input.State[A]) bool) bool {
	d := p.decoder
	d.next()
	tick := d.tick
	tick.Real = now
	p.state.Next(tick)
	for i, reading := range d.readings {
		p.state.Put(p.actions[i], reading)
	}
	if !yield(tick, &p.state) {
		return false
	}
	if d.hashed && p.hash != nil {
		if got := p.hash(); got != d.hash {
			p.desync = &DesyncError{Tick: tick.Index, LastGood: p.lastGood, Got: got, Want: d.hash}
		}
		p.lastGood = tick.Index
	}
	return true
}

// Done reports whether there is nothing more to play.
func (p *Player[A]) Done() bool { return p.desync != nil || !p.decoder.more() }

// Err returns why the player stopped: a [*DesyncError], [ErrCut], [ErrDamaged]
// or the reader's error. It is nil before that, and after a whole replay.
func (p *Player[A]) Err() error {
	if p.desync != nil {
		return p.desync
	}
	return p.decoder.failure()
}
