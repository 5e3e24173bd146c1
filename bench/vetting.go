package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// vetting runs both tools on this repository, each with a copy of a build cache
// in which the packages are compiled and nothing has been analysed.
func vetting() table {
	dir := must(os.MkdirTemp("", "steady-bench"))
	defer os.RemoveAll(dir)
	steady := buildSteady(dir)
	run := func(cache string, args ...string) float64 {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir, cmd.Env, cmd.Stderr = "..", append(os.Environ(), "GOCACHE="+filepath.Join(dir, cache)), os.Stderr
		return timed(func() { check(cmd.Run()) }).Seconds()
	}
	run("ours", "go", "list", "-export", "-deps", "-test", "./...")
	check(os.CopyFS(filepath.Join(dir, "theirs"), os.DirFS(filepath.Join(dir, "ours"))))

	t := table{{"run", "`steady vet`", "`go vet`", "ratio, at most 2", ""}}
	for _, name := range []string{"first", "again"} {
		ours, theirs := run("ours", steady, "vet", "./..."), run("theirs", "go", "vet", "./...")
		t.add(name, fmt.Sprintf("%.2f s", ours), fmt.Sprintf("%.2f s", theirs), fmt.Sprintf("%.2f", ours/theirs), verdict(ours <= 2*theirs))
	}
	return t
}
