//go:build !js

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

const (
	pageStart = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><style>html{color-scheme:dark;font:20px system-ui}p{position:fixed;inset:40% 16px auto;text-align:center}</style>`

	// buildingPage reloads by script, which keeps a link's fragment.
	buildingPage = pageStart + `<title>Building</title><body><p>The game is being built for browsers, which takes a minute the first time. It will start by itself.</p>
<script>setTimeout(() => location.reload(), 1500)</script>`

	plainPage = pageStart + `<title>Game</title><body><p id="loading">Loading…</p><script src="wasm_exec.js"></script><script>
const go = new Go();
WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject).then(result => { loading.hidden = true; return go.run(result.instance) })
  .finally(() => { loading.textContent = "The game has stopped. Reload to start it again."; loading.hidden = false });
</script>`
)

// builtSite builds a game for browsers in the background, and says so until it can serve it. The page is the folder's index.html, if it has one.
func builtSite(ctx context.Context, folder string, log *slog.Logger) (http.Handler, error) {
	if name, err := goTool(ctx, folder, "list", "-f", "{{.Name}}"); err != nil || name != "main" {
		return nil, errors.Join(fmt.Errorf("-game must be the folder of a Go program that builds for browsers, and %s is not", folder), err)
	}
	var built atomic.Pointer[map[string][]byte]
	began := time.Now()
	go func() {
		log.Info("building the game for browsers")
		files, err := build(ctx, folder)
		if err != nil {
			log.Error("the game does not build; fix it, and start again", "error", err)
			files = map[string][]byte{"/": []byte(pageStart + "<title>Error</title><p>The game does not build. The server's log says why.</p>")}
		} else {
			log.Info("the game is built", "seconds", int(time.Since(began).Seconds()))
		}
		built.Store(&files)
	}()
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		switch files, path := built.Load(), request.URL.Path; {
		case files == nil:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.WriteHeader(http.StatusServiceUnavailable)
			_, _ = io.WriteString(w, buildingPage) // the reader may have gone
		case (*files)[path] == nil:
			http.NotFound(w, request)
		default:
			http.ServeContent(w, request, path, began, bytes.NewReader((*files)[path]))
		}
	})), nil
}

// build returns the files of a site by their paths. WebAssembly has the same arithmetic with or without steady go.
func build(ctx context.Context, folder string) (map[string][]byte, error) {
	scratch, err := os.MkdirTemp("", "steady-meet")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "main.wasm")
	if _, err := goTool(ctx, folder, "build", "-trimpath", "-ldflags=-s -w", "-o", program); err != nil {
		return nil, err
	}
	root, err := goTool(ctx, folder, "env", "GOROOT")
	files := map[string][]byte{}
	for path, name := range map[string]string{"/main.wasm": program, "/wasm_exec.js": filepath.Join(root, "lib", "wasm", "wasm_exec.js")} {
		if err == nil {
			files[path], err = os.ReadFile(name)
		}
	}
	if err != nil {
		return nil, err
	}
	if files["/"], err = os.ReadFile(filepath.Join(folder, "index.html")); errors.Is(err, fs.ErrNotExist) {
		files["/"], err = []byte(plainPage), nil
	}
	return files, err
}

func goTool(ctx context.Context, folder string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = folder, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
