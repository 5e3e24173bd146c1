// Package peek asks the Go runtime what package reflect does not tell: which types a
// program has, whose memory an address is in, and what waits in a channel. All that
// depends on the runtime's insides is here.
package peek

import (
	"reflect"
	"runtime"
	"sync"
	"unsafe"
)

// The runtime promises to keep these two, as many packages use them.

//go:linkname typelinks reflect.typelinks
func typelinks() (sections []unsafe.Pointer, offsets [][]int32)

//go:linkname findObject runtime.findObject
func findObject(address, _, _ uintptr) (base uintptr, span unsafe.Pointer, index uintptr)

// The linker puts these at the two ends of the program's own data.

//go:linkname firstByte runtime.rodata
var firstByte byte

//go:linkname lastByte runtime.end
var lastByte byte

// An Interface is an interface value in memory.
type Interface struct{ Kind, Data unsafe.Pointer }

// A Slice is a slice in memory.
type Slice struct {
	Data     unsafe.Pointer
	Len, Cap int
}

// Types returns the program's types. The linker lists those with no name, such as *T for
// each named T; the rest are their parts.
var Types = sync.OnceValue(func() (all []reflect.Type) {
	seen := map[reflect.Type]bool{}
	add := func(t reflect.Type) {
		if !seen[t] {
			seen[t], all = true, append(all, t)
		}
	}
	sections, offsets := typelinks()
	for i, section := range sections {
		for _, offset := range offsets[i] {
			var value any
			(*Interface)(unsafe.Pointer(&value)).Kind = unsafe.Add(section, offset)
			add(reflect.TypeOf(value))
		}
	}
	for i := 0; i < len(all); i++ {
		switch t := all[i]; t.Kind() {
		case reflect.Map:
			add(t.Key())
			add(t.Elem())
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
			add(t.Elem())
		case reflect.Struct:
			for f := range t.Fields() {
				add(f.Type)
			}
		default:
		}
	}
	return all
})

// InHeap reports whether an address was allocated while the program ran. A function
// value is there only if it captures something.
func InHeap(address unsafe.Pointer) bool {
	base, _, _ := findObject(uintptr(address), 0, 0)
	return base != 0
}

// InProgram reports whether an address belongs to a global variable or a constant.
func InProgram(address unsafe.Pointer) bool {
	return uintptr(address) >= uintptr(unsafe.Pointer(&firstByte)) && uintptr(address) < uintptr(unsafe.Pointer(&lastByte))
}

// A Memory tells Go's memory from C's and from mapped files. The zero value is ready.
type Memory struct {
	// The heap grows by aligned arenas of at least 4 MB, and never gives an address back.
	arenas [16]uintptr
}

const arenaShift = 22

// IsGo reports whether the garbage collector keeps an address valid.
func (m *Memory) IsGo(address unsafe.Pointer) bool {
	arena := uintptr(address) >> arenaShift
	return m.arenas[arena%16] == arena+1 || m.ask(address)
}

func (m *Memory) ask(address unsafe.Pointer) bool {
	if runtime.GOARCH == "wasm" || InProgram(address) {
		return true
	}
	inHeap := InHeap(address)
	if arena := uintptr(address) >> arenaShift; inHeap {
		m.arenas[arena%16] = arena + 1
	}
	return inHeap
}
