// Package saved writes and reads the JSON in which timers, interp values and input
// states go through encoding/json and encoding/gob.
//
// Eases and lerps are not stored: after reading a value, call SetEase or SetLerp. A
// struct that embeds one of these types takes over its methods, and stores nothing
// else. A NaN, an infinity, a timer.Scheduler or an unexported field of a value is an
// error.
//
// # The format
//
// This is version 1. A value is one JSON object, and the same bytes in gob. It has "v",
// the version, and all of the keys below. Keys that end in _ns are whole nanoseconds.
//
//	type             keys
//	timer.Timer      period_ns, elapsed_ns, once, done
//	timer.Cooldown   period_ns, left_ns
//	timer.Emitter    the rate as items in per_ns; remainder, the progress toward the
//	                 next item, out of per_ns
//	timer.Tween      from, to, timer
//	timer.Animation  ends_ns of each step, sprites, timer; for Entered, from_ns, cycles,
//	                 first and begun
//	timer.Events     now_ns, last_id, and waiting: latest first, each with at_ns, id,
//	                 value and, if it repeats, period_ns
//	interp.Value     value, previous, and the tick that set it: its time_ns, count (its
//	                 index plus one) and length_ns
//	interp.Slice     the same
//	input.State      elapsed_ns; actions, each with action and, unless zero, presses,
//	                 released, down, held, moved, axis, held_ns, press_age and consumed;
//	                 and order, its steps as in a replay, each with action, kind, axis
//	                 and moved
//	netplay.Player   present; input, its state; and unless zero joined and messages. It
//	                 has no v.
//	input.Bindings   bindings: each with control, action and, unless zero, scale,
//	                 dead_zone and pad. Any other key is an error.
//
// A steady.Position is a plain struct, whose field names must not change. There is no
// checksum. A missing key, or a number that the type could never have held, is an
// error.
package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/steady-go/steady/internal/fields"
)

// Version is the format's version. Each object has it under "v".
const Version = 1

// Package state exports these.
var (
	ErrDamaged = errors.New("damaged")
	ErrVersion = errors.New("of a newer version")
)

// Marshal encodes an object, of which what names the kind.
func Marshal[T any](what string, object T) ([]byte, error) {
	data, err := json.Marshal(object)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be saved: %w", what, err)
	}
	return data, nil
}

// MarshalAll is Marshal for an object that holds the game's own types. It fails if
// any of it would not come back.
func MarshalAll[T any](what string, object T) ([]byte, error) {
	data, err := Marshal(what, object)
	if err != nil {
		return nil, err
	}
	var back T
	if err := json.Unmarshal(data, &back); err != nil {
		return nil, fmt.Errorf("%s cannot be saved, as it would not load: %w", what, err)
	}
	if fields.Hash(&object, fields.Options{}) == fields.Hash(&back, fields.Options{}) {
		return data, nil
	}
	for _, lost := range fields.Diff(fields.List(&object, fields.Options{}), fields.List(&back, fields.Options{}), 1000) {
		if lost.A.Kind == fields.Note && lost.A.Bits != 0 {
			continue // a shared object loads as two equal ones
		}
		return nil, fmt.Errorf("%s cannot be saved: %s is %.40s and would load as %.40s; export the field, or give its type MarshalJSON and UnmarshalJSON",
			what, lost.A.Path, lost.A, lost.B)
	}
	return data, nil
}

// Unmarshal decodes an object that has exactly the keys of T, and gives it to load,
// which says what is wrong with it or else uses it. As usual, null does nothing.
func Unmarshal[T any](what string, data []byte, load func(T) (problem string)) error {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(data, &keys); err != nil {
		return fmt.Errorf("the saved %s is %w: %w", what, ErrDamaged, err)
	}
	if keys == nil {
		return nil
	}
	var version int
	if json.Unmarshal(keys["v"], &version) != nil || version < 1 {
		return fmt.Errorf("the saved %s is %w: it has no version", what, ErrDamaged)
	}
	if version > Version {
		return fmt.Errorf("the saved %s is %w, %d; this steady reads up to %d, so upgrade it", what, ErrVersion, version, Version)
	}
	for f := range reflect.TypeFor[T]().Fields() {
		key := f.Tag.Get("json")
		value, ok := keys[key]
		if isNumber := f.Type.Kind() <= reflect.Float64; !ok || isNumber && bytes.Equal(value, []byte("null")) {
			return fmt.Errorf("the saved %s is %w: it has no %q", what, ErrDamaged, key)
		}
	}
	var object T
	if err := json.Unmarshal(data, &object); err != nil {
		return fmt.Errorf("the saved %s is %w: %w", what, ErrDamaged, err)
	}
	if problem := load(object); problem != "" {
		return fmt.Errorf("the saved %s is %w: %s", what, ErrDamaged, problem)
	}
	return nil
}
