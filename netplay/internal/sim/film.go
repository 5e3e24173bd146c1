package sim

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/replayfile"
	"github.com/steady-go/steady/internal/savefile"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
)

// A film has up to so many stills, evenly spaced. When there are too many, every other one goes.
const maxStills, firstSpacing = 128, 64

// A Film feeds a simulation from a replay, and checks the world against it. Its ticks are
// numbered on from the first, across any loads.
type Film[W any, A comparable] struct {
	*Sim[W, A]
	file    io.ReadSeeker
	offset  int64 // of the replay in it
	reader  *replayfile.Reader[A]
	checker *replayfile.Checker
	first   int64
	loaded  *Loaded[W] // if no tick has run since

	stills   []*still[W]
	spacing  int64 // 0 for a film that only goes forward
	stillErr error
}

// A still is a film at one of its ticks.
type still[W any] struct {
	world, reader state.Snapshot
	root          *W
	loaded        *Loaded[W]
}

// NewFilm returns a film at its start. With seeks it can go back.
func NewFilm[W any, A comparable](game Game[W, A], file io.ReadSeeker, seeks bool) (f *Film[W, A], err error) {
	f = &Film[W, A]{file: file}
	if f.offset, err = file.Seek(0, io.SeekCurrent); err != nil {
		return nil, fmt.Errorf("netplay: a replay must be a file or a bytes.Reader: %w", err)
	}
	d, err := replayfile.NewDecoder(file)
	if err != nil {
		_, seekErr := file.Seek(f.offset, io.SeekStart)
		return nil, cmp.Or(seekErr, ExplainSave(file, err))
	}
	f.Sim = New(game, &ticks.Feed{Grid: ticks.NewGrid(d.Header.TickRate)}, 0)
	if f.reader, err = replayfile.NewReader(d, game.Actions); err != nil {
		return nil, cmp.Or(f.versionError(d), err)
	}
	if err := f.Begin(d.Header.Seed, len(d.Present), 0); err != nil {
		return nil, err
	}
	if f.checker, err = replayfile.NewChecker(d, f.currentWorld, f.ownHash()); err != nil {
		return nil, err
	}
	// Only a hash of the whole world shows that other rules have played it the same.
	if err := f.versionError(d); err != nil && (game.Hash != nil && d.Header.Hash == "" || d.World != nil) {
		return nil, err
	}
	if seeks {
		f.spacing = firstSpacing
	}
	f.goOn()
	f.first = f.reader.NextTick().Index
	return f, f.checker.Err
}

// ExplainSave returns the error from reading a file as a replay, or a better one if it is a save.
func ExplainSave(file io.ReadSeeker, err error) error {
	if !errors.Is(err, replay.ErrNotReplay) {
		return err
	}
	if start, _ := io.ReadAll(io.LimitReader(file, int64(len(savefile.Magic)))); string(start) == savefile.Magic {
		return fmt.Errorf("%w, but a save; give it to Load, and make a replay with Record", replay.ErrNotReplay)
	}
	return err
}

func (f *Film[W, A]) versionError(d *replayfile.Decoder) error {
	if recorded := d.Header.Meta[versionKey]; recorded != f.game.Version {
		return fmt.Errorf("netplay: the replay is of version %.64q of the game, and this is %q; play it with that one: %w", recorded, f.game.Version, replay.ErrDesync)
	}
	return nil
}

// Position returns the number of the next tick.
func (f *Film[W, A]) Position() int64 { return f.first + f.reader.Played }

// NextTick returns the tick that the game gets next.
func (f *Film[W, A]) NextTick() steady.Tick { return steady.Tick(f.reader.NextTick()) }

// Done reports whether there is nothing more to play.
func (f *Film[W, A]) Done() bool { return f.checker.Stopped || !f.reader.More() }

// Err returns why the film has stopped early, or nil.
func (f *Film[W, A]) Err() error {
	switch c := f.checker; {
	case c.Err != nil:
		return c.Err
	case c.Desync != nil && f.Done():
		return cmp.Or(f.versionError(f.reader.Decoder), error((*replay.DesyncError)(c.Desync)))
	}
	return f.reader.Failure()
}

// Step plays the next tick. The film must not be done.
func (f *Film[W, A]) Step() {
	f.effects.Muted = false
	f.play()
}

func (f *Film[W, A]) play() {
	r := f.reader
	r.Read()
	for i, in := range r.Inputs {
		f.given[i] = Player[A]{(*input.State[A])(r.State(i)), in.State != nil, in.Joined, in.Messages}
	}
	tick := steady.Tick(r.Tick)
	tick.Real, f.loaded = tick.Time, nil
	f.step(tick)
	f.effects.Confirmed, f.effects.Next = tick.Index+1, tick.Index+1
	f.checker.Check(r.Decoder, &r.LastGood)
	f.goOn()
}

