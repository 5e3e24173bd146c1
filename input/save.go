package input

import (
	"reflect"
	"time"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/saved"
)

type savedState[A comparable] struct {
	Version int              `json:"v"`
	Elapsed time.Duration    `json:"elapsed_ns"`
	Actions []actions.Row[A] `json:"actions"`
}

// MarshalJSON saves the state. The error names what JSON would lose of an action.
func (s State[A]) MarshalJSON() ([]byte, error) {
	object := savedState[A]{Version: saved.Version, Elapsed: s.inner().Elapsed()}
	for row := range s.inner().Rows() {
		object.Actions = append(object.Actions, actions.Row[A]{Action: row.Action, Entry: row.Entry})
	}
	return saved.MarshalAll("input.State", object)
}

// UnmarshalJSON loads a state. After an error it is unchanged.
func (s *State[A]) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("input.State", data, func(object savedState[A]) string {
		var loaded actions.State[A]
		loaded.Next(object.Elapsed)
		for _, row := range object.Actions {
			if !reflect.ValueOf(&row.Action).Elem().Comparable() || len(object.Actions) > 2*actions.Max {
				return "its actions cannot be a game's"
			}
			e := loaded.Edit(row.Action)
			if *e != (actions.Entry{}) || row.Presses < 0 || row.HeldFor < 0 || row.PressAge < 0 || row.PressAge > actions.MaxPressAge {
				return "an action is there twice, or has a number out of range"
			}
			*e = row.Entry
		}
		*s = State[A](loaded)
		return ""
	})
}

// GobEncode is MarshalJSON.
func (s State[A]) GobEncode() ([]byte, error) { return s.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (s *State[A]) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }
