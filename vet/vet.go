// Package vet finds delta-time mistakes in Go games, whether or not they use
// steady. docs/vet.md shows each rule with wrong and right code.
//
// The rules share one analysis of where dt flows and of how often code runs. They
// say nothing where they cannot tell, and skip tests and generated files. A
// comment on a finding's line, or alone on the line above, silences it:
//
//	x += 2 //steady:ignore perframe a screen saver may run at any speed
package vet

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/steady-go/steady/vet/internal/flow"
)

// A rule looks for one kind of mistake.
type rule struct {
	name, doc string
	check     func(*flow.Trace, func(finding))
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
		{"perframe", "movement, rotation or a countdown by a fixed amount in each frame", checkPerFrame},
		{"euler", "speed and position both stepped by a variable dt", checkEuler},
		{"remainder", "a repeating timer that is reset, and loses its remainder", checkRemainder},
		{"chance", "a random chance in each frame", checkChance},
		{"truncate", "dt or a step cut to a whole number", checkTruncate},
		{"precision", "total time summed in a float32", checkPrecision},
		{"nocap", "a measured dt used with no cap", checkNoCap},
		{"reread", "a clock read twice, so that the time between the reads is lost", checkReread},
		{"sleep", "a frame limiter that sleeps a fixed time", checkSleep},
	}
}

// Analyzers returns one analyser for each rule, for a multichecker, a vet tool
// or a golangci-lint plugin. They need the types of packages, and use facts.
func Analyzers() []*analysis.Analyzer {
	var list []*analysis.Analyzer
	for _, r := range rules() {
		list = append(list, &analysis.Analyzer{
			Name: r.name, Doc: "find " + r.doc, Requires: []*analysis.Analyzer{shared}, RunDespiteErrors: true,
			Run: func(pass *analysis.Pass) (any, error) {
				found, _ := pass.ResultOf[shared].(*result)
				for _, d := range found.diagnostics[r.name] {
					pass.Report(d)
				}
				return nil, nil //nolint:nilnil // an analyser with no result
			},
		})
	}
	return list
}

// A finding is one mistake.
type finding struct {
	flow.Setting
	node    ast.Node
	symptom string              // what the player will see
	fix     string              // the code to write
	edits   []analysis.TextEdit // a safe automatic fix, if there is one
}

// A slot is one place in memory during one frame.
type slot struct {
	frame int
	key   string
}

func text(e ast.Expr) string { return types.ExprString(e) }

// dtOf returns what dt is called in a setting.
func dtOf(s flow.Setting) string {
	if s.Dt == "" {
		return "dt"
	}
	return s.Dt
}

func replace(n ast.Node, with string) analysis.TextEdit {
	return analysis.TextEdit{Pos: n.Pos(), End: n.End(), NewText: []byte(with)}
}

// inEachFrame reports whether code runs once a frame, for as long as a state holds.
func inEachFrame(s flow.Setting) bool {
	return (s.Rate == flow.PerFrame || s.Rate == flow.InDraw) && s.Guard.Kind == flow.Always
}

func isDt(a *flow.Atom) bool { return a.IsDt }

// ownerOf returns the key of what an atom is a field of, or "".
func ownerOf(a *flow.Atom) string { return a.Key[:max(strings.LastIndex(a.Key, "."), 0)] }
