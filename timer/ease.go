package timer

import (
	"math"

	"github.com/steady-go/steady/internal/funcs"
	"github.com/steady-go/steady/motion"
)

// An Ease is an easing function: it maps the fraction of time elapsed to the fraction
// of the distance covered, with 0 to 0 and 1 to 1. The ones here ease in: their slow
// or oscillating part is at the start. [Out] and [InOut] make the other two forms of
// each.
type Ease func(t float64) float64

// Out returns ease reversed, so that it eases out instead of in.
func Out(ease Ease) Ease { return out(ease).at }

// InOut returns an ease that is ease in its first half and Out(ease) in its
// second.
func InOut(ease Ease) Ease { return inOut(ease).at }

// These are types with a method, and not function literals, so that a world that holds one can be saved.
type (
	out   Ease
	inOut Ease
)

func (ease out) at(t float64) float64 { return 1 - ease(1-t) }

func (ease inOut) at(t float64) float64 {
	if t < 0.5 {
		return ease(t+t) / 2
	}
	return 1 - float64(ease(2-(t+t))/2)
}

func init() {
	funcs.Plain = append(funcs.Plain, Linear, Quad, Cubic, Sine, Circ, Expo, Back, Elastic, Bounce)
	funcs.AddClosure("timer.Out", Out)
	funcs.AddClosure("timer.InOut", InOut)
}

// Linear keeps a constant speed.
func Linear(t float64) float64 { return t }

// Quad is t².
func Quad(t float64) float64 { return float64(t * t) }

// Cubic is t³.
func Cubic(t float64) float64 { return float64(t * t * t) }

// Sine is a quarter of a cosine wave.
func Sine(t float64) float64 { return 1 - motion.Sin(float64((1-t)*(math.Pi/2))) }

// Circ is a quarter of a circle.
func Circ(t float64) float64 { return 1 - math.Sqrt((1-t)*(1+t)) }

// Expo doubles ten times on the way.
func Expo(t float64) float64 {
	if t == 1 {
		return 1
	}
	return (motion.Exp(float64(10*math.Ln2*t)) - 1) / 1023
}

// Back first moves backward by a tenth of the distance.
func Back(t float64) float64 {
	const pull = 1.70154 // makes the lowest point −0.1
	return float64(t * t * (t + float64(pull*(t-1))))
}

// Elastic oscillates with growing amplitude and a period of 0.3.
func Elastic(t float64) float64 { return float64(Expo(t) * motion.Cos(float64((1-t)*(2*math.Pi/0.3)))) }

// Bounce is a dropped ball played backward. The ball keeps half of its speed at
// each of three bounces; Out(Bounce) plays it forward.
func Bounce(t float64) float64 {
	// In units of the first fall's time, the flights last 1, ½ and ¼.
	u := float64((1 - t) * 2.75)
	top, half := 0.0, 1.0
	for u > top+half && half > 0.125 {
		top, half = top+float64(1.5*half), float64(half/2)
	}
	return float64(half*half) - float64((u-top)*(u-top))
}
