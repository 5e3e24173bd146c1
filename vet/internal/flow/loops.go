package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

var (
	presents = []string{"glfw.SwapBuffers", "sdl.Present", "sdl.GLSwap", "sdl.UpdateSurface", "sdl.RenderPresent", "raylib.EndDrawing", "pixel.Closed"}
	// A loop that waits for these runs when something happens, or at a set rate.
	waits = []string{"glfw.WaitEvents", "sdl.WaitEvent", "sdl.WaitEventTimeout", "sdl.FramerateDelay"}
	// These run the function that they are given before they return.
	callsAtOnce = regexp.MustCompile(`(?i)^(foreach.*|each.*|do|call)$`)
	pollers     = regexp.MustCompile(`(?i)^(poll|next)event$`)
)

// inLoop walks something that repeats. A rate other than Unknown starts a frame
// or a tick of its own.
func (w *walker) inLoop(rate Rate, node ast.Node, walk func()) {
	c := w.call
	var shared []types.Object
	for n := range ast.Preorder(node) {
		for _, left := range written(n) {
			if id, ok := ast.Unparen(left).(*ast.Ident); ok {
				if obj := w.info.Uses[id]; obj != nil && isLocal(obj) && obj.Pos() < node.Pos() && !c.shared[obj] {
					c.shared[obj], shared = true, append(shared, obj)
				}
			}
		}
	}
	outer, state, repeat := w.Setting, w.state, w.repeat
	if rate != Unknown {
		w.newFrame(rate)
		w.Guard, w.repeat = Guard{}, node
		if outer.Assumed != nil && rate == PerFrame {
			w.Assumed = nil
		}
		// A variable that was declared further out lasts, whatever loop it is shared with.
		if repeat != nil && repeat.Pos() <= node.Pos() && node.End() <= repeat.End() {
			w.repeat = repeat
		}
	}
	walk()
	w.Setting, w.state, w.repeat = outer, state, repeat
	for _, obj := range shared {
		a := opaque(obj.Name(), "", c.locals[obj])
		a.Constant, a.Sporadic = false, true
		c.shared[obj], c.locals[obj] = false, a.value()
	}
}

func (w *walker) forLoop(s *ast.ForStmt) {
	w.statement(s.Init)
	rate, guard := w.loopRate(s, s.Body), Guard{}
	switch {
	case w.spends(s.Cond, s):
		w.accumulator(s)
		rate = Fixed
		if w.Rate == InTick {
			rate = InTick
		}
	case rate == Unknown && (s.Post == nil || s.Cond == nil || w.calls(s.Post, pollsEvents)):
		guard.Kind = Sometimes // it runs until a condition holds, not over a game's entities
	}
	w.inLoop(rate, s, func() { w.loopBody(rate, guard, s.Body); w.statement(s.Post) })
}

func (w *walker) loopBody(rate Rate, guard Guard, body *ast.BlockStmt) {
	if rate == Unknown {
		w.branch(guard, nil, body.List)
	} else {
		w.block(body.List)
	}
}

func (w *walker) rangeLoop(s *ast.RangeStmt) {
	over := w.eval(s.X).atom()
	rate, guard := Unknown, Guard{}
	var element types.Type
	if key, ok := s.Key.(*ast.Ident); ok {
		element = w.info.TypeOf(key)
	}
	t := w.info.TypeOf(s.X)
	if t == nil {
		return
	}
	switch t := t.Underlying().(type) {
	case *types.Signature:
		if t.Params().Len() == 1 {
			if yield, ok := t.Params().At(0).Type().Underlying().(*types.Signature); ok {
				rate = w.rateOf(yield, "")
			}
		}
	case *types.Chan:
		guard.Kind = Sometimes
		if typeName(t.Elem()) == "time.Time" {
			rate, guard = Fixed, Guard{}
		}
	default:
		if over != nil && (Words{"events", "event", "hits", "collisions", "keys", "touches", "ids", "just", "contacts"}).In(over.Name) {
			guard.Kind = Sometimes
		} else if hasInfo(element, types.IsInteger) || element == nil {
			rate = w.loopRate(s, s.Body)
		}
	}
	if id, ok := s.Value.(*ast.Ident); ok && over != nil && !over.Lasting && w.info.Defs[id] != nil {
		w.call.locals[w.info.Defs[id]] = opaque(id.Name, id.Name).value()
	}
	w.inLoop(rate, s, func() { w.loopBody(rate, guard, s.Body) })
}

