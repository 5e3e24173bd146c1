package sim

import (
	"fmt"
	"slices"

	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
)

// maxUnlisted bounds the actions that are remembered as active and not listed.
const maxUnlisted = 64

// unlisted finds an action that a tick reads and a local player uses, but that is not in Game.Actions.
// Actions that only frames read, such as a pause key, are not a mistake.
type unlisted[A comparable] struct {
	listed, active []A
	err            error
}

// NoteInput takes each local player's input, listed or not.
func (s *Sim[W, A]) NoteInput(in *input.State[A]) {
	u := &s.unlisted
	for action := range in.All() {
		if len(u.active) < maxUnlisted && !slices.Contains(u.listed, action) && !slices.Contains(u.active, action) {
			u.active = append(u.active, action)
		}
	}
}

func (u *unlisted[A]) asked(action A) {
	if u.err == nil && slices.Contains(u.active, action) {
		u.err = UnlistedError(action)
	}
}

// UnlistedError says that a tick has asked about an action that the game does not list.
func UnlistedError[A comparable](action A) error {
	return fmt.Errorf("%w: %q; add it to Game.Actions", replay.ErrUnlistedAction, fmt.Sprint(action))
}
