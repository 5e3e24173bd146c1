// Package flow follows dt through a package, and notes what is done with it and
// how often each piece of code runs. The rules of package vet read its Trace.
//
// It walks each function's statements once, in order, and steps into the
// functions that they call. Numbers are followed as algebra; see [Value].
package flow

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A Rate says how often code runs.
type Rate int

// The rates.
const (
	Unknown  Rate = iota
	PerFrame      // once for each picture
	InDraw        // the same, in the Draw of an ebiten.Game
	Fixed         // at a rate that does not depend on frames
	InTick        // the same, in a tick of steady
)

// A Setting is the circumstances in which code runs.
type Setting struct {
	Rate  Rate
	Guard Guard
	Frame int    // the same for all that happens in one frame or tick
	Dt    string // what dt is called there
	// Assumed is set if all that is known is that this function takes a dt.
	Assumed *types.Func
}

// An Update is a change of something that outlives the frame.
type Update struct {
	Setting
	Stmt   ast.Stmt
	Left   ast.Expr
	Type   types.Type
	Target *Atom
	New    Value
	Fresh  bool        // the target was started anew earlier in the frame
	If     *ast.IfStmt // whose body holds the statement directly, if any
}

// Split writes the new value as keeps·target + adds.
func (u *Update) Split() (keeps, adds Value) { return u.New.Factor(u.Target.Is) }

// Step returns what the update adds to its target, or nil if it does more.
func (u *Update) Step() Value {
	if keeps, adds := u.Split(); len(keeps) == 1 && keeps.Number() == 1 {
		return adds
	}
	return nil
}

// A Test is a comparison in the condition of an if statement.
type Test struct {
	Setting
	Expr        *ast.BinaryExpr
	Left, Right Value
}

// A Call is one of a function that is not stepped into.
type Call struct {
	Setting
	Expr *ast.CallExpr
	Name string // such as "time.Sleep"
	Args []Value
}

// A Drive is a use of a value as the time by which the game moves on.
type Drive struct {
	Setting
	Taint
}

// A FrameRead is a use of something that belongs to one of steady's frames.
type FrameRead struct {
	Setting
	Expr ast.Expr
}

// A Trace is all that was noted.
type Trace struct {
	Fset *token.FileSet
	Info *types.Info

	Updates []Update
	Tests   []Test
	Calls   []Call
	Drives  []Drive
	Reads   []FrameRead
	// Writes counts the statements that change each variable or field.
	Writes map[types.Object]int
	// Foreign are the calls of functions of other packages, or through interfaces.
	Foreign []ForeignCall
}

// A ForeignCall is a call of a function whose body is not available.
type ForeignCall struct {
	Setting
	Expr    *ast.CallExpr
	Callee  *types.Func
	Dts     []int // the parameters that were given a variable dt
	Lasting bool  // it was given something that outlives the frame, or nothing
	Steady  bool  // one that is named like dt was given a fixed step
}
