//go:build !purego

package interp

import "golang.org/x/sys/cpu"

// blendWide blends the longest prefix that fills whole SIMD registers, and returns its
// length.
func blendWide(dst, prev, next []float32, t float32) int {
	n := len(dst) &^ 7
	if n == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	blendAVX2(&dst[0], &prev[0], &next[0], n, t)
	return n
}

// blendAVX2 blends n values, a multiple of 8.
//
//go:noescape
func blendAVX2(dst, prev, next *float32, n int, t float32)
