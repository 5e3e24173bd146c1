package main

import (
	"github.com/go-gl/gl/v2.1/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
)

// draw shows a grid with pillars on it. Old OpenGL keeps it short.
func draw(window *glfw.Window, place mgl64.Vec3, yaw, pitch float64) {
	width, height := window.GetFramebufferSize()
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.ClearColor(0.07, 0.09, 0.16, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	view := mgl64.Perspective(1.1, float64(width)/float64(max(height, 1)), 0.1, 100).
		Mul4(mgl64.HomogRotate3DX(pitch)).Mul4(mgl64.HomogRotate3DY(yaw)).
		Mul4(mgl64.Translate3D(-place.X(), -1.6, -place.Z()))
	gl.LoadMatrixd(&view[0])

	gl.Begin(gl.LINES)
	gl.Color3d(0.2, 0.4, 0.55)
	for i := -20.0; i <= 20; i++ {
		gl.Vertex3d(i, 0, -20)
		gl.Vertex3d(i, 0, 20)
		gl.Vertex3d(-20, 0, i)
		gl.Vertex3d(20, 0, i)
	}
	gl.End()

	gl.Begin(gl.QUADS)
	corners := [5][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for x := -15.5; x < 16; x += 6 {
		for z := -15.5; z < 16; z += 6 {
			for side, a := range corners[:4] {
				b, light := corners[side+1], 1-0.3*float64(side%2)
				gl.Color3d(light, 0.55*light, 0.2*light)
				gl.Vertex3d(x+a[0], 0, z+a[1])
				gl.Vertex3d(x+b[0], 0, z+b[1])
				gl.Vertex3d(x+b[0], 3, z+b[1])
				gl.Vertex3d(x+a[0], 3, z+a[1])
			}
		}
	}
	gl.End()
}
