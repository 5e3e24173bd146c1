package replay

import (
	"errors"
	"fmt"

	"github.com/steady-go/steady/internal/desync"
)

// ErrDesync matches every [*DesyncError], with [errors.Is].
var ErrDesync = errors.New("steady: two runs of the game differ")

// A DesyncError says that after the same input, a game's world differed from another
// run's: the recording's or, online, the host's.
type DesyncError struct {
	Tick     int64  // the first whose hash differs
	LastGood int64  // the last whose hash matched, or −1; the cause lies after it
	Other    string // such as "the recording" or "the host"
	Cause    string // the likely cause, such as different arithmetic

	// Field is the first field that differs after FieldTick, or empty if none was found. Online that
	// is about a round trip after Tick. A replay has fields only with [Header.FieldsEvery].
	Field     string
	FieldTick int64
	Got, Want string // its value, and the other's
}

// Error names the tick, the field and the likely cause.
func (e *DesyncError) Error() string {
	field := ""
	if e.Field != "" {
		field = fmt.Sprintf("at tick %d, %s is %s where %s has %s; ", e.FieldTick, e.Field, e.Got, e.Other, e.Want)
	}
	return fmt.Sprintf("steady: a desync at tick %d, against %s (%s); %s%s", e.Tick, e.Other, desync.LastGood(e.LastGood), field, e.Cause)
}

// Unwrap returns [ErrDesync].
func (*DesyncError) Unwrap() error { return ErrDesync }
