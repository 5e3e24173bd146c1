package wait

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	precise        = true
	highResolution = 0x2 // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, from Windows 10 1803
	timerUnit      = 100 * time.Nanosecond
)

var (
	createTimer = kernel32.NewProc("CreateWaitableTimerExW")
	setTimer    = kernel32.NewProc("SetWaitableTimer")
)

// nap sleeps on a high-resolution waitable timer. It calls SyscallN itself
// because LazyProc.Call allocates.
func (*osTimer) nap(d time.Duration) error {
	timer, _, errno := syscall.SyscallN(createTimer.Addr(), 0, 0, highResolution, windows.SYNCHRONIZE|windows.TIMER_MODIFY_STATE)
	if timer == 0 {
		return errno
	}
	defer windows.CloseHandle(windows.Handle(timer)) //nolint:errcheck // nothing was written
	due := -int64((d + timerUnit - 1) / timerUnit)   // negative means from now
	if ok, _, errno := syscall.SyscallN(setTimer.Addr(), timer, uintptr(unsafe.Pointer(&due)), 0, 0, 0, 0); ok == 0 {
		return errno
	}
	_, err := windows.WaitForSingleObject(windows.Handle(timer), windows.INFINITE)
	return err
}

// An osTimer holds nothing between naps here.
type osTimer struct{}

func (*osTimer) close() {}
