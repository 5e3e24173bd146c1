package loading

import (
	"reflect"
	"slices"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A binding says how values of a saved type become values of a Go type.
type binding struct {
	saved      *savefile.Type
	plan       *plan.Plan
	conversion conversion
	// needsWork is true if there is work to do even for a value that is all zero.
	needsWork bool

	fields  []boundField  // of a struct, as the file orders them
	kept    []*plan.Field // those that the file lacks, which take the new world's values
	standIn *plan.StandIn
	inner   *binding // of the stand-in, or of an array's elements
	elem    *binding // of what a reference leads to; found on first use, as types may refer to each other

	batch run // of new values
	used  int
}

type conversion uint8

const (
	mismatch conversion = iota // only a zero value fits
	keep                       // the new world's value stays
	number
	sameFloat // numbers of 64 bits that are as they were, as most are
	sameInt
	text
	structure
	array
	reference
	inInterface
	intoInterface // what was a plain field is now an interface
	function
	viaStandIn
)

// A boundField is a saved field, and either the field that it loads into or the change that drops it.
type boundField struct {
	field   *plan.Field
	binding *binding
	dropped *Change
}

type bindingKey struct {
	saved *savefile.Type
	plan  *plan.Plan
}

func (l *loader) bind(saved *savefile.Type, p *plan.Plan) *binding {
	key := bindingKey{saved, p}
	if b := l.bindings[key]; b != nil {
		return b
	}
	b := &binding{saved: saved, plan: p}
	l.bindings[key] = b
	if l.spend(2+len(saved.Fields)+len(p.Fields), 128) {
		l.decide(b)
	}
	return b
}

func (l *loader) bindStandIn(saved *savefile.Type, p *plan.Plan, standIn *plan.StandIn) binding {
	if saved.Kind != savefile.KindOf(standIn.Plan) {
		return binding{saved: saved, plan: p}
	}
	// A stand-in is a format of steady's own, so it has no changes to report.
	changes, untaggedRenames := len(l.changes), len(l.untaggedRenames)
	inner := l.bind(saved, standIn.Plan)
	if len(l.changes) > changes || len(l.untaggedRenames) > untaggedRenames || slices.ContainsFunc(inner.fields, func(f boundField) bool { return f.field == nil }) {
		l.changes, l.untaggedRenames = l.changes[:changes], l.untaggedRenames[:untaggedRenames]
		return binding{saved: saved, plan: p}
	}
	return binding{saved: saved, plan: p, conversion: viaStandIn, needsWork: true, standIn: standIn, inner: inner}
}

func isNumber(k savefile.Kind) bool { return k >= savefile.Int && k <= savefile.Complex }

func (l *loader) decide(b *binding) {
	saved, p := b.saved.Kind, b.plan
	now := savefile.KindOf(p)
	switch {
	case p.IsLeftAlone():
		b.conversion, b.needsWork = keep, true
	case p.StandIn != nil:
		*b = l.bindStandIn(b.saved, p, p.StandIn)
	case saved == savefile.Nothing:
		b.conversion, b.needsWork = keep, now != savefile.Nothing
	case saved == now && now == savefile.Float64:
		b.conversion = sameFloat
	case saved == now && now == savefile.Int && p.Size == 8:
		b.conversion = sameInt
	case isNumber(saved) && isNumber(now), saved == savefile.Bool && now == saved:
		b.conversion = number
	case saved != now && now == savefile.Interface && saved != savefile.Unsafe:
		b.conversion = intoInterface
	case saved != now:
	case now == savefile.Struct:
		b.conversion = structure
		l.bindFields(b)
	case now == savefile.Array:
		b.conversion, b.inner = array, l.bind(b.saved.Elem, p.Elem)
		b.needsWork = b.inner.needsWork || b.saved.Len < p.Type.Len()
	case now == savefile.String:
		b.conversion = text
	case now == savefile.Interface, now == savefile.Unsafe:
		b.conversion = inInterface
	case now == savefile.Function:
		b.conversion = function
	default:
		b.conversion = reference
	}
}

func (l *loader) elemOf(b *binding) *binding {
	if b.elem == nil {
		b.elem = l.bind(b.saved.Elem, b.plan.Elem)
	}
	return b.elem
}

// shortName returns a type's name with no package.
func shortName(p *plan.Plan) string {
	if p.Type.Name() == "" {
		return "struct"
	}
	return plan.Bare(plan.NameOf(p.Type))
}

func (l *loader) bindFields(b *binding) {
	p, owner := b.plan, shortName(b.plan)
	b.fields = make([]boundField, len(b.saved.Fields))
	taken := map[*plan.Field]bool{}
	inFile := func(name string) int {
		return slices.IndexFunc(b.saved.Fields, func(s savefile.Field) bool { return s.Name == name })
	}
	// A renamed field goes first, as its old name may be in use again. If the file has its own name, it takes no other.
	for _, renamed := range []bool{true, false} {
		for i, saved := range b.saved.Fields {
			f := findField(p, saved.Name, renamed)
			if f != nil && (!renamed || inFile(f.Name) < 0) && b.fields[i].field == nil && !taken[f] && f.IsSaved() && (saved.Shared || !f.Shared) {
				taken[f], b.fields[i].field = true, f
			}
		}
	}
	var added []*plan.Field
	for i := range p.Fields {
		f := &p.Fields[i]
		if !taken[f] && f.Name != "_" {
			b.kept = append(b.kept, f)
		}
		if own := inFile(f.Name); !taken[f] && f.IsSaved() && (own < 0 || b.fields[own].field != nil) {
			added = append(added, f)
			l.change(&Change{Kind: Added, Field: owner + "." + f.Name, Now: plan.NameOf(f.Plan.Type), added: f})
		}
	}
	b.needsWork = b.kept != nil || p.Loaded != nil
	for i, saved := range b.saved.Fields {
		bound := &b.fields[i]
		if bound.field == nil {
			bound.dropped = &Change{Kind: Removed, Field: owner + "." + saved.Name, Was: saved.Type.Name, loader: l, owner: p, saved: saved}
			l.change(bound.dropped)
			l.checkUntaggedRename(p, saved, added)
			b.needsWork = true
			continue
		}
		l.bindField(bound, saved, owner)
		b.needsWork = b.needsWork || bound.binding.needsWork
	}
}

// findField returns the field that has a name or, if renamed, had it.
func findField(p *plan.Plan, name string, renamed bool) *plan.Field {
	for i := range p.Fields {
		if f := &p.Fields[i]; f.Name != "_" && (!renamed && f.Name == name || renamed && slices.Contains(f.Was, name)) {
			return f
		}
	}
	return nil
}

func (l *loader) bindField(bound *boundField, saved savefile.Field, owner string) {
	f := bound.field
	if f.StandIn != nil {
		bound.binding = new(l.bindStandIn(saved.Type, f.Plan, f.StandIn))
		return
	}
	bound.binding = l.bind(saved.Type, f.Plan)
	if f.Name != saved.Name {
		l.change(&Change{Kind: Renamed, Field: owner + "." + f.Name, Was: saved.Name, Now: f.Name})
	}
	if now := plan.NameOf(f.Plan.Type); now != saved.Type.Name && f.Plan.Type.Name()+f.Plan.Kind.String() != "struct" {
		l.change(&Change{Kind: Retyped, Field: owner + "." + f.Name, Was: saved.Type.Name, Now: now})
	}
}

// sameType reports whether a saved type has the name of a type, or else the fields of a renamed struct.
func sameType(saved *savefile.Type, p *plan.Plan) bool {
	if plan.Bare(saved.Name) == plan.Bare(plan.NameOf(p.Type)) {
		return true
	}
	for i := 0; i < 4 && saved.Kind == savefile.KindOf(p) && saved.Elem != nil; i++ {
		saved, p = saved.Elem, p.Elem
	}
	return saved.Kind == savefile.Struct && p.Kind == reflect.Struct && len(saved.Fields) > 0 && fieldsInCommon(saved, p) == len(saved.Fields)
}

func fieldsInCommon(saved *savefile.Type, p *plan.Plan) (count int) {
	for _, f := range saved.Fields {
		if p.Field(f.Name) != nil {
			count++
		}
	}
	return count
}
