package vet

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkTruncate(trace *flow.Trace, report func(finding)) {
	drives := slices.Clone(trace.Drives)
	for _, u := range trace.Updates {
		if flow.Countdowns.Name(u.Target) && u.Step() != nil {
			drives = append(drives, flow.Drive{Setting: u.Setting, Taint: u.New.Taint()})
		}
	}
	for _, d := range drives {
		f := finding{Setting: d.Setting, node: d.Cut, symptom: "the fraction of each step is lost, so the game slows at a higher frame rate, and may stop"}
		switch cut := d.Cut.(type) {
		case nil:
			continue
		case *ast.BinaryExpr:
			f.fix = fmt.Sprintf("float64(%s) / float64(%s)", text(cut.X), text(cut.Y))
			if trace.Info.Types[cut].Value != nil {
				f.symptom, f.fix = "this division of whole numbers loses its fraction, so the game runs at the wrong speed", fmt.Sprintf("%s.0 / %s", text(cut.X), text(cut.Y))
			}
		case *ast.CallExpr:
			if selector, ok := cut.Fun.(*ast.SelectorExpr); ok && len(cut.Args) == 0 {
				f.fix = text(selector.X) + ".Seconds() * 1000"
			} else {
				f.fix = text(cut.Args[0]) + ", on a float that is rounded only to draw"
			}
		}
		report(f)
	}
}
