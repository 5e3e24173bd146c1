package vet

import (
	"strings"

	"github.com/steady-go/steady/vet/internal/flow"
)

func checkActualFPS(trace *flow.Trace, report func(finding)) {
	for _, d := range trace.Drives {
		if d.Meter == nil {
			continue
		}
		fix := "float64(ebiten.TPS())"
		if strings.HasSuffix(text(d.Meter), "GetFPS()") {
			fix = "a step times GetFrameTime()"
		}
		report(finding{
			node: d.Meter, fix: fix,
			symptom: text(d.Meter) + " is an average of past frames and starts at 0, so a dt made from it flings things away at first and then wavers",
		})
	}
}
