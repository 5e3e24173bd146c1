package netplay

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// The flags of a sealed packet. What they announce follows in this order.
const (
	hasEcho   = 1 << iota // from a host that has started, with its game time
	hasStatus             // from a guest, the number of the status that it has
	hasHash               // from a guest
	hasDesync
	hasInput
	isReady // a guest has caught up, and wants its seats back
	isLast  // the sender has closed
)

const maxTick = 1 << 42

// rules are what two machines must agree on.
type rules struct {
	tickRate    float64
	version     string
	actionCount int
	actionsHash uint64
	actions     string // for messages
}

func newRules(tickRate float64, version string, actions []string) rules {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", actions))
	return rules{tickRate, version, len(actions), wire.Order.Uint64(sum[:]), strings.Join(actions, ", ")}
}

// A request is what a guest says when it joins.
type request struct {
	rules
	players    int
	returning  bool // it has been in this match, and still has its world
	arithmetic desync.Arithmetic
}

func (q *request) append(packet []byte) []byte {
	packet = wire.Order.AppendUint64(wire.Order.AppendUint64(packet, math.Float64bits(q.tickRate)), q.actionsHash)
	packet = wire.AppendChunk(wire.AppendChunk(packet, q.version, maxVersion), q.actions, 300)
	packet = append(packet, byte(q.players), byteOf(q.returning))
	return appendArithmetic(packet, q.arithmetic)
}

func (q *request) read(r *wire.Reader) {
	q.tickRate, q.actionsHash = math.Float64frombits(r.Fixed(8)), r.Fixed(8)
	q.version, q.actions = string(r.Chunk()), string(r.Chunk())
	q.players, q.returning = int(r.Number(maxPlayers)), r.Number(1) == 1
	q.arithmetic = readArithmetic(r)
}

// differences says how a guest's rules differ from the host's, or returns "".
func (host *rules) differences(guest *rules) string {
	switch {
	case guest.version != host.version:
		return fmt.Sprintf("the game's version is %q there and %q here; use the same", host.version, guest.version)
	case guest.tickRate != host.tickRate:
		return fmt.Sprintf("the tick rate is %v there and %v here; use the same", host.tickRate, guest.tickRate)
	case guest.actionsHash != host.actionsHash:
		return fmt.Sprintf("the actions differ; they are [%s] there and [%s] here", host.actions, guest.actions)
	}
	return ""
}

// A status is what the host tells a guest until the guest has it.
type status struct {
	started                    bool
	players, joined, firstSeat int
	hashEvery                  int
	seed                       uint64
	seatedFrom                 int64         // the tick from which the guest's input counts; -1 while it is absent
	patience                   time.Duration // for how long the guest may be away
	longestTrip, prediction    time.Duration
}

func (s *status) append(packet []byte) []byte {
	packet = append(packet, byteOf(s.started), byte(s.players), byte(s.joined), byte(s.firstSeat))
	packet = wire.AppendNumber(wire.Order.AppendUint64(wire.AppendNumber(packet, s.hashEvery), s.seed), s.seatedFrom+1)
	return wire.AppendTime(wire.AppendTime(wire.AppendTime(packet, s.patience), s.longestTrip), s.prediction)
}

func (s *status) read(r *wire.Reader) {
	s.started, s.players, s.joined, s.firstSeat = r.Number(1) == 1, int(r.Number(maxPlayers)), int(r.Number(maxPlayers)), int(r.Number(maxPlayers))
	s.hashEvery, s.seed, s.seatedFrom = int(r.Number(maxHashEvery)), r.Fixed(8), r.Number(maxTick)-1
	s.patience, s.longestTrip, s.prediction = r.Time(), r.Time(), r.Time()
	if s.players == 0 || s.hashEvery == 0 || s.prediction > maxLead {
		r.Fail()
	}
}

func appendArithmetic(packet []byte, a desync.Arithmetic) []byte {
	return wire.AppendChunk(wire.Order.AppendUint64(packet, a.Fingerprint), a.Text, 100)
}

func readArithmetic(r *wire.Reader) desync.Arithmetic {
	return desync.Arithmetic{Fingerprint: r.Fixed(8), Text: string(r.Chunk())}
}

func byteOf(b bool) byte {
	if b {
		return 1
	}
	return 0
}
