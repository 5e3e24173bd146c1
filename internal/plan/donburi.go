package plan

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/steady-go/steady/internal/peek"
)

const donburiPath = "github.com/yohamta/donburi"

// componentTypes is donburi's own list, of which the first has the number 1. In a program
// without donburi it is an unused variable.
//
//go:linkname componentTypes github.com/yohamta/donburi.globalComponentTypes
var componentTypes []peek.Interface

// A component is a *donburi.ComponentType.
type component interface {
	Name() string
	Typ() reflect.Type
}

func componentAt(i int) component {
	// The list's interface type is not ours, so go through the empty one.
	words := *(*interface{ Name() string })(unsafe.Pointer(&componentTypes[i]))
	c, _ := any(words).(component)
	return c
}

// loadedWorlds counts down, so that a loaded world shares its number with no other. Queries
// keep what they have found by that number.
var loadedWorlds atomic.Int32

// donburi teaches steady the types of donburi: its components lie behind unsafe pointers, and
// their types are globals that are numbered in the order of their declarations.
func (pl planner) donburi(p *Plan) {
	switch t := p.Type; {
	case is(t, donburiPath, "world") && hasFields(t, "id"):
		p.tag("id", noHash)
		p.Loaded = func(world unsafe.Pointer) { fieldOf(p.At(world), "id").SetInt(int64(loadedWorlds.Add(-1))) }
	case is(t, donburiPath, "Query") && hasFields(t, "layoutMatches"):
		p.tag("layoutMatches", noHash)
		f := p.Field("layoutMatches")
		f.StandIn = standIn(pl, func(unsafe.Pointer) struct{} { return struct{}{} }, func(place unsafe.Pointer, _ struct{}) error {
			f.Plan.At(place).Set(reflect.MakeMap(f.Plan.Type))
			return nil
		})
	case t.Kind() == reflect.Pointer && is(t.Elem(), donburiPath, "ComponentType"):
		p.StandIn = standIn(pl, func(place unsafe.Pointer) componentName { return nameComponent(*Word(place, 0)) },
			func(place unsafe.Pointer, name componentName) error { return loadComponent(place, t, name) })
	case is(t, donburiPath+"/internal/storage", "Components") && holdsStorages(p):
		f := p.Field("storages")
		p.Hidden = func(address unsafe.Pointer, add func(Object)) { eachComponent(unsafe.Add(address, f.Offset), add) }
		f.NoHash, f.StandIn = true, standIn(pl, saveStorages, loadStorages)
		f.StandIn.Cost = costOfStorages
	}
}

// A storage is donburi's: the values of one component, for each archetype.
type storage struct{ archetypes [][]unsafe.Pointer }

func holdsStorages(p *Plan) bool {
	f := p.Field("storages")
	if f == nil || f.Plan.Kind != reflect.Slice || f.Plan.Elem.Kind != reflect.Pointer {
		return false
	}
	t := f.Plan.Type.Elem().Elem()
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type == reflect.TypeFor[[][]unsafe.Pointer]()
}

// readable yields the storages at a place, each with its component's index. If the world uses donburi's events
// it yields only their own storage, which is refused, as others then hold values that are not of their type.
func readable(place unsafe.Pointer) iter.Seq2[int, *storage] {
	return func(yield func(int, *storage) bool) {
		storages := *(*[]*storage)(place)
		storages = storages[min(1, len(storages)):min(len(componentTypes)+1, len(storages))] // numbers start at 1
		for i, s := range storages {
			if s != nil && isEventType(componentAt(i).Typ()) {
				yield(i, s)
				return
			}
		}
		for i, s := range storages {
			if s != nil && !yield(i, s) {
				return
			}
		}
	}
}

func isEventType(t reflect.Type) bool {
	return t.PkgPath() == donburiPath+"/features/events" && t.Name() == "eventTypeData"
}

func eachComponent(storages unsafe.Pointer, add func(Object)) {
	for i, s := range readable(storages) {
		p := Of(componentAt(i).Typ())
		for _, values := range s.archetypes {
			for _, value := range values {
				add(Object{value, p, 1})
			}
		}
	}
}

// A componentName finds a component's type after an update. Number tells apart those of one
// name, such as tags with none.
type componentName struct {
	Name       string
	Number, Of int
}

func componentsNamed(name string) (found []int) {
	for i := range componentTypes {
		if componentAt(i).Name() == name {
			found = append(found, i)
		}
	}
	return found
}

func nameComponent(address unsafe.Pointer) componentName {
	i := slices.IndexFunc(componentTypes, func(c peek.Interface) bool { return c.Data == address })
	if i < 0 {
		return componentName{Number: -1}
	}
	name := componentAt(i).Name()
	alike := componentsNamed(name)
	return componentName{name, slices.Index(alike, i), len(alike)}
}

func findComponent(name componentName) (int, error) {
	found := componentsNamed(name.Name)
	if name.Number < 0 || name.Number >= len(found) {
		return 0, fmt.Errorf("has the donburi component %.100q, which this program lacks; keep it, or give the renamed one its old name with SetName", name.Name)
	}
	if len(found) != name.Of {
		return 0, fmt.Errorf("has one of %d donburi components named %.100q, and this program has %d, so it may be another; give new ones a name of their own with SetName", name.Of, name.Name, len(found))
	}
	return found[name.Number], nil
}

func loadComponent(place unsafe.Pointer, t reflect.Type, name componentName) error {
	if name.Number == -1 {
		return nil
	}
	i, err := findComponent(name)
	if err != nil {
		return err
	}
	if reflect.TypeOf(componentAt(i)) != t {
		return fmt.Errorf("has the donburi component %.100q with another type", name.Name)
	}
	*Word(place, 0) = componentTypes[i].Data
	return nil
}

// A savedStorage has a typed pointer for each unsafe one.
type savedStorage struct {
	Component  componentName
	Archetypes [][]any
}

func saveStorages(place unsafe.Pointer) (saved []savedStorage) {
	for component, s := range readable(place) {
		archetypes := make([][]any, len(s.archetypes))
		for i, values := range s.archetypes {
			archetypes[i] = make([]any, len(values))
			for k, value := range values {
				archetypes[i][k] = reflect.NewAt(componentAt(component).Typ(), value).Interface()
			}
			if values == nil {
				archetypes[i] = nil
			}
		}
		saved = append(saved, savedStorage{nameComponent(componentTypes[component].Data), archetypes})
	}
	return slices.Clip(saved)
}

func costOfStorages(saved unsafe.Pointer) (bytes int) {
	for _, s := range *(*[]savedStorage)(saved) {
		for _, values := range s.Archetypes {
			if bytes += 24 + 16*len(values); bytes > 1<<30 {
				return bytes
			}
		}
	}
	return bytes + 8*len(componentTypes)
}

func loadStorages(place unsafe.Pointer, saved []savedStorage) error {
	var storages []*storage
	for _, from := range saved {
		i, err := findComponent(from.Component)
		if err != nil {
			return err
		}
		storages = append(storages, make([]*storage, max(i+2-len(storages), 0))...)
		want, s := reflect.PointerTo(componentAt(i).Typ()), &storage{make([][]unsafe.Pointer, len(from.Archetypes))}
		for k, values := range from.Archetypes {
			for _, value := range values {
				if reflect.TypeOf(value) != want {
					return fmt.Errorf("has a %T among the donburi components %.100q", value, from.Component.Name)
				}
				s.archetypes[k] = append(s.archetypes[k], reflect.ValueOf(value).UnsafePointer())
			}
		}
		storages[i+1] = s
	}
	*(*[]*storage)(place) = storages
	return nil
}
