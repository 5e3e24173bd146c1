package sim

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/replayfile"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
)

// A ReplayPlayer keeps up to maxKeyframes keyframes, evenly spaced. When there are too many, every other one
// is dropped.
const maxKeyframes, firstSpacing = 128, 64

// A ReplayPlayer feeds a simulation from a replay, and checks the world against it. Its ticks are numbered
// consecutively from the first, across any loads.
type ReplayPlayer[W any, A comparable] struct {
	*Sim[W, A]
	file    io.ReadSeeker
	offset  int64 // of the replay in it
	reader  *replayfile.Reader[A]
	checker *replayfile.Checker
	first   int64
	loaded  *Loaded[W] // if no tick has run since

	keyframes   []*keyframe[W]
	spacing     int64 // 0 for a player that only goes forward
	keyframeErr error
}

// A keyframe is the player's state at one tick, from which seeking plays forward.
type keyframe[W any] struct {
	world, reader state.Snapshot
	root          *W
	loaded        *Loaded[W]
}

// NewReplayPlayer returns a player at the start of a replay. If seeks is true, it keeps keyframes and can go
// back.
func NewReplayPlayer[W any, A comparable](game Game[W, A], file io.ReadSeeker, seeks bool) (p *ReplayPlayer[W, A], err error) {
	p = &ReplayPlayer[W, A]{file: file}
	if p.offset, err = file.Seek(0, io.SeekCurrent); err != nil {
		return nil, fmt.Errorf("netplay: a replay must be a file or a bytes.Reader: %w", err)
	}
	d, err := replayfile.NewDecoder(file)
	if err != nil {
		_, seekErr := file.Seek(p.offset, io.SeekStart)
		return nil, cmp.Or(seekErr, ExplainSave(file, err))
	}
	p.Sim = New(game, &ticks.Feed{Grid: ticks.NewGrid(d.Header.TickRate)}, 0)
	if p.reader, err = replayfile.NewReader(d, game.Actions); err != nil {
		return nil, cmp.Or(p.versionError(d), err)
	}
	if err := p.Begin(d.Header.Seed, len(d.Present), 0); err != nil {
		return nil, err
	}
	if p.checker, err = replayfile.NewChecker(d, p.currentWorld, p.ownHash()); err != nil {
		return nil, err
	}
	// Only a hash of the whole world shows that other rules have played it the same.
	if err := p.versionError(d); err != nil && (game.Hash != nil && d.Header.Hash == "" || d.World != nil) {
		return nil, err
	}
	if seeks {
		p.spacing = firstSpacing
	}
	p.prepareNextTick()
	p.first = p.reader.NextTick().Index
	return p, p.checker.Err
}

func (p *ReplayPlayer[W, A]) versionError(d *replayfile.Decoder) error {
	if recorded := d.Header.Meta[versionKey]; recorded != p.game.Version {
		return fmt.Errorf("netplay: the replay is of version %.64q of the game, and this is %q; play it with that one: %w", recorded, p.game.Version, replay.ErrDesync)
	}
	return nil
}

// Position returns the number of the next tick.
func (p *ReplayPlayer[W, A]) Position() int64 { return p.first + p.reader.Played }

// NextTick returns the tick that the game gets next.
func (p *ReplayPlayer[W, A]) NextTick() steady.Tick { return steady.Tick(p.reader.NextTick()) }

// Done reports whether there is nothing more to play.
func (p *ReplayPlayer[W, A]) Done() bool { return p.checker.Stopped || !p.reader.More() }

// Err returns why the replay has stopped early, or nil.
func (p *ReplayPlayer[W, A]) Err() error {
	switch c := p.checker; {
	case c.Err != nil:
		return c.Err
	case c.Desync != nil && p.Done():
		return cmp.Or(p.versionError(p.reader.Decoder), error((*replay.DesyncError)(c.Desync)))
	}
	return p.reader.Failure()
}

// Step plays the next tick. The replay must not be done.
func (p *ReplayPlayer[W, A]) Step() {
	p.effects.Muted = false
	p.play()
}

func (p *ReplayPlayer[W, A]) play() {
	r := p.reader
	r.Read()
	for i, in := range r.Inputs {
		p.given[i] = Player[A]{(*input.State[A])(r.State(i)), in.State != nil, in.Joined, in.Messages}
	}
	tick := steady.Tick(r.Tick)
	tick.Real, p.loaded = tick.Time, nil
	p.step(tick)
	p.effects.Confirmed, p.effects.Next = tick.Index+1, tick.Index+1
	p.checker.Check(r.Decoder, &r.LastGood)
	p.prepareNextTick()
}

