package protocol

import (
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// MatchSettings are what the host decides for all machines.
type MatchSettings struct {
	Players, Seats, HashEvery int
	Seed                      uint64
	Prediction                time.Duration // 0 for lockstep
	AbsentAfter, ReturnWithin time.Duration
}

// Settings are a netplay.Config that has been checked, with the rules of its game.
type Settings struct {
	MatchSettings
	Rules                    Rules
	Spectators               int
	WatchWithin, StartWithin time.Duration
	Secret, Identity         string
}

// A World is the simulation that a role feeds. Package sim describes its methods.
type World interface {
	Begin(seed uint64, seats, players int) error
	Import(save []byte, seats int, goodTo int64) (int64, error)
	Save() ([]byte, error)
	Fields() string
	Counts() (confirmed, next int64)
	Needs() int64
	FromStart() bool
	IsPresent(seat int) bool
	ForgetInput()
}

// A Role is a [*Host] or a [*Guest]. Receive may come at any time; an update calls the others in this order.
type Role interface {
	// SetKeys changes the secret and the identity, before any packet.
	SetKeys(secret, identity string) error
	Receive(from Peer, packet []byte, at time.Duration)

	// Prepare handles what has arrived, and with silence.
	Prepare(now time.Duration) error
	// Progress returns how far this machine is on the way to playing.
	Progress() Progress
	// Wants reports whether a local player's input is to be added for a tick.
	Wants(local int, tick int64) bool
	// Add adds a local player's record for a tick, or for the first one after it that is free.
	Add(local int, tick int64, record []byte)
	// ClockLimit returns the tick at which game time has to wait.
	ClockLimit() int64
	// Advance takes the next tick by this machine's clock. It returns the tick to run up to, how many ticks
	// have their final input, and how many more may be predicted.
	Advance(clock int64) (until, final, ahead int64)
	// Ran looks at the world after its ticks. An error ends the match here.
	Ran() error
	// Send fills the outbox. gameTime is the game time at now.
	Send(now, gameTime time.Duration)

	// Leave starts to tell the others that this machine is going, and Gone reports whether that is over.
	Leave()
	Gone() bool
	// LinkStats returns the measures of the worst link, and the longest round trip of the others.
	LinkStats() (own wire.LinkStats, longest time.Duration)
}

// A Progress is how far a machine has got.
type Progress struct {
	MatchSettings
	Stage     Stage
	FirstSeat int     // of its players
	Joined    int     // players in the lobby
	Restarts  int     // see Local
	Worlds    int     // likewise
	Loaded    float64 // the fraction of a world that has arrived
	Connected bool    // the host has been heard just now, or is this machine

	HostSilentFor time.Duration
}

// A Stage is a step on the way to playing.
type Stage uint8

// The stages.
const (
	Waiting    Stage = iota // for the match to start
	Loading                 // a world is on its way, and any that it has stands still
	CatchingUp              // the world runs, and local input does not count yet
	Playing
)

// An Event is a netplay.Event that the simulation knows nothing of.
type Event struct {
	Kind   string
	Player int
	Desync *desync.Error
}

// The kinds of event.
const (
	Gone        = "gone"
	Desynced    = "desynced"
	HostSilent  = "host silent"
	HostBack    = "host back"
	HostChanged = "host changed"
)

// A Local is the side of a role that faces the session.
type Local struct {
	Feed    *ticks.Feed
	World   World
	Loop    *steady.Loop // a guest sets its clock
	Players int          // at this machine
	Outbox  Outbox
	Events  []Event

	MigratesHost bool // when the host goes, a guest takes over
	Restarts     int  // how often a host has admitted this machine with none of its input
	Worlds       int  // how many it has begun from, besides repairs
}

// emit adds an event. Past 256 waiting events it is dropped, which bounds memory.
func (l *Local) emit(e Event) {
	if len(l.Events) < 256 {
		l.Events = append(l.Events, e)
	}
}

// silentAfter is how long the host must be silent before a HostSilent event.
const silentAfter = time.Second

// Linger is how long a machine that leaves keeps notifying the others.
const Linger = 3 * time.Second

func shortest(logs []inputs.Log) int64 {
	length := int64(ticks.Max)
	for i := range logs {
		length = min(length, logs[i].Len())
	}
	return length
}
