//go:build !linux && !darwin && !windows

package wait

import (
	"runtime"
	"time"
)

// WebAssembly has one thread, which a spin would take from the page.
const precise = runtime.GOARCH != "wasm"

func (*osTimer) nap(d time.Duration) error {
	time.Sleep(d)
	return nil
}

// An osTimer holds nothing between naps here.
type osTimer struct{}

func (*osTimer) close() {}
