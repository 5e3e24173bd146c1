package race

import (
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady/tool/check"
)

// run returns the results by method and frame rate, as in "steady 60 fps".
func run(t *testing.T, scene *Scene, o Options) map[string]Result {
	t.Helper()
	r, err := New(scene, o)
	check.NoError(t, err)
	check.NoError(t, r.Run(t.Context()))
	results := map[string]Result{}
	for i, result := range r.Results() {
		results[result.Method+" "+r.Runners[i].Limit()] = result
	}
	return results
}

func TestFiguresAreThoseOfTheClosedForms(t *testing.T) {
	for _, c := range []struct {
		scene          *Scene
		snail, heading string
		want           float64
	}{
		{&speed, "0.01 per frame 60 fps", "distance", 0.6},
		{&speed, "0.01 per frame 500 fps", "distance", 5},
		{&speed, "steady 2 fps", "distance", 2},
		{&accelerate, "speed first 2 fps", "distance", 7.5},
		{&accelerate, "speed last 2 fps", "distance", 2.5},
		{&accelerate, "exact 2 fps", "distance", 5},
		{&jump, "impulse × dt 500 fps", "height", 1.2 * 1.2 / 40},
		{&jump, "dt twice 500 fps", "height", 10 - 1.2}, // still rising under 2.4 m/s²
		{&jump, "ticks 2 fps", "height", 2.5},
		{&follow, "lerp by 6 × dt 60 fps", "overshoot", 10 * math.Pow(0.9, 6) * (6*0.23 - 1)},
		{&pause, "real time 60 fps", "error", 1},
		{&pause, "set in a frame 5 fps", "error", 0.2},
		{&orbit, "interpolated 60 fps", "delay ms", 20},
		{&orbit, "extrapolated 60 fps", "delay ms", 0},
		{&taps, "read per frame 5 fps", "doubled", 5 * 9},
		{&taps, "read per frame 500 fps", "lost", 4}, // only the tap at 640 ms falls in a frame with a tick
		{&taps, "buffer 2 fps", "taps", 5},
	} {
		results := run(t, c.scene, Options{FPS: []float64{2, 5, 60, 500}, Duration: time.Second, Virtual: true})
		check.Near(t, c.snail+": "+c.heading, results[c.snail].Figures[c.heading], c.want, 1e-6)
	}
}

func TestRightMethodsHaveNoErrorAndWrongOnesDo(t *testing.T) {
	faults := []string{"error", "worst error", "overshoot", "stutter %", "lost", "doubled", "past the wall"}
	for _, scene := range Scenes() {
		if scene.Online { // no way of drawing a late packet is exact
			continue
		}
		worst := map[string]float64{}
		for _, result := range run(t, scene, Options{Virtual: true}) {
			for _, heading := range faults {
				worst[result.Method] = max(worst[result.Method], math.Abs(result.Figures[heading]))
			}
		}
		for _, m := range scene.Methods {
			if m.Right && worst[m.Name] > 1e-6 || !m.Right && worst[m.Name] < 0.1 {
				t.Errorf("%s, %s: the worst fault is %v", scene.Name, m.Name, worst[m.Name])
			}
		}
	}
}

func TestEveryMethodShowsItsCodeAndSaysWhy(t *testing.T) {
	for _, scene := range Scenes() {
		for _, m := range scene.Methods {
			if code := scene.Code(m); !strings.Contains(code, "s.") || strings.Contains(code, "func(") || m.Why == "" {
				t.Errorf("%s, %s: the code is %q", scene.Name, m.Name, code)
			}
		}
	}
}

func TestAStallIsShownWithAndWithoutTheCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		results := run(t, &speed, Options{FPS: []float64{60}, Duration: time.Second, Stall: 2 * time.Second})
		check.Near(t, "the capped leap", results["steady 60 fps"].Leap, 0.5, 1e-9)
		check.Near(t, "dropped time", results["steady 60 fps"].Dropped, 1.75, 1e-9)
		check.Near(t, "the leap with no cap", results["steady, no cap 60 fps"].Leap, 4, 1e-9)
	})
}

func TestRecordedFramesRepeat(t *testing.T) {
	frames := []time.Duration{10 * time.Millisecond, 90 * time.Millisecond}
	results := run(t, &speed, Options{Frames: frames, Duration: time.Second, Virtual: true})
	check.Equal(t, "frames", results["steady capture"].Frames, 20)
}

func TestTracksFitTheTerminal(t *testing.T) {
	r, err := New(&jump, Options{Virtual: true})
	check.NoError(t, err)
	check.NoError(t, r.Run(t.Context()))
	for _, width := range []int{6, 30, 79, 300} {
		for _, line := range r.Tracks(width, false) {
			if len([]rune(line)) > width || !strings.Contains(line, snailArt) {
				t.Errorf("in %d columns: %q", width, line)
			}
		}
	}
}

func TestATrackMarksASnailBeyondEitherEnd(t *testing.T) {
	r := Race{Scene: &speed}
	check.Equal(t, "past the end", r.track(11, 4), `...._@_/">`)
	check.Equal(t, "at the end", r.track(10, 4), `...._@_/" `)
	check.Equal(t, "before the start", r.track(-1, 4), `<@_/"     `)
}

func TestEachPlayerOfADuelHasATrack(t *testing.T) {
	// After a second the first player has run for 0.8 s, and the other for 0.2 s.
	r, err := New(&rollback, Options{Duration: time.Second, Virtual: true})
	check.NoError(t, err)
	check.NoError(t, r.Run(t.Context()))
	lines := r.Tracks(27+60+len(snailArt)+1, false) // five columns to a unit
	check.Says(t, lines[2]+lines[3], "rollback, you", "rollback, the other")
	check.Near(t, "your trail", float64(strings.Count(lines[2], ".")), 40, 3)
	check.Near(t, "the other's", float64(strings.Count(lines[3], ".")), 10, 3)
}
