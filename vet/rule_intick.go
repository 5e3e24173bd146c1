package vet

import (
	"cmp"
	"go/ast"
	"slices"
	"strings"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkInTick(trace *flow.Trace, report func(finding)) {
	for _, read := range trace.Reads {
		if read.Rate != flow.InTick {
			continue
		}
		f := finding{
			Setting: read.Setting, node: read.Expr, fix: "tick.Dt",
			symptom: text(read.Expr) + " is the frame's, and a frame runs any number of ticks, so the game differs at each frame rate",
		}
		switch e := read.Expr.(type) {
		case *ast.SelectorExpr:
			f.fix = cmp.Or(map[string]string{"RealDt": "tick.Dt", "Alpha": "the blend after the ticks"}[e.Sel.Name], "tick."+e.Sel.Name)
		case *ast.CallExpr:
			f.symptom = "a blended value depends on the frame's timing, so the game differs at each frame rate"
			f.fix = strings.TrimSuffix(strings.TrimSuffix(text(e.Fun), ".At"), ".Ahead") + ".Get()"
		}
		report(f)
	}
	// Timing a tick, or a deadline for the network, is not part of the game.
	clock := func(s flow.Setting, taint flow.Taint) {
		if s.Rate == flow.InTick && taint.Clock != nil {
			report(finding{
				Setting: s, node: taint.Clock, fix: "tick.Time",
				symptom: "the wall clock goes on during a pause and differs in each run, so this tick does not repeat in a replay",
			})
		}
	}
	for _, u := range trace.Updates {
		clock(u.Setting, u.New.Taint())
	}
	for _, test := range trace.Tests {
		clock(test.Setting, slices.Concat(test.Left, test.Right).Taint())
	}
}
