package loading

import (
	"fmt"
	"slices"
	"strings"

	"github.com/steady-go/steady/internal/plan"
	"github.com/steady-go/steady/internal/savefile"
)

// maxUntagged is how many such fields an error names.
const maxUntagged = 20

// checkUntaggedRename refuses a save in which a field was removed while another of the
// same type was added. If that was a rename, loading would lose its values.
func (l *loader) checkUntaggedRename(p *plan.Plan, gone savefile.Field, added []*plan.Field) {
	if p.Field(gone.Name) != nil || len(l.untaggedRenames) == maxUntagged {
		return
	}
	var names []string
	for _, f := range added {
		if !f.New && f.Was == nil && sameType(gone.Type, f.Plan) {
			names = append(names, f.Name)
		} else if !f.New && hasMoved(gone, f) {
			l.refuseMove(p, gone, f.Name)
			return
		}
	}
	if names != nil {
		l.untaggedRenames = append(l.untaggedRenames, fmt.Sprintf(`the save has %s.%.100s, and the game has a new field of the same type, %s; if it was renamed tag it state:"was=%.100s", and if not state:"new"`,
			shortName(p), gone.Name, strings.Join(names, " or "), gone.Name))
	}
}

// hasMoved reports whether a field seems to have gone into a new struct or out of an old one, or from one kind
// of container to another, as when a player becomes an array of players.
func hasMoved(gone savefile.Field, added *plan.Field) bool {
	held, holds := innermostSaved(gone.Type), innermost(added.Plan)
	if held.Kind == savefile.Struct && len(held.Fields) > 0 && added.Was == nil && !added.Shared && sameType(held, holds) {
		return true
	}
	if inner := added.Plan.Field(gone.Name); inner != nil && sameType(gone.Type, inner.Plan) {
		return true
	}
	return slices.ContainsFunc(gone.Type.Fields, func(inner savefile.Field) bool { return inner.Name == added.Name && sameType(inner.Type, added.Plan) })
}

// checkMovesBetweenStructs refuses a save in which one struct has lost a field that another seems to have gained.
func (l *loader) checkMovesBetweenStructs() {
	var added []*Change
	for _, c := range l.changes {
		if c.Kind == Added && !c.added.New && !c.added.Shared {
			added = append(added, c)
		}
	}
	if len(added) == 0 || len(l.untaggedRenames) > 0 { // those may be the same fields
		return
	}
	types := typeUse{inFile: map[string]bool{}, loaded: map[*savefile.Type]bool{}}
	for _, t := range l.file.Types {
		types.inFile[plan.Bare(t.Name)] = true
	}
	for key := range l.bindings {
		types.loaded[key.saved] = true
	}
	for _, gone := range l.changes {
		if gone.owner == nil || gone.owner.Field(gone.saved.Name) != nil || len(l.untaggedRenames) == maxUntagged || !l.spend(len(added), 64) {
			continue
		}
		if i := slices.IndexFunc(added, func(c *Change) bool { return types.hasMovedBetweenStructs(gone.saved, c.added) }); i >= 0 {
			l.refuseMove(gone.owner, gone.saved, added[i].Field)
		}
	}
}

// A typeUse says which types a file has, by name, and which of them it has loaded values of.
type typeUse struct {
	inFile map[string]bool
	loaded map[*savefile.Type]bool
}

// hasMovedBetweenStructs is stricter than hasMoved, as most removed and added fields have nothing to do with each other.
func (u typeUse) hasMovedBetweenStructs(gone savefile.Field, added *plan.Field) bool {
	isSame := func(f *plan.Field) bool { return f != nil && f.Name == gone.Name && sameType(gone.Type, f.Plan) }
	held, holds := innermostSaved(gone.Type), innermost(added.Plan)
	inNewType := !u.inFile[plan.Bare(plan.NameOf(holds.Type))] && isSame(holds.Field(gone.Name))
	allAreDropped := len(held.Fields) > 0 && !u.loaded[held] && sameType(held, holds)
	return isSame(added) || inNewType || allAreDropped
}

func (l *loader) refuseMove(from *plan.Plan, gone savefile.Field, to string) {
	l.untaggedRenames = append(l.untaggedRenames, fmt.Sprintf(
		`the save has %s.%.100s, whose values may have moved to the new field %s; tag that state:"new", and move them with state.Migrate`, shortName(from), gone.Name, to))
}

// innermost returns what a type holds through pointers, slices, arrays and maps.
func innermost(p *plan.Plan) *plan.Plan {
	for i := 0; i < 4 && p.Elem != nil; i++ {
		p = p.Elem
	}
	return p
}

func innermostSaved(t *savefile.Type) *savefile.Type {
	for i := 0; i < 4 && t.Elem != nil; i++ {
		t = t.Elem
	}
	return t
}
