// Package wire holds what the server and its client agree on. Messages are JSON. The
// server sends snapshots. A client sends a shot, or the list of the keys that it holds.
package wire

import (
	"time"

	"github.com/steady-go/steady/interp"
)

// The world's middle is at 0, 0, and its edges join.
const (
	Width  = 640.0
	Height = 400.0
	Radius = 12.0 // of a player
)

// Directions are the keys.
var Directions = []string{"left", "right", "up", "down"}

// Blend blends two places the short way round the world.
var Blend = interp.Wrap2([2]float64{-Width / 2, -Height / 2}, [2]float64{Width / 2, Height / 2})

// A Snapshot is a room at one moment.
type Snapshot struct {
	Tick    int64         `json:"tick"`
	Time    time.Duration `json:"time"` // game time
	You     int           `json:"you"`
	Players []Player      `json:"players"`
}

// A Player is a disc. One that is hit starts again somewhere else.
type Player struct {
	ID     int        `json:"id"`
	Place  [2]float64 `json:"place"`
	Hits   int        `json:"hits"`
	Deaths int        `json:"deaths"`
}

// A Shot is a click on the picture of a game time.
type Shot struct {
	At  time.Duration `json:"at"`
	Aim [2]float64    `json:"aim"`
}
