package plan

import (
	"reflect"
	"unsafe"
)

// nextShapeID is resolv's own counter. In a program without resolv it is an unused variable.
//
//go:linkname nextShapeID github.com/solarlune/resolv.globalShapeID
var nextShapeID uint32

// resolv gives the types of resolv the tags that they lack. A shape's number comes from a global, so
// it differs between equal games. A search skips a number that it has seen, so no later shape
// may get a loaded shape's number.
func resolv(p *Plan) {
	if p.Type.PkgPath() != "github.com/solarlune/resolv" {
		return
	}
	p.tag("Shapes shapes touchingCells", func(t *Tags) { t.DeadPastLength = true })
	if id := p.Field("id"); id != nil && id.Plan.Kind == reflect.Uint32 && p.Type.Name() == "ShapeBase" {
		id.NoHash = true
		p.Loaded = func(shape unsafe.Pointer) { nextShapeID = max(nextShapeID, *(*uint32)(unsafe.Add(shape, id.Offset))+1) }
	}
}
