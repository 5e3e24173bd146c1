package protocol

import (
	"cmp"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
	"github.com/steady-go/steady/tool/check"
)

// A counter is a world that only counts its ticks.
type counter struct {
	confirmed int64
	saves     int
}

func (*counter) Begin(uint64, int, int) error { return nil }
func (*counter) Fields() string               { return "" }
func (*counter) FromStart() bool              { return true }
func (*counter) IsPresent(int) bool           { return true }
func (*counter) ForgetInput()                 {}
func (c *counter) Counts() (int64, int64)     { return c.confirmed, c.confirmed }
func (c *counter) Needs() int64               { return c.confirmed }

func (c *counter) Save() ([]byte, error) {
	c.saves++
	return wire.AppendNumber(nil, c.confirmed), nil
}

func (c *counter) Import(save []byte, _ int, _ int64) (int64, error) {
	r := wire.NewReader(save)
	c.confirmed = r.Number(ticks.Max)
	return c.confirmed, nil
}

// A trio is a host and two guests with no delay between them. A test seals packets of its own with their keys.
type trio struct {
	host     *Host
	guest    *Guest
	machines [3]struct {
		Local
		counter
		role   Role
		record []byte // of each tick
		err    error
	}
}

func newTrio(t testing.TB) *trio {
	m := new(trio)
	settings := Settings{
		MatchSettings: MatchSettings{Players: 3, Seats: 3, HashEvery: 1, Prediction: 250 * time.Millisecond, AbsentAfter: time.Second, ReturnWithin: time.Minute},
		Rules:         NewRules(60, "", []string{"a", "b"}), WatchWithin: time.Hour,
	}
	for i := len(m.machines) - 1; i >= 0; i-- {
		machine, err := &m.machines[i], error(nil)
		machine.Local = Local{Feed: &ticks.Feed{Grid: ticks.NewGrid(60)}, World: &machine.counter, Loop: check.Loop(t, steady.Config{}), Players: 1}
		if i == 0 {
			m.host, err = NewHost(&machine.Local, settings)
			machine.role = m.host
		} else {
			m.guest, err = NewGuest(&machine.Local, settings, 0)
			machine.role = m.guest
		}
		check.NoError(t, err)
	}
	m.play(20)
	return m
}

func (m *trio) play(frames int) {
	for range frames {
		for i := range m.machines {
			m.update(i)
		}
	}
}

func (m *trio) update(i int) {
	machine := &m.machines[i]
	role, frame := machine.role, machine.Loop.Advance(time.Second/60+1)
	if machine.err = cmp.Or(machine.err, role.Prepare(frame.Real)); machine.err != nil {
		return
	}
	for tick := range frame.Ticks() {
		if role.Progress().Stage == Playing && role.Wants(0, tick.Index) {
			role.Add(0, tick.Index, machine.record)
		}
	}
	if role.Progress().Stage >= CatchingUp {
		until, final, _ := role.Advance(machine.Loop.Position().Tick)
		for end := min(until, final, machine.confirmed+100); machine.confirmed < end; machine.confirmed++ {
			if machine.Feed.Hashes.Due(machine.confirmed) {
				machine.Feed.Hashes.Add(0)
			}
		}
		machine.err = role.Ran()
	}
	role.Send(frame.Real, frame.Time)
	for to, packet := machine.Outbox.Take(); packet != nil; to, packet = machine.Outbox.Take() {
		m.machines[to].role.Receive(Peer(i), packet, frame.Real)
	}
	machine.Outbox.Tidy()
}

// forge sends anything between the host and the first guest.
func (m *trio) forge(toHost bool, flags byte, inside []byte) {
	link, from, to := m.guest.dialer.link, 1, 0
	if member := m.host.owner(1); !toHost && member != nil {
		link, from, to = member.link, 0, 1
	}
	now := m.machines[to].Loop.Now()
	m.machines[to].role.Receive(Peer(from), link.Seal(append(link.Begin(nil, flags), inside...), now), now)
}

func TestAGuestCannotGrowTheHostsMemory(t *testing.T) {
	m, record := newTrio(t), make([]byte, inputs.MaxRecord)
	for i := range record {
		record[i] = 5 // a press
	}
	m.machines[1].record = record
	m.play(10_000)
	log := &m.host.logs[1]
	check.Equal(t, "its last record is taken", len(log.Record(log.Len()-1)), len(record))
	check.Near(t, "ticks kept", float64(log.Len()-log.Start()), 0, maxLogBytes/inputs.MaxRecord)

	var early inputs.GuestInput
	early.Add(m.host.clock+1000, record)
	m.forge(true, hasRecords, early.Append([]byte{1}, 1000, 1))
	m.play(1)
	check.Near(t, "ticks ahead", float64(log.Len()-m.host.clock), 0, 180)
}