// prepareNextTick loads the world that comes before the next tick, if there is one, and takes a keyframe if that is due.
func (p *ReplayPlayer[W, A]) prepareNextTick() {
	r := p.reader
	if save := r.World; save != nil && !p.checker.Stopped {
		r.World = nil
		l, _, err := p.open(bytes.NewReader(save))
		if err != nil {
			p.checker.Stopped, p.checker.Err = true, cmp.Or(p.versionError(r.Decoder), err)
			return
		}
		p.loaded, l.save = l, nil
		p.show(l.world, l.Seed, l.Tick != r.Tick.Index+1)
		p.effects.Confirmed, p.effects.Next = l.Tick, l.Tick
	}
	if p.spacing == 0 || p.keyframeErr != nil || p.checker.Desync != nil || r.Played < int64(len(p.keyframes))*p.spacing {
		return
	}
	s := &keyframe[W]{root: p.world, loaded: p.loaded}
	if p.keyframeErr = cmp.Or(s.world.Take(p.world), s.reader.Take(r)); p.keyframeErr == nil {
		p.keyframes = append(p.keyframes, s)
	}
	if len(p.keyframes) > maxKeyframes {
		for i := 0; 2*i < len(p.keyframes); i++ {
			p.keyframes[i] = p.keyframes[2*i]
		}
		clear(p.keyframes[maxKeyframes/2+1:])
		p.keyframes, p.spacing = p.keyframes[:maxKeyframes/2+1], 2*p.spacing
	}
}

// show replaces the world. If jumps is true, effects from before are dropped.
func (p *ReplayPlayer[W, A]) show(world *W, seed uint64, jumps bool) {
	muted := p.effects.Muted
	p.world, p.seed, p.effects.Muted = world, seed, true
	if jumps {
		p.effects.Restart()
	}
	p.effects.Find(world)
	p.effects.Muted = muted
}

// GoTo makes a tick the next, or comes as near as the replay allows.
func (p *ReplayPlayer[W, A]) GoTo(position int64) error {
	played := max(position, p.first) - p.first
	if played == p.reader.Played {
		return p.Err()
	}
	p.effects.Muted = true
	back := played < p.reader.Played
	if back && len(p.keyframes) == 0 {
		return fmt.Errorf("netplay: the replay cannot go back: %w", p.keyframeErr)
	}
	if i := min(played/max(p.spacing, 1), int64(len(p.keyframes)-1)); back || i*p.spacing > p.reader.Played {
		s := p.keyframes[i]
		s.world.Restore()
		s.reader.Restore()
		p.checker.Desync, p.checker.Stopped, p.checker.Err, p.loaded = nil, false, nil, s.loaded
		p.show(s.root, p.seed, true)
		if err := p.reader.Resume(p.file, p.offset); err != nil {
			p.checker.Stopped, p.checker.Err = true, err
		}
	}
	for !p.Done() && p.reader.Played < played {
		p.play()
	}
	p.effects.Restart()
	p.effects.Confirmed = p.NextTick().Index
	return p.Err()
}

// end returns the game as the replay has left it.
func (p *ReplayPlayer[W, A]) end() *Loaded[W] {
	if p.loaded != nil {
		return &Loaded[W]{saveMetadata: p.loaded.saveMetadata, world: p.world}
	}
	r := p.reader
	for i := range p.seats {
		p.seats[i].Present, p.seats[i].Joining = r.Present[i] || r.Played == 0 && i == 0, r.Played == 0
		p.seats[i].state = input.State[A](*r.State(i))
	}
	n := p.metadata()
	n.Version, n.Tick = r.Header.Meta[versionKey], 0
	if r.Played > 0 {
		n.TickRate = exact.RateOf(r.Tick.Dt)
		grid := ticks.NewGrid(n.TickRate)
		n.Tick = grid.In(r.Tick.Time + grid.Period()/2)
	}
	return &Loaded[W]{saveMetadata: n, world: p.world}
}

// Save returns the world that the replay shows as a file.
func (p *ReplayPlayer[W, A]) Save() ([]byte, error) {
	n := p.end().saveMetadata
	n.Version = p.game.Version
	return p.saveWith(n)
}
