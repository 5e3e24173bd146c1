package main

import (
	"fmt"
	"log"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/match"
)

const oneWay, tickTime = 50 * time.Millisecond, time.Second / 60

type tally = match.Match[match.Tally, int]

// duel returns a match of two who each press six times a second.
func duel(network match.Network, seed uint64) *tally {
	game := match.TallyGame()
	game.Hash = nil
	m := match.New(game, network, seed)
	for range 2 {
		match.Mash(must(m.Add(netplay.Config{}, 1)), m.Random, 6)
	}
	return m
}

// offset returns by how many ticks the two machines' game times differ.
func offset(m *tally) float64 { return float64(m.Offset().Abs()) / float64(tickTime) }

func online() table {
	t := newTargets()
	row := t.row
	for _, fps := range []time.Duration{30, 60, 1000} {
		bytes, packets := traffic(fps, 0, false)
		row(fmt.Sprintf("bytes a quiet tick at %d fps, the larger way", fps), "%.1f", bytes, 32)
		row("packets a tick", "%.2f", math.Round(100*packets)/100, 1)
	}
	keys, _ := traffic(60, 6, false)
	analog, _ := traffic(60, 6, true)
	t.add("bytes a tick with six presses a second; and with a stick and a mouse that never rest", fmt.Sprintf("%.1f; %.1f", keys, analog), "", "")
	row("allocations in a minute, after ten", "%.0f", allocations(), 0)
	row("the slowest of 200 starts", "%.2f s", slowestStart(0), 0.3)
	row("the same at 10% loss", "%.2f s", slowestStart(0.1), 0.6)
	row("five ticks apart become one", "%.2f s", closing(), 2.5)
	row("mean offset in ticks, with ±10 ms of jitter", "%.3f", meanOffset(match.Network{Delay: oneWay, Jitter: 10 * time.Millisecond}), 0.05)
	row("the same with a clock 1% fast", "%.3f", meanOffset(match.Network{Delay: oneWay, Drift: 0.01}), 0.3)
	row("cores for 1,000 headless hosts", "%.2f", hostsLoad(1000), 1)
	row("heap grown from the first hour to the end of a day", "%.0f kB", dayGrowth()/1000, 64)
	return t.table
}

func roughMatches() table {
	var next, failed atomic.Int64
	var workers sync.WaitGroup
	troubles := make([]match.Troubles, runtime.GOMAXPROCS(0))
	for i := range troubles {
		workers.Go(func() {
			for seed := next.Add(1); seed <= 10000; seed = next.Add(1) {
				more, err := match.Rough(uint64(seed))
				if troubles[i].Add(more); err != nil {
					failed.Add(1)
					log.Printf("seed %d: %v", seed, err)
				}
			}
		})
	}
	workers.Wait()
	var all match.Troubles
	for _, more := range troubles {
		all.Add(more)
	}
	return table{
		{"matches", "absences", "joins", "leaves", "kills", "loads", "repairs", "matches that fail", ""},
		append(strings.Fields(fmt.Sprint("10,000 ", all.Absences, all.Joins, all.Leaves, all.Kills, all.Loads, all.Repairs, failed.Load())), verdict(failed.Load() == 0)),
	}
}

func traffic(fps time.Duration, presses float64, analog bool) (bytes, packets float64) {
	m := duel(match.Network{Delay: oneWay}, 1)
	for i, machine := range m.Machines {
		match.Mash(machine, m.Random, presses)[0].Analog = analog && i == 1
		machine.FrameTime = time.Second / fps
	}
	m.Run(10 * time.Minute)
	for _, machine := range m.Machines {
		s, ticks := machine.Session.Stats(), float64(machine.Session.Confirmed())
		bytes, packets = max(bytes, float64(s.BytesSent)/ticks), max(packets, float64(s.PacketsSent)/ticks)
	}
	check(m.Err())
	return bytes, packets
}

func allocations() float64 {
	m := duel(match.Network{Delay: oneWay}, 1)
	m.Run(10*time.Minute + time.Second)
	runtime.GC()
	m.Run(time.Second)
	before := memory().Mallocs
	m.Run(time.Minute)
	return float64(memory().Mallocs - before)
}

func slowestStart(loss float64) float64 {
	var starts []float64
	for seed := range uint64(200) {
		m := duel(match.Network{Delay: oneWay, Loss: loss}, seed)
		m.RunUntil(time.Minute, m.Started)
		starts = append(starts, m.Now.Seconds())
	}
	return slices.Max(starts)
}

func closing() float64 {
	m := duel(match.Network{Delay: oneWay}, 1)
	m.Run(10 * time.Second)
	m.Machines[0].Loop.PauseFor(5 * tickTime)
	m.Run(6 * tickTime)
	from := m.Now
	m.RunUntil(time.Minute, func() bool { return offset(m) <= 1 })
	return (m.Now - from).Seconds()
}

// meanOffset is that of the first minute, over ten seeds.
func meanOffset(network match.Network) (mean float64) {
	for seed := range uint64(10) {
		m := duel(network, seed)
		m.Run(500 * time.Millisecond)
		for range 600 {
			m.Run(100 * time.Millisecond)
			mean += offset(m) / 6000
		}
	}
	return mean
}

// hostsLoad returns the time that hosts with two guests each spend in a second of their
// matches. The matches take turns tick by tick, so that caches are as cold as on a server.
func hostsLoad(count int) float64 {
	var spent time.Duration
	var frames []func()
	for seed := range uint64(count) {
		m := match.New(match.TallyGame(), match.Network{Delay: oneWay}, seed)
		host := must(m.Add(netplay.Config{}, 0))
		host.NextFrame = math.MaxInt64 // it is run below
		for range 2 {
			match.Mash(must(m.Add(netplay.Config{}, 1)), m.Random, 6)
		}
		frames = append(frames, func() {
			m.Run(tickTime)
			spent += timed(func() {
				m.Deliver(host)
				for tick := range host.Loop.Advance(m.Now - host.Loop.Now()).Ticks() {
					check(host.Session.Serve(tick))
				}
				m.Flush(host)
			})
		})
	}
	const seconds = 10
	for tick := range (1 + seconds) * 60 {
		if tick == 60 {
			spent = 0
		}
		for _, frame := range frames {
			frame()
		}
	}
	return spent.Seconds() / seconds
}

func dayGrowth() float64 {
	m := duel(match.Network{Delay: oneWay, Loss: 0.01}, 1)
	m.Run(time.Hour)
	before := liveHeap()
	m.Run(23 * time.Hour)
	grown := liveHeap() - before
	check(m.Err())
	if ticks := m.Machines[1].Session.Confirmed(); ticks < 24*60*60*59 {
		check(fmt.Errorf("a day had only %d ticks", ticks))
	}
	return grown
}