func TestFalseHashesMakeTheHostSaveOnlyThreeTimes(t *testing.T) {
	m := newTrio(t)
	for range 600 {
		m.forge(true, hasHash, append(wire.AppendNumber([]byte{1, byte(m.guest.world)}, m.host.Feed.Hashes.Next()-1), 1, 2, 3, 4))
		m.play(1)
	}
	check.Equal(t, "saves", m.machines[0].saves, maxRepairs)
	check.Says(t, m.machines[1].err.Error(), "keeps differing")
	check.NoError(t, m.machines[2].err)
}

func TestAStatusIsReadAsItWasWritten(t *testing.T) {
	want := status{
		seating:       seating{seats: [8]seatInfo{1: {machineID{9}, 77, 2, true, true}}, banned: [8]machineID{{3}, {4}}},
		MatchSettings: MatchSettings{2, 3, 4, 5, time.Second, 7 * time.Second, 8 * time.Second}, joined: 1, pingNumber: 9, firstSeat: 2, longestTrip: time.Second,
		syncInfo: syncInfo{10, 11, 12, 1<<40 + 5, [8]int64{13, 14}, [8]int64{15, 16}}, world: 17, repairs: 18, checkAt: 19, goodTo: 21, end: 20, kickReason: Ending{Reason: Removed, Detail: "why"},
	}
	var got status
	r := wire.NewReader(want.append(nil))
	got.read(&r)
	check.Equal(t, "the status", got, want)
}

func TestSeatsGoToWhoHadThemAndThenToNobodysAndAreInARow(t *testing.T) {
	old, other, fresh := machineID{1}, machineID{2}, machineID{3}
	r := roster{locals: 1, seats: 6, lastOccupant: [8]machineID{1: other, 2: old}, members: []*member{{players: 1, firstSeat: 3}}}
	check.Equal(t, "the seats", [4]int{r.freeSeats(old, 1), r.freeSeats(fresh, 1), r.freeSeats(fresh, 2), r.freeSeats(fresh, 3)}, [4]int{2, 4, 4, -1})
}

func TestARateLimitAllowsABurstAndThenItsRate(t *testing.T) {
	b, spent := rateLimit{burst: 3, every: time.Second}, 0
	for now := time.Minute; now <= time.Minute+10*time.Second; now += 100 * time.Millisecond {
		if b.allows(now) {
			b.spend(now)
			spent++
		}
	}
	check.Equal(t, "spent", spent, 3+10)
}

// Whatever a guest says, the others play on. Whatever the host says, a guest does not panic.
func fuzz(t testing.TB, toHost bool, packets []byte) {
	m := newTrio(t)
	for len(packets) > 2 {
		size := min(int(packets[1]), len(packets)-2)
		m.forge(toHost, packets[0]&^0x80, packets[2:2+size])
		m.host.Receive(7, packets[:min(len(packets), wire.MaxPacket)], 0)
		m.guest.Receive(7, packets[:min(len(packets), wire.MaxPacket)], 0)
		packets = packets[2+size:]
		m.play(1)
	}
	m.play(20)
	before := m.machines[2].confirmed
	m.play(60)
	if err := cmp.Or(m.machines[0].err, m.machines[2].err); err != nil || m.machines[2].confirmed < before+50 {
		t.Fatalf("%v, and %d ticks", err, m.machines[2].confirmed-before)
	}
}

func FuzzPackets(f *testing.F) {
	sealed := func(flags byte, inside []byte) []byte { return append([]byte{flags, byte(len(inside))}, inside...) }
	next := newTrio(f).guest.status
	next.number, next.world, next.repairs = 2, 1, 1
	f.Add(true, sealed(hasInput|hasRecords, []byte{1, 9, 0, 9, 0, 9, 0, 41, 1, 12}))
	f.Add(true, sealed(hasHash|hasAck, []byte{1, 0, 0, 0, 5, 0, 0, 0, 0}))
	f.Add(true, sealed(wire.IsChunk, appendDesync([]byte{3, findingsMessage, 1}, new(desync.Error))))
	f.Add(false, sealed(hasInput|hasEcho, []byte{1, 0, 0, 0, 9, 9, 0, 1, 12, 9, 0, 4, 9, 0, 4}))
	f.Add(false, append(sealed(hasStatus, next.append([]byte{2, 9})), sealed(wire.IsChunk, []byte{3, worldMessage, 1, 2, 3, 0})...))
	f.Add(false, sealed(wire.IsChunk, new(evidence).report(1, &desync.Error{Other: otherRun}, 0)))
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
