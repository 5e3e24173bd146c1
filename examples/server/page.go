package main

import (
	"net/http"
	"sync"

	"github.com/steady-go/steady/examples/internal/wasm"
)

// page serves the client, which it builds into a folder when first asked.
func page(folder string) http.HandlerFunc {
	build := sync.OnceValue(func() error { return wasm.Build("server/client", folder) })
	return func(w http.ResponseWriter, request *http.Request) {
		if err := build(); err != nil {
			http.Error(w, "The client could not be built: "+err.Error(), http.StatusInternalServerError)
			return
		}
		http.FileServer(http.Dir(folder)).ServeHTTP(w, request)
	}
}
