package replayfile

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/desync"
)

// addPlayer takes one player's readings. What the player's state remembers is stored
// too, unless it follows from the tick before.
func (r *Writer[A]) addPlayer(player int, p Input[A], follows bool) {
	in := p.State
	was := r.present[player]
	r.present[player] = in != nil
	if in == nil {
		if was {
			r.other(otherLeave, uint64(player))
		}
		return
	}
	joins := !was || !follows
	if joins {
		r.other(otherJoin, uint64(player))
	}
	if p.Joined {
		r.other(otherNew, uint64(player))
	}
	for _, message := range p.Messages {
		r.other(otherMessage, uint64(player), uint64(len(message)))
		r.block = append(r.block, message...)
	}
	for row := range in.Rows() {
		i, listed := r.index[row.Action]
		if !listed {
			if row.Asked() && r.unlisted == nil {
				r.unlisted = fmt.Errorf("%w: %q; add it to Game.Actions", ErrUnlistedAction, fmt.Sprint(row.Action))
			}
			continue
		}
		slot := player*len(r.index) + i
		r.now[slot] = row.Reading
		if joins && row.Memory != (actions.Memory{}) {
			r.other(otherMemory, uint64(slot), uint64(row.HeldFor), uint64(row.PressAge))
		}
	}
	r.addOrder(player, in.Order())
}

// addOrder stores the order of a player's events, unless it is the plain one.
func (r *Writer[A]) addOrder(player int, order *actions.Order[A]) {
	if len(order.Steps()) == 0 {
		return
	}
	readings := r.now[player*len(r.index):]
	steps, isPlain := r.numberer.Number(order, r.index, func(i int) actions.Reading { return readings[i] })
	if !isPlain {
		r.other(otherOrder, uint64(player))
		r.block = actions.AppendSteps(r.block, steps)
	}
}

func (r *Writer[A]) addReadings() {
	for i, now := range r.now {
		switch last := r.last[i]; now {
		case last.Unchanged():
		case pressed(last):
			r.code(codePress, uint64(i))
		case released(last):
			r.code(codeRelease, uint64(i))
		default:
			r.reading(i, now, last)
		}
	}
	r.last, r.now = r.now, r.last
}

func (r *Writer[A]) reading(action int, now, last actions.Reading) {
	var flags byte
	for bit, set := range [...]bool{now.Released, now.Down, now.Held, now.Moved != 0, now.Axis != last.Axis} {
		if set {
			flags |= 1 << bit
		}
	}
	r.code(codeOther, otherReading)
	r.block = append(binary.AppendUvarint(r.block, uint64(action)), flags)
	r.block = binary.AppendUvarint(r.block, uint64(now.Presses))
	if flags&flagMoved != 0 {
		r.block = le.AppendUint64(r.block, math.Float64bits(now.Moved))
	}
	if flags&flagAxis != 0 {
		r.block = le.AppendUint64(r.block, math.Float64bits(now.Axis))
	}
}

func (r *Writer[A]) addHash() {
	r.sinceHash = 0
	if r.hash.Sum == nil {
		return
	}
	sum, err := r.hash.Sum()
	r.err = cmp.Or(r.err, err)
	r.code(codeOther, otherHash)
	r.block = le.AppendUint64(r.block, sum)
}

func (r *Writer[A]) addFields() {
	r.sinceFields = 0
	if packed := r.packer.Pack(desync.Fields(r.hash.World())); len(packed) <= MaxData {
		r.addData(otherFields, packed)
	}
}

// addData adds bytes of any length, in as many blocks as they need.
func (r *Writer[A]) addData(kind uint64, data []byte) {
	for part := range slices.Chunk(data, maxBlock/2) {
		if len(r.block)+len(part) > blockBytes {
			r.flush()
		}
		r.other(otherPart, uint64(len(part)))
		r.block = append(r.block, part...)
	}
	r.other(kind)
	r.flush()
}

// other adds a code and the varints that follow it.
func (r *Writer[A]) other(kind uint64, numbers ...uint64) {
	r.code(codeOther, kind)
	for _, n := range numbers {
		r.block = binary.AppendUvarint(r.block, n)
	}
}

func (r *Writer[A]) code(kind, argument uint64) {
	r.endRun()
	r.block = binary.AppendUvarint(r.block, argument<<2|kind)
}

func (r *Writer[A]) endRun() {
	if r.run > 0 {
		r.block, r.run = binary.AppendUvarint(r.block, r.run<<2+codeRun), 0
	}
}

func (r *Writer[A]) flush() {
	r.endRun()
	if r.err == nil && len(r.block) > 0 {
		r.err = r.blocks.write(r.block)
	}
	r.block, r.ticks, r.span = r.block[:0], 0, 0
}
