package fields

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/steady-go/steady/internal/plan"
)

// A Kind says what a Field holds.
type Kind uint8

// The kinds. They are part of every stored hash, so their numbers stay.
const (
	Absent Kind = iota
	Int
	Uint
	Float32
	Float64
	Bool
	String
	Length // of a slice, a map or a channel
	Note   // about structure: nil, a dynamic type, a map's key, an object met before
	Digest // a hash of what could not be put in order
)

// A Field is one plain value of a world.
type Field struct {
	Path *Path // nil in a hash
	Kind Kind
	Bits uint64 // of the number; a float32 is widened, and all NaNs are one
	Text string

	packed *packed // the values that a digest stands for, in a list for Diff
}

// Same reports whether two fields hold the same bits.
func (f Field) Same(other Field) bool {
	return f.Kind == other.Kind && f.Bits == other.Bits && (f.Text == other.Text || f.Kind == Note && f.Bits != 0)
}

// Near reports whether two fields are the same, or are numbers within a
// tolerance: a fraction of the larger or of 1. A digest cannot be compared so,
// and counts only with no tolerance.
func (f Field) Near(other Field, tolerance float64) bool {
	a, b := f.Number(), other.Number()
	switch {
	case f.Same(other):
		return true
	case f.Kind != other.Kind || f.IsShape() || !f.IsNumber():
		return f.Kind == Digest && other.Kind == Digest && tolerance > 0
	case tolerance == 0:
		return f.Kind >= Float32 && a == b // 0 and −0
	}
	return !math.IsInf(a-b, 0) && math.Abs(a-b) <= tolerance*max(1, math.Abs(a), math.Abs(b))
}

func (f Field) compare(other Field) int {
	return cmp.Or(cmp.Compare(f.Kind, other.Kind), cmp.Compare(f.Number(), other.Number()),
		cmp.Compare(f.Bits, other.Bits), cmp.Compare(f.Text, other.Text))
}

// IsNumber reports whether Number is the field's value.
func (f Field) IsNumber() bool { return f.Kind >= Int && f.Kind <= Float64 || f.Kind == Length }

// IsShape reports whether the field describes structure. Where two of those
// differ, the fields after them no longer pair up.
func (f Field) IsShape() bool { return f.Kind == Length || f.Kind == Note }

// Number returns the field's value, or 0 if it is not a number.
func (f Field) Number() float64 {
	switch f.Kind {
	case Int:
		return float64(int64(f.Bits))
	case Uint, Length:
		return float64(f.Bits)
	case Float32, Float64:
		return math.Float64frombits(f.Bits)
	default:
		return 0
	}
}

// String returns the value, with all of its digits.
func (f Field) String() string {
	switch f.Kind {
	case Absent:
		return "absent"
	case Int:
		return strconv.FormatInt(int64(f.Bits), 10)
	case Uint, Length:
		return strconv.FormatUint(f.Bits, 10)
	case Float32:
		return strconv.FormatFloat(f.Number(), 'g', -1, 32)
	case Float64:
		return strconv.FormatFloat(f.Number(), 'g', -1, 64)
	case Bool:
		return strconv.FormatBool(f.Bits != 0)
	case String:
		return strconv.Quote(f.Text)
	case Digest:
		return fmt.Sprintf("hash %016x", f.Bits)
	default:
		return f.Text
	}
}

// A Path leads to a field. It is a linked list, so that a long chain of pointers
// takes linear memory.
type Path struct {
	Key    uint64 // a hash of the whole path
	parent *Path
	start  *Path // the path of its first shownSteps steps, if it has more
	step   string
	depth  int
}

// shownSteps is how many steps at each end of a long path are printed.
const shownSteps = 16

// to returns the path one step further. A nil path stays nil.
func (p *Path) to(step string) *Path {
	if p == nil {
		return nil
	}
	next := &Path{Key: plan.MixText(p.Key, step), parent: p, start: p.start, step: step, depth: p.depth + 1}
	if p.depth == shownSteps {
		next.start = p
	}
	return next
}

// behind returns the path of what a pointer leads to. It prints alike and has its own
// key, as that may be a pointer too.
func (p *Path) behind() *Path {
	if p == nil {
		return nil
	}
	twin := *p
	twin.Key = plan.Mix(p.Key, 0)
	return &twin
}

func (p *Path) field(name string) *Path {
	if p == nil {
		return nil
	}
	return p.to("." + name)
}

func (p *Path) index(i int) *Path {
	if p == nil {
		return nil
	}
	return p.to("[" + strconv.Itoa(i) + "]")
}

// String returns the path as Go would write it, such as "Enemies[3].Pos.X".
func (p *Path) String() string {
	var steps []string
	for ; p != nil; p = p.parent {
		if len(steps) == shownSteps && p.depth > shownSteps {
			steps = append(steps, fmt.Sprintf(" (%d more steps) ", p.depth-shownSteps))
			p = p.start
		}
		steps = append(steps, p.step)
	}
	slices.Reverse(steps)
	return cmp.Or(strings.TrimLeft(strings.Join(steps, ""), ". "), "the state")
}
