package signaling

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"time"
)

const (
	// Version is the version of these messages.
	Version = 1
	// Path is the WebSocket's path, below the server's address.
	Path = "meet"
	// MaxMessage is the most bytes in a message.
	MaxMessage = 8192
	// PingEvery is how often a machine asks whether the server is there.
	PingEvery = time.Second
	// PingAloneEvery replaces PingEvery for a host with no guests.
	PingAloneEvery = 8 * time.Second
	// RoomLength is the length of a room's name, in hexadecimal digits.
	RoomLength = 32
)

// An ID names a machine for one run of its game. 0 is nobody.
type ID uint64

// IDOf returns the ID of the machine that has a token, so that no other can pose as it.
func IDOf(token string) ID {
	sum := sha256.Sum256([]byte(token))
	return max(ID(binary.BigEndian.Uint64(sum[:])), 1)
}

// IDSize is the bytes of an ID in a binary message.
const IDSize = 8

// Address returns a binary message.
func Address(id ID, parts ...[]byte) []byte {
	message := binary.BigEndian.AppendUint64(nil, uint64(id))
	for _, part := range parts {
		message = append(message, part...)
	}
	return message
}

// Split returns the parts of a binary message, or 0 if it is too short.
func Split(message []byte) (ID, []byte) {
	if len(message) <= IDSize {
		return 0, nil
	}
	return ID(binary.BigEndian.Uint64(message)), message[IDSize:]
}

// A HostRecord says who the host of a room is. While the next is being chosen, it is nobody.
type HostRecord struct {
	Term int64 `json:"term,omitzero"` // it grows with each change
	Host ID    `json:"host,omitzero,string"`
}

// A Kind is the type of a message.
type Kind string

// From a machine.
const (
	Hello      Kind = "hello"       // the first message, with the HostRecord that it knows, from which a restarted server restores the room
	HostLost   Kind = "host_lost"   // it hears nothing from the host
	Resign     Kind = "resign"      // the host leaves
	ProbeReply Kind = "probe_reply" // the reply to a Probe
	Candidacy  Kind = "candidacy"   // whether it can become the host, and its Claim
)

// Ping is from a machine, and is answered with the same.
const Ping Kind = "ping"

// From a server.
const (
	HostIs  Kind = "host_is" // the HostRecord, and a fresh Relay; resent every minute
	Probe   Kind = "probe"   // asks every machine whether it hears the host
	NoHost  Kind = "no_host" // the host does not answer, and no machine could take over
	Refused Kind = "refused" // the connection ends
)

// A Message is a text message of any Kind, with the fields that it needs.
type Message struct {
	Kind Kind `json:"kind"`
	HostRecord

	Version int    `json:"version,omitzero"`
	Room    string `json:"room,omitzero"`
	Token   string `json:"token,omitzero"`
	Opens   bool   `json:"opens,omitzero"` // it would be the host of a new room

	CanHost   bool          `json:"can_host,omitzero"` // it could be the host
	HearsHost bool          `json:"hears_host,omitzero"`
	Behind    time.Duration `json:"behind,omitzero"` // how long its game has not been part of the match
	Claim
	Guests []ID `json:"guests,omitzero"` // of a host that resigns

	Relay  *Relay `json:"relay,omitzero"`
	Reason string `json:"reason,omitzero"` // one of netplay's
	Detail string `json:"detail,omitzero"`
}

// A Claim is how good a host a machine would be.
type Claim struct {
	Epoch      uint64 `json:"epoch,omitzero,string"`
	FinalTicks int64  `json:"final_ticks,omitzero"`
	Priority   int    `json:"priority,omitzero"` // breaks ties between machines with equally much of the match
}

// Compare orders claims, with the best last.
func (c Claim) Compare(other Claim) int {
	return cmp.Or(cmp.Compare(c.Epoch, other.Epoch), cmp.Compare(c.FinalTicks, other.FinalTicks), cmp.Compare(c.Priority, other.Priority))
}

// A Relay is where a machine learns its own address, and gets packets relayed.
type Relay struct {
	URLs     []string `json:"urls"` // stun: and turn:
	User     string   `json:"user,omitzero"`
	Password string   `json:"password,omitzero"`
}
