package saving

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/steady-go/steady/internal/funcs"
	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

type namedFunc struct {
	name string
	typ  reflect.Type
}

func closureOf(f unsafe.Pointer) *funcs.Closure {
	if i := slices.IndexFunc(funcs.Closures, func(c *funcs.Closure) bool { return c.Code == funcs.Code(f) }); i >= 0 {
		return funcs.Closures[i]
	}
	return nil
}

func funcObject(f unsafe.Pointer, p *plan.Plan) plan.Object {
	return plan.Object{Address: f, Plan: p, Count: plan.Opaque}
}

// funcProblem says why a function cannot be saved.
func (s *saver) funcProblem(f unsafe.Pointer, p *plan.Plan, depth int) string {
	if f == nil || peek.InProgram(f) || !peek.InHeap(f) || s.sharing.Has(funcObject(f, p)) {
		return ""
	}
	if c := closureOf(f); c != nil && depth < savefile.MaxInner {
		inner, _ := c.Open(f)
		return s.funcProblem(inner, p, depth+1)
	}
	name, _ := plan.FuncName(f)
	return "holds " + name + ", which captures variables that a save cannot see; keep those in fields and use a plain function " +
		`(timer.Events in place of a timer.Scheduler), or if a new world has the same one tag the field state:"shared"`
}

// funcNumber returns a function's number in the file, or −1.
func (s *saver) funcNumber(f unsafe.Pointer, p *plan.Plan) int {
	if number, known := s.funcs[f]; known {
		return number
	}
	if f == nil || s.funcProblem(f, p, 0) != "" {
		return -1
	}
	var saved savefile.Func
	if location, found := s.sharing.Find(funcObject(f, p)); found {
		saved.Path = s.pathTo(location)
	}
	switch {
	case !peek.InHeap(f):
		saved.Name, saved.Line = plan.FuncName(f)
		s.checkName(saved, p, funcs.Code(f))
	case saved.Path == 0:
		c := closureOf(f)
		inner, numbers := c.Open(f)
		saved = savefile.Func{Name: c.Name, Inner: s.funcNumber(inner, p) + 1, Numbers: numbers}
		if i := s.sameClosure(saved); i >= 0 {
			s.funcs[f] = i
			return i
		}
	}
	s.funcs[f], s.header.Funcs = len(s.header.Funcs), append(s.header.Funcs, saved)
	return s.funcs[f]
}

// sameClosure returns the number of a recent function that is equal, as each tween may have its own.
func (s *saver) sameClosure(saved savefile.Func) int {
	for i := len(s.header.Funcs) - 1; i >= max(len(s.header.Funcs)-64, 0); i-- {
		if f := &s.header.Funcs[i]; f.Name == saved.Name && f.Inner == saved.Inner && slices.Equal(f.Numbers, saved.Numbers) {
			return i
		}
	}
	return -1
}

// checkName refuses two functions that Go gives one name, as it does those of one generic function.
func (s *saver) checkName(saved savefile.Func, p *plan.Plan, code uintptr) {
	key := namedFunc{saved.Name, p.Type}
	if other, known := s.named[key]; known && other != code && saved.Path == 0 && plan.PackageOf(saved.Name) != "interp" {
		s.err = fmt.Errorf(`state: the world cannot be saved: it holds two functions named %s; list them in a field tagged state:"shared"`, saved.Name)
	}
	s.named[key] = code
}
