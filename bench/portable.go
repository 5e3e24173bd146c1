package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// portable runs the benchmarks of the compat module, built plainly and by "steady go".
func portable() table {
	dir := must(os.MkdirTemp("", "steady-bench"))
	defer os.RemoveAll(dir)
	steady := buildSteady(dir)
	t := table{{"work", "`GOAMD64`", "`steady go`, ns", "plain, ns", "ratio", "at most", ""}}
	for _, level := range []string{"v1", "v3"} {
		ours, plain := buildCompat(dir, "ours", level, steady, "go"), buildCompat(dir, "plain", level, "go")
		for _, work := range []struct {
			name, benchmark string
			limited         bool
		}{
			{"a Chipmunk step of 100 bodies", "ChipmunkStep", true},
			{"1,000 birds, each with `Exp`, `Hypot`, `Atan2`, `Sin` and `Cos`", "SwarmTick", true},
			{"`math.Exp`", "Exp", false},
		} {
			var a, b []float64
			for range 15 {
				a, b = append(a, runBenchmark(ours, work.benchmark).ns), append(b, runBenchmark(plain, work.benchmark).ns)
			}
			ratio, limit, met := median(a)/median(b), "", ""
			if work.limited {
				limit, met = "1.1", verdict(ratio <= 1.1)
			}
			t.add(work.name, level, fmt.Sprintf("%.0f", median(a)), fmt.Sprintf("%.0f", median(b)), fmt.Sprintf("%.2f", ratio), limit, met)
		}
	}
	return t
}

// buildCompat returns the test binary of the compat module.
func buildCompat(dir, name, level string, goCommand ...string) string {
	path := filepath.Join(dir, name+".exe")
	build := exec.Command(goCommand[0], append(goCommand[1:], "test", "-C", "../compat", "-c", "-o", path)...)
	build.Env, build.Stderr = append(os.Environ(), "GOAMD64="+level), os.Stderr
	check(build.Run())
	return path
}

var benchmarkLine = regexp.MustCompile(`([\d.]+) ns/op.* (\d+) allocs/op`)

func runBenchmark(binary, name string) cost {
	out := must(exec.Command(binary, "-test.run=^$", "-test.bench=^Benchmark"+name+"$", "-test.benchtime=100ms", "-test.benchmem").Output())
	figures := benchmarkLine.FindStringSubmatch(string(out))
	if figures == nil {
		check(fmt.Errorf("the benchmark %s printed %q", name, out))
	}
	return cost{must(strconv.ParseFloat(figures[1], 64)), must(strconv.ParseFloat(figures[2], 64))}
}
