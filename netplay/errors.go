package netplay

import (
	"errors"
	"fmt"

	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/replay"
)

// The ways in which a match ends, for [errors.Is]. [ReasonOf] tells more.
var (
	// ErrRefused means that the host or the meeting server refused this machine. Its reasons are
	// [WrongSecret], [OtherVersion], [Full], [TooLate], [BadLink] and [ServerBusy].
	ErrRefused = protocol.ErrRefused
	// ErrTimeout means that the other side did not answer in time. Its reasons are [NoServer], [NoAnswer],
	// [TooFar], [HostLost] and [NobodyCame].
	ErrTimeout = protocol.ErrTimeout
	// ErrEnded means that the match is over for this machine. Its reasons are [HostClosed], [Closed],
	// [Empty], [Removed] and [OutOfStep].
	ErrEnded = protocol.ErrEnded
	// ErrDesync matches a [*replay.DesyncError].
	ErrDesync = replay.ErrDesync
)

// A Reason is why a session was refused or has ended.
type Reason string

// The reasons. Each has a [Reason.Sentence].
const (
	WrongSecret  Reason = protocol.WrongSecret
	OtherVersion Reason = protocol.OtherVersion // of the game, its actions, its tick rate or steady
	Full         Reason = protocol.Full         // no free seat, or no room to watch
	TooLate      Reason = protocol.TooLate      // the host can send neither its world nor all its input
	BadLink      Reason = protocol.BadLink      // the invite link is damaged, or its match is over
	ServerBusy   Reason = protocol.ServerBusy   // the meeting server is at a limit

	NoServer   Reason = protocol.NoServer   // the meeting server does not answer
	NoAnswer   Reason = protocol.NoAnswer   // the host was never reached
	TooFar     Reason = protocol.TooFar     // the round trip is over 2 s
	HostLost   Reason = protocol.HostLost   // the host was silent for AbsentAfter plus ReturnWithin
	NobodyCame Reason = protocol.NobodyCame // too few players joined within StartWithin

	HostClosed Reason = protocol.HostClosed
	Closed     Reason = protocol.Closed    // Close was called on this machine
	Empty      Reason = protocol.Empty     // a host with no players of its own has lost its last guest
	Removed    Reason = protocol.Removed   // by the host
	OutOfStep  Reason = protocol.OutOfStep // a fourth desync within a minute, or one in a world that cannot be saved

	Failed Reason = "failed" // any other error
)

// ReasonOf returns the reason for an error from a session, and "" for nil.
func ReasonOf(err error) Reason {
	if ending, ok := errors.AsType[*protocol.Ending](err); ok && ending.Sentence() != "" {
		return Reason(ending.Reason)
	}
	switch {
	case err == nil:
		return ""
	case errors.Is(err, ErrDesync):
		return OutOfStep
	}
	return Failed
}

// Sentence returns the reason in English, fit to show a player.
func (r Reason) Sentence() string {
	if r == Failed {
		return "The game has stopped because of an error."
	}
	return (&protocol.Ending{Reason: string(r)}).Sentence()
}

// withDesync adds to an ending the desync that led to it.
func withDesync(err error) error {
	if ending, ok := errors.AsType[*protocol.Ending](err); ok && ending.Desync != nil {
		return fmt.Errorf("%w: %w", err, (*replay.DesyncError)(ending.Desync))
	}
	return err
}
