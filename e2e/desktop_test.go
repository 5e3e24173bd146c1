package e2e

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/tool/check"
)

const ms = time.Millisecond

func TestTenTapsMakeTenFlapsAtAnyFrameRate(t *testing.T) {
	flappy := build(t, "examples/flappy")
	for _, fps := range []string{"5", "30", "240"} {
		t.Run(fps, func(t *testing.T) {
			file, frames := filepath.Join(t.TempDir(), "run.replay"), filepath.Join(t.TempDir(), "frames.csv")
			w := open(t, "Flappy Snail", flappy, "--fps", fps, "--record", file, "--capture", frames)
			shell := find(w.picture(), isOrange)
			check.Equal(t, "the snail hovers in its place", shell.In(image.Rect(175, 225, 215, 265)), true)
			for range 10 {
				w.tap("space", 600*ms)
			}
			time.Sleep(500 * ms)
			check.Equal(t, "the snail has moved", find(w.picture(), isOrange) != shell, true)
			check.Says(t, w.quit(), "flaps 10,")

			recorded, err := os.ReadFile(file)
			check.NoError(t, err)
			world, player, err := snail.Open(bytes.NewReader(recorded))
			check.NoError(t, err)
			for tick, in := range player.All() {
				world.Tick(tick, in)
			}
			check.NoError(t, player.Err())
			check.Equal(t, "flaps, played headless", world.Flaps, 10)
			captured, err := os.ReadFile(frames)
			check.NoError(t, err)
			_, err = capture.Read(bytes.NewReader(captured), 0)
			check.NoError(t, err)
			if fps == "5" {
				check.Says(t, open(t, "Flappy Snail", flappy, "--fps", "60", "--replay", file).wait(), "flaps 10,")
			}
		})
	}
}

func TestPressesDuringAPauseFlapNothing(t *testing.T) {
	w := open(t, "Flappy Snail", build(t, "examples/flappy"))
	for _, key := range []string{"p", "space", "space", "p", "x", "i", "f", "Up"} {
		w.tap(key, 600*ms)
	}
	check.Says(t, w.quit(), "flaps 1,")
}

func TestTheGameIsPlayedFromAStoredReplay(t *testing.T) {
	w := open(t, "Flappy Snail", build(t, "examples/flappy"), "--fps", "60", "--replay", "../examples/snail/testdata/flight.replay")
	time.Sleep(7 * time.Second)
	w.keep("flappy")
	var flaps, best int
	_, err := fmt.Sscanf(w.quit(), "flaps %d, best %d", &flaps, &best)
	check.NoError(t, err)
	check.Equal(t, "it has scored", best >= 2, true)
}

// flaps quits Flappy Snail and returns its number of flaps.
func flaps(t *testing.T, w *window) (n int) {
	t.Helper()
	_, err := fmt.Sscanf(w.quit(), "flaps %d", &n)
	check.NoError(t, err)
	return n
}

func TestAGameIsRewoundSavedAndLoaded(t *testing.T) {
	flappy, folder := build(t, "examples/flappy"), t.TempDir()
	w := open(t, "Flappy Snail", flappy, "--fps", "60", "--saves", folder)
	for _, key := range []string{"space", "space", "F5", "space"} {
		w.tap(key, 300*ms)
	}
	w.keep("saved")
	w.do("keydown", "Left")
	eventually(t, "the snail hovers again", func() bool {
		time.Sleep(2 * time.Second)
		return find(w.picture(), isOrange).In(image.Rect(175, 225, 215, 265))
	})
	w.do("keyup", "Left")
	check.Equal(t, "flaps after a rewind to the start", flaps(t, w), 0)

	w = open(t, "Flappy Snail", flappy, "--fps", "60", "--saves", folder)
	w.tap("F9", 600*ms)
	check.Equal(t, "flaps in the loaded game", flaps(t, w), 2)
}

func TestTheSeekBarGoesForwardAndBack(t *testing.T) {
	flappy := build(t, "examples/flappy")
	after := func(clicks ...string) int {
		w := open(t, "Flappy Snail", flappy, "--fps", "60", "--replay", "../examples/snail/testdata/flight.replay")
		w.tap("p", 300*ms)
		for _, x := range clicks {
			w.do("mousemove", "--window", w.id, x, "444", "sleep", "0.3", "mousedown", "1", "sleep", "0.3", "mouseup", "1", "sleep", "0.3")
		}
		w.keep("seek")
		return flaps(t, w)
	}
	late, half := after("700"), after("400")
	check.Equal(t, "flaps halfway, seeking back", after("700", "400"), half)
	check.Equal(t, "there are more flaps later", half > 0 && late > half, true)
}

func walk(t *testing.T, w *window) (distance, turn float64) {
	t.Helper()
	_, err := fmt.Sscanf(w.quit(), "walked %f, turned %f", &distance, &turn)
	check.NoError(t, err)
	return distance, turn
}

func TestTheCameraCoversTheSameDistanceAtAnyFrameRate(t *testing.T) {
	camera := build(t, "examples/camera")
	for _, fps := range []string{"12", "240"} {
		t.Run(fps, func(t *testing.T) {
			w := open(t, "steady camera", camera, "--fps", fps)
			before := w.picture()
			w.do("keydown", "w", "sleep", "2", "keyup", "w", "sleep", "0.3")
			check.Equal(t, "the view is the same", bytes.Equal(before.Pix, w.picture().Pix), false)
			w.keep("camera")
			for range 3 {
				w.do("mousemove_relative", "50", "0", "sleep", "0.2")
			}
			distance, turn := walk(t, w)
			check.Near(t, "the distance", distance, 2*2.5, 0.4) // the key's times are only as exact as this machine is idle
			check.Near(t, "the turn", turn, 0.25, 0.051)        // the first movement may only place the cursor
		})
	}
}

func TestLosingTheFocusReleasesAHeldKey(t *testing.T) {
	w := open(t, "steady camera", build(t, "examples/camera"), "--fps", "60")
	w.do("keydown", "w", "sleep", "0.5", "windowfocus", w.neighbour(), "sleep", "2", "keyup", "w", "windowfocus", "--sync", w.id)
	distance, _ := walk(t, w)
	check.Near(t, "the distance", distance, 0.5*2.5, 1)
}

func TestSDLCountsTapsThatShareAFrame(t *testing.T) {
	sdl := build(t, "examples/sdl")
	for _, fps := range []string{"5", "240"} {
		t.Run(fps, func(t *testing.T) {
			w := open(t, "steady SDL", sdl, "--fps", fps)
			for range 10 {
				w.tap("space", 40*ms)
			}
			eventually(t, "the square is ten hops along", func() bool { return find(w.picture(), isOrange).Min.X >= 399 })
			check.Says(t, w.quit(), "hops 10,")
		})
	}
}

func TestWithoutADisplayAnExampleSaysSo(t *testing.T) {
	need(t, "Xvfb") // where it is, the engines' headers are too
	for _, example := range []string{"flappy", "camera", "sdl", "rhythm"} {
		program := build(t, "examples/"+example)
		for _, display := range []string{"", ":54321"} {
			cmd := exec.Command(program)
			cmd.Env = append(os.Environ(), "DISPLAY="+display)
			out, _ := cmd.CombinedOutput()
			check.Says(t, string(out), "there is no X display")
			check.Equal(t, "the exit status", cmd.ProcessState.ExitCode(), 2)
		}
	}
}
