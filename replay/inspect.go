package replay

import (
	"errors"
	"io"
	"time"

	"github.com/steady-go/steady"
)

// Info summarises a replay.
type Info struct {
	Header      Header
	Version     int               // of the format
	Actions     []string          // by name
	Presses     []int64           // of each action, by all players
	Arithmetic  steady.Arithmetic // of the program that recorded it; zero in version 1
	FirstTick   int64             // its Index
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
	info := Info{
		Header: d.header(), Version: d.blocks.version, Actions: d.stored.Actions, Presses: make([]int64, len(d.stored.Actions)),
		Arithmetic: d.stored.arithmetic(), FirstTick: d.clock.tick.Index,
	}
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
			info.Presses[i%len(info.Presses)] += int64(d.readings[i].Presses)
		}
	}
	info.Cut = errors.Is(d.err, ErrCut)
	if info.Cut {
		return info, nil
	}
	return info, d.failure()
}
