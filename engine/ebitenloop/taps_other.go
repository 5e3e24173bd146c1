//go:build !js

package ebitenloop

// listen has nothing to do outside a browser.
func (*taps) listen() {}
