// Package inputs is a player's input as netplay stores and sends it.
//
// A tick's record is how its input differs from the guess that holds and axes stay as they
// are, and that nothing is pressed or moved. A tick whose input has not come is run with
// an empty record, so a guess was wrong exactly if a record that is not empty comes.
package inputs

import (
	"encoding/binary"
	"math"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// The limits of a record's bytes, and of a game's actions.
const (
	MaxRecord  = 256
	MaxActions = 128
)

// Axes and movements are whole numbers of 1/steps, up to maxSteps of them.
const steps, maxSteps = 256, 1 << 40

// A record is codes: varints whose low two bits are their kind.
const (
	codeRun     = iota // only between records
	codePress          // the rest is the action
	codeRelease        // likewise
	codeOther          // the next two bits are one of those below, and the rest is the action
)

const (
	otherAxis    = iota // a change follows
	otherMoved          // a movement follows
	otherButtons        // presses and three flags follow
	otherSpecial        // in place of the action, one of those below
)

const (
	specialOrder = iota
	specialLeave
	specialReturn
)

func other(kind, action int) int { return action<<4 | kind<<2 | codeOther }

// The records with which the host changes a player's presence.
var (
	Leave  = []byte{byte(other(otherSpecial, specialLeave))}
	Return = []byte{byte(other(otherSpecial, specialReturn))}
)

// A Player is what one player does in a tick.
type Player struct {
	Present  bool
	Readings []actions.Reading
	Order    []actions.Step[int] // empty if it is the plain one
}

// NewPlayer returns a player who is present and idle.
func NewPlayer(count int) Player {
	return Player{Present: true, Readings: make([]actions.Reading, count), Order: make([]actions.Step[int], 0, 8)}
}

// Apply moves on to the next tick, which has a record from a Log.
func (p *Player) Apply(record []byte) {
	for i, last := range p.Readings {
		p.Readings[i] = last.Unchanged()
	}
	p.Order = p.Order[:0]
	for r := wire.NewReader(record); len(r.Rest()) > 0; {
		p.apply(r.Number(maxCode), &r, true)
	}
}

const maxCode = 1 << 20

// apply does what one code says, or fails the reader.
func (p *Player) apply(code int64, r *wire.Reader, fromHost bool) {
	kind, detail, action := code&3, code>>2&3, code>>2
	if kind == codeOther {
		action = code >> 4
	}
	if kind == codeOther && detail == otherSpecial {
		p.applySpecial(action, r, fromHost)
		return
	}
	if action >= int64(len(p.Readings)) {
		r.Fail()
		return
	}
	switch now := &p.Readings[action]; {
	case kind == codePress:
		now.Presses, now.Down, now.Held = 1, true, true
	case kind == codeRelease:
		now.Released, now.Down, now.Held = true, true, false
	case detail == otherAxis:
		now.Axis += readSteps(r)
	case detail == otherMoved:
		now.Moved = readSteps(r)
	default:
		n := r.Number(maxCode)
		now.Presses, now.Released, now.Down, now.Held = int(n>>3), n&1 != 0, n&2 != 0, n&4 != 0
	}
}

func (p *Player) applySpecial(which int64, r *wire.Reader, fromHost bool) {
	switch {
	case which == specialOrder:
		order, rest, ok := actions.ReadSteps(p.Order[:0], r.Rest(), len(p.Readings))
		for _, step := range order {
			ok = ok && math.Abs(step.Axis) <= maxSteps && math.Abs(step.Moved) <= maxSteps
		}
		if !ok {
			r.Fail()
			return
		}
		p.Order = order
		r.Bytes(len(r.Rest()) - len(rest))
	case fromHost && which <= specialReturn:
		p.Present = which == specialReturn
		clear(p.Readings)
	default:
		r.Fail()
	}
}

// readSteps reads a signed number, as binary.AppendVarint writes it.
func readSteps(r *wire.Reader) float64 {
	n := r.Number(4*maxSteps + 1)
	return float64(float64(n>>1^-(n&1)) / steps)
}

func appendSteps(record []byte, value float64) []byte {
	return binary.AppendVarint(record, int64(value*steps))
}

func round(value float64) float64 {
	return float64(min(max(math.Round(value*steps), -maxSteps), maxSteps) / steps)
}
