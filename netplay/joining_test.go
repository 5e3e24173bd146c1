package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestFriendsDropInAndOutAndASeatIsTakenAgain(t *testing.T) {
	r := newRig(t, usual, netplay.Config{Players: 1, Seats: 3}, 1)
	host := r.Machines[0]
	r.play(second)
	check.Near(t, "ticks alone", float64(host.Session.Confirmed()), 59, 1)
	first, second := r.join(1), r.join(1)
	check.Equal(t, "a fourth", netplay.ReasonOf(r.join(1).Err), netplay.Full)
	check.NoError(t, first.Session.Close())
	r.RunUntil(time.Second, first.Session.Done)
	third := r.join(1)
	r.Run(time.Second)
	check.Equal(t, "the seats", [2]int{second.Session.Seat(), third.Session.Seat()}, [2]int{2, 1})
	check.Equal(t, "new people in each", host.Session.World().Joins, [8]int{1, 2, 1})
	check.Equal(t, "the host's stalls", host.Session.Stats().Stalls, 0)
	r.checkEnd()
}

func TestComingBackAndWatchingWorkAtAnyAge(t *testing.T) {
	r := newRig(t, usual, netplay.Config{Identity: "a long random text", WatchWithin: second, ReturnWithin: 5 * second}, 1, 1)
	host, guest := r.Machines[0], r.Machines[1]
	r.play(5 * second)
	for _, away := range []time.Duration{0, 3 * second, 20 * second} {
		r.kill(guest)
		r.play(away)
		guest = r.join(1)
		r.play(2 * second)
		check.Equal(t, "the seat, and that it is not a new person", [2]int{guest.Session.Seat(), host.Session.World().Joins[1]}, [2]int{1, 1})
	}
	guest.NextFrame += 20 * second // a hidden tab, whose seat is given up meanwhile
	r.config.Identity = ""
	r.join(0)
	r.play(25 * second)
	check.Equal(t, "players", host.Session.Stats().Present, 2)
	r.checkEnd()
}

func TestAGuestThatRestartsOrDiesBeforeTheStartTakesOneSeatOrNone(t *testing.T) {
	for _, before := range []time.Duration{0, 300 * ms, 1500 * ms} {
		r := newRig(t, usual, netplay.Config{Players: 3}, 1, 1)
		r.play(second)
		r.kill(r.Machines[1])
		r.add(1)
		r.play(before)
		check.Equal(t, "it has started with a ghost", r.Machines[0].Session.World() != nil, false)
		r.add(1)
		r.play(5 * second)
		check.Equal(t, "players", r.Machines[0].Session.Stats().Present, 3)
		r.checkPresence(0)
		r.checkEnd()
	}
}

func TestAHostIsKnownByItsKeyAndNotByItsAddress(t *testing.T) {
	r := newRig(t, usual, netplay.Config{}, 1, 1)
	guest := r.Machines[1]
	r.Tap = func(_ *machine, to netplay.Peer, packet []byte) bool {
		if to == guest.Peer {
			guest.Session.Receive(99, packet, 0)
		}
		return to != guest.Peer
	}
	r.play(3 * second)
	r.checkPresses()
}

func TestALoadTakesEveryGuestAlongAndAGuestHostsFromItsSave(t *testing.T) {
	r := newRig(t, match.Network{Delay: 50 * ms, Loss: 0.1}, netplay.Config{Players: 3}, 1, 1, 1, 0)
	r.play(3 * second)
	var file bytes.Buffer
	savedAt := r.Machines[1].Session.Confirmed()
	check.NoError(t, r.Machines[1].Session.Save(&file))
	r.play(20 * second)
	check.Says(t, fmt.Sprint(r.Machines[1].Session.Load(bytes.NewReader(file.Bytes()))), "only a host")
	check.NoError(t, r.Machines[0].Session.Load(bytes.NewReader(file.Bytes())))

	next := newRig(t, usual, netplay.Config{Players: 3}, 1, 2)
	check.NoError(t, next.Machines[0].Session.Load(bytes.NewReader(file.Bytes())))
	for _, r := range []*rig{r, next} {
		r.play(3 * second)
		for _, m := range r.Machines {
			check.Near(t, "ticks since the save", float64(m.Session.World().Ticks-savedAt), 150, 30)
			check.Equal(t, "nobody is new", m.Session.World().Joins, [8]int{1, 1, 1})
		}
		r.checkPresence(0)
		r.checkEnd()
	}
}

func TestALargeWorldComesOnANarrowLineAndHoldsUpNobody(t *testing.T) {
	r := newRig(t, match.Network{Delay: 50 * ms, Loss: 0.05, Bandwidth: 100_000}, netplay.Config{Players: 2, Seats: 3})
	r.Game.Start = match.HeavyStart(500_000)
	r.add(1)
	guest := r.add(1)
	r.play(2 * second)
	late, longest := r.add(1), time.Duration(0)
	r.RunUntil(10*second, func() bool {
		longest = max(longest, late.Session.Stats().RoundTrip)
		return late.Session.World() != nil
	})
	check.Near(t, "seconds for 5 s of bytes", (r.Now - 2*second).Seconds(), 6.5, 1.5)
	check.Near(t, "its longest round trip", longest.Seconds(), 0.175, 0.075)
	check.Equal(t, "stalls", r.Machines[0].Session.Stats().Stalls+guest.Session.Stats().Stalls, 0)
	r.checkEnd()
}

