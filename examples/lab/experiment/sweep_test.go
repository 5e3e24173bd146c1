package experiment

import (
	"cmp"
	"flag"
	"iter"
	"slices"
	"testing"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/race"
)

var every = flag.Bool("every", false, "sweep every combination of the controls, which takes minutes")

// sweep yields every stop of each control, the rest at their defaults, and every
// combination of the controls' ends.
func sweep(scene *race.Scene) iter.Seq[Settings] {
	controls := slices.DeleteFunc(Controls(), func(c Control) bool { return !c.UsedBy(scene) })
	defaults := Defaults(scene)
	return func(yield func(Settings) bool) {
		var visit func(s Settings, rest []Control, moved int, atEnds bool) bool
		visit = func(s Settings, rest []Control, moved int, atEnds bool) bool {
			if !*every && moved > 1 && !atEnds {
				return true
			}
			if len(rest) == 0 {
				return yield(s)
			}
			c := rest[0]
			for stop := range c.Values {
				c.SetStop(&s, stop)
				nowMoved := moved
				if stop != c.Stop(defaults) {
					nowMoved++
				}
				if !visit(s, rest[1:], nowMoved, atEnds && (stop == 0 || stop == len(c.Values)-1)) {
					return false
				}
			}
			return true
		}
		visit(defaults, controls, 0, true)
	}
}

func TestAtEverySettingEachCardAndItsNotesAgreeWithTheClosedForms(t *testing.T) {
	for _, scene := range race.Scenes() {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			judge := judgeOffline
			switch scene.Name {
			case "snapshots":
				judge = judgeSnapshots
			case "rollback":
				judge = judgeDuel
			}
			for s := range sweep(scene) {
				for _, c := range play(t, s) {
					judge(t, s, c, judgeFrames(t, s, c.Lanes[0]))
					check.Equal(t, "a note of 0 ms or 0.000", says(c, " 0 ms") || says(c, " 0.000"), false)
					if t.Failed() {
						t.Fatalf("%s at %s, with the notes %q", c.Method.Name, s.Fragment(), c.Notes)
					}
				}
			}
		})
	}
}

// A timeline is what the settings ask of a run, in seconds of real time.
type timeline struct {
	stallEnd, dropped float64
	length            float64 // less what is dropped
}

// judgeFrames checks each frame's length against the settings: exactly, unless they have
// jitter, which leaves a range.
func judgeFrames(t *testing.T, s Settings, lane Lane) timeline {
	period, spread := 1/s.FPS, s.FrameJitter/100/s.FPS+1e-6
	stall, stallAt := s.Stall/1000, cmp.Or(s.Scene.StallAt, s.Scene.Duration/2).Seconds()/s.Scale
	want := timeline{length: s.Scene.Duration.Seconds() / s.Scale}
	for i, f := range lane.Frames[1:] {
		start, end := lane.Frames[i].Real.Seconds(), f.Real.Seconds()
		switch {
		case stall > 0 && start >= stallAt:
			check.Near(t, "the stalled frame", end-start, period+stall, spread)
			stall, want.stallEnd = 0, end
			if over := end - start - max(0.25, 1.5*period*(1+s.FrameJitter/100)); over > 1e-6 && !s.Scene.Online {
				want.dropped = over
			}
			want.length = max(want.length, end+max(0.25, period)-want.dropped)
		case f.Real == lane.Last().Real:
			check.Equal(t, "the last frame is no longer than the others", end-start <= period+spread, true)
		default:
			check.Near(t, "a frame", end-start, period, spread)
		}
	}
	check.Equal(t, "the stall that is left out", stall, 0)
	check.Near(t, "the end", lane.Last().Real.Seconds(), want.length+want.dropped, 1e-6)
	return want
}
