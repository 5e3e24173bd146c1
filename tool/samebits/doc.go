// Package samebits holds the test that the library gives the same bits on every
// processor. scripts/samebits runs it on five.
//
// One scenario uses the loop, input, every function of motion, the timers and
// interp.Blend. Built plainly, it must give the stored hashes on amd64, amd64-v3, 386,
// arm64 and wasm, as must a Flappy Snail replay. Two controls, on a*b + c and on
// math.Exp, must differ between those. The script also searches the scenario's arm64
// machine code for fused instructions.
package samebits
