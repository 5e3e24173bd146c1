package inputs

import (
	"encoding/binary"
	"math"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// The limits of a record's bytes, a game's actions and a message's bytes.
const (
	MaxRecord  = 256
	MaxActions = 128
	MaxMessage = 1024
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
	specialRejoin
	specialJoin
	specialMessage // a part follows: 4 times its length, plus 2 if it is the first and 1 if the last; and its bytes
)

func other(kind, action int) int { return action<<4 | kind<<2 | codeOther }

// The seat changes: the records with which the host changes who is in a seat.
var (
	Leave  = []byte{byte(other(otherSpecial, specialLeave))}
	Return = []byte{byte(other(otherSpecial, specialReturn))} // the input resumes from where it was
	Rejoin = []byte{byte(other(otherSpecial, specialRejoin))} // the same person, whose game has started again
	Join   = []byte{byte(other(otherSpecial, specialJoin))}   // a new person
)

func isSeatChange(record []byte) bool {
	return len(record) == 1 && record[0] >= Leave[0] && record[0] <= Join[0] && record[0]&15 == 15
}

// A Player is what one player does in a tick.
type Player struct {
	Present, Joined bool
	Readings        []actions.Reading   // while the player is absent they are kept, and do not count
	Order           []actions.Step[int] // empty if it is the plain one
	Messages        [][]byte            // which are new, so that a game may keep them

	Joining  bool   // the next tick is the player's first
	Partial  []byte // the parts of a message so far; it is only ever replaced
	checking bool
}

// Set copies from's state into p.
func (p *Player) Set(from *Player) {
	p.Present, p.Joining, p.Partial = from.Present, from.Joining, from.Partial
	copy(p.Readings, from.Readings)
}

// NewChecker returns a player on whom [Log.Read] tries records out.
func NewChecker(count int) Player {
	p := NewPlayer(count)
	p.checking = true
	return p
}

// NewPlayer returns a player who is absent.
func NewPlayer(count int) Player {
	return Player{Readings: make([]actions.Reading, count), Order: make([]actions.Step[int], 0, 8)}
}

// Apply moves on to the next tick, which has a record from a Log.
func (p *Player) Apply(record []byte) {
	for i, last := range p.Readings {
		p.Readings[i] = last.Unchanged()
	}
	p.Order, p.Messages, p.Joined, p.Joining = p.Order[:0], nil, p.Joining, false
	for r := wire.NewReader(record); len(r.Rest()) > 0; {
		p.apply(r.Number(maxCode), &r, true)
	}
	if !p.Present { // a new person who is absent at once is new when they come
		p.Joined, p.Joining = false, p.Joined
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
	case which == specialMessage:
		p.readPart(r)
	case fromHost && which <= specialReturn:
		p.Present = which == specialReturn
	case fromHost && which <= specialJoin:
		p.Present, p.Joined, p.Partial = true, p.Joined || which == specialJoin, nil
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
