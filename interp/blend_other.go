//go:build !amd64 || purego

package interp

func blendWide(_, _, _ []float32, _ float32) int { return 0 }
