package invite

import (
	"errors"
	"net/url"
	"strings"
	"sync"
	"syscall/js"

	"github.com/coder/websocket"

	"github.com/steady-go/steady/netplay/invite/internal/p2p"
)

// A network is what a machine is connected to. A browser has no choice of it.
type network struct{ p2p.Network }

func (network) dialOptions() *websocket.DialOptions { return nil }
func (network) supportsICEOnly() bool               { return false }

// A page keeps its identity in its savedState.
func (network) keepIdentity(_, identity string) (string, func()) { return identity, func() {} }

// A page runs no server.
type ownServer struct{}

func (*ownServer) waitUntilUnused() {}
func (*ownServer) close()           {}

func defaultServer(Options, string) (*url.URL, *ownServer, error) {
	page, err := parseAddress(pageAddress())
	if err != nil {
		return nil, nil, errors.New("invite: this program has no page from a meeting server; give Options a Server")
	}
	return folderOf(page), nil, nil
}

func pageAddress() string {
	if location := js.Global().Get("location"); location.Truthy() {
		return location.Get("href").String()
	}
	return ""
}

func hasLink() bool { return strings.Contains(pageAddress(), "#join=") }

// A link that is pasted over the game's own address changes only the fragment, which loads nothing.
var reloadForLinks = sync.OnceFunc(func() {
	listen(js.Global(), "hashchange", func() {
		if hasLink() {
			js.Global().Get("location").Call("reload")
		}
	})
})

func givenLink() string {
	reloadForLinks()
	if saved := peekSavedState(); !hasLink() || saved.Opened && !saved.HadGuests && strings.Contains(pageAddress(), saved.Secret) {
		return ""
	}
	return pageAddress()
}

// copyText does not use navigator.clipboard, which a page with no https lacks.
func copyText(text string) error {
	document, copied := js.Global().Get("document"), false
	try(func() {
		field, focused := document.Call("createElement", "textarea"), document.Get("activeElement")
		field.Set("value", text)
		field.Set("style", "position: fixed; top: 0; opacity: 0")
		document.Get("body").Call("append", field)
		field.Call("select")
		copied = document.Call("execCommand", "copy").Truthy()
		field.Call("remove")
		focused.Call("focus")
	})
	if !copied {
		return errors.New("the browser does not allow copying now")
	}
	return nil
}

// listen calls handle for each event, until the result is called.
func listen(target js.Value, event string, handle func()) (stop func()) {
	f := js.FuncOf(func(js.Value, []js.Value) any {
		handle()
		return nil
	})
	try(func() { target.Call("addEventListener", event, f) })
	return func() {
		try(func() { target.Call("removeEventListener", event, f) })
		f.Release()
	}
}

// try ignores what the browser throws. A page that may not use storage or workers still plays while it is seen.
func try(do func()) {
	defer func() { _ = recover() }()
	do()
}
