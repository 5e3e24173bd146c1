package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// A Holding says what a variable, a field or a function's result holds. It is a
// fact, so that it is known in other packages too.
type Holding struct {
	Dt, Measured, Capped bool
	Scaled               bool // something else that varies with dt
	Mouse                bool
	Fixed                bool // it is named like dt, and is given a constant

	taint Taint // with places in the source, for this package alone
}

// AFact marks a Holding as a fact.
func (*Holding) AFact() {}

// A Package is one that is being analysed.
type Package struct {
	pass    *analysis.Pass
	info    *types.Info
	decls   []*ast.FuncDecl
	tables  []ast.Expr // initial values of package variables, which may hold functions
	bodies  map[*types.Func]*ast.FuncDecl
	methods map[string][]*types.Func
	matters map[*types.Func]bool // it does, or calls something that does, what a rule could find
	called  map[*types.Func]bool
	synced  bool // Ebitengine's Update runs once a frame

	writes  map[types.Object]int
	initial map[types.Object]ast.Expr // of package variables
	holds   map[types.Object]*Holding
	frames  int
}

// Analyze returns the trace of a package, and exports its facts.
func Analyze(pass *analysis.Pass, files []*ast.File) (*Package, *Trace) {
	p := &Package{
		pass: pass, info: pass.TypesInfo, bodies: map[*types.Func]*ast.FuncDecl{}, methods: map[string][]*types.Func{},
		matters: map[*types.Func]bool{}, called: map[*types.Func]bool{},
		writes: map[types.Object]int{}, initial: map[types.Object]ast.Expr{}, holds: map[types.Object]*Holding{},
	}
	p.index(files)
	// A field may be read in the source before it is given dt, and passed on.
	var trace *Trace
	for round, known := 0, -1; round < 3 && known != len(p.holds); round++ {
		known = len(p.holds)
		trace = p.walkAll()
		if len(p.holds) == 0 {
			break
		}
	}
	for obj, h := range p.holds {
		if variable, ok := obj.(*types.Var); obj.Pkg() == pass.Pkg && obj.Exported() && (!ok || variable.IsField() || obj.Parent() == pass.Pkg.Scope()) {
			pass.ExportObjectFact(obj, h)
		}
	}
	return p, trace
}

func (p *Package) index(files []*ast.File) {
	for _, file := range files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if fn := p.funcOf(decl); fn != nil && decl.Body != nil {
					p.decls = append(p.decls, decl)
					p.bodies[fn] = decl
					if decl.Recv != nil {
						p.methods[fn.Name()] = append(p.methods[fn.Name()], fn)
					}
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
						for i, name := range spec.Names {
							p.initial[p.info.Defs[name]] = spec.Values[i]
						}
						p.tables = append(p.tables, slices.DeleteFunc(slices.Clone(spec.Values), lacksFunction)...)
					}
				}
			}
		}
	}
	callers := map[*types.Func][]*types.Func{}
	var rates []float64 // given to SetTPS
	for _, decl := range p.decls {
		fn := p.funcOf(decl)
		ast.Inspect(decl, func(n ast.Node) bool {
			for _, left := range written(n) {
				p.writes[p.objectOf(left)]++
				p.matters[fn] = p.matters[fn] || IsInteger(p.info.TypeOf(left)) && isGameInteger(p.objectOf(left))
			}
			if e, ok := n.(ast.Expr); ok && !p.matters[fn] {
				t := p.info.TypeOf(e)
				p.matters[fn] = isSpan(t) || isVector(t)
			}
			if call, ok := n.(*ast.CallExpr); ok {
				obj := typeutil.Callee(p.info, call)
				callee, _ := obj.(*types.Func)
				for _, target := range p.targets(callee) {
					callers[target], p.called[target] = append(callers[target], fn), p.called[target] || target != fn
				}
				if name := qualified(obj); (name == "ebiten.SetTPS" || name == "ebiten.SetMaxTPS") && len(call.Args) == 1 {
					rates = append(rates, p.constant(call.Args[0]))
				}
				p.matters[fn] = p.matters[fn] || callee != nil && p.isOfGame(callee)
			}
			return true
		})
	}
	p.synced = len(rates) > 0 && !slices.ContainsFunc(rates, func(rate float64) bool { return rate != -1 })
	var spread func(fn *types.Func)
	spread = func(fn *types.Func) {
		for _, caller := range callers[fn] {
			if !p.matters[caller] {
				p.matters[caller] = true
				spread(caller)
			}
		}
	}
	for fn := range p.bodies {
		if p.matters[fn] {
			spread(fn)
		}
	}
}

func lacksFunction(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if _, ok := n.(*ast.FuncLit); ok {
			return false
		}
	}
	return true
}

func isGameInteger(obj types.Object) bool {
	return obj != nil && (Places.In(obj.Name()) || Countdowns.In(obj.Name()) || Scores.In(obj.Name()))
}

// isOfGame reports whether a function is an engine's, or of another package of this module.
func (p *Package) isOfGame(fn *types.Func) bool {
	return fn.Pkg() != nil && fn.Pkg() != p.pass.Pkg && (qualified(fn) != fn.Pkg().Path()+"."+fn.Name() || InModule(p.pass, fn.Pkg()))
}

// written returns what a statement changes.
func written(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		if n.Tok != token.DEFINE {
			return n.Lhs
		}
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return []ast.Expr{n.X}
		}
	}
	return nil
}

func (p *Package) funcOf(decl *ast.FuncDecl) *types.Func {
	fn, _ := p.info.Defs[decl.Name].(*types.Func)
	return fn
}

func (p *Package) objectOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return p.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return p.info.ObjectOf(e.Sel)
	case *ast.IndexExpr:
		return p.objectOf(e.X)
	}
	return nil
}

