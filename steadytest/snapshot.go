package steadytest

import (
	"fmt"
	"slices"

	"github.com/steady-go/steady/internal/fields"
)

const maxLeaves = 200_000

// A snapshot is a game's state, as package state sees it: a list of plain values.
type snapshot []leaf

type (
	leaf = fields.Field
	path = fields.Path
)

// take leaves out channels, in which a game's frames may queue sounds and the like.
func take(state any, tolerance float64) (snapshot, error) {
	leaves := fields.List(state, fields.Options{Limit: maxLeaves, Tolerance: tolerance, NoChannels: true})
	if len(leaves) > maxLeaves {
		return nil, fmt.Errorf("steadytest: the state has over %d values, at %.200s; set Observe to pick out the game's own", maxLeaves, leaves[maxLeaves].Path)
	}
	return leaves, nil
}

// find returns the leaf at a path, or an absent one.
func (s snapshot) find(p *path) leaf {
	if i := slices.IndexFunc(s, func(l leaf) bool { return l.Path.Key == p.Key }); i >= 0 {
		return s[i]
	}
	return leaf{Path: p}
}

// differences returns the first few paths at which two snapshots differ. It
// stops where their structures differ, as the leaves after that do not pair up.
func (s snapshot) differences(other snapshot, tolerance float64) (paths []*path) {
	for i := range min(len(s), len(other)) {
		paired := s[i].Path.Key == other[i].Path.Key
		if paired && s[i].Near(other[i], tolerance) {
			continue
		}
		if !paired && other.find(s[i].Path).Kind != fields.Absent {
			return append(paths, other[i].Path)
		}
		paths = append(paths, s[i].Path)
		if !paired || s[i].IsShape() || len(paths) == 16 {
			break
		}
	}
	return paths
}
