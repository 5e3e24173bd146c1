// Package migration is what package invite and a session say to each other besides packets: who the
// host is. A session that is given a connection which is also a [Guide] outlives its host.
package migration

import "time"

// A Coordinator knows which machine is the host. A session calls it with its lock held.
type Coordinator interface {
	// Attach is called once, and returns the link's secret and this machine's identity. While no frames
	// come, as in a hidden tab, backgroundFrame runs one in their place.
	Attach(backgroundFrame func(elapsed time.Duration)) (secret, identity string)
	// Assignment is called before each update, and Tell after it.
	Assignment() Assignment
	SetStatus(Status)
}

// Assignment say what a session is to be.
type Assignment struct {
	Role Role
	// Generation changes whenever the host does, or the place falls vacant.
	Generation int64
	// UnconfirmedFor is for how long a host has had no word that it still is one.
	UnconfirmedFor time.Duration
	// Err ends the session.
	Err error
}

// A Role is a machine's in a match.
type Role uint8

// The parts.
const (
	Unchanged Role = iota // as it is
	Electing              // the host has gone, and the next is being chosen
	Host                  // it is the host
	Guest                 // another machine is
)

// A Status is how a session stands.
type Status struct {
	Generation   int64 // of the orders that it has followed
	Hosts        bool
	HasGuests    bool
	IsOver       bool // the session has nothing more to send
	HasWorld     bool
	Loading      bool // it waits for the host's world
	Connected    bool // with the host
	InBackground bool // the frame was not the game's
	Claim
}

// A Claim is how much of a match a machine has. The one with the most becomes the host, so that
// nothing is undone. It counts only while the orders are to [Wait].
type Claim struct {
	Epoch      uint64 // it grows with each load and each new host
	FinalTicks int64  // the input of so many ticks is final
	Plays      bool
}
