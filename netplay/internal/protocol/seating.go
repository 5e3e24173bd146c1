package protocol

import (
	"math/rand/v2"

	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// A machineID is the first half of a machine's public key.
type machineID [16]byte

func idOf(key wire.Key) machineID { return machineID(key[:len(machineID{})]) }

// nextEpoch returns a new epoch ID: the last one's counter plus 1 in the high 32 bits, and random low bits.
// Machines in one epoch agree on all the input that both have.
func nextEpoch(last uint64) uint64 { return (last>>32+1)<<32 | uint64(rand.Uint32()) }

// A seating is the part of the roster that every guest receives, so that any can take over.
type seating struct {
	seats  [ticks.MaxSeats]seatInfo
	banned [8]machineID // the latest
}

// A seatInfo is who last played in a seat.
type seatInfo struct {
	occupant machineID
	seatedAt int64 // the tick after the seat change that seated them
	players  int   // in the first seat of a machine that still has its seats, how many those are
	seated   bool  // this run of its game has played
	isHost   bool
}

func (h *Host) seating() (s seating) {
	for seat := range h.seats {
		p := seatInfo{occupant: h.lastOccupant[seat], seatedAt: h.seatedAt[seat]}
		switch m := h.owner(seat); {
		case h.isLocal(seat):
			p.occupant, p.seated, p.isHost = h.self(), true, true
			if seat == h.firstLocal && h.state != closing {
				p.players = h.locals
			}
		case m != nil && m.id == p.occupant && seat == m.firstSeat:
			p.players, p.seated = m.players, m.presence != notYet
		}
		s.seats[seat] = p
	}
	for i, b := range h.banned[max(len(h.banned)-len(s.banned), 0):] {
		s.banned[i] = b.id
	}
	return s
}

const (
	flagUsed = 16 << iota // the low bits are its players
	flagSeated
	flagIsHost
)

func flagIf(set bool, flag byte) byte {
	if set {
		return flag
	}
	return 0
}

func (s *seating) append(packet []byte, seats int) []byte {
	for _, p := range s.seats[:seats] {
		used := p.occupant != machineID{}
		packet = append(packet, byte(p.players)|flagIf(used, flagUsed)|flagIf(p.seated, flagSeated)|flagIf(p.isHost, flagIsHost))
		if used {
			packet = wire.AppendNumber(append(packet, p.occupant[:]...), p.seatedAt)
		}
	}
	count := 0
	for count < len(s.banned) && s.banned[count] != (machineID{}) {
		count++
	}
	packet = append(packet, byte(count))
	for _, n := range s.banned[:count] {
		packet = append(packet, n[:]...)
	}
	return packet
}

func (s *seating) read(r *wire.Reader, seats int) {
	for seat := range seats {
		flags, p := r.Fixed(1), &s.seats[seat]
		p.players, p.seated, p.isHost = int(flags%flagUsed), flags&flagSeated != 0, flags&flagIsHost != 0
		if flags&flagUsed != 0 {
			copy(p.occupant[:], r.Bytes(len(p.occupant)))
			p.seatedAt = r.Number(ticks.Max)
		}
		if seat+p.players > seats {
			r.Fail()
		}
	}
	for i := range r.Number(int64(len(s.banned))) {
		copy(s.banned[i][:], r.Bytes(len(machineID{})))
	}
}
