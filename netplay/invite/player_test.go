//go:build !js

package invite_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// A player is a game that runs at 60 frames a second on a goroutine of its own.
type player struct {
	*invite.Invitation
	home *home
	stop func()

	mu   sync.Mutex
	seen seen
}

// seen is what a player's last frame showed.
type seen struct {
	netplay.Stats
	world      match.Tally
	seat       int
	err        error
	events     map[netplay.EventKind]int
	presses    int
	hangs      bool
	pressing   bool
	confirmed  int64
	goneOnAt   time.Time
	worstPause time.Duration // between two frames that confirmed a tick
}

func newLoop(t *testing.T) *steady.Loop {
	loop, err := steady.New(steady.Config{})
	check.NoError(t, err)
	return loop
}

func (n *internet) nextHome() *home {
	n.free++
	return n.homes[n.free-1]
}

func (n *internet) open(config netplay.Config) *player {
	h, loop := n.nextHome(), newLoop(n.t)
	session, err := netplay.Play(loop, match.TallyGame(), config)
	check.NoError(n.t, err)
	invitation, err := invite.Open(session, h.Options(server))
	check.NoError(n.t, err)
	p := play(n.t, loop, session, invitation, h)
	waitFor(n.t, "the link", func() bool { return p.is(invite.Hosting) })
	return p
}

func (n *internet) join(link string, config netplay.Config) *player {
	return n.joinWith(link, match.TallyGame(), config)
}

func (n *internet) joinWith(link string, game netplay.Game[match.Tally, int], config netplay.Config) *player {
	h, loop := n.nextHome(), newLoop(n.t)
	session, invitation, err := invite.JoinFrom(h.Simulated, link, loop, game, config)
	check.NoError(n.t, err)
	return play(n.t, loop, session, invitation, h)
}

// match returns a host and its guests, who play directly.
func (n *internet) match(guests int) []*player {
	all := []*player{n.open(netplay.Config{Seats: 8})}
	for i := range guests {
		guest := n.join(all[0].Link(), netplay.Config{Identity: fmt.Sprint("guest ", i)})
		waitFor(n.t, "a guest", func() bool { return guest.plays() && guest.is(invite.Direct) })
		all = append(all, guest)
	}
	time.Sleep(2 * second)
	for _, p := range all {
		p.change(func(s *seen) { s.pressing, s.worstPause = true, 0 })
	}
	time.Sleep(second)
	return all
}

func play(t *testing.T, loop *steady.Loop, session *netplay.Session[match.Tally, int], invitation *invite.Invitation, h *home) *player {
	p := &player{Invitation: invitation, home: h, seen: seen{seat: -1, events: map[netplay.EventKind]int{}}}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		keys, masher := input.NewBuffer[int](), match.Masher{Random: rand.New(rand.NewPCG(1, 2)), Rate: 6}
		for frames := time.Tick(second / 60); ; {
			select {
			case <-stop:
				if err := session.Close(); err != nil {
					t.Error(err)
				}
				return
			case <-frames:
			}
			if p.look().hangs {
				continue
			}
			frame := loop.Next()
			if s := p.look(); s.pressing && !s.Stalled && !s.Loading && s.Behind == 0 {
				masher.Play(keys, frame)
			}
			err := session.Update(frame, keys)
			p.change(func(s *seen) {
				s.err, s.presses = err, masher.Presses
				s.take(session)
			})
		}
	}()
	p.stop = sync.OnceFunc(func() {
		close(stop)
		<-stopped
	})
	t.Cleanup(p.stop)
	return p
}

func (s *seen) take(session *netplay.Session[match.Tally, int]) {
	s.Stats, s.seat = session.Stats(), session.Seat()
	for e := range session.Events() {
		s.events[e.Kind]++
	}
	if world := session.World(); world != nil {
		s.world = *world
	}
	if session.Confirmed() != s.confirmed {
		s.worstPause = max(s.worstPause, time.Since(s.goneOnAt))
		s.confirmed, s.goneOnAt = session.Confirmed(), time.Now()
	}
}

func (p *player) change(do func(*seen)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do(&p.seen)
}

func (p *player) look() (s seen) {
	p.change(func(now *seen) { s = *now })
	return s
}

func (p *player) told(kind netplay.EventKind) (count int) {
	p.change(func(s *seen) { count = s.events[kind] })
	return count
}

func (p *player) is(status invite.Status) bool {
	now, _ := p.Status()
	return now == status
}

// plays reports whether its input counts in confirmed ticks.
func (p *player) plays() bool {
	s := p.look()
	return s.seat >= 0 && s.world.Present[s.seat] && time.Since(s.goneOnAt) < 100*ms
}

// kill ends it with no word to anyone.
func (p *player) kill() {
	p.home.cutOff(true)
	go p.stop()
}

// waitFor returns how long it took until something was so.
func waitFor(t *testing.T, what string, isSo func() bool) time.Duration {
	t.Helper()
	began := time.Now()
	for !isSo() {
		if time.Sleep(5 * ms); time.Since(began) > 30*second {
			t.Fatalf("waited in vain for %s", what)
		}
	}
	return time.Since(began)
}

func hostsAmong(players []*player) (hosts []*player) {
	for _, p := range players {
		if p.look().Hosting {
			hosts = append(hosts, p)
		}
	}
	return hosts
}

// checkOneMatch wants one host, and everyone's presses once on every machine.
func checkOneMatch(t *testing.T, players []*player) {
	t.Helper()
	for _, p := range players {
		p.change(func(s *seen) { s.pressing = false })
	}
	time.Sleep(2 * second)
	check.Equal(t, "hosts", len(hostsAmong(players)), 1)
	for _, p := range players {
		s := p.look()
		check.NoError(t, s.err)
		check.Equal(t, "it plays", p.plays(), true)
		check.Equal(t, "desyncs", p.told(netplay.Desynced), 0)
		for _, other := range players {
			check.Equal(t, fmt.Sprint("the presses of seat ", s.seat), other.look().world.Presses[s.seat], s.presses)
		}
	}
}

func checkWithin(t *testing.T, what string, took, limit time.Duration) {
	t.Helper()
	if t.Logf("%s: %v", what, took.Round(ms)); took > limit {
		t.Errorf("%s took %v of simulated time; the limit is %v", what, took, limit)
	}
}
