package netplay

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/migration"
)

// Attach gives a coordinator to a session that has no connection.
func (s *Session[W, A]) Attach(g migration.Coordinator) error { return s.attach(g) }

// ForceDelay changes the input delay in mid-game, as AutoDelay does when the round trip changes.
func (s *Session[W, A]) ForceDelay(d time.Duration) { s.config.Delay = d }
