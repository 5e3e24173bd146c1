package football

import (
	"github.com/jakecoffman/cp"

	"github.com/steady-go/steady/input"
)

// Autopilot plays a seat: it gets behind the ball, and dashes.
func (w *World) Autopilot(seat int, keys *input.Buffer[string]) {
	if w == nil || seat < 0 || seat >= len(w.Cars) {
		return
	}
	car, ball := w.Cars[seat].Place.Get(), w.Ball.Place.Get()
	toGoal := cp.Vector{X: float64(1-seat%2*2) * (HalfWidth + GoalDepth)}.Sub(ball).Normalize()
	steer := ball.Sub(toGoal.Mult(50)).Sub(car).Mult(0.03 + 0.01*float64(seat)).Clamp(1)
	keys.SetAxis(SteerX, steer.X, 0)
	keys.SetAxis(SteerY, steer.Y, 0)
	if ball.Distance(car) < 110 && ball.Sub(car).Normalize().Dot(toGoal) > 0.8 {
		keys.Press(Dash, 0)
		keys.Release(Dash, 0)
	}
}