// loopRate recognises a game's main loop.
func (w *walker) loopRate(loop ast.Node, body *ast.BlockStmt) Rate {
	if w.Rate != Unknown && w.Assumed == nil {
		return Unknown
	}
	var shows, paced, steps, draws, timed, atOnce bool
	var look func(n ast.Node, depth int)
	look = func(root ast.Node, depth int) {
		ast.Inspect(root, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncLit:
				return atOnce
			case *ast.ForStmt:
				return n == loop || !w.calls(n, presentsFrame) // an inner main loop makes this one a loop of levels
			case *ast.SelectStmt:
				paced = paced || !slices.ContainsFunc(n.Body.List, func(c ast.Stmt) bool { return c.(*ast.CommClause).Comm == nil }) //nolint:forcetypeassert // by the grammar
				return false
			case *ast.UnaryExpr:
				paced = paced || n.Op == token.ARROW
			case *ast.CallExpr:
				callee := typeutil.Callee(w.info, n)
				if callee == nil {
					break
				}
				name := qualified(callee)
				atOnce = callsAtOnce.MatchString(callee.Name())
				shows = shows || slices.Contains(presents, name) || name == "steady.Next" && typeName(w.info.TypeOf(n)) == "steady.Frame"
				paced, timed = paced || slices.Contains(waits, name), timed || name == "time.Sleep"
				if depth == 0 {
					steps, draws = steps || isStep(callee.Name()), draws || drawName.MatchString(callee.Name())
				}
				if fn, ok := callee.(*types.Func); ok && w.bodies[fn] != nil && depth < 2 {
					look(w.bodies[fn].Body, depth+1)
				}
			}
			return true
		})
	}
	look(loop, 0)
	s, isFor := loop.(*ast.ForStmt)
	endless := isFor && s.Post == nil
	switch {
	case !shows && !(endless && (steps && draws || steps && timed && w.sleepsAFrame(body) || w.measuresDt(body))):
		return Unknown
	case paced:
		return Fixed
	}
	return PerFrame
}

func isStep(name string) bool {
	return slices.Contains([]string{"update", "tick", "step", "simulate"}, strings.ToLower(name))
}

// sleepsAFrame reports whether a loop sleeps for about a frame of 30, 60 or 120 fps.
func (w *walker) sleepsAFrame(body *ast.BlockStmt) bool {
	return slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		s, ok := stmt.(*ast.ExprStmt)
		if !ok {
			return false
		}
		call, ok := s.X.(*ast.CallExpr)
		return ok && qualified(typeutil.Callee(w.info, call)) == "time.Sleep" && len(call.Args) == 1 &&
			slices.ContainsFunc([]float64{30, 60, 120}, func(fps float64) bool {
				frames := w.constant(call.Args[0]) * fps / 1e9
				return frames > 0.95 && frames < 1.03
			})
	})
}

// measuresDt reports whether a loop's body gives a variable named like dt a
// value in each round.
func (w *walker) measuresDt(body *ast.BlockStmt) bool {
	return w.readsClockIn(body) && slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		s, ok := stmt.(*ast.AssignStmt)
		if !ok || w.objectOf(s.Lhs[0]) == nil || !hasInfo(w.info.TypeOf(s.Lhs[0]), types.IsFloat) {
			return false
		}
		name := w.objectOf(s.Lhs[0]).Name()
		return dtName.MatchString(name) || weakDtName.MatchString(name) && slices.ContainsFunc(body.List, func(later ast.Stmt) bool {
			return later.Pos() > s.Pos() && slices.ContainsFunc(written(later), func(earlier ast.Expr) bool { return mentions(s.Rhs[0], earlier) })
		})
	})
}

func (w *walker) readsClockIn(body *ast.BlockStmt) bool {
	return slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		s, ok := stmt.(*ast.AssignStmt)
		return ok && slices.ContainsFunc(s.Rhs, w.readsClock)
	})
}

