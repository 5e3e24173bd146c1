package interp_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/link"
)

const (
	milli  = time.Millisecond
	second = time.Second
)

var (
	clean = link.Path{Delay: 50 * milli}
	rough = link.Path{Delay: 50 * milli, Jitter: 40 * milli, Loss: 0.02}
)

func watch(t *testing.T, length time.Duration, packets ...[]link.Packet) []link.Picture {
	t.Helper()
	pictures := link.Watch(new(interp.Playback), slices.Concat(packets...), length)
	check.Equal(t, "backward frames", link.Judge(pictures, second, length).Backward, 0)
	return pictures
}

func checkEven(t *testing.T, what string, s link.Score, oldest time.Duration) {
	t.Helper()
	if s.HighAge > oldest || s.OffSpeed >= 0.01 {
		t.Errorf("%s: %+v, want an age of at most %v", what, s, oldest)
	}
}

func TestThePictureIsFreshAndEven(t *testing.T) {
	const length = 2 * time.Minute
	for seed := range uint64(10) {
		for path, oldest := range map[link.Path]time.Duration{clean: 115 * milli, rough: 170 * milli, {Delay: 50 * milli, Loss: 0.04}: 200 * milli} {
			checkEven(t, "a steady path", link.Judge(watch(t, length, path.Send(0, length, seed)), 2*second, length), oldest)
		}
	}
}

func TestAnOutageEndsInOneJump(t *testing.T) {
	for _, outage := range []time.Duration{500 * milli, 10 * second} {
		end := 5*second + outage
		burst := clean.Send(5*second, end, 1) // as TCP delivers them, or a hidden tab
		for i := range burst {
			burst[i].At = end + 49*milli
		}
		for _, held := range [][]link.Packet{nil, burst} {
			pictures := watch(t, end+5*second, clean.Send(0, 5*second, 1), held, clean.Send(end, end+5*second, 1))
			check.Equal(t, "jumps", link.Judge(pictures, second, end+5*second).Jumps, 1)
			checkEven(t, "afterward", link.Judge(pictures, end+2*second, end+5*second), 115*milli)
		}
	}
}

func TestTheAgeFollowsThePathUpAndDown(t *testing.T) {
	slow := link.Path{Delay: 120 * milli}
	pictures := watch(t, 30*second, clean.Send(0, 10*second, 1), slow.Send(10*second, 20*second, 1), clean.Send(20*second, 30*second, 1))
	checkEven(t, "on the slow path", link.Judge(pictures, 12*second, 20*second), 185*milli)
	checkEven(t, "back on the fast one", link.Judge(pictures, 22*second, 30*second), 115*milli)
	check.Equal(t, "jumps", link.Judge(pictures, second, 30*second).Jumps, 0)
}

func TestAServerThatStallsOrDriftsLeavesNoLastingDelay(t *testing.T) {
	for name, realTime := range map[string]func(time.Duration) time.Duration{
		"1% fast":       func(d time.Duration) time.Duration { return d - d/100 },
		"1% slow":       func(d time.Duration) time.Duration { return d + d/100 },
		"a 2 s stall":   func(d time.Duration) time.Duration { return d + min(d/(10*second), 1)*2*second },
		"a 0.2 s stall": func(d time.Duration) time.Duration { return d + min(d/(10*second), 1)*200*milli },
	} {
		packets := clean.Send(0, 70*second, 1)
		for i, p := range packets {
			packets[i].At = realTime(p.Game) + clean.Delay
		}
		pictures := watch(t, time.Minute, packets)
		for i, p := range pictures {
			pictures[i].Shown = realTime(p.Shown)
		}
		checkEven(t, name, link.Judge(pictures, 15*second, time.Minute), 130*milli)
	}
}

func TestAbsurdTimesAreShruggedOffAndNothingIsAllocated(t *testing.T) {
	packets := clean.Send(0, 20*second, 1)
	for i, game := range []time.Duration{math.MaxInt64, math.MinInt64, -1, time.Hour, 24 * time.Hour, 3 * second} {
		packets = append(packets, link.Packet{Game: game, At: time.Duration(5+i) * second})
	}
	checkEven(t, "absurd times", link.Judge(watch(t, 20*second, packets), 2*second, 20*second), 115*milli)

	var playback interp.Playback
	var frame steady.Frame
	history := interp.NewHistory(second, interp.Linear[float64])
	check.NoAllocs(t, func() {
		frame.Real += 20 * milli
		playback.Arrived(frame.Real, frame.Real)
		history.Put(frame.Real, 1)
		history.At(playback.At(&frame))
	})
}