// goOn loads the world that comes before the next tick, if there is one, and takes a still if that is due.
func (f *Film[W, A]) goOn() {
	r := f.reader
	if save := r.World; save != nil && !f.checker.Stopped {
		r.World = nil
		l, _, err := f.open(bytes.NewReader(save))
		if err != nil {
			f.checker.Stopped, f.checker.Err = true, cmp.Or(f.versionError(r.Decoder), err)
			return
		}
		f.loaded, l.save = l, nil
		f.show(l.world, l.Seed, l.Tick != r.Tick.Index+1)
		f.effects.Confirmed, f.effects.Next = l.Tick, l.Tick
	}
	if f.spacing == 0 || f.stillErr != nil || f.checker.Desync != nil || r.Played < int64(len(f.stills))*f.spacing {
		return
	}
	s := &still[W]{root: f.world, loaded: f.loaded}
	if f.stillErr = cmp.Or(s.world.Take(f.world), s.reader.Take(r)); f.stillErr == nil {
		f.stills = append(f.stills, s)
	}
	if len(f.stills) > maxStills {
		for i := 0; 2*i < len(f.stills); i++ {
			f.stills[i] = f.stills[2*i]
		}
		clear(f.stills[maxStills/2+1:])
		f.stills, f.spacing = f.stills[:maxStills/2+1], 2*f.spacing
	}
}

// show puts another world in the place of the film's. After a jump, earlier effects are old.
func (f *Film[W, A]) show(world *W, seed uint64, jumps bool) {
	muted := f.effects.Muted
	f.world, f.seed, f.effects.Muted = world, seed, true
	if jumps {
		f.effects.Restart()
	}
	f.effects.Find(world)
	f.effects.Muted = muted
}

// GoTo makes a tick the next, or comes as near as the replay allows.
func (f *Film[W, A]) GoTo(position int64) error {
	played := max(position, f.first) - f.first
	if played == f.reader.Played {
		return f.Err()
	}
	f.effects.Muted = true
	back := played < f.reader.Played
	if back && len(f.stills) == 0 {
		return fmt.Errorf("netplay: the replay cannot go back: %w", f.stillErr)
	}
	if i := min(played/max(f.spacing, 1), int64(len(f.stills)-1)); back || i*f.spacing > f.reader.Played {
		s := f.stills[i]
		s.world.Restore()
		s.reader.Restore()
		f.checker.Desync, f.checker.Stopped, f.checker.Err, f.loaded = nil, false, nil, s.loaded
		f.show(s.root, f.seed, true)
		if err := f.reader.Resume(f.file, f.offset); err != nil {
			f.checker.Stopped, f.checker.Err = true, err
		}
	}
	for !f.Done() && f.reader.Played < played {
		f.play()
	}
	f.effects.Restart()
	f.effects.Confirmed = f.NextTick().Index
	return f.Err()
}

// end returns the game as the film has left it.
func (f *Film[W, A]) end() *Loaded[W] {
	if f.loaded != nil {
		return &Loaded[W]{note: f.loaded.note, world: f.world}
	}
	r := f.reader
	for i := range f.seats {
		f.seats[i].Present, f.seats[i].Joining = r.Present[i] || r.Played == 0 && i == 0, r.Played == 0
		f.seats[i].state = input.State[A](*r.State(i))
	}
	n := f.note()
	n.Version, n.Tick = r.Header.Meta[versionKey], 0
	if r.Played > 0 {
		n.TickRate = exact.RateOf(r.Tick.Dt)
		grid := ticks.NewGrid(n.TickRate)
		n.Tick = grid.In(r.Tick.Time + grid.Period()/2)
	}
	return &Loaded[W]{note: n, world: f.world}
}

// Save returns the world that the film shows as a file.
func (f *Film[W, A]) Save() ([]byte, error) {
	n := f.end().note
	n.Version = f.game.Version
	return f.saveWith(n)
}

// openReplay runs a replay to its end, or to where it was cut.
func (s *Sim[W, A]) openReplay(file io.ReadSeeker) (*Loaded[W], error) {
	f, err := NewFilm(s.game, file, false)
	if errors.Is(err, replay.ErrNotReplay) {
		return nil, fmt.Errorf("netplay: this is neither a save nor a replay: %w", err)
	}
	if err != nil {
		return nil, err
	}
	if err = f.GoTo(ticks.Never); err != nil && !errors.Is(err, replay.ErrCut) {
		return nil, err
	}
	l := f.end()
	if l.Cut = err; !l.isSound() {
		return nil, fmt.Errorf("netplay: the replay has %d players and ends at tick %d, which no session can go on from", len(l.Seats), l.Tick)
	}
	return l, nil
}
