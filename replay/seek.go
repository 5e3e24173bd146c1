package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/state"
)

const (
	maxKeyframes = 128
	firstSpacing = 64 // ticks
)

// keyframes are snapshots of a replay that is being played, evenly spaced. When
// there are too many, every other one goes.
type keyframes struct {
	file          io.ReadSeeker
	start         int64 // the replay's offset in it
	frames        []*keyframe
	spacing       int64
	indexesRepeat bool
	err           error // why there are no more
}

type keyframe struct {
	world, player state.Snapshot
	next          int64 // the Index of the tick that follows
}

func newKeyframes(r io.Reader, world any) keyframes {
	file, canSeek := r.(io.ReadSeeker)
	k := keyframes{file: file, spacing: firstSpacing}
	switch {
	case world == nil:
		k.err = errors.New("it needs a Game.World")
	case !canSeek:
		k.err = errors.New("its reader cannot seek; give it a file or a bytes.Reader")
	default:
		k.start, k.err = file.Seek(0, io.SeekCurrent)
	}
	return k
}

// rememberStart takes the first keyframe. That is not done in NewPlayer, after which
// the game still sets up its world.
func (p *Player[A]) rememberStart() {
	if p.file.Played == 0 {
		p.loadWorld()
		p.remember()
	}
}

// remember takes a keyframe if one is due.
func (p *Player[A]) remember() {
	k := &p.keyframes
	k.indexesRepeat = k.indexesRepeat || p.file.Played > 0 && p.file.More() && p.NextTick().Index <= p.file.Tick.Index
	if k.err != nil || p.checker.Desync != nil || p.file.Played < int64(len(k.frames))*k.spacing {
		return
	}
	frame := &keyframe{next: p.NextTick().Index}
	k.err = cmp.Or(frame.world.Take(p.world), frame.player.Take(p.file))
	if k.err != nil {
		return
	}
	k.frames = append(k.frames, frame)
	if len(k.frames) > maxKeyframes {
		kept := make([]*keyframe, 0, maxKeyframes+1)
		for i := 0; i < len(k.frames); i += 2 {
			kept = append(kept, k.frames[i])
		}
		k.frames, k.spacing = kept, 2*k.spacing
	}
}

// NextTick returns the tick that comes next, with a Real of 0.
func (p *Player[A]) NextTick() steady.Tick { return p.file.NextTick() }

// SeekTick makes the tick of the given Index the next, or comes as near as the replay
// allows. It restores the world from the nearest snapshot, and yields the ticks
// from there, which the game must run as it does those of [Player.All]. Call it
// outside a tick, and check [Player.Err] afterward.
//
// Going back needs a [Game.World], and a reader that is an [io.Seeker]. A player
// keeps up to 128 snapshots of what it has played. Lanes are put where they would be
// had they run from game time 0 at their present rates.
func (p *Player[A]) SeekTick(index int64) iter.Seq2[steady.Tick, *input.State[A]] {
	return func(yield func(steady.Tick, *input.State[A]) bool) {
		loop := cmp.Or(p.lanes, p.watched)
		if !p.keyframes.indexesRepeat {
			p.seekErr = p.restoreBefore(index, loop)
		}
		for more := p.seekErr == nil; more && !p.Done() && p.NextTick().Index < index && !p.keyframes.indexesRepeat; {
			more = p.playNow(loop, yield)
		}
		if p.keyframes.indexesRepeat {
			p.seekErr = errors.New("replay: the player cannot seek, as the recording's ticks start again after a SetTick; record each level apart")
		}
	}
}

// restoreBefore goes to the last keyframe up to a tick, unless the player is nearer.
func (p *Player[A]) restoreBefore(index int64, loop *steady.Loop) error {
	k, back := &p.keyframes, index < p.NextTick().Index && p.file.Played > 0
	if len(k.frames) == 0 {
		if back {
			return fmt.Errorf("replay: the player cannot seek back: %w", k.err)
		}
		return nil
	}
	frame := k.frames[0]
	for _, later := range k.frames[1:] {
		if later.next > index {
			break
		}
		frame = later
	}
	if !back && frame.next <= p.NextTick().Index {
		return nil
	}
	if loop != nil {
		if err := loop.SetTick(0); err != nil {
			return err
		}
	}
	frame.world.Restore()
	frame.player.Restore()
	p.checker.Desync, p.checker.Stopped, p.unsettled = nil, false, false
	if loop != nil && p.file.Played > 0 {
		moveAfter(loop, p.file.Tick)
	}
	if err := p.file.Resume(k.file, k.start); err != nil {
		p.checker.Stopped = true
		return err
	}
	if loop != nil {
		p.align(loop)
	}
	return nil
}

// moveAfter puts a loop where it was just after a main tick: lanes that end at the
// same time have yet to run. The loop must not be inside a tick.
func moveAfter(loop *steady.Loop, tick steady.Tick) {
	tick.Delta = 1             // so that no lane comes before it
	_ = loop.SetNextTick(tick) // a loop gave it
	_, _ = loop.RunNext(func(steady.Tick) {})
}
