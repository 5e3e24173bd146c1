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
//
// A guest whose world differs from the host's is sent the host's world and plays on, and both get a
// [Desynced] event. A match has up to 8 players and 64 spectators, over round trips of up to 2 s, and a
// world that is sent may take up to 64 MB.
//
// # Security
//
// Packets are encrypted and authenticated, so a stranger cannot read a match, inject input, take an occupied
// seat or end the match. [Config.Secret] decides who may join. Without one, anyone who can reach the host
// may take a free seat or watch, and someone on the network path can intercept a new connection. Make it
// long and random, as someone who poses as the host can test guesses offline.
//
// A Secret does not stop someone on the path from blocking a connection, or a player from cheating. Every
// machine holds the whole world, and a player can send any input, such as an axis of a million, so clamp
// what matters. The host is trusted, and sees the others' input before it gives its own.
package netplay
