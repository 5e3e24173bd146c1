package replay

import (
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/exact"
)

const (
	maxActions    = 1024
	maxBlockTicks = 4096
)

// A block is a series of codes. Each is a varint whose low two bits are its
// kind, and whose other bits are its argument.
const (
	codeRun     = iota // the argument is a number of ticks that pass
	codePress          // this action goes down in the next tick
	codeRelease        // this action comes up in the next tick
	codeOther          // the argument is one of those below
)

const (
	otherEnd = iota
	otherHash
	otherClock
	otherReading
)

// The flags of otherReading.
const (
	flagReleased = 1 << iota
	flagDown
	flagHeld
	flagMoved
	flagAxis
)

// storedHeader is the JSON in the first block.
type storedHeader struct {
	TickRate    float64           `json:"tick_rate"`
	FrameRate   float64           `json:"frame_rate,omitempty"`
	MaxDelta    time.Duration     `json:"max_delta_ns,omitempty"`
	MaxTicks    int               `json:"max_ticks,omitempty"`
	Smooth      bool              `json:"smooth,omitempty"`
	RefreshRate float64           `json:"refresh_rate,omitempty"`
	NoSpin      bool              `json:"no_spin,omitempty"`
	Seed        uint64            `json:"seed"`
	HashEvery   int               `json:"hash_every"`
	Meta        map[string]string `json:"meta,omitempty"`
	Actions     []string          `json:"actions"`
}

func store(h Header, actions []string) storedHeader {
	c := h.Config
	return storedHeader{
		c.TickRate, c.FrameRate, c.MaxDelta, c.MaxTicks, c.Smooth, c.RefreshRate, c.NoSpin,
		h.Seed, h.HashEvery, h.Meta, actions,
	}
}

func (s *storedHeader) header() Header {
	return Header{Seed: s.Seed, HashEvery: s.HashEvery, Meta: s.Meta, Config: steady.Config{
		TickRate: s.TickRate, FrameRate: s.FrameRate, MaxDelta: s.MaxDelta, MaxTicks: s.MaxTicks,
		Smooth: s.Smooth, RefreshRate: s.RefreshRate, NoSpin: s.NoSpin,
	}}
}

// Only differences from a prediction are stored. The prediction is that each action
// stays as it is, and that each tick follows the last at the same rate.

func unchanged(last input.Reading) input.Reading {
	return input.Reading{Down: last.Held, Held: last.Held, Axis: last.Axis}
}

func pressed(last input.Reading) input.Reading {
	return input.Reading{Presses: 1, Down: true, Held: true, Axis: last.Axis}
}

func released(last input.Reading) input.Reading {
	return input.Reading{Released: true, Down: true, Axis: last.Axis}
}

// A clock predicts the next tick, except for its Real field.
type clock struct {
	tick    steady.Tick // the next tick; its Dt is 0 until it is set
	cadence exact.Cadence
}

// set makes tick the next tick, and reports whether a loop could have produced it. The
// sub-nanosecond part of its Time is unknown and is taken as 0. That never
// overestimates, so the prediction is exact after a few more corrections.
func (c *clock) set(tick steady.Tick) bool {
	if !(tick.Dt >= 1.0/exact.MaxRate && tick.Dt <= 1/exact.MinRate) ||
		tick.Index < 0 || tick.Delta <= 0 || tick.Time < tick.Delta || tick.Time > exact.Horizon {
		return false
	}
	c.tick, c.cadence = tick, exact.NewCadence(rateOf(tick.Dt), tick.Time)
	return true
}

func (c *clock) step() {
	c.tick.Index++
	c.tick.Delta, c.tick.Time = c.cadence.Next-c.cadence.Last, c.cadence.Next
	c.cadence.Step()
}

func rateOf(dt float64) float64 { return min(max(1/dt, exact.MinRate), exact.MaxRate) }
