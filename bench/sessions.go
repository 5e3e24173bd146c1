package main

import (
	"bytes"
	"fmt"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/match"
)

func (e *entity) move(dt float64) { e.X, e.Y = e.X+e.VX*dt, e.Y+e.VY*dt }

func (w *flatWorld) move(dt float64) {
	for i := range w.Entities {
		w.Entities[i].move(dt)
	}
}

func (w *pointerWorld) move(dt float64) {
	for _, e := range w.Entities {
		e.move(dt)
	}
}

func flatStart() *flatWorld       { flat, _ := newWorlds(1000); return flat }
func pointerStart() *pointerWorld { _, behind := newWorlds(1000); return behind }

// A solo is a game of 1,000 entities whose player presses a key six times a second.
type solo[W any] struct {
	*netplay.Session[W, int]
	loop  *steady.Loop
	frame *steady.Frame
	keys  input.Buffer[int]
	runs  int // of Tick
}

func newSolo[W any](start func() *W, move func(*W, float64)) *solo[W] {
	s := &solo[W]{loop: must(steady.New(steady.Config{}))}
	s.Session = must(netplay.Play(s.loop, netplay.Game[W, int]{
		Actions: []int{0}, Start: func(uint64) *W { return start() },
		Tick: func(w *W, tick steady.Tick, _ []netplay.Player[int]) {
			s.runs++
			move(w, tick.Dt)
		},
	}, netplay.Config{}))
	return s
}

func (s *solo[W]) play(length time.Duration) {
	for range length / tickTime {
		if s.frame = s.loop.Advance(tickTime + 1); s.frame.Index%10 == 0 {
			s.keys.Press(0, 0)
			s.keys.Release(0, 0)
		}
		check(s.Update(s.frame, &s.keys))
	}
}

func (s *solo[W]) loadWork() func() {
	var file bytes.Buffer
	check(s.Save(&file))
	into := newSolo(flatStart, (*flatWorld).move)
	return func() { check(into.Load(bytes.NewReader(file.Bytes()))) }
}

// extraTime returns what a session adds to a tick, as a share of two hashes and a snapshot.
func extraTime[W any](start func() *W, move func(*W, float64)) float64 {
	s, bare := newSolo(start, move), start()
	s.play(20 * time.Second)
	work := hashWork(start())
	c := compareWork(func() { s.play(tickTime) }, func() { move(bare, 1.0/60) }, work[0], work[1])
	return (c[0].ns - c[1].ns) / (c[2].ns + 2*c[3].ns)
}

type targets struct{ table }

func newTargets() *targets { return &targets{table{{"what", "measured", "at most", ""}}} }

func (t *targets) row(what, format string, got, most float64) {
	t.add(what, fmt.Sprintf(format, got), fmt.Sprintf(format, most), verdict(got <= most))
}

func soloGames() table {
	t := newTargets()
	t.row("a tick's extra time, of two hashes and a snapshot: in a slice", "%.2f", extraTime(flatStart, (*flatWorld).move), 1)
	t.row("the same behind pointers", "%.2f", extraTime(pointerStart, (*pointerWorld).move), 1)

	const worldBytes = 64_000
	empty := liveHeap()
	s := newSolo(flatStart, (*flatWorld).move)
	s.play(time.Minute)
	t.row("a session's memory after a minute, in worlds", "%.1f", (liveHeap()-empty)/worldBytes, 30)
	s.play(58 * time.Minute)
	before := s.runs
	check(s.LookBack(3 * time.Second))
	s.View(s.frame, func(*flatWorld, *steady.Frame) {})
	most := s.runs - before
	for range 60 { // wherever in a second it starts
		s.play(tickTime)
		before = s.runs
		check(s.LookBack(3 * time.Second))
		s.View(s.frame, func(*flatWorld, *steady.Frame) {})
		most = max(most, s.runs-before)
	}
	t.row("ticks run again to start a look back of 3 s, in the sixtieth minute", "%.0f", float64(most), 60)
	s.play(time.Minute)
	afterHour := liveHeap()
	s.play(9 * time.Hour)
	afterTen := liveHeap()
	t.row("its memory after ten hours and a look back, in worlds", "%.1f", (afterTen-empty)/worldBytes, 30)
	t.row("its growth since the first hour", "%.0f kB", (afterTen-afterHour)/1000, 64)

	s.play(tickTime)
	s = newSolo(flatStart, (*flatWorld).move)
	s.play(time.Minute)
	early := s.loadWork()
	s.play(59 * time.Minute)
	c := compareWork(s.loadWork(), early)
	t.row("loading after an hour, against after a minute", "%.2f", c[0].ns/c[1].ns, 2)
	return t.table
}

