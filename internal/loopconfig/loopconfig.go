// Package loopconfig has the settings of a loop and their ranges, for the loop itself and for the
// replays that store them.
package loopconfig

import (
	"fmt"
	"time"

	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/internal/exact"
)

// A Config is a steady.Config with no clock. Its tags are the keys in a replay's header.
type Config struct {
	TickRate    float64       `json:"tick_rate"`
	FrameRate   float64       `json:"frame_rate,omitempty"`
	MaxDelta    time.Duration `json:"max_delta_ns,omitempty"`
	MaxTicks    int           `json:"max_ticks,omitempty"`
	Smooth      bool          `json:"smooth,omitempty"`
	RefreshRate float64       `json:"refresh_rate,omitempty"`
	NoSpin      bool          `json:"no_spin,omitempty"`
}

// noCap is steady.NoCap.
const noCap time.Duration = -1

// RangeError returns the error with which a loop refuses a value.
func RangeError(name, value, allowed string) error {
	return bounds.Errorf("steady: %s is %s; it must be %s", name, value, allowed)
}

// Check returns the first setting that is out of range. The TickRate must have been filled in.
func (c Config) Check() error {
	if err := CheckRate("TickRate", c.TickRate); err != nil {
		return err
	}
	if err := CheckMaxDelta(c.MaxDelta); err != nil {
		return err
	}
	if c.MaxTicks < 0 {
		return RangeError("MaxTicks", fmt.Sprint(c.MaxTicks), "at least 1, or 0 for no limit")
	}
	if c.RefreshRate != 0 && !(c.RefreshRate >= 20 && c.RefreshRate <= 1000) {
		return RangeError("RefreshRate", fmt.Sprint(c.RefreshRate), "from 20 to 1000, or 0 for no hint")
	}
	return CheckFrameRate(c.FrameRate)
}

// IsRate reports whether ticks or frames can come at a rate.
func IsRate(rate float64) bool { return rate >= exact.MinRate && rate <= exact.MaxRate }

// CheckRate checks the rate of some ticks.
func CheckRate(name string, rate float64) error {
	if !IsRate(rate) {
		return RangeError(name, fmt.Sprint(rate), "from 0.001 to 100000")
	}
	return nil
}

// CheckFrameRate checks a frame limit.
func CheckFrameRate(rate float64) error {
	if rate != 0 && !IsRate(rate) {
		return RangeError("FrameRate", fmt.Sprint(rate), "from 0.001 to 100000, or 0 for no limit")
	}
	return nil
}

// CheckMaxDelta checks a cap.
func CheckMaxDelta(d time.Duration) error {
	// A cap of nanoseconds is a number of milliseconds with the unit left out.
	if d < time.Microsecond && d != 0 && d != noCap {
		return RangeError("MaxDelta", d.String(), "at least 1µs, or 0 for 250ms, or steady.NoCap")
	}
	return nil
}
