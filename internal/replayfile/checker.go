package replayfile

import (
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/internal/fingerprint"
)

// A Checker compares a game with a replay's hashes.
type Checker struct {
	Hashing
	Desync *desync.Error
	// Stopped says that there is no more to learn about the desync. Until then the game should
	// play on, to where the replay has the world's fields.
	Stopped bool
	Err     error // of the hash itself
}

// NewChecker returns a checker of a file; see [NewHashing].
func NewChecker(d *Decoder, world func() any, own func() uint64) (*Checker, error) {
	hashing, err := hashingOf(d.Header.Hash, d.Version(), world, own)
	return &Checker{Hashing: hashing}, err
}

// Hash hashes the game. If it cannot, the checker stops.
func (c *Checker) Hash() uint64 {
	sum, err := c.Sum()
	if err != nil {
		c.Err, c.Stopped = err, true
	}
	return sum
}

// Check is called when the game has run the decoder's last tick. It keeps the last tick that matched.
func (c *Checker) Check(d *Decoder, lastGood *int64) {
	if d.Hashed && c.Sum != nil && c.Desync == nil {
		got := c.Hash()
		if got == d.Hash || c.Err != nil {
			*lastGood = d.Tick.Index
			return
		}
		c.Desync = &desync.Error{Tick: d.Tick.Index, LastGood: *lastGood, Other: "the recording", Cause: desync.Cause(desync.Of(d.Header.Arithmetic()), desync.Of(fingerprint.This()))}
		c.Stopped = c.World == nil || d.Header.FieldsEvery <= 0
		if c.Stopped {
			c.Desync.Cause += "; a replay that is recorded with Header.FieldsEvery names the field"
		}
	}
	if e := c.Desync; e != nil && !c.Stopped && d.Fields != nil {
		e.Field, e.Want, e.Got = desync.FirstDifference(desync.Unpack(d.Fields), desync.Fields(c.World()))
		e.FieldTick, c.Stopped = d.Tick.Index, true
	}
	c.Stopped = c.Stopped || c.Desync != nil && d.World != nil // a load would hide it
}
