package fields

import (
	"reflect"
	"sync"
)

// A typeInfo is what a walk needs to know about a type. Working it out for each
// value would take most of the time.
type typeInfo struct {
	skipped bool // it is no game state, or points to none
	flat    bool // it refers to nothing, so it cannot lead to a cycle
	members []member
}

// A member is a struct's field that is compared.
type member struct {
	index     int
	step      string
	retyped   reflect.Type // if it is to be read as another type
	unordered bool
	info      *typeInfo
}

var typeInfos sync.Map // by reflect.Type

func infoOf(t reflect.Type) *typeInfo {
	known, _ := typeInfos.Load(t)
	if info, ok := known.(*typeInfo); ok {
		return info
	}
	info := &typeInfo{flat: true}
	info.skipped = Ignored(t) || t.Kind() == reflect.Pointer && (IsHandle(t.Elem()) || IsC(t.Elem()))
	for inner := range within(t) {
		switch inner.Kind() {
		case reflect.Pointer, reflect.UnsafePointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Chan:
			info.flat = false
		default:
		}
	}
	if t.Kind() == reflect.Struct {
		info.members = membersOf(t)
	}
	typeInfos.Store(t, info)
	return info
}

func membersOf(t reflect.Type) (members []member) {
	for f := range t.Fields() {
		if Skipped(f) || f.Tag.Get("state") == "nohash" || f.Tag.Get("steadytest") == "-" {
			continue
		}
		typ := TypeOf(t, f)
		m := member{index: f.Index[0], step: "." + f.Name, info: infoOf(typ)}
		m.unordered = f.Tag.Get("state") == "unordered" && (typ.Kind() == reflect.Slice || typ.Kind() == reflect.Array)
		if typ != f.Type {
			m.retyped = typ
		}
		members = append(members, m)
	}
	return members
}
