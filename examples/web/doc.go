//go:build js

// Web is the least that a game on steady needs in a browser: a square that hops
// at Space and runs at the right arrow. The lab serves it under /web/.
package main
