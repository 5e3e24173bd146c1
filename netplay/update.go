package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/ticks"
)

var errNilInput = errors.New("netplay: Update was given a nil frame or buffer")

// Update replaces frame.Ticks: it runs the game's ticks, and makes the packets to send. Call it in every
// frame, with a buffer for each player at this machine, the same number each time. A spectator passes none;
// it runs 300 ms behind and predicts nothing. An error ends the session, and is returned from then on; see
// [ReasonOf].
//
// Update returns [replay.ErrUnlistedAction] if a tick reads an action that a local player is using and that
// [Game.Actions] lacks. In a replay, errors are as from replay.Player.Err, such as [ErrDesync] or
// [replay.ErrCut].
func (s *Session[W, A]) Update(frame *steady.Frame, local ...*input.Buffer[A]) error {
	if frame == nil || slices.Contains(local, nil) {
		return errNilInput
	}
	if s.replay != nil {
		return s.watch(frame, local)
	}
	return s.update(len(local), func() (int64, time.Duration, error) {
		passed, err := s.takeTicks(frame, local)
		return passed, frame.Time - frame.Real, err
	})
}

// Serve is [Session.Update] for a host with no players and no frames. Call it in each tick of
// [steady.Loop.Ticks] or of a [steady.Pool]. Such a host guesses nothing, so its world is always a
// confirmed one, and it keeps no History. It ends, as [Empty], when its last player is [Gone].
func (s *Session[W, A]) Serve(tick steady.Tick) error {
	if s.host == nil {
		return errors.New("netplay: only a host can Serve; call Update on any other session")
	}
	running := s.World() != nil
	s.clock.serves = true
	s.sim.KeepNothing()
	return s.update(0, func() (int64, time.Duration, error) {
		c := &s.clock
		s.countStall(running && c.next >= s.role.ClockLimit())
		if running && !s.stats.Stalled {
			c.next++
		}
		c.moved = true
		return 1, s.local.Feed.Start(c.next) - tick.Real, nil
	})
}

// update runs one update. passTime moves the clock, and returns by how many ticks, and how far game time is
// ahead of real time.
func (s *Session[W, A]) update(players int, passTime func() (int64, time.Duration, error)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inPast != nil {
		return s.inPast
	}
	panics := true
	defer func() {
		if panics { // the seconds before a crash are what its replay is wanted for
			_ = s.sim.AbandonRecording()
		}
	}()
	s.local.Outbox.Tidy()
	if s.ending.why != nil {
		s.linger(s.loop.Now())
	} else if err := s.play(players, passTime); err != nil {
		s.end(err)
	}
	if err := s.sendOnSocket(); err != nil {
		s.end(err)
	}
	s.publish()
	s.reportStatus()
	panics = false
	return s.ending.err()
}

// catchUpTicks is how many more ticks a frame runs while the world is behind. That makes
// up a minute in two seconds, and leaves a heavy game some frames to draw.
const catchUpTicks = 32

func (s *Session[W, A]) play(players int, passTime func() (int64, time.Duration, error)) error {
	switch known := s.local.Players; {
	case players > ticks.MaxSeats:
		return fmt.Errorf("netplay: Update was given %d buffers; the limit is %d", players, ticks.MaxSeats)
	case known >= 0 && players != known:
		return fmt.Errorf("netplay: Update was given %d buffers, and this machine has %d players; give one for each player, the same each time", players, known)
	case s.loop.TickRate() != s.local.Feed.Rate:
		return errors.New("netplay: the loop's tick rate has changed; set it before the session starts, or as Game.TickRate")
	}
	s.local.Players = players
	if err := cmp.Or(s.shareEdit(), s.applyAssignment(), s.prepare()); err != nil {
		return err
	}
	passed, offset, err := passTime()
	if err != nil {
		return err
	}
	if s.progress.Stage >= protocol.CatchingUp {
		if err := s.runWorld(passed); err != nil {
			return err
		}
	}
	s.watchForEdits()
	s.sendIfDue(s.loop.Now(), offset)
	return nil
}

// prepare is the part of an update before its ticks.
func (s *Session[W, A]) prepare() error {
	s.clock.lap(s.loop.Now())
	err := s.role.Prepare(s.clock.now)
	before := s.progress
	s.progress = s.role.Progress()
	if s.progress.Restarts != before.Restarts {
		s.players.restart()
	}
	if s.progress.Worlds != before.Worlds {
		s.beginWorld(before.Worlds == 0)
	}
	if !s.checkAlone() && s.loop.Scale() != 1 {
		_ = s.loop.SetScale(1) // it is in range
	}
	return err
}

// checkAlone reports whether no other machine affects the game, and passes that to the simulation.
func (s *Session[W, A]) checkAlone() bool {
	alone := s.host != nil && s.host.IsAlone()
	s.sim.SetAlone(alone)
	return alone
}

// beginWorld is called when the role has given the simulation a world.
func (s *Session[W, A]) beginWorld(first bool) {
	s.players.firstSeat, s.players.idle = s.progress.FirstSeat, 0
	if !first {
		s.emit(Event{Kind: Loaded})
		return
	}
	s.emit(Event{Kind: Started})
	if s.host != nil {
		s.loop.EndSync()
		s.setClock(0)
	}
	s.runPending()
}

func (s *Session[W, A]) runWorld(passed int64) error {
	until, final, ahead := s.role.Advance(s.clock.next)
	_, next := s.sim.Counts()
	grid := s.local.Feed
	if s.host == nil {
		s.clock.next, s.clock.shown = s.loop.Position().Tick, s.loop.Position().Time
		passed = max(passed, grid.In(s.clock.elapsed))
		if s.progress.Stage == protocol.CatchingUp && s.clock.next-next > grid.In(oldAfter) || until-next > passed+grid.In(oldAfter) {
			s.sim.HideEffectsBefore(s.clock.next - grid.In(oldAfter))
		}
	}
	if err := s.sim.Run(min(until, next+passed+catchUpTicks), final, ahead); err != nil {
		return err
	}
	return s.role.Ran()
}

// oldAfter is the age at which an effect is dropped while a guest catches up.
const oldAfter = 500 * time.Millisecond

// minSendGap bounds the packets of a game with a very high tick rate.
const minSendGap = 4 * time.Millisecond

// sendIfDue makes one packet for each tick. With no ticks, it sends a little less often.
func (s *Session[W, A]) sendIfDue(now, offset time.Duration) {
	c := &s.clock
	if since := now - c.sentAt; c.moved && since >= minSendGap || since >= min(s.local.Feed.Period()*3/2, 100*time.Millisecond) {
		s.role.Send(now, now+offset)
		c.sentAt, c.moved = now, false
	}
}
