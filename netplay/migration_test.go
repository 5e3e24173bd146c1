package netplay_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/internal/migration"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

var successions = flag.Int("successions", 40, "how many rough matches lose their hosts")

// A fakeCoordinator is a migration.Coordinator whose assignment the test sets.
type fakeCoordinator struct {
	identity        string
	assignment      migration.Assignment
	report          migration.Status
	backgroundFrame func(time.Duration)
	recording       bytes.Buffer
	sums            map[int64]uint64 // of the confirmed worlds that it has had, by tick
}

func (p *fakeCoordinator) Attach(backgroundFrame func(time.Duration)) (secret, identity string) {
	p.backgroundFrame = backgroundFrame
	return "secret", p.identity
}
func (p *fakeCoordinator) Assignment() migration.Assignment { return p.assignment }
func (p *fakeCoordinator) SetStatus(r migration.Status)     { p.report = r }

// A relay is a rig whose match goes from host to host.
type relay struct {
	*rig
	host         *machine
	alive        []*machine
	coordinators map[*machine]*fakeCoordinator
	generation   int64
}

func newRelay(t *testing.T, seed uint64, network match.Network, config netplay.Config, players ...int) *relay {
	r := &relay{rig: newRig(t, network, config), coordinators: map[*machine]*fakeCoordinator{}}
	r.Random = rand.New(rand.NewPCG(seed, 2))
	r.Route = func(from *machine, to netplay.Peer) netplay.Peer {
		switch {
		case from.Session.Stats().Hosting:
			return to
		case r.host == nil:
			return 0
		}
		return r.host.Peer
	}
	for i, n := range players {
		r.enter(n, fmt.Sprint("machine ", i))
	}
	r.host = r.Machines[0]
	check.Equal(t, "it has started", r.RunUntil(20*second, r.Started), true)
	r.play(2 * second)
	return r
}

func (r *relay) enter(players int, identity string) *machine {
	m, post := r.add(players), &fakeCoordinator{identity: identity, sums: map[int64]uint64{}}
	check.NoError(r.t, m.Session.Attach(post))
	check.NoError(r.t, m.Session.Record(&post.recording, replay.Header{}))
	r.alive, r.coordinators[m] = append(r.alive, m), post
	// Presses are dropped while a player is cut off, so these press only while they see the game go on.
	mash := m.Before
	m.Before = func(frame *steady.Frame) {
		if stats := m.Session.Stats(); !stats.Stalled && !stats.Loading && stats.Behind == 0 {
			mash(frame)
		}
	}
	return m
}

func (r *relay) lose(m *machine) {
	r.alive = slices.DeleteFunc(r.alive, func(other *machine) bool { return other == m })
	delete(r.mashers, m)
}

// elect does what a meeting server does.
func (r *relay) elect() {
	r.host, r.generation = nil, r.generation+1
	for _, m := range r.alive {
		r.coordinators[m].assignment = migration.Assignment{Role: migration.Electing, Generation: r.generation}
	}
	r.Run(100 * ms)
	r.host = slices.MaxFunc(r.alive, func(a, b *machine) int {
		x, y := r.coordinators[a].report, r.coordinators[b].report
		return cmp.Or(cmp.Compare(x.Epoch, y.Epoch), cmp.Compare(x.FinalTicks, y.FinalTicks))
	})
	r.generation++
	for _, m := range r.alive {
		r.coordinators[m].assignment = migration.Assignment{Role: migration.Guest, Generation: r.generation}
	}
	r.coordinators[r.host].assignment.Role = migration.Host
}

func (r *relay) hostQuits() {
	old := r.host
	r.lose(old)
	check.NoError(r.t, old.Session.Close())
	r.RunUntil(5*second, old.Session.Done)
	old.NextFrame, old.Err = netplay.Forever, nil
	r.elect()
}

func (r *relay) hostDies() {
	r.lose(r.host)
	r.host.NextFrame = netplay.Forever
	r.Run(2500 * ms)
	r.elect()
}

// checkOneMatch wants each survivor's presses once on every machine, and every recording to verify with no
// world but its first. A recording holds each tick as it was first confirmed, so none has been undone.
func (r *relay) checkOneMatch() {
	r.t.Helper()
	for _, m := range r.alive {
		m.Before = nil
	}
	r.play(4 * second)
	check.Equal(r.t, "desyncs", fmt.Sprint(r.Desyncs), "[]")
	for i, m := range r.alive {
		for _, other := range r.alive {
			for player, masher := range r.mashers[other] {
				seat := other.Session.Seat() + player
				check.Equal(r.t, fmt.Sprint("the presses of seat ", seat, " on survivor ", i), m.Session.World().Presses[seat], masher.Presses)
				check.Equal(r.t, "they are present, and have joined once", m.Session.World().Present[seat] && m.Session.World().Joins[seat] == 1, true)
			}
		}
		check.Equal(r.t, "worlds that were sent", len(r.said(m, netplay.Loaded)), 0)
		check.Equal(r.t, "it hosts", m.Session.Stats().Hosting, m == r.host)
	}
	for _, m := range r.alive {
		check.NoError(r.t, m.Session.Close())
		game, sums := match.TallyGame(), r.coordinators[m].sums
		game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
			w.Tick(tick, players)
			sums[tick.Index] = w.Sum
		}
		_, err := game.Replay(bytes.NewReader(r.coordinators[m].recording.Bytes()))
		check.NoError(r.t, err)
		for tick, sum := range r.coordinators[r.alive[0]].sums {
			if own, has := sums[tick]; has && own != sum {
				r.t.Fatalf("two survivors have confirmed tick %d differently", tick)
			}
		}
	}
}

