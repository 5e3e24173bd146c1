package netplay_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestOldCutChangedAndForeignPacketsChangeNothing(t *testing.T) {
	config := netplay.Config{Secret: "swordfish"}
	r, other := newRig(t, usual, config, 1, 1), newRig(t, usual, config, 1, 1)
	var foreign, seen [][]byte
	other.Tap = func(_ *machine, _ netplay.Peer, packet []byte) bool {
		if packet[0] != 0x80 { // a hello is anyone's to send
			foreign = append(foreign, slices.Clone(packet))
		}
		return true
	}
	other.play(second)
	r.Tap = func(from *machine, to netplay.Peer, packet []byte) bool {
		if to > 2 {
			return false
		}
		receiver, n := r.Machines[to-1], len(seen)
		give := func(peer netplay.Peer, packet []byte) { receiver.Session.Receive(peer, packet, receiver.Loop.Now()) }
		seen = append(seen, slices.Clone(packet))
		give(99, packet)
		give(from.Peer, foreign[n%len(foreign)])
		give(from.Peer, packet[:n%len(packet)])
		if packet[0] != 0x80 && packet[0] != 0x81 { // nothing protects these from one who can see them
			changed := slices.Clone(packet)
			changed[n%len(packet)] ^= 1 << (n % 8)
			give(from.Peer, changed)
		}
		if old := seen[max(n-100, 0)/2]; n > 100 {
			give(from.Peer, old)
		}
		return true
	}
	r.play(10 * second)
	r.checkPresses()
	r.checkPresence(0)
	check.Equal(t, "stalls", r.Machines[0].Session.Stats().Stalls, 0)
}

func TestAStrangerGetsNoMoreThanItSentAndTakesNoMemory(t *testing.T) {
	r := newRig(t, usual, netplay.Config{}, 1, 1)
	host := r.Machines[0]
	var handshake [][]byte
	sent, got := map[netplay.Peer]int{}, 0
	r.Tap = func(from *machine, to netplay.Peer, packet []byte) bool {
		if from != host && packet[0] >= 0x80 {
			handshake = append(handshake, slices.Clone(packet))
		}
		if to > 2 {
			got++
			sent[to] -= len(packet)
			check.Equal(t, "it got more than it sent", sent[to] < 0, false)
		}
		return to <= 2
	}
	r.play(second)
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	before := heap()
	for stranger := netplay.Peer(100); stranger < 100_000; stranger++ {
		packet := handshake[int(stranger)%len(handshake)]
		packet = packet[:len(packet)-int(stranger%3)*30]
		host.Session.Receive(stranger, packet, host.Loop.Now())
		if sent[stranger] = len(packet); stranger%1000 == 0 {
			r.play(2 * tick)
			clear(sent)
		}
	}
	check.Near(t, "bytes of heap", heap()-before, 0, 300_000)
	check.Equal(t, fmt.Sprint(got, " answers are some"), got > 0, true)
	r.checkPresence(0)
}

func TestBadSettingsNameThemselves(t *testing.T) {
	for says, change := range map[string]func(*rig){
		"Players is 9":       func(r *rig) { r.config.Players = 9 },
		"Prediction is 2s":   func(r *rig) { r.config.Prediction = 2 * second },
		"Delay is -1s":       func(r *rig) { r.config.Delay = -second },
		"AbsentAfter is 5ns": func(r *rig) { r.config.AbsentAfter = 5 },
		"tick rate is 1":     func(r *rig) { r.Game.TickRate = 1 },
		"there twice":        func(r *rig) { r.Game.Actions = []int{1, 1} },
		"one is nil":         func(r *rig) { r.Game.Tick = nil },
		"returned nil":       func(r *rig) { r.Game.Start = func(uint64) *match.Tally { return nil } },
		"raise Config":       func(r *rig) { r.config.Players = 1 },
	} {
		r := newRig(t, usual, netplay.Config{})
		change(r)
		_, err := r.Add(r.config, 2)
		if err == nil {
			r.Run(second)
			err = r.Err()
		}
		check.Says(t, fmt.Sprint(err), says)
	}
}