func presentsFrame(callee types.Object) bool { return slices.Contains(presents, qualified(callee)) }

func pollsEvents(callee types.Object) bool { return pollers.MatchString(callee.Name()) }

// spends recognises an accumulator: a condition on a time, and a body that takes a
// step off that time or adds one to it.
func (w *walker) spends(cond ast.Expr, body ast.Node) bool {
	if cond == nil {
		return false
	}
	var stmts []ast.Stmt
	switch body := body.(type) {
	case *ast.ForStmt:
		stmts = append(slices.Clone(body.Body.List), body.Post)
	case *ast.BlockStmt:
		stmts = body.List
	}
	for _, stmt := range stmts {
		s, ok := stmt.(*ast.AssignStmt)
		if !ok || len(s.Lhs) != 1 || !mentions(cond, s.Lhs[0]) || Places.In(types.ExprString(s.Lhs[0])) {
			continue
		}
		_, isLoop := body.(*ast.ForStmt)
		if s.Tok == token.SUB_ASSIGN && (isLoop || mentions(cond, s.Rhs[0])) || isLoop && (s.Tok == token.ADD_ASSIGN || mentions(s.Rhs[0], s.Lhs[0])) {
			return !w.eval(s.Rhs[0]).Taint().Varies && !w.calls(body, presentsFrame) && (s.Tok == token.SUB_ASSIGN || !IsInteger(w.info.TypeOf(s.Lhs[0])) || w.constant(s.Rhs[0]) != 1 && w.readsClock(cond))
		}
	}
	return false
}

func mentions(root ast.Node, e ast.Expr) bool {
	text := types.ExprString(e)
	for n := range ast.Preorder(root) {
		if other, ok := n.(ast.Expr); ok && other.End()-other.Pos() == e.End()-e.Pos() && types.ExprString(other) == text {
			return true
		}
	}
	return false
}

// accumulator notes that the dt which was added to one drives the game, unless
// the loop has a limit of its own.
func (w *walker) accumulator(s *ast.ForStmt) {
	test, ok := ast.Unparen(s.Cond).(*ast.BinaryExpr)
	if !ok {
		return
	}
	limited := test.Op == token.LAND
	for n := range ast.Preorder(s.Body) {
		if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == token.BREAK {
			limited = true
		}
	}
	var taint Taint
	for _, u := range slices.Backward(w.trace.Updates) {
		if u.Frame != w.Frame {
			break
		}
		if mentions(test, u.Left) {
			taint.add(u.New.Taint())
			limited = limited || !u.New.Any(u.Target.Is)
		}
	}
	taint.Capped = taint.Capped || limited
	w.trace.Drives = append(w.trace.Drives, Drive{w.Setting, taint})
}

func (w *walker) waitsForTicker(comm ast.Stmt) bool {
	for n := range ast.Preorder(comm) {
		if receive, ok := n.(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
			return typeName(w.info.TypeOf(receive)) == "time.Time"
		}
	}
	return false
}

// closure walks a function literal, which is given to the named function if any.
func (w *walker) closure(literal *ast.FuncLit, givenTo string) {
	sig, ok := w.info.TypeOf(literal).(*types.Signature)
	if !ok {
		return
	}
	outer, results := w.Setting, w.call.results
	rate := w.rateOf(sig, "")
	if rate == Unknown && callsAtOnce.MatchString(givenTo) {
		w.inLoop(Unknown, literal, func() { w.block(literal.Body.List) })
		w.call.results = results
		return
	}
	w.Setting = Setting{}
	for param := range sig.Params().Variables() {
		if rate == Unknown && outer.Rate != Fixed && outer.Rate != InTick && namesDt(givenTo, param) && givenTo != "" {
			w.call.locals[param], rate, w.Dt = newDt(param.Name(), Taint{}), PerFrame, param.Name()
		}
	}
	w.bindMouse(sig)
	repeat := w.repeat
	w.repeat = literal
	w.inLoop(rate, literal, func() { w.block(literal.Body.List) })
	w.Setting, w.call.results, w.repeat = outer, results, repeat
}
