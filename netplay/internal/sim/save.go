package sim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/loading"
	"github.com/steady-go/steady/internal/savefile"
	"github.com/steady-go/steady/internal/saving"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
)

// A saveMetadata is what a session's save has besides the world. Package savefile describes it.
type saveMetadata struct {
	Version  string      `json:"version"`
	Tick     int64       `json:"tick"`
	TickRate float64     `json:"tick_rate"`
	Seed     uint64      `json:"seed"`
	Seats    []savedSeat `json:"seats"`
}

type savedSeat struct {
	Present bool                       `json:"present,omitzero"`
	Joining bool                       `json:"joining,omitzero"`
	Input   map[string]actions.Entry   `json:"input,omitempty"`
	Held    map[string]actions.Reading `json:"held,omitempty"`
	Partial []byte                     `json:"message,omitzero"`
}

// A Loaded is a world from a file, which the game has yet to resume from.
type Loaded[W any] struct {
	saveMetadata
	world *W
	save  []byte          // the file, if the world is just as in it
	after *state.Snapshot // see snapshotGlobals
	// Cut says that the file was a replay with no end.
	Cut error
}

// snapshotGlobals returns a snapshot if the world lists globals, which a second world would change. Otherwise it is empty.
func snapshotGlobals[W any](world *W) *state.Snapshot {
	s := new(state.Snapshot)
	if _, lists := any(world).(state.Lister); lists && world != nil {
		_ = s.Take(world) // with no snapshot there is nothing more to do
	}
	return s
}

func (s *Sim[W, A]) metadata() saveMetadata {
	n := saveMetadata{Version: s.game.Version, Tick: s.confirmed, TickRate: s.feed.Rate, Seed: s.seed}
	for i := range s.seats {
		seat := &s.seats[i]
		saved := savedSeat{seat.Present, seat.Joining, map[string]actions.Entry{}, map[string]actions.Reading{}, seat.Partial}
		for a, action := range s.game.Actions {
			if entry := seat.actions().Peek(action); entry != (actions.Entry{}) {
				saved.Input[s.game.Names[a]] = entry
			}
			if held := seat.Readings[a].Unchanged(); held != (actions.Reading{}) {
				saved.Held[s.game.Names[a]] = held
			}
		}
		n.Seats = append(n.Seats, saved)
	}
	return n
}

// Save returns the confirmed world as a file. It test-loads the file into a new world.
func (s *Sim[W, A]) Save() (save []byte, err error) {
	s.atConfirmed(func() { save, err = s.saveWith(s.metadata()) })
	return save, err
}

func (s *Sim[W, A]) saveWith(n saveMetadata) ([]byte, error) {
	text, err := json.Marshal(n)
	if err != nil {
		return nil, fmt.Errorf("netplay: saving the players' input: %w", err)
	}
	save, err := saving.Save(s.world, text, s.sharedAtStart[s.seed])
	if err != nil {
		return nil, err
	}
	if err := s.testLoad(save); err != nil {
		return nil, fmt.Errorf("netplay: the world is not saved, as it would not load: %w", err)
	}
	return save, nil
}

func (s *Sim[W, A]) testLoad(save []byte) (err error) {
	defer snapshotGlobals(s.world).Restore()
	if s.spare == nil || s.spareSeed != s.seed {
		if s.spare, err = s.newWorld(s.seed); err != nil {
			return err
		}
		s.spareSeed = s.seed
	}
	file, err := savefile.Read(bytes.NewReader(save))
	if err != nil {
		return err
	}
	return loading.Try(file, s.spare)
}

// open reads a save into a new world.
func (s *Sim[W, A]) open(r io.Reader) (*Loaded[W], state.Changes, error) {
	payload, err := savefile.ReadPayload(r)
	if err != nil {
		return nil, nil, err
	}
	l := &Loaded[W]{saveMetadata: saveMetadata{TickRate: s.feed.Rate, Seed: s.seed}, save: savefile.Frame(payload)}
	if text := savefile.NoteOf(payload); len(text) > 0 && (json.Unmarshal(text, &l.saveMetadata) != nil || !l.isValid()) {
		return nil, nil, fmt.Errorf("netplay: the save is %w: its tick or its input is out of range; use another copy", state.ErrDamaged)
	}
	if l.world, err = s.newWorld(l.Seed); err != nil {
		return nil, nil, err
	}
	changes, err := state.Load(bytes.NewReader(l.save), l.world)
	return l, changes, err
}

func (n *saveMetadata) isValid() bool {
	valid := n.Tick >= 0 && n.Tick < ticks.Max/2 && n.TickRate >= exact.MinRate && n.TickRate <= exact.MaxRate &&
		float64(n.Tick)/n.TickRate < 1<<32 && len(n.Seats) <= ticks.MaxSeats
	for _, seat := range n.Seats {
		valid = valid && len(seat.Partial) <= inputs.MaxMessage
		for _, e := range seat.Input {
			valid = valid && e.Presses >= 0 && e.HeldFor >= 0 && e.PressAge >= 0 && e.PressAge <= actions.MaxPressAge
		}
	}
	return valid
}

