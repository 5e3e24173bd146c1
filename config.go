package steady

import (
	"cmp"
	"math"
	"time"

	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/internal/loopconfig"
)

// NoCap as [Config.MaxDelta] passes every frame's time to the game in full. A loop
// with no cap and no [Config.MaxTicks] cannot recover from ticks that cost more
// than they simulate.
const NoCap time.Duration = -1

const (
	defaultTickRate = 60
	defaultMaxDelta = 250 * time.Millisecond
	maxScale        = 1000
)

// Config describes a [Loop]. The zero value works.
type Config struct {
	// TickRate is the number of ticks in a second of game time, from 0.001 to
	// 100000. 0 means 60, the rate of most screens.
	TickRate float64

	// FrameRate limits the frames of [Loop.Frames] and [Loop.Next], from 0.001
	// to 100000 a second. 0 means no limit: vsync or the engine sets the pace.
	//
	// Deadlines are absolute: a wake-up that is up to 50 ms late shortens the next
	// waits, so the average rate holds on a coarse timer. After a stall, or a frame
	// whose own work overran, they start afresh, because rushed frames would be a
	// second stutter.
	FrameRate float64

	// MaxDelta is the cap: the most real time that one frame passes to the game, at least 1 µs.
	// 0 means 250 ms, which keeps full speed down to 4 fps and yet hides a
	// breakpoint or a laptop's sleep. A wait that the loop chose, under a low
	// FrameRate, is never dropped. See also [NoCap].
	MaxDelta time.Duration

	// Smooth takes the measuring noise out of vsynced frames. The loop finds
	// the display's interval and hands out whole multiples of it, keeping the
	// leftover, so game time stays within two intervals of real time. Stalls,
	// and frames that are not vsynced, pass as they are. Real and RealDt are
	// never smoothed.
	//
	// Without it, motion by the measured delta judders, and 60 Hz ticks on a 60 Hz
	// screen run 0 or 2 times in some frames. It follows a move to another monitor.
	// Input may reach its tick one frame later.
	Smooth bool

	// RefreshRate is a hint for Smooth, from 20 to 1000 a second, which saves
	// it a dozen frames of searching. A wrong one is soon dropped. 0 means none.
	RefreshRate float64

	// MaxTicks limits the main ticks in one frame; real time that would need
	// more is dropped. It keeps an overloaded game's frames shorter than the
	// cap alone does. 0 means no limit.
	MaxTicks int

	// NoSpin makes the frame limiter only sleep, and not spin for the last
	// fraction of a millisecond. Frames are less even and the battery lasts
	// longer.
	NoSpin bool

	// Clock is the source of real time. nil means [SystemClock].
	Clock Clock
}

// ErrOutOfRange matches, with [errors.Is], every error of steady's packages that refuses
// a rate, a scale or a limit.
var ErrOutOfRange = bounds.ErrOutOfRange

func (c *Config) check() error {
	return loopconfig.Config{
		TickRate: cmp.Or(c.TickRate, defaultTickRate), FrameRate: c.FrameRate, MaxDelta: c.MaxDelta, MaxTicks: c.MaxTicks, RefreshRate: c.RefreshRate,
	}.Check()
}

// capOf returns the cap that a MaxDelta stands for.
func capOf(maxDelta time.Duration) time.Duration {
	if maxDelta == NoCap {
		return math.MaxInt64
	}
	return cmp.Or(maxDelta, defaultMaxDelta)
}
