package flow

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"regexp"
	"slices"
	"strings"
)

var mouseName = regexp.MustCompile(`(?i)(mouse|cursor|wheel)_?(delta|d[xy]$|rel|move|motion|offset)|^[xy]rel$`)

func newDt(text string, taint Taint) Value {
	taint.Varies = true
	return (&Atom{Text: text, Name: "dt", Number: math.NaN(), Power: 1, IsDt: true, Taint: taint}).value()
}

// constant returns the number that e is, or NaN.
func (p *Package) constant(e ast.Expr) float64 {
	if v := p.info.Types[e].Value; v != nil && (v.Kind() == constant.Int || v.Kind() == constant.Float) {
		x, _ := constant.Float64Val(v)
		return x
	}
	return math.NaN()
}

func (w *walker) eval(e ast.Expr) Value {
	e = ast.Unparen(e)
	if x := w.constant(e); !math.IsNaN(x) {
		// A named constant stays an atom, since its name says what it is.
		if obj := w.objectOf(e); obj != nil && x != 0 {
			return (&Atom{Text: types.ExprString(e), Name: obj.Name(), Key: fmt.Sprint(obj.Pos()), Constant: true, Number: x}).value()
		}
		if b, ok := e.(*ast.BinaryExpr); !ok || b.Op != token.MUL {
			return number(x)
		}
	}
	switch e := e.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		return w.read(e)
	case *ast.UnaryExpr:
		switch e.Op { //nolint:exhaustive // the others give no number
		case token.SUB:
			return w.eval(e.X).Times(number(-1))
		case token.ADD:
			return w.eval(e.X)
		case token.AND:
			if a := w.path(e.X); a != nil {
				return a.value()
			}
			return w.eval(e.X)
		case token.NOT:
			return w.truth(e)
		}
	case *ast.BinaryExpr:
		if hasInfo(w.info.TypeOf(e), types.IsBoolean) {
			return w.truth(e)
		}
		return w.arithmetic(e, w.info.TypeOf(e))
	case *ast.CallExpr:
		return w.evalCall(e)
	case *ast.CompositeLit:
		return w.composite(e)
	case *ast.FuncLit:
		w.closure(e, "")
	case *ast.TypeAssertExpr:
		return w.eval(e.X)
	}
	return opaque(types.ExprString(e), "").value()
}

func (w *walker) truth(e ast.Expr) Value {
	a := opaque(types.ExprString(e), "")
	a.guard = new(w.condition(e, nil))
	return a.value()
}

// composite takes a vector as the sum of its parts, which keeps what is in them.
func (w *walker) composite(e *ast.CompositeLit) Value {
	var parts []Value
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			field := w.objectOf(pair.Key)
			parts = append(parts, w.named(field, pair.Value))
			if v, ok := field.(*types.Var); ok && v.IsField() && !isVector(w.info.TypeOf(e)) {
				w.hold(field, parts[len(parts)-1])
			}
		} else {
			parts = append(parts, w.eval(element))
		}
	}
	if isVector(w.info.TypeOf(e)) {
		return vector(types.ExprString(e), parts)
	}
	return opaque(types.ExprString(e), "").value()
}

func vector(text string, parts []Value) Value {
	all := slices.Concat(parts...)
	a := opaque(text, "", parts...)
	if len(all) > 0 && all.AllOfPower(all[0].Power()) {
		a.Power = all[0].Power()
	}
	if len(all) > 0 && len(all.Where(Term.IsRate)) == len(all) {
		a.Name = "speed"
	}
	return a.value()
}

func (w *walker) arithmetic(e *ast.BinaryExpr, t types.Type) Value {
	x, y := w.eval(e.X), w.eval(e.Y)
	switch e.Op { //nolint:exhaustive // the others are opaque
	case token.ADD:
		return x.Plus(y)
	case token.SUB:
		return w.difference(e, e.X, e.Y, x, y)
	case token.MUL:
		return x.Times(y)
	case token.QUO:
		if len(y) == 0 {
			break
		}
		if whole := IsInteger(t) && !(y.Number() < 2) && w.isCoarse(e.X) || isDuration(t) && y.Number() >= 1e6; whole && x.AllOfPower(1) && e.Pos().IsValid() {
			x = cut(x, e)
		}
		return x.over(y)
	case token.REM:
		if y.Constant() && !x.Taint().Random { // wrapping round does not change the step
			return x
		}
	}
	return opaque(types.ExprString(e), "", x, y).value()
}

// isCoarse reports whether a whole number is not of nano- or microseconds.
func (w *walker) isCoarse(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok && (id.Name == "Microseconds" || id.Name == "GetPerformanceCounter") {
			return false
		}
	}
	return true
}

