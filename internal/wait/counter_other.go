//go:build !windows

package wait

import "time"

// Here time.Now is as precise as any clock that the OS has.
const hasCounter = false

func readCounter() time.Duration { return 0 }
