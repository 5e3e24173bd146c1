package replay

import (
	"math"

	"github.com/steady-go/steady/internal/plan"
)

// A Hasher hashes a game's state to 64 bits, with the same result on every processor
// and in every release. The order of the values matters. The zero value is ready. It
// detects accidental differences, and is not cryptographic.
type Hasher struct {
	sum uint64 `state:""` // a world may hold a running hash
}

// Int adds integers.
func (h *Hasher) Int(values ...int64) {
	for _, v := range values {
		h.sum = plan.Mix(h.sum, uint64(v))
	}
}

// Float adds the bits of numbers. All NaNs count as one, because their bits
// differ between processors.
func (h *Hasher) Float(values ...float64) {
	for _, v := range values {
		if math.IsNaN(v) {
			h.Int(-1)
		} else {
			h.Int(int64(math.Float64bits(v)))
		}
	}
}

// Bool adds booleans.
func (h *Hasher) Bool(values ...bool) {
	for _, v := range values {
		if v {
			h.Int(1)
		} else {
			h.Int(0)
		}
	}
}

// Text adds a string.
func (h *Hasher) Text(s string) {
	h.Int(int64(len(s)))
	for i := range len(s) {
		h.Int(int64(s[i]))
	}
}

// Sum returns the hash of all that has been added.
func (h *Hasher) Sum() uint64 { return h.sum }
