// Package saving writes a world as a save. It surveys the world first, to learn which
// references lead into the same memory and what cannot be saved, and then encodes it.
package saving

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/internal/peek"
	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// A saver holds what is known of one world.
type saver struct {
	scratch
	root    plan.Object
	sharing plan.Sharing
	atStart *plan.SharedIndex
	listed  plan.Listed
	memory  peek.Memory

	// Of the survey.
	covered  map[runEnd]uintptr
	spare    []plan.Node // what lies past the lengths of slices, to survey last
	inSpare  bool
	globals  []plan.Object
	standIns map[unsafe.Pointer]unsafe.Pointer
	known    map[*plan.Plan]string // the problem, if any, of each type in an interface
	problems map[problem]*example

	// Of the file.
	header        savefile.Header
	types         map[*plan.Plan]*savedType
	concreteTypes map[*plan.Plan]int
	funcs         map[unsafe.Pointer]int
	named         map[namedFunc]uintptr
	texts         map[string]int
	paths         paths
	opaque        map[unsafe.Pointer]int
	waiting       []queued // maps
	count         int      // of blocks
	depth         int
	size          int64 // of the memory that loading takes
	sampler       *checksum.Hasher
	err           error
}

// scratch is the memory that one save leaves for the next to reuse.
type scratch struct {
	tour    plan.Tour
	regions plan.Set     // what each pointer and slice leads to
	from    []plan.Place // how each region was reached
	blockOf []int32      // of each region
	blocks  []block
	sorted  [2][]addressed
	queue   []queued
	out     []byte
}

var scratchPool sync.Pool

// Save returns a world as a file, with a note for whoever loads it. atStart, if it is not nil, is the shared
// data of a new world, and the file may refer to no other.
func Save(world any, note []byte, atStart *plan.SharedIndex) ([]byte, error) {
	root, err := plan.World(world)
	if err != nil {
		return nil, err
	}
	s, ok := scratchPool.Get().(*saver)
	if !ok {
		s = new(saver)
	}
	defer s.release()
	s.root, s.header.Note, s.sharing.Fresh, s.known = root, note, true, map[*plan.Plan]string{}
	s.atStart = atStart
	if err := s.listed.Ask(world); err != nil {
		return nil, err
	}
	for again := s.sharing.Begin(root); again; again = s.sharing.Widen() {
		s.survey()
	}
	if len(s.regions.Objects) > 4*savefile.MaxBlocks {
		return nil, savefile.ErrTooLarge
	}
	s.mergeRegions()
	if len(s.problems) > 0 {
		return nil, s.report()
	}
	s.encode()
	header := s.header.Append(nil)
	switch {
	case s.err != nil:
		return nil, s.err
	case s.isTooLarge() || len(header)+len(s.out) > savefile.MaxSize || s.header.Names() > savefile.MaxNames:
		return nil, savefile.ErrTooLarge
	}
	return savefile.Frame(header, s.out), nil
}

func (s *saver) release() {
	s.tour.Reset()
	s.regions.Reset()
	clear(s.blocks)
	clear(s.queue)
	s.from, s.blocks, s.queue, s.out = s.from[:0], s.blocks[:0], s.queue[:0], s.out[:0]
	*s = saver{scratch: s.scratch}
	scratchPool.Put(s)
}

// A problem is what is wrong with a field, in however many values.
type problem struct {
	part *plan.Part
	text string
}

type example struct {
	at    plan.Place
	count int
}

func (s *saver) refuse(at plan.Place, text string) {
	if s.inSpare { // it is saved as nil, since the game is done with it
		return
	}
	key := problem{at.Part, text}
	if s.problems[key] == nil {
		s.problems[key] = &example{at: at}
	}
	s.problems[key].count++
}

var index = regexp.MustCompile(`\[\d+\]`)

func (s *saver) report() error {
	type line struct {
		name, text string
		count      int
	}
	lines := map[string]*line{} // the elements of a short array are parts of their own, and one line
	for key, e := range s.problems {
		name := s.tour.Name(e.at)
		kind := index.ReplaceAllString(name, "[]") + key.text
		if lines[kind] == nil {
			lines[kind] = &line{name: name, text: key.text}
		}
		lines[kind].name, lines[kind].count = min(lines[kind].name, name), lines[kind].count+e.count
	}
	var all []string
	for _, kind := range slices.Sorted(maps.Keys(lines)) {
		l := lines[kind]
		if l.count > 1 {
			l.name += fmt.Sprintf(" (and %d more like it)", l.count-1)
		}
		all = append(all, l.name+" "+l.text)
	}
	if len(all) == 1 {
		return errors.New("state: the world cannot be saved: " + all[0])
	}
	return errors.New("state: the world cannot be saved:\n\t" + strings.Join(all, "\n\t"))
}
