package replay

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/replayfile"
	"github.com/steady-go/steady/internal/steer"
	"github.com/steady-go/steady/state"
)

// A Player gives a game the ticks and the input of a replay, and checks its state
// against the recorded hashes. It stops at the first hash that differs. If the replay
// stores the world's fields, it plays on to the next copy of them, to name the field.
type Player[A comparable] struct {
	// Header is the recording's. Make the game from its Seed or its Start before playing.
	Header Header

	world   any
	lanes   *steady.Loop // Game.Loop
	players []*input.State[A]

	file         *replayfile.Reader[A]
	checker      *replayfile.Checker
	needsRecheck bool  // the desync is at the last tick, and lanes may yet undo it
	loopErr      error // why All could not run the lanes
}

// NewPlayer reads the header from r.
func NewPlayer[A comparable](r io.Reader, game Game[A]) (*Player[A], error) {
	p := &Player[A]{world: game.World, lanes: game.Loop}
	d, err := replayfile.NewDecoder(r)
	if err != nil {
		return nil, err
	}
	var fileErr error
	p.Header = headerOf(d)
	p.file, fileErr = replayfile.NewReader(d, game.Actions)
	p.checker, err = replayfile.NewChecker(d, game.world(), game.Hash)
	if err := cmp.Or(fileErr, err); err != nil {
		return nil, err
	}
	return p, nil
}

// All yields the rest of the ticks at full speed, with the first player's input.
// Their Real is their Time. With a [Game.Loop] it moves that loop along, and runs
// its lanes. Check [Player.Err] afterward. A tick after which you break out is not checked.
func (p *Player[A]) All() iter.Seq2[steady.Tick, *input.State[A]] {
	return func(yield func(steady.Tick, *input.State[A]) bool) {
		p.loopErr = nil
		p.loadWorld()
		for more := true; more && !p.Done(); {
			more = p.playNow(yield)
		}
	}
}

// Ticks takes the place of frame.Ticks: for each tick of the loop it yields the
// next recorded one. Any loop will do, at any frame rate and scale. Its game time,
// tick rate and lanes are moved to the recording's, so that interp values draw as they did.
func (p *Player[A]) Ticks(loop *steady.Loop, frame *steady.Frame) iter.Seq2[steady.Tick, *input.State[A]] {
	return func(yield func(steady.Tick, *input.State[A]) bool) {
		p.loadWorld()
		p.align(loop)
		more := true
		for tick := range frame.Ticks() {
			more = !p.Done() && p.play(tick.Real, yield)
			if !more || !p.align(loop) || p.Done() {
				break
			}
		}
		if more {
			p.recheckLastHash(loop)
		}
	}
}

// align makes the next recorded tick the loop's next. Inside a tick, it reports false
// if that takes a jump.
func (p *Player[A]) align(loop *steady.Loop) bool {
	return p.Done() || steer.Of(loop).Align(p.file.NextTick())
}

// playNow plays the next tick at once, after the lanes that come before it.
func (p *Player[A]) playNow(yield func(steady.Tick, *input.State[A]) bool) (more bool) {
	next := p.file.NextTick()
	if p.lanes == nil {
		return p.play(next.Time, yield)
	}
	for isMain := false; !isMain && p.loopErr == nil; {
		p.align(p.lanes)
		isMain, p.loopErr = steer.Of(p.lanes).RunNext(func() { more = p.play(next.Time, yield) })
	}
	p.recheckLastHash(p.lanes)
	return more
}

// play gives the game the next tick, and checks the result.
func (p *Player[A]) play(now time.Duration, yield func(steady.Tick, *input.State[A]) bool) bool {
	p.file.Read()
	tick := steady.Tick(p.file.Tick)
	tick.Real = now
	if !yield(tick, (*input.State[A])(p.file.State(0))) {
		return false
	}
	wasRight := p.checker.Desync == nil
	p.checker.Check(p.file.Decoder, &p.file.LastGood)
	p.needsRecheck = p.needsRecheck || wasRight && p.checker.Desync != nil && !p.file.More()
	p.loadWorld()
	return true
}

// loadWorld resumes from a world that a session has put in its recording. That is not
// done in NewPlayer, after which the game still sets up its world.
func (p *Player[A]) loadWorld() {
	save := p.file.World
	if save == nil || p.checker.Stopped {
		return
	}
	p.file.World = nil
	if _, err := state.Load(bytes.NewReader(save), p.world); err != nil {
		p.checker.Stopped, p.checker.Err = true, fmt.Errorf("replay: the recording holds a saved world; play it with netplay.Watch, or give Game.World: %w", err)
	}
}

// Players returns the input of each player in the tick last yielded, or nil for one
// who is absent. It is valid until the next tick.
func (p *Player[A]) Players() []*input.State[A] {
	p.players = p.players[:0]
	for _, in := range p.file.Inputs {
		p.players = append(p.players, (*input.State[A])(in.State))
	}
	return p.players
}

// recheckLastHash gives the last hash of a replay another chance. It was taken when the
// recorder was closed, after the last tick and perhaps after some ticks of lanes.
func (p *Player[A]) recheckLastHash(loop *steady.Loop) {
	for p.needsRecheck {
		isMain, err := steer.Of(loop).RunNext(func() {})
		p.needsRecheck = !isMain && err == nil
		if p.needsRecheck && p.checker.Hash() == p.file.Hash {
			p.checker.Desync, p.checker.Stopped, p.needsRecheck = nil, false, false
		}
	}
}

// NextTick returns the tick that comes next, with a Real of 0.
func (p *Player[A]) NextTick() steady.Tick { return steady.Tick(p.file.NextTick()) }

// Done reports whether there is nothing more to play.
func (p *Player[A]) Done() bool { return p.checker.Stopped || !p.file.More() }

// Err returns why the player stopped: a [*DesyncError], [ErrCut], [state.ErrDamaged]
// or the reader's error. It is nil before that, and after a whole replay.
func (p *Player[A]) Err() error {
	switch {
	case p.checker.Err != nil:
		return p.checker.Err
	case p.loopErr != nil:
		return p.loopErr
	case p.checker.Desync != nil && p.Done():
		return (*DesyncError)(p.checker.Desync)
	}
	return p.file.Failure()
}
