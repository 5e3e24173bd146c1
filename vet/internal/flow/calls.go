package flow

import (
	"go/ast"
	"go/types"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

var (
	clocks = []string{"time.Now", "glfw.GetTime", "raylib.GetTime", "sdl.GetTicks", "sdl.GetTicks64", "sdl.GetTicksNS", "sdl.GetPerformanceCounter"}
	// These give the same time or span in another unit.
	conversions = []string{"time.Seconds", "time.Nanoseconds", "time.Microseconds", "time.UnixNano", "time.UnixMicro", "time.UnixMilli"}
	cursors     = []string{"ebiten.CursorPosition", "glfw.GetCursorPos", "sdl.GetMouseState", "raylib.GetMousePosition", "raylib.GetMouseX", "raylib.GetMouseY", "pixel.MousePosition"}
	movements   = []string{"ebiten.Wheel", "raylib.GetMouseDelta", "raylib.GetMouseWheelMove", "sdl.GetRelativeMouseState", "pixel.MouseScroll", "steady.Moved"}
	frameRates  = []string{"ebiten.ActualFPS", "ebiten.ActualTPS", "ebiten.CurrentFPS", "ebiten.CurrentTPS", "raylib.GetFPS"}

	lerpName  = regexp.MustCompile(`(?i)^(vec(tor)?\d|quat(ernion)?)?([sn]?lerp(f|32|64|angle)?|mix)$`)
	limitName = regexp.MustCompile(`(?i)^(min|max|clamp)(f|32|64|float(32|64)?)?$`)
	vectorOp  = regexp.MustCompile(`(?i)^(?:vec(?:tor)?\d)?(add|plus|sub|subtract|minus|mul|mult|multiply|times|scale|scaled|div|divide)(?:scalar|f|v|vec)?$`)
	turnName  = regexp.MustCompile(`^(Rotate|Translate)[XYZ]$`)
)

// calls reports whether a node contains a call of a matching function.
func (w *walker) calls(root ast.Node, is func(callee types.Object) bool) bool {
	for n := range ast.Preorder(root) {
		if call, ok := n.(*ast.CallExpr); ok {
			if callee := typeutil.Callee(w.info, call); callee != nil && is(callee) {
				return true
			}
		}
	}
	return false
}

func isClock(callee types.Object) bool { return slices.Contains(clocks, qualified(callee)) }

func (w *walker) readsClock(e ast.Expr) bool { return w.calls(e, isClock) }

// receiver returns what a method is called on, or nil.
func (w *walker) receiver(call *ast.CallExpr) ast.Expr {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && w.info.Selections[selector] != nil && w.info.Selections[selector].Kind() == types.MethodVal {
		return selector.X
	}
	return nil
}

// effect walks a call whose result is not used. A vector may change in place.
func (w *walker) effect(s *ast.ExprStmt) {
	call, ok := ast.Unparen(s.X).(*ast.CallExpr)
	v := w.eval(s.X)
	if !ok || w.receiver(call) == nil {
		return
	}
	fn, _ := typeutil.Callee(w.info, call).(*types.Func)
	switch receiver := w.receiver(call); {
	case fn == nil || !changesReceiver(fn):
	case isVector(w.info.TypeOf(receiver)) && (vectorOp.MatchString(fn.Name()) || lerpName.MatchString(fn.Name())):
		w.assign(s, receiver, v)
	case turnName.MatchString(fn.Name()) && len(call.Args) == 1 && w.bodies[fn] == nil:
		if target := w.path(receiver); target != nil && target.Lasting {
			target.Name = "rotation"
			step := w.eval(call.Args[0])
			w.trace.Updates = append(w.trace.Updates, Update{Setting: w.Setting, Stmt: s, Left: receiver, Type: w.info.TypeOf(call.Args[0]), Target: target, New: target.value().Plus(step)})
		}
	}
}

func (w *walker) evalCall(call *ast.CallExpr) Value {
	if w.info.Types[call.Fun].IsType() && len(call.Args) == 1 {
		return w.convert(call)
	}
	callee := typeutil.Callee(w.info, call)
	operands := call.Args
	if receiver := w.receiver(call); receiver != nil {
		operands = append([]ast.Expr{receiver}, operands...)
	}
	values := make([]Value, len(operands))
	reads := len(w.trace.Reads)
	for i, operand := range operands {
		if literal, ok := operand.(*ast.FuncLit); ok && callee != nil {
			w.closure(literal, callee.Name())
		} else if a := w.path(operand); a != nil && i == 0 && len(operands) > len(call.Args) && changesReceiver(callee) && !isVector(w.info.TypeOf(operand)) {
			values[i] = a.value() // a method may change the thing itself
		} else {
			values[i] = w.eval(operand)
		}
	}
	text := types.ExprString(call)
	if callee == nil {
		w.eval(call.Fun)
		return opaque(text, "", append(values, opaque("", "").value())...).value()
	}
	name := qualified(callee)
	if strings.HasPrefix(name, "fmt.") || strings.HasPrefix(name, "log.") || strings.HasPrefix(name, "log/") {
		w.trace.Reads = w.trace.Reads[:reads] // printing changes no game
	}
	if v, ok := w.known(call, name, operands, values); ok {
		return v
	}
	if v, ok := w.algebra(call, callee.Name(), operands, values); ok {
		return v
	}
	a := opaque(text, callee.Name(), values...)
	a.Constant = a.Constant && strings.HasPrefix(name, "math.")
	a.Lasting = !strings.HasPrefix(strings.ToLower(callee.Name()), "new") && name != "make"
	a.Random = a.Random || strings.HasPrefix(name, "rand.") || name == "raylib.GetRandomValue"
	a.Mouse = a.Mouse || mouseName.MatchString(callee.Name())
	a.guard = pressGuard(name, callee.Name())
	fn, ok := callee.(*types.Func)
	if !ok {
		return a.value()
	}
	args := values[len(values)-len(call.Args):]
	w.trace.Calls = append(w.trace.Calls, Call{w.Setting, call, name, args})
	if v, ok := w.follow(call, fn, values); ok {
		if result := v.atom(); result == nil || result.Name != "" || result.guard != nil || a.guard == nil {
			return v
		}
	}
	return w.held(fn.Origin(), a)
}

func changesReceiver(method types.Object) bool {
	fn, ok := method.(*types.Func)
	return ok && fn.Signature().Recv() != nil && isReference(fn.Signature().Recv().Type())
}

// convert follows a conversion, which to a whole number loses a step's fraction.
func (w *walker) convert(call *ast.CallExpr) Value {
	v := w.eval(call.Args[0])
	if IsInteger(w.info.TypeOf(call)) && hasInfo(w.info.TypeOf(call.Args[0]), types.IsFloat) {
		// A float beside the step may be the remainder that is carried over.
		if !v.OfPower(0).Any(func(a *Atom) bool { return a.Object == nil || !IsInteger(a.Object.Type()) }) && !(v.PureDt() != nil && v[0].Coef >= 1e6) {
			return cut(v, call)
		}
	}
	return v
}

// known evaluates a call of the standard library or of an engine.
func (w *walker) known(call *ast.CallExpr, name string, operands []ast.Expr, values []Value) (Value, bool) {
	a := opaque(types.ExprString(call), "")
	switch {
	case slices.Contains(clocks, name):
		a.reading, a.Clock = fromClock, call
	case name == "time.Since" && len(values) == 1:
		a.reading, a.Clock = fromClock, call
		return w.difference(call, call, operands[0], a.value(), values[0]), true
	case name == "time.Sub" && len(values) == 2:
		return w.difference(call, operands[0], operands[1], values[0], values[1]), true
	case slices.Contains(conversions, name) && len(values) == 1:
		return values[0], true
	case name == "time.Milliseconds" && len(values) == 1:
		return cut(values[0], call), true
	case name == "raylib.GetFrameTime":
		dt := newDt(a.Text, Taint{Birth: &Birth{Expr: call}})
		dt.atom().Key, w.Dt = name, a.Text
		return dt, true
	case slices.Contains(cursors, name):
		a.reading = fromCursor
	case slices.Contains(movements, name):
		a.Mouse = true
	case slices.Contains(frameRates, name):
		a.Meter, a.Varies = call, true
	case name == "ebiten.TPS" || name == "ebiten.MaxTPS":
		a.Constant = true
	case (name == "steady.At" || name == "steady.Ahead") && len(values) == 2:
		w.trace.Reads = append(w.trace.Reads, FrameRead{w.Setting, call})
		a.Varies = true
	case name == "ebiten.RunGame" || name == "ebiten.RunGameWithOptions":
		w.runGame(call)
	case name == "math.Mod" && len(values) == 2 && values[1].Constant():
		return values[0], true
	default:
		return nil, false
	}
	return a.value(), true
}

// runGame notes the rate of a game's Update that is in another package.
func (w *walker) runGame(call *ast.CallExpr) {
	if len(call.Args) == 0 || !w.synced {
		return
	}
	if update := method(w.info.TypeOf(call.Args[0]), "Update"); update != nil && update.Pkg() != w.pass.Pkg {
		w.trace.Foreign = append(w.trace.Foreign, ForeignCall{Setting: Setting{Rate: PerFrame}, Expr: call, Callee: update, Lasting: true})
	}
}

// algebra evaluates a call that its name and types show to be arithmetic.
func (w *walker) algebra(call *ast.CallExpr, name string, operands []ast.Expr, v []Value) (Value, bool) {
	if len(v) == 0 || !isQuantity(w.info.TypeOf(operands[0])) {
		return nil, false
	}
	switch op := vectorOp.FindStringSubmatch(name); {
	case lerpName.MatchString(name) && len(v) == 3 && hasInfo(w.info.TypeOf(operands[2]), types.IsFloat):
		return v[0].Plus(v[1].Minus(v[0]).Times(v[2])), true
	case limitName.MatchString(name) && len(v) >= 2:
		// A limit leaves the step as it is, most of the time.
		i := slices.IndexFunc(v, func(x Value) bool { return x.Taint().Varies })
		if i < 0 {
			i = slices.IndexFunc(v, func(x Value) bool { return len(x) > 1 })
		}
		if i < 0 || len(v[i]) == 1 && v[i].PureDt() == nil {
			return nil, false
		}
		if strings.HasPrefix(strings.ToLower(name), "max") && v[i].PureDt() != nil {
			return v[i], true
		}
		return capped(v[i]), true
	case op != nil && len(v) == 2 && isVector(w.info.TypeOf(operands[0])):
		switch strings.ToLower(op[1])[:3] {
		case "add", "plu":
			return v[0].Plus(v[1]), true
		case "sub", "min":
			return w.difference(call, operands[0], operands[1], v[0], v[1]), true
		case "div":
			return v[0].over(v[1]), len(v[1]) > 0
		}
		return v[0].Times(v[1]), true
	case w.receiver(call) == nil && isVector(w.info.TypeOf(call)) && len(v) >= 2 && hasInfo(w.info.TypeOf(operands[0]), types.IsFloat):
		return vector(types.ExprString(call), v), true
	}
	return nil, false
}

// follow steps into a function of this package, and notes a call of any other.
func (w *walker) follow(call *ast.CallExpr, fn *types.Func, values []Value) (result Value, ok bool) {
	args := values[len(values)-len(call.Args):]
	foreign := ForeignCall{Setting: w.Setting, Expr: call, Callee: fn.Origin()}
	foreign.Lasting = len(values) == 0 || slices.ContainsFunc(values, func(v Value) bool { return v.atom() != nil && v.atom().Lasting })
	for i, arg := range args[:min(len(args), fn.Signature().Params().Len())] {
		param := fn.Signature().Params().At(i)
		if arg.PureDt() != nil {
			foreign.Dts = append(foreign.Dts, i)
		}
		if namesDt(fn.Name(), param) || arg.PureDt() != nil && stepName.MatchString(fn.Name()) {
			foreign.Steady = w.isSteady(arg)
			if len(w.targets(fn)) == 0 {
				w.trace.Drives = append(w.trace.Drives, Drive{w.Setting, arg.Taint()})
			}
		}
	}
	if w.bodies[fn.Origin()] == nil && (IsAbstract(fn) || fn.Pkg() != nil && InModule(w.pass, fn.Pkg())) {
		w.trace.Foreign = append(w.trace.Foreign, foreign)
	}
	wanted := w.Rate != Unknown || foreign.Steady || slices.ContainsFunc(values, func(v Value) bool { return v.Taint().Varies })
	for _, target := range w.targets(fn) {
		results := target.Signature().Results()
		isGuard := results.Len() == 1 && hasInfo(results.At(0).Type(), types.IsBoolean) && len(w.bodies[target].Body.List) == 1
		if wanted && (w.matters[target] || isGuard) && !w.isActive(target) {
			result, ok = w.enter(call, target, values, foreign.Steady)
		}
	}
	return result, ok && !IsAbstract(fn)
}

// isSteady reports whether a step that is passed on is a fixed one.
func (w *walker) isSteady(step Value) bool {
	return !step.Taint().Varies && (step.Constant() || w.Rate == Fixed || w.Rate == InTick)
}

func (w *walker) isActive(fn *types.Func) bool {
	depth := 0
	for c := w.call; c != nil; c = c.parent {
		depth++
		if c.body == w.bodies[fn].Body || depth > maxDepth {
			return true
		}
	}
	return false
}

// enter walks a function's body with its parameters bound to the values.
func (w *walker) enter(call *ast.CallExpr, fn *types.Func, values []Value, steady bool) (Value, bool) {
	sig, outer := fn.Signature(), w.Setting
	c := newActivation(w.call, w.bodies[fn].Body)
	params := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		params = append([]*types.Var{sig.Recv()}, params...)
		if isVector(sig.Recv().Type()) && !stepName.MatchString(fn.Name()) && w.receiver(call) != nil {
			c.site = call
		}
	}
	if steady && w.Rate == Unknown {
		w.Rate = Fixed
	}
	w.Dt = ""
	for i, param := range params {
		if len(values) != len(params) || sig.Variadic() {
			break
		}
		v, isDt := values[i].called(param.Name())
		switch {
		case isDt:
			w.Dt = param.Name()
		case namesDt(fn.Name(), param) && len(v) == 1 && v[0].Power() == 1: // scaled, or cut into substeps
			v, w.Dt = newDt(param.Name(), v.Taint()), param.Name()
		case namesDt(fn.Name(), param) && !steady && !v.Taint().Varies:
			v, w.Dt = newDt(param.Name(), Taint{Capped: true}), param.Name()
		}
		if w.Dt != "" && w.Rate == Unknown && (stepName.MatchString(fn.Name()) || namesDt(fn.Name(), param)) {
			w.Rate = PerFrame
		}
		c.locals[param] = v
	}
	w.call, w.reached[fn] = c, true
	w.block(c.body.List)
	w.call, w.Setting, w.returned = c.parent, outer, nil
	if len(c.results) == 1 {
		w.returned = c.results[0]
	}
	return w.result(c, fn.Name()), len(c.results) > 0
}

func (w *walker) result(c *activation, name string) (v Value) {
	for i, result := range c.results {
		if i == 0 {
			v = result[0]
		} else {
			v = either(name, v, result[0], true)
		}
	}
	if math.IsInf(v.Number(), 0) {
		return opaque(name, name).value()
	}
	return v
}
