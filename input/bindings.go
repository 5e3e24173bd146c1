package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/steady-go/steady/internal/saved"
)

// maxBindings bounds the work of one event.
const maxBindings = 4096

// A Binding ties a control to one of a game's actions.
type Binding[A comparable] struct {
	Control Control `json:"control"` // "" is none, for a slot that the player has cleared
	Action  A       `json:"action"`
	// Scale makes a button an axis, which has this value while the button is down:
	// -1 and 1 make an axis of two keys. A trigger gives a share of it. A stick, a
	// movement or a position is multiplied by it, unless it is 0.
	Scale float64 `json:"scale,omitzero"`
	// DeadZone is the share of a stick's or a trigger's travel that counts as 0. It is
	// round for a stick, and the rest of the travel still runs from 0 to 1. As a
	// button, a trigger or half of a stick goes down at 0.12 or 0.5 of its travel
	// respectively, or past DeadZone if that is further.
	DeadZone float64 `json:"dead_zone,omitzero"`
	// Pad is the gamepad that counts, from 1 in the order of plugging in. 0 means any.
	Pad int `json:"pad,omitzero"`
}

// Bindings are one player's controls. Give them to [Controls.Bind], save them with
// encoding/json, and load them with [LoadBindings].
//
// Several controls may share an action, which is down while any of them is. On an axis,
// the control that is pushed furthest counts, and opposite keys cancel. There are no
// chords such as Ctrl+S: bind both keys, and ask for both.
type Bindings[A comparable] []Binding[A]

// OnPad returns a copy that listens to only one gamepad, counted from 1. With several
// players, call it for the first player too, whose bindings would otherwise respond to
// every pad.
func (b Bindings[A]) OnPad(pad int) Bindings[A] {
	b = slices.Clone(b)
	for i := range b {
		b[i].Pad = pad
	}
	return b
}

func (b Bindings[A]) check() error {
	if len(b) > maxBindings {
		return fmt.Errorf("there are %d bindings; the limit is %d", len(b), maxBindings)
	}
	for i, binding := range b {
		if err := binding.check(); err != nil {
			return fmt.Errorf("binding %d: %w", i+1, err)
		}
	}
	return nil
}

func (b Binding[A]) check() error {
	switch {
	case math.IsNaN(b.Scale) || math.IsInf(b.Scale, 0):
		return fmt.Errorf("the scale is %v; it must be finite", b.Scale)
	case !(b.DeadZone >= 0 && b.DeadZone < 1):
		return fmt.Errorf("the dead zone is %v; it must be at least 0 and under 1, such as 0.2", b.DeadZone)
	case b.Pad < 0:
		return fmt.Errorf("the pad is %d; count from 1, or give 0 for any", b.Pad)
	case b.Control == "":
		return nil
	}
	return b.Control.Check()
}

type savedBindings[T any] struct {
	Version  int `json:"v"`
	Bindings []T `json:"bindings"`
}

// MarshalJSON saves the bindings. The error names what JSON would lose of an action.
func (b Bindings[A]) MarshalJSON() ([]byte, error) {
	if err := b.check(); err != nil {
		return nil, fmt.Errorf("input.Bindings cannot be saved: %w", err)
	}
	return saved.MarshalAll("input.Bindings", savedBindings[Binding[A]]{saved.Version, b})
}

// UnmarshalJSON loads bindings. Players edit such files, so a misspelt key or control
// is an error. After an error the bindings are unchanged. It cannot check the actions:
// in a larger settings file, keep the field as a [json.RawMessage] and give it to
// [LoadBindings].
func (b *Bindings[A]) UnmarshalJSON(data []byte) error {
	return saved.Unmarshal("input.Bindings", withWholeNumbers(data), func(object savedBindings[json.RawMessage]) string {
		loaded := make(Bindings[A], len(object.Bindings))
		for i, text := range object.Bindings {
			if err := loaded[i].load(text); err != nil {
				return fmt.Sprintf("binding %d: %v", i+1, err)
			}
		}
		if err := loaded.check(); err != nil {
			return err.Error()
		}
		*b = loaded
		return ""
	})
}

func (b *Binding[A]) load(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(b); err != nil {
		return err
	}
	var has struct{ Control, Action *json.RawMessage }
	if json.Unmarshal(text, &has) != nil || has.Control == nil || has.Action == nil || !canBeKey(&b.Action) {
		return errors.New(`it needs a "control" and an "action"`)
	}
	return nil
}
