// Package vet finds delta-time mistakes in Go games, whether or not they use steady, and what makes
// a tick of steady differ when it is run again. "steady vet --explain RULE" shows a rule with wrong
// and right code. Tests and generated files are skipped. A comment on a finding's line, or alone on
// the line above, silences it:
//
//	x += 2 //steady:ignore perframe a screen saver may run at any speed
//
// # Rules about ticks
//
// A tick is a function that takes a steady.Tick, or the body of a loop over ticks. These rules check all
// that one can reach in the call graph: through interfaces, function values, timers and dependencies.
// A finding has the path from the tick, and one inside a dependency is reported at the game's call.
// Calls made by package reflect or from C are not followed.
//
// # Rules about dt
//
// Vet runs the program on symbols in place of numbers, and sees how one frame changes each value that
// outlasts it. dt is a clock's reading less one that an earlier frame kept, or an engine's own. Its
// power, unit and cap follow it through variables, fields, calls, callbacks and vector methods, across
// the packages of the module. Vet knows the clocks, loops and input of Ebitengine, GLFW, SDL, raylib,
// Pixel, g3n, termloop, tcell, termbox, the browser and steady.
//
// A loop is a game's if it shows a picture, or moves something by a dt that it measures. These run at a
// fixed rate, so constants are right in them: Ebitengine's Update, unless it is synced with fps; an
// accumulator's inner loop; a ticker's loop that measures no dt; and steady's ticks.
//
// The game's names count only where the data cannot tell: a function that nothing calls is taken for
// a frame if it has a parameter named like dt, or is named like Update and measures its own. Where vet
// cannot tell, it says nothing.
package vet

import (
	"cmp"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/steady-go/steady/vet/internal/code"
	"github.com/steady-go/steady/vet/internal/flow"
	"github.com/steady-go/steady/vet/internal/ticks"
)

// A Finding is one mistake.
type Finding struct {
	Rule         string
	File         string
	Line, Column int
	// Message says what the player will see.
	Message string
	// Advice says in words how to fix it.
	Advice string
	// Code is what to write in place of the text Replaces, which is on Line. It
	// compiles once package math is imported, and keeps the game's tuning and
	// units. Both are empty if vet cannot be sure of such code.
	Code, Replaces string
	// Path names the functions from a tick to the mistake, for the rules about ticks.
	Path []string
	// Fix holds the edits of File that fix it, if they are safe to make unseen.
	Fix []Edit
}

// An Edit replaces the bytes of a file from Start up to End.
type Edit struct {
	Start, End int
	New        string
}

// A rule looks for one kind of mistake.
type rule struct {
	name, doc string
	check     func(*flow.Trace, func(mistake)) // or nil, if it has only hazards
}

// Where two rules find the same statement, only the earlier one reports it.
func rules() []rule {
	return []rule{
		{"intick", "a frame's dt, a blended value or the wall clock inside a tick of steady", checkInTick},
		{"actualfps", "dt taken from a measured frame rate", checkActualFPS},
		{"drawstate", "game state changed in Ebitengine's Draw", checkDrawState},
		{"impulse", "an impulse or a mouse movement times dt", checkImpulse},
		{"twice", "dt applied twice on the way to one value", checkTwice},
		{"lerp", "a lerp toward a target by a constant, or by speed times dt", checkLerp},
		{"friction", "friction by a constant factor in each frame, or by 1 - k*dt", checkFriction},
		{"framecount", "a count of frames used as a timer", checkFrameCount},
		{"perframe", "movement or rotation by a fixed amount in each frame", checkPerFrame},
		{"euler", "speed and position both stepped by a variable dt", checkEuler},
		{"remainder", "a repeating timer that is reset, and loses its remainder", checkRemainder},
		{"restart", "a repeating timer that is restarted from the clock", checkRestart},
		{"chance", "a random chance in each frame", checkChance},
		{"held", "a spawn or a toggle in each frame that a button is held", checkHeld},
		{"truncate", "dt or a step cut to a whole number", checkTruncate},
		{"precision", "total time summed in a float32", checkPrecision},
		{"nocap", "a measured dt used with no cap", checkNoCap},
		{"reread", "a clock read twice, so that the time between the reads is lost", checkReread},
		{"sleep", "a frame limiter that sleeps a fixed time", checkSleep},
		{"maporder", "a map's order that decides something in a tick of steady", nil},
		{"globalrand", "a global random generator in a tick of steady", nil},
		{"enginekeys", "an engine's own keys or mouse read in a tick of steady", nil},
		{"goroutine", "a goroutine or a select in a tick of steady", nil},
		{"global", "a global variable that a tick changes, which no snapshot or save has", nil},
		{"closure", "a variable that a tick changes and that only a closure holds", nil},
		{"unsavable", "a field of a netplay.Game's world that a save would refuse", nil},
	}
}

// A mistake is a finding as a rule gives it.
type mistake struct {
	frame           *flow.Frame // or nil
	node            code.Node
	symptom, advice string
	code            string // to write in place of the node
	fix             []Edit
	path            []string

	rule string
}

// findingsIn runs all rules on each game of a program, which is some of its packages.
func findingsIn(program *code.Program, games [][]*code.Package) (findings []Finding) {
	var all []mistake
	called := map[*ssa.Function]bool{}
	for _, parts := range games {
		trace, hazards := flow.Analyze(program, parts), ticks.Find(program, parts)
		maps.Copy(called, trace.Called)
		for _, r := range rules() {
			report := func(m mistake) {
				m.rule = r.name
				all = append(all, m)
			}
			if reportHazards(r.name, hazards, report); r.check != nil {
				r.check(trace, report)
			}
		}
	}
	seen, silent := map[code.Node]bool{}, silences{}
	for _, m := range all {
		// Names are no evidence for a function that some game calls.
		if m.frame != nil && called[m.frame.Assumed] || !m.node.File.IsChecked() || seen[m.node] {
			continue
		}
		if seen[m.node] = true; !silent.has(m.node, m.rule) {
			findings = append(findings, m.finding())
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return findings
}

func (m mistake) finding() Finding {
	file, at := m.node.File, m.node.Position()
	f := Finding{Rule: m.rule, File: file.Name, Line: at.Line, Column: at.Column, Message: m.symptom, Advice: m.advice, Path: m.path}
	if m.code != "" && isAsWritten(m.node) {
		f.Code, f.Replaces = m.code, m.node.Text()
	}
	if !file.Rewritten {
		f.Fix = m.fix
	}
	return f
}
