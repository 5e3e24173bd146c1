package compat

import (
	"github.com/jakecoffman/cp"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
)

// A Pile is balls and boxes in a pit. All of its arithmetic is Chipmunk's.
type Pile struct {
	Space  *cp.Space
	Bodies []*cp.Body
}

// NewPile returns bodies that are about to fall, in rows of ten.
func NewPile(bodies int) *Pile {
	p := &Pile{Space: cp.NewSpace()}
	p.Space.SetGravity(cp.Vector{Y: -100})
	p.Space.SetDamping(0.9)
	corners := []cp.Vector{{X: -70, Y: 5000}, {X: -70}, {X: 70}, {X: 70, Y: 5000}}
	for i := range 3 {
		p.Space.AddShape(cp.NewSegment(p.Space.StaticBody, corners[i], corners[i+1], 2)).SetFriction(1)
	}
	for i := range bodies {
		p.add(cp.Vector{X: float64(i%10*12 + i/10%3 - 55), Y: float64(i/10*12 + 10)})
	}
	return p
}

func (p *Pile) add(at cp.Vector) {
	body := p.Space.AddBody(cp.NewBody(1, 15))
	body.SetPosition(at)
	shape := cp.NewCircle(body, 5, cp.Vector{})
	if len(p.Bodies)%2 == 0 {
		shape = cp.NewBox(body, 9, 9, 0)
	}
	p.Space.AddShape(shape).SetFriction(0.6)
	p.Bodies = append(p.Bodies, body)
}

// Tick steps the space. A push takes the oldest body out, and drops a new one in.
func (p *Pile) Tick(tick steady.Tick, in *input.State[string]) {
	if in.Pressed(Push) {
		oldest := p.Bodies[0]
		oldest.EachShape(p.Space.RemoveShape)
		p.Space.RemoveBody(oldest)
		p.Bodies = p.Bodies[1:]
		p.add(cp.Vector{X: float64(tick.Index%100 - 50), Y: 200})
	}
	p.Space.Step(tick.Dt)
}

// Hash returns a hash of the bodies.
func (p *Pile) Hash() uint64 {
	var h replay.Hasher
	for _, body := range p.Bodies {
		h.Float(body.Position().X, body.Position().Y, body.Angle())
	}
	return h.Sum()
}
