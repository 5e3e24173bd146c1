// Package samebits holds the test that the library gives the same bits on every
// processor. scripts/samebits runs it on five.
package samebits
