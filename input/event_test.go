package input_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

func TestAShotGoesWhereTheCursorWasAtTheClick(t *testing.T) {
	r := newRig(t)
	r.SetPosition(cursor, 100, 0)
	r.tick()
	r.Press(fire, 13*ms)
	r.SetPosition(cursor, 180, 15*ms)
	r.SetPosition(cursor, 250, 16*ms)
	r.Release(fire, 17*ms)
	kept := *r.tick()
	r.tick()

	var loaded input.State[int]
	data, err := json.Marshal(kept)
	check.NoError(t, err)
	check.NoError(t, json.Unmarshal(data, &loaded))
	for _, in := range []*input.State[int]{&kept, &loaded} {
		var got []any
		for e := range in.Events() {
			got = append(got, e.Pressed, e.Axis(cursor))
		}
		check.Equal(t, "the events", fmt.Sprint(got...), "true 100 false 250")
	}
}

func TestLettersOfOneTickKeepTheirOrder(t *testing.T) {
	r := newRig(t)
	for _, letter := range "anna" {
		r.Press(int(letter), 0)
		r.Release(int(letter), 0)
	}
	var typed strings.Builder
	for e := range r.tick().Events() {
		if e.Pressed {
			typed.WriteRune(rune(e.Action))
		}
	}
	check.Equal(t, "the word", typed.String(), "anna")
}

// The oracle applies each event at once, and notes the axes at every press and release.
func TestEventsAreWhatAnEventHandlerWouldHaveSeen(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r, held := newRig(t), map[int]bool{}
		var axis, moved float64
		for range 3 {
			var want, got []any
			for _, what := range rapid.SliceOfN(rapid.IntRange(0, 5), 0, 20).Draw(rt, "events") {
				switch what {
				case 0, 1:
					key := jump + what
					held[key] = !held[key]
					map[bool]func(int, time.Duration){true: r.Press, false: r.Release}[held[key]](key, 0)
					want = append(want, key, held[key], axis, moved)
				case 2, 3:
					axis = float64(what - 2)
					r.SetAxis(stick, axis, 0)
				default:
					moved += float64(2*what - 9)
					r.Move(cursor, float64(2*what-9), 0)
				}
			}
			for e := range r.tick().Events() {
				got = append(got, e.Action, e.Pressed, e.Axis(stick), e.Moved(cursor))
			}
			check.Equal(rt, "the events", fmt.Sprint(got), fmt.Sprint(want))
			moved = 0
		}
	})
}

func TestPressesBeyondTheLimitOfTheOrderStillCount(t *testing.T) {
	r, events := newRig(t), 0
	for range 100 {
		r.Press(fire, 0)
		r.Release(fire, 0)
	}
	in := r.tick()
	for range in.Events() {
		events++
	}
	check.Equal(t, "events and presses", [2]int{events, in.Presses(fire)}, [2]int{64, 100})
}
