// Package replayfile reads and writes replay files, for package replay and for
// sessions. A replay that one release writes opens in every later one.
//
// # The file
//
// This is version 3; earlier versions lack what is marked v2 or v3. Fixed-size numbers
// are little-endian, a varint is unsigned as in encoding/binary, and a float is the 8
// bytes of an IEEE double.
//
//	file  = 89 'S' 'T' 'E' 'A' 'D' 'Y' 0A, version (2 bytes), block…
//	block = length (2), the length's bits inverted (2), payload, checksum (4)
//
// A checksum is the IEEE CRC-32 of the file's first ten bytes and all payloads so far,
// so a missing or misplaced block is detected. A file with no end code was cut off, and
// plays to its last whole block. Zeros from the start of a block or of a 512-byte
// sector to the end of the file, as a power cut leaves, count as a cut.
//
// # The header
//
// The first payload is a JSON object:
//
//	always      tick_rate, seed, hash_every, and actions, a list of names
//	if set      meta, frame_rate, max_delta_ns, max_ticks, smooth, refresh_rate, no_spin
//	v2          the recorder's processor, go, arithmetic (its fingerprint) and portable
//	v2, if set  players, fields_every
//	v3          hash
//
// "hash" is "checksum 1" if the hashes are steady's own, of the whole world. Without it
// they are the game's own or, in earlier versions, state.Hash as it then was. A
// session's replay has the game's Version in "meta", as "version".
//
// With a actions, action n of player p is numbered p·a + n. In version 1 there is one
// player, who is always present.
//
// # Codes
//
// Later payloads are codes. A code is a varint whose low two bits are its kind, and
// whose other bits are its argument n. Only what cannot be predicted is stored: an
// action stays as it is, and a tick follows the last at the same rate.
//
//	kind  n    since  meaning
//	0     any         n ticks pass.
//	1     any         Action n goes down in the next tick.
//	2     any         Action n comes up in the next tick.
//	3     0           The end.
//	3     1           The hash of the state after the last tick. Then 8 bytes.
//	3     2           The next tick, from which the following ones count. Then Dt as a
//	                  float; Index, Time and Delta as varints.
//	3     3           Anything else that an action does in the next tick. Then the
//	                  action, flags and presses as varints, and the floats that the
//	                  flags name.
//	3     4    v2     A player is present from the next tick, and remembers no input.
//	                  Then the player, as a varint.
//	3     5    v2     A player is absent from the next tick. Then the player.
//	3     6    v2     What an action remembers in the next tick. Then the action, the
//	                  nanoseconds held, and the age of a waiting press in ticks from 1,
//	                  as varints.
//	3     7    v2     A part of some data. Then its length as a varint, and its bytes.
//	3     8    v2     The parts so far are Header.Start.
//	3     9    v2     The parts so far are the world's fields after the last tick.
//	3     10   v2     The order of a player's events in the next tick. Then the player,
//	                  a byte that counts up to 64 steps, and the steps.
//	3     11   v3     The parts so far are a saved world, which the game resumes from;
//	                  see package savefile.
//	3     12   v3     A player is a new person in the next tick. Then the player.
//	3     13   v3     A player has a message in the next tick. Then the player, its
//	                  length of up to 1,024, and its bytes.
//
// The flags are 1 released, 2 down at any moment, 4 held at the end, 8 a movement
// follows, and 16 an axis value follows.
//
// A step is a varint: its kind (0 press, 1 release, 2 an axis changes) plus 4 times the
// player's action. A change is followed by the axis's value and its movement so far,
// both from before the change. Each is a signed varint of 512ths, or 1 and a float.
// With no stored order, events go by the actions' numbers, and every axis has its final
// value throughout.
//
// Fields are lines of a path, a tab and a value, compressed with DEFLATE. The hash
// after the last tick may have been taken after some ticks of lanes too.
//
// # Limits
//
// A payload, the header's too, has up to 65,535 bytes, and a block up to 4,096 ticks. A
// replay has up to 64 players, 1,024 actions for all of them, 16 MB in one piece of
// data besides a world, and any length. Reading and writing take constant memory. An
// hour at six presses a second takes 135 kB.
package replayfile