func TestGuestTakesOverAndNobodyLosesASeatOrAPress(t *testing.T) {
	for name, lose := range map[string]func(*relay){"quits": (*relay).hostQuits, "dies": (*relay).hostDies} {
		t.Run(name, func(t *testing.T) {
			r := newRelay(t, 1, usual, netplay.Config{Players: 4}, 1, 1, 2, 0)
			before := r.Machines[1].Session.Confirmed()
			lose(r)
			r.play(3 * second)
			for i, m := range r.alive {
				check.Equal(t, "the seat", m.Session.Seat(), []int{1, 2, -1}[i])
				check.Equal(t, "changes of host", len(r.said(m, netplay.HostChanged)), 1)
				check.Equal(t, "players who were absent", len(r.said(m, netplay.Absent)), 1)
				check.Equal(t, "the old host is present", m.Session.World().Present[0], false)
				check.Equal(t, "it has gone on for over 2 s", m.Session.Confirmed()-before > 120, true)
			}
			r.checkOneMatch()
		})
	}
}

func TestRoughMatchesOutliveTheirHosts(t *testing.T) {
	for seed := range uint64(*successions) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 3))
			network := match.Network{
				Delay: time.Duration(random.IntN(120)) * ms, Jitter: time.Duration(random.IntN(20)) * ms,
				Loss: random.Float64() / 5, Burst: random.IntN(4), Drift: random.Float64() / 200,
			}
			config := netplay.Config{Players: 6, Prediction: []time.Duration{0, 0, netplay.Lockstep}[random.IntN(3)]}
			config.History = []time.Duration{0, netplay.NoHistory}[random.IntN(2)]
			r := newRelay(t, seed, network, config, 1, 1, 2, 0, 1, 1)
			for range 3 {
				if cutOff := r.alive[random.IntN(len(r.alive))]; cutOff != r.host { // so that the logs differ
					cutOff.Offline = true
					r.Run(time.Duration(random.IntN(300)) * ms)
					r.Tap = func(*machine, netplay.Peer, []byte) bool {
						cutOff.Offline = cutOff.Offline && r.host != nil
						return true
					}
				}
				[]func(){r.hostQuits, r.hostDies}[random.IntN(2)]()
				for _, m := range r.alive {
					m.Offline = false
				}
				r.Tap = nil
				r.play(3 * second)
			}
			r.checkOneMatch()
		})
	}
}

func TestWorldThatCannotBeSavedOutlivesItsHost(t *testing.T) {
	skipIfShort(t)
	type world struct {
		ticks int
		step  func()
	}
	count := 0
	game := netplay.Game[world, int]{
		Actions: []int{0}, Start: func(uint64) *world { return new(world) }, Hash: func(w *world) uint64 { return uint64(w.ticks) },
		Tick: func(w *world, _ steady.Tick, _ []netplay.Player[int]) {
			w.ticks, w.step = w.ticks+1, func() { count++ }
		},
	}
	m := match.New(game, usual, 1)
	var coordinators [3]fakeCoordinator
	for i := range coordinators {
		added, err := m.Add(netplay.Config{Players: 3}, 1)
		check.NoError(t, cmp.Or(err, added.Session.Attach(&coordinators[i])))
	}
	m.Run(2 * second)
	check.Equal(t, "it can be saved", m.Machines[1].Session.Save(new(bytes.Buffer)) == nil, false)
	m.Machines[0].NextFrame = netplay.Forever
	m.Run(second)
	coordinators[1].assignment, coordinators[2].assignment = migration.Assignment{Role: migration.Host, Generation: 1}, migration.Assignment{Role: migration.Guest, Generation: 1}
	m.Route = func(from *match.Machine[world, int], to netplay.Peer) netplay.Peer {
		return map[bool]netplay.Peer{true: to, false: m.Machines[1].Peer}[from == m.Machines[1]]
	}
	m.Run(3 * second)
	check.NoError(t, m.Err())
	check.Equal(t, "the guest has gone on", m.Machines[2].Session.Confirmed() > 240, true)
}

