package saving

import (
	"reflect"
	"slices"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A savedType is a type as the file has it, with the plan by which its values are read.
type savedType struct {
	*savefile.Type
	plan      *plan.Plan
	standIn   *plan.StandIn
	inner     *savedType // of the stand-in
	elem, key *savedType
	fields    []savedField
}

type savedField struct {
	*plan.Field
	typ    *savedType
	offset uintptr
	clip   bool
	wide   bool // it is a number of 64 bits, as most are
}

func (s *saver) typeOf(p *plan.Plan) *savedType {
	if t := s.types[p]; t != nil {
		return t
	}
	t := &savedType{Type: &savefile.Type{Name: plan.NameOf(p.Type), Number: len(s.header.Types)}, plan: p}
	s.types[p], s.header.Types = t, append(s.header.Types, t.Type)
	if p.StandIn != nil {
		t.standIn, t.inner = p.StandIn, &savedType{Type: t.Type, plan: p.StandIn.Plan}
		s.describe(t.inner)
	} else {
		s.describe(t)
	}
	return t
}

func (s *saver) describe(t *savedType) {
	p := t.plan
	t.Kind = savefile.KindOf(p)
	switch t.Kind {
	case savefile.Struct:
		for i := range p.Fields {
			if f := &p.Fields[i]; f.IsSaved() {
				field := savedField{f, s.typeOfField(f), f.Offset, isClipped(&f.Tags), f.Plan.Size == 8 && f.Plan.Kind <= reflect.Float64}
				t.fields, t.Fields = append(t.fields, field), append(t.Fields, savefile.Field{Name: f.Name, Type: field.typ.Type, Shared: f.Shared})
			}
		}
	case savefile.Map:
		t.key = s.typeOf(p.Key)
		t.Key = t.key.Type
		fallthrough
	case savefile.Pointer, savefile.Slice, savefile.Channel, savefile.Array:
		t.elem = s.typeOf(p.Elem)
		t.Elem = t.elem.Type
		if p.Kind == reflect.Array {
			t.Len = min(p.Type.Len(), savefile.MaxSize)
		}
	default:
	}
}

func (s *saver) typeOfField(f *plan.Field) *savedType {
	if f.StandIn == nil {
		return s.typeOf(f.Plan)
	}
	inner := s.typeOf(f.StandIn.Plan)
	return &savedType{Type: inner.Type, plan: f.Plan, standIn: f.StandIn, inner: inner}
}

// concreteTypeNumber returns the number of a type that an interface holds.
func (s *saver) concreteTypeNumber(p *plan.Plan) int {
	number, known := s.concreteTypes[p]
	if known {
		return number
	}
	d := savefile.ConcreteType{Type: s.typeOf(p).Type, ShapeHash: plan.ShapeHash(p.Type)}
	if declared := plan.Declared(p.Type); declared != nil {
		namesakes := 0
		for _, other := range plan.TypesWithShape(d.ShapeHash) {
			switch name := plan.NameOf(other); {
			case other == p.Type:
				d.Place = namesakes
			case name == d.Type.Name:
				d.Package = declared.PkgPath()
				if plan.Declared(other).PkgPath() == d.Package {
					namesakes++
				}
			case plan.Declared(other).PkgPath() == declared.PkgPath() && !plan.IsStandard(declared):
				d.SameShape = append(d.SameShape, name)
			}
		}
		slices.Sort(d.SameShape)
	}
	s.concreteTypes[p], s.header.ConcreteTypes = len(s.header.ConcreteTypes), append(s.header.ConcreteTypes, d)
	return s.concreteTypes[p]
}
