package wait

import (
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/steady-go/steady/internal/exact"
)

// On Windows time.Now moves in steps of 0.5 to 15.6 ms, so a Clock reads the
// performance counter.
const hasCounter = true

var (
	kernel32       = windows.NewLazySystemDLL("kernel32.dll")
	queryCounter   = kernel32.NewProc("QueryPerformanceCounter")
	queryFrequency = kernel32.NewProc("QueryPerformanceFrequency")

	frequency = sync.OnceValue(func() uint64 { return query(queryFrequency) }) // fixed at boot
)

func readCounter() time.Duration {
	now, _ := exact.MulDiv(query(queryCounter), uint64(time.Second), 0, frequency())
	return now
}

// query calls a function that writes one 64-bit number. Neither of the two can
// fail on Windows XP or later.
func query(proc *windows.LazyProc) (value uint64) {
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&value)))
	return value
}
