package netplay

import (
	"cmp"
	"errors"
	"iter"
	"sync"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/internal/sim"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
	"github.com/steady-go/steady/replay"
)

// A Session is a running game: a world at some tick, and the input since. A solo game is a match with no
// guests yet. Call [Session.Update] in each frame, and draw [Session.World].
//
// The session owns the loop's game time, so do not set the loop's tick or rate. The loop's lanes are not
// rolled back or saved, so keep game state out of them. A game with no guests may pause or scale its loop, or
// pause by not calling Update. If Update is not called for over 250 ms, the presses made meanwhile are dropped.
// Adapters also drop those made while the loop is paused; without one, call [input.Buffer.Discard]. With guests
// the scale is 1, a host that pauses stops the match, and a guest that pauses becomes absent.
//
// Unless it was given a connection, a session does no I/O: pass incoming packets to [Session.Receive], and
// after each Update send its [Session.Packets].
//
// Receive is safe from any goroutine. Call the other methods on the loop's goroutine, and not from a tick.
type Session[W any, A comparable] struct {
	_ struct{} `state:"-"` // it is not part of a world that points to it

	// Info has the header and the length of the replay that is being watched.
	Info replay.Info

	loop   *steady.Loop
	name   string // of the game
	config Config
	sim    *sim.Sim[W, A]
	replay *sim.ReplayPlayer[W, A] // set while watching a replay, in which case role is nil

	mu       sync.Mutex
	local    protocol.Local
	role     protocol.Role
	host     *protocol.Host    // role, if this machine is the host
	progress protocol.Progress // as of the last update
	socket   *socket

	clock     clock
	players   localPlayers[A]
	pending   pending[W]
	ending    ending
	edits     editWatcher
	migration migrationState
	inPast    error // set while View draws the past

	newEvents, events []Event
	stats             Stats
}

// Play starts a game at once, at tick 0 of the loop, with all of Config.Players at this
// machine. With more Seats than that, friends can drop in; see [Session.Listen].
//
// Such a game may edit its world between updates, as from a menu. Saves, rewinds and recordings stay correct,
// at the cost of two hashes a frame. Each edit puts the whole world in the recording, so drawing must change
// only fields tagged state:"-" or state:"nohash". Guests are sent the edited world, and everyone waits for
// that; [Session.Send] costs no wait, and is the only way in a match from [Host].
func Play[W any, A comparable](loop *steady.Loop, game Game[W, A], config Config) (*Session[W, A], error) {
	s, err := newSession(loop, game, config, 1, nil)
	if err != nil {
		return nil, err
	}
	s.local.Players, s.edits.allowed = s.config.Players, true
	if err := s.prepare(); err != nil {
		return nil, err
	}
	return s, nil
}

// Host returns the session of the machine that the others join. Its match starts when Config.Players players
// have joined. It does no I/O; see [HostOn].
func Host[W any, A comparable](loop *steady.Loop, game Game[W, A], config Config) (*Session[W, A], error) {
	return checkOnlineRate(newSession(loop, game, config, 2, nil))
}

// Join returns the session of a guest, which plays or watches. It does no I/O; see [JoinOn]. host is the Peer
// that its packets are addressed to.
func Join[W any, A comparable](loop *steady.Loop, game Game[W, A], config Config, host Peer) (*Session[W, A], error) {
	return checkOnlineRate(newSession(loop, game, config, 2, &host))
}

// checkOnlineRate rejects a session whose tick rate is out of range for online play.
func checkOnlineRate[W any, A comparable](s *Session[W, A], err error) (*Session[W, A], error) {
	if err != nil {
		return nil, err
	}
	if rate := s.local.Feed.Rate; rate < minTickRate || rate > maxTickRate {
		return nil, bounds.Errorf("netplay: the tick rate is %v; online it must be from %d to %d", rate, minTickRate, maxTickRate)
	}
	return s, nil
}

var errNoLoop = errors.New("netplay: the loop is nil")

