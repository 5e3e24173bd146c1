package input_test

import (
	"cmp"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

const (
	ms = time.Millisecond

	jump = iota
	fire
	stick
	cursor
)

// A rig is a buffer on a loop of 100 Hz.
type rig struct {
	*input.Buffer[int]
	loop *steady.Loop
}

func newRig(t *testing.T) rig {
	return rig{input.NewBuffer[int](), check.Loop(t, steady.Config{TickRate: 100})}
}

func (r rig) tick() (state *input.State[int]) {
	for tick := range r.loop.Advance(10 * ms).Ticks() {
		state = r.Tick(tick)
	}
	return state
}

// edges is Pressed, Down and Released.
func edges(s *input.State[int], action int) [3]bool {
	return [3]bool{s.Pressed(action), s.Down(action), s.Released(action)}
}

func TestEveryTapReachesOneTickAndOneFrame(t *testing.T) {
	for _, fps := range []float64{10, 120} {
		loop := check.Loop(t, steady.Config{TickRate: 30, FrameRate: fps, Clock: new(steady.ManualClock)})
		keys := input.NewBuffer[int]()
		var inTicks, inFrames int
		var moved float64
		for frame := loop.Next(); frame.Index < 110; frame = loop.Next() {
			if frame.Index < 100 {
				keys.Press(jump, 0)
				keys.Release(jump, 0)
				keys.Move(cursor, 120, 0)
			}
			for tick := range frame.Ticks() {
				inTicks += keys.Tick(tick).Presses(jump)
				moved += keys.Tick(tick).Moved(cursor)
			}
			keys.Frame(frame)
			inFrames += keys.Frame(frame).Presses(jump)
		}
		check.Equal(t, "presses in ticks and frames", [2]int{inTicks, inFrames}, [2]int{100, 100})
		check.Equal(t, "movement", moved, 12000)
	}
}

func TestANilStateIsIdle(t *testing.T) {
	var in *input.State[string]
	check.Equal(t, "anything", in.Down("jump") || in.Consume("jump", 1) || in.Axis("x") != 0, false)
	check.Equal(t, "actions and events", len(maps.Collect(in.All()))+len(slices.Collect(in.Events())), 0)
}

func TestATapShorterThanATickCounts(t *testing.T) {
	r := newRig(t)
	r.Release(jump, 10*ms) // out of order, and on the tick's very end
	r.Press(jump, 8*ms)
	check.Equal(t, "the tick", edges(r.tick(), jump), [3]bool{true, true, true})
	check.Equal(t, "the next", edges(r.tick(), jump), [3]bool{})
}

func TestKeyRepeatIsNoPressAndHoldingIsTimed(t *testing.T) {
	r := newRig(t)
	r.Press(jump, 0)
	r.Press(jump, 0)
	check.Equal(t, "presses", r.tick().Presses(jump), 1)
	r.Press(jump, 0)
	check.Equal(t, "a repeat", edges(r.tick(), jump), [3]bool{false, true, false})
	r.Release(jump, 0)
	check.Equal(t, "HeldFor at the release", r.tick().HeldFor(jump), 30*ms)
	check.Equal(t, "HeldFor after it", r.tick().HeldFor(jump), 0)
}

func TestAnUntimedReleaseFollowsATimedPress(t *testing.T) {
	r := newRig(t)
	r.tick()
	r.Press(jump, 15*ms)
	r.Release(jump, 0)
	r.Press(fire, 0)
	r.Release(fire, 16*ms)
	check.Equal(t, "pressed", edges(r.tick(), jump), [3]bool{true, true, true})
	s := r.tick()
	check.Equal(t, "stuck", s.Down(jump) || s.Down(fire), false)
}

func TestLosingFocusReleasesKeysAndSticksButNotTheCursor(t *testing.T) {
	r := newRig(t)
	r.Press(jump, 0)
	r.SetAxis(stick, 0.5, 0)
	r.SetPosition(cursor, 300, 0)
	r.SetAxis(stick, math.NaN(), 0)
	r.ReleaseAll(25 * ms)
	r.tick()
	check.Equal(t, "stick", r.tick().Axis(stick), 0.5)
	s := r.tick()
	check.Equal(t, "Released", s.Released(jump), true)
	check.Equal(t, "axes", [2]float64{s.Axis(stick), s.Axis(cursor)}, [2]float64{0, 300})
	check.Equal(t, "Down", r.tick().Down(jump), false)
}

func TestTheClickOnResumeFiresNoGun(t *testing.T) {
	r := newRig(t)
	r.Press(jump, 0)
	r.tick()
	r.loop.Pause()
	r.Release(jump, 20*ms)
	r.Press(fire, 30*ms)
	r.Move(cursor, 50, 30*ms)
	check.Equal(t, "the menu's click", r.Frame(r.loop.Advance(50*ms)).Pressed(fire), true)
	r.loop.Resume()
	r.Discard()
	s := r.tick()
	check.Equal(t, "the key still held", edges(s, fire), [3]bool{false, true, false})
	check.Equal(t, "the key let go", edges(s, jump), [3]bool{false, false, true})
	check.Equal(t, "Moved", s.Moved(cursor), 0)
}

func TestABufferedPressIsUsedOnceAndExpires(t *testing.T) {
	r := newRig(t)
	r.Press(jump, 0)
	r.Release(jump, 0)
	r.Press(fire, 0)
	r.tick()
	r.tick()
	s := r.tick()
	check.Equal(t, "within 1, 2, and 2 again",
		[3]bool{s.Consume(jump, 1), s.Consume(jump, 2), s.Consume(jump, 2)}, [3]bool{false, true, false})
	for range 999 {
		s = r.tick()
	}
	check.Equal(t, "after 1001 ticks", s.Consume(fire, math.MaxInt), false)
}

func TestAnUnreadBufferIsBoundedAndLeavesNoKeyStuck(t *testing.T) {
	heap := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	before := heap()
	r := newRig(t)
	const n = 150_000
	for i := range n {
		r.Press(jump, 0)
		r.Move(cursor, 1, 0)
		r.Release(jump, 0)
		r.Press(100+i, 0)
		r.Release(100+i, 0)
	}
	if grown := heap() - before; grown > 8e6 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	s := r.tick()
	check.Equal(t, "presses", s.Presses(jump), n)
	check.Equal(t, "movement", s.Moved(cursor), n)
	for action := range r.tick().All() {
		t.Fatalf("%d is stuck", action)
	}
}

func TestAnyGoroutineMayFeed(t *testing.T) {
	r := newRig(t)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for range 500 {
				r.Move(cursor, 1, r.loop.Now())
			}
		})
	}
	var moved float64
	for range 200 {
		moved += r.tick().Moved(cursor)
	}
	wg.Wait()
	check.Equal(t, "movement", moved+r.tick().Moved(cursor), 2000)
}

