package plan

import (
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"
)

// Custom is what steady knows of a type beyond its fields.
type Custom struct {
	StandIn *StandIn
	// Hidden calls add for each value that lies behind the unsafe pointers of the one at an address.
	Hidden func(address unsafe.Pointer, add func(Object))
	// Loaded is called for each value that has been loaded, once all have.
	Loaded func(address unsafe.Pointer)
	// LowBits is a number of which a smaller int keeps what fits, such as a mask of all ones.
	LowBits bool
}

// A StandIn is what is saved in place of a value that only makes sense in one process.
type StandIn struct {
	Plan *Plan
	// Save returns the address of a new stand-in for the value at a place.
	Save func(place unsafe.Pointer) unsafe.Pointer
	// Load sets the value at a place. It must not trust the stand-in.
	Load func(place, standIn unsafe.Pointer) error
	// Cost returns about how many bytes Load would allocate.
	Cost func(standIn unsafe.Pointer) int
}

// costOfText is the Cost of a stand-in that is a string, which Load copies.
func (s *StandIn) costOfText() *StandIn {
	s.Cost = func(text unsafe.Pointer) int { return 2 * len(*(*string)(text)) }
	return s
}

func standIn[T any](pl planner, save func(place unsafe.Pointer) T, load func(place unsafe.Pointer, saved T) error) *StandIn {
	return &StandIn{
		Plan: pl.plan(reflect.TypeFor[T]()),
		Save: func(place unsafe.Pointer) unsafe.Pointer { return unsafe.Pointer(new(save(place))) },
		Load: func(place, saved unsafe.Pointer) error { return load(place, *(*T)(saved)) },
		Cost: func(unsafe.Pointer) int { return 64 },
	}
}

func (pl planner) customize(p *Plan) {
	t := p.Type
	switch {
	case t == reflect.TypeFor[time.Time]():
		p.StandIn = standIn(pl, saveTime, loadTime)
	case t == reflect.TypeFor[strings.Builder]():
		p.StandIn = standIn(pl, func(place unsafe.Pointer) string { return (*strings.Builder)(place).String() }, loadBuilder).costOfText()
	case t == reflect.TypeOf(t):
		p.StandIn = standIn(pl, saveType, loadType)
	case isDigits(t):
		p.StandIn = standIn(pl, saveWords, loadWords).costOfText()
	default:
		pl.chipmunk(p)
		pl.donburi(p)
		resolv(p)
	}
}

// tag applies change to the tags of each named field that the struct has.
func (p *Plan) tag(names string, change func(*Tags)) {
	for name := range strings.FieldsSeq(names) {
		if f := p.Field(name); f != nil {
			change(&f.Tags)
		}
	}
}

func noHash(t *Tags) { t.NoHash = true }

// fieldOf returns a field of the struct that v is or points to. It may be set.
func fieldOf(v reflect.Value, name string) reflect.Value {
	f := reflect.Indirect(v).FieldByName(name)
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

// hasFields reports whether a struct has fields of these names, as the version of a library
// that steady knows does.
func hasFields(t reflect.Type, names string) bool {
	return t.Kind() == reflect.Struct && !slices.ContainsFunc(strings.Fields(names), func(name string) bool {
		_, found := t.FieldByName(name)
		return !found
	})
}
