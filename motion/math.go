package motion

import (
	"math"

	"github.com/steady-go/steady/internal/portable"
)

// Exp is [math.Exp] with the same bits on every processor. It is within 2 ulp
// for every x.
func Exp(x float64) float64 { return portable.Exp(x) }

// Log is [math.Log] with the same bits on every processor. It is within 2 ulp
// for every x.
func Log(x float64) float64 { return portable.Log(x) }

// Sin is [math.Sin] with the same bits on every processor. It is within 2 ulp
// for every finite x.
func Sin(x float64) float64 {
	sin, _ := portable.Sincos(x)
	return sin
}

// Cos is [math.Cos] with the same bits on every processor. It is within 2 ulp
// for every finite x.
func Cos(x float64) float64 {
	_, cos := portable.Sincos(x)
	return cos
}

// Atan2 is [math.Atan2] with the same bits on every processor. It is within
// 4 ulp.
func Atan2(y, x float64) float64 { return portable.Atan2(y, x) }

// Pow is [math.Pow] with the same bits on every processor. It is Exp(y·Log|x|),
// so its relative error is up to about (1 + |y·Log|x||)·4e-16, and whole powers
// of whole numbers need not come out whole.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case x == 0 || x == 1 || y == 0 || y == 1 || math.IsInf(x, 0) || math.IsInf(y, 0) || x < 0 && !whole:
		return math.Pow(x, y) // a constant, or x, in each of these cases
	case x < 0 && math.Mod(y, 2) != 0:
		return -Exp(float64(y * Log(-x)))
	}
	return Exp(float64(y * Log(math.Abs(x))))
}
