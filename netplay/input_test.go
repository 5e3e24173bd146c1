package netplay_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestWithEveryPlayerAtOneMachineItIsTheOfflineGame(t *testing.T) {
	loop, plain := check.Loop(t, steady.Config{}), check.Loop(t, steady.Config{})
	session, err := netplay.Host(loop, match.TallyGame(), netplay.Config{})
	check.NoError(t, err)
	var want match.Tally
	var keys [4]input.Buffer[int]
	var mashers [4]match.Masher
	for i := range mashers {
		mashers[i] = match.Masher{Random: rand.New(rand.NewPCG(uint64(i%2), 0)), Rate: 100}
	}
	for frames := range 500 {
		elapsed := time.Duration(frames%40) * ms
		frame := loop.Advance(elapsed)
		for i := range mashers {
			keys[i].SetAxis(match.Stick, float64(frames%9)/8, 0)
			mashers[i].Play(&keys[i], frame)
			keys[i].Move(match.Mouse, float64(frames%5), 0)
		}
		check.NoError(t, session.Update(frame, &keys[0], &keys[1]))
		for tick := range plain.Advance(elapsed).Ticks() {
			first := tick.Index == 0
			want.Tick(tick, []netplay.Player[int]{{State: keys[2].Tick(tick), Present: true, Joined: first}, {State: keys[3].Tick(tick), Present: true, Joined: first}})
		}
	}
	check.Equal(t, "the world", *session.World(), want)
	check.Equal(t, "Confirmed", session.Confirmed(), want.Ticks)
}

func TestFourPlayersMashAtAQuarterLost(t *testing.T) {
	r := newRig(t, match.Network{Delay: 50 * ms, Jitter: 10 * ms, Loss: 0.25}, netplay.Config{Players: 4, Seed: 1500}, 1, 2, 1, 0)
	r.play(20 * second)
	r.checkPresses()
	r.play(5 * second)
	for _, m := range r.Machines {
		check.Equal(t, "the world", *m.Session.World(), *r.Machines[3].Session.World())
		check.Equal(t, "there were rollbacks", m.Session.Stats().Rollbacks > 0, len(m.Keys) > 0)
	}
	check.Near(t, "Loss", r.Machines[1].Session.Stats().Loss, 0.25, 0.08)
	check.Near(t, "RoundTrip", r.Machines[1].Session.Stats().RoundTrip.Seconds(), 0.1, 0.01)
}

func TestRoughMatchesEndAlikeWithEachPressAndMessageOnce(t *testing.T) {
	skipIfShort(t)
	var all match.Troubles
	for seed := range uint64(25) {
		troubles, err := match.Rough(seed)
		if all.Add(troubles); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
	check.Equal(t, fmt.Sprintf("%+v has some of each", all), min(all.Absences, all.Joins, all.Leaves, all.Kills, all.Loads, all.Repairs) > 0, true)
}

func TestLocalInputShowsAtOnceOrAfterItsDelay(t *testing.T) {
	for _, c := range []struct {
		delay, oneWay time.Duration
		ticks         int64
	}{{0, 50 * ms, 0}, {50 * ms, 50 * ms, 3}, {netplay.AutoDelay, 20 * ms, 0}, {netplay.AutoDelay, 100 * ms, 3}} {
		r := newRig(t, match.Network{Delay: c.oneWay}, netplay.Config{Delay: c.delay}, 1, 1)
		r.Machines[0].Before, r.Machines[1].Before = nil, nil
		for seat, m := range r.Machines {
			r.play(3 * second)
			m.Keys[0].Press(0, 0)
			world := m.Session.World()
			before, presses := world.Ticks, world.Presses[seat]
			r.RunUntil(second, func() bool { return world.Presses[seat] > presses })
			check.Equal(t, fmt.Sprint("ticks of delay with ", c), world.Ticks-before-1, c.ticks)
		}
	}
}

func TestNoPressIsLostOrDoubledWhenTheDelayChanges(t *testing.T) {
	r := newRig(t, usual, netplay.Config{}, 1, 1)
	for i := range 60 {
		r.Machines[i%2].Session.ForceDelay(time.Duration(r.Random.IntN(200)) * ms)
		r.play(170 * ms)
	}
	r.checkPresses()
}

func TestHoldsAndSticksArePredictedAndPressesAndMovementAreNot(t *testing.T) {
	r := newRig(t, usual, netplay.Config{})
	var seen string
	r.Game.Tick = func(_ *match.Tally, _ steady.Tick, players []netplay.Player[int]) {
		p := players[1]
		seen = fmt.Sprint(p.Pressed(0), p.Down(0), p.Axis(match.Stick), p.Moved(match.Mouse))
	}
	r.add(1)
	guest := r.add(1)
	guest.Before = nil
	r.play(second)
	guest.Keys[0].Press(0, 0)
	guest.Keys[0].SetAxis(match.Stick, 0.5, 0)
	guest.Keys[0].Move(match.Mouse, 7, 0)
	r.play(tick + ms)
	guest.NextFrame += time.Hour
	r.play(200 * ms)
	check.Equal(t, "the host's guess", seen, "false true 0.5 0")
}

func TestAStickIsRoundedBeforeAnyoneRunsItAndCostsOneRollbackAFrame(t *testing.T) {
	r := newRig(t, match.Network{Delay: 50 * ms, Jitter: 20 * ms}, netplay.Config{})
	last, rollbacks := int64(-1), 0
	r.Game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
		if tick.Index <= last {
			rollbacks++
		}
		last = tick.Index
		w.Presses[7] += int(256 * players[0].Moved(match.Mouse))
		for _, p := range players {
			check.Equal(t, "a fraction of a step", math.Mod(256*p.Axis(match.Stick), 1) == 0, true)
		}
	}
	moved := 0.0
	for range 2 {
		m := r.add(1)
		m.Before = func(*steady.Frame) {
			last, rollbacks = m.Session.Confirmed()+m.Session.Stats().Predicted-1, 0
			m.Keys[0].SetAxis(match.Stick, r.Random.Float64(), 0)
			if m.Session.Seat() == 0 && r.Now < 4*second {
				m.Keys[0].Move(match.Mouse, 0.001, 0)
				moved += 0.001
			}
		}
		m.After = func(*steady.Frame) { check.Equal(t, "more than one rollback", rollbacks > 1, false) }
	}
	r.play(5 * second)
	check.Equal(t, "most frames rolled back", r.Machines[0].Session.Stats().Rollbacks > 150, true)
	check.Near(t, "the sum of small movements", float64(r.Machines[1].Session.World().Presses[7])/256, moved, 1.0/256)
}

