// Package webloop runs a steady loop in a browser, for GOOS=js and GOARCH=wasm.
//
// Frames come from requestAnimationFrame and are measured by its timestamp. DOM
// events keep their own timestamps, so a press lands on the same tick at any
// frame rate. The time for which a tab is hidden is left out of game time. See
// package engine for what all adapters do.
package webloop
