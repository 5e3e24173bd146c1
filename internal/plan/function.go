package plan

import (
	"regexp"
	"runtime"
	"unsafe"
)

// literal matches the end of a function literal's name, and the function that it is written in.
var literal = regexp.MustCompile(`([\pL\pN_]+)(\[\.\.\.\])?\.func\d+(\.(func)?\d+)*$`)

// FuncName returns the name of a function value, such as "main.chase" or "main.NewWorld.func2".
// For a literal it returns its line too, since its number changes when the compiler inlines.
func FuncName(f unsafe.Pointer) (name string, line int) {
	code := runtime.FuncForPC(*(*uintptr)(f))
	if code == nil {
		return "an unknown function", 0
	}
	// Where code that was inlined comes first, the last frame is the function's own.
	frames := runtime.CallersFrames([]uintptr{code.Entry() + 1})
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function != "" {
			name, line = frame.Function, frame.Line
		}
	}
	name = Unqualify(name)
	if !literal.MatchString(name) {
		line = 0
	}
	return name, line
}

// WrittenIn returns the name of the function that a literal is written in.
func WrittenIn(name string) string {
	if match := literal.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return ""
}