// newSession returns a guest of host or, if host is nil, a host.
func newSession[W any, A comparable](loop *steady.Loop, game Game[W, A], config Config, players int, host *Peer) (*Session[W, A], error) {
	if loop == nil {
		return nil, errNoLoop
	}
	checked, gameErr := game.checked()
	config, err := config.withDefaults(players)
	if err = cmp.Or(gameErr, err); err == nil && game.TickRate != 0 {
		err = loop.SetTickRate(game.TickRate)
	}
	if err != nil {
		return nil, err
	}
	feed := &ticks.Feed{Grid: ticks.NewGrid(loop.TickRate())}
	s := &Session[W, A]{loop: loop, name: game.Name, config: config, sim: sim.New(checked, feed, config.History)}
	s.local = protocol.Local{Feed: feed, World: s.sim, Loop: loop, Players: -1}
	s.sim.OnPresence, s.players.actions, s.clock.sentAt = s.emitPresence, checked.Actions, -time.Second
	settings := config.settings(protocol.NewRules(feed.Rate, game.Version, checked.Names))
	if host != nil {
		s.sim.MayBeRepaired = true
		s.role, err = protocol.NewGuest(&s.local, settings, protocol.Peer(*host))
	} else {
		s.host, err = protocol.NewHost(&s.local, settings)
		s.role = s.host
	}
	return s, err
}

// A Peer identifies a connection, by a number that the caller chooses.
type Peer uint64

// Receive takes a packet that arrived at real time at, on the timeline of [steady.Loop.Now]. A time of 0
// means now. It keeps no reference to the packet. Anything but a packet of this match is ignored.
func (s *Session[W, A]) Receive(from Peer, packet []byte, at time.Duration) {
	if at <= 0 {
		at = s.loop.Now()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.role != nil && !s.ending.over && s.local.Players >= 0 && len(packet) > 0 && len(packet) <= wire.MaxPacket {
		s.role.Receive(protocol.Peer(from), packet, min(at, exact.Horizon/2))
	}
}

// Packets yields each packet that is to be sent now, once. They are encrypted, under 1,200 bytes, and valid
// until the next Update. The transport may lose, duplicate or reorder them, but must not split or join them.
func (s *Session[W, A]) Packets() iter.Seq2[Peer, []byte] {
	return func(yield func(Peer, []byte) bool) {
		for to, packet := s.local.Outbox.Take(); packet != nil; to, packet = s.local.Outbox.Take() {
			s.stats.PacketsSent++
			s.stats.BytesSent += int64(len(packet))
			if !yield(Peer(to), packet) {
				return
			}
		}
	}
}

// World returns the world to draw, whose last ticks may be predicted. It is nil before the start, and is the
// confirmed world once the session has ended. Call it in every frame: a load or a desync repair replaces the
// pointer.
func (s *Session[W, A]) World() *W { return s.sim.World() }

// Confirmed returns how many ticks will never be run again with other input.
func (s *Session[W, A]) Confirmed() int64 {
	if s.replay != nil {
		return s.replay.Position()
	}
	confirmed, _ := s.sim.Counts()
	return confirmed
}

// NextTick returns the tick that the world runs next. In a replay its Index counts on across any loads.
func (s *Session[W, A]) NextTick() steady.Tick {
	if s.replay != nil {
		tick := s.replay.NextTick()
		tick.Index = s.replay.Position()
		return tick
	}
	_, next := s.sim.Counts()
	return s.local.Feed.Tick(next)
}

// Seat returns the index, in the players given to Game.Tick, of this machine's first player. Its other
// players have the next indexes. It is -1 before the start, and on a machine with no players.
func (s *Session[W, A]) Seat() int {
	if s.World() == nil || s.local.Players <= 0 {
		return -1
	}
	return s.players.firstSeat
}

// Remove removes the guest in a seat from the match, with the reason [Removed], and frees all its seats. Only
// a host can call it. That machine cannot join again, unless it has another Config.Identity.
func (s *Session[W, A]) Remove(seat int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.host == nil {
		return errors.New("netplay: only the host can remove a player")
	}
	return s.host.Remove(seat)
}
