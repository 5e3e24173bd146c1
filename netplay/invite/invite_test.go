//go:build !js

package invite_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// simulate runs a test in virtual time.
func simulate(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

// By RFC 4787, a symmetric NAT sends from a port that the other end was not told, so it is let in only by a NAT that does not filter by port.
func allowsDirect(a, b natKind) bool {
	blocks := func(a, b natKind) bool { return a == symmetric && (b == symmetric || b == portRestricted) }
	return !blocks(a, b) && !blocks(b, a)
}

func TestEveryPairOfNATsConnectsAndDirectlyIfItCan(t *testing.T) {
	kinds := []natKind{fullCone, restricted, portRestricted, symmetric}
	for _, browser := range []bool{false, true} {
		for i := range len(kinds) * len(kinds) {
			a, b := kinds[i/len(kinds)], kinds[i%len(kinds)]
			simulate(t, fmt.Sprintf("%s hosts %s, data channel %v", a.name, b.name, browser), func(t *testing.T) {
				n := newInternet(t, a, b)
				n.homes[1].AsBrowser = browser
				host := n.open(netplay.Config{Seats: 2})
				began := time.Now()
				guest := n.join(host.Link(), netplay.Config{})
				checkWithin(t, "from the link to playing", waitFor(t, "play", func() bool { return host.look().Present == 2 && guest.plays() }), 1500*ms)
				if allowsDirect(a, b) {
					waitFor(t, "a direct connection", func() bool { return guest.is(invite.Direct) })
					checkWithin(t, "until it is direct", time.Since(began), 2*second)
				}
				time.Sleep(3 * second)
				passed := n.hub.Packets.Load()
				guest.change(func(s *seen) { s.pressing = true })
				time.Sleep(second)
				checkOneMatch(t, []*player{host, guest})
				check.Equal(t, "it is relayed", guest.is(invite.Relayed), !allowsDirect(a, b))
				check.Equal(t, "packets that still went by WebSocket", n.hub.Packets.Load()-passed, 0)
			})
		}
	}
}

func TestGuestWithUDPBlockedPlays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, symmetric, symmetric)
		n.homes[1].noUDP.Store(true)
		host := n.open(netplay.Config{Seats: 2})
		guest := n.join(host.Link(), netplay.Config{})
		checkWithin(t, "from the link to playing", waitFor(t, "play", func() bool { return host.look().Present == 2 && guest.plays() }), 2500*ms)
		guest.change(func(s *seen) { s.pressing = true })
		time.Sleep(20 * second)
		checkOneMatch(t, []*player{host, guest})
		check.Equal(t, "it is relayed", guest.is(invite.Relayed), true)
		n.homes[1].noUDP.Store(false)
		waitFor(t, "a peer-to-peer connection, once UDP works", func() bool {
			passed := n.hub.Packets.Load()
			time.Sleep(second)
			return n.hub.Packets.Load() == passed
		})
	})
}

func TestRelayOutlastsItsCredentials(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays for twelve minutes")
	}
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, symmetric, symmetric)
		host := n.open(netplay.Config{Seats: 2})
		guest := n.join(host.Link(), netplay.Config{})
		time.Sleep(5 * second)
		passed := n.hub.Packets.Load()
		time.Sleep(12 * time.Minute)
		checkOneMatch(t, []*player{host, guest})
		check.Equal(t, "packets that went by WebSocket", n.hub.Packets.Load()-passed, 0)
	})
}

func TestQuietTickIsFewSmallPackets(t *testing.T) {
	for _, c := range []struct {
		name           string
		packets, bytes float64
	}{{"between desktops", 2.005, 164}, {"on a data channel", 4, 500}} {
		simulate(t, c.name, func(t *testing.T) {
			n := newInternet(t, portRestricted, portRestricted)
			n.homes[1].AsBrowser = c.packets == 4
			all := n.match(1)
			checkOneMatch(t, all)
			time.Sleep(5 * second)
			packets, bytes, ticks := n.packets.Load(), n.bytes.Load(), all[0].look().confirmed
			time.Sleep(30 * second)
			perTick := func(count int64) float64 { return float64(count) / float64(all[0].look().confirmed-ticks) }
			p, b := perTick(n.packets.Load()-packets), perTick(n.bytes.Load()-bytes)
			if t.Logf("%.3f packets and %.1f bytes a tick, both ways, with the headers of IP and UDP", p, b); p > c.packets || b > c.bytes {
				t.Errorf("want at most %v and %v", c.packets, c.bytes)
			}
		})
	}
}

func TestGuestGoesThroughEachStatusInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, fullCone, fullCone)
		game, h, loop := match.TallyGame(), n.nextHome(), newLoop(t)
		game.Start = match.HeavyStart(1 << 20)
		session, err := netplay.Play(loop, game, netplay.Config{Seats: 2})
		check.NoError(t, err)
		invitation, err := invite.Open(session, h.Options(server))
		check.NoError(t, err)
		host := play(t, loop, session, invitation, h)
		check.Equal(t, "the host is opening", host.is(invite.Opening), true)
		guest := n.joinWith(host.Link(), game, netplay.Config{}) // before the server knows the link
		var steps []string
		waitFor(t, "play", func() bool {
			if status, _ := guest.Status(); len(steps) == 0 || steps[len(steps)-1] != string(status) {
				steps = append(steps, string(status))
			}
			return guest.plays()
		})
		check.Equal(t, "the steps", strings.Join(steps, ", "), "finding the match, connecting, loading the world, direct")
		check.Equal(t, "its link", guest.Link(), host.Link())
		guest.stop()
		check.Equal(t, "it is closed", guest.is(invite.Closed), true)
	})
}

func TestEachWayNotToGetInHasItsOwnReasonQuickly(t *testing.T) {
	type joiner func(n *internet, host *player) *player
	plainly := func(before func(*internet, *player)) joiner {
		return func(n *internet, host *player) *player {
			before(n, host)
			return n.join(host.Link(), netplay.Config{})
		}
	}
	for _, c := range []struct {
		name   string
		reason netplay.Reason
		within time.Duration
		join   joiner
	}{
		{"a mistyped link", netplay.BadLink, 3 * second, func(n *internet, _ *player) *player {
			return n.join(server+"/#join="+strings.Repeat("A", 26), netplay.Config{})
		}},
		{"a match that is over", netplay.BadLink, 3 * second, plainly(func(_ *internet, host *player) { host.stop() })},
		{"a host that has died alone", netplay.NoAnswer, 4 * second, plainly(func(_ *internet, host *player) { host.kill() })},
		{"a full match", netplay.Full, second, plainly(func(n *internet, host *player) {
			waitFor(n.t, "the other guest", n.join(host.Link(), netplay.Config{}).plays)
			time.Sleep(second)
		})},
		{"another version", netplay.OtherVersion, second, func(n *internet, host *player) *player {
			game := match.TallyGame()
			game.Version = "2"
			return n.joinWith(host.Link(), game, netplay.Config{})
		}},
		{"a password that the host has not", netplay.WrongSecret, second, func(n *internet, host *player) *player {
			return n.join(host.Link(), netplay.Config{Secret: "open sesame"})
		}},
		{"a server that is stopped", netplay.NoServer, 3 * second, plainly(func(n *internet, _ *player) { n.stopServer() })},
		{"a server that is silent", netplay.NoServer, 5 * second, plainly(func(n *internet, _ *player) { n.homes[1].cutOff(true) })},
		{"a server that is full", netplay.ServerBusy, second, plainly(func(n *internet, _ *player) {
			n.stopServer()
			n.startServer(0)
		})},
	} {
		simulate(t, c.name, func(t *testing.T) {
			n := newInternet(t, fullCone, fullCone, fullCone)
			host := n.open(netplay.Config{Seats: 2})
			guest := c.join(n, host)
			checkWithin(t, "the refusal", waitFor(t, "an error", func() bool { return guest.look().err != nil }), c.within)
			t.Log(guest.look().err)
			check.Equal(t, "the reason", netplay.ReasonOf(guest.look().err), c.reason)
			waitFor(t, "it to hang up", func() bool { return guest.is(invite.Closed) })
		})
	}
}

func TestHostPlaysOnWithoutAServerAndSaysWhyItsLinkFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, fullCone, fullCone, fullCone)
		all := n.match(1)
		n.stopServer()
		time.Sleep(30 * second)
		_, err := all[0].Status()
		check.Equal(t, "the host's trouble", netplay.ReasonOf(err), netplay.NoServer)
		checkWithin(t, "the longest pause", all[1].look().worstPause, 100*ms)
		n.startServer(100)
		checkWithin(t, "until the link works again", waitFor(t, "the link", func() bool { return n.hub.Links.Load() == 1 }), 3*second)
		all = append(all, n.join(all[0].Link(), netplay.Config{}))
		waitFor(t, "a new guest", all[2].plays)
		checkOneMatch(t, all)
		_, err = all[0].Status()
		check.NoError(t, err)
		check.Equal(t, "the first host hosts", all[0].look().Hosting, true)
	})
}

