package replayfile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/saved"
	"github.com/steady-go/steady/internal/timeline"
)

// A Decoder reads a replay tick by tick, knowing actions only by number. To seek back,
// restore a snapshot of it and call [Decoder.Resume].
type Decoder struct {
	Header Header `state:"-"`
	Start  []byte `state:"-"` // the game's own
	// World is a save that the game resumes from, before the next tick. Whoever loads
	// it sets it to nil.
	World  []byte `state:"-"`
	blocks *blockReader
	err    error // io.EOF after the end marker

	// The tick last read.
	Tick     timeline.Recorded
	Readings []actions.Reading
	Hash     uint64
	Hashed   bool
	Present  []bool // of each player
	Fields   []byte `state:"-"` // packed, if they were stored
	changes  []change
	steps    []actions.Step[int] // holds the orders of the changes

	// The next tick. The codes that precede it have been read.
	clock         clock
	coming        []actions.Reading
	Changed       bool // coming may differ from readings; if not, it has no press or movement
	comingChanges []change
	comingSteps   []actions.Step[int]
	run           uint64

	parts      []byte `state:"-"`
	block      []byte
	blockTicks uint64
}

// A change is a player's joining or leaving, the order of a player's events, the
// memory of an action, or a message.
type change struct {
	kind    uint64
	index   int // of the player, or the action's slot
	memory  actions.Memory
	order   []actions.Step[int]
	message string
}

func (c *change) joinsOrLeaves() bool { return c.kind == otherJoin || c.kind == otherLeave }

// NewDecoder reads the header, and all that comes before the first tick.
func NewDecoder(r io.Reader) (*Decoder, error) {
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
	d := &Decoder{blocks: blocks}
	if json.Unmarshal(header, &d.Header) != nil || d.Header.Players < 0 || d.Header.Players > MaxPlayers || d.Header.slots() > MaxActions {
		return nil, blocks.damaged("it is not a valid header")
	}
	if d.Header.Check() != nil {
		return nil, blocks.damaged("its configuration is out of range")
	}
	d.Readings, d.coming = make([]actions.Reading, d.Header.slots()), make([]actions.Reading, d.Header.slots())
	d.Present = make([]bool, d.Header.players())
	d.Present[0] = blocks.version < 2
	d.readAhead()
	d.Hashed, d.Fields = false, nil
	return d, nil
}

// Version returns the file's format version.
func (d *Decoder) Version() int { return d.blocks.version }

// NextTick returns the tick that comes next.
func (d *Decoder) NextTick() timeline.Recorded { return d.clock.tick }

// IsCut reports whether the file has ended early.
func (d *Decoder) IsCut() bool { return errors.Is(d.err, ErrCut) }

// Resume reads on from where a decoder was when its snapshot was taken. The replay starts at an
// offset in the file.
func (d *Decoder) Resume(file io.ReadSeeker, offset int64) error {
	if _, err := file.Seek(offset+d.blocks.next, io.SeekStart); err != nil {
		return fmt.Errorf("replay: seeking: %w", err)
	}
	d.blocks.r.Reset(file)
	d.World = nil
	return nil
}

// Slot returns the number of a player's action, or −1 if the file has no such action.
func (d *Decoder) Slot(player int, action string) int {
	i := slices.Index(d.Header.Actions, action)
	if i < 0 {
		return -1
	}
	return player*len(d.Header.Actions) + i
}

// SameOrders reports whether the events of two decoders' last ticks came in the same order.
func (d *Decoder) SameOrders(other *Decoder) bool {
	return slices.EqualFunc(d.changesOf(otherOrder), other.changesOf(otherOrder), sameChange)
}

// SameMessages reports whether two decoders' last ticks had the same messages and new people.
func (d *Decoder) SameMessages(other *Decoder) bool {
	return slices.EqualFunc(d.changesOf(otherMessage), other.changesOf(otherMessage), sameChange) &&
		(d.Version() < 3 || other.Version() < 3 || slices.EqualFunc(d.changesOf(otherNew), other.changesOf(otherNew), sameChange))
}

func (d *Decoder) changesOf(kind uint64) []change {
	return slices.DeleteFunc(slices.Clone(d.changes), func(c change) bool { return c.kind != kind })
}

func sameChange(a, b change) bool {
	return a.index == b.index && a.message == b.message && slices.Equal(a.order, b.order)
}

// More reports whether there is another tick.
func (d *Decoder) More() bool { return d.run > 0 }

// Next reads one tick. Call it only if More returns true.
func (d *Decoder) Next() {
	d.Tick, d.Hashed, d.Fields, d.World = d.clock.tick, false, nil, nil
	d.clock.step()
	d.changes, d.comingChanges = d.comingChanges, d.changes[:0]
	d.steps, d.comingSteps = d.comingSteps, d.steps[:0]
	for _, c := range d.changes {
		if c.joinsOrLeaves() {
			d.Present[c.index] = c.kind == otherJoin
		}
	}
	if d.Changed {
		copy(d.Readings, d.coming)
		d.Changed = false
		for i, reading := range d.Readings {
			d.expect(uint64(i), reading.Unchanged())
		}
	}
	d.run--
	if d.clock.tick.Time > exact.Horizon {
		d.fail("its game time overflows")
	}
	d.readAhead()
}