func TestAWrongGuessIsCorrectedWhileTheWindowIsFull(t *testing.T) {
	r := newRig(t, usual, netplay.Config{Players: 3, AbsentAfter: netplay.Forever}, 1, 1, 1)
	host, presser, silent := r.Machines[0], r.Machines[1], r.Machines[2]
	host.Before, presser.Before, silent.Before = nil, nil, nil
	r.play(second)
	silent.Offline, presser.Offline = true, true
	r.play(50 * ms)
	presser.Keys[0].Press(0, 0)
	r.play(10 * second)
	check.Equal(t, "stalled, and the ticks guessed", fmt.Sprint(host.Session.Stats().Stalled, host.Session.Stats().Predicted), "true 15")
	presser.Offline = false
	r.play(second)
	check.Equal(t, "stalled, and the press", fmt.Sprint(host.Session.Stats().Stalled, slices.Max(host.Session.World().Presses[:])), "true 1")
	silent.Offline = false
	r.play(2 * second)
	check.Equal(t, "stalled", host.Session.Stats().Stalled, false)
	r.checkPresence(0)
}

func TestLockstepRunsEachTickOnceAndTakesNoSnapshot(t *testing.T) {
	type world struct {
		runs   *int64 `state:"-"`
		hidden unsafe.Pointer
	}
	game := netplay.Game[world, int]{
		Actions: []int{0, 1, 2, 3},
		Start:   func(uint64) *world { return &world{new(int64), unsafe.Pointer(new(int))} },
		Tick:    func(w *world, _ steady.Tick, _ []netplay.Player[int]) { *w.runs++ },
	}
	for _, prediction := range []time.Duration{netplay.Lockstep, 0} {
		m := match.New(game, match.Network{Delay: 50 * ms, Jitter: 10 * ms}, 1)
		for range 2 {
			machine, err := m.Add(netplay.Config{Prediction: prediction}, 1)
			check.NoError(t, err)
			match.Mash(machine, m.Random, 6)
		}
		m.Run(20 * second)
		if prediction == 0 {
			check.Says(t, fmt.Sprint(m.Err()), "hidden", "Lockstep")
			continue
		}
		check.NoError(t, m.Err())
		for _, machine := range m.Machines {
			check.Equal(t, "ticks run", *machine.Session.World().runs, machine.Session.Confirmed())
			check.Near(t, "Confirmed", float64(machine.Session.Confirmed()), 1200, 40)
		}
	}
}

