package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/steer"
	"github.com/steady-go/steady/internal/timeline"
	"github.com/steady-go/steady/netplay/internal/sim"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/replay"
)

var errNoFile = errors.New("netplay: the file is nil")

// Watch returns a session at the start of a replay from [Session.Record]. As it plays, it checks the world
// against the replay's hashes. The file must stay open. The loop's scale and pauses control the speed, and
// the loop's game time and tick rate are set to the replay's.
func Watch[W any, A comparable](loop *steady.Loop, game Game[W, A], file io.ReadSeeker) (s *Session[W, A], err error) {
	if loop == nil {
		return nil, errNoLoop
	}
	s = &Session[W, A]{loop: loop, name: game.Name}
	if s.Info, err = inspect(file); err != nil {
		return nil, err
	}
	if s.replay, err = game.newReplayPlayer(file, true); err != nil {
		return nil, err
	}
	s.sim = s.replay.Sim
	loop.EndSync()
	s.alignLoop()
	return s, nil
}

// Replay plays a replay at full speed, and returns the world at its end. The error is as
// from [Session.Update], so it verifies the replay on this processor.
func (g Game[W, A]) Replay(file io.ReadSeeker) (*W, error) {
	player, err := g.newReplayPlayer(file, false)
	if err != nil {
		return nil, err
	}
	err = player.GoTo(ticks.Never)
	return player.World(), err
}

func (g Game[W, A]) newReplayPlayer(file io.ReadSeeker, seeks bool) (*sim.ReplayPlayer[W, A], error) {
	checked, err := g.checked()
	if err != nil {
		return nil, err
	}
	if file == nil {
		return nil, errNoFile
	}
	return sim.NewReplayPlayer(checked, file, seeks)
}

// inspect reads a whole replay, and goes back to its start.
func inspect(file io.ReadSeeker) (replay.Info, error) {
	if file == nil {
		return replay.Info{}, errNoFile
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return replay.Info{}, fmt.Errorf("netplay: a replay must be a file or a bytes.Reader: %w", err)
	}
	info, err := replay.Inspect(file)
	_, seekErr := file.Seek(start, io.SeekStart)
	return info, cmp.Or(seekErr, sim.ExplainSave(file, err))
}

// watch is Update for a replay. It drops those ticks' input from any buffers.
func (s *Session[W, A]) watch(frame *steady.Frame, local []*input.Buffer[A]) error {
	s.alignLoop()
	for tick := range frame.Ticks() {
		for _, keys := range local {
			keys.Tick(tick)
		}
		if s.replay.Done() {
			continue
		}
		if s.replay.Step(); !s.alignLoop() {
			break
		}
	}
	s.alignLoop()
	return s.replay.Err()
}

// alignLoop makes the next recorded tick the loop's next. Inside a tick, it reports false if that takes a jump.
func (s *Session[W, A]) alignLoop() bool {
	if s.replay.Done() {
		return true
	}
	return s.moveLoop()
}

func (s *Session[W, A]) moveLoop() bool {
	aligned := steer.Of(s.loop).Align(timeline.Recorded(s.replay.NextTick()))
	s.clock.shown = s.loop.Position().Time
	return aligned
}

func (s *Session[W, A]) seekReplay(position int64) error {
	err := s.replay.GoTo(position)
	s.moveLoop() // at the end too, so that the last world is drawn at its own time
	return err
}

func (s *Session[W, A]) rewindReplay(length time.Duration) error {
	grid, gameTime := ticks.NewGrid(s.loop.TickRate()), max(s.clock.shown-length, 0)
	next := s.replay.NextTick()
	err := s.seekReplay(s.replay.Position() - max(grid.In(next.Time-1)-grid.In(gameTime), 0))
	if next = s.replay.NextTick(); next.Time == grid.Tick(grid.In(gameTime)).Time && next.Index == grid.In(gameTime) {
		s.clock.shown = gameTime
		return cmp.Or(err, ticks.SetGameTime(s.loop, &grid, gameTime))
	}
	return err
}
