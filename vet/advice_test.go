package vet_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/vet"
)

func TestSuggestedCodeCompilesAndKeepsTheTuning(t *testing.T) {
	t.Parallel()
	dir := copyOfCases(t)
	wrong, fixed := play(t, dir), map[string]bool{}
	key := func(f vet.Finding) string { return fmt.Sprint(f.File, ":", f.Line, " ", f.Rule) }
	for _, f := range findingsIn(t, load(t, dir, "./...")) {
		if f.Code != "" {
			follow(t, f)
			fixed[key(f)] = true
		}
	}
	for _, f := range findingsIn(t, load(t, dir, "./...")) {
		if fixed[key(f)] {
			t.Errorf("%s is reported again after its advice was followed", key(f))
		}
	}

	right := play(t, dir)
	check.Equal(t, "cases", len(right), 11)
	for name, got := range right {
		// A step that had dt already was meant as what it gives when dt is small.
		want, tolerance := wrong[name].at60, 1e-6
		if strings.HasSuffix(name, "BySpeed") || strings.HasPrefix(name, "Fall") {
			want, tolerance = wrong[name].at1000, 2e-3
		}
		check.Near(t, name+" at 60 fps", got.at60, want, tolerance*math.Abs(want))
		check.Near(t, name+" at 20 fps", got.at20, got.at60, 1e-5)
		check.Near(t, name+" at 1000 fps", got.at1000, got.at60, 1e-5)
		if math.Abs(wrong[name].at20-wrong[name].at1000) < 0.01 {
			t.Errorf("%s was not wrong to begin with", name)
		}
	}
}

// follow writes the suggested code, and imports math if that needs it. No line moves.
func follow(t *testing.T, f vet.Finding) {
	t.Helper()
	source, err := os.ReadFile(f.File)
	check.NoError(t, err)
	lines := strings.Split(string(source), "\n")
	check.Says(t, lines[f.Line-1], f.Replaces)
	lines[f.Line-1] = strings.Replace(lines[f.Line-1], f.Replaces, f.Code, 1)
	for i, line := range lines {
		if strings.HasPrefix(line, "package ") && strings.Contains(f.Code, "math.") && !strings.Contains(string(source), `"math"`) {
			lines[i] += `; import "math"`
		}
	}
	check.NoError(t, os.WriteFile(f.File, []byte(strings.Join(lines, "\n")), 0o666))
}

type outcome struct{ at20, at60, at1000 float64 }

// play returns where each case of package advice is after a second.
func play(t *testing.T, dir string) map[string]outcome {
	t.Helper()
	out, err := exec.Command("go", "run", "-C", dir, "advice/run.go").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	outcomes := map[string]outcome{}
	for line := range strings.Lines(string(out)) {
		var name string
		var o outcome
		_, err := fmt.Sscan(line, &name, &o.at20, &o.at60, &o.at1000)
		check.NoError(t, err)
		outcomes[name] = o
	}
	return outcomes
}
