package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/internal/replayfile"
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

// Diff returns where two replays differ, or nil if they record the same run.
// Metadata and the frame rate do not count. States are compared at the ticks
// that both have hashed, in the same way. A replay that was cut off ends at the cut.
func Diff(first, second io.Reader) (*Difference, error) {
	a, err := replayfile.NewDecoder(first)
	if err != nil {
		return nil, fmt.Errorf("the first file: %w", err)
	}
	b, err := replayfile.NewDecoder(second)
	if err != nil {
		return nil, fmt.Errorf("the second file: %w", err)
	}
	if a.Header.Seed != b.Header.Seed {
		return &Difference{DifferentSeed, -1, fmt.Sprintf("the seeds are %d and %d", a.Header.Seed, b.Header.Seed)}, nil
	}
	if !bytes.Equal(a.Start, b.Start) {
		return &Difference{DifferentSeed, -1, "they start from different saved games"}, nil
	}
	if len(a.Present) != len(b.Present) {
		return &Difference{DifferentInput, -1, fmt.Sprintf("they have %d and %d players", len(a.Present), len(b.Present))}, nil
	}
	if difference := diffTicks(a, b); difference != nil {
		return difference, nil
	}
	var ended *Difference
	for i, d := range []*replayfile.Decoder{a, b} {
		which, how := [...]string{"first", "second"}[i], "ends"
		if err := d.Failure(); errors.Is(err, ErrCut) {
			how = "is cut off"
		} else if err != nil {
			return nil, fmt.Errorf("the %s file: %w", which, err)
		}
		if !d.More() && (a.More() || b.More()) {
			ended = &Difference{DifferentLength, a.NextTick().Index, fmt.Sprintf("the %s %s, and the other continues", which, how)}
		}
	}
	return ended, nil
}

func diffTicks(a, b *replayfile.Decoder) *Difference {
	// Actions are matched by name. One that a file lacks counts as idle.
	type pair struct {
		name     string
		inA, inB int
	}
	var pairs []pair
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Header.Actions, b.Header.Actions)))) {
		for player := range a.Present {
			label := fmt.Sprintf("%q", name)
			if len(a.Present) > 1 {
				label += fmt.Sprint(" of player ", player)
			}
			pairs = append(pairs, pair{label, a.Slot(player, name), b.Slot(player, name)})
		}
	}
	reading := func(d *replayfile.Decoder, i int) actions.Reading {
		if i < 0 {
			return actions.Reading{}
		}
		return d.Readings[i]
	}
	// An order names actions by their numbers, and version 1 has none.
	ordersCompare := slices.Equal(a.Header.Actions, b.Header.Actions) && (a.Version() > 1) == (b.Version() > 1)
	for matched := int64(-1); a.More() && b.More(); {
		if !bytes.Equal(a.World, b.World) {
			return &Difference{DifferentSeed, a.NextTick().Index, "they resume from different saved games"}
		}
		changed := a.Changed || b.Changed
		a.Next()
		b.Next()
		index := a.Tick.Index
		if a.Tick != b.Tick {
			return &Difference{DifferentTiming, index, fmt.Sprintf("tick %d at %.6g Hz ends at %v, and tick %d at %.6g Hz at %v",
				index, 1/a.Tick.Dt, a.Tick.Time, b.Tick.Index, 1/b.Tick.Dt, b.Tick.Time)}
		}
		if !slices.Equal(a.Present, b.Present) {
			return &Difference{DifferentInput, index, fmt.Sprintf("the players who are present are %v and %v", a.Present, b.Present)}
		}
		for i := 0; i < len(pairs) && changed; i++ {
			if x, y := reading(a, pairs[i].inA), reading(b, pairs[i].inB); x != y {
				return &Difference{DifferentInput, index, fmt.Sprintf("%s is %+v and %+v", pairs[i].name, x, y)}
			}
		}
		if !a.SameMessages(b) {
			return &Difference{DifferentInput, index, "the messages, or the people who join, are not the same"}
		}
		if ordersCompare && !a.SameOrders(b) {
			return &Difference{DifferentInput, index, "the presses are the same, but come in another order or with the axes elsewhere"}
		}
		if a.Hashed && b.Hashed && a.Header.Hash == b.Header.Hash {
			if a.Hash != b.Hash {
				detail := fmt.Sprintf("the input is the same, and the hashes are %016x and %016x (%s); ", a.Hash, b.Hash, desync.LastGood(matched))
				return &Difference{DifferentState, index, detail + diffFields(a, b) + desync.Cause(desync.Of(a.Header.Arithmetic()), desync.Of(b.Header.Arithmetic()))}
			}
			matched = index
		}
	}
	return nil
}

// diffFields reads on to where both replays have the world's fields, and names the
// first that differs.
func diffFields(a, b *replayfile.Decoder) string {
	for a.Fields == nil || b.Fields == nil {
		if !a.More() || !b.More() || a.Header.FieldsEvery <= 0 || b.Header.FieldsEvery <= 0 {
			return ""
		}
		a.Next()
		b.Next()
	}
	name, inA, inB := desync.FirstDifference(desync.Unpack(a.Fields), desync.Unpack(b.Fields))
	if name == "" {
		return ""
	}
	return fmt.Sprintf("at tick %d, %s is %s and %s; ", a.Tick.Index, name, inA, inB)
}