func TestInterpValuesMoveEvenlyThroughRollbacks(t *testing.T) {
	type world struct{ X interp.Value[float64] }
	m := match.New(netplay.Game[world, int]{
		Actions: []int{0, 1, 2, 3},
		Start:   func(uint64) *world { return &world{interp.New(0.0, interp.Linear)} },
		Tick:    func(w *world, tick steady.Tick, _ []netplay.Player[int]) { w.X.Set(tick, w.X.Get()+tick.Dt) },
	}, usual, 1)
	for range 2 {
		machine, err := m.Add(netplay.Config{}, 1)
		check.NoError(t, err)
		match.Mash(machine, m.Random, 20)
		machine.FrameTime = second / 144
		machine.After = func(frame *steady.Frame) {
			if w := machine.Session.World(); w != nil && frame.Time > tick {
				check.Near(t, "x", w.X.At(frame), (frame.Time - tick).Seconds(), 1e-6)
			}
		}
	}
	m.Run(5 * second)
	check.Equal(t, "there were rollbacks", m.Machines[1].Session.Stats().Rollbacks > 50, true)
}

func TestABurstOfHeldBackInputIsOneInputATick(t *testing.T) {
	r := newRig(t, usual, netplay.Config{Seed: 400}, 1, 1)
	host, guest := r.Machines[0], r.Machines[1]
	r.play(second)
	var held [][]byte
	r.Tap = func(from *machine, _ netplay.Peer, packet []byte) bool {
		if from == guest {
			held = append(held, slices.Clone(packet))
		}
		return from != guest
	}
	r.play(800 * ms)
	r.Tap = nil
	before := host.Session.World().Ticks
	for _, packet := range held {
		host.Session.Receive(guest.Peer, packet, host.Loop.Now())
	}
	r.play(100 * ms)
	check.Near(t, "ticks in 100 ms", float64(host.Session.World().Ticks-before), 6, 1)
	r.checkPresses()
	r.checkPresence(0)
}

func TestSoundsAreHeardOnceAndCancelledIfTheyDidNotHappen(t *testing.T) {
	type world struct{ Sounds netplay.Effects[string] }
	m := match.New(netplay.Game[world, int]{
		Actions: []int{0},
		Start:   func(uint64) *world { return new(world) },
		Tick: func(w *world, tick steady.Tick, players []netplay.Player[int]) {
			if players[0].Pressed(0) {
				w.Sounds.Add(tick, "swing")
				if !players[1].Down(0) {
					w.Sounds.Add(tick, "hit")
				}
			}
			if players[1].Pressed(0) {
				w.Sounds.Add(tick, "block")
			}
		},
	}, match.Network{Delay: 100 * ms}, 1)
	var heard [2][]string
	for i := range heard {
		machine, err := m.Add(netplay.Config{}, 1)
		check.NoError(t, err)
		machine.After = func(*steady.Frame) {
			if w := machine.Session.World(); w != nil {
				for e := range w.Sounds.Changes(machine.Session.Confirmed()) {
					heard[i] = append(heard[i], []string{"", "confirm ", "cancel "}[e.Status]+e.Value)
				}
			}
		}
	}
	m.Run(2 * second)
	m.Machines[1].Keys[0].Press(0, 0)
	m.Run(40 * ms)
	m.Machines[0].Keys[0].Press(0, 0)
	m.Run(tick + ms)
	check.Equal(t, "at once", fmt.Sprint(heard[0]), "[swing hit]")
	m.Run(second)
	check.NoError(t, m.Err())
	check.Equal(t, "on the host", fmt.Sprint(heard[0]), "[swing hit block confirm block confirm swing cancel hit]")
	slices.Sort(heard[1])
	check.Equal(t, "on the guest", fmt.Sprint(heard[1]), "[block confirm block confirm swing swing]")
}

func TestEightPlayersWithSticksAndMiceFitTheirPackets(t *testing.T) {
	r := newRig(t, match.Network{Delay: 150 * ms, Loss: 0.05}, netplay.Config{Players: 8}, 4, 4)
	for _, mashers := range r.mashers {
		for i := range mashers {
			mashers[i].Analog, mashers[i].Rate = true, 30
		}
	}
	longest := 0
	r.Tap = func(_ *machine, _ netplay.Peer, packet []byte) bool {
		longest = max(longest, len(packet))
		return true
	}
	r.play(10 * second)
	spectator := r.add(0)
	r.play(20 * second)
	check.Near(t, "the longest packet", float64(longest), 1000, 199)
	check.Near(t, "the spectator's ticks behind", float64(r.Machines[0].Session.Confirmed()-spectator.Session.Confirmed()), 20, 20)
	r.checkPresses()
}

func TestTheHostsLockstepRunsAtFullSpeedEvenWithNoTrip(t *testing.T) {
	for _, network := range []match.Network{{}, usual} {
		r := newRig(t, network, netplay.Config{Prediction: netplay.Lockstep}, 1)
		r.config.Prediction = 0
		guest := r.add(1)
		r.play(10 * second)
		check.Near(t, "Confirmed", float64(guest.Session.Confirmed()), 580, 20)
		check.Equal(t, "rollbacks", guest.Session.Stats().Rollbacks, 0)
	}
}
