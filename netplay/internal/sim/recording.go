package sim

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/loopconfig"
	"github.com/steady-go/steady/internal/replayfile"
	"github.com/steady-go/steady/internal/timeline"
	"github.com/steady-go/steady/replay"
)

// versionKey is where a replay's Meta has the game's Version.
const versionKey = "version"

// A recording writes the confirmed ticks, and only those that stand. A file is cut short when the game goes
// back. From any other writer, what the game could undo is held back.
type recording[A comparable] struct {
	to      io.Writer
	disk    *os.File // the same, if it can be cut
	held    bytes.Buffer
	written int64 // bytes before those that are held
	err     error

	file    *replayfile.Writer[A]
	players []replayfile.Input[A]
	start   checkpoint[A] // its progress after the header
	noWorld bool          // the next tick does not follow from what it has
	direct  bool          // nothing is held back
}

// Record starts a recording, at the confirmed tick.
func (s *Sim[W, A]) Record(to io.Writer, h replay.Header) (err error) {
	if s.recording != nil {
		return errors.New("netplay: the session is already being recorded")
	}
	s.detectEdit()
	defer s.hashIdleWorld()
	c := h.Config
	o := replayfile.Options{
		Config: loopconfig.Config{
			TickRate: s.feed.Rate, FrameRate: c.FrameRate, MaxDelta: c.MaxDelta, MaxTicks: c.MaxTicks,
			Smooth: c.Smooth, RefreshRate: c.RefreshRate, NoSpin: c.NoSpin,
		},
		Seed: s.seed, Players: len(s.seats), Meta: h.Meta, HashEvery: h.HashEvery, FieldsEvery: h.FieldsEvery, Start: h.Start,
	}
	if s.game.Version != "" {
		meta := map[string]string{}
		maps.Copy(meta, o.Meta)
		meta[versionKey], o.Meta = s.game.Version, meta
	}
	hashing, err := replayfile.NewHashing(s.currentWorld, s.ownHash())
	if err != nil {
		return err
	}
	r := &recording[A]{to: to, disk: cuttable(to), players: make([]replayfile.Input[A], len(s.seats))}
	r.file, err = replayfile.NewWriter(&r.held, s.game.Actions, hashing, o)
	if err != nil {
		return err
	}
	var save []byte
	if !s.fromStart || s.confirmed > 0 {
		save, err = s.Save()
		if err != nil {
			return fmt.Errorf("netplay: recording from mid-game needs a world that can be saved; fix this, or call Record before the first tick: %w", err)
		}
	}
	s.recording = r
	r.saveProgress(&r.start)
	r.flush(r.start.written)
	if save != nil {
		s.recordWorld(save)
	}
	s.atConfirmed(func() { s.addCheckpoint(false) })
	s.flushRecording()
	return nil
}

// cuttable returns the writer if it is an empty file that can be cut short, and otherwise nil.
func cuttable(w io.Writer) *os.File {
	file, _ := w.(*os.File)
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() > 0 || file.Truncate(0) != nil {
		return nil
	}
	return file
}

func (s *Sim[W, A]) currentWorld() any { return s.world }

func (s *Sim[W, A]) ownHash() func() uint64 {
	if s.game.Hash == nil {
		return nil
	}
	return s.Hash
}

func (r *recording[A]) add(tick steady.Tick, seats []seat[A]) {
	if r.err != nil || r.noWorld {
		return
	}
	for i := range seats {
		r.players[i] = replayfile.Input[A]{}
		if seat := &seats[i]; seat.Present {
			r.players[i] = replayfile.Input[A]{State: seat.actions(), Joined: seat.Joined, Messages: seat.Messages}
		}
	}
	r.err = r.file.Tick(timeline.Recorded(tick), r.players)
	if r.direct && r.held.Len() > 0 {
		r.flush(r.end())
	}
}

func (r *recording[A]) end() int64 { return r.written + int64(r.held.Len()) }

func (r *recording[A]) lacksWorld() bool { return r != nil && r.noWorld }

// hashLastTick hashes the confirmed world for the recording, before it is replaced.
func (s *Sim[W, A]) hashLastTick() {
	if s.recording == nil {
		return
	}
	s.detectEdit()
	s.atConfirmed(s.recording.file.Seal)
}

// recordWorld adds a save of the confirmed world, which it makes if need be.
func (s *Sim[W, A]) recordWorld(save []byte) {
	r := s.recording
	if r == nil || r.err != nil {
		return
	}
	if save == nil {
		save, r.err = s.Save()
	}
	if r.err != nil {
		r.err = fmt.Errorf("netplay: the recording ends at tick %d, where something besides a tick changed the world: %w", s.confirmed, r.err)
		return
	}
	r.noWorld, r.err = false, r.file.World(save)
}

// saveProgress notes in a checkpoint how far the recording has got.
func (r *recording[A]) saveProgress(point *checkpoint[A]) {
	point.recorded = r != nil && !r.noWorld
	if point.recorded {
		point.progress.Set(&r.file.Progress)
		point.written = r.end()
	}
}

func (r *recording[A]) goBack(point *checkpoint[A]) {
	if r == nil || r.err != nil {
		return
	}
	if r.noWorld = !point.recorded; r.noWorld {
		point = &r.start
	}
	r.file.Set(&point.progress)
	if point.written < r.written {
		r.cutTo(point.written)
	}
	r.held.Truncate(int(point.written - r.written))
}

func (r *recording[A]) cutTo(size int64) {
	r.written = size
	_, seekErr := r.disk.Seek(size, io.SeekStart)
	cutErr := r.disk.Truncate(size)
	if err := cmp.Or(seekErr, cutErr); err != nil {
		r.to, r.err = nil, fmt.Errorf("netplay: taking undone ticks out of the recording: %w", err)
	}
}

// flushRecording writes what can no longer be undone.
func (s *Sim[W, A]) flushRecording() {
	r, h := s.recording, &s.history
	if r == nil {
		return
	}
	oldest, err := s.Oldest()
	if s.MayBeRepaired && len(h.checkpoints) > 0 {
		oldest, err = h.checkpoints[0].tick, nil
	}
	r.direct = err != nil || r.disk != nil
	switch {
	case r.direct:
		r.flush(r.end())
	case h.checkpoints[h.before(oldest)].recorded:
		r.flush(h.checkpoints[h.before(oldest)].written)
	}
}

func (r *recording[A]) flush(upTo int64) {
	data := r.held.Next(int(upTo - r.written))
	r.written = upTo
	if len(data) == 0 || r.to == nil {
		return
	}
	if _, err := bytes.NewReader(data).WriteTo(r.to); err != nil {
		r.to, r.err = nil, cmp.Or(r.err, fmt.Errorf("netplay: writing the recording: %w", err))
	}
}

// CloseRecording writes the rest of the recording, and its end.
func (s *Sim[W, A]) CloseRecording() error {
	r := s.recording
	if r == nil {
		return nil
	}
	s.detectEdit()
	if r.err == nil {
		s.hashLastTick()
	}
	defer s.hashIdleWorld()
	return s.AbandonRecording()
}

// AbandonRecording is CloseRecording without a look at the world, which a tick may have left half changed.
func (s *Sim[W, A]) AbandonRecording() error {
	r := s.recording
	if r == nil {
		return nil
	}
	r.err = cmp.Or(r.err, r.file.Close())
	r.flush(r.end())
	s.recording = nil
	for _, point := range s.history.checkpoints {
		point.recorded = false
	}
	return r.err
}
