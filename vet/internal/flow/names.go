package flow

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/analysis"
)

var (
	dtName     = regexp.MustCompile(`(?i)^(dt|dt_?(s|secs?|seconds|ms)|delta_?(t|time|secs?|seconds|ms)|time_?delta|frame_?(delta|dt))$`)
	weakDtName = regexp.MustCompile(`(?i)^(delta|frame_?time|elapsed(_?(time|secs?|seconds|ms))?)$`)
	stepName   = regexp.MustCompile(`(?i)^(on)?(update|tick|step|animate|simulate|integrate|process|frame|think)`)
	drawName   = regexp.MustCompile(`(?i)^(on)?(draw|render|paint)`)
	unitName   = regexp.MustCompile(`(?i)^((milli|micro|nano)?seconds?|time_?scale|.*frequency)$`)
)

// Words is a set of words that the name of a variable may have in it.
type Words []string

// What names say about variables.
var (
	Speeds     = Words{"speed", "velocity", "vel", "v", "vx", "vy", "vz", "xv", "yv", "zv", "spin", "omega"}
	Forces     = Words{"gravity", "grav", "g", "a", "ax", "ay", "az", "acc", "accel", "acceleration", "force", "thrust"}
	Places     = Words{"x", "y", "z", "px", "py", "pos", "position", "angle", "rot", "rotation", "yaw", "pitch", "roll", "heading", "scroll"}
	Countdowns = Words{"cooldown", "countdown", "timer", "ttl", "lifetime", "life", "fuse", "invincible", "remaining"}
	Directions = Words{"dir", "direction", "forward", "front", "facing", "normalize", "normalized", "unit", "sin", "cos"}
	Scores     = Words{"score", "health", "hp", "lives", "ammo"}
	Counters   = Words{"frame", "frames", "count", "counter", "ticks", "tick", "fps", "tps", "index", "idx", "id", "n", "num", "samples", "sum", "avg", "average", "mean", "stats", "draws", "drawn"}

	events = Words{"just", "clicked", "click", "hit", "collided", "collision", "collides", "colliding", "fired", "fire", "jump", "jumped", "triggered", "dirty", "changed", "new",
		"first", "spawn", "shoot", "reset", "should", "need", "needs", "ok", "found", "done", "tapped", "released", "requested", "scored", "landed", "step", "tick"}
)

// In reports whether a name, such as playerSpeed or MAX_SPEED, has one of the words.
func (w Words) In(name string) bool {
	start := 0
	for i, r := range name + "_" {
		boundary := !unicode.IsLetter(r)
		if boundary || i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			if slices.Contains(w, strings.ToLower(name[start:i])) {
				return true
			}
			start = i
			if boundary {
				start = min(i+1, len(name))
			}
		}
	}
	return false
}

// Name is In for an atom.
func (w Words) Name(a *Atom) bool { return w.In(a.Name) }

// packages are the engines, and others whose functions are known, by a part of
// their import paths.
var packages = [][2]string{
	{"steady-go/steady", "steady"}, {"hajimehoshi/ebiten", "ebiten"}, {"raylib", "raylib"}, {"glfw", "glfw"},
	{"sdl", "sdl"}, {"/pixel", "pixel"}, {"math/rand", "rand"}, {"exp/rand", "rand"},
}

// qualified returns a name such as "glfw.GetTime" or "time.Sub". A method's
// receiver is left out.
func qualified(obj types.Object) string {
	if obj == nil {
		return ""
	}
	if obj.Pkg() == nil {
		return obj.Name()
	}
	path := obj.Pkg().Path()
	for _, p := range packages {
		if strings.Contains(path, p[0]) && !strings.Contains(path, "/examples/") {
			return p[1] + "." + obj.Name()
		}
	}
	return path + "." + obj.Name()
}

// typeName is qualified for a named type, or a pointer to one.
func typeName(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return qualified(named.Obj())
	}
	return ""
}

func hasInfo(t types.Type, info types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsInteger reports whether t is a whole number other than a time.Duration.
func IsInteger(t types.Type) bool { return hasInfo(t, types.IsInteger) && !isDuration(t) }

func isDuration(t types.Type) bool { return typeName(t) == "time.Duration" }

func isSpan(t types.Type) bool { return hasInfo(t, types.IsFloat) || isDuration(t) }

// isVector reports whether t is two to four floats, or a pointer to them.
func isVector(t types.Type) bool {
	if t == nil {
		return false
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	switch t := t.Underlying().(type) {
	case *types.Array:
		return t.Len() <= 4 && hasInfo(t.Elem(), types.IsFloat)
	case *types.Struct:
		for field := range t.Fields() {
			if !hasInfo(field.Type(), types.IsFloat) || len(field.Name()) > 1 {
				return false
			}
		}
		return t.NumFields() >= 2 && t.NumFields() <= 4
	}
	return false
}

func isQuantity(t types.Type) bool { return hasInfo(t, types.IsNumeric) || isVector(t) }

func isReference(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Interface:
		return true
	}
	return false
}

// namesDt reports whether a parameter of a function is named like dt.
func namesDt(function string, param *types.Var) bool {
	// What a constructor is given stays the same from then on.
	return isSpan(param.Type()) && !strings.HasPrefix(strings.ToLower(function), "new") && (dtName.MatchString(param.Name()) || weakDtName.MatchString(param.Name()) && stepName.MatchString(function))
}

func trimGet(name string) string { return strings.TrimPrefix(name, "Get") }

// InModule reports whether a package is of the module that is being analysed.
func InModule(pass *analysis.Pass, pkg *types.Package) bool {
	return pass.Module != nil && pass.Module.Path != "" && strings.HasPrefix(pkg.Path()+"/", pass.Module.Path+"/")
}
