package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/desync"
)

// A Difference is the first thing in which two replays differ.
type Difference struct {
	Kind   DifferenceKind
	Tick   int64  // the first replay's index; −1 if it is before all ticks
	Detail string // for people, with names quoted
}

// A DifferenceKind says what differs.
type DifferenceKind string

// The kinds of difference.
const (
	DifferentSeed   DifferenceKind = "seed"   // or the saved game that they start from
	DifferentTiming DifferenceKind = "timing" // a tick's rate or time
	DifferentInput  DifferenceKind = "input"
	DifferentState  DifferenceKind = "state" // after the same input: a desync
	DifferentLength DifferenceKind = "length"
)

// Diff returns where two replays differ, or nil if they are of the same run.
// Metadata and the frame rate do not count. States are compared at the ticks
// that both have hashed, in the same way. A replay that was cut off ends at the cut.
func Diff(first, second io.Reader) (*Difference, error) {
	a, err := newDecoder(first)
	if err != nil {
		return nil, fmt.Errorf("the first file: %w", err)
	}
	b, err := newDecoder(second)
	if err != nil {
		return nil, fmt.Errorf("the second file: %w", err)
	}
	if a.stored.Seed != b.stored.Seed {
		return &Difference{DifferentSeed, -1, fmt.Sprintf("the seeds are %d and %d", a.stored.Seed, b.stored.Seed)}, nil
	}
	if !bytes.Equal(a.start, b.start) {
		return &Difference{DifferentSeed, -1, "they start from different saved games"}, nil
	}
	if len(a.present) != len(b.present) {
		return &Difference{DifferentInput, -1, fmt.Sprintf("they have %d and %d players", len(a.present), len(b.present))}, nil
	}
	if difference := diffTicks(a, b); difference != nil {
		return difference, nil
	}
	var ended *Difference
	for i, d := range []*decoder{a, b} {
		which, how := [...]string{"first", "second"}[i], "ends"
		if err := d.failure(); errors.Is(err, ErrCut) {
			how = "is cut off"
		} else if err != nil {
			return nil, fmt.Errorf("the %s file: %w", which, err)
		}
		if !d.more() && (a.more() || b.more()) {
			ended = &Difference{DifferentLength, a.clock.tick.Index, fmt.Sprintf("the %s %s, and the other goes on", which, how)}
		}
	}
	return ended, nil
}

func diffTicks(a, b *decoder) *Difference {
	// Actions are matched by name. One that a file lacks counts as idle.
	type pair struct {
		name     string
		inA, inB int
	}
	var pairs []pair
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.stored.Actions, b.stored.Actions)))) {
		for player := range a.present {
			label := fmt.Sprintf("%q", name)
			if len(a.present) > 1 {
				label += fmt.Sprint(" of player ", player)
			}
			pairs = append(pairs, pair{label, a.slot(player, name), b.slot(player, name)})
		}
	}
	reading := func(d *decoder, i int) input.Reading {
		if i < 0 {
			return input.Reading{}
		}
		return d.readings[i]
	}
	// An order names actions by their numbers, and version 1 has none.
	ordersCompare := slices.Equal(a.stored.Actions, b.stored.Actions) && a.blocks.version == b.blocks.version
	for matched := int64(-1); a.more() && b.more(); {
		changed := a.changed || b.changed
		a.next()
		b.next()
		index := a.tick.Index
		if a.tick != b.tick {
			return &Difference{DifferentTiming, index, fmt.Sprintf("tick %d at %.6g Hz ends at %v, and tick %d at %.6g Hz at %v",
				index, 1/a.tick.Dt, a.tick.Time, b.tick.Index, 1/b.tick.Dt, b.tick.Time)}
		}
		if !slices.Equal(a.present, b.present) {
			return &Difference{DifferentInput, index, fmt.Sprintf("the players who are present are %v and %v", a.present, b.present)}
		}
		for i := 0; i < len(pairs) && changed; i++ {
			if x, y := reading(a, pairs[i].inA), reading(b, pairs[i].inB); x != y {
				return &Difference{DifferentInput, index, fmt.Sprintf("%s is %+v and %+v", pairs[i].name, x, y)}
			}
		}
		if ordersCompare && !slices.EqualFunc(a.orders(), b.orders(), sameOrder) {
			return &Difference{DifferentInput, index, "the presses are the same, but come in another order or with the axes elsewhere"}
		}
		if a.hashed && b.hashed && a.stored.Hash == b.stored.Hash {
			if a.hash != b.hash {
				detail := fmt.Sprintf("the input is the same, and the hashes are %016x and %016x (%s); ", a.hash, b.hash, desync.LastGood(matched))
				return &Difference{DifferentState, index, detail + diffFields(a, b) + cause(a.stored.arithmetic(), b.stored.arithmetic())}
			}
			matched = index
		}
	}
	return nil
}

// orders returns the orders of events that are stored for the last tick.
func (d *decoder) orders() []change {
	return slices.DeleteFunc(slices.Clone(d.changes), func(c change) bool { return c.kind != otherOrder })
}

func sameOrder(a, b change) bool { return a.index == b.index && slices.Equal(a.order, b.order) }

// slot returns the number of a player's action, or −1 if the file has no such action.
func (d *decoder) slot(player int, action string) int {
	i := slices.Index(d.stored.Actions, action)
	if i < 0 {
		return -1
	}
	return player*len(d.stored.Actions) + i
}

// diffFields reads on to where both replays have the world's fields, and names the
// first that differs.
func diffFields(a, b *decoder) string {
	for a.fields == nil || b.fields == nil {
		if !a.more() || !b.more() || a.stored.FieldsEvery <= 0 || b.stored.FieldsEvery <= 0 {
			return ""
		}
		a.next()
		b.next()
	}
	name, inA, inB := desync.FirstDifference(desync.Unpack(a.fields), desync.Unpack(b.fields))
	if name == "" {
		return ""
	}
	return fmt.Sprintf("at tick %d, %s is %s and %s; ", a.tick.Index, printable(name), printable(inA), printable(inB))
}
