// Package engines is what vet knows of game engines, whose code it does not read.
package engines

import (
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/steady-go/steady/vet/internal/code"
)

// Steady is the path of steady's own module.
const Steady = "github.com/steady-go/steady"

// engines gives the short name of each engine, by a part of its import paths.
var engines = [][2]string{
	{"hajimehoshi/ebiten/", "ebiten"}, {"gen2brain/raylib-go/", "raylib"}, {"/raylib/", "raylib"}, {"go-gl/glfw/", "glfw"},
	{"veandco/go-sdl2/", "sdl"}, {"faiface/pixel/", "pixel"}, {"gopxl/pixel/", "pixel"}, {"g3n/engine/", "g3n"},
	{"/termloop/", "termloop"}, {"gdamore/tcell/", "terminal"}, {"nsf/termbox-go/", "terminal"}, {"syscall/js/", "js"},
}

var steadyPackages = []string{"", "capture", "engine", "input", "internal", "interp", "motion", "netplay", "replay", "state", "steadytest", "timer"}

// Has reports whether a package is one whose functions are known by their
// names, and are not followed.
func Has(importPath string) bool { return published(importPath) != "" }

func published(importPath string) string {
	if strings.Contains(importPath, "/example") {
		return ""
	}
	if rest, ok := strings.CutPrefix(importPath+"/", Steady+"/"); ok {
		if first, _, _ := strings.Cut(rest, "/"); slices.Contains(steadyPackages, first) {
			return "steady"
		}
	}
	for _, engine := range engines {
		if strings.Contains(importPath+"/", engine[0]) {
			return engine[1]
		}
	}
	return ""
}

// Of returns the short name of a package's engine, or "". It also knows other bindings of GLFW and SDL.
func Of(importPath string) string {
	if name := path.Base(importPath); name == "glfw" || name == "sdl" {
		return name
	}
	return published(importPath)
}

// IsType reports whether a type is an engine's, or points to it.
func IsType(t types.Type, engine, name string) bool {
	pkg, found := code.NameOf(t)
	return found == name && Of(pkg) == engine
}

// Takes reports whether a function has a parameter of such a type.
func Takes(fn *types.Signature, engine, name string) bool {
	return slices.ContainsFunc(slices.Collect(fn.Params().Variables()), func(p *types.Var) bool { return IsType(p.Type(), engine, name) })
}

// A Role is what a function of an engine does.
type Role uint8

// The roles.
const (
	NoRole      Role = iota
	ShowsFrame       // it presents a picture
	WaitsEvent       // it blocks until there is input
	GivesEvent       // it takes an event from a queue, or says what was just pressed
	GivesButton      // it says whether a button is down
	GivesAxis        // it says how far a stick is pushed
	GivesCursor
	GivesMouse // how far the mouse or its wheel has moved
	GivesDt
	GivesSeconds // the three clocks
	GivesMilliseconds
	GivesNanoseconds
	GivesFrequency // of the last
	GivesFrameRate
	SleepsSeconds
	SleepsMilliseconds
)

// roles lists the functions of each engine that matter, by their names.
var roles = []struct {
	role  Role
	names *regexp.Regexp
}{
	{ShowsFrame, names(`glfw.SwapBuffers`, `sdl.(Present|RenderPresent|GLSwap|GL_SwapWindow|UpdateSurface|UpdateWindowSurface)`, `raylib.(EndDrawing|SwapScreenBuffer)`,
		`pixel.(Update|SwapBuffers)`, `g3n.SwapBuffers`, `terminal.(Show|Flush)`, `steady.Next`)},
	{WaitsEvent, names(`glfw.WaitEvents`, `sdl.WaitEvent`, `pixel.UpdateInputWait`, `terminal.PollEvent`)},
	{GivesEvent, names(`sdl.(PollEvent|WaitEventTimeout)`, `(ebiten|pixel).\w*Just\w+`, `ebiten.(Append)?InputChars`, `pixel.(Repeated|Typed)`,
		`raylib.Is\w+(Pressed|PressedRepeat|Released|Detected|Dropped|Resized)`, `raylib.Get(Key|Char|GamepadButton)Pressed`)},
	{GivesButton, names(`glfw.(GetKey|GetMouseButton|GetButtons)`, `sdl.(GetKeyboardState|Button)`, `raylib.Is\w+Down`, `(pixel|g3n).(Joystick)?Pressed`,
		`ebiten.(Is\w+Pressed|\w+PressDuration|AppendPressedKeys|AppendTouchIDs)`)},
	{GivesAxis, names(`(ebiten|raylib|pixel|sdl|glfw).\w*Ax[ie]s(Value|Movement)?`)},
	{GivesCursor, names(`glfw.GetCursorPos`, `sdl.GetMouseState`, `raylib.Get(Mouse|Touch)(Position|X|Y)`, `pixel.MousePosition`, `ebiten.(Cursor|Touch)Position`)},
	{GivesMouse, names(`sdl.GetRelativeMouseState`, `raylib.GetMouse(Delta|WheelMoveV?)`, `pixel.(MouseScroll|MousePreviousPosition)`, `ebiten.Wheel`)},
	{GivesDt, names(`raylib.GetFrameTime`, `termloop.TimeDelta`)},
	{GivesSeconds, names(`(glfw|raylib).GetTime`)},
	{GivesMilliseconds, names(`sdl.GetTicks(64)?`)},
	{GivesNanoseconds, names(`sdl.(GetPerformanceCounter|GetTicksNS)`, `glfw.GetTimerValue`, `g3n.RunTime`)},
	{GivesFrequency, names(`sdl.GetPerformanceFrequency`, `glfw.GetTimerFrequency`)},
	{GivesFrameRate, names(`ebiten.(Actual|Current)[FT]PS`, `raylib.GetFPS`)},
	{SleepsSeconds, names(`raylib.WaitTime`)},
	{SleepsMilliseconds, names(`sdl.Delay`)},
}

func names(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`)
}

// RoleOf returns that of a function.
func RoleOf(callee code.Callee) Role {
	engine := Of(callee.Package)
	if engine == "" || callee.Name == "Update" && callee.Receiver != "Window" || callee.Name == "Next" && callee.Receiver != "Loop" {
		return NoRole
	}
	for _, r := range roles {
		if r.names.MatchString(engine + "." + callee.Name) {
			return r.role
		}
	}
	return NoRole
}

// IsRandom reports whether a function rolls a number.
func IsRandom(callee code.Callee) bool {
	isRand := path.Base(strings.TrimSuffix(callee.Package, "/v2")) == "rand"
	return isRand && !strings.HasPrefix(callee.Name, "New") && !strings.HasSuffix(callee.Name, "Binary") && callee.Name != "init" || callee.Name == "GetRandomValue"
}
