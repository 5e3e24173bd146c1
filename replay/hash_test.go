package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/check"
)

type shelf[T any] struct{ items []T }

type jar struct{ beans int }

// A pantry has what format 2 hashed in its own way: an import path in a type's name, types as keys,
// and a field that has since been tagged.
type pantry struct {
	shelf  any
	counts map[reflect.Type]int
	menu   *jar `state:"shared"`
}

func newPantry() *pantry {
	return &pantry{&shelf[jar]{[]jar{{}}}, map[reflect.Type]int{reflect.TypeFor[jar](): 1, reflect.TypeFor[int](): 2}, &jar{5}}
}

func (p *pantry) tick(step int) { p.counts[reflect.TypeFor[jar]()] += step }

func recordPantry(t *testing.T) []byte {
	var file bytes.Buffer
	p := newPantry()
	recorder, err := replay.NewRecorder(&file, replay.Game[int]{World: p}, replay.Header{HashEvery: 5})
	check.NoError(t, err)
	for tick := range check.Loop(t, steady.Config{}).Advance(200 * time.Millisecond).Ticks() {
		p.tick(1)
		check.NoError(t, recorder.Record(tick, nil))
	}
	check.NoError(t, recorder.Close())
	return file.Bytes()
}

func TestAReplayIsVerifiedByTheHashThatItWasRecordedWith(t *testing.T) {
	old, err := os.ReadFile("testdata/pantry2.replay")
	check.NoError(t, err)
	for name, file := range map[string][]byte{"format 2": old, "format 3": recordPantry(t)} {
		for step := range 2 {
			p := newPantry()
			player, err := replay.NewPlayer(bytes.NewReader(file), replay.Game[int]{World: p})
			check.NoError(t, err)
			for range player.All() {
				p.tick(step)
			}
			check.Equal(t, fmt.Sprint(name, " differs with a step of ", step), errors.Is(player.Err(), replay.ErrDesync), step != 1)
		}
	}
	difference, err := replay.Diff(bytes.NewReader(old), bytes.NewReader(recordPantry(t)))
	check.NoError(t, err)
	check.Equal(t, "the two formats of one run differ", difference != nil, false)
}
