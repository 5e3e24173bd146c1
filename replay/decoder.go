package replay

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/exact"
)

// A decoder reads a replay tick by tick, knowing actions only by number.
type decoder struct {
	blocks *blockReader
	stored storedHeader `state:"-"`
	start  []byte       `state:"-"` // Header.Start
	err    error        // io.EOF after the end marker

	// The tick last read.
	tick     steady.Tick
	readings []input.Reading
	hash     uint64
	hashed   bool
	present  []bool // of each player
	changes  []change
	steps    []actions.Step[int] // holds the orders of the changes
	fields   []byte              `state:"-"` // packed, if they were stored

	// The next tick. The codes that precede it have been read.
	clock         clock
	coming        []input.Reading
	changed       bool // coming may differ from readings; if not, it has no press or movement
	comingChanges []change
	comingSteps   []actions.Step[int]
	run           uint64

	parts      []byte `state:"-"`
	block      []byte
	blockTicks uint64
}

// A change is a player's joining or leaving, the order of a player's events, or the
// memory of an action.
type change struct {
	kind   uint64
	index  int // of the player, or the action's slot
	memory actions.Memory
	order  []actions.Step[int]
}

func (c *change) joinsOrLeaves() bool { return c.kind == otherJoin || c.kind == otherLeave }

func newDecoder(r io.Reader) (*decoder, error) {
	blocks, err := newBlockReader(r)
	if err != nil {
		return nil, err
	}
	header, err := blocks.read()
	if errors.Is(err, ErrCut) {
		return nil, fmt.Errorf("%w in its header", err)
	}
	if err != nil {
		return nil, err
	}
	d := &decoder{blocks: blocks}
	if json.Unmarshal(header, &d.stored) != nil || d.stored.Players < 0 || d.stored.Players > maxPlayers || d.stored.slots() > maxActions {
		return nil, blocks.damaged("it is not a valid header")
	}
	if _, err := steady.New(d.stored.header().Config); err != nil {
		return nil, blocks.damaged("its configuration is out of range")
	}
	d.readings, d.coming = make([]input.Reading, d.stored.slots()), make([]input.Reading, d.stored.slots())
	d.present = make([]bool, d.stored.players())
	d.present[0] = blocks.version < 2
	d.readAhead()
	d.hashed, d.fields = false, nil
	return d, nil
}

func (d *decoder) header() Header {
	h := d.stored.header()
	h.Start = d.start
	return h
}

// more reports whether there is another tick.
func (d *decoder) more() bool { return d.run > 0 }

// next reads one tick. Call it only if more returns true.
func (d *decoder) next() {
	d.tick, d.hashed, d.fields = d.clock.tick, false, nil
	d.clock.step()
	d.changes, d.comingChanges = d.comingChanges, d.changes[:0]
	d.steps, d.comingSteps = d.comingSteps, d.steps[:0]
	for _, c := range d.changes {
		if c.joinsOrLeaves() {
			d.present[c.index] = c.kind == otherJoin
		}
	}
	if d.changed {
		copy(d.readings, d.coming)
		d.changed = false
		for i, reading := range d.readings {
			d.expect(uint64(i), unchanged(reading))
		}
	}
	d.run--
	if d.clock.tick.Time > exact.Horizon {
		d.fail("its game time overflows")
	}
	d.readAhead()
}

// failure returns why there are no more ticks, or nil at the end marker.
func (d *decoder) failure() error {
	switch {
	case errors.Is(d.err, io.EOF):
		return nil
	case errors.Is(d.err, ErrCut):
		return fmt.Errorf("%w after %v of game time", d.err, d.tick.Time.Round(time.Millisecond))
	}
	return d.err
}

func (d *decoder) readAhead() {
	for d.run == 0 && d.err == nil {
		if len(d.block) > 0 {
			d.readCode()
		} else {
			d.block, d.err = d.blocks.read()
			d.blockTicks = 0
		}
	}
}