func TestAWorldThatCannotBeSavedCatchesUpByInputAndThenNamesItsField(t *testing.T) {
	type world struct {
		Ticks  int
		handle unsafe.Pointer
	}
	m := match.New(netplay.Game[world, int]{
		Start: func(uint64) *world { return &world{handle: unsafe.Pointer(new(int))} },
		Tick:  func(w *world, _ steady.Tick, _ []netplay.Player[int]) { w.Ticks++ },
		Hash:  func(w *world) uint64 { return uint64(w.Ticks) },
	}, usual, 1)
	config := netplay.Config{Players: 1, Prediction: netplay.Lockstep, WatchWithin: time.Minute}
	host := must(m.Add(config, 1))
	m.Run(59 * second)
	check.Says(t, fmt.Sprint(host.Session.Save(io.Discard)), "handle")
	spectator := must(m.Add(config, 0))
	var last, most int64
	spectator.After = func(*steady.Frame) {
		last, most = spectator.Session.Confirmed(), max(most, spectator.Session.Confirmed()-last)
	}
	m.Run(5 * second)
	check.Near(t, "ticks behind", float64(host.Session.Confirmed()-last), 20, 10)
	check.Near(t, "the most ticks in a frame", float64(most), 33, 1)
	late := must(m.Add(config, 0))
	m.Run(second)
	check.Equal(t, "the reason", netplay.ReasonOf(late.Err), netplay.TooLate)
	check.Says(t, fmt.Sprint(late.Err), "handle")
}

func TestGuestsThatComeWithoutEndMakeTheHostSaveOnlyNowAndThen(t *testing.T) {
	r := newRig(t, match.Network{}, netplay.Config{Players: 1, Seats: 2}, 1)
	sent := 0
	r.Tap = func(from *machine, _ netplay.Peer, packet []byte) bool {
		if from == r.Machines[0] && packet[0] == 0x40 {
			sent++
		}
		return true
	}
	for range 300 {
		m := r.add(0)
		r.Run(100 * ms)
		check.NoError(t, m.Session.Close())
		r.Run(2 * tick)
		r.Machines = r.Machines[:1]
	}
	check.Near(t, "worlds: twice the room at once, and one a second", float64(sent), 20+40, 3)
}

func TestTheEndReachesEveryoneThroughLoss(t *testing.T) {
	for seed := range uint64(30) {
		r := newRig(t, match.Network{Delay: 50 * ms, Loss: 0.2, Burst: 8}, netplay.Config{})
		for range seed {
			r.Random.Uint64()
		}
		r.add(1)
		r.add(1)
		r.add(0)
		r.RunUntil(time.Minute, r.Started)
		r.play(second)
		closedAt := r.Now
		r.Tap = func(*machine, netplay.Peer, []byte) bool { return r.Now > closedAt+30*ms }
		r.checkEnd()
	}
}

func TestARoomEndsWhenItIsEmptyAndAHostRemovesAPlayer(t *testing.T) {
	r := newRig(t, usual, netplay.Config{Players: 3, AbsentAfter: netplay.Forever}, 0, 1, 1, 1)
	host, dead, rude, last := r.Machines[0], r.Machines[1], r.Machines[2], r.Machines[3]
	r.play(second)
	r.kill(dead)
	r.play(10 * second)
	check.Equal(t, "it waits", host.Session.Stats().Stalled, true)
	rude.Offline = true // so that it learns of it when it connects again
	check.NoError(t, errors.Join(host.Session.Remove(dead.Session.Seat()), host.Session.Remove(rude.Session.Seat())))
	r.Run(5 * second)
	rude.Offline = false
	r.Run(second)
	check.Equal(t, "it waits, and who is there", fmt.Sprint(host.Session.Stats().Stalled, host.Session.Stats().Present), "false 1")
	check.Equal(t, "the sentence", netplay.ReasonOf(rude.Err).Sentence(), "The host has removed you from the match.")
	check.Says(t, fmt.Sprint(host.Session.Remove(7), last.Session.Remove(0)), "no guest has seat 7", "only the host")
	check.NoError(t, last.Session.Close())
	r.Run(second)
	check.Equal(t, "the reasons", [2]netplay.Reason{netplay.ReasonOf(host.Err), netplay.ReasonOf(last.Err)}, [2]netplay.Reason{netplay.Empty, netplay.Closed})
}

