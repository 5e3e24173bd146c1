package plan

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// A moment is a time.Time without its monotonic reading, which means nothing in another
// process. Saves store the names of this type and its fields.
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

func isDigits(t reflect.Type) bool {
	return is(t, "math/big", "nat") && t.ConvertibleTo(reflect.TypeFor[[]big.Word]())
}

// WideDigits returns a big number's digits of 32 bits as a 64-bit processor has them, so that both hash alike.
func WideDigits(narrow reflect.Value) []uint64 {
	wide := make([]uint64, (narrow.Len()+1)/2)
	for i := range narrow.Len() {
		wide[i/2] |= narrow.Index(i).Uint() << (i % 2 * 32)
	}
	return wide
}

// saveWords returns the digits of a big number as bytes, which do not depend on the size of a word.
func saveWords(place unsafe.Pointer) string {
	return string(new(big.Int).SetBits(*(*[]big.Word)(place)).Bytes())
}

func loadWords(place unsafe.Pointer, digits string) error {
	*(*[]big.Word)(place) = new(big.Int).SetBytes([]byte(digits)).Bits()
	return nil
}

// IsStandard reports whether a declared type is Go's own, which no update renames. A module's path
// need not have a dot, so the program is asked for its modules.
func IsStandard(t reflect.Type) bool {
	first, _, _ := strings.Cut(t.PkgPath(), "/")
	return !strings.Contains(first, ".") && !slices.Contains(ownFolders(), strings.TrimSuffix(first, "_test"))
}

var ownFolders = sync.OnceValue(func() []string {
	folders := []string{"main", "command-line-arguments"}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			first, _, _ := strings.Cut(module.Path, "/")
			folders = append(folders, first)
		}
	}
	return folders
})
