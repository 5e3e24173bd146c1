package replay

import (
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/desync"
)

// A Player gives a game the ticks and the input of a replay, and checks its
// state against the recorded hashes. It stops at the first that differs or, if the
// replay has the world's fields, where it next has them.
type Player[A comparable] struct {
	// Header is the recording's. Make the game from its Seed or its Start before playing.
	Header Header

	actions []A // by their number in the file
	hash    hashing
	world   any
	lanes   *steady.Loop // Game.Loop
	watched *steady.Loop // the loop last given to Ticks
	players []*input.State[A]

	progress[A]
	keyframes keyframes
	desync    *DesyncError
	stopped   bool // by the desync
	unsettled bool // the desync is at the last tick, and lanes may yet undo it
	hashErr   error
	seekErr   error // why the last SeekTick failed
}

// progress is all that a keyframe restores of a player.
type progress[A comparable] struct {
	decoder  *decoder
	inputs   []input.State[A]
	played   int64 // ticks
	lastGood int64
}

// NewPlayer reads the header from r.
func NewPlayer[A comparable](r io.Reader, game Game[A]) (*Player[A], error) {
	_, index, err := game.names()
	if err != nil {
		return nil, err
	}
	p := &Player[A]{world: game.World, lanes: game.Loop, keyframes: newKeyframes(r, game.World)}
	d, err := newDecoder(r)
	if err != nil {
		return nil, err
	}
	p.hash, err = game.hashingOf(d.stored.Hash, d.blocks.version)
	if err != nil {
		return nil, err
	}
	p.Header, p.progress = d.header(), progress[A]{decoder: d, inputs: make([]input.State[A], len(d.present)), lastGood: -1}
	for _, name := range d.stored.Actions {
		i, ok := index[name]
		if !ok {
			return nil, fmt.Errorf("replay: the recording has the action %q, which is not in Game.Actions; it is of another game or version", name)
		}
		p.actions = append(p.actions, game.Actions[i])
	}
	return p, nil
}

// All yields the rest of the ticks at full speed, with the first player's input.
// Their Real is their Time. With a [Game.Loop] it moves that loop along, and runs
// its lanes. Check [Player.Err] afterward.
func (p *Player[A]) All() iter.Seq2[steady.Tick, *input.State[A]] {
	return func(yield func(steady.Tick, *input.State[A]) bool) {
		p.seekErr = nil
		for more := true; more && !p.Done(); {
			more = p.playNow(p.lanes, yield)
		}
	}
}

// Ticks takes the place of frame.Ticks: for each tick of the loop it yields the
// next recorded one. Any loop will do, at any frame rate and scale. Its game time,
// tick rate and lanes are moved to the recording's, as by [steady.Loop.SetNextTick],
// so that interp values draw as they did.
func (p *Player[A]) Ticks(loop *steady.Loop, frame *steady.Frame) iter.Seq2[steady.Tick, *input.State[A]] {
	return func(yield func(steady.Tick, *input.State[A]) bool) {
		p.watched = loop
		p.align(loop)
		more := true
		for tick := range frame.Ticks() {
			more = !p.Done() && p.play(tick.Real, yield)
			if !more || !p.align(loop) || p.Done() {
				break
			}
		}
		if more {
			p.settle(loop)
		}
	}
}

// align makes the next recorded tick the loop's next. Inside a tick, it reports false
// if that takes a jump.
func (p *Player[A]) align(loop *steady.Loop) bool {
	next := p.decoder.clock.tick
	if p.Done() {
		return true
	}
	p.rememberStart()
	return loop.NextTick() == next || loop.SetNextTick(next) == nil
}

// playNow plays the next tick at once, after the lanes of loop that come before it.
// loop may be nil.
func (p *Player[A]) playNow(loop *steady.Loop, yield func(steady.Tick, *input.State[A]) bool) (more bool) {
	next := p.decoder.clock.tick
	if loop == nil {
		p.rememberStart()
		return p.play(next.Time, yield)
	}
	for isMain := false; !isMain && p.seekErr == nil; {
		p.align(loop)
		isMain, p.seekErr = loop.RunNext(func(steady.Tick) { more = p.play(next.Time, yield) })
	}
	p.settle(loop)
	return more
}

