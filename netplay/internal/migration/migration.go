// Package migration is the interface through which package invite tells a session who the host is. If a
// session's connection is also a [Coordinator], the match continues after its host has left.
package migration

import "time"

// A Coordinator knows which machine is the host. A session calls it with its lock held.
type Coordinator interface {
	// Attach is called once, and returns the link's secret and this machine's identity. While no frames
	// come, as in a hidden tab, backgroundFrame runs one in their place.
	Attach(backgroundFrame func(elapsed time.Duration)) (secret, identity string)
	// Assignment is called before each update, and SetStatus after it.
	Assignment() Assignment
	SetStatus(Status)
}

// An Assignment says what role a session is to take.
type Assignment struct {
	Role Role
	// Generation changes whenever the host does, and when an election starts.
	Generation int64
	// UnconfirmedFor is how long a host has gone without confirmation that it is still the host.
	UnconfirmedFor time.Duration
	// Err ends the session.
	Err error
}

// A Role says whether a machine is to be host or guest.
type Role uint8

// The roles.
const (
	Unchanged Role = iota // keep the current role
	Electing              // the host has gone, and the next is being chosen
	Host                  // this machine is the host
	Guest                 // another machine is the host
)

// A Status is the state of a session after an update.
type Status struct {
	Generation   int64 // of the last assignment that it applied
	Hosts        bool
	HasGuests    bool
	IsOver       bool // the session has nothing more to send
	HasWorld     bool
	Loading      bool // it waits for the host's world
	Connected    bool // to the host
	InBackground bool // the update came from backgroundFrame
	// HostSilentFor is how long a guest has had no packet from the game of any host.
	HostSilentFor time.Duration
	Claim
}

// A Claim is how much of a match a machine has. The machine with the most becomes the host, so that nothing
// is undone. It is meaningful only while the role is [Electing].
type Claim struct {
	Epoch      uint64 // it grows with each load and each new host
	FinalTicks int64  // the number of ticks whose input is final
	Plays      bool
}
