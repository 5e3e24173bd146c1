package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/steady-go/steady/internal/saved"
)

const (
	// Magic starts every save. The high first byte and the newline detect a file that was copied as text.
	Magic   = "\x89STSAVE\n"
	version = 1

	// MaxSize bounds a file, and the memory of the world in it.
	MaxSize = 256 << 20
	// MaxBlocks bounds the objects of a world.
	MaxBlocks = 4 << 20
	// MaxDepth bounds how deep values lie within each other with no pointer, slice or map between.
	MaxDepth = 500
	// MaxNames bounds the types and their fields, the functions, and the steps to shared data.
	MaxNames = 1 << 20
	// MaxInner bounds how many of steady's closures lie within each other.
	MaxInner = 16
	// LongText is the length from which a string is stored once, however often it is used.
	LongText = 24
)

// ErrTooLarge is what a save or a load past the limits fails with.
var ErrTooLarge = fmt.Errorf("state: the world is too large: the limits are %d MB and %d million objects; tag tables and levels state:\"shared\"", MaxSize>>20, MaxBlocks>>20)

// A Kind says how a value is stored.
type Kind uint8

// The kinds. They are stored, so their numbers stay.
const (
	Nothing Kind = iota // a value that is left alone
	Bool
	Int
	Uint
	Byte
	Float32
	Float64
	Complex
	String
	Struct
	Array
	Pointer
	Slice
	Map
	Channel
	Interface
	Unsafe // stored as an interface that holds a pointer
	Function
	kinds
)

// A Type is a type as the game had it.
type Type struct {
	Kind      Kind
	Name      string
	Elem, Key *Type
	Len       int
	Fields    []Field
	Number    int // its place in the file
}

// A Field is a field of a struct.
type Field struct {
	Name   string
	Type   *Type
	Shared bool
}

// A ConcreteType is a type that some interface holds.
type ConcreteType struct {
	Type      *Type
	ShapeHash int // a hash of its fields' names, by which it is known after a rename
	// SameShape are the names of the other types of its package with the same ShapeHash. None
	// of them can be the same type after a rename.
	SameShape []string
	// If several types had this name and shape, Package is this type's import path, and
	// Place its index among such types in that package.
	Package string
	Place   int
}

// A Func is a function.
type Func struct {
	Name string
	Line int // of a function literal
	Path int // of the shared data that has it, plus one
	// One of steady's closures captures an earlier Func, whose number plus one is Inner, or some numbers.
	Inner   int
	Numbers []float64
}

// A Path leads from the world to shared data.
type Path struct {
	Parent int    // plus one
	Step   string // ".field", "[index]" or "[key]"
	// Alias is an earlier path to the same shared field's object, plus one. An update may keep
	// either, and a field that the game swaps leads elsewhere in a new world.
	Alias int
}

// A Header is all of a file but the values.
type Header struct {
	Note          []byte // the session's
	Types         []*Type
	ConcreteTypes []ConcreteType
	Funcs         []Func
	Paths         []Path
	Texts         []string
	Roots         []*Type // the world, and then each global that it lists; they are the first blocks
}

var le = binary.LittleEndian

const frameSize = len(Magic) + 2 + 4

// Frame returns a whole file.
func Frame(payload ...[]byte) []byte {
	size := 0
	for _, part := range payload {
		size += len(part)
	}
	file := append(make([]byte, 0, frameSize+size+4), Magic...)
	file = le.AppendUint32(le.AppendUint16(file, version), uint32(size))
	for _, part := range payload {
		file = append(file, part...)
	}
	return le.AppendUint32(file, crc32.ChecksumIEEE(file))
}

func damaged(why string) error {
	return fmt.Errorf("state: the save is %w: %s; use another copy", saved.ErrDamaged, why)
}

// ReadPayload reads one file and no byte more, and checks it.
func ReadPayload(r io.Reader) ([]byte, error) {
	if r == nil {
		return nil, errors.New("state: the reader is nil")
	}
	var file bytes.Buffer
	read := func(n int) error { // it trusts n only as far as the bytes come
		file.Grow(min(n, 1<<20) + bytes.MinRead)
		_, err := io.CopyN(&file, r, int64(n))
		if errors.Is(err, io.EOF) {
			return damaged(fmt.Sprintf("it is cut off after %d bytes", file.Len()))
		}
		if err != nil {
			return fmt.Errorf("state: reading the save: %w", err)
		}
		return nil
	}
	err := read(frameSize)
	start := file.Bytes()
	switch n := min(len(start), len(Magic)); {
	case err != nil && !errors.Is(err, saved.ErrDamaged):
		return nil, err
	case n == 0:
		return nil, damaged("it is empty")
	case bytes.HasPrefix(start, []byte("\x89STEADY\n")):
		return nil, errors.New("state: this is a replay and not a saved world; open it with a session's Load, or with steady replay")
	case string(start[:n]) != Magic[:n]:
		return nil, fmt.Errorf("state: this is not a saved world, or it is %w: its signature is wrong; if it is compressed, unpack it, and copy it as binary", saved.ErrDamaged)
	case err != nil:
		return nil, err
	}
	size := le.Uint32(start[len(Magic)+2:])
	switch v := le.Uint16(start[len(Magic):]); {
	case v > version:
		return nil, fmt.Errorf("state: the save is %w, %d; this steady reads up to %d, so upgrade it", saved.ErrVersion, v, version)
	case size > MaxSize:
		return nil, damaged(fmt.Sprintf("it claims %d bytes, and the limit is %d MB", size, MaxSize>>20))
	}
	if err := read(int(size) + 4); err != nil {
		return nil, err
	}
	whole := file.Bytes()[:file.Len()-4]
	if crc32.ChecksumIEEE(whole) != le.Uint32(file.Bytes()[len(whole):]) {
		return nil, damaged("its checksum is wrong")
	}
	return slices.Clip(whole[frameSize:]), nil
}

// OpaqueCost is about how many bytes an empty map or channel takes to load.
const OpaqueCost = 256

// EntryCost returns about how many bytes an entry of a map takes to load.
func EntryCost(size uintptr) uintptr { return 3*size + 8 }
