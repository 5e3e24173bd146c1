package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

var operators = map[token.Token]token.Token{
	token.ADD_ASSIGN: token.ADD, token.SUB_ASSIGN: token.SUB, token.MUL_ASSIGN: token.MUL, token.QUO_ASSIGN: token.QUO,
}

func (w *walker) assignment(s *ast.AssignStmt) {
	var values []Value
	for i, left := range s.Lhs {
		switch {
		case len(s.Rhs) != len(s.Lhs):
			if i == 0 {
				values = w.several(s)
			}
		case s.Tok == token.ASSIGN || s.Tok == token.DEFINE:
			values = append(values, w.named(w.objectOf(left), s.Rhs[i]))
		default:
			values = append(values, w.arithmetic(&ast.BinaryExpr{X: left, Op: operators[s.Tok], Y: s.Rhs[i]}, w.info.TypeOf(left)))
		}
	}
	for i, left := range s.Lhs {
		w.assign(s, left, values[i])
	}
}

// several evaluates one expression that gives a value to each of several things.
func (w *walker) several(s *ast.AssignStmt) (values []Value) {
	w.returned = nil
	all := w.eval(s.Rhs[0])
	if len(w.returned) == len(s.Lhs) && len(all.Minus(w.returned[0])) == 0 {
		return w.returned
	}
	for _, left := range s.Lhs {
		a := opaque("", "", all)
		if one := all.atom(); one != nil {
			*a = *one
		}
		a.Text = types.ExprString(left)
		if len(values) > 0 {
			a.Key, a.Power, a.IsDt = "", 0, false
		}
		values = append(values, a.value())
	}
	return values
}

func (w *walker) declaration(s *ast.DeclStmt) {
	for _, spec := range s.Decl.(*ast.GenDecl).Specs { //nolint:forcetypeassert // by the grammar
		spec, ok := spec.(*ast.ValueSpec)
		if !ok {
			continue
		}
		for i, name := range spec.Names {
			switch obj := w.info.Defs[name]; {
			case obj == nil:
			case len(spec.Values) == len(spec.Names):
				w.assign(s, name, w.named(obj, spec.Values[i]))
			case len(spec.Values) == 0 && hasInfo(obj.Type(), types.IsNumeric):
				w.call.locals[obj] = nil
			}
		}
	}
}

// named evaluates what is to be stored in obj. Under the name dt, a time between
// two readings of a clock is dt.
func (w *walker) named(obj types.Object, e ast.Expr) Value {
	v := w.eval(e)
	if obj == nil {
		return v
	}
	born := func(a *Atom) { *a = *newDt(obj.Name(), Taint{Birth: &Birth{Expr: e}}).atom() }
	if !dtName.MatchString(obj.Name()) {
		// The length of a frame's work, kept for the next frame, is used as one.
		if weakDtName.MatchString(obj.Name()) && w.call.shared[obj] && w.Rate == PerFrame {
			return v.changed(func(a *Atom) bool { return a.reading == fromStopwatch && a.Clock == nil }, born)
		}
		return v
	}
	if taint := v.Taint(); taint.Meter != nil {
		w.trace.Drives = append(w.trace.Drives, Drive{w.Setting, Taint{Meter: taint.Meter}})
	}
	if cut := w.wholeQuotient(e); cut != nil {
		w.trace.Drives = append(w.trace.Drives, Drive{w.Setting, Taint{Cut: cut}})
	}
	return v.changed(func(a *Atom) bool { return a.reading == fromStopwatch }, born)
}

// wholeQuotient finds a step written as 1/60 or 1000/60 in whole numbers.
func (w *walker) wholeQuotient(e ast.Expr) ast.Expr {
	for n := range ast.Preorder(e) {
		if q, ok := n.(*ast.BinaryExpr); ok && q.Op == token.QUO {
			top, bottom, result := w.constant(q.X), w.constant(q.Y), w.constant(q)
			if (top == 1 || top == 1000) && bottom > 1 && result == float64(int(top/bottom)) && result != top/bottom {
				return q
			}
		}
	}
	return nil
}

