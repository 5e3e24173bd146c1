package replay

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/steady-go/steady/input"
)

// Info summarises a replay.
type Info struct {
	Header      Header
	Version     int      // of the format
	Actions     []string // by name
	Presses     []int64  // of each action
	Ticks       int64
	Duration    time.Duration // of game time
	Hashes      int64
	RateChanges int64
	Cut         bool // the file is truncated
}

// Inspect reads a whole replay without running a game. A truncated file is not an
// error.
func Inspect(r io.Reader) (Info, error) {
	d, err := newDecoder(r)
	if err != nil {
		return Info{}, err
	}
	info := Info{Header: d.stored.header(), Version: version, Actions: d.stored.Actions, Presses: make([]int64, len(d.readings))}
	for d.more() {
		before, changed := d.tick, d.changed
		d.next()
		info.Ticks++
		info.Duration += d.tick.Delta
		if before.Dt != 0 && before.Dt != d.tick.Dt {
			info.RateChanges++
		}
		if d.hashed {
			info.Hashes++
		}
		for i := 0; i < len(d.readings) && changed; i++ {
			info.Presses[i] += int64(d.readings[i].Presses)
		}
	}
	info.Cut = errors.Is(d.err, ErrCut)
	if info.Cut {
		return info, nil
	}
	return info, d.failure()
}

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
	DifferentSeed   DifferenceKind = "seed"
	DifferentTiming DifferenceKind = "timing" // a tick's rate or time
	DifferentInput  DifferenceKind = "input"
	DifferentState  DifferenceKind = "state" // after the same input: a desync
	DifferentLength DifferenceKind = "length"
)

// Diff returns where two replays differ, or nil if they are of the same run.
// Metadata and the frame rate do not count. States are compared at the ticks
// that both have hashed. A replay that was cut off ends at the cut.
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
		pairs = append(pairs, pair{name, slices.Index(a.stored.Actions, name), slices.Index(b.stored.Actions, name)})
	}
	reading := func(d *decoder, i int) input.Reading {
		if i < 0 {
			return input.Reading{}
		}
		return d.readings[i]
	}
	for matched := int64(-1); a.more() && b.more(); {
		changed := a.changed || b.changed
		a.next()
		b.next()
		index := a.tick.Index
		if a.tick != b.tick {
			return &Difference{DifferentTiming, index, fmt.Sprintf("tick %d at %.6g Hz ends at %v, and tick %d at %.6g Hz at %v",
				index, 1/a.tick.Dt, a.tick.Time, b.tick.Index, 1/b.tick.Dt, b.tick.Time)}
		}
		for i := 0; i < len(pairs) && changed; i++ {
			if x, y := reading(a, pairs[i].inA), reading(b, pairs[i].inB); x != y {
				return &Difference{DifferentInput, index, fmt.Sprintf("%q is %+v and %+v", pairs[i].name, x, y)}
			}
		}
		if a.hashed && b.hashed {
			if a.hash != b.hash {
				return &Difference{DifferentState, index, fmt.Sprintf("the input is the same, and the hashes are %016x and %016x (%s)", a.hash, b.hash, lastGood(matched))}
			}
			matched = index
		}
	}
	return nil
}