// Open reads a save or a replay, for Load. It leaves the game unchanged.
func (s *Sim[W, A]) Open(file io.ReadSeeker, seats int) (l *Loaded[W], err error) {
	defer snapshotGlobals(s.world).Restore()
	isSave, err := startsWith(file, savefile.Magic)
	if err != nil {
		return nil, err
	}
	var changes state.Changes
	if isSave {
		l, changes, err = s.open(file)
	} else {
		l, err = s.openReplay(file)
	}
	if err != nil {
		return nil, err
	}
	for i, seat := range l.Seats {
		if seat.Present && i >= seats {
			return nil, fmt.Errorf("netplay: the saved game has a player in seat %d, and this one has %d seats; give its Config as many Seats", i, seats)
		}
	}
	if s.game.Migrate != nil {
		if err := s.game.Migrate(l.world, l.Version, changes); err != nil {
			return nil, fmt.Errorf("netplay: migrating a save of version %.64q: %w", l.Version, err)
		}
	}
	if l.TickRate != s.feed.Rate { // game time is what stays
		then := ticks.NewGrid(l.TickRate)
		l.Tick = min(s.feed.In(then.Start(l.Tick)), ticks.Max/2)
	}
	l.after = snapshotGlobals(l.world)
	return l, nil
}

// startsWith reports whether a file starts with a text, or with as much of it as it has.
func startsWith(file io.ReadSeeker, magic string) (bool, error) {
	start := make([]byte, len(magic))
	n, _ := io.ReadFull(file, start) // whoever reads on meets the error
	if _, err := file.Seek(int64(-n), io.SeekCurrent); err != nil {
		return false, fmt.Errorf("netplay: a save or a replay must be a file or a bytes.Reader: %w", err)
	}
	return string(start[:n]) == magic[:n], nil
}

// Load resumes from a file, with the people who are there now. Their records so far must all
// have been run.
func (s *Sim[W, A]) Load(l *Loaded[W]) {
	s.dropGuesses()
	s.hashLastTick()
	l.after.Restore()
	for i := range s.seats {
		var saved savedSeat
		if i < len(l.Seats) && s.seats[i].Present {
			saved = l.Seats[i]
		}
		s.restoreInput(&s.seats[i], saved)
		s.seats[i].Joining = s.seats[i].Present && (!saved.Present || saved.Joining) && l.Seats != nil
	}
	s.effects.Restart()
	s.useLoaded(l, 0, nil)
}

func (s *Sim[W, A]) useLoaded(l *Loaded[W], reported int64, save []byte) {
	s.effects.Muted = true
	s.resumeFrom(l.world, l.Seed, l.Tick, reported)
	s.recordWorld(save)
	s.addCheckpoint(true)
	s.flushRecording()
}

func (s *Sim[W, A]) restoreInput(seat *seat[A], saved savedSeat) {
	seat.actions().Clear()
	for a, action := range s.game.Actions {
		if entry, ok := saved.Input[s.game.Names[a]]; ok {
			*seat.actions().Edit(action) = entry
		}
	}
}

// Import resumes from the host's world, with its seats, and returns the next tick. For a desync repair,
// goodTo is how many ticks are known to be right; the logs are kept, and the next Run catches up to where the
// simulation was. Otherwise goodTo is −1.
func (s *Sim[W, A]) Import(save []byte, seats int, goodTo int64) (int64, error) {
	confirmed, next, repair := s.confirmed, s.next, goodTo >= 0
	if s.world != nil {
		s.dropGuesses()
		s.hashLastTick()
	}
	before := snapshotGlobals(s.world)
	l, _, err := s.open(bytes.NewReader(save))
	if err == nil && (len(l.Seats) != seats || repair && (l.Tick > confirmed || l.Tick < s.feed.Logs[0].Start())) {
		err = fmt.Errorf("netplay: the world is %w: it is not of this match", state.ErrDamaged)
	}
	if err != nil {
		before.Restore()
		return 0, err
	}
	if h := &s.history; repair && len(h.checkpoints) > 0 {
		s.recording.goBack(h.checkpoints[max(h.before(goodTo), 0)])
	}
	s.makeSeats(seats)
	for i, saved := range l.Seats {
		seat := &s.seats[i]
		s.restoreInput(seat, saved)
		seat.Present, seat.Joining, seat.Partial = saved.Present, saved.Joining, saved.Partial
		for a, name := range s.game.Names {
			seat.Readings[a] = saved.Held[name]
		}
	}
	if !repair {
		confirmed = 0
		s.effects.Restart()
	}
	s.useLoaded(l, confirmed, save)
	if repair {
		s.HideEffectsBefore(confirmed)
		s.rerunTo = next
	}
	return l.Tick, nil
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

// openReplay runs a replay to its end, or to where it was cut.
func (s *Sim[W, A]) openReplay(file io.ReadSeeker) (*Loaded[W], error) {
	p, err := NewReplayPlayer(s.game, file, false)
	if errors.Is(err, replay.ErrNotReplay) {
		return nil, fmt.Errorf("netplay: this is neither a save nor a replay: %w", err)
	}
	if err != nil {
		return nil, err
	}
	if err = p.GoTo(ticks.Never); err != nil && !errors.Is(err, replay.ErrCut) {
		return nil, err
	}
	l := p.end()
	if l.Cut = err; !l.isValid() {
		return nil, fmt.Errorf("netplay: cannot load a replay with %d players that ends at tick %d; the limits are %d players, and fewer than %d ticks",
			len(l.Seats), l.Tick, ticks.MaxSeats, int64(ticks.Max/2))
	}
	return l, nil
}
