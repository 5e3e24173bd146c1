//go:build !js

package invite

import (
	"net/http"
	"os"
	"strings"

	"github.com/atotto/clipboard"
	"github.com/coder/websocket"

	"github.com/steady-go/steady/netplay/invite/internal/p2p"
)

// A network is what a machine is connected to. The zero value is its real one.
type network struct {
	p2p.Network
	client    *http.Client
	asBrowser bool // use data channels, as a browser does; set only by tests
}

func (n network) dialOptions() *websocket.DialOptions {
	return &websocket.DialOptions{HTTPClient: n.client}
}

func (n network) supportsICEOnly() bool { return !n.asBrowser }

func givenLink() string {
	for _, arg := range os.Args[1:] {
		if strings.Contains(arg, "#join=") {
			return arg
		}
	}
	return ""
}

func copyText(text string) error { return clipboard.WriteAll(text) }

// A desktop has no page.

func pageAddress() string        { return "" }
func takeSavedState() savedState { return savedState{} }

type tab struct{}

func watchTab(func() savedState, func(), func()) *tab { return nil }
func (*tab) close()                                   {}
