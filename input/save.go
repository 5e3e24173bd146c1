package input

import (
	"reflect"
	"time"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/saved"
)

type savedState[A comparable] struct {
	Version int               `json:"v"`
	Elapsed time.Duration     `json:"elapsed_ns"`
	Actions []actions.Row[A]  `json:"actions"`
	Order   []actions.Step[A] `json:"order"`
}

// MarshalJSON saves the state. The error names what JSON would lose of an action.
func (s State[A]) MarshalJSON() ([]byte, error) {
	object := savedState[A]{Version: saved.Version, Elapsed: s.inner().Elapsed()}
	object.Order = append(object.Order, s.inner().Order().Steps()...)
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
			if !canBeKey(&row.Action) || len(object.Actions) > 2*actions.Max {
				return "an action is a map or a slice, which cannot be compared"
			}
			e := loaded.Edit(row.Action)
			if *e != (actions.Entry{}) || row.Presses < 0 || row.HeldFor < 0 || row.PressAge < 0 || row.PressAge > actions.MaxPressAge {
				return "an action is there twice, or has a number out of range"
			}
			*e = row.Entry
		}
		for _, step := range object.Order {
			if !canBeKey(&step.Action) || step.Kind > actions.Change || len(object.Order) > actions.MaxSteps {
				return "its order of events is invalid"
			}
		}
		loaded.Order().Set(object.Order)
		*s = State[A](loaded)
		return ""
	})
}

// canBeKey reports false for an action of interface type into which JSON has put a map
// or a slice.
func canBeKey[A comparable](action *A) bool { return reflect.ValueOf(action).Elem().Comparable() }

// GobEncode is MarshalJSON.
func (s State[A]) GobEncode() ([]byte, error) { return s.MarshalJSON() }

// GobDecode is UnmarshalJSON.
func (s *State[A]) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }
