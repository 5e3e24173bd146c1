package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

const (
	maxDepth = 6
	maxSteps = 20000 // statements from one start
)

// A walker goes through statements in the order in which they run.
type walker struct {
	*Package
	trace     *Trace
	reached   map[*types.Func]bool // with something known about its rate or its dt
	supposing bool                 // this run is hypothetical, so record no facts

	Setting
	call     *activation
	returned []Value // by the function that was last stepped into, if it has one return statement
	steps    int
	state    map[string]*change // in this frame, by key
	repeat   ast.Node           // the loop or closure that runs once a frame; what is declared outside it lasts
}

// An activation is one call of a function.
type activation struct {
	parent  *activation
	body    *ast.BlockStmt
	locals  map[types.Object]Value
	shared  map[types.Object]bool // locals that a loop or a closure changes
	results [][]Value             // of each return statement
	site    *ast.CallExpr         // of a method that changes a vector, which is where a mistake in it is made
	blocks  [][]ast.Stmt          // the lists that enclose the current statement
	stmt    ast.Stmt
	within  *ast.IfStmt
	journal []entry
}

// An entry is what a local held before it was assigned to.
type entry struct {
	obj   types.Object
	old   Value
	guard Guard
}

// A change is what has happened to a place in this frame.
type change struct {
	version int
	fresh   bool
	power   int
	reading reading
}

func (w *walker) start(decl *ast.FuncDecl, s Setting, dtParam int) {
	fn := w.funcOf(decl)
	w.begin(s, decl.Body)
	for i, param := range slices.Collect(fn.Signature().Params().Variables()) {
		if i == dtParam || (s.Rate == PerFrame || s.Rate == InDraw) && namesDt(fn.Name(), param) {
			w.call.locals[param], w.Dt = newDt(param.Name(), Taint{}), param.Name()
		}
	}
	w.bindMouse(fn.Signature())
	w.block(decl.Body.List)
	if len(w.call.results) > 0 && s.Assumed == nil && fn.Signature().Results().Len() == 1 {
		w.hold(fn, w.result(w.call, fn.Name()))
	}
}

// bindMouse knows the parameters of GLFW's callbacks for the cursor and the wheel.
func (w *walker) bindMouse(sig *types.Signature) {
	params := slices.Collect(sig.Params().Variables())
	if len(params) != 3 || typeName(params[0].Type()) != "glfw.Window" {
		return
	}
	for _, param := range params[1:] {
		a := opaque(param.Name(), "")
		switch name := strings.ToLower(param.Name()); {
		case !hasInfo(param.Type(), types.IsFloat):
			continue
		case strings.Contains(name, "off"):
			a.Mouse = true
		case strings.Contains(name, "pos") || len(name) == 1:
			a.reading = fromCursor
		default:
			continue
		}
		w.call.locals[param] = a.value()
	}
}

func (w *walker) begin(s Setting, body *ast.BlockStmt) {
	w.Setting, w.steps, w.repeat, w.call = s, 0, nil, newActivation(nil, body)
	w.newFrame(s.Rate)
}

func newActivation(parent *activation, body *ast.BlockStmt) *activation {
	return &activation{parent: parent, body: body, locals: map[types.Object]Value{}, shared: map[types.Object]bool{}}
}

func (w *walker) newFrame(rate Rate) {
	w.frames++
	w.Rate, w.Frame, w.state = rate, w.frames, map[string]*change{}
}

func (w *walker) block(list []ast.Stmt) {
	guard, c := w.Guard, w.call
	c.blocks = append(c.blocks, list)
	for _, stmt := range list {
		w.statement(stmt)
	}
	w.Guard, c.blocks = guard, c.blocks[:len(c.blocks)-1]
}

func (w *walker) statement(stmt ast.Stmt) {
	w.steps++
	if stmt == nil || w.steps > maxSteps {
		return
	}
	w.call.stmt = stmt
	switch s := stmt.(type) {
	case *ast.BlockStmt:
		w.block(s.List)
	case *ast.LabeledStmt:
		w.statement(s.Stmt)
	case *ast.ExprStmt:
		w.effect(s)
	case *ast.AssignStmt:
		w.assignment(s)
	case *ast.IncDecStmt:
		w.assign(s, s.X, w.eval(s.X).Plus(number(map[token.Token]float64{token.INC: 1, token.DEC: -1}[s.Tok])))
	case *ast.DeclStmt:
		w.declaration(s)
	case *ast.ReturnStmt:
		var results []Value
		for _, e := range s.Results {
			results = append(results, w.eval(e))
		}
		if results != nil {
			w.call.results = append(w.call.results, results)
		}
	case *ast.IfStmt:
		w.ifStatement(s)
	case *ast.SwitchStmt:
		w.switchStatement(s)
	case *ast.TypeSwitchStmt:
		for _, clause := range s.Body.List {
			w.branch(Guard{Kind: Sometimes}, nil, clause.(*ast.CaseClause).Body) //nolint:forcetypeassert // by the grammar
		}
	case *ast.SelectStmt:
		w.selectStatement(s)
	case *ast.ForStmt:
		w.forLoop(s)
	case *ast.RangeStmt:
		w.rangeLoop(s)
	case *ast.GoStmt:
		if literal, ok := s.Call.Fun.(*ast.FuncLit); ok {
			w.closure(literal, "")
		}
	}
}

// branch walks statements that may not run. Afterward a local that they changed
// holds either value.
func (w *walker) branch(guard Guard, within *ast.IfStmt, list []ast.Stmt) {
	c := w.call
	outer, outerIf, mark := w.Guard, c.within, len(c.journal)
	w.Guard, c.within = outer.and(guard), within
	w.block(list)
	w.Guard, c.within = outer, outerIf
	for _, e := range slices.Backward(c.journal[mark:]) {
		if now, ok := c.locals[e.obj]; ok {
			c.locals[e.obj] = either(e.obj.Name(), e.old, now, e.guard.Kind != Always && e.guard.Kind > outer.Kind)
		}
	}
}

// either returns a value that is a or b.
func either(name string, a, b Value, sporadic bool) Value {
	for _, pair := range [2][2]Value{{a, b}, {b, a}} {
		if pair[0].PureDt() != nil && !pair[1].Taint().Varies { // it is dt, or a limit
			return capped(pair[0])
		}
	}
	if len(a.Minus(b)) == 0 || a.PureDt() != nil && b.PureDt() != nil {
		return b
	}
	atom := opaque(name, name, a, b)
	atom.Sporadic = atom.Sporadic || sporadic
	if all := slices.Concat(a, b); all.AllOfPower(1) {
		atom.Power = 1
	} else if !all.Constant() && len(all.Where(Term.IsRate)) == len(all) {
		atom.Name += "Speed"
	}
	return atom.value()
}

// IsRate reports whether a term is a speed or a force, by its names.
func (t Term) IsRate() bool {
	return slices.ContainsFunc(t.Atoms, func(a *Atom) bool { return Speeds.Name(a) || Forces.Name(a) && (len(a.Name) > 1 || a.Constant) })
}

func capped(v Value) Value {
	return v.changed(func(a *Atom) bool { return a.Varies }, func(a *Atom) { a.Capped = true })
}

func (w *walker) ifStatement(s *ast.IfStmt) {
	w.statement(s.Init)
	guard := w.condition(s.Cond, s.Body)
	if step := w.spends(s.Cond, s.Body); step && w.Rate != InTick { // an accumulator that runs one step at most
		w.inLoop(Fixed, s.Body, func() { w.block(s.Body.List) })
	} else {
		w.branch(guard, s, s.Body.List)
	}
	if s.Else != nil {
		w.branch(guard.not(), nil, []ast.Stmt{s.Else})
	}
	if leaves(s.Body) {
		w.Guard = w.Guard.and(guard.not())
	}
	// A dt that is compared with a limit is taken to be kept under it.
	if test, ok := ast.Unparen(s.Cond).(*ast.BinaryExpr); ok && (test.Op == token.GTR || test.Op == token.GEQ) && w.constant(test.Y) != 0 {
		obj := w.objectOf(test.X)
		if v, ok := w.call.locals[obj]; ok && v.PureDt() != nil {
			w.call.locals[obj] = capped(v)
		} else if h := w.holds[obj]; h != nil && h.Dt {
			h.Capped = true
		}
	}
}

func leaves(body *ast.BlockStmt) bool {
	if len(body.List) == 0 {
		return false
	}
	switch body.List[len(body.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

func (w *walker) switchStatement(s *ast.SwitchStmt) {
	w.statement(s.Init)
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause) //nolint:forcetypeassert // by the grammar
		guard, body := Guard{Kind: Sometimes}, &ast.BlockStmt{List: clause.Body}
		switch {
		case len(clause.List) == 0:
		case s.Tag == nil:
			guard = w.condition(clause.List[0], body)
		default:
			guard = w.equality(s.Tag, clause.List[0], body)
		}
		w.branch(guard, nil, clause.Body)
	}
}

func (w *walker) selectStatement(s *ast.SelectStmt) {
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CommClause) //nolint:forcetypeassert // by the grammar
		switch {
		case clause.Comm == nil:
			w.branch(Guard{}, nil, clause.Body)
		case w.waitsForTicker(clause.Comm):
			w.inLoop(Fixed, clause, func() { w.block(clause.Body) })
		default:
			w.branch(Guard{Kind: Sometimes}, nil, clause.Body)
		}
	}
}
