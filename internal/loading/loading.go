// Package loading builds a world from a save, for the types that the game has now.
//
// It trusts nothing in the file. Memory is only ever made, and written, by the plan of the
// Go type that it has, and a reference is set only to memory of a like type.
package loading

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A loader holds what is known of one file and one world.
type loader struct {
	file   *savefile.File
	world  plan.Object
	fresh  newWorld
	budget int64 // bytes that may still be allocated
	err    error

	blocks        []loaded // by their numbers in the file
	queue         []int32
	bindings      map[bindingKey]*binding
	concreteTypes map[resolvedKey]*concreteType
	funcs         map[resolvedKey]unsafe.Pointer
	roots         []root
	inEntry       entry // of the map whose value is being read

	// What is done once all blocks have been read, in this order.
	later       []laterRef
	standIns    []laterStandIn
	addedFields []plan.Object // added fields, with the new world's values
	maps        []*pendingContents
	channels    []*pendingContents
	hooks       []plan.Object
	unsafes     []plan.Object // where each unsafe pointer is, and the type that it points to

	changes         []*Change
	untaggedRenames []string // renames with no tag
}

// A loaded is a block's memory.
type loaded struct {
	address      unsafe.Pointer
	binding      *binding
	initial      unsafe.Pointer // what the new world has in the same place
	initialCount int32          // how many values that is
	live         int32          // the values that are within a slice's length
}

// A root is loaded in place: the world, or a global that it lists.
type root struct {
	plan.Object
	before unsafe.Pointer // a copy
}

// Load sets a new world from a file. After an error the world is as it was.
func Load(file *savefile.File, world any) ([]*Change, error) { return load(file, world, true) }

// Try returns the error that Load would, and leaves the world as it was.
func Try(file *savefile.File, world any) error {
	_, err := load(file, world, false)
	return err
}

func load(file *savefile.File, world any, keep bool) ([]*Change, error) {
	object, err := plan.World(world)
	if err != nil {
		return nil, err
	}
	l := &loader{
		file: file, world: object, budget: savefile.MaxSize + savefile.MaxSize/4, blocks: make([]loaded, len(file.Blocks)), queue: make([]int32, 0, len(file.Blocks)),
		bindings: map[bindingKey]*binding{}, concreteTypes: map[resolvedKey]*concreteType{}, funcs: map[resolvedKey]unsafe.Pointer{},
	}
	l.fresh.keys = map[unsafe.Pointer]map[string]reflect.Value{}
	if err := l.checkWorld(object); err != nil {
		return nil, err
	}
	if err := l.readNewWorld(world, object); err != nil {
		return nil, err
	}
	l.addRoot(0, object)
	l.addGlobals()
	l.finish()
	l.checkMovesBetweenStructs()
	l.checkUnsafe(world)
	if l.failure() != nil || !keep {
		for _, r := range l.roots {
			r.Plan.At(r.Address).Set(r.Plan.At(r.before))
		}
		return nil, l.err
	}
	return l.changes, nil
}

// failure returns why loading has failed. A rename with no tag comes first, as it may be the cause of the rest.
func (l *loader) failure() error {
	if len(l.untaggedRenames) > 0 {
		l.err = errors.New("state: " + strings.Join(l.untaggedRenames, "\n\t"))
	}
	return l.err
}

// checkWorld refuses the save of another game, which would otherwise load as an update that
// has replaced every field.
func (l *loader) checkWorld(world plan.Object) error {
	saved, p := l.file.Roots[0], world.Plan
	if p.StandIn != nil || saved.Kind != savefile.Struct || p.Kind != reflect.Struct || len(saved.Fields) == 0 || plan.Bare(saved.Name) == plan.Bare(plan.NameOf(p.Type)) {
		return nil
	}
	for _, f := range saved.Fields {
		if p.Field(f.Name) != nil {
			return nil
		}
	}
	if b := l.bind(saved, p); len(l.untaggedRenames) > 0 && len(b.fields) == len(l.untaggedRenames) {
		return nil // those errors are more specific
	}
	return fmt.Errorf("state: the save is of another game: its world is a %.100s, which has no field in common with %s", saved.Name, plan.NameOf(p.Type))
}

func (l *loader) addRoot(block int, o plan.Object) {
	before := o.Plan.Make(1)
	o.Plan.At(before).Set(o.Plan.At(o.Address))
	o.Plan.At(o.Address).SetZero()
	l.roots = append(l.roots, root{o, before})
	l.blocks[block] = loaded{address: o.Address, binding: l.bind(l.file.Roots[block], o.Plan), initial: before, initialCount: 1, live: 1}
	l.queue = append(l.queue, int32(block))
}