func (w *walker) assign(stmt ast.Stmt, left ast.Expr, v Value) {
	obj, c := w.objectOf(left), w.call
	if id, ok := ast.Unparen(left).(*ast.Ident); ok && obj != nil && isLocal(obj) && !c.shared[obj] {
		if old, ok := c.locals[obj]; ok || w.info.Defs[id] == nil {
			if !ok {
				old = w.eval(id)
			}
			c.journal = append(c.journal, entry{obj, old, w.Guard})
		}
		if dt, ok := v.called(id.Name); ok {
			v, w.Dt = dt, id.Name
		}
		if len(v) == 1 && len(v[0].Atoms) == 0 && Speeds.In(id.Name) {
			v = (&Atom{Text: id.Name, Name: id.Name, Constant: true, Number: v[0].Coef}).value()
		}
		c.locals[obj] = v
		return
	}
	target := w.path(left)
	if target == nil {
		return
	}
	if !target.Lasting && !c.shared[obj] {
		w.assignPart(left, v)
	}
	state := w.state[target.Key]
	if state == nil {
		state = new(change)
		w.state[target.Key] = state
	}
	u := Update{w.Setting, stmt, left, w.info.TypeOf(left), target, v, state.fresh || w.isRebuilt(target.Key), nil}
	if c.within != nil && slices.Contains(c.within.Body.List, stmt) {
		u.If = c.within
	}
	if c.site != nil {
		u.Stmt, u.Left = c.parent.stmt, w.receiver(c.site)
	}
	accumulates := v.Any(target.Is) && isQuantity(u.Type)
	state.version, state.power, state.reading = state.version+1, 0, readingOf(v)
	if !accumulates {
		state.fresh = state.fresh || w.Guard.IsNone() || w.Rate == InDraw
		if len(v) > 0 && v.AllOfPower(1) && w.Guard.Kind != Pressed {
			state.power = 1
		}
		w.hold(obj, v)
	} else if v.Taint().Mouse && !Places.Name(target) {
		w.hold(obj, v)
	}
	if !target.Lasting || !isQuantity(u.Type) {
		return
	}
	w.trace.Updates = append(w.trace.Updates, u)
	if _, adds := u.Split(); accumulates && (Places.Name(target) || Speeds.Name(target) || slices.ContainsFunc(adds, Term.IsRate) ||
		w.Rate != Unknown && w.Assumed == nil && adds.PureDt() == nil && !Counters.Name(target)) {
		w.trace.Drives = append(w.trace.Drives, Drive{w.Setting, v.Taint()})
	}
}

// isRebuilt reports whether something that holds a place was assigned to, as a
// whole, earlier in the frame.
func (w *walker) isRebuilt(key string) bool {
	for i, c := range key {
		if whole := w.state[key[:i]]; (c == '.' || c == '[') && whole != nil && whole.fresh {
			return true
		}
	}
	return false
}

// assignPart notes that one part of a local vector was set, as in "v.X = speed*dt".
func (w *walker) assignPart(left ast.Expr, v Value) {
	var whole ast.Expr
	switch left := ast.Unparen(left).(type) {
	case *ast.SelectorExpr:
		whole = left.X
	case *ast.IndexExpr:
		whole = left.X
	}
	if id, ok := whole.(*ast.Ident); ok && isVector(w.info.TypeOf(id)) {
		obj := w.info.ObjectOf(id)
		atom := opaque(id.Name, id.Name, w.eval(id), v)
		atom.Constant, atom.Sporadic = false, atom.Sporadic || w.Guard.Kind != Always
		w.call.locals[obj] = atom.value()
	}
}

// hold notes what a field, a lasting variable or a function's result is given.
func (w *walker) hold(obj types.Object, v Value) {
	taint := v.Taint()
	if obj == nil || w.supposing {
		return
	}
	fixed := len(v) > 0 && dtName.MatchString(obj.Name()) && (v.Constant() || w.Rate == Fixed || w.Rate == InTick) && !taint.Varies
	if !taint.Varies && !taint.Mouse && taint.Meter == nil && !fixed {
		return
	}
	h := w.holds[obj]
	if h == nil {
		h = new(Holding)
		w.holds[obj] = h
	}
	if v.PureDt() != nil {
		h.Dt, h.Capped, h.Measured = true, h.Capped || taint.Capped, h.Measured || taint.Birth != nil
		h.taint.add(Taint{Birth: taint.Birth, Cut: taint.Cut})
	} else {
		h.Scaled = h.Scaled || taint.Varies
	}
	h.Mouse, h.Fixed = h.Mouse || taint.Mouse && !Places.In(obj.Name()) && !Speeds.In(obj.Name()), h.Fixed || fixed
	h.taint.add(Taint{Meter: taint.Meter})
}
