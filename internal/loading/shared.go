package loading

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A sharedPlace is where a path leads in the new world. Its plan is nil if nowhere.
type sharedPlace struct {
	address unsafe.Pointer
	plan    *plan.Plan
}

// maxOpens bounds the pointers to pointers that one step goes through.
const maxOpens = 16

func (l *loader) resolvePaths(root plan.Object) {
	paths := l.file.Paths
	l.fresh.shared = make([]sharedPlace, len(paths))
	chosen := map[int]int{} // the alias that a path stands for
	resolve := func() {
		for i, path := range paths {
			from := sharedPlace{root.Address, root.Plan}
			if path.Parent > 0 {
				from = l.fresh.shared[path.Parent-1]
			}
			if alias, ok := chosen[i]; ok {
				l.fresh.shared[i] = l.fresh.shared[alias]
			} else {
				l.fresh.shared[i] = l.step(from, path.Step)
			}
		}
	}
	resolve()
	if l.chooseAliases(chosen); len(chosen) > 0 {
		resolve()
	}
}

// chooseAliases decides between shared fields that held one object and now hold several: the
// game had pointed one of them elsewhere. The right one is that which no other path explains.
func (l *loader) chooseAliases(chosen map[int]int) {
	paths, grouped, isAlias := l.file.Paths, map[int]bool{}, map[int]bool{}
	for i, path := range paths {
		if path.Alias > 0 {
			grouped[i], grouped[path.Alias-1], isAlias[path.Alias-1] = true, true, true
		}
	}
	target := func(i int) unsafe.Pointer {
		if place := l.fresh.shared[i]; place.plan != nil {
			return l.fresh.tour.Target(place.address, place.plan).Address
		}
		return nil
	}
	taken := map[unsafe.Pointer]bool{nil: true}
	for i := 0; i < len(paths) && len(grouped) > 0; i++ {
		taken[target(i)] = taken[target(i)] || !grouped[i]
	}
	for i := range paths {
		var group []int
		for alias := i + 1; alias > 0 && grouped[i] && !isAlias[i] && len(group) < 16; alias = paths[alias-1].Alias {
			group = append(group, alias-1)
		}
		best := slices.IndexFunc(group, func(alias int) bool { return !taken[target(alias)] })
		if best < 0 {
			best = slices.IndexFunc(group, func(alias int) bool { return target(alias) != nil })
		}
		if best >= 0 {
			taken[target(group[best])] = true
		}
		if best > 0 {
			chosen[i] = group[best]
		}
	}
}

// copyOf returns a place with a copy of a value, which nothing else can change.
func (l *loader) copyOf(v reflect.Value, p *plan.Plan) sharedPlace {
	if !l.spend(1, p.Size) {
		return sharedPlace{}
	}
	place := sharedPlace{p.Make(1), p}
	p.At(place.address).Set(v)
	return place
}

// open returns what is behind a pointer or in an interface, or nowhere.
func (l *loader) open(place sharedPlace) sharedPlace {
	switch p := place.plan; {
	case p.Kind == reflect.Pointer && *plan.Word(place.address, 0) != nil:
		return sharedPlace{*plan.Word(place.address, 0), p.Elem}
	case p.Kind == reflect.Interface:
		if inner, value := l.fresh.tour.Open(place.address, p); inner != nil {
			return l.copyOf(inner.At(value), inner)
		}
	}
	return sharedPlace{}
}

// find opens a place until it is one that is wanted, or nowhere.
func (l *loader) find(place sharedPlace, wanted func(*plan.Plan) bool) sharedPlace {
	for i := 0; place.plan != nil && i < maxOpens; i++ {
		if wanted(place.plan) {
			return place
		}
		place = l.open(place)
	}
	return sharedPlace{}
}

func hasParts(p *plan.Plan) bool { return p.Kind != reflect.Pointer && p.Kind != reflect.Interface }

