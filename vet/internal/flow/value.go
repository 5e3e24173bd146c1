package flow

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"math"
	"slices"
	"strings"
)

// maxTerms bounds the algebra. A longer sum becomes one atom.
const maxTerms = 12

// A Value is an expression multiplied out into a sum of products, with locals
// and helpers put in. So "x += (t−x)*k", "x = lerp(x, t, k)" and
// "x = x.Add(t.Sub(x).Mul(k))" are one value. nil is 0.
type Value []Term

// A Term is a number times some atoms.
type Term struct {
	Coef   float64
	Halved bool // a literal half went into Coef
	Atoms  []*Atom
}

// An Atom is a part of an expression that is not taken apart.
type Atom struct {
	Text string // as in the source
	Name string // of the variable, field, constant or function

	// For a variable or a path of fields from one.
	Key     string // equal for the same place in memory
	Version int    // how often it has been changed so far in this frame
	Object  types.Object
	Lasting bool // it outlives the frame

	Constant bool    // it is the same in every frame
	Number   float64 // its value, if known; else NaN
	Power    int     // of a variable dt in it
	IsDt     bool
	Taint

	reading reading
	guard   *Guard // for a truth value
}

// A reading says what an atom was read from.
type reading int

const (
	fromClock reading = iota + 1
	fromCursor
	fromStopwatch // the time between two readings of a clock
)

// A Taint is what went into a value, by any route.
type Taint struct {
	Varies   bool   // with the length of the frame
	Birth    *Birth // of its dt, if that was measured here
	Capped   bool
	Mouse    bool // a movement of the mouse
	Random   bool
	Sporadic bool // it is set in some frames only
	// Where dt lost its fraction, a frame rate was asked for, and a clock was read.
	Cut, Meter, Clock ast.Expr
}

// A Birth is a place where dt is measured.
type Birth struct {
	Expr   ast.Expr
	Stmt   ast.Stmt        // that holds it, if the earlier reading is renewed beside it
	Reread *ast.AssignStmt // renews that with a reading of its own
}

func (t *Taint) add(o Taint) {
	t.Varies, t.Capped, t.Mouse = t.Varies || o.Varies, t.Capped || o.Capped, t.Mouse || o.Mouse
	t.Random, t.Sporadic, t.Birth = t.Random || o.Random, t.Sporadic || o.Sporadic, cmp.Or(t.Birth, o.Birth)
	t.Cut, t.Meter, t.Clock = cmp.Or(t.Cut, o.Cut), cmp.Or(t.Meter, o.Meter), cmp.Or(t.Clock, o.Clock)
}

func number(x float64) Value {
	if x == 0 {
		return nil
	}
	return Value{{Coef: x, Halved: math.Abs(x) == 0.5}}
}

func (a *Atom) value() Value { return Value{{Coef: 1, Atoms: []*Atom{a}}} }

// Is reports whether the atom is the same place in memory as another.
func (a *Atom) Is(other *Atom) bool { return a.Key != "" && a.Key == other.Key }

func (a *Atom) same(other *Atom) bool {
	return a == other || a.Is(other) && a.Version == other.Version
}

// opaque returns an atom that stands for some function of the values.
func opaque(text, name string, values ...Value) *Atom {
	a := &Atom{Text: text, Name: name, Number: math.NaN(), Constant: len(values) > 0}
	for _, v := range values {
		a.add(v.Taint())
		a.Constant = a.Constant && v.Constant()
	}
	return a
}

// Taint returns all that went into the value.
func (v Value) Taint() (t Taint) {
	for _, term := range v {
		for _, a := range term.Atoms {
			t.add(a.Taint)
		}
	}
	return t
}

// Any reports whether any atom of the value matches.
func (v Value) Any(is func(*Atom) bool) bool {
	return slices.ContainsFunc(v, func(t Term) bool { return slices.ContainsFunc(t.Atoms, is) })
}

// Constant reports whether the value is the same in every frame.
func (v Value) Constant() bool { return !v.Any(func(a *Atom) bool { return !a.Constant }) }

// Number returns the value's number, or NaN if it is not known.
func (v Value) Number() (sum float64) {
	for _, t := range v {
		product := t.Coef
		for _, a := range t.Atoms {
			product *= a.Number
		}
		sum += product
	}
	return sum
}

// Power returns the power of dt in the term.
func (t Term) Power() (n int) {
	for _, a := range t.Atoms {
		n += a.Power
	}
	return n
}

// Where returns the terms that match.
func (v Value) Where(is func(Term) bool) Value {
	return slices.DeleteFunc(slices.Clone(v), func(t Term) bool { return !is(t) })
}

// OfPower returns the terms that have dt to the given power.
func (v Value) OfPower(n int) Value { return v.Where(func(t Term) bool { return t.Power() == n }) }

// AllOfPower reports whether every term has dt to the given power.
func (v Value) AllOfPower(n int) bool {
	return !slices.ContainsFunc(v, func(t Term) bool { return t.Power() != n })
}

// Factor writes the value as by·x + rest, for an atom x that matches.
func (v Value) Factor(is func(*Atom) bool) (by, rest Value) {
	for _, t := range v {
		if i := slices.IndexFunc(t.Atoms, is); i >= 0 {
			by = by.Plus(Value{{t.Coef, t.Halved, slices.Delete(slices.Clone(t.Atoms), i, i+1)}})
		} else {
			rest = append(rest, t)
		}
	}
	return by, rest
}

// atom returns the value's atom, if it is one and nothing more.
func (v Value) atom() *Atom {
	if len(v) == 1 && v[0].Coef == 1 && len(v[0].Atoms) == 1 {
		return v[0].Atoms[0]
	}
	return nil
}

// PureDt returns the value's atom, if it is dt in some unit.
func (v Value) PureDt() *Atom {
	if len(v) != 1 {
		return nil
	}
	i := slices.IndexFunc(v[0].Atoms, func(a *Atom) bool { return a.IsDt })
	others := slices.ContainsFunc(v[0].Atoms, func(a *Atom) bool { return !a.IsDt && !unitName.MatchString(a.Name) })
	thousands := math.Log10(math.Abs(v[0].Coef)) / 3
	if i < 0 || others || math.Abs(thousands-math.Round(thousands)) > 1e-9 || v[0].Power() != 1 {
		return nil
	}
	return v[0].Atoms[i]
}

// called returns dt under the name of the variable that now holds it, whose unit
// it takes on. Any other value is returned as it is.
func (v Value) called(name string) (_ Value, isDt bool) {
	if dt := v.PureDt(); dt != nil && v[0].Coef > 0 && (v[0].Coef <= 1 || dtName.MatchString(name)) {
		renamed := *dt
		renamed.Text = name
		return renamed.value(), true
	}
	return v, false
}

// Like reports whether two terms differ only in their numbers.
func (t Term) Like(other Term) bool {
	rest := slices.Clone(other.Atoms)
	for _, a := range t.Atoms {
		i := slices.IndexFunc(rest, a.same)
		if i < 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return len(rest) == 0
}

// Plus returns v + other.
func (v Value) Plus(other Value) Value {
	sum := slices.Clone(v)
	for _, t := range other {
		i := slices.IndexFunc(sum, t.Like)
		if i < 0 {
			sum = append(sum, t)
			continue
		}
		sum[i].Coef += t.Coef
		if math.Abs(sum[i].Coef) < 1e-12*math.Abs(t.Coef) {
			sum = slices.Delete(sum, i, i+1)
		}
	}
	if len(sum) > maxTerms {
		return opaque("…", "", sum).value()
	}
	return sum
}

// Minus returns v − other.
func (v Value) Minus(other Value) Value { return v.Plus(other.Times(number(-1))) }

// Times returns v · other.
func (v Value) Times(other Value) (product Value) {
	for _, a := range v {
		for _, b := range other {
			if len(a.Atoms)+len(b.Atoms) > maxTerms {
				return opaque("…", "", v, other).value()
			}
			product = product.Plus(Value{{a.Coef * b.Coef, a.Halved || b.Halved, slices.Concat(a.Atoms, b.Atoms)}})
		}
	}
	return product
}

func (v Value) over(divisor Value) Value {
	if len(divisor) == 1 && len(divisor[0].Atoms) == 0 {
		return v.Times(number(1 / divisor[0].Coef))
	}
	inverse := opaque("(1/"+divisor.Grouped()+")", "", divisor)
	inverse.Number = 1 / divisor.Number()
	if len(divisor) == 1 {
		inverse.Power = -divisor[0].Power()
	}
	if a := divisor.atom(); a != nil && unitName.MatchString(a.Name) {
		inverse.Name = a.Name
	}
	return v.Times(inverse.value())
}

// changed returns the value with a change made to a copy of each matching atom.
func (v Value) changed(is func(*Atom) bool, change func(*Atom)) Value {
	v = slices.Clone(v)
	for i := range v {
		v[i].Atoms = slices.Clone(v[i].Atoms)
		for j, a := range v[i].Atoms {
			if is(a) {
				v[i].Atoms[j] = new(*a)
				change(v[i].Atoms[j])
			}
		}
	}
	return v
}

// String returns the value as Go, in the form for numbers.
func (v Value) String() string {
	var terms []string
	for _, t := range v {
		var parts []string
		if coef := fmt.Sprintf("%.4g", math.Abs(t.Coef)); coef != "1" || len(t.Atoms) == 0 {
			parts = append(parts, coef)
		}
		for _, a := range t.Atoms {
			parts = append(parts, a.Text)
		}
		terms = append(terms, map[bool]string{false: "+ ", true: "- "}[t.Coef < 0]+strings.Join(parts, "*"))
	}
	text := strings.TrimPrefix(strings.Join(terms, " "), "+ ")
	if rest, negative := strings.CutPrefix(text, "- "); negative {
		return "-" + rest
	}
	return cmp.Or(text, "0")
}

// Grouped is String, in brackets unless it is one factor.
func (v Value) Grouped() string {
	if text := v.String(); !strings.ContainsAny(text, " *") && text[0] != '-' {
		return text
	}
	return "(" + v.String() + ")"
}