// play gives the game the next tick, and checks the result.
func (p *Player[A]) play(now time.Duration, yield func(steady.Tick, *input.State[A]) bool) bool {
	p.decoder.next()
	p.played++
	p.fillInputs()
	tick := p.decoder.tick
	tick.Real = now
	if !yield(tick, &p.inputs[0]) {
		return false
	}
	p.check()
	p.remember()
	return true
}

func (p *Player[A]) fillInputs() {
	d := p.decoder
	for _, c := range d.changes {
		if c.joinsOrLeaves() {
			p.inputs[c.index] = input.State[A]{}
		}
	}
	for player := range p.inputs {
		in := &p.inputs[player]
		in.Next(d.tick)
		for i, action := range p.actions {
			in.Put(action, d.readings[player*len(p.actions)+i])
		}
	}
	for _, c := range d.changes {
		if c.kind == otherMemory {
			in := (*actions.State[A])(&p.inputs[c.index/len(p.actions)])
			in.Edit(p.actions[c.index%len(p.actions)]).Memory = c.memory
		}
		if c.kind == otherOrder {
			(*actions.State[A])(&p.inputs[c.index]).Order().SetNumbered(p.actions, c.order)
		}
	}
}

// Players returns the input of each player in the tick last yielded, or nil for one
// who is absent. It is valid until the next tick.
func (p *Player[A]) Players() []*input.State[A] {
	p.players = p.players[:0]
	for i, present := range p.decoder.present {
		var in *input.State[A]
		if present {
			in = &p.inputs[i]
		}
		p.players = append(p.players, in)
	}
	return p.players
}

// sum hashes the game. If it cannot, the player stops.
func (p *Player[A]) sum() uint64 {
	sum, err := p.hash.sum()
	if err != nil {
		p.hashErr = err
	}
	return sum
}

func (p *Player[A]) check() {
	d := p.decoder
	if d.hashed && p.hash.sum != nil && p.desync == nil {
		got := p.sum()
		if got == d.hash {
			p.lastGood = d.tick.Index
			return
		}
		p.desync = &DesyncError{
			Tick: d.tick.Index, LastGood: p.lastGood, Got: got, Want: d.hash,
			Recorded: d.stored.arithmetic(), Playing: steady.ThisArithmetic(),
		}
		p.stopped = p.world == nil || d.stored.FieldsEvery <= 0
		p.unsettled = !d.more()
	}
	if e := p.desync; e != nil && !p.stopped && d.fields != nil {
		e.Field, e.WantValue, e.GotValue = desync.FirstDifference(desync.Unpack(d.fields), desync.Fields(p.world))
		e.FieldTick, p.stopped = d.tick.Index, true
	}
}

// settle gives the last hash of a replay another chance. It was taken when the
// recorder was closed, after the last tick and perhaps after some ticks of lanes.
func (p *Player[A]) settle(loop *steady.Loop) {
	for p.unsettled {
		isMain, err := loop.RunNext(func(steady.Tick) {})
		p.unsettled = !isMain && err == nil
		if p.unsettled && p.sum() == p.desync.Want {
			p.desync, p.stopped, p.unsettled = nil, false, false
		}
	}
}

// Done reports whether there is nothing more to play.
func (p *Player[A]) Done() bool { return p.stopped || p.hashErr != nil || !p.decoder.more() }

// Err returns why the player stopped: a [*DesyncError], [ErrCut], [ErrDamaged]
// or the reader's error. It is nil before that, and after a whole replay. It also
// returns why the last [Player.SeekTick] failed.
func (p *Player[A]) Err() error {
	switch {
	case p.hashErr != nil:
		return p.hashErr
	case p.seekErr != nil:
		return p.seekErr
	case p.desync != nil && p.Done():
		return p.desync
	}
	return p.decoder.failure()
}
