//go:build !js

package hub

import (
	"io"
	"net/http"
	"net/netip"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// Routes returns the hub at its path, and a game's web build, if there is one, at all others.
func (h *Hub) Routes(site http.Handler) *http.ServeMux {
	routes := http.NewServeMux()
	routes.Handle("GET /"+signaling.Path, h)
	if site != nil {
		routes.Handle("/", site)
		return routes
	}
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "This game has no page here. To join, start the game and give it the whole link.\n") // the reader may have gone
	})
	return routes
}

// RemoteAddress returns the address that a request has come from.
func RemoteAddress(request *http.Request) netip.Addr {
	address, _ := netip.ParseAddrPort(request.RemoteAddr) // those that have none count as one
	return address.Addr()
}