func TestMessagesAtTheLimitsComeOnceInOrderAndTheLastAfterClose(t *testing.T) {
	r := newRig(t, match.Network{Delay: 50 * ms, Loss: 0.2}, netplay.Config{})
	var got []string
	r.Game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
		w.Tick(tick, players)
		for _, message := range players[1].Messages {
			got = append(got[:w.Presses[7]], string(message))
			w.Presses[7]++
		}
	}
	r.add(1)
	r.Game.Tick = (*match.Tally).Tick
	guest, spectator := r.add(1), r.add(0)
	want := []string{"before the start", "", strings.Repeat("a", 1024), strings.Repeat("b", 1024), strings.Repeat("c", 1024)}
	for _, message := range want {
		check.NoError(t, guest.Session.Send([]byte(message)))
	}
	for _, size := range []int{1024, 1025} {
		check.Equal(t, "too many, or too long", errors.Is(guest.Session.Send(make([]byte, size)), steady.ErrOutOfRange), true)
	}
	r.play(5 * second)
	check.Says(t, fmt.Sprint(spectator.Session.Send(nil)), "with a player")
	check.NoError(t, errors.Join(guest.Session.Send([]byte("bye")), guest.Session.Close()))
	r.Run(3 * second)
	check.Equal(t, "the messages", slices.Equal(got, append(want, "bye")), true)
}

func TestTwoWhoSendAsFastAsTheyMayAreKeptUpWith(t *testing.T) {
	r := newRig(t, match.Network{Delay: 130 * ms, Loss: 0.05}, netplay.Config{Players: 3, Seats: 8}, 1, 1, 1)
	r.play(2 * second)
	for _, m := range r.Machines[:2] {
		m.Before = func(*steady.Frame) { _ = m.Session.Send(make([]byte, 1024)) } // most are refused
	}
	r.play(20 * second)
	for _, m := range r.Machines {
		check.Near(t, "ticks behind the host", float64(r.Machines[0].Session.Confirmed()-m.Session.Confirmed()), 0, 60)
		m.Before = nil
	}
	r.checkPresence(0)
	r.checkEnd()
}

func TestEverySeatAndEveryPlaceToWatchCanBeFilled(t *testing.T) {
	r := newRig(t, usual, netplay.Config{Players: 1, Seats: 8, Spectators: 64}, 1)
	r.play(second)
	for i := range 7 + 64 {
		r.add(min(max(7-i, 0), 1)).Before = nil
	}
	r.play(2 * second)
	check.Equal(t, "players", r.Machines[0].Session.Stats().Present, 8)
	check.Equal(t, "one more to watch", netplay.ReasonOf(r.join(0).Err), netplay.Full)
	r.checkEnd()
}

func TestASoloGameIsOpenedToAGuestAndGoesBackOnceItIsAloneAgain(t *testing.T) {
	r := newRig(t, usual, netplay.Config{Seats: 2}, 1)
	host := r.Machines[0]
	host.Session = must(netplay.Play(host.Loop, r.Game, r.config))
	r.play(3 * second)
	host.Session.World().Ballast = "from a menu"
	guest := r.join(1)
	check.Equal(t, "the guest's world", guest.Session.World().Ballast, "from a menu")
	check.Says(t, fmt.Sprint(host.Session.Rewind(second)), "no guests")
	check.NoError(t, guest.Session.Close())
	r.Run(5 * second)
	before := host.Session.Confirmed()
	check.NoError(t, host.Session.Rewind(second))
	check.Equal(t, "ticks taken back", before-host.Session.World().Ticks, 60)
}

func TestAMenuOfASoloGameTakesItsGuestsAlong(t *testing.T) {
	r := newRig(t, match.Network{Delay: 80 * ms, Loss: 0.05}, netplay.Config{Seats: 2, Delay: 30 * ms}, 1)
	r.Game.Hash = nil
	host := r.Machines[0]
	host.Session = must(netplay.Play(host.Loop, r.Game, r.config))
	var recorded bytes.Buffer
	check.NoError(t, host.Session.Record(&recorded, replay.Header{}))
	guest := r.join(1)
	for i := range 6 {
		r.play(second)
		host.Session.World().Ballast += "+"
		if i%2 == 0 {
			check.NoError(t, host.Session.Save(io.Discard))
		}
	}
	r.play(second)
	check.Equal(t, "the guest's world, and desyncs", fmt.Sprint(guest.Session.World().Ballast, len(r.Desyncs)), "++++++0")
	r.checkPresses()
	r.checkEnd()
	check.Equal(t, "the replay's end", *must(r.Game.Replay(bytes.NewReader(recorded.Bytes()))), *host.Session.World())
}

func TestALoopThatWasAGuestRunsAtItsOwnSpeedAfterward(t *testing.T) {
	r := newRig(t, match.Network{Delay: 50 * ms, Jitter: 40 * ms, Loss: 0.2, Burst: 8, Drift: 0.04}, netplay.Config{}, 1, 1)
	r.play(30 * second)
	loop, keys := r.Machines[1].Loop, input.NewBuffer[int]()
	solo := must(netplay.Play(loop, r.Game, netplay.Config{}))
	for range 3000 {
		check.NoError(t, solo.Update(loop.Advance(20*ms), keys))
	}
	check.Equal(t, "ticks in a minute", solo.World().Ticks, 3600)
}
