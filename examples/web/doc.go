//go:build js

// Web is a minimal game on steady in a browser: a square that hops on Space and runs
// on the right arrow. The lab serves it under /web/.
package main
