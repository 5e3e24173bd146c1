package vec

type V struct{ X, Y float64 }

func (a V) Add(b V) V         { return V{a.X + b.X, a.Y + b.Y} }
func (a V) Sub(b V) V         { return V{a.X - b.X, a.Y - b.Y} }
func (a V) Scale(k float64) V { return V{a.X * k, a.Y * k} }

type Body struct {
	Pos, Vel                   V
	X, Y, VX, VY, Angle, Timer float64
	Speed, Friction            float64
	Cooldown, Frames, Lives    int
	Grounded, Hit              bool
}
