package loading

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// number reads a number or a bool. It fits if the new type has exactly its value.
func (l *loader) number(r *savefile.Reader, b *binding, to unsafe.Pointer) {
	at, p := r.Mark(), b.plan
	var fits bool
	switch b.saved.Kind {
	case savefile.Bool:
		*(*bool)(to), fits = r.Number(1) == 1, true
	case savefile.Int:
		fits = setInt(to, p, r.Int())
	case savefile.Uint:
		fits = setUint(to, p, r.Uint())
	case savefile.Byte:
		fits = setUint(to, p, uint64(r.Bytes(1)[0]))
	case savefile.Float32:
		bits := uint32(r.Float() >> 32)
		if p.Kind == reflect.Float32 { // a conversion may change a NaN
			*(*uint32)(to) = bits
			return
		}
		fits = setFloat(to, p, float64(math.Float32frombits(bits)))
	case savefile.Float64:
		bits := r.Float()
		if p.Kind == reflect.Float64 {
			*(*uint64)(to) = bits
			return
		}
		fits = setFloat(to, p, math.Float64frombits(bits))
	default:
		fits = setComplex(to, p, math.Float64frombits(r.Float()), math.Float64frombits(r.Float()))
	}
	if !fits {
		l.fail(at, "is %s, which does not fit the %s that the game has there now; keep a type that is wide enough, such as %.100s",
			l.file.TextAt(at, b.saved), plan.NameOf(p.Type), b.saved.Name)
	}
}

func isSigned(p *plan.Plan) bool   { return p.Kind >= reflect.Int && p.Kind <= reflect.Int64 }
func isUnsigned(p *plan.Plan) bool { return p.Kind >= reflect.Uint && p.Kind <= reflect.Uintptr }

func setBits(to unsafe.Pointer, size uintptr, bits uint64) {
	switch size {
	case 8:
		*(*uint64)(to) = bits
	case 4:
		*(*uint32)(to) = uint32(bits)
	case 2:
		*(*uint16)(to) = uint16(bits)
	default:
		*(*uint8)(to) = uint8(bits)
	}
}

func setInt(to unsafe.Pointer, p *plan.Plan, x int64) (fits bool) {
	switch {
	case isSigned(p):
		setBits(to, p.Size, uint64(x))
		unused := 64 - 8*p.Size
		return x<<unused>>unused == x || p.LowBits
	case x >= 0:
		return setUint(to, p, uint64(x))
	}
	return !isUnsigned(p) && int64(float64(x)) == x && setFloat(to, p, float64(x))
}

func setUint(to unsafe.Pointer, p *plan.Plan, x uint64) (fits bool) {
	switch {
	case isUnsigned(p):
		setBits(to, p.Size, x)
		return p.Size == 8 || x>>(8*p.Size) == 0
	case isSigned(p):
		return x <= math.MaxInt64 && setInt(to, p, int64(x))
	}
	return float64(x) < 1<<64 && uint64(float64(x)) == x && setFloat(to, p, float64(x))
}

func setFloat(to unsafe.Pointer, p *plan.Plan, x float64) (fits bool) {
	switch {
	case p.Kind == reflect.Float64:
		*(*float64)(to) = x
		return true
	case p.Kind == reflect.Float32:
		*(*float32)(to) = float32(x)
		return fitsFloat32(x)
	case !isSigned(p) && !isUnsigned(p):
		return setComplex(to, p, x, 0)
	case x != math.Trunc(x) || x < math.MinInt64 || x >= 1<<64:
		return false
	case x < 0:
		return setInt(to, p, int64(x))
	}
	return setUint(to, p, uint64(x))
}

func fitsFloat32(x float64) bool { return float64(float32(x)) == x || math.IsNaN(x) }

func setComplex(to unsafe.Pointer, p *plan.Plan, x, y float64) (fits bool) {
	switch p.Kind {
	case reflect.Complex128:
		*(*complex128)(to) = complex(x, y)
		return true
	case reflect.Complex64:
		*(*complex64)(to) = complex(float32(x), float32(y))
		return fitsFloat32(x) && fitsFloat32(y)
	default:
		return y == 0 && setFloat(to, p, x)
	}
}