// addGlobals pairs those of the file with those that the new world lists, by type and in order.
func (l *loader) addGlobals() {
	left := map[string][]plan.Object{}
	for _, o := range l.fresh.globals {
		name := plan.Bare(plan.NameOf(o.Plan.Type))
		left[name] = append(left[name], o)
	}
	for i, saved := range l.file.Roots[1:] {
		if name := plan.Bare(saved.Name); len(left[name]) > 0 {
			l.addRoot(i+1, left[name][0])
			left[name] = left[name][1:]
		} else {
			l.change(&Change{Kind: Removed, Field: "ListState's " + saved.Name, Was: saved.Name})
		}
	}
}

// before returns where the new world's value of an address is, now that the roots are being written.
func (l *loader) before(address unsafe.Pointer) unsafe.Pointer {
	for _, r := range l.roots {
		if r.Holds(address) {
			return unsafe.Add(r.before, uintptr(address)-uintptr(r.Address))
		}
	}
	return address
}

func (l *loader) fail(at savefile.Mark, format string, arguments ...any) {
	if l.err == nil {
		l.err = fmt.Errorf("state: the saved %s %s", strings.TrimPrefix(l.file.PathAt(at), "the "), fmt.Sprintf(format, arguments...))
	}
}

// spend reports whether the memory budget allows count values of this size, and deducts them.
func (l *loader) spend(count int, size uintptr) bool {
	l.budget -= int64(min(count, 1<<30)) * int64(min(size, 1<<30))
	if l.budget < 0 {
		l.budget, l.err = 0, cmp.Or(l.err, savefile.ErrTooLarge)
	}
	return l.err == nil
}

// finish reads the blocks that have been referred to, and then does what had to wait for them.
func (l *loader) finish() {
	for i := 0; i < len(l.queue) && l.err == nil; i++ {
		l.readBlock(int(l.queue[i]))
	}
	for i := 0; i < len(l.later) && l.err == nil; i++ {
		l.pointWithin(&l.later[i])
	}
	for i := 0; i < len(l.standIns) && l.err == nil; i++ {
		l.useStandIn(l.standIns[i])
	}
	if l.err == nil {
		l.redirectAddedFields()
	}
	for i := 0; i < len(l.maps) && l.err == nil; i++ {
		l.fillMap(l.maps[i])
	}
	for i := 0; i < len(l.channels) && l.err == nil; i++ {
		l.channels[i].send()
	}
	for i := 0; i < len(l.hooks) && l.err == nil; i++ {
		l.hooks[i].Plan.Loaded(l.hooks[i].Address)
	}
	l.queue, l.later, l.standIns, l.maps, l.channels, l.hooks = nil, nil, nil, nil, nil, nil
}

func (l *loader) readBlock(number int) {
	r, b, count := l.file.Open(number), l.blocks[number], int(l.file.Blocks[number].Count)
	switch {
	case count == 1:
		l.value(&r, b.binding, b.address, b.initial)
	case count != savefile.Opaque:
		l.values(&r, b.binding, run{b.address, int(b.live)}, count, count, run{b.initial, int(b.initialCount)})
	case b.binding.saved.Kind == savefile.Map:
		l.readMap(&r, b)
	default:
		l.readChannel(&r, b)
	}
}

// checkUnsafe asks the loaded world what its unsafe pointers lead to, as only it knows their types.
func (l *loader) checkUnsafe(world any) {
	if len(l.unsafes) == 0 || l.err != nil {
		return
	}
	wrong := errors.New("state: the save has an unsafe pointer that the world's ListState method does not list with its saved type")
	defer func() {
		if recover() != nil {
			l.err = wrong
		}
	}()
	targets, listed, calls := map[unsafe.Pointer]*plan.Plan{}, map[unsafe.Pointer]bool{}, 0
	for _, pointer := range l.unsafes {
		target := *plan.Word(pointer.Address, 0)
		if other := targets[target]; target == nil || other != nil && !other.Alike(pointer.Plan) {
			panic(wrong)
		}
		targets[target] = pointer.Plan
	}
	l.unsafes = nil
	if lister, ok := world.(plan.Lister); ok {
		lister.ListState(func(pointer any) {
			v := reflect.ValueOf(pointer)
			saved := targets[v.UnsafePointer()]
			calls++
			if saved != nil && !saved.Alike(plan.Of(v.Type().Elem())) || calls > 1<<16+16*len(l.blocks) {
				panic(wrong) // before the method reads it
			}
			if saved != nil {
				listed[v.UnsafePointer()] = true
			}
		})
	}
	if len(listed) < len(targets) {
		l.err = wrong
	}
}
