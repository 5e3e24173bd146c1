package saving

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// maxAliases is how many shared fields that hold one object are remembered.
const maxAliases = 8

// paths numbers the paths to shared data, from 1.
type paths struct {
	numbers      map[savefile.Path]int
	ofNode       map[int]int
	sharedFields map[plan.Object][]plan.Place
}

func (s *saver) addSteps(path int, steps []string, alias int) int {
	for i, step := range steps {
		if len(step) > savefile.MaxName {
			s.err = fmt.Errorf("state: the world cannot be saved: it points to shared data under a key of %d bytes; the limit is %d", len(step), savefile.MaxName)
		}
		next := savefile.Path{Parent: path, Step: step}
		if i == len(steps)-1 {
			next.Alias = alias
		}
		path = s.paths.numbers[next]
		if path == 0 {
			s.header.Paths = append(s.header.Paths, next)
			path = len(s.header.Paths)
			s.paths.numbers[next] = path
		}
	}
	return path
}

// pathTo returns the path of a node of the shared data.
func (s *saver) pathTo(location plan.SharedLocation) int {
	if s.paths.numbers == nil {
		s.paths = paths{map[savefile.Path]int{}, map[int]int{}, map[plan.Object][]plan.Place{}}
		for _, a := range s.sharing.SharedFields {
			if places := s.paths.sharedFields[a.Object]; len(places) < maxAliases {
				s.paths.sharedFields[a.Object] = append(places, a.Place)
			}
		}
	}
	t := location.Tour()
	var way []int // back to a node whose path is known
	for node := location.Node; node >= 0 && s.paths.ofNode[node] == 0; node = int(t.Nodes[node].From.Node) {
		way = append(way, node)
	}
	for i := len(way) - 1; i >= 0; i-- {
		if n := &t.Nodes[way[i]]; n.From == plan.Start {
			s.paths.ofNode[way[i]] = s.pathToSharedField(n.Object)
		} else {
			s.paths.ofNode[way[i]] = s.addSteps(s.paths.ofNode[int(n.From.Node)], t.Steps(n.From), 0)
		}
	}
	return s.paths.ofNode[location.Node]
}

func (s *saver) pathToSharedField(o plan.Object) (path int) {
	places := s.paths.sharedFields[o]
	for i := len(places) - 1; i >= 0; i-- {
		steps, _ := s.sharing.Tour.Path(places[i], savefile.MaxNames)
		path = s.addSteps(0, steps, path)
	}
	return path
}

func (s *saver) sharedReference(to target, t *savedType) {
	location, _ := s.sharing.Find(to.found())
	if s.atStart != nil && s.err == nil && !s.atStart.Had(location) {
		s.err = fmt.Errorf("state: the world cannot be saved: it points to %s, which was added to the shared data after the start, "+
			"so another process would not have it; load all shared data before the game starts", s.sharing.Name(location))
	}
	steps, first := location.Steps(), 0
	if last := len(steps) - 1; t.Kind == savefile.Slice && last >= 0 { // the path is that of the slice or the array
		first, _ = strconv.Atoi(strings.Trim(steps[last], "[]"))
		steps = steps[:last]
	}
	s.number(savefile.RefShared)
	s.number(s.addSteps(s.pathTo(location), steps, 0) - 1)
	if t.Kind == savefile.Slice {
		s.number(first)
		s.number(to.length)
		whole := location.Tour().Nodes[location.Node].Object == plan.Object{Address: to.Address, Plan: to.Plan, Count: to.length}
		s.number(map[bool]int{true: 1}[whole])
	}
}
