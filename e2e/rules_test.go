package e2e

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
)

// Each rule of time is broken by a statement put at the start of a function,
// and the test of that rule must then fail. The function may be in any file of
// its package, and its body may change freely.
func TestBreakingARuleOfTimeFailsItsTest(t *testing.T) {
	for _, c := range []struct{ rule, folder, function, statement, test string }{
		{"no drift", "internal/exact", "Cadence.Step", "c.remainder = 0", ". -run NoDrift"},
		{"a rate is the fraction that was meant", "internal/exact", "RatioOf", "x = float64(float32(x))", ". -run NoDrift"},
		{"frames do not matter", "internal/timeline", "span.end", "s.remainder = 0", ". -run FramesDoNotMatter"},
		{"the first delta is 0", ".", "Loop.Next", "l.hasReading = true", ". -run RealTimeStarts"},
		{"a negative time is 0", ".", "Loop.Advance", "elapsed = elapsed.Abs()", ". -run AbsurdElapsed"},
		{"a frame is capped", "internal/timeline", "Timeline.Begin", "limit = elapsed", ". -run StallIsCapped"},
		{"the cap comes before the scale", "internal/timeline", "Timeline.Begin", "limit /= time.Duration(t.next.scale.Num)", ". -run CapComesBefore"},
		{"a tick's pause starts at that tick", "internal/timeline", "Timeline.changesThisFrame", "return false", ". -run ADecisionInATick"},
		{"a tick's rate starts at that tick", "internal/timeline", "Timeline.SetTickRate", "t.Main.RequestRate(rate); return", ". -run ADecisionInATick"},
		{"the main tick wins a tie", ".", "Loop.Every", "rate *= 1 + 1e-8", ". -run LanesRunInTimeOrder"},
		{"lanes tie in the order of adding", ".", "Loop.Every", "l.lanesAdded -= 2", ". -run LanesRunInTimeOrder"},
		{"a lane counts from when it was added", "internal/timeline", "NewGrid", "start = 0", ". -run LanesRunInTimeOrder"},
		{"ticks not taken are skipped", "internal/timeline", "Grid.SkipTo", "return", ". -run TicksNotTaken"},
		{"an event reaches the first tick at or after it", "input", "Buffer.Tick", "tick.Real--", "./input"},
		{"a value that is not set comes to rest", "interp", "stamp.behind", "if s.length > 0 { return s.ticksSince(frame) }", "./interp"},
		{"the same bits everywhere", "interp", "Linear", "if t != 1 { return F(float64(a) + (float64(b)-float64(a))*t) }", "./tool/samebits"},
		{"a frame allocates nothing", ".", "Loop.Next", "l.clock = struct{ Clock }{l.clock}", ". -run AFrameAllocatesNothing"},
	} {
		t.Run(c.rule, func(t *testing.T) {
			file, broken := insertStatement(t, filepath.Join("..", c.folder), c.function, c.statement)
			scratch := shell{t: t, dir: t.TempDir()}
			scratch.write("broken.go", broken)
			overlay, err := json.Marshal(map[string]map[string]string{"Replace": {file: scratch.dir + "/broken.go"}})
			check.NoError(t, err)
			scratch.write("overlay.json", string(overlay))
			// Only from v3 on does amd64 fuse a product with a sum.
			out, _ := shell{t: t, dir: ".."}.try("GOAMD64=v3 go test " + c.test + " -overlay " + scratch.dir + "/overlay.json -vet off -failfast -timeout 2m")
			check.Says(t, out, "--- FAIL")
		})
	}
}

// insertStatement returns the file that declares a function or a Type.Method,
// and its source with the statement put first in the body.
func insertStatement(t *testing.T, folder, function, statement string) (file, changed string) {
	t.Helper()
	folder, err := filepath.Abs(folder)
	check.NoError(t, err)
	files, err := filepath.Glob(filepath.Join(folder, "*.go"))
	check.NoError(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		check.NoError(t, err)
		positions := token.NewFileSet()
		syntax, err := parser.ParseFile(positions, file, source, 0)
		check.NoError(t, err)
		for _, decl := range syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && nameOf(fn) == function {
				at := positions.Position(fn.Body.Lbrace).Offset + 1
				return file, string(source[:at]) + statement + ";" + string(source[at:])
			}
		}
	}
	t.Fatalf("%s has no function %s", folder, function)
	return "", ""
}

func nameOf(fn *ast.FuncDecl) string {
	if fn.Recv == nil {
		return fn.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(fn.Recv.List[0].Type), "[")
	return strings.TrimPrefix(receiver, "*") + "." + fn.Name.Name
}
