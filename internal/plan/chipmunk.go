package plan

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"unsafe"
)

const chipmunkPath = "github.com/jakecoffman/cp"

// lowBits stands for Chipmunk's masks and hash values, whose size is the processor's. As
// a signed number, all ones is −1 on each.
type lowBits int

// chipmunk gives Chipmunk's types the tags that they lack. Equal spaces differ in their bodies'
// numbers, which come from a global, and in tables that go by address. A difference that
// matters shows in the bodies a step later.
func (pl planner) chipmunk(p *Plan) {
	p.LowBits = p.Type == reflect.TypeFor[lowBits]()
	if p.Type.PkgPath() != chipmunkPath {
		return
	}
	switch p.Type.Name() {
	case "Space":
		p.tag("staticShapes dynamicShapes arbiters contactBuffersHead cachedArbiters pooledArbiters", noHash)
	case "Body":
		p.tag("id arbiterList", noHash)
	case "HashSetArbiter":
		pl.contactTable(p)
	}
	for i := range p.Fields {
		if f := &p.Fields[i]; f.Plan.Kind == reflect.Uintptr || p.Type.Name() == "ShapeFilter" && f.Plan.Kind == reflect.Uint {
			f.Plan, f.NoHash = pl.plan(reflect.TypeFor[lowBits]()), f.Plan.Kind == reflect.Uintptr
		}
	}
}

// contactTable saves the table of touching shapes as a list, and inserts them again
// under their new addresses. Otherwise a loaded space would forget its contacts, and
// diverge from the saved one.
func (pl planner) contactTable(set *Plan) {
	table := set.Field("table")
	if table == nil || !hasFields(set.Type, "size entries") || table.Plan.Kind != reflect.Slice || table.Plan.Elem.Kind != reflect.Pointer {
		return
	}
	bin := table.Plan.Type.Elem().Elem()
	if !hasFields(bin, "elt hash next") {
		return
	}
	elt, _ := bin.FieldByName("elt")
	list := pl.plan(reflect.SliceOf(elt.Type))
	table.StandIn = &StandIn{
		Plan: list,
		Save: func(place unsafe.Pointer) unsafe.Pointer {
			saved := reflect.New(list.Type)
			contacts := listContacts(table.Plan.At(place))
			saved.Elem().Set(reflect.Append(reflect.MakeSlice(list.Type, 0, len(contacts)), contacts...))
			return saved.UnsafePointer()
		},
		Load: func(place, saved unsafe.Pointer) error {
			return insertContacts(set.At(unsafe.Add(place, -int(table.Offset))), list.At(saved))
		},
		Cost: func(saved unsafe.Pointer) int { return 8 * (maxSpareBins + 8*list.At(saved).Len()) },
	}
}

// maxSpareBins is how much larger than its contacts need a loaded table may be.
const maxSpareBins = 4096

func listContacts(table reflect.Value) (contacts []reflect.Value) {
	for _, bin := range table.Seq2() {
		for ; !bin.IsNil(); bin = fieldOf(bin, "next") {
			contacts = append(contacts, fieldOf(bin, "elt"))
		}
	}
	number := func(contact reflect.Value, shape string) uint64 {
		return fieldOf(fieldOf(contact, shape), "hashid").Uint()
	}
	slices.SortFunc(contacts, func(x, y reflect.Value) int {
		return cmp.Or(cmp.Compare(number(x, "a"), number(y, "a")), cmp.Compare(number(x, "b"), number(y, "b")))
	})
	return contacts
}

func insertContacts(set, contacts reflect.Value) error {
	size, table := fieldOf(set, "size").Uint(), fieldOf(set, "table")
	if size == 0 || fieldOf(set, "entries").Uint() != uint64(contacts.Len()) {
		return errors.New("is not a table of Chipmunk's contacts")
	}
	size = min(size, uint64(maxSpareBins+4*contacts.Len()))
	fieldOf(set, "size").SetUint(size)
	table.Set(reflect.MakeSlice(table.Type(), int(size), int(size)))
	for _, contact := range contacts.Seq2() {
		if contact.IsNil() {
			return errors.New("has a contact that is nil")
		}
		const coefficient = 3344921057 // as in cp.HashPair
		hash := fieldOf(contact, "a").Pointer()*coefficient ^ fieldOf(contact, "b").Pointer()*coefficient
		bin, first := reflect.New(table.Type().Elem().Elem()), table.Index(int(hash%uintptr(size)))
		fieldOf(bin, "elt").Set(contact)
		fieldOf(bin, "hash").SetUint(uint64(hash))
		fieldOf(bin, "next").Set(first)
		first.Set(bin)
	}
	return nil
}