// heavyDuel returns a match of two with a seat free, whose world has so many bytes that do not compress.
// The second machine's game goes wrong in the tick that flawAt points to.
func heavyDuel(size int, flawAt *int64) *tally {
	game := match.TallyGame()
	game.Start = match.HeavyStart(size)
	m := match.New(game, match.Network{Delay: oneWay, Loss: 0.05}, 1)
	match.Mash(must(m.Add(netplay.Config{Players: 2, Seats: 3}, 1)), m.Random, 6)
	m.Game.Tick = func(w *match.Tally, tick steady.Tick, players []netplay.Player[int]) {
		if w.Tick(tick, players); tick.Index == *flawAt {
			w.Sum++
		}
	}
	match.Mash(must(m.Add(netplay.Config{}, 1)), m.Random, 6)
	m.Game = game
	m.Run(2 * time.Second)
	return m
}

// joinTimes returns the slowest of twenty joins, up to the first press that the host has, and the most ticks that another lost in one.
func joinTimes(m *tally) (slowest, lost float64) {
	host := m.Machines[0].Session
	for range 20 {
		from, presses := m.Now, host.World().Presses[2]
		ticks := [2]int64{host.World().Ticks, m.Machines[1].Session.World().Ticks}
		guest := must(m.Add(netplay.Config{}, 1))
		guest.Before = func(*steady.Frame) {
			guest.Keys[0].Press(0, 0)
			guest.Keys[0].Release(0, 0)
		}
		m.RunUntil(time.Minute, func() bool { return host.World().Presses[2] > presses })
		slowest = max(slowest, (m.Now - from).Seconds())
		for i, before := range ticks {
			lost = max(lost, float64((m.Now-from)/tickTime)-float64(m.Machines[i].Session.World().Ticks-before))
		}
		check(m.Err())
		check(guest.Session.Close())
		m.Run(time.Second)
		m.Machines = m.Machines[:2]
	}
	return slowest, lost
}

// repairTime returns the slowest of twenty repairs, from the wrong tick until the guest has the host's world.
func repairTime() (slowest float64) {
	flawAt := int64(-1)
	m := heavyDuel(100_000, &flawAt)
	guest := m.Machines[1].Session
	for range 20 {
		from, world := m.Now, guest.World()
		flawAt = guest.NextTick().Index
		m.RunUntil(time.Minute, func() bool { return guest.World() != world && guest.Stats().Behind == 0 })
		slowest = max(slowest, (m.Now - from).Seconds())
		m.Run(time.Minute)
		check(m.Err())
	}
	if len(m.Desyncs) != 2*20 {
		check(fmt.Errorf("twenty desyncs were told %d times", len(m.Desyncs)))
	}
	return slowest
}

func joining() table {
	t, mostLost := newTargets(), 0.0
	for _, world := range []struct {
		name         string
		size, within int
	}{{"100 kB", 100_000, 2}, {"1 MB", 1_000_000, 6}} {
		m := heavyDuel(world.size, new(int64(-1)))
		for _, age := range []string{"from the first minute", "from the sixtieth"} {
			slowest, lost := joinTimes(m)
			t.row(fmt.Sprintf("from `Join` to playing with %s, %s", world.name, age), "%.2f s", slowest, float64(world.within))
			m.Run(max(59*time.Minute-m.Now, 0))
			mostLost = max(mostLost, lost)
		}
	}
	t.row("ticks that the others lose meanwhile", "%.0f", mostLost, 2)
	t.row("from a desync to playing in step, with 100 kB", "%.2f s", repairTime(), 2)
	return t.table
}
