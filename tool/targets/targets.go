// Package targets runs Go programs for other processors on this machine.
package targets

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/steady-go/steady/tool/portablego"
)

// A Target is a system and a processor to build for.
type Target struct {
	Name         string
	goos, goarch string
	env          []string
}

// All returns the targets whose arithmetic is known to differ, and Windows.
func All() []Target {
	return []Target{
		{"amd64", runtime.GOOS, "amd64", []string{"GOAMD64=v1"}},
		{"amd64-nofma", runtime.GOOS, "amd64", []string{"GOAMD64=v1", "GODEBUG=" + strings.TrimPrefix(os.Getenv("GODEBUG")+",cpu.fma=off", ",")}},
		{"amd64-v3", runtime.GOOS, "amd64", []string{"GOAMD64=v3"}},
		{"386", runtime.GOOS, "386", nil},
		{"arm64", runtime.GOOS, "arm64", nil},
		{"wasm", "js", "wasm", nil},
		{"windows", "windows", "amd64", []string{"GOAMD64=v1"}},
	}
}

// A Runner is what go test and go run need to use a target.
type Runner struct {
	Env   []string // to add to the environment
	Flags []string // for the go command
}

// Prepare finds what runs the target's programs. The error says what to install.
// scratch is a folder that lasts as long as the runner is used.
func (t Target) Prepare(ctx context.Context, scratch string) (Runner, error) {
	var (
		command, env []string
		err          error
	)
	switch {
	case t.goos == "js":
		command, err = node(ctx, scratch)
	case t.goos != runtime.GOOS:
		command, env, err = wine(ctx)
	case t.goarch == runtime.GOARCH, t.goarch == "386" && runtime.GOARCH == "amd64" && t.goos != "darwin":
	case t.goos == "linux":
		command, err = qemu(t.goarch)
	case t.goarch == "amd64": // macOS and Windows emulate it on arm64
	default:
		err = errors.New("this system cannot run it; use Linux with qemu-user")
	}
	r := Runner{Env: append(append([]string{"GOOS=" + t.goos, "GOARCH=" + t.goarch}, t.env...), env...)}
	if command != nil {
		for i, word := range command {
			command[i] = portablego.Quote(word)
		}
		r.Flags = []string{"-exec=" + strings.Join(command, " ")}
	}
	return r, err
}

// find returns the path of the first program that is installed.
func find(install string, programs ...string) (string, error) {
	for _, program := range programs {
		if path, err := exec.LookPath(program); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s was not found; install %s", programs[0], install)
}

func qemu(goarch string) ([]string, error) {
	program := "qemu-" + map[string]string{"amd64": "x86_64", "386": "i386", "arm64": "aarch64"}[goarch]
	path, err := find("qemu-user", program, program+"-static")
	return []string{path}, err
}

// A wasm program has room for about 8 kB of arguments and environment, so this
// drops the longest variables.
const trimEnvironment = `
const size = name => name.length + Buffer.byteLength(process.env[name]) + 18;
let room = 5000;
for (const name of Object.keys(process.env).sort((a, b) => size(a) - size(b))) {
	room -= size(name);
	if (room < 0) delete process.env[name];
}
`

func node(ctx context.Context, scratch string) ([]string, error) {
	path, err := find("Node.js", "node", "nodejs")
	if err != nil {
		return nil, err
	}
	goroot, err := portablego.Env(ctx, "GOROOT")
	if err != nil {
		return nil, err
	}
	trim := filepath.Join(scratch, "trim.cjs")
	command := []string{path, "--stack-size=8192", "--require", trim, filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js")}
	return command, os.WriteFile(trim, []byte(trimEnvironment), 0o666)
}