func TestKilledHostComesBackToItsSeat(t *testing.T) {
	r := newRelay(t, 1, usual, netplay.Config{Players: 2, Seats: 3}, 1, 1)
	r.hostDies()
	r.play(2 * second)
	stranger := r.enter(1, "a stranger")
	r.play(2 * second)
	again := r.enter(1, "machine 0")
	r.play(2 * second)
	check.Equal(t, "the seats", [2]int{again.Session.Seat(), stranger.Session.Seat()}, [2]int{0, 2})
	check.Equal(t, "the joins", r.host.Session.World().Joins, [8]int{1, 1, 1})
	check.Equal(t, "who is present", r.host.Session.World().Present, [8]bool{true, true, true})
}

func TestHostThatIsCutOffWaitsAndThenFollows(t *testing.T) {
	r := newRelay(t, 1, usual, netplay.Config{Players: 3}, 1, 1, 1)
	old, post := r.host, r.coordinators[r.host]
	old.Offline, old.Before = true, func(*steady.Frame) { post.assignment.UnconfirmedFor += tick }
	r.lose(old)
	r.Run(2 * second)
	stoppedAt := old.Session.NextTick().Index
	r.elect()
	r.play(5 * second)
	check.Equal(t, "the ticks that it has run beside the new host", old.Session.NextTick().Index-stoppedAt, 0)

	old.Offline, old.Before, post.assignment = false, nil, migration.Assignment{Role: migration.Guest, Generation: r.generation}
	r.play(3 * second)
	check.Equal(t, "it hosts", old.Session.Stats().Hosting, false)
	check.Equal(t, "its seat", old.Session.Seat(), 0)
	check.Equal(t, "who is present", old.Session.World().Present, [8]bool{true, true, true})
	check.Equal(t, "the joins", old.Session.World().Joins, [8]int{1, 1, 1})
	check.Equal(t, "desyncs", len(r.Desyncs), 0)

	r.alive = []*machine{old} // and it can take over again
	r.host.NextFrame = netplay.Forever
	r.elect()
	r.play(3 * second)
	check.Equal(t, "it hosts again", old.Session.Stats().Hosting && old.Session.World().Present[0], true)
}

func TestHostThatDiesWhileItsGuestLoadsLeavesItTheOldWorld(t *testing.T) {
	r := newRelay(t, 1, usual, netplay.Config{}, 1, 1)
	guest := r.Machines[1]
	var save bytes.Buffer
	check.NoError(t, r.host.Session.Save(&save))
	r.Tap = func(_ *machine, _ netplay.Peer, packet []byte) bool { return packet[0]&0xc0 != 0x40 } // no world gets through
	check.NoError(t, r.host.Session.Load(bytes.NewReader(save.Bytes())))
	r.play(second)
	check.Equal(t, "it is loading", guest.Session.Stats().Loading, true)
	before := guest.Session.Confirmed()
	r.hostDies()
	r.play(2 * second)
	check.Equal(t, "it has gone on", guest.Session.Confirmed()-before > 100, true)
	check.Equal(t, "who is present", guest.Session.World().Present, [8]bool{false, true})
	check.NoError(t, guest.Session.Close())
	_, err := match.TallyGame().Replay(bytes.NewReader(r.coordinators[guest].recording.Bytes()))
	check.NoError(t, err)
}

func TestRemovedMachineStaysOutUnderTheNextHost(t *testing.T) {
	r := newRelay(t, 1, usual, netplay.Config{Players: 3}, 1, 1, 1)
	rude := r.Machines[2]
	check.NoError(t, r.host.Session.Remove(2))
	r.lose(rude)
	r.Run(second)
	r.hostQuits()
	again := r.enter(1, "machine 2")
	r.Run(2 * second)
	check.Equal(t, "the reason", netplay.ReasonOf(again.Err), netplay.Removed)
}

func TestMatchGoesOnWhileFramesDoNot(t *testing.T) {
	for hidden := range 2 {
		r := newRelay(t, 1, usual, netplay.Config{Players: 2, Seats: 3}, 1, 1)
		m, other := r.Machines[hidden], r.Machines[1-hidden]
		before := other.Session.Confirmed()
		m.NextFrame = netplay.Forever
		r.enter(1, "a third")
		for range 5 * 60 * 60 {
			r.Run(tick)
			r.Deliver(m)
			r.coordinators[m].backgroundFrame(m.RealAt(r.Now) - m.Loop.Now())
			r.Flush(m)
		}
		m.NextFrame = r.Now
		r.play(tick * 2)
		check.Equal(t, "ticks in five minutes, to the second", (other.Session.Confirmed()-before+30)/60, 300)
		check.Equal(t, "absences", len(r.said(other, netplay.Absent)), 0)
		check.Equal(t, "joins that it is told of afterward", len(r.said(m, netplay.Joined)), 1)
	}
}
