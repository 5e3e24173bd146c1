// Package cputime reads how much processor time this process has used.
package cputime

import "time"

// Used returns the user and system time so far, or 0 where the OS has none.
func Used() time.Duration { return used() }
