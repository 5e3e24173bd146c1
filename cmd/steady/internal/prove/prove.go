// Package prove runs a package's tests on a target, and says what came of it.
package prove

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/steady-go/steady/tool/portablego"
	"github.com/steady-go/steady/tool/targets"
)

// An Outcome is how a target's run ended.
type Outcome string

// The outcomes.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Broken  Outcome = "not built"
	NoTests Outcome = "no tests"
	Skipped Outcome = "skipped"
)

// A Result is one row of the table.
type Result struct {
	Target  string  `json:"target"`
	Outcome Outcome `json:"outcome"`
	Passed  int     `json:"passed"` // tests
	Failed  int     `json:"failed"`
	Detail  string  `json:"detail,omitempty"` // what the first failure printed, or what to install
}

// A Job is the tests to run.
type Job struct {
	Args    []string // for go test: packages, then flags
	Steady  string   // the path of the steady command, or empty for a plain build
	Scratch string   // a temporary folder
}

// Run runs the tests on one target.
func (j Job) Run(ctx context.Context, target targets.Target) (Result, error) {
	runner, err := target.Prepare(ctx, j.Scratch)
	if err != nil {
		return Result{Target: target.Name, Outcome: Skipped, Detail: err.Error()}, ctx.Err()
	}
	// An empty program tells a target that cannot run here from a test that fails.
	empty := filepath.Join(j.Scratch, "empty_test.go")
	if err := os.WriteFile(empty, []byte("package empty\n\nimport \"testing\"\n\nfunc Test(*testing.T) {}\n"), 0o666); err != nil {
		return Result{}, err
	}
	result, err := j.test(ctx, runner, j.Args)
	if err == nil && result.Outcome == Failed && result.Passed+result.Failed == 0 {
		var control Result
		control, err = j.test(ctx, runner, []string{empty})
		if control.Outcome == Failed {
			result = Result{Outcome: Skipped, Detail: "this machine cannot run its programs: " + control.Detail}
		}
	}
	result.Target = target.Name
	return result, err
}

func (j Job) test(ctx context.Context, runner targets.Runner, args []string) (Result, error) {
	args = slices.Concat([]string{"test", "-json", "-count=1", "-vet=off"}, runner.Flags, args)
	if j.Steady != "" {
		var err error
		args, err = portablego.Args(ctx, j.Steady, args)
		if err != nil {
			return Result{}, err
		}
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), runner.Env...), &complaints
	cmd.WaitDelay = 5 * time.Second
	events, err := cmd.Output()
	if ctx.Err() != nil || cmd.ProcessState == nil {
		return Result{}, cmp.Or(ctx.Err(), err)
	}
	return summarize(events, complaints.String(), cmd.ProcessState.Success()), nil
}

// summarize reads the output of go test -json.
func summarize(events []byte, complaints string, succeeded bool) (r Result) {
	printed := map[[2]string][]string{} // by package and test
	var building, failure string
	for line := range bytes.Lines(events) {
		var e struct{ Action, Package, Test, Output string }
		if json.Unmarshal(line, &e) != nil {
			continue
		}
		key := [2]string{e.Package, e.Test}
		isTest := e.Test != "" && !strings.Contains(e.Test, "/") // a subtest counts with its parent
		switch {
		case e.Action == "build-output":
			building += e.Output
		case e.Action == "build-fail":
			r.Outcome = Broken
		case e.Action == "output" && !strings.HasPrefix(e.Output, "=== "):
			printed[key] = append(printed[key], e.Output)
		case e.Action == "pass" && isTest:
			r.Passed++
		case e.Action == "fail":
			failure = cmp.Or(failure, strings.Join(printed[key], ""))
			if isTest {
				r.Failed++
			}
		}
	}
	switch {
	case succeeded && r.Passed == 0:
		r.Outcome, r.Detail = NoTests, "no test ran, so nothing was proved"
	case succeeded:
		r.Outcome = Passed
	case r.Outcome == Broken || failure == "":
		r.Outcome, r.Detail = Broken, building+complaints
	default:
		r.Outcome, r.Detail = Failed, failure
	}
	r.Detail = strings.TrimSpace(r.Detail)
	return r
}
