package steadytest_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/steadytest"
	"github.com/steady-go/steady/tool/check"
)

const ms = time.Millisecond

func TestAGameOnTicksIsExactAndGetsItsKeys(t *testing.T) {
	var last *vec
	steadytest.Check(t, steadytest.Ticks(
		func() *vec { last = new(vec); return last },
		func(v *vec, _ steady.Tick, in *input.State[string]) {
			v.Y += float64(in.Presses("fire"))
			if in.Down("run") {
				v.X++
			}
		},
		steadytest.Hold[string]{Action: "run", From: 110 * ms, Until: 1110 * ms},
		steadytest.Hold[string]{Action: "fire"}, steadytest.Hold[string]{Action: "fire", From: 777 * ms},
	))
	check.Equal(t, "ticks run, and shots", *last, vec{61, 2})
}

func TestAGameWithLanesAndSlowMotion(t *testing.T) {
	type game struct {
		loop *steady.Loop
		keys *input.Buffer[int]
		x, n float64
	}
	g := steadytest.Frames(func(loop *steady.Loop) *game {
		g := &game{loop: loop, keys: input.NewBuffer[int]()}
		_, err := loop.Every(7, func(steady.Tick) { g.n += g.x })
		check.NoError(t, err)
		return g
	}, func(g *game, frame *steady.Frame) {
		for tick := range frame.Ticks() {
			g.x += tick.Dt
			if g.keys.Tick(tick).Pressed(0) {
				check.NoError(t, g.loop.SetScale(0.3))
			}
		}
	})
	g.Tolerance = 0
	g.Script = []steadytest.Event[*game]{{At: 1234 * ms, Do: func(g *game) { g.keys.Press(0, 1234*ms) }}}
	steadytest.Check(t, g)

	g.Script[0].Do = func(g *game) { g.keys.Press(0, 0) }
	check.Says(t, fmt.Sprint(steadytest.Run(g)), "at 1.5s", "depends on the frame rate")
}

type node struct {
	mu     sync.Mutex
	next   *node
	owners map[*node]bool
	by     map[[2]int]any
	self   []any
	nan    float64
	fn     func()
	x      complex128
}

func tangle() *node {
	n := &node{nan: math.NaN(), self: make([]any, 1), fn: func() {}}
	n.next, n.self[0] = &node{next: n, nan: 1}, n.self
	n.owners = map[*node]bool{n: true, n.next: false}
	n.by = map[[2]int]any{{1, 2}: new(vec), {0, 5}: nil}
	return n
}

func TestCyclesMapsAndNaN(t *testing.T) {
	for field, broken := range map[string]func(*node){
		"":              func(*node) {},
		"by[{1 2}].Y":   func(n *node) { n.by[[2]int{1, 2}].(*vec).Y++ }, //nolint:forcetypeassert // it is put there above
		"next.x.imag":   func(n *node) { n.next.x += 1i },
		"self (length)": func(n *node) { n.self = append(n.self, 1) },
	} {
		err := steadytest.Run(steadytest.Update(tangle, func(n *node, dt float64) {
			n.mu.Lock()
			defer n.mu.Unlock()
			n.x += complex(dt, 0)
			broken(n)
		}))
		if failure, _ := errors.AsType[*steadytest.Failure](err); (err == nil) != (field == "") || err != nil && failure.Field != field {
			t.Errorf("want %q, got %v", field, err)
		}
	}
}

func TestEnemiesInAMapOfPointersAreMatchedByTheirValues(t *testing.T) {
	type enemy struct{ x, speed, y float64 }
	type game struct {
		enemies map[*enemy]struct{}
		target  *enemy
	}
	newGame := func() *game {
		g := &game{enemies: map[*enemy]struct{}{}}
		for i := range 24 { // they meet at round numbers, and each has a twin
			g.target = &enemy{x: float64(10 - i/2), speed: float64(i / 2)}
			g.enemies[g.target] = struct{}{}
		}
		return g
	}
	for _, perFrame := range []float64{0, 1} {
		err := steadytest.Run(steadytest.Update(newGame, func(g *game, dt float64) {
			for e := range g.enemies {
				e.x += e.speed * dt
				if e.speed == 3 {
					e.y += perFrame
				}
			}
		}))
		if failure, _ := errors.AsType[*steadytest.Failure](err); (err == nil) != (perFrame == 0) || err != nil && !strings.HasSuffix(failure.Field, "key].y") {
			t.Errorf("with a step of %v a frame: %v", perFrame, err)
		}
	}
}

func TestAllOfACaptureIsPlayed(t *testing.T) {
	frames := slices.Repeat([]time.Duration{20 * ms}, 1000)
	frames[600] = 400 * ms
	g := steadytest.Update(func() *vec { return new(vec) }, func(v *vec, dt float64) { v.X += min(dt, 0.1) })
	g.Schedules = []steadytest.Schedule{steadytest.Repeat("a player", frames...)}
	check.Says(t, fmt.Sprint(steadytest.Run(g)), "at 12.5s, X")
}

