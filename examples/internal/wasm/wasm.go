// Package wasm builds the examples that run in a browser.
package wasm

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Build writes a static site for the program in a folder of the examples, such as
// "lab/page": its index.html, main.wasm and Go's wasm_exec.js.
func Build(program, site string) error {
	site, err := filepath.Abs(site)
	if err != nil {
		return err
	}
	_, thisFile, _, _ := runtime.Caller(0)
	source := filepath.Join(thisFile, "..", "..", "..", program)
	root, err := goTool(source, "env", "GOROOT")
	if err != nil {
		return fmt.Errorf("run this with go run, in a clone of steady: %w", err)
	}
	if _, err := goTool(source, "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(site, "main.wasm")); err != nil {
		return err
	}
	for _, name := range []string{filepath.Join(source, "index.html"), filepath.Join(root, "lib", "wasm", "wasm_exec.js")} {
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(site, filepath.Base(name)), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func goTool(folder string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = folder, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
