//go:build unix

package state_test

import (
	"fmt"
	"io"
	"syscall"
	"testing"
	"unsafe"

	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

var globalHeights [4]float32

func TestMemoryThatIsNotGosIsNeverTouched(t *testing.T) {
	mapped, err := syscall.Mmap(-1, 0, 4096, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	check.NoError(t, err)
	type mesh struct {
		Vertices *float32
		Bytes    []byte
	}
	w := &struct{ Mesh mesh }{mesh{Vertices: &globalHeights[1]}}
	take(t, w)
	w.Mesh = mesh{(*float32)(unsafe.Pointer(&mapped[0])), mapped[8:]}
	shared := &struct {
		Mesh *mesh `state:"shared"`
		Top  *float32
	}{&w.Mesh, w.Mesh.Vertices}
	s := take(t, shared)
	check.NoError(t, syscall.Munmap(mapped)) // from here on, a touch would crash
	s.Restore()
	save(t, shared)
	check.Says(t, fmt.Sprint(s.Take(w)), "Mesh.Vertices points into C's memory or a mapped file", `state:"shared"`)
	check.Says(t, fmt.Sprint(state.Save(io.Discard, w)), "Mesh.Vertices points into C's", "Mesh.Bytes points into C's")
	check.Equal(t, "the hashes", [2]uint64{state.Hash(w), sum(t, w)}, [2]uint64{state.Hash(w), sum(t, w)})
}
