// Package effects carries sounds and the like from a session's ticks to its frames, each once,
// whatever is rolled back, loaded or wiped.
package effects

import (
	"reflect"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
)

// A Hub is a simulation's side of all the effects in its world. The zero value is ready.
type Hub struct {
	Muted           bool  // the ticks that run now are old, or are being run only to look at
	Ended           bool  // no tick will run again
	Confirmed, Next int64 // of the simulation
	Slack           int64 // how many ticks an effect may move, and be the same one

	sources        []source
	unattachedUses uint64
	tour           plan.Tour
}

// anyTracker is a tracker of any type of effect.
type anyTracker interface {
	attach(source unsafe.Pointer, hub *Hub) anyTracker
	isOf(hub *Hub) bool
	rollBack(tick int64)
	restart()
}

type source struct {
	address unsafe.Pointer
	path    uint64
	tracker anyTracker
}

// RollBack forgets the effects added from tick on, as those ticks will run again.
func (h *Hub) RollBack(tick int64) {
	for _, s := range h.sources {
		s.tracker.rollBack(tick)
	}
}

// Restart forgets all that has not been reported, and cancels what is not confirmed, as after a load or a seek.
func (h *Hub) Restart() {
	for _, s := range h.sources {
		s.tracker.restart()
	}
}

// Check is called after ticks have run. It finds the sources that they have wiped or made.
func (h *Hub) Check(world any) {
	if unattachedUses.Load() != h.unattachedUses {
		h.Find(world)
	}
	for _, s := range h.sources {
		if *plan.Word(s.address, 0) == nil {
			s.tracker.attach(s.address, h)
		}
	}
}

var trackerType = reflect.TypeFor[anyTracker]()

// Find gives each source in a world a tracker. A source without one inherits the tracker of the source that
// was at the same path.
func (h *Hub) Find(world any) {
	h.unattachedUses = unattachedUses.Load()
	root, _ := plan.World(world)
	t, found, inUse := &h.tour, []source(nil), map[anyTracker]bool{}
	t.Named = true
	defer t.Reset()
	t.Add(plan.Node{Object: root, From: plan.Start})
	visit := func(at plan.Place) {
		switch p := at.Part.Plan; {
		case p.Kind == reflect.Pointer && p.Elem.Local && p.Type.Implements(trackerType):
			c, _ := reflect.TypeAssert[anyTracker](p.At(t.Address(at)))
			found, inUse[c] = append(found, source{t.Address(at), t.HashOf(at), c}), true
		case !at.Part.Shared:
			t.Follow(at)
		}
	}
	for i := 0; i < len(t.Nodes); i++ {
		if !t.IsOutside(&t.Nodes[i]) {
			t.Visit(i, visit)
		}
	}
	byPath := map[uint64]anyTracker{}
	for _, s := range h.sources {
		byPath[s.path] = s.tracker
	}
	for i := range found {
		s := &found[i]
		if s.tracker.isOf(h) {
			continue
		}
		c := byPath[s.path]
		if c == nil || inUse[c] || reflect.TypeOf(c) != reflect.TypeOf(s.tracker) {
			c, _ = reflect.TypeAssert[anyTracker](reflect.Zero(reflect.TypeOf(s.tracker)))
		}
		s.tracker = c.attach(s.address, h)
	}
	h.sources = found
}
