package fingerprint

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
)

// An Arithmetic has the fields of a steady.Arithmetic.
type Arithmetic struct {
	Fingerprint uint64
	Portable    bool
	Processor   string
	GoVersion   string
}

// This returns the arithmetic of this build on this processor.
var This = sync.OnceValue(func() Arithmetic {
	a := Arithmetic{Fingerprint: Measure(), Processor: runtime.GOARCH, GoVersion: runtime.Version()}
	a.Portable = a.Fingerprint == Portable
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if slices.Contains([]string{"GOAMD64", "GOARM"}, setting.Key) {
				a.Processor += "/" + setting.Value
			}
		}
	}
	return a
})

func (a Arithmetic) String() string {
	if a.Portable {
		return fmt.Sprintf("%s, %s, portable arithmetic", a.Processor, a.GoVersion)
	}
	return fmt.Sprintf("%s, %s, arithmetic %016x", a.Processor, a.GoVersion, a.Fingerprint)
}
