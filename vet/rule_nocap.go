package vet

import (
	"fmt"
	"strings"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkNoCap(trace *flow.Trace, report func(finding)) {
	said := map[string]bool{} // a getter is called all over a game, and one cap fixes them all
	for _, d := range trace.Drives {
		if d.Birth == nil || d.Capped || said[text(d.Birth.Expr)] {
			continue
		}
		said[text(d.Birth.Expr)] = strings.HasSuffix(text(d.Birth.Expr), "GetFrameTime()")
		limit := "0.25 /* seconds */"
		if t := trace.Info.TypeOf(d.Birth.Expr); flow.IsInteger(t) {
			limit = "250 /* milliseconds */"
		} else if t != nil && t.String() == "time.Duration" {
			limit = "250*time.Millisecond"
		}
		report(finding{
			node: d.Birth.Expr, fix: fmt.Sprintf("min(%s, %s)", text(d.Birth.Expr), limit),
			symptom: "this dt has no cap, so after a stall or a dragged window the game leaps, even through walls",
		})
	}
}