func TestMatchOutlivesHostAfterHost(t *testing.T) {
	for _, browsers := range []bool{false, true} {
		for name, c := range map[string]struct {
			lose  func(*player)
			pause time.Duration
		}{"quits": {func(p *player) { go p.stop() }, second}, "is killed": {(*player).kill, 4 * second}} {
			simulate(t, fmt.Sprint("the host ", name, ", data channels ", browsers), func(t *testing.T) {
				n := newInternet(t, fullCone, portRestricted, portRestricted, portRestricted, symmetric)
				for _, h := range n.homes {
					h.AsBrowser = browsers
				}
				all := n.match(3)
				link := all[0].Link()
				for range 2 {
					host := hostsAmong(all)[0]
					c.lose(host)
					time.Sleep(6 * second)
					var survivors []*player
					for _, p := range all {
						if p != host {
							survivors = append(survivors, p)
							checkWithin(t, "the pause", p.look().worstPause, c.pause)
							check.Equal(t, "worlds that it was sent again", p.told(netplay.Loaded), 0)
							check.Equal(t, "joins in its seat", p.look().world.Joins[p.look().seat], 1)
						}
					}
					all = survivors
				}
				all = append(all, n.join(link, netplay.Config{}))
				waitFor(t, "a guest by the first link", all[2].plays)
				checkOneMatch(t, all)
			})
		}
	}
}

func TestALoneGuestThatTakesOverPausesOnlyOnce(t *testing.T) {
	simulate(t, "the host is killed", func(t *testing.T) {
		all := newInternet(t, fullCone, portRestricted).match(1)
		all[0].kill()
		time.Sleep(4 * second)
		before := all[1].look().confirmed
		time.Sleep(20 * second)
		check.Near(t, "ticks in the next 20 s", float64(all[1].look().confirmed-before), 1200, 5)
	})
}

func TestGuestThatIsOnlyCutOffNeverHosts(t *testing.T) {
	for name, cut := range map[string]func(*home, bool){
		"from all":        (*home).cutOff,
		"from the server": func(h *home, off bool) { h.noTCP.Store(off) },
		"from the host":   func(h *home, off bool) { h.noPeers.Store(off) },
		"from all UDP":    func(h *home, off bool) { h.noUDP.Store(off) },
	} {
		simulate(t, name, func(t *testing.T) {
			n := newInternet(t, portRestricted, portRestricted, portRestricted)
			all := n.match(2)
			all[1].change(func(s *seen) { s.pressing = false })
			cut(all[1].home, true)
			time.Sleep(20 * second)
			check.Equal(t, "it plays meanwhile", all[1].plays(), name != "from all")
			cut(all[1].home, false)
			waitFor(t, "its return", all[1].plays)
			checkOneMatch(t, all)
			check.Equal(t, "changes of host", n.hub.HostChanges.Load(), 0)
		})
	}
}

func TestHostThatAnyGuestHearsIsNotReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, portRestricted, portRestricted, portRestricted)
		all := n.match(2)
		all[0].home.noTCP.Store(true)
		all[1].home.noUDP.Store(true)
		time.Sleep(20 * second)
		check.Equal(t, "changes of host", n.hub.HostChanges.Load(), 0)
		check.Equal(t, "the guest that hears it plays", all[2].plays(), true)
	})
}

func TestHostThatIsCutOffStopsBeforeAnotherStartsAndComesBackAsAGuest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, portRestricted, portRestricted, portRestricted)
		all := n.match(2)
		all[0].home.cutOff(true)
		waitFor(t, "a new host", func() bool { return len(hostsAmong(all[1:])) == 1 })
		stoppedAt := all[0].look().world.Ticks
		time.Sleep(10 * second)
		check.Equal(t, "the ticks that it ran beside the new host", all[0].look().world.Ticks-stoppedAt, 0)
		all[0].home.cutOff(false)
		waitFor(t, "its return", func() bool { return !all[0].look().Hosting && all[0].plays() })
		check.Equal(t, "its seat", all[0].look().seat, 0)
		check.Equal(t, "the joins", all[0].look().world.Joins, [8]int{1, 1, 1})
		checkOneMatch(t, all[1:])
	})
}

func TestHostThatDiesWhileTheServerIsDownIsReplacedWhenItIsBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, portRestricted, portRestricted, portRestricted)
		all := n.match(2)
		n.stopServer()
		all[0].kill()
		time.Sleep(10 * second)
		check.Equal(t, "hosts meanwhile", len(hostsAmong(all[1:])), 0)
		n.startServer(100)
		waitFor(t, "play", func() bool { return all[1].plays() && all[2].plays() })
		checkOneMatch(t, all[1:])
	})
}

func TestServerIsSentNeitherTheSecretNorAnAddressNorTheWorld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, symmetric, symmetric)
		n.homes[1].noUDP.Store(true)
		host := n.open(netplay.Config{Seats: 2})
		guest := n.join(host.Link(), netplay.Config{})
		waitFor(t, "play", guest.plays)
		time.Sleep(2 * second)
		_, secret, _ := strings.Cut(host.Link(), "#join=")
		sent := n.sent.unmasked()
		check.Equal(t, "it has read the hellos", strings.Count(sent, `"kind":"hello"`), 2)
		for _, private := range []string{secret, "10.0.0.", "candidate", "tick_rate"} {
			check.Equal(t, "the server has seen "+private, strings.Contains(sent, private), false)
		}
	})
}