// Failure returns why there are no more ticks, or nil at the end marker.
func (d *Decoder) Failure() error {
	switch {
	case errors.Is(d.err, io.EOF):
		return nil
	case errors.Is(d.err, ErrCut):
		return fmt.Errorf("%w after %v of game time", d.err, d.Tick.Time.Round(time.Millisecond))
	}
	return d.err
}

func (d *Decoder) readAhead() {
	for d.run == 0 && d.err == nil {
		if len(d.block) > 0 {
			d.readCode()
		} else {
			d.block, d.err = d.blocks.read()
			d.blockTicks = 0
		}
	}
}

func (d *Decoder) readCode() {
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
		d.Hash, d.Hashed = d.uint64(), true
	case argument == otherClock:
		tick := timeline.Recorded{Dt: d.float(), Index: int64(d.uvarint()), Time: time.Duration(d.uvarint()), Delta: time.Duration(d.uvarint())}
		if !d.clock.set(tick) {
			d.fail("a tick is out of range")
		}
	case argument == otherReading:
		d.readReading()
	case d.blocks.version < 2 || d.blocks.version < 3 && argument > otherOrder || argument > otherMessage:
		d.fail("it has an unknown code")
	case argument == otherOrder:
		d.readOrder()
	case argument == otherPart:
		d.readPart()
	case argument == otherStart:
		d.Start, d.parts = d.parts, nil
	case argument == otherWorld:
		d.World, d.parts = d.parts, nil
	case argument == otherMessage:
		d.readMessage()
	case argument == otherFields:
		d.Fields, d.parts = d.parts, nil
	default:
		d.readChange(argument)
	}
}

func (d *Decoder) readPart() {
	size := d.uvarint()
	if size > uint64(len(d.block)) || len(d.parts)+int(size) > maxWorld {
		d.fail("its data is too long")
		return
	}
	d.parts, d.block = append(d.parts, d.block[:size]...), d.block[size:]
}

func (d *Decoder) readChange(kind uint64) {
	index, limit := d.uvarint(), len(d.Present)
	var heldFor, age uint64
	if kind == otherMemory {
		heldFor, age, limit = d.uvarint(), d.uvarint(), len(d.Readings)
	}
	if index >= uint64(limit) || heldFor > math.MaxInt64 || age > actions.MaxPressAge || len(d.comingChanges) >= maxChanges+maxMessages {
		d.fail("a player or an action's memory is out of range")
		return
	}
	d.comingChanges = append(d.comingChanges, change{kind: kind, index: int(index), memory: actions.Memory{HeldFor: time.Duration(heldFor), PressAge: int(age)}})
}

func (d *Decoder) readMessage() {
	player, size := d.uvarint(), d.uvarint()
	if player >= uint64(len(d.Present)) || size > uint64(min(len(d.block), MaxMessage)) || len(d.comingChanges) >= maxChanges+maxMessages {
		d.fail("a message is out of range")
		return
	}
	d.comingChanges = append(d.comingChanges, change{kind: otherMessage, index: int(player), message: string(d.block[:size])})
	d.block = d.block[size:]
}

func (d *Decoder) readOrder() {
	player := d.uvarint()
	steps, rest, ok := actions.ReadSteps(d.comingSteps, d.block, len(d.Header.Actions))
	if !ok || player >= uint64(len(d.Present)) || len(d.comingChanges) >= maxChanges+maxMessages {
		d.fail("an order of events is out of range")
		return
	}
	d.comingChanges = append(d.comingChanges, change{kind: otherOrder, index: int(player), order: steps[len(d.comingSteps):]})
	d.block, d.comingSteps = rest, steps
}

func (d *Decoder) readReading() {
	action, flags, presses := d.uvarint(), d.uvarint(), d.uvarint()
	r := actions.Reading{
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

func (d *Decoder) last(action uint64) actions.Reading {
	if action >= uint64(len(d.Readings)) {
		d.fail("it has an unknown action")
		return actions.Reading{}
	}
	return d.Readings[action]
}

func (d *Decoder) expect(action uint64, r actions.Reading) {
	if action < uint64(len(d.coming)) && d.coming[action] != r {
		d.coming[action], d.Changed = r, true
	}
}

func (d *Decoder) uvarint() uint64 {
	value, n := binary.Uvarint(d.block)
	if n <= 0 {
		d.fail("a number is truncated")
		return 0
	}
	d.block = d.block[n:]
	return value
}

func (d *Decoder) uint64() uint64 {
	if len(d.block) < 8 {
		d.fail("a number is truncated")
		return 0
	}
	value := le.Uint64(d.block)
	d.block = d.block[8:]
	return value
}

func (d *Decoder) float() float64 {
	x := math.Float64frombits(d.uint64())
	if math.IsNaN(x) {
		d.fail("a number is NaN")
	}
	return x
}

func (d *Decoder) fail(why string) {
	d.run = 0
	if !errors.Is(d.err, saved.ErrDamaged) {
		d.err = d.blocks.damaged(why)
	}
}