// targets returns the functions of this package that a call may reach.
func (p *Package) targets(fn *types.Func) []*types.Func {
	if fn == nil {
		return nil
	}
	if p.bodies[fn.Origin()] != nil {
		return []*types.Func{fn.Origin()}
	}
	if !IsAbstract(fn) || !stepName.MatchString(fn.Name()) && !drawName.MatchString(fn.Name()) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.methods[fn.Name()]), func(m *types.Func) bool {
		iface, _ := fn.Signature().Recv().Type().Underlying().(*types.Interface)
		return !types.Implements(m.Signature().Recv().Type(), iface) && !types.Implements(types.NewPointer(m.Signature().Recv().Type()), iface)
	})
}

// IsAbstract reports whether fn is a method of an interface.
func IsAbstract(fn *types.Func) bool {
	return fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type())
}

func (p *Package) newWalker() *walker {
	return &walker{Package: p, trace: &Trace{Fset: p.pass.Fset, Info: p.info, Writes: p.writes}, reached: map[*types.Func]bool{}}
}

// walkAll starts from every function. One that takes a dt is assumed to run once
// a frame only if no caller has said otherwise.
func (p *Package) walkAll() *Trace {
	w := p.newWalker()
	for _, e := range p.tables {
		w.begin(Setting{}, &ast.BlockStmt{Lbrace: e.Pos(), Rbrace: e.End()})
		w.eval(e)
	}
	var assumed, assumedLast []*ast.FuncDecl
	for _, decl := range p.decls {
		switch fn := p.funcOf(decl); {
		case !p.matters[fn]:
		case p.rateOf(fn.Signature(), fn.Name()) != Unknown || !p.takesDt(decl):
			w.start(decl, Setting{Rate: p.rateOf(fn.Signature(), fn.Name())}, -1)
		case p.called[fn]:
			assumedLast = append(assumedLast, decl)
		default:
			assumed = append(assumed, decl)
		}
	}
	for _, decl := range append(assumed, assumedLast...) {
		if fn := p.funcOf(decl); !w.reached[fn] {
			w.start(decl, Setting{Rate: PerFrame, Assumed: fn}, -1)
		}
	}
	return w.trace
}

// takesDt reports whether a function has a dt for a parameter, or is an update
// that reads one from a field.
func (p *Package) takesDt(decl *ast.FuncDecl) (takes bool) {
	for param := range p.funcOf(decl).Signature().Params().Variables() {
		takes = takes || namesDt(decl.Name.Name, param)
	}
	if !takes && stepName.MatchString(decl.Name.Name) {
		for n := range ast.Preorder(decl.Body) {
			if id, ok := n.(*ast.Ident); ok {
				obj := p.info.Uses[id]
				takes = takes || obj != nil && (p.holding(obj).Dt && !isLocal(obj) || qualified(obj) == "raylib.GetFrameTime")
			}
		}
	}
	return takes
}

// rateOf returns the rate that a function's signature settles.
func (p *Package) rateOf(sig *types.Signature, name string) Rate {
	rate := Unknown
	for param := range sig.Params().Variables() {
		switch typeName(param.Type()) {
		case "steady.Tick":
			return InTick
		case "steady.Frame":
			rate = PerFrame
		}
	}
	switch {
	case sig.Recv() == nil || !isEbitenGame(sig.Recv().Type()):
		return rate
	case name == "Draw":
		return InDraw
	case name == "Update" && p.synced:
		return PerFrame
	case name == "Update":
		return Fixed
	}
	return rate
}

func isEbitenGame(t types.Type) bool {
	draw := method(t, "Draw")
	return draw != nil && method(t, "Update") != nil && method(t, "Layout") != nil &&
		draw.Signature().Params().Len() == 1 && typeName(draw.Signature().Params().At(0).Type()) == "ebiten.Image"
}

func method(t types.Type, name string) *types.Func {
	if t == nil {
		return nil
	}
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	fn, _ := obj.(*types.Func)
	return fn
}

// Exported returns the functions that other packages can call, and that matter.
func (p *Package) Exported() []*types.Func {
	var list []*types.Func
	for _, decl := range p.decls {
		if fn := p.funcOf(decl); fn.Exported() && p.matters[fn] {
			list = append(list, fn)
		}
	}
	return list
}

// Suppose returns the trace of one function, if it ran at the given rate and the
// given parameter, unless that is −1, were dt.
func (p *Package) Suppose(fn *types.Func, rate Rate, param int) *Trace {
	if param >= 0 && !isSpan(fn.Signature().Params().At(param).Type()) {
		return p.newWalker().trace
	}
	w := p.newWalker()
	w.supposing = true
	w.start(p.bodies[fn], Setting{Rate: rate}, param)
	return w.trace
}

func (p *Package) holding(obj types.Object) *Holding {
	h := p.holds[obj]
	if h != nil {
		return h
	}
	h = new(Holding)
	if obj.Pkg() != nil && obj.Pkg() != p.pass.Pkg && p.pass.ImportObjectFact(obj, h) {
		return h
	}
	switch obj := obj.(type) {
	case *types.Var:
		_, hasInitial := p.initial[obj]
		h.Dt = !isLocal(obj) && !hasInitial && isSpan(obj.Type()) && dtName.MatchString(obj.Name()) && (obj.Pkg() != p.pass.Pkg || obj.Exported())
	case *types.Func:
		results := obj.Signature().Results()
		h.Dt = p.bodies[obj] == nil && results.Len() == 1 && isSpan(results.At(0).Type()) && dtName.MatchString(trimGet(obj.Name()))
	}
	return h
}

func isLocal(obj types.Object) bool {
	return obj.Parent() != nil && obj.Pkg() != nil && obj.Parent() != obj.Pkg().Scope()
}