func TestGuestThatHasMissedPartOfTheMatchWaitsForOneThatHasIt(t *testing.T) {
	for name, away := range map[string]func(*player, bool){
		"it hangs":      func(p *player, away bool) { p.change(func(s *seen) { s.hangs = away }) },
		"it is offline": func(p *player, away bool) { p.home.cutOff(away) },
	} {
		simulate(t, name, func(t *testing.T) {
			n := newInternet(t, portRestricted, portRestricted, portRestricted)
			all := n.match(2)
			fresh, stale := all[1], all[2]
			stale.home.cutOff(true)
			time.Sleep(20 * second)
			all[0].kill()
			away(fresh, true)
			stale.home.cutOff(false)
			time.Sleep(12 * second)
			away(fresh, false)
			waitFor(t, "play", func() bool { return fresh.plays() && stale.plays() })
			check.Equal(t, "the one with the whole match hosts", fresh.look().Hosting && fresh.told(netplay.Loaded) == 0, true)
		})
	}
}

func TestGuestThatHasMissedPartOfTheMatchTakesOverIfNobodyElseComes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, portRestricted, portRestricted)
		all := n.match(1)
		all[1].home.cutOff(true)
		time.Sleep(10 * second)
		all[0].kill()
		all[1].home.cutOff(false)
		checkWithin(t, "its wait", waitFor(t, "play", all[1].plays), 25*second)
	})
}

func TestReloadedHostDoesNotReplaceTheMatchWithItsNewGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newInternet(t, portRestricted, portRestricted, portRestricted)
		all := n.match(1)
		loop, h := newLoop(t), n.nextHome()
		session, err := netplay.Play(loop, match.TallyGame(), netplay.Config{Seats: 8})
		check.NoError(t, err)
		invitation, err := invite.Reopen(h.Simulated, session, server, all[0].Invitation)
		check.NoError(t, err)
		all[0].kill()
		all[1].home.cutOff(true)
		reloaded := play(t, loop, session, invitation, h)
		time.Sleep(10 * second)
		all[1].home.cutOff(false)
		waitFor(t, "play", func() bool { return all[1].look().Hosting && all[1].look().Present == 2 })
		check.Equal(t, "the reloaded page's seat, and the worlds sent to the other", [2]int{reloaded.look().seat, all[1].told(netplay.Loaded)}, [2]int{0, 0})
	})
}

func TestHostWhoseGameHangsGivesWayAndComesBack(t *testing.T) {
	for name, c := range map[string]struct {
		noServer bool
		pause    time.Duration
	}{"it resigns": {false, 6 * second}, "it cannot reach the server to resign": {true, 9 * second}} {
		simulate(t, name, func(t *testing.T) {
			n := newInternet(t, portRestricted, portRestricted, portRestricted, portRestricted)
			all := n.match(2)
			hang := func(hangs bool) {
				all[0].change(func(s *seen) { s.hangs = hangs })
				all[0].home.noTCP.Store(hangs && c.noServer)
			}
			hang(true)
			newcomer := n.join(all[0].Link(), netplay.Config{})
			time.Sleep(10 * second)
			checkOneMatch(t, []*player{all[1], all[2], newcomer})
			checkWithin(t, "the pause", all[1].look().worstPause, c.pause)
			check.Equal(t, "changes of host", n.hub.HostChanges.Load(), 1)
			hang(false)
			waitFor(t, "its return", func() bool { return !all[0].look().Hosting && all[0].plays() })
			check.Equal(t, "its seat", all[0].look().seat, 0)
		})
	}
}

func TestHiddenHostGivesWayOnlyIfItCannotKeepUp(t *testing.T) {
	for gap, changes := range map[time.Duration]int64{16 * ms: 0, 200 * ms: 0, 600 * ms: 1} {
		simulate(t, fmt.Sprint("a frame each ", gap), func(t *testing.T) {
			n := newInternet(t, portRestricted, portRestricted, portRestricted)
			all := n.match(2)
			all[0].change(func(s *seen) { s.hangs = true })
			for began := time.Now(); time.Since(began) < 4*second; all[0].Beat() {
				time.Sleep(gap)
			}
			check.Equal(t, "changes of host", n.hub.HostChanges.Load(), changes)
			all[0].change(func(s *seen) { s.hangs = false })
			waitFor(t, "play", func() bool { return all[0].plays() && all[1].plays() && all[2].plays() })
			check.Equal(t, "the first host hosts", all[0].look().Hosting, changes == 0)
		})
	}
}
