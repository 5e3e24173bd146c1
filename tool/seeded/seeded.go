// Package seeded makes the project's property tests repeatable.
package seeded

import (
	"flag"
	"testing"
)

// Main runs a package's tests with a fixed seed for rapid. Pass -rapid.seed=0
// to explore with a random one.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
