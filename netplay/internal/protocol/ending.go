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
