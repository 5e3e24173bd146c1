package compat_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/yohamta/donburi/features/events"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/compat"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

// rollBack plays two games on the same input. Before each tick, one of them runs up
// to eight ticks ahead on wrong input, and is restored.
func rollBack(t *testing.T, straight, rolled game) {
	ticks, inputs := script(t, 10*time.Second)
	random := rand.New(rand.NewPCG(1, 1))
	var wrong input.State[string]
	wrong.Put(compat.Push, input.Reading{Presses: 1})
	var s state.Snapshot
	for i, tick := range ticks {
		check.NoError(t, s.Take(rolled))
		for range 1 + random.IntN(8) {
			rolled.Tick(tick, &wrong)
		}
		check.Equal(t, "the wrong ticks changed nothing", rolled.Hash() == straight.Hash(), false)
		s.Restore()
		rolled.Tick(tick, inputs[i])
		straight.Tick(tick, inputs[i])
		if rolled.Hash() != straight.Hash() {
			t.Fatalf("the games differ at tick %d", i)
		}
	}
}

func TestChipmunkRollsBack(t *testing.T) { rollBack(t, compat.NewPile(100), compat.NewPile(100)) }

func TestDonburiRollsBack(t *testing.T) {
	straight, rolled := compat.NewFireworks(), compat.NewFireworks()
	rollBack(t, straight, rolled)
	check.Equal(t, "differences", fmt.Sprint(state.Diff(straight, rolled)), "[]")
	check.Equal(t, "the hash is an empty sky's", state.Hash(rolled) == state.Hash(compat.NewFireworks()), false)
}

func TestDonburisEventsAreRefusedByName(t *testing.T) {
	type large struct{ Names [100]string } // far more than the queue that is stored under this type
	sky := compat.NewFireworks()
	events.NewEventType[large]().Publish(sky.ECS, large{})
	for _, err := range []error{new(state.Snapshot).Take(sky), state.Save(io.Discard, sky)} {
		check.Says(t, fmt.Sprint(err), "ECS", "features/events", "a slice of your own")
	}
}

func TestResolvRollsBack(t *testing.T) { rollBack(t, compat.NewRain(), compat.NewRain()) }

// A game may list donburi's components itself.
type listingFireworks struct{ *compat.Fireworks }

func (f *listingFireworks) ListState(add func(pointer any)) {
	for _, archetype := range f.ECS.Archetypes() {
		for _, entity := range archetype.Entities() {
			for _, component := range archetype.Layout().Components() {
				add(reflect.NewAt(component.Typ(), f.ECS.Entry(entity).Component(component)).Interface())
			}
		}
	}
}

// The shapes that resolv has removed stay past the lengths of its cells' slices.
func TestASnapshotOfResolvHasNoDeadShapes(t *testing.T) {
	rain, push := compat.NewRain(), new(input.State[string])
	push.Put(compat.Push, input.Reading{Presses: 1})
	rain.Tick(steady.Tick{Dt: 1.0 / 60}, push)
	dead := rain.Drops[0]
	for len(rain.Drops) > 0 {
		rain.Tick(steady.Tick{Dt: 1.0 / 60}, nil)
	}
	var s state.Snapshot
	check.NoError(t, s.Take(rain))
	dead.SetData("changed")
	s.Restore()
	check.Equal(t, "the dead shape's data", dead.Data(), any("changed"))
}

// bench compares these with the steps.

func BenchmarkChipmunkSnapshot(b *testing.B) { benchmarkSnapshots(b, 100) }

func BenchmarkLargeChipmunkSnapshot(b *testing.B) { benchmarkSnapshots(b, 1000) }

func BenchmarkLargeChipmunkStep(b *testing.B) { benchmarkTicks(b, compat.NewPile(1000)) }

// benchmarkSnapshots takes a snapshot, and restores one that is a step away.
func benchmarkSnapshots(b *testing.B, bodies int) {
	pile := compat.NewPile(bodies)
	var moments [2]state.Snapshot
	for i := range 302 {
		pile.Space.Step(1.0 / 60)
		if i >= 300 {
			check.NoError(b, moments[i%2].Take(pile))
		}
	}
	var s state.Snapshot
	check.NoError(b, s.Take(pile))
	for i := 0; b.Loop(); i++ {
		_ = s.Take(pile)
		moments[i%2].Restore()
	}
}
