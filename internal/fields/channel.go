package fields

import (
	"reflect"
	"sync"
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

// CanReadChannels reports whether this Go lays out a channel as Channel says.
var CanReadChannels = sync.OnceValue(func() bool {
	probe := make(chan int32, 5)
	for i := range int32(3) {
		probe <- 7 + i
	}
	<-probe
	close(probe)
	c := (*Channel)(reflect.ValueOf(probe).UnsafePointer())
	return c.Length == 2 && c.Capacity == 5 && c.Closed == 1 && c.Timer == nil && c.Send == 3 && c.Receive == 1 &&
		c.Receivers[0] == nil && c.Senders[0] == nil && (*[5]int32)(c.Buffer)[1] == 8
})

// queued returns the values in a channel's buffer, oldest first.
func queued(channel reflect.Value) (values []reflect.Value) {
	if !CanReadChannels() {
		return nil
	}
	c, element := (*Channel)(channel.UnsafePointer()), channel.Type().Elem()
	for i := range c.Length {
		offset := uintptr((c.Receive+i)%c.Capacity) * element.Size()
		values = append(values, reflect.NewAt(element, unsafe.Add(c.Buffer, offset)).Elem())
	}
	return values
}