func cut(v Value, at ast.Expr) Value {
	return v.changed(func(a *Atom) bool { return a.Power > 0 && a.Cut == nil }, func(a *Atom) { a.Cut = at })
}

// difference evaluates a subtraction. A clock reading minus an earlier one that is
// updated nearby is a dt. A mouse movement is detected the same way.
func (w *walker) difference(e, later, earlier ast.Expr, x, y Value) Value {
	kind := readingOf(x)
	if kind != fromClock && kind != fromCursor || y.Constant() {
		return x.Minus(y)
	}
	stmt, renewal, right := w.renewal(earlier)
	a := opaque(types.ExprString(e), "")
	switch {
	case kind == fromCursor && renewal == nil:
		return x.Minus(y)
	case kind == fromCursor:
		a.Mouse = true
	case renewal != nil:
		birth := &Birth{Expr: e, Stmt: stmt}
		if _, isCall := ast.Unparen(later).(*ast.CallExpr); w.readsClock(right) && (isCall || later == e || types.ExprString(later) != types.ExprString(right)) {
			birth.Reread = renewal
		}
		return newDt(a.Text, Taint{Birth: birth, Clock: x.Taint().Clock})
	default:
		// With both ends in this frame, it only times some work.
		a.reading = fromStopwatch
		if readingOf(y) != fromClock && !y.Any(func(a *Atom) bool { return a.Version > 0 }) {
			a.Clock = x.Taint().Clock
		}
	}
	return a.value()
}

func readingOf(v Value) reading {
	if len(v) == 1 {
		for _, a := range v[0].Atoms {
			if a.reading != 0 {
				return a.reading
			}
		}
	}
	return 0
}

// renewal finds the assignment to e that stands beside the current statement.
func (w *walker) renewal(e ast.Expr) (current ast.Stmt, renewal *ast.AssignStmt, right ast.Expr) {
	for call, ok := ast.Unparen(e).(*ast.CallExpr); ok && len(call.Args) == 1 && w.info.Types[call.Fun].IsType(); call, ok = e.(*ast.CallExpr) {
		e = call.Args[0]
	}
	text, c := types.ExprString(e), w.call
	for _, list := range slices.Backward(c.blocks[max(len(c.blocks)-2, 0):]) {
		for _, stmt := range list {
			s, ok := stmt.(*ast.AssignStmt)
			if !ok || s.Tok != token.ASSIGN || s.End() < c.stmt.Pos() {
				continue
			}
			if i := slices.IndexFunc(s.Lhs, func(left ast.Expr) bool { return types.ExprString(left) == text }); i >= 0 {
				return c.stmt, s, s.Rhs[min(i, len(s.Rhs)-1)]
			}
		}
	}
	return nil, nil, nil
}

// read evaluates a variable, or a path from one.
func (w *walker) read(e ast.Expr) Value {
	obj := w.objectOf(e)
	switch e := e.(type) {
	case *ast.Ident:
		if v, ok := w.call.locals[obj]; ok && !w.call.shared[obj] {
			if dt := v.PureDt(); w.Rate == InTick && dt != nil && strings.HasPrefix(dt.Key, "frame.") {
				w.trace.Reads = append(w.trace.Reads, FrameRead{w.Setting, e})
			}
			return v
		}
		if initial := w.initial[obj]; initial != nil && w.writes[obj] == 0 && !obj.Exported() && !math.IsNaN(w.constant(initial)) {
			return (&Atom{Text: e.Name, Name: e.Name, Key: fmt.Sprint(obj.Pos()), Constant: true, Number: w.constant(initial)}).value()
		}
	case *ast.SelectorExpr:
		if v, ok := w.ofSteady(e); ok {
			return v
		}
		if isVector(w.info.TypeOf(e.X)) && w.path(e.X) == nil {
			return w.part(e.X, e.Sel.Name)
		}
	case *ast.IndexExpr:
		if isVector(w.info.TypeOf(e.X)) && w.path(e.X) == nil {
			return w.part(e.X, types.ExprString(e.Index))
		}
	}
	a := w.path(e)
	if a == nil {
		return opaque(types.ExprString(e), "").value()
	}
	if state := w.state[a.Key]; state != nil {
		a.Version, a.Power, a.reading = state.version, state.power, state.reading
		a.Varies = a.Power > 0
	}
	a.Mouse = mouseName.MatchString(a.Name)
	if obj == nil {
		return a.value()
	}
	return w.held(obj, a)
}

