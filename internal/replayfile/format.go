package replayfile

import (
	"errors"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/fingerprint"
	"github.com/steady-go/steady/internal/loopconfig"
	"github.com/steady-go/steady/internal/timeline"
)

// Package replay exports these.
var (
	ErrNotReplay = errors.New("replay: this is not a steady replay")
	ErrCut       = errors.New("replay: the recording was cut off")

	ErrUnlistedAction = errors.New("replay: a tick read an action that is not recorded")
)

// The limits of a file.
const (
	MaxActions    = 1024
	maxBlockTicks = 4096
	MaxPlayers    = 64
	maxChanges    = MaxActions + 2*MaxPlayers // in one tick
	MaxData       = 16 << 20
	maxWorld      = 257 << 20
	MaxMessage    = 1024 // bytes
	maxMessages   = 4096 // in one tick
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

	// These are from version 2 on.
	otherJoin   // a player is present from the next tick, with no memory of input
	otherLeave  // a player is absent from the next tick
	otherMemory // how long an action has been held, and the age of its press, in the next tick
	otherPart   // some bytes of the next otherStart or otherFields
	otherStart  // the parts were Header.Start
	otherFields // the parts were the world's fields after the last tick
	otherOrder  // the order of a player's events in the next tick

	// These are from version 3 on.
	otherWorld   // the parts were a saved world, which the game resumes from
	otherNew     // a player is a new person in the next tick
	otherMessage // a player has a message in the next tick
)

// The flags of otherReading.
const (
	flagReleased = 1 << iota
	flagDown
	flagHeld
	flagMoved
	flagAxis
)

// Header is the JSON in the first block.
type Header struct {
	loopconfig.Config
	Seed      uint64            `json:"seed"`
	HashEvery int               `json:"hash_every"`
	Meta      map[string]string `json:"meta,omitempty"`
	Actions   []string          `json:"actions"`

	// These are from version 2 on.
	FieldsEvery int    `json:"fields_every,omitempty"`
	Players     int    `json:"players,omitempty"`
	Processor   string `json:"processor"`
	GoVersion   string `json:"go"`
	Fingerprint uint64 `json:"arithmetic"`
	Portable    bool   `json:"portable"`

	// These are from version 3 on.
	Hash string `json:"hash,omitempty"`
}

func (s *Header) players() int { return max(s.Players, 1) }

// slots returns how many actions there are for all players. Player p's action a is
// numbered p·len(Actions) + a.
func (s *Header) slots() int { return s.players() * len(s.Actions) }

// Arithmetic returns the arithmetic of the program that recorded the file.
func (s *Header) Arithmetic() fingerprint.Arithmetic {
	return fingerprint.Arithmetic{Fingerprint: s.Fingerprint, Portable: s.Portable, Processor: s.Processor, GoVersion: s.GoVersion}
}

// Only differences from a prediction are stored. The prediction is that each action
// stays as it is, and that each tick follows the last at the same rate.

func pressed(last actions.Reading) actions.Reading {
	return actions.Reading{Presses: 1, Down: true, Held: true, Axis: last.Axis}
}

func released(last actions.Reading) actions.Reading {
	return actions.Reading{Released: true, Down: true, Axis: last.Axis}
}

// A clock predicts the next tick, except for its Real field.
type clock struct {
	tick    timeline.Recorded // the next tick; its Dt is 0 until it is set
	cadence exact.Cadence
}

// set makes tick the next tick, and reports whether a loop could have produced it. The
// sub-nanosecond part of its Time is unknown and is taken as 0. That never
// overestimates, so the prediction is exact after a few more corrections.
func (c *clock) set(tick timeline.Recorded) bool {
	if !tick.Tick().Valid() {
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
