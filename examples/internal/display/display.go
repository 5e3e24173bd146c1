// Package display ends a program that has no screen to open a window on, with a
// message that says so. Import it for that effect.
//
// Ebitengine opens the display, and panics if it cannot, before main begins. So
// this check is in a package that imports almost nothing and is initialised first.
package display
