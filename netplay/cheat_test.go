package netplay

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/tool/check"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/wire"
)

type presses [3]int

// A trio is a host and two guests with no delay between them. A test seals packets of its
// own with their keys.
type trio struct {
	sessions [3]*Session[presses, int]
	keys     [3]input.Buffer[int]
	errs     [3]error
}

func newTrio(t testing.TB) *trio {
	game := Game[presses, int]{
		Actions: []int{0, 1}, Start: func(uint64) *presses { return new(presses) },
		Tick: func(w *presses, _ steady.Tick, players []Player[int]) {
			for i, p := range players {
				w[i] += p.Presses(0)
			}
		},
	}
	var m trio
	var err error
	for i := range m.sessions {
		if loop := check.Loop(t, steady.Config{}); i == 0 {
			m.sessions[i], err = Host(loop, game, Config{Players: 3})
		} else {
			m.sessions[i], err = Join(loop, game, Config{}, 0)
		}
		check.NoError(t, err)
	}
	m.play(20)
	return &m
}

func (m *trio) play(frames int) {
	for range frames {
		for i, s := range m.sessions {
			m.errs[i] = s.Update(s.loop.Advance(time.Second/60), &m.keys[i])
			for to, packet := range s.Packets() {
				m.sessions[to].Receive(Peer(i), packet, s.loop.Now())
			}
		}
	}
}

// forge sends anything between the host and the first guest.
func (m *trio) forge(toHost bool, flags byte, inside []byte) {
	var link *wire.Link
	from, to := 0, 1
	if h, ok := m.sessions[0].role.(*host); ok && len(h.members) == 2 {
		link = h.members[0].link
	}
	if g, ok := m.sessions[1].role.(*guest); ok && toHost {
		link, from, to = g.link, 1, 0
	}
	if now := m.sessions[to].loop.Now(); link != nil {
		m.sessions[to].Receive(Peer(from), link.Seal(append(link.Begin(nil, flags), inside...), now), now)
	}
}

// partsWith returns a packet's input: acknowledgements, and records for one seat.
func (m *trio) partsWith(seat int, record []byte, ticks int) (inside []byte) {
	for i, have := range m.sessions[0].logs {
		if i != seat {
			inside = inputs.AppendAck(inside, have.Len())
			continue
		}
		var log inputs.Log
		log.Extend(have.Len())
		for range ticks {
			log.Add(record)
		}
		inside = (&inputs.Sender{Acked: have.Len()}).Append(inside, &log, never, 1100, 1)
	}
	return inside
}

func TestAGuestSpeaksOnlyForItself(t *testing.T) {
	m, press := newTrio(t), []byte{1}
	m.forge(true, hasInput, m.partsWith(0, press, 1))
	m.forge(true, hasInput, m.partsWith(2, press, 1))
	m.forge(true, hasInput, m.partsWith(1, inputs.Leave, 1))
	m.play(20)
	check.Equal(t, "players present", m.sessions[2].Stats().Present, 3)
	m.forge(true, hasInput, m.partsWith(1, press, 1))
	m.play(20)
	check.Equal(t, "the presses", *m.sessions[2].World(), presses{0, 1, 0})
}

func TestAGuestCannotGrowTheHostsMemory(t *testing.T) {
	m, record := newTrio(t), make([]byte, inputs.MaxRecord)
	for i := range record {
		record[i] = 5 // a press of the action that the game ignores
	}
	for range 20_000 {
		m.forge(true, hasInput, m.partsWith(1, record, 4))
		m.play(1)
	}
	log := &m.sessions[0].logs[1]
	check.Equal(t, "its last record is taken", len(log.Record(log.Len()-1)), len(record))
	check.Near(t, "ticks kept", float64(log.Len()-log.Start()), 0, maxLogBytes/inputs.MaxRecord)
	check.Near(t, "ticks ahead", float64(log.Len()-m.sessions[0].clock), 0, 180)
}

// Whatever a guest says, the others play on. Whatever the host says, a guest does not panic.
func fuzz(t testing.TB, toHost bool, packets []byte) {
	m := newTrio(t)
	for len(packets) > 2 {
		size := min(int(packets[1]), len(packets)-2)
		m.forge(toHost, packets[0], packets[2:2+size])
		m.sessions[byteOf(!toHost)].Receive(Peer(byteOf(toHost)), packets, 0)
		packets = packets[2+size:]
		m.play(1)
	}
	m.play(100)
	before := m.sessions[2].Confirmed()
	m.play(100)
	if m.errs[0] != nil || m.errs[2] != nil || m.sessions[2].Confirmed() < before+20 {
		t.Fatalf("%v, and %d ticks", m.errs, m.sessions[2].Confirmed()-before)
	}
}

func FuzzPackets(f *testing.F) {
	f.Add(true, newTrio(f).partsWith(1, []byte{1}, 3))
	f.Add(true, append([]byte{hasInput, 12}, newTrio(f).partsWith(1, []byte{1}, 3)...))
	f.Add(false, append([]byte{hasInput, 12}, newTrio(f).partsWith(0, []byte{3, 7}, 2)...))
	f.Add(true, []byte{hasHash, 5, 1, 0, 0, 0, 0})
	f.Add(false, []byte{hasDesync, 8, 1, 1, 9, 2, 0, 2, 0, 0})
	f.Fuzz(func(t *testing.T, toHost bool, packets []byte) { fuzz(t, toHost, packets[:min(len(packets), 2000)]) })
}

func TestRandomSealedPacketsHarmOnlyTheirSender(t *testing.T) {
	for seed := range uint64(200) {
		random, packets := rand.New(rand.NewPCG(seed, 0)), make([]byte, 300)
		for i := range packets {
			packets[i] = byte(random.IntN(1 << random.IntN(9)))
		}
		fuzz(t, seed%2 == 0, packets)
	}
}
