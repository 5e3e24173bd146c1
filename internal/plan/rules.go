package plan

import (
	"go/token"
	"reflect"
	"slices"
	"strings"
)

const module = "github.com/steady-go/steady"

func baseName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return name
}

// is reports whether t is declared in the package path under one of the space-separated names.
func is(t reflect.Type, path, names string) bool {
	return t.PkgPath() == path && slices.Contains(strings.Fields(names), baseName(t))
}

// isUnder reports whether a type's package is in or below one of the space-separated folders.
func isUnder(t reflect.Type, prefix, folders string) bool {
	return slices.ContainsFunc(strings.Fields(folders), func(folder string) bool {
		return strings.HasPrefix(t.PkgPath()+"/", prefix+folder+"/")
	})
}

// isMachinery reports whether t is one of steady's runtime objects, such as a loop, and
// so is not game state. In the packages listed below, every exported struct with an
// unexported field counts, so a new one needs no entry anywhere; one that is meant for
// a world has a state tag. Any other type can opt in with a blank first field tagged
// "-".
func isMachinery(t reflect.Type) bool {
	if t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Name == "_" && t.Field(0).Tag.Get("state") == "-" {
		return true
	}
	if t.Kind() != reflect.Struct || t.PkgPath() != module && !isUnder(t, module+"/", "capture engine input netplay replay state steadytest") {
		return false
	}
	if !token.IsExported(t.Name()) && t.PkgPath() != module || strings.Contains(t.PkgPath(), "/internal/") {
		return false // it is a part of one
	}
	hides := false
	for f := range t.Fields() {
		if _, tagged := f.Tag.Lookup("state"); tagged {
			return false
		}
		hides = hides || !f.IsExported()
	}
	return hides
}

// handles lists, by package and all below it, the structs that stand for
// something outside the game. "*" is all of them.
var handles = map[string]string{
	"context": "*", "crypto/tls": "*", "database/sql": "*", "embed": "*", "internal": "*", "log": "*", "net": "*", "os": "*",
	"reflect": "*", "regexp": "*", "runtime": "*", "syscall": "*", "testing": "*",
	"time":             "Location Timer Ticker",
	module + "/engine": "*",

	"github.com/hajimehoshi/ebiten/v2":          "Image Shader",
	"github.com/hajimehoshi/ebiten/v2/audio":    "*",
	"github.com/hajimehoshi/ebiten/v2/internal": "*",
	"github.com/hajimehoshi/ebiten/v2/text":     "*",
	"github.com/go-gl/glfw":                     "Window Monitor Cursor",
	"github.com/veandco/go-sdl2":                "Window Renderer Texture Surface Font Chunk Music Joystick GameController",
	"golang.org/x/image/font":                   "*",
}

func isHandle(t reflect.Type) bool {
	for path := t.PkgPath(); path != "" && t.Kind() == reflect.Struct; path = path[:max(strings.LastIndex(path, "/"), 0)] {
		if names := handles[path]; names == "*" || slices.Contains(strings.Fields(names), baseName(t)) {
			return true
		}
	}
	return false
}

// isC reports whether a type is C's, so that a pointer to it may lead outside Go's memory.
func isC(t reflect.Type) bool {
	if t.Kind() == reflect.Struct && t.Size() == 0 && t.NumField() == 1 {
		return t.Field(0).Type.Name() == "NotInHeap" // a struct that C only declares
	}
	return strings.HasPrefix(t.Name(), "_Ctype_")
}

// PointsToC reports whether p is a pointer to a type of C's.
func (p *Plan) PointsToC() bool { return p.Kind == reflect.Pointer && p.Elem.c }

// IsLock reports whether p is a lock, of which a new one is as good as any.
func (p *Plan) IsLock() bool { return p.Local && is(p.Type, "sync", "Mutex RWMutex WaitGroup") }

// Unhashed reports whether hashes never look into a value.
func (p *Plan) Unhashed() bool {
	return p.Local || p.sync || p.Kind == reflect.Pointer && p.Elem.IsNotFollowed()
}

// What to say of memory that is not known to be the world's.
const (
	Unknown = `points to memory of a type that Go does not know; list what it points to in the world's ListState method, or tag the field state:"-"`
	Foreign = `points into C's memory or a mapped file, which may be freed; tag the field state:"shared" or state:"-", or copy the data`
	Awaited = `is a channel on which a goroutine waits, so it is not the game's alone; tag the field state:"-"`
)

// classify says what kind of thing a type is, from its name alone.
func (p *Plan) classify() {
	t := p.Type
	p.sync, p.c = t.PkgPath() == "sync", isC(t)
	switch {
	case is(t, "sync", "Map Pool"):
		p.Problem = `is a sync.Map or a sync.Pool, which cannot be saved; use a plain map or slice, or tag the field state:"-"`
	case is(t, "weak", "Pointer"):
		p.Problem = `is a weak.Pointer, which the garbage collector may empty at any time; use a plain pointer, or tag the field state:"-"`
	case isEventType(t):
		p.Problem = `is an event of donburi's features/events, which keeps its queue under another type, so it cannot be copied safely; queue events in a slice of your own`
	case is(t, "sync", "Once"):
	default:
		p.Local = p.sync || isMachinery(t)
	}
	p.Handle = p.Local || p.sync && p.Problem != "" || isHandle(t)

	// A file must not fill in the fields of a type that trusts them in unsafe code or assembly.
	isPlain := is(t, "internal/chacha8rand", "State") || is(t, "github.com/hajimehoshi/ebiten/v2/text/v2", "DrawOptions LayoutOptions")
	outside := isHandle(t) && !isPlain
	switch {
	case p.Problem != "":
		p.Unsavable = p.Problem
	case is(t, "unique", "Handle"):
		p.Unsavable = "is a unique.Handle, which is an address in this process; keep its value in the world"
	case !p.Local && (outside || t.Kind() == reflect.Struct && isUnder(t, "", "crypto plugin vendor")):
		p.Unsavable = "is a " + t.String() + `, which is not game state; tag the field state:"shared" or state:"-"`
	}
}

// IsNotFollowed reports whether hashes stop at a pointer to p, and do not read its target.
func (p *Plan) IsNotFollowed() bool { return p.Handle || p.sync || p.c }

// IsLeftAlone reports whether a save has nothing of a value, and a loaded world keeps the new one's.
func (p *Plan) IsLeftAlone() bool {
	return p.Local || p.Kind == reflect.Pointer && p.Elem.Local && !p.Elem.IsLock()
}

// IsSaved reports whether a save has a field.
func (f *Field) IsSaved() bool {
	return !f.Skip && !f.Plan.IsLeftAlone() && (!f.Shared || f.Plan.IsReference())
}
