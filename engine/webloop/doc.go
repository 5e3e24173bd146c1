// Package webloop runs a steady loop in a browser, for GOOS=js and GOARCH=wasm.
//
// Frames come from requestAnimationFrame and are measured by its timestamp. DOM
// events keep their own timestamps, so a press lands on the same tick at any
// frame rate. The time for which a tab is hidden is left out of game time. See
// package engine for what all adapters do.
//
// # Default actions
//
// The browser's default action for a bound key is prevented, unless the key is typed
// into a form or with Ctrl, Alt or Meta. Over the target, a bound right button opens no
// menu, a bound wheel does not scroll, and a bound "Touch1" neither scrolls nor clicks.
//
// macOS sends no release for a key that is let go while Cmd is held, so letting go of
// Cmd releases every key but the modifiers.
package webloop
