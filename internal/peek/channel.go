package peek

import (
	"errors"
	"reflect"
	"unsafe"
)

// A Channel is the start of the runtime's own record of one. Go has no way to
// look into a channel's buffer without taking the values out, and a closed
// channel could not take them back.
type Channel struct {
	Length, Capacity uint
	Buffer           unsafe.Pointer
	_                uint16 // the size of an element
	Closed           uint32
	Timer            unsafe.Pointer // that feeds it
	_                unsafe.Pointer // the type of an element
	Send, Receive    uint           // the next index in Buffer
	Receivers        [2]unsafe.Pointer
	Senders          [2]unsafe.Pointer
}

// ErrChannels is nil if this Go lays out a channel as Channel says. Whoever reads a
// Channel must fail with it otherwise.
var ErrChannels = checkChannels()

func checkChannels() error {
	probe := make(chan int32, 5)
	for i := range int32(3) {
		probe <- 7 + i
	}
	<-probe
	close(probe)
	c := (*Channel)(reflect.ValueOf(probe).UnsafePointer())
	if c.Length == 2 && c.Capacity == 5 && c.Closed == 1 && c.Timer == nil && c.Send == 3 && c.Receive == 1 &&
		!c.HasWaiters() && (*[5]int32)(c.Buffer)[1] == 8 {
		return nil
	}
	return errors.New(`is a channel, which cannot be read with this version of Go; upgrade steady, or tag the field state:"-"`)
}

// HoldsState reports false for a channel that only carries messages.
func (c *Channel) HoldsState() bool { return c.Capacity > 0 && c.Timer == nil }

// HasWaiters reports whether a goroutine is blocked on the channel.
func (c *Channel) HasWaiters() bool { return c.Receivers[0] != nil || c.Senders[0] != nil }

// At returns the address of a queued value of the given size, counting from the oldest.
func (c *Channel) At(i uint, size uintptr) unsafe.Pointer {
	return unsafe.Add(c.Buffer, uintptr((c.Receive+i)%c.Capacity)*size)
}
