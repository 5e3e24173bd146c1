// Package savefile reads and writes the layout of a saved world, with no knowledge of a
// game's types. A save that one release writes opens in every later one.
//
// # The file
//
// This is version 1. The same world gives the same bytes on every processor. Its
// slices' capacities are part of it, and append rounds those differently on 32 bits.
//
//	file    = 89 'S' 'T' 'S' 'A' 'V' 'E' 0A, version (2 bytes), length (4), payload,
//	          IEEE CRC-32 of all before (4)
//	payload = note, types, concrete types, paths, functions, texts, roots,
//	          the contents of each block
//
// Fixed-size numbers are little-endian. Every number below is an unsigned varint, as in
// encoding/binary. A list is a count and its items, and a text is a count and its
// bytes.
//
//	part            each item
//	note            One text, which is empty or a session's; see below.
//	types           A kind and a name. A struct adds a list of fields, each a name and
//	                twice its type's number, plus 1 if it is shared. An array adds its
//	                element's type and its length; a map its value's type and its key's;
//	                a pointer, a slice or a channel its element's.
//	concrete types  A type that an interface holds; a hash of its fields' names; an
//	                import path and an index, if several types are alike in name and
//	                fields; a list of the names of other types with those fields.
//	paths           To shared data: an earlier path plus 1, or 0 for the world; a step,
//	                as .name, [3] or ["key"]; an earlier path to the same object plus 1.
//	functions       A name; a literal's line; a path plus 1; for one of steady's
//	                closures an earlier function plus 1, and a list of floats.
//	texts           A string of 24 bytes or more.
//	roots           The type of the world, and of each global that it lists. They are
//	                the first blocks.
//
// # Blocks
//
// A block is some values side by side, a map or a channel. Memory that overlaps is one
// block. Blocks are numbered as they are first referred to, and their contents come in
// that order, except that a map waits until no other block does.
//
//   - A block of one value is that value, and a block of more is stored as an array.
//   - A map is a count, and each key and value in the keys' order.
//   - A channel is its capacity, 1 if it is closed, and its queue as an array.
//
// # Values
//
//	kind               a value
//	0 skipped          0
//	1 bool             A varint.
//	2 signed           A zigzag varint.
//	3 unsigned         A varint.
//	4 byte             The byte.
//	5 float32          A count, and that many of the float's bytes from the highest; the
//	                   rest are zero. A NaN has no sign.
//	6 float64          The same.
//	7 complex          Two floats.
//	8 string           A length under 24 and the bytes, or 24 plus a text's number.
//	9 struct           A bit for each field, in at least one byte, and then the fields
//	                   whose bits are set; the rest are zero.
//	10 array           A count and that many elements; the rest are zero.
//	11 pointer         A reference.
//	12 slice           A reference, its length and its spare capacity. A shared slice
//	                   has its first index, its length, and 1 if that was all.
//	13 map             A reference.
//	14 channel         A reference.
//	15 interface       0 for nil, or a concrete type's number plus 1, and the value.
//	16 unsafe pointer  The same.
//	17 function        0 for nil, or its number plus 1.
//
// A reference starts with a code. Steps are an element, and a list of fields and
// indexes.
//
//	0       nil
//	1       a new block of just the target
//	2       shared data; a path follows
//	3       within a new block; its type and count follow, and steps
//	4 + 2n  the start of block n
//	5 + 2n  within block n; steps follow
//
// A time.Time, a strings.Builder, a reflect.Type, a big number's digits, Chipmunk's
// table of contacts and donburi's components are stored as plain values that stand in
// for them. "steady save show" prints them.
//
// # The note of a session
//
// It is a JSON object with the game's "version", the next "tick", the "tick_rate", the
// "seed", and "seats". A seat has these keys, unless they are zero:
//
//	present  whether a player is in it
//	joining  whether its next tick is a person's first
//	input    what each action remembers
//	held     how each action was last sent
//	message  the first part of a message
//
// "input" and "held" are keyed by the action's name, and use the keys of an
// input.State; see package saved.
package savefile