func TestATickAllocatesNothing(t *testing.T) {
	r := newRig(t)
	check.NoAllocs(t, func() {
		for action := range 20 {
			r.Press(action, r.loop.Now()+15*ms)
			r.Release(action, 0)
		}
		frame := r.loop.Advance(10 * ms)
		r.Frame(frame)
		for tick := range frame.Ticks() {
			r.Tick(tick).Consume(jump, 3)
		}
	})
}

func TestInputIsTheSameUnderAnyFrameSchedule(t *testing.T) {
	type event struct {
		at           time.Duration
		action, kind int
	}
	const actions = 12
	anEvent := rapid.Custom(func(t *rapid.T) event {
		return event{
			time.Duration(rapid.IntRange(0, 300).Draw(t, "ms")) * ms,
			rapid.IntRange(0, actions-1).Draw(t, "action"), rapid.IntRange(0, 2).Draw(t, "kind"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		unfed := rapid.SliceOfN(anEvent, 20, 200).Draw(t, "events")
		sorted := slices.SortedStableFunc(slices.Values(unfed), func(a, b event) int { return cmp.Compare(a.at, b.at) })
		loop := check.Loop(t, steady.Config{TickRate: 50})
		check.NoError(t, loop.SetScale(rapid.SampledFrom([]float64{0.3, 1, 2.5}).Draw(t, "scale")))
		keys := input.NewBuffer[int]()
		var loaded input.State[int]
		var held [actions]bool
		for loop.Now() < 400*ms {
			frame := loop.Advance(time.Duration(rapid.Int64Range(int64(ms), int64(200*ms)).Draw(t, "frame")))
			unfed = slices.DeleteFunc(unfed, func(e event) bool {
				switch {
				case e.at > frame.Real:
					return false
				case e.kind == 0:
					keys.Press(e.action, e.at)
				case e.kind == 1:
					keys.Release(e.action, e.at)
				default:
					keys.Move(e.action, 0.1, e.at)
				}
				return true
			})
			for tick := range frame.Ticks() {
				// The oracle walks the whole sorted list and knows no frames.
				var want [actions]input.Reading
				for a := range want {
					want[a].Down = held[a]
				}
				for ; len(sorted) > 0 && sorted[0].at <= tick.Real; sorted = sorted[1:] {
					switch a, w := sorted[0].action, &want[sorted[0].action]; {
					case sorted[0].kind == 2:
						w.Moved += 0.1
					case sorted[0].kind == 0 && !held[a]:
						held[a], w.Down, w.Presses = true, true, w.Presses+1
					case sorted[0].kind == 1 && held[a]:
						held[a], w.Released = false, true
					}
				}
				state := keys.Tick(tick)
				loaded.Next(tick)
				for a, reading := range state.All() {
					loaded.Put(a, reading)
				}
				for a := range want {
					for _, s := range []*input.State[int]{state, &loaded} {
						got := input.Reading{Presses: s.Presses(a), Released: s.Released(a), Down: s.Down(a), Moved: s.Moved(a)}
						if got != want[a] || s.HeldFor(a) != state.HeldFor(a) {
							t.Fatalf("tick %d, action %d: got %+v, want %+v", tick.Index, a, got, want[a])
						}
					}
				}
			}
		}
	})
}

func TestAnUntimedEventHasTheLastWordOverOneThatIsNotDueYet(t *testing.T) {
	const soon = 25 * ms
	for name, c := range map[string]struct {
		feed func(rig)
		want input.Reading
	}{
		"Release":      {feed: func(r rig) { r.Press(jump, soon); r.Release(jump, 0) }},
		"ReleaseAll":   {feed: func(r rig) { r.Press(jump, soon); r.ReleaseAll(0) }},
		"a stick":      {feed: func(r rig) { r.SetAxis(jump, 1, soon); r.ReleaseAll(0) }},
		"a cursor":     {func(r rig) { r.SetPosition(jump, 7, soon); r.ReleaseAll(0) }, input.Reading{Axis: 7}},
		"SetAxis":      {func(r rig) { r.SetAxis(jump, 1, soon); r.SetAxis(jump, 2, 0) }, input.Reading{Axis: 2}},
		"Press":        {func(r rig) { r.Release(jump, soon); r.Press(jump, 0) }, input.Reading{Down: true, Held: true}},
		"after a blur": {func(r rig) { r.ReleaseAll(soon); r.Press(jump, 0) }, input.Reading{Down: true, Held: true}},
	} {
		for _, moves := range []int{0, 17000} {
			r := newRig(t)
			r.tick()
			c.feed(r)
			for range moves {
				r.Move(cursor, 1, soon)
			}
			r.tick()
			r.tick()
			check.Equal(t, name, maps.Collect(r.tick().All())[jump], c.want)
		}
	}
}

func TestAnUntimedEventDoesNotWaitForOtherActions(t *testing.T) {
	r := newRig(t)
	r.Press(stick, 0)
	r.tick()
	r.Press(jump, time.Second)
	r.ReleaseAll(0)
	r.Press(fire, 0)
	s := r.tick()
	check.Equal(t, "released and pressed", [2]bool{s.Released(stick), s.Pressed(fire)}, [2]bool{true, true})
}

func TestACopyOfAStateKeepsItsAnswers(t *testing.T) {
	for _, n := range []int{2, 200} {
		r := newRig(t)
		for action := range n {
			r.Press(action, 0)
		}
		in := r.tick()
		kept := *in
		check.Equal(t, "the original consumes", in.Consume(n-1, 0), true)
		r.ReleaseAll(0)
		r.Press(n, 0)
		r.tick()
		r.tick()
		check.Equal(t, "the copy", [...]any{kept.Pressed(0), kept.HeldFor(n - 1), kept.Down(n), kept.Consume(n-1, 0)}, [...]any{true, 10 * ms, false, true})
	}
}
