package replay

import (
	"io"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/replayfile"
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
	Worlds      int64 // how often it resumes from a saved world
	Cut         bool  // the file is truncated
}

// Inspect reads a whole replay without running a game. A truncated file is not an
// error.
func Inspect(r io.Reader) (Info, error) {
	d, err := replayfile.NewDecoder(r)
	if err != nil {
		return Info{}, err
	}
	info := Info{
		Header: headerOf(d), Version: d.Version(), Actions: d.Header.Actions, Presses: make([]int64, len(d.Header.Actions)),
		Arithmetic: steady.Arithmetic(d.Header.Arithmetic()), FirstTick: d.NextTick().Index,
	}
	for d.More() || d.World != nil {
		if d.World != nil {
			info.Worlds, d.World = info.Worlds+1, nil
			continue
		}
		before, changed := d.Tick, d.Changed
		d.Next()
		info.Ticks++
		info.Duration += d.Tick.Delta
		if before.Dt != 0 && before.Dt != d.Tick.Dt {
			info.RateChanges++
		}
		if d.Hashed {
			info.Hashes++
		}
		for i := 0; i < len(d.Readings) && changed; i++ {
			info.Presses[i%len(info.Presses)] += int64(d.Readings[i].Presses)
		}
	}
	info.Cut = d.IsCut()
	if info.Cut {
		return info, nil
	}
	return info, d.Failure()
}
