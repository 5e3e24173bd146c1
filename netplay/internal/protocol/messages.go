package protocol

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/internal/fingerprint"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// The flags of a sealed packet. Its sync number comes first, and then what they announce, in this order.
const (
	hasEcho    = 1 << iota // from the host, with its game time
	hasStatus              // from a guest, the number of the status that it has
	hasAck                 // of the stream
	hasHash                // from a guest
	hasInput               // from a guest, how much of the host's it has
	hasRecords             // from a guest that plays
)

// Limits of what a packet may say.
const (
	MaxVersion    = 64
	MaxHashEvery  = 10000
	MaxPrediction = time.Second
)

// Rules are what two machines must agree on.
type Rules struct {
	tickRate    float64
	version     string
	actionCount int
	actionsHash uint64
	actions     string // for messages
}

// NewRules returns the rules of a game.
func NewRules(tickRate float64, version string, actions []string) Rules {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", actions))
	return Rules{tickRate, version, len(actions), wire.Order.Uint64(sum[:]), strings.Join(actions, ", ")}
}

// differences says how a guest's rules differ from the host's, or returns "".
func (host *Rules) differences(guest *Rules) string {
	switch {
	case guest.version != host.version:
		return fmt.Sprintf("the game's version is %q on the host and %q here; they must match", host.version, guest.version)
	case guest.tickRate != host.tickRate:
		return fmt.Sprintf("the tick rate is %v on the host and %v here; they must match", host.tickRate, guest.tickRate)
	case guest.actionsHash != host.actionsHash:
		return fmt.Sprintf("the actions are [%.190s] on the host and [%.190s] here; they must match", host.actions, guest.actions)
	}
	return ""
}

// A request is what a guest says when it joins.
type request struct {
	Rules
	players    int
	run        wire.Nonce // another one shows that the game has been started again
	arithmetic desync.Arithmetic
	// After a host migration, the epoch and the tick from which the guest can resume.
	epoch      uint64
	finalTicks int64
}

func (q *request) append(packet []byte) []byte {
	packet = wire.Order.AppendUint64(wire.Order.AppendUint64(packet, math.Float64bits(q.tickRate)), q.actionsHash)
	packet = wire.AppendLengthPrefixed(wire.AppendLengthPrefixed(packet, q.version, MaxVersion), q.actions, 200)
	packet = appendArithmetic(append(append(packet, byte(q.players)), q.run[:]...), q.arithmetic)
	return wire.AppendNumber(wire.Order.AppendUint64(packet, q.epoch), q.finalTicks)
}

func (q *request) read(r *wire.Reader) {
	q.tickRate, q.actionsHash = math.Float64frombits(r.Fixed(8)), r.Fixed(8)
	q.version, q.actions = string(r.LengthPrefixed()), string(r.LengthPrefixed())
	q.players = int(r.Number(ticks.MaxSeats))
	copy(q.run[:], r.Bytes(len(q.run)))
	q.arithmetic = readArithmetic(r)
	q.epoch, q.finalTicks = r.Fixed(8), r.Number(ticks.Max)
}

// A status is what the host tells a guest, in every packet until the guest has it.
type status struct {
	MatchSettings
	joined      int   // players in the lobby
	pingNumber  int64 // it changes when the host wants to hear from everyone
	firstSeat   int
	longestTrip time.Duration
	seating

	syncInfo
	world      int64 // the number of the world to resume from, which a repair changes; 0 for a new game's
	repairs    int64 // so far
	checkAt    int64 // the tick before which both compare their worlds for the last of those
	goodTo     int64 // the ticks before this one were right
	end        int64 // the match's length in ticks; ticks.Max while it runs
	kickReason Ending
}

// A syncInfo describes a sync: a span in which a guest gets all input from one tick on. A new sync begins
// when the guest joins, when the host loads, and when the guest has fallen far behind.
type syncInfo struct {
	number   int64 // 0 before the first
	start    int64
	hashFrom int64
	epoch    uint64
	// For each of the guest's seats: how many of its records the host had put in before which tick.
	taken, before [ticks.MaxSeats]int64
}

func (s *status) append(packet []byte) []byte {
	packet = append(wire.Order.AppendUint64(packet, s.Seed), byte(s.Players), byte(s.Seats), byte(s.joined), byte(s.firstSeat))
	for _, t := range [...]time.Duration{s.Prediction, s.AbsentAfter, s.ReturnWithin, s.longestTrip} {
		packet = wire.AppendTime(packet, t)
	}
	for _, n := range [...]int64{int64(s.HashEvery), s.pingNumber, s.number, s.start, s.hashFrom, s.world, s.repairs, s.checkAt, s.goodTo, s.end} {
		packet = wire.AppendNumber(packet, n)
	}
	for i := range s.Seats {
		packet = wire.AppendNumber(wire.AppendNumber(packet, s.taken[i]), s.before[i])
	}
	return s.kickReason.append(s.seating.append(wire.Order.AppendUint64(packet, s.epoch), s.Seats))
}

func (s *status) read(r *wire.Reader) {
	s.Seed = r.Fixed(8)
	for _, n := range [...]*int{&s.Players, &s.Seats, &s.joined, &s.firstSeat} {
		*n = int(r.Number(ticks.MaxSeats))
	}
	for _, t := range [...]*time.Duration{&s.Prediction, &s.AbsentAfter, &s.ReturnWithin, &s.longestTrip} {
		*t = r.Time()
	}
	s.HashEvery = int(r.Number(MaxHashEvery))
	for _, n := range [...]*int64{&s.pingNumber, &s.number, &s.start, &s.hashFrom, &s.world, &s.repairs, &s.checkAt, &s.goodTo, &s.end} {
		*n = r.Number(ticks.Max)
	}
	for i := range s.Seats {
		s.taken[i], s.before[i] = r.Number(ticks.Max), r.Number(ticks.Max)
	}
	s.epoch = r.Fixed(8)
	s.seating.read(r, s.Seats)
	s.kickReason.read(r)
	if s.Seats == 0 || s.joined > s.Seats || s.HashEvery == 0 || s.Prediction > MaxPrediction || s.world == 0 && s.start > 0 {
		r.Fail()
	}
}

func thisArithmetic() desync.Arithmetic { return desync.Of(fingerprint.This()) }

func appendArithmetic(packet []byte, a desync.Arithmetic) []byte {
	return wire.AppendLengthPrefixed(wire.Order.AppendUint64(packet, a.Fingerprint), a.Text, 100)
}

func readArithmetic(r *wire.Reader) desync.Arithmetic {
	return desync.Arithmetic{Fingerprint: r.Fixed(8), Text: string(r.LengthPrefixed())}
}

func packetsInTrip(grid *ticks.Grid, link *wire.Link) int64 { return grid.In(link.RoundTrip) + 3 }

// beginPacket starts a packet of a sync, with the echo that is due.
func beginPacket(draft []byte, link *wire.Link, syncNumber int64, now time.Duration) []byte {
	packet := append(link.Begin(draft, 0), byte(syncNumber))
	if link.WantsEcho() {
		packet[0] |= hasEcho
		packet = link.AppendEcho(packet, now)
	}
	return packet
}

func appendAck(packet []byte, stream *wire.Stream) []byte {
	if stream.OwesAck() {
		packet[0] |= hasAck
		packet = stream.AppendAck(packet)
	}
	return packet
}
