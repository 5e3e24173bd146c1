package protocol

import (
	"errors"
	"fmt"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// The kinds of ending. Package netplay describes them.
var (
	ErrRefused = errors.New("netplay: refused")
	ErrTimeout = errors.New("netplay: no answer")
	ErrEnded   = errors.New("netplay: the match has ended")
)

// The reasons. Package netplay describes them.
const (
	WrongSecret  = "wrong secret"
	OtherVersion = "other version"
	Full         = "full"
	TooLate      = "too late"
	BadLink      = "bad link"
	ServerBusy   = "server busy"
	NoServer     = "no server"
	NoAnswer     = "no answer"
	TooFar       = "too far"
	HostLost     = "host lost"
	NobodyCame   = "nobody came"
	HostClosed   = "host closed"
	Closed       = "closed"
	Empty        = "empty"
	Removed      = "removed"
	OutOfStep    = "out of step"
)

// An Ending is why a machine is not in a match, or no longer.
type Ending struct {
	Reason, Detail string
	Desync         *desync.Error // for OutOfStep, if the host sent a report
}

// End returns an ending.
func End(reason, format string, args ...any) *Ending {
	return &Ending{Reason: reason, Detail: fmt.Sprintf(format, args...)}
}

func (e *Ending) Error() string { return fmt.Sprintf("%v: %s", e.Unwrap(), e.Detail) }

// Unwrap returns the kind of ending.
func (e *Ending) Unwrap() error {
	switch e.Reason {
	case NoServer, NoAnswer, TooFar, HostLost, NobodyCame:
		return ErrTimeout
	case HostClosed, Closed, Empty, Removed, OutOfStep:
		return ErrEnded
	}
	return ErrRefused
}

const maxReason, maxDetail = 24, 440

func (e *Ending) append(packet []byte) []byte {
	return wire.AppendLengthPrefixed(wire.AppendLengthPrefixed(packet, e.Reason, maxReason), e.Detail, maxDetail)
}

func (e *Ending) read(r *wire.Reader) {
	e.Reason = desync.Printable(string(r.LengthPrefixed()), maxReason)
	e.Detail = desync.Printable(string(r.LengthPrefixed()), maxDetail)
}

// Sentence returns the reason in English, for a player, or "" for one that is unknown.
func (e *Ending) Sentence() string { return sentences[e.Reason] }

var sentences = map[string]string{
	WrongSecret:  "The password is wrong.",
	OtherVersion: "The host has another version of the game.",
	Full:         "The match is full.",
	TooLate:      "It is too late to join this match.",
	BadLink:      "The link is wrong, or its match is over.",
	ServerBusy:   "The meeting server is too busy. Try again later.",
	NoServer:     "The meeting server does not answer.",
	NoAnswer:     "The host does not answer.",
	TooFar:       "The connection to the host is too slow.",
	HostLost:     "The connection to the host was lost.",
	NobodyCame:   "Not enough players came.",
	HostClosed:   "The host has ended the match.",
	Closed:       "You have left the game.",
	Empty:        "Everyone has left the match.",
	Removed:      "The host has removed you from the match.",
	OutOfStep:    "Your game is out of step, and cannot go on.",
}
