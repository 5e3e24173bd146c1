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

// A Session is a running game: a world at some tick, and the input since. A solo game is a match
// with no guests yet. Call [Session.Update] in each frame, and draw [Session.World].
//
// The session owns the loop's game time, so do not set the loop's tick or rate. A game with no
// guests may pause or scale its loop, pause by not calling Update, and change its world between
// updates. With guests the scale is 1, a host that pauses stops the match, and a guest that does
// becomes absent.
//
// Unless it was given a connection, a session does no I/O: give it what arrives with
// [Session.Receive], and after each Update send its [Session.Packets].
//
// Receive is safe from any goroutine. Call the rest on the loop's, and not from a tick.
type Session[W any, A comparable] struct {
	_ struct{} `state:"-"` // it is no part of a world that points to it

	// Info has the header and the length of the replay that is being watched.
	Info replay.Info

	loop   *steady.Loop
	name   string // of the game
	config Config
	sim    *sim.Sim[W, A]
	replay *sim.ReplayPlayer[W, A] // if it watches a replay, in which case it has no role

	mu       sync.Mutex
	local    protocol.Local
	role     protocol.Role
	host     *protocol.Host    // the role, if it is that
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

// Host returns the session of the machine that the others join. Its match starts when
// Config.Players are there.
func Host[W any, A comparable](loop *steady.Loop, game Game[W, A], config Config) (*Session[W, A], error) {
	return checkOnlineRate(newSession(loop, game, config, 2, nil))
}

// Join returns the session of a guest, which plays or watches.
func Join[W any, A comparable](loop *steady.Loop, game Game[W, A], config Config, host Peer) (*Session[W, A], error) {
	return checkOnlineRate(newSession(loop, game, config, 2, &host))
}

// checkOnlineRate refuses a session that could not keep up with another.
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

// newSession returns a guest of a host, or with none a host.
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

// A Peer is the caller's own name for a connection.
type Peer uint64

// Receive takes a packet that came at real time at, on the timeline of [steady.Loop.Now]. A time of 0
// means now. It keeps no reference to the packet. What is not a packet of this match is ignored.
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

// Packets yields each packet that is to be sent now, once. They are encrypted, under 1,200 bytes,
// and valid until the next Update.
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

// World returns the world to draw, whose last ticks may rest on guesses. It is nil before the
// start, and once the session has ended it is the confirmed one. Ask in each frame: after a load or
// a repair it is another.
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

// Seat returns the index among a tick's players of the first at this machine; its others
// follow. It is -1 before the start, and on a machine with none.
func (s *Session[W, A]) Seat() int {
	if s.World() == nil || s.local.Players <= 0 {
		return -1
	}
	return s.players.firstSeat
}

// Remove puts the guest who has a seat out of the match, with the reason [Removed], and frees its
// seats. Only a host can. That machine is not let in again, unless it has another Config.Identity.
func (s *Session[W, A]) Remove(seat int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.host == nil {
		return errors.New("netplay: only the host can remove a player")
	}
	return s.host.Remove(seat)
}
