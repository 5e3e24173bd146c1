// Package prefetch asks the processor to load memory before it is needed.
//
// With thousands of rooms, each one's memory has left the cache by its next
// tick, and waiting for it line by line costs several times what the tick does.
// A prefetch is a hint: it reads nothing as far as Go is concerned.
package prefetch

import "unsafe"

// Object starts loading all of *p.
func Object[T any](p *T) { lines(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Front starts loading the first size bytes of *p.
func Front[T any](p *T, size uintptr) { lines(unsafe.Pointer(p), size) }

// Closure starts loading the first variables that *fn has captured.
func Closure[T any](fn *func(T)) { lines(*(*unsafe.Pointer)(unsafe.Pointer(fn)), 1) }
