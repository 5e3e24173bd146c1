package actions

import (
	"encoding/binary"
	"math"
)

// AppendSteps appends numbered steps in the form that package replayfile describes.
func AppendSteps(data []byte, steps []Step[int]) []byte {
	data = append(data, byte(len(steps)))
	for _, step := range steps {
		data = binary.AppendUvarint(data, uint64(step.Action)<<2|uint64(step.Kind))
		if step.Kind == Change {
			data = appendValue(appendValue(data, step.Axis), step.Moved)
		}
	}
	return data
}

// Most values are whole numbers of 256ths, and are stored as twice that. 1 means that a
// float follows.
const parts, isFloat = 256, 1

func appendValue(data []byte, value float64) []byte {
	if n := float64(value * parts); n == math.Trunc(n) && math.Abs(n) < 1<<52 {
		return binary.AppendVarint(data, 2*int64(n))
	}
	return binary.LittleEndian.AppendUint64(binary.AppendVarint(data, isFloat), math.Float64bits(value))
}

func readValue(data []byte) (value float64, rest []byte, ok bool) {
	n, size := binary.Varint(data)
	switch {
	case size <= 0 || n == isFloat && len(data) < size+8:
		return 0, nil, false
	case n == isFloat:
		value = math.Float64frombits(binary.LittleEndian.Uint64(data[size:]))
		return value, data[size+8:], !math.IsNaN(value)
	}
	return float64(n/2) / parts, data[size:], true
}

// ReadSteps appends to steps what AppendSteps stored, given the game's number of actions.
func ReadSteps(steps []Step[int], data []byte, actions int) (_ []Step[int], rest []byte, ok bool) {
	if len(data) == 0 || data[0] > MaxSteps {
		return nil, nil, false
	}
	count, data := data[0], data[1:]
	for range count {
		code, size := binary.Uvarint(data)
		step := Step[int]{Action: int(code >> 2), Kind: StepKind(code & 3)}
		if size <= 0 || code>>2 >= uint64(actions) || step.Kind > Change {
			return nil, nil, false
		}
		data = data[size:]
		if step.Kind == Change {
			var hasAxis, hasMoved bool
			step.Axis, data, hasAxis = readValue(data)
			step.Moved, data, hasMoved = readValue(data)
			if !hasAxis || !hasMoved {
				return nil, nil, false
			}
		}
		steps = append(steps, step)
	}
	return steps, data, true
}