// held adds what is known to be in a variable, or to come from a function.
func (w *walker) held(obj types.Object, a *Atom) Value {
	h := w.holding(obj)
	a.add(h.taint)
	a.Varies, a.Mouse, a.Capped = a.Varies || h.Scaled, a.Mouse || h.Mouse, h.Capped
	inStep := (w.Rate == Fixed || w.Rate == InTick) && !h.Measured
	switch {
	case h.Dt && !inStep:
		a.IsDt, a.Power, a.Varies, w.Dt = true, 1, true, a.Text
	case h.Fixed || h.Dt:
		a.Constant = true
	}
	return a.value()
}

// part returns one axis of a vector that was computed.
func (w *walker) part(whole ast.Expr, axis string) Value {
	return w.eval(whole).changed(func(a *Atom) bool { return a.Key != "" && a.Object != nil && isVector(a.Object.Type()) }, func(a *Atom) {
		a.Key, a.Text = a.Key+"."+axis, a.Text+"."+axis
	})
}

// ofSteady evaluates a field of a frame or a tick.
func (w *walker) ofSteady(e *ast.SelectorExpr) (Value, bool) {
	text := types.ExprString(e)
	switch owner, field := typeName(w.info.TypeOf(e.X)), e.Sel.Name; {
	case owner == "steady.Tick" && (field == "Dt" || field == "Delta"):
		return (&Atom{Text: text, Name: field, Constant: true, Number: math.NaN()}).value(), true
	case owner == "steady.Frame" && slices.Contains([]string{"Dt", "Delta", "RealDt", "Alpha", "Time", "Real"}, field):
		w.trace.Reads = append(w.trace.Reads, FrameRead{w.Setting, e})
		if w.Rate != InTick && (field == "Dt" || field == "Delta" || field == "RealDt") {
			w.Dt = text
			dt := newDt(text, Taint{Capped: true})
			dt.atom().Key = "frame." + field
			return dt, true
		}
		a := opaque(text, field)
		a.Varies = true
		return a.value(), true
	}
	return nil, false
}

// path returns a new atom for the place in memory that e is, or nil.
func (w *walker) path(e ast.Expr) *Atom {
	e = ast.Unparen(e)
	var within ast.Expr
	var step string
	switch e := e.(type) {
	case *ast.Ident:
		return w.variable(e)
	case *ast.SelectorExpr:
		if w.info.Selections[e] == nil { // of a package
			return w.variable(e.Sel)
		}
		within, step = e.X, "."+e.Sel.Name
	case *ast.IndexExpr:
		within, step = e.X, "["+types.ExprString(e.Index)+"]"
		if isVector(w.info.TypeOf(e.X)) {
			step = "." + types.ExprString(e.Index)
		}
	case *ast.StarExpr:
		within = e.X
	case *ast.CallExpr: // what a getter points to lasts
		if isReference(w.info.TypeOf(e)) {
			return &Atom{Text: types.ExprString(e), Key: types.ExprString(e), Number: math.NaN(), Lasting: true}
		}
		return nil
	default:
		return nil
	}
	a := w.path(within)
	if a == nil {
		return nil
	}
	if obj := w.objectOf(e); obj != nil && a.Object != obj {
		// The X of a velocity is a velocity, and no place.
		if !isVector(w.info.TypeOf(within)) || a.Name == "" {
			a.Name = obj.Name()
		}
		a.Object = obj
	}
	a.Text, a.Key = types.ExprString(e), a.Key+step
	return a
}

func (w *walker) variable(id *ast.Ident) *Atom {
	obj, ok := w.info.ObjectOf(id).(*types.Var)
	if !ok {
		return nil
	}
	a := &Atom{Text: id.Name, Name: id.Name, Key: fmt.Sprint(id.Name, obj.Pos()), Object: obj, Number: math.NaN()}
	outside := w.repeat != nil && w.call.body.Pos() <= w.repeat.Pos() && w.repeat.End() <= w.call.body.End() && obj.Pos() < w.repeat.Pos()
	bound, isBound := w.call.locals[obj]
	switch b := bound.atom(); {
	case !isLocal(obj):
		a.Lasting = true
	case !isBound || w.call.shared[obj]:
		a.Lasting = outside || isReference(obj.Type()) && !isBound
	case b != nil && b.Key != "" && b.Object != nil: // it stands for another place
		a.Key, a.Name, a.Object, a.Lasting = b.Key, b.Name, b.Object, outside || b.Lasting && isReference(obj.Type())
	case isQuantity(obj.Type()) && !outside && !isReference(obj.Type()):
		return nil
	default:
		a.Lasting = outside || b != nil && b.Lasting && isReference(obj.Type())
	}
	return a
}
