package interp

import "fmt"

// Blend sets each dst[i] to prev[i] + (next[i]−prev[i])·t. It uses AVX2 if available,
// and gives the same bits without it. dst may be prev or next, but must not overlap
// them otherwise. Blend panics if the three lengths differ.
func Blend(dst, prev, next []float32, t float32) {
	if len(prev) != len(dst) || len(next) != len(dst) {
		panic(fmt.Sprintf("interp: Blend needs slices of one length, but dst has %d, prev %d and next %d",
			len(dst), len(prev), len(next)))
	}
	done := blendWide(dst, prev, next, t)
	blendPlain(dst[done:], prev[done:], next[done:], t)
}

func blendPlain(dst, prev, next []float32, t float32) {
	prev, next = prev[:len(dst)], next[:len(dst)]
	for i := range dst {
		dst[i] = prev[i] + float32((next[i]-prev[i])*t)
	}
}
