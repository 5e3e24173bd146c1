// Package connect hosts or joins a match of Bumpers: by flags on the desktop, and through
// the page's own server in a browser.
package connect

import (
	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/netplay"
)

// A Match is a session of Bumpers on its connection.
type Match = netplay.Session[football.World, string]
