package vet

import (
	"github.com/steady-go/steady/vet/internal/flow"
)

func checkFriction(trace *flow.Trace, report func(finding)) {
	for _, u := range trace.Updates {
		d, ok := decayOf(&u)
		if !ok || d.isLerp(&u) || d.pull != nil && !flow.Speeds.Name(u.Target) {
			continue
		}
		x, symptom := text(u.Left), " shrinks by a constant factor in each frame, so it dies away sooner at a higher frame rate"
		if d.share.Taint().Varies {
			symptom = " is slowed by 1 - k*dt, so it coasts differently at each frame rate and turns back in a stall"
		}
		report(finding{Setting: u.Setting, node: u.Stmt, symptom: x + symptom, fix: x + " *= " + d.exact(dtOf(u.Setting))})
	}
}
