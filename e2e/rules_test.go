package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/steady-go/steady/internal/tool/check"
)

// Each rule of time is broken in the code, and a test of the root module must fail.
func TestBreakingARuleOfTimeFailsATest(t *testing.T) {
	for _, c := range []struct{ rule, file, right, wrong, test string }{
		{"no drift", "internal/exact/cadence.go", "c.carry += c.part;", "c.carry += 0;", "go test ."},
		{"a rate is the fraction that was meant", "internal/exact/ratio.go", "x*0x1p-51", "x*0x1p-9", "go test ."},
		{"frames do not matter", "flow.go", "f.scale.Num, f.carry, f.scale.Den", "f.scale.Num, 0, f.scale.Den", "go test ."},
		{"the first delta is 0", "pace.go", "if l.clocked {", "if true {", "go test ."},
		{"a negative time is 0", "loop.go", "max(elapsed, 0)", "elapsed", "go test ."},
		{"a frame is capped", "loop.go", "min(elapsed, m.limit)", "elapsed", "go test ."},
		{"the cap comes before the scale", "loop.go", "l.flow.pass(l.dropped)", "", "go test ."},
		{"a tick's pause starts at that tick", "control.go", "!l.inTick || l.stepping", "true", "go test ."},
		{"a tick's rate starts at that tick", "control.go", "rate != l.main.rate && l.inTick", "false", "go test ."},
		{"the main tick wins a tie", "frame.go", "lane.ticks.Next < l.main.Next", "lane.ticks.Next <= l.main.Next", "go test ."},
		{"lanes tie in the order of adding", "lane.go", "l.lanesAdded++", "l.lanesAdded--", "go test ."},
		{"a lane counts from when it was added", "lane.go", "newSeries(rate, l.gameNow())", "newSeries(rate, 0)", "go test ."},
		{"ticks not taken are skipped", "loop.go", "l.main.skipTo(l.end)", "", "go test ."},
		{"an event reaches the first tick at or after it", "input/reader.go", "waiting[i].at > t", "waiting[i].at >= t", "go test ./input"},
		{"a value that is not set comes to rest", "interp/stamp.go", "min(s.ticksSince(frame), 1)", "s.ticksSince(frame)", "go test ./interp"},
		{"the same bits everywhere", "motion/spring.go", "float64(d*s.xx)+", "d*s.xx+", "GOAMD64=v3 go test ./internal/tool/samebits"},
		{"a frame allocates nothing", "loop.go", "l.frame.Index++", "l.frame.Index++; l.retuned = make([]*Lane, 0, 1)", "go test ."},
	} {
		t.Run(c.rule, func(t *testing.T) {
			original, err := filepath.Abs("../" + c.file)
			check.NoError(t, err)
			source, err := os.ReadFile(original)
			check.NoError(t, err)
			check.Equal(t, "places with "+c.right, strings.Count(string(source), c.right), 1)

			scratch := shell{t: t, dir: t.TempDir()}
			scratch.write("broken.go", strings.Replace(string(source), c.right, c.wrong, 1))
			overlay, err := json.Marshal(map[string]map[string]string{"Replace": {original: scratch.dir + "/broken.go"}})
			check.NoError(t, err)
			scratch.write("overlay.json", string(overlay))
			out, _ := shell{t: t, dir: ".."}.try(c.test + " -overlay " + scratch.dir + "/overlay.json -vet off -failfast -timeout 2m")
			check.Says(t, out, "--- FAIL")
		})
	}
}