func TestAHistoryTakesValuesInAnyOrderAndNeverBlendsAcrossAJump(t *testing.T) {
	h := interp.NewHistory(second, interp.Linear[float64])
	h.Put(400*milli, 1010)
	h.Put(200*milli, 20)
	h.Teleport(300*milli, 1000)
	h.Put(100*milli, 10)
	h.Put(300*milli, 1000)
	h.Remove(500 * milli)
	h.Put(700*milli, 0)
	h.Put(800*milli, 10)
	find := func(game time.Duration, want float64, there bool) {
		t.Helper()
		value, ok := h.Find(game)
		check.Equal(t, game.String(), [2]any{value, ok}, [2]any{want, there})
	}
	for _, h.Extrapolate = range []time.Duration{0, 50 * milli} {
		find(0, 10, false)
		find(150*milli, 15, true)
		find(299*milli, 20, true)
		find(350*milli, 1005, true)
		find(499*milli, 1010, true)
		find(650*milli, 1010, false)
		find(time.Hour, 10+h.Extrapolate.Seconds()*100, true)
	}
	h.Put(1350*milli, 0)
	find(150*milli, 1005, false) // it looks back to 350 ms
}

func TestAFadeKeepsThePictureStillAndHalvesTheError(t *testing.T) {
	type vec struct{ X, Y float64 }
	for _, frames := range []time.Duration{1, 10} {
		fade, frame := interp.NewFade(100*milli, interp.XY[vec]), new(steady.Frame)
		fade.Correct(vec{18, 0}, vec{10, 0})
		fade.Correct(vec{10, 0}, vec{10, 4})
		check.Equal(t, "at once", fade.At(frame, vec{10, 4}), vec{18, 0})
		var shown vec
		for range frames {
			frame.Real += 100 * milli / frames
			shown = fade.At(frame, vec{50, 50})
		}
		check.Near(t, "the error after a half-life", math.Hypot(shown.X-54, shown.Y-48), 0, 1e-9)
		frame.Real += 2 * second
		check.Equal(t, "in the end", fade.At(frame, vec{1, 2}), vec{1, 2})
		fade.Correct(vec{9, 9}, vec{1, 2})
		fade.Reset()
		check.Equal(t, "after a reset", fade.At(frame, vec{1, 2}), vec{1, 2})
	}
}

func TestStructsAndDegreesBlend(t *testing.T) {
	type vec struct{ X, Y, Z float32 }
	check.Equal(t, "XYZ", interp.XYZ(vec{0, 2, 4}, vec{4, 2, 0}, 0.25), vec{1, 2, 3})
	check.Equal(t, "Degrees", interp.Degrees(350.0, 30, 0.5), 370)
}

func TestTheZeroMapKeepsValuesAndDoesNotBlend(t *testing.T) {
	var m interp.Map[string, float64]
	frame := check.Loop(t, steady.Config{TickRate: 10}).Advance(250 * time.Millisecond)
	for tick := range frame.Ticks() {
		m.Set(tick, "snail", float64(tick.Index))
	}
	x, known := m.At(frame, "snail")
	check.Equal(t, "the last value is known", known && x == 1, true)
}

func TestAMapStartsNewEntitiesStillAndForgetsOldOnes(t *testing.T) {
	loop, places := check.Loop(t, steady.Config{TickRate: 50}), interp.NewMap[string](interp.Linear[float64])
	frame := loop.Advance(70 * milli)
	for tick := range frame.Ticks() {
		x := 10 * float64(tick.Index)
		places.Set(tick, "runner", x)
		places.Teleport("jumper")
		places.Set(tick, "jumper", x)
		places.Set(tick, []string{"gone", "other", "new"}[tick.Index], x)
	}
	for key, want := range map[string][2]any{"runner": {15.0, true}, "jumper": {20.0, true}, "new": {20.0, true}, "gone": {0.0, false}} {
		x, ok := places.At(frame, key)
		check.Equal(t, key, [2]any{x, ok}, want)
	}
}
