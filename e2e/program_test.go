package e2e

import (
	"bufio"
	"context"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/steady-go/steady/tool/check"
)

var pictures = flag.String("pictures", "", "write screenshots to this `folder`")

// patience is how long anything is waited for. Only a failure takes that long.
const patience = time.Minute

// need returns the path of a tool. Without it the test is skipped, except in CI.
func need(t *testing.T, tool string) string {
	t.Helper()
	path, err := exec.LookPath(tool)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	check.NoError(t, err)
	return path
}

// build returns the program in a folder of the repository.
func build(t *testing.T, folder string, env ...string) string {
	t.Helper()
	return buildWith(t, exec.Command("go"), folder, env)
}

// buildPortable is build with steady go.
func buildPortable(t *testing.T, folder string, env ...string) string {
	t.Helper()
	return buildWith(t, exec.Command(build(t, "cmd/steady"), "go"), folder, env)
}

func buildWith(t *testing.T, cmd *exec.Cmd, folder string, env []string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), filepath.Base(folder))
	cmd.Args = append(cmd.Args, "build", "-o", path, ".")
	cmd.Dir, cmd.Env = filepath.Join("..", folder), append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return path
}

// serve starts a program that runs until the test ends, and returns its first line.
func serve(t *testing.T, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	out, err := cmd.StdoutPipe()
	check.NoError(t, err)
	var errs strings.Builder
	cmd.Stderr, cmd.WaitDelay = &errs, 5*time.Second
	check.NoError(t, cmd.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("%s: %v: %s", name, cmd.Wait(), &errs)
	}
	t.Cleanup(func() { _, _ = io.Copy(io.Discard, out); _ = cmd.Wait() })
	return strings.TrimSpace(line)
}

// eventually waits until something is so.
func eventually(t *testing.T, what string, so func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for !so() {
		if time.Sleep(20 * time.Millisecond); ctx.Err() != nil {
			t.Fatal("gave up waiting until ", what)
		}
	}
}

// keep saves a PNG if pictures were asked for.
func keep(t *testing.T, name string, png []byte) {
	t.Helper()
	if *pictures != "" {
		check.NoError(t, os.WriteFile(filepath.Join(*pictures, name+".png"), png, 0o666))
	}
}