func TestALerpByAnyConstantGrowsWithFPS(t *testing.T) {
	for k := 0.01; k < 0.8; k += 0.03 {
		err := steadytest.Run(steadytest.Update(func() *vec { return new(vec) }, func(v *vec, _ float64) { v.X += (100 - v.X) * k }))
		if failure, _ := errors.AsType[*steadytest.Failure](err); failure == nil || failure.Diagnosis != steadytest.GrowsWithFPS {
			t.Errorf("k = %v: %v", k, err)
		}
	}
}

func TestAGameThatOnlyTurnsNaNFails(t *testing.T) {
	err := steadytest.Run(steadytest.Update(func() *vec { return new(vec) }, func(v *vec, dt float64) { v.Y += dt * v.X / v.X }))
	check.Says(t, fmt.Sprint(err), "Y turns NaN")
}

func TestACheckThatObservedNothingFails(t *testing.T) {
	byValue := steadytest.Run(steadytest.Update(func() vec { return vec{} }, func(v vec, _ float64) { v.X++; _ = v }))
	g := gameOf(walk)
	g.Observe = func(*world) any { return struct{ f func() }{} }
	for phrase, err := range map[string]error{"by pointer": byValue, "check Observe": steadytest.Run(g)} {
		check.Equal(t, "ErrNothingObserved", errors.Is(err, steadytest.ErrNothingObserved), true)
		check.Says(t, fmt.Sprint(err), phrase)
	}
}

func TestASeedReproducesARandomSchedule(t *testing.T) {
	report := func(seed uint64) string {
		g := gameOf(games["dt twice"].broken)
		g.Seed, g.Schedules = seed, []steadytest.Schedule{steadytest.Jitter(ms, 50*ms)}
		return steadytest.Run(g).(*steadytest.Failure).Values[1].Value //nolint:errorlint,forcetypeassert // Run does not wrap it
	}
	check.Equal(t, "the same seed", report(7), report(7))
	check.Equal(t, "another seed gives another value", report(7) != report(8), true)
}

func TestExactRatesAndLongStallsAreNotCut(t *testing.T) {
	seen := map[time.Duration]int{}
	g := steadytest.Frames(func(*steady.Loop) *vec { return new(vec) }, func(v *vec, frame *steady.Frame) {
		v.X += frame.Dt
		seen[frame.Delta]++
	})
	g.Schedules = []steadytest.Schedule{steadytest.FPS(5), steadytest.Repeat("capture", 10*ms, 2490*ms)}
	steadytest.Check(t, g)
	check.Equal(t, "frames of 200 and 2490 ms", [2]int{seen[200*ms], seen[2490*ms]}, [2]int{50, 4})
}

func TestBadSettingsAndPanicsAreErrors(t *testing.T) {
	type game = steadytest.Game[*world]
	for phrase, change := range map[string]func(*game){
		"make it with Update": func(g *game) { *g = game{} },
		"Tolerance is NaN":    func(g *game) { g.Tolerance = math.NaN() },
		"Every is 1ns":        func(g *game) { g.Every = 1 },
		"TickRate is -1":      func(g *game) { g.TickRate = -1 },
		"the event at 1s":     func(g *game) { g.Duration = ms },
		`"0 fps" needs`:       func(g *game) { g.Schedules = []steadytest.Schedule{steadytest.FPS(0)} },
		`"none" needs`:        func(g *game) { g.Schedules = []steadytest.Schedule{steadytest.Repeat("none", 0)} },
		"shorten Duration":    func(g *game) { g.Schedules = []steadytest.Schedule{steadytest.Repeat("tiny", 1)} },
		"over 200000 values":  func(g *game) { g.Observe = func(*world) any { return make([]byte, 1<<20) } },
		"under 2 fps, at 500ms, the game panicked": func(g *game) {
			*g = gameOf(func(_ *world, pos, _ *vec, dt float64) { pos.X += []float64{dt}[int(dt*4)] })
		},
	} {
		g := gameOf(walk)
		change(&g)
		check.Says(t, fmt.Sprint(steadytest.Run(g)), phrase)
	}
}

type spy struct{ said string }

func (*spy) Helper()                             {}
func (s *spy) Errorf(format string, args ...any) { s.said = fmt.Sprintf(format, args...) }

func TestCheckFailsTheTest(t *testing.T) {
	var s spy
	steadytest.Check(&s, gameOf(games["whole milliseconds"].broken))
	check.Says(t, s.said, "Player.Pos.X", "1000 fps", "stalls", "cannot tell")
}

func BenchmarkTenSecondGame(b *testing.B) {
	for b.Loop() {
		steadytest.Check(b, gameOf(fall))
	}
}
