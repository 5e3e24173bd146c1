package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// A GuardKind says in which frames some code runs.
type GuardKind int

// The kinds, from the widest to the narrowest.
const (
	Always    GuardKind = iota // in every frame, or in each while a key or a state holds
	Bounded                    // while one variable is on one side of a limit
	Sometimes                  // it cannot be told
	Pressed                    // in the one frame in which a key goes down
)

// A Guard is what the conditions around some code come to.
type Guard struct {
	Kind GuardKind

	// For Bounded.
	Subject *Atom
	Below   bool
	Limit   Value

	depth int // the number of conditions
}

func (g Guard) and(other Guard) Guard {
	depth := g.depth + max(other.depth, 1)
	if g.Kind == Bounded && other.Kind == Bounded {
		g.Kind = Sometimes
	} else if other.Kind > g.Kind {
		g = other
	}
	g.depth = depth
	return g
}

func (g Guard) not() Guard {
	switch g.Kind {
	case Pressed:
		g.Kind = Always
	case Bounded:
		g.Below = !g.Below
	case Always, Sometimes:
	}
	return g
}

var (
	justName = regexp.MustCompile(`(?i)just_?(pressed|down|released|clicked)`)
	heldName = regexp.MustCompile(`(?i)^(is)?(key|button|mousebutton|.*gamepadbutton|action)?(down|held|pressed)$|^(is)?(paused|alive|active|running|grounded|onground)$`)
)

// pressGuard returns the guard that a function's name stands for, or nil.
func pressGuard(qualified, name string) *Guard {
	switch {
	case justName.MatchString(name), qualified == "steady.Pressed", qualified == "steady.Consume", qualified == "steady.Released",
		strings.HasPrefix(qualified, "raylib.Is") && (strings.HasSuffix(name, "Pressed") || strings.HasSuffix(name, "Released")):
		return &Guard{Kind: Pressed}
	case heldName.MatchString(name):
		return &Guard{}
	}
	return nil
}

// condition evaluates a condition. body, which may be nil, is the code that it guards.
func (w *walker) condition(e ast.Expr, body *ast.BlockStmt) Guard {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return w.condition(e.X, body).not()
	case *ast.BinaryExpr:
		switch e.Op { //nolint:exhaustive // the others compare
		case token.LAND:
			return w.condition(e.X, body).and(w.condition(e.Y, body))
		case token.LOR:
			x, y := w.condition(e.X, body), w.condition(e.Y, body)
			if x.Kind != y.Kind || x.Kind == Bounded {
				x.Kind = Sometimes
			}
			return x
		}
		return w.comparison(e, body)
	}
	a := w.eval(e).atom()
	switch {
	case a == nil:
	case a.guard != nil:
		return *a.guard
	case justName.MatchString(a.Name):
		return Guard{Kind: Pressed}
	case a.Lasting && a.Key != "" && !events.In(a.Name) && !assigns(body, e):
		return Guard{}
	}
	return Guard{Kind: Sometimes}
}

func (w *walker) comparison(e *ast.BinaryExpr, body *ast.BlockStmt) Guard {
	x, y := w.eval(e.X), w.eval(e.Y)
	if body != nil {
		w.trace.Tests = append(w.trace.Tests, Test{w.Setting, e, x, y})
	}
	if e.Op == token.EQL || e.Op == token.NEQ {
		guard := w.equality(e.X, e.Y, body)
		if e.Op == token.NEQ && guard.Kind == Pressed {
			guard.Kind = Sometimes
		}
		return guard
	}
	below := e.Op == token.LSS || e.Op == token.LEQ
	if a := x.atom(); a != nil && a.Key != "" && !y.Taint().Varies {
		return Guard{Kind: Bounded, Subject: a, Below: below, Limit: y}
	}
	return Guard{Kind: Sometimes}
}

// equality recognises GLFW and SDL key checks, and tests of a game's state.
func (w *walker) equality(x, y ast.Expr, body *ast.BlockStmt) Guard {
	var asked string
	if a := w.eval(x).atom(); a != nil {
		asked = a.Name
	}
	_, isCall := ast.Unparen(x).(*ast.CallExpr)
	index, isIndex := ast.Unparen(x).(*ast.IndexExpr)
	switch other := qualified(w.objectOf(y)); {
	case asked == "GetKey" || asked == "GetMouseButton", isIndex && strings.HasPrefix(qualified(w.objectOf(index.Index)), "sdl.SCANCODE"):
		return Guard{}
	case other == "sdl.KEYDOWN" || other == "sdl.MOUSEBUTTONDOWN" || other == "glfw.Press" && !isIndex && !isCall:
		return Guard{Kind: Pressed}
	case other == "nil", (Words{"state", "mode", "screen", "scene", "phase"}).In(types.ExprString(x)) && !isCall && !assigns(body, x):
		return Guard{}
	}
	return Guard{Kind: Sometimes}
}

// assigns reports whether a block changes e, as one that takes a flag does.
func assigns(body *ast.BlockStmt, e ast.Expr) bool {
	if body == nil {
		return false
	}
	text := types.ExprString(e)
	for _, stmt := range body.List {
		if slices.ContainsFunc(written(stmt), func(left ast.Expr) bool { return types.ExprString(left) == text }) {
			return true
		}
	}
	return false
}

// IsNone reports whether there is no condition at all.
func (g Guard) IsNone() bool { return g.depth == 0 }
