package vet

import (
	"github.com/steady-go/steady/vet/internal/flow"
)

func checkSleep(trace *flow.Trace, report func(finding)) {
	units := map[string]float64{"time.Sleep": 1e-9, "sdl.Delay": 1e-3, "raylib.WaitTime": 1}
	for _, call := range trace.Calls {
		if units[call.Name] == 0 || len(call.Args) != 1 || call.Rate != flow.PerFrame || call.Assumed != nil || !call.Guard.IsNone() {
			continue
		}
		// A shorter sleep only saves CPU, and a longer one is not a frame limiter.
		if seconds := call.Args[0].Number() * units[call.Name]; seconds >= 0.004 && seconds <= 0.05 {
			report(finding{
				Setting: call.Setting, node: call.Expr, fix: "deadline = deadline.Add(period); time.Sleep(time.Until(deadline))",
				symptom: "a frame takes this sleep plus its work, so the frame rate is lower than meant and differs between computers",
			})
		}
	}
}
