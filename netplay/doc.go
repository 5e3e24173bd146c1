// Package netplay runs one game on one machine or on several.
//
// Describe the game once, as a [Game]. Its ticks must depend only on the world and the
// players' input, and give the same bits everywhere; see docs/portability.md. A [Session] runs it:
//
//   - [Play] starts one at once. It saves, loads, rewinds and records, and can be opened to guests.
//   - [Watch] shows a recorded game and seeks in it. [Game.Replay] verifies one.
//   - Package invite opens one to friends by a link. [HostOn] and [JoinOn] play on a UDP port.
//     [Host] and [Join] do so with no I/O, for any other transport.
//   - netplaytest.Check tests it.
//
// Online, every machine runs every tick. One that joins is sent the world, and from then on only
// input. A machine does not wait for the others' input: it guesses, and when a guess was wrong it
// restores a snapshot and runs those ticks again. The game needs no code for that. One machine is
// the host, which orders the input and whose clock the others follow.
package netplay
