package plan

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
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

func standIn[T any](made planner, save func(place unsafe.Pointer) T, load func(place unsafe.Pointer, saved T) error) *StandIn {
	return &StandIn{
		Plan: made.plan(reflect.TypeFor[T]()),
		Save: func(place unsafe.Pointer) unsafe.Pointer { return unsafe.Pointer(new(save(place))) },
		Load: func(place, saved unsafe.Pointer) error { return load(place, *(*T)(saved)) },
		Cost: func(unsafe.Pointer) int { return 64 },
	}
}

func (made planner) customize(p *Plan) {
	t := p.Type
	switch {
	case t == reflect.TypeFor[time.Time]():
		p.StandIn = standIn(made, saveTime, loadTime)
	case t == reflect.TypeFor[strings.Builder]():
		p.StandIn = standIn(made, func(place unsafe.Pointer) string { return (*strings.Builder)(place).String() }, loadBuilder).costOfText()
	case t == reflect.TypeOf(t):
		p.StandIn = standIn(made, saveType, loadType)
	case is(t, "math/big", "nat") && t.ConvertibleTo(reflect.TypeFor[[]big.Word]()):
		p.StandIn = standIn(made, saveWords, loadWords).costOfText()
	default:
		made.chipmunk(p)
		made.donburi(p)
		resolv(p)
	}
}

// tag changes the tags of those of some fields that a struct has.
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

// A moment is a time.Time without its monotonic reading, which means nothing in another process.
type moment struct {
	Seconds     int64 // since the zero time
	Nanoseconds int
	Zone        string // empty for UTC
	Offset      int    // of the zone, in seconds
}

var zeroUnix = time.Time{}.Unix()

func saveTime(place unsafe.Pointer) moment {
	t := *(*time.Time)(place)
	m := moment{Seconds: t.Unix() - zeroUnix, Nanoseconds: t.Nanosecond(), Zone: t.Location().String()}
	switch t.Location() {
	case time.UTC:
		m.Zone = ""
	case time.Local:
		m.Zone = "Local"
	default:
		_, m.Offset = t.Zone()
	}
	return m
}

var zones sync.Map // of *time.Location, by name; only those that the system has

func loadTime(place unsafe.Pointer, m moment) error {
	if m.Nanoseconds < 0 || m.Nanoseconds >= 1e9 || len(m.Zone) > 100 {
		return errors.New("is not a time")
	}
	t := time.Unix(m.Seconds+zeroUnix, int64(m.Nanoseconds)).In(zoneNamed(m.Zone))
	if _, offset := t.Zone(); m.Zone != "Local" && (offset != m.Offset || t.Location().String() != m.Zone) && (m.Zone != "" || m.Offset != 0) {
		t = t.In(time.FixedZone(m.Zone, m.Offset))
	}
	*(*time.Time)(place) = t
	return nil
}

// zoneNamed returns a zone, or UTC. Looking for one reads files, so it stops after many that
// the system lacks.
func zoneNamed(name string) *time.Location {
	known, _ := zones.Load(name)
	if zone, ok := known.(*time.Location); ok {
		return zone
	}
	if name == "" || name == "Local" || zonesTried.Add(1) <= 1000 {
		zone, err := time.LoadLocation(name)
		if err != nil {
			zone = time.UTC
		}
		zones.Store(name, zone)
		return zone
	}
	return time.UTC
}

var zonesTried atomic.Int64

func loadBuilder(place unsafe.Pointer, text string) error {
	if text != "" {
		(*strings.Builder)(place).WriteString(text)
	}
	return nil
}

// A typeName is a reflect.Type. Number tells apart types of one name.
type typeName struct {
	Name   string
	Number int
}

func saveType(place unsafe.Pointer) (saved typeName) {
	if address := *Word(place, 0); address != nil {
		t := TypeAt(address)
		saved = typeName{NameOf(t), slices.Index(TypesNamed(NameOf(t)), t)}
	}
	return saved
}

func loadType(place unsafe.Pointer, saved typeName) error {
	if saved.Name == "" {
		return nil
	}
	types := TypesNamed(saved.Name)
	if saved.Number < 0 || saved.Number >= len(types) {
		return fmt.Errorf("is the reflect.Type of %.100q, which this program does not have; keep a type of that name", saved.Name)
	}
	*Word(place, 0) = reflect.ValueOf(types[saved.Number]).UnsafePointer()
	return nil
}

// saveWords returns the digits of a big number as bytes, which do not depend on the size of a word.
func saveWords(place unsafe.Pointer) string {
	return string(new(big.Int).SetBits(*(*[]big.Word)(place)).Bytes())
}

func loadWords(place unsafe.Pointer, digits string) error {
	*(*[]big.Word)(place) = new(big.Int).SetBytes([]byte(digits)).Bits()
	return nil
}
