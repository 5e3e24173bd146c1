package connect

import (
	"strings"
	"syscall/js"
	"time"

	"github.com/coder/websocket"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/netplay"
)

// Open joins the match of the server that the page came from. The secret is what follows
// a # in the page's address, which a browser does not send.
func Open(loop *steady.Loop) (*Match, error) {
	location := js.Global().Get("location")
	c, host := newConn(nil, 0, 0), newSocket(location.Get("host").String()+"/play")
	go func() {
		for ; c.ctx.Err() == nil; time.Sleep(time.Second) { // the session comes back over a new socket
			if ws, _, err := websocket.Dial(c.ctx, host.name, nil); err == nil { //nolint:bodyclose // there is none
				c.carry(ws, host)
			}
		}
	}()
	secret := js.Global().Call("decodeURIComponent", strings.TrimPrefix(location.Get("hash").String(), "#")).String()
	return netplay.JoinOn(c, host, loop, football.Game, netplay.Config{Delay: netplay.AutoDelay, Secret: secret})
}
