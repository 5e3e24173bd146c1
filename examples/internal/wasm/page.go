package wasm

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// Page serves the site of a program, which it builds when first asked.
func Page(program string) http.Handler {
	build := sync.OnceValues(func() (map[string][]byte, error) { return buildInMemory(program) })
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		files, err := build()
		if err != nil {
			http.Error(w, "The page could not be built: "+err.Error(), http.StatusInternalServerError)
		} else if content, ok := files[request.URL.Path]; ok {
			http.ServeContent(w, request, request.URL.Path, time.Time{}, bytes.NewReader(content))
		} else {
			http.NotFound(w, request)
		}
	})
}

func buildInMemory(program string) (map[string][]byte, error) {
	site, err := os.MkdirTemp("", "steady-page")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(site)
	err = Build(program, site)
	files := map[string][]byte{}
	for path, name := range map[string]string{"/": "index.html", "/main.wasm": "main.wasm", "/wasm_exec.js": "wasm_exec.js"} {
		if err == nil {
			files[path], err = os.ReadFile(filepath.Join(site, name))
		}
	}
	return files, err
}
