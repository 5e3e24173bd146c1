package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/steady-go/steady/tool/check"
)

// forEachProbe runs a test on each desktop adapter's probe.
func forEachProbe(t *testing.T, test func(t *testing.T, program string)) {
	need(t, "Xvfb") // where it is, the engines' headers are too
	for _, adapter := range []string{"ebitenloop", "glfwloop", "sdlloop"} {
		t.Run(adapter, func(t *testing.T) { test(t, build(t, "engine/"+adapter+"/testdata/probe")) })
	}
}

// said returns the rest of each of a probe's lines that start with a word.
func said(output, start string) string {
	var all []string
	for _, match := range regexp.MustCompile(`(?m)^`+start+` (.*)$`).FindAllStringSubmatch(output, -1) {
		all = append(all, match[1])
	}
	return strings.Join(all, ", ")
}

func TestEveryEngineHasTheSameNamesAndText(t *testing.T) {
	// X's names for the keys of a US keyboard, and the web's.
	const keys = `a KeyA z KeyZ 0 Digit0 9 Digit9 F1 F1 F12 F12 apostrophe Quote grave Backquote bracketleft BracketLeft
		backslash Backslash equal Equal Up ArrowUp Left ArrowLeft Next PageDown Return Enter KP_Enter NumpadEnter KP_Subtract NumpadSubtract
		KP_Insert Numpad0 KP_Prior Numpad9 62 ShiftRight Control_L ControlLeft Menu ContextMenu Tab Tab`
	forEachProbe(t, func(t *testing.T, program string) {
		w := open(t, "probe", program)
		w.do("type", "--delay", "1", "anNa")
		time.Sleep(200 * ms)
		w.tap("BackSpace", 200*ms)
		w.tap("l", 200*ms)
		var want []string
		for pairs := strings.Fields(keys); len(pairs) > 0; pairs = pairs[2:] {
			w.tap(pairs[0], 150*ms)
			want = append(want, pairs[1])
		}
		w.do("mousemove", "--window", w.id, "50", "50")
		for _, button := range []string{"1", "2", "3", "8", "9"} {
			w.do("click", button, "sleep", "0.15")
		}
		w.tap("Escape", 200*ms)
		out := w.quit()
		check.Says(t, said(out, "type"), `'a', 'n', 'N', 'a', '\b'`)
		check.Equal(t, "the names", said(out, "heard"), strings.Join(want, ", ")+", MouseLeft, MouseMiddle, MouseRight, MouseBack, MouseForward, Escape")
	})
}

func TestOnlyTheMouseMovesTheMouse(t *testing.T) {
	forEachProbe(t, func(t *testing.T, program string) {
		w := open(t, "probe", program)
		w.do("mousemove", "--window", w.id, "100", "100", "sleep", "0.3", "click", "1", "sleep", "0.3")
		w.tap("c", 300*ms)
		for range 8 {
			w.do("mousemove_relative", "20", "0", "sleep", "0.15")
		}
		w.tap("c", 300*ms)
		w.do("mousemove_relative", "1", "0", "sleep", "0.3", "windowsize", w.id, "700", "700", "sleep", "0.5", "mousemove_relative", "2", "0", "sleep", "0.3")
		_, out, found := strings.Cut(w.quit(), "press MouseLeft at 100 ")
		check.Equal(t, "the click is at the cursor", found, true)
		var total float64
		for text := range strings.SplitSeq(said(out, "move MouseX"), ", ") {
			var moved float64
			_, err := fmt.Sscan(text, &moved)
			check.NoError(t, err)
			check.Near(t, "a movement", moved, 30, 30) // some may share a frame, but none goes back
			total += moved
		}
		check.Near(t, "all movement", total, 150, 13) // the first after a change may only place the cursor
	})
}

func TestAWindowWithNoFocusIsPaused(t *testing.T) {
	forEachProbe(t, func(t *testing.T, program string) {
		w := open(t, "probe", program)
		w.do("windowfocus", w.neighbour(), "sleep", "0.5", "windowfocus", "--sync", w.id, "sleep", "0.5")
		check.Says(t, said(w.quit(), "paused"), "true, false")
	})
}

func TestAWindowThatNeverHadTheFocusIsPaused(t *testing.T) {
	t.Setenv("DISPLAY", newDisplay(t))
	for _, adapter := range []string{"glfwloop", "sdlloop"} { // Ebitengine is asked in every frame
		program := build(t, "engine/"+adapter+"/testdata/probe")
		check.Equal(t, adapter, serve(t, "timeout", "60", program, "60", "hidden"), "paused true")
	}
}

// Under a limit the adapter makes updates of its own, which the game does not see.
func TestUnderALimitInpututilMissesNothingAndThePictureStays(t *testing.T) {
	need(t, "Xvfb")
	w := open(t, "probe", build(t, "engine/ebitenloop/testdata/probe"), "20")
	for range 20 {
		w.tap("space", 123*ms)
		check.Equal(t, "the width of the picture", find(w.picture(), isOrange).Dx(), 400)
	}
	out := w.quit()
	check.Equal(t, "presses", [2]int{strings.Count(out, "press Space"), strings.Count(out, "inpututil has Space")}, [2]int{20, 20})
}

func TestTwoPlayersRebindSaveAndTypeAName(t *testing.T) {
	program, file := build(t, "examples/controls"), filepath.Join(t.TempDir(), "controls.json")
	w := open(t, "steady controls", program, "-file", file)
	for _, key := range []string{"w", "Up", "F2", "j", "Up", "j", "F3"} {
		w.tap(key, 800*ms)
	}
	w.do("type", "annaw")
	for _, key := range []string{"BackSpace", "Return", "F1"} {
		w.tap(key, 300*ms)
	}
	w.keep("controls")
	w.tap("Escape", 300*ms)
	check.Equal(t, "the first run", w.quit(), "anna jumped 1 times\ntwo jumped 2 times\n")

	w = open(t, "steady controls", program, "-file", file)
	w.tap("j", 300*ms)
	check.Says(t, w.quit(), "two jumped 1 times")
}