// mayEnter reports whether a file may look into a value.
func (l *loader) mayEnter(place sharedPlace) bool {
	p := place.plan
	return p != nil && !p.Handle && p.Unsavable == "" && p.StandIn == nil && l.fresh.memory.IsGo(place.address)
}

func (l *loader) step(from sharedPlace, step string) (to sharedPlace) {
	from = l.find(from, hasParts)
	if !l.mayEnter(from) {
		return to
	}
	p := from.plan
	name, isField := strings.CutPrefix(step, ".")
	if !isField {
		name = strings.TrimSuffix(strings.TrimPrefix(step, "["), "]")
	}
	switch f := p.Field(name); {
	case isField && f != nil && !f.Skip && f.StandIn == nil:
		to = sharedPlace{unsafe.Add(from.address, f.Offset), f.Plan}
	case isField:
	case p.Kind == reflect.Map:
		if value, found := l.entriesOf(from)[name]; found {
			return l.copyOf(value, p.Elem)
		}
	default:
		all := l.elementsOf(from)
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < all.count {
			to = sharedPlace{p.Elem.Index(all.first, i), p.Elem}
		}
	}
	if to.plan != nil && to.plan.IsReference() && l.world.Holds(to.address) { // which is about to be written
		return l.copyOf(to.plan.At(to.address), to.plan)
	}
	return to
}

func (l *loader) elementsOf(place sharedPlace) run {
	switch p := place.plan; p.Kind {
	case reflect.Array:
		return run{place.address, p.Type.Len()}
	case reflect.Slice:
		o := l.fresh.tour.Target(place.address, p)
		return run{o.Address, o.Count}
	default:
		return run{}
	}
}

// entriesOf returns the values of a map by the names of their keys.
func (l *loader) entriesOf(place sharedPlace) map[string]reflect.Value {
	address := *plan.Word(place.address, 0)
	entries, known := l.fresh.keys[address]
	if !known {
		entries = map[string]reflect.Value{}
		for key, value := range place.plan.At(place.address).Seq2() {
			if !plan.HasNoName(key, true) {
				entries[plan.KeyName(key, plan.NameOf)] = value
			}
		}
		l.fresh.keys[address] = entries
	}
	return entries
}

// sharedValue returns the reference at a path, if it is of a like type.
func (l *loader) sharedValue(path int, p *plan.Plan) unsafe.Pointer {
	place := l.find(l.fresh.shared[path-1], func(found *plan.Plan) bool {
		return found.Alike(p) || found.Kind == reflect.Chan && found.Type.ConvertibleTo(p.Type)
	})
	if place.plan == nil {
		return nil
	}
	return *plan.Word(place.address, 0)
}

func (l *loader) pointToShared(ref savefile.Ref, p *plan.Plan, to unsafe.Pointer, at savefile.Mark) {
	var target unsafe.Pointer
	switch place := l.fresh.shared[ref.Path-1]; p.Kind {
	case reflect.Pointer:
		target = l.find(place, p.Elem.Alike).address
	case reflect.Slice:
		place = l.find(place, hasParts)
		if !l.mayEnter(place) || place.plan.Elem == nil || !place.plan.Elem.Alike(p.Elem) {
			break
		}
		all := l.elementsOf(place)
		if ref.Cap == 1 { // it was all of them, and an update may have made more
			ref.Element, ref.Len = 0, all.count
		}
		if all.count == 0 && ref.Len == 0 {
			return
		}
		if ref.Cap = ref.Len; ref.Element+max(ref.Len, 1) <= all.count {
			target = p.Elem.Index(all.first, ref.Element)
		}
	default:
		target = l.sharedValue(ref.Path, p)
	}
	if target == nil {
		l.fail(at, `is the shared %s, and a new world has no %s there; keep it under that name, or tag a renamed field state:"was=name"`, l.file.PathName(ref.Path), plan.NameOf(p.Type))
		return
	}
	point(to, p, target, ref.Len, ref.Cap)
}
