package savefile

import (
	"reflect"

	"github.com/steady-go/steady/internal/plan"
)

var kindsOf = map[reflect.Kind]Kind{
	reflect.Bool: Bool, reflect.Uint8: Byte, reflect.Float32: Float32, reflect.Float64: Float64, reflect.String: String,
	reflect.Int: Int, reflect.Int8: Int, reflect.Int16: Int, reflect.Int32: Int, reflect.Int64: Int,
	reflect.Uint: Uint, reflect.Uint16: Uint, reflect.Uint32: Uint, reflect.Uint64: Uint, reflect.Uintptr: Uint,
	reflect.Complex64: Complex, reflect.Complex128: Complex, reflect.Struct: Struct, reflect.Array: Array,
	reflect.Pointer: Pointer, reflect.Slice: Slice, reflect.Map: Map, reflect.Chan: Channel,
	reflect.Interface: Interface, reflect.UnsafePointer: Unsafe, reflect.Func: Function,
}

// KindOf returns how values of a type are stored, if it has no stand-in.
func KindOf(p *plan.Plan) Kind {
	if p.IsLeftAlone() || p.Unsavable != "" {
		return Nothing
	}
	return kindsOf[p.Kind]
}