func (d *decoder) readCode() {
	code := d.uvarint()
	switch kind, argument := code&3, code>>2; {
	case d.err != nil:
	case kind == codeRun:
		d.run = argument
		d.blockTicks += argument
		if d.blockTicks > maxBlockTicks || d.clock.tick.Dt == 0 {
			d.fail("it has too many ticks, or ticks with no rate")
		}
	case kind == codePress:
		d.expect(argument, pressed(d.last(argument)))
	case kind == codeRelease:
		d.expect(argument, released(d.last(argument)))
	case argument == otherEnd:
		d.err = io.EOF
		if _, err := d.blocks.r.Peek(1); len(d.block) > 0 || err == nil {
			d.fail("there is data after the end marker")
		}
	case argument == otherHash:
		d.hash, d.hashed = d.uint64(), true
	case argument == otherClock:
		tick := steady.Tick{Dt: d.float(), Index: int64(d.uvarint()), Time: time.Duration(d.uvarint()), Delta: time.Duration(d.uvarint())}
		if !d.clock.set(tick) {
			d.fail("a tick is out of range")
		}
	case argument == otherReading:
		d.readReading()
	case d.blocks.version < 2 || argument > otherOrder:
		d.fail("it has an unknown code")
	case argument == otherOrder:
		d.readOrder()
	case argument == otherPart:
		d.readPart()
	case argument == otherStart:
		d.start, d.parts = d.parts, nil
	case argument == otherFields:
		d.fields, d.parts = d.parts, nil
	default:
		d.readChange(argument)
	}
}

func (d *decoder) readPart() {
	size := d.uvarint()
	if size > uint64(len(d.block)) || len(d.parts)+int(size) > maxData {
		d.fail("its data is too long")
		return
	}
	d.parts, d.block = append(d.parts, d.block[:size]...), d.block[size:]
}

func (d *decoder) readChange(kind uint64) {
	index, limit := d.uvarint(), len(d.present)
	var heldFor, age uint64
	if kind == otherMemory {
		heldFor, age, limit = d.uvarint(), d.uvarint(), len(d.readings)
	}
	if index >= uint64(limit) || heldFor > math.MaxInt64 || age > actions.MaxPressAge || len(d.comingChanges) == maxChanges {
		d.fail("a player or an action's memory is out of range")
		return
	}
	d.comingChanges = append(d.comingChanges, change{kind: kind, index: int(index), memory: actions.Memory{HeldFor: time.Duration(heldFor), PressAge: int(age)}})
}

func (d *decoder) readOrder() {
	player := d.uvarint()
	steps, rest, ok := actions.ReadSteps(d.comingSteps, d.block, len(d.stored.Actions))
	if !ok || player >= uint64(len(d.present)) || len(d.comingChanges) == maxChanges {
		d.fail("an order of events is out of range")
		return
	}
	d.comingChanges = append(d.comingChanges, change{kind: otherOrder, index: int(player), order: steps[len(d.comingSteps):]})
	d.block, d.comingSteps = rest, steps
}

func (d *decoder) readReading() {
	action, flags, presses := d.uvarint(), d.uvarint(), d.uvarint()
	r := input.Reading{
		Presses: int(min(presses, math.MaxInt32)), Axis: d.last(action).Axis,
		Released: flags&flagReleased != 0, Down: flags&flagDown != 0, Held: flags&flagHeld != 0,
	}
	if flags&flagMoved != 0 {
		r.Moved = d.float()
	}
	if flags&flagAxis != 0 {
		r.Axis = d.float()
	}
	d.expect(action, r)
}

func (d *decoder) last(action uint64) input.Reading {
	if action >= uint64(len(d.readings)) {
		d.fail("it has an unknown action")
		return input.Reading{}
	}
	return d.readings[action]
}

func (d *decoder) expect(action uint64, r input.Reading) {
	if action < uint64(len(d.coming)) && d.coming[action] != r {
		d.coming[action], d.changed = r, true
	}
}

func (d *decoder) uvarint() uint64 {
	value, n := binary.Uvarint(d.block)
	if n <= 0 {
		d.fail("a number is truncated")
		return 0
	}
	d.block = d.block[n:]
	return value
}

func (d *decoder) uint64() uint64 {
	if len(d.block) < 8 {
		d.fail("a number is truncated")
		return 0
	}
	value := le.Uint64(d.block)
	d.block = d.block[8:]
	return value
}

func (d *decoder) float() float64 {
	x := math.Float64frombits(d.uint64())
	if math.IsNaN(x) {
		d.fail("a number is NaN")
	}
	return x
}

func (d *decoder) fail(why string) {
	d.run = 0
	if !errors.Is(d.err, ErrDamaged) {
		d.err = d.blocks.damaged(why)
	}
}
