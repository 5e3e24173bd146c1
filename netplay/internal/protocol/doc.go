// Package protocol keeps the machines of a match in step. A [Host] orders everyone's input and decides who
// is in the match, and a [Guest] follows it. Both give a simulation its input and its worlds, know nothing
// of the game's types, and do no I/O.
//
// This comment describes version 2 of the protocol. A guest refuses a host of another version, with an
// error that names both. Package wire describes the encoding of numbers, times and texts, the handshake,
// sealed packets and stream chunks. Package inputs describes records. Sizes in parentheses are in bytes.
//
// # Joining
//
// The request in a guest's join packet has:
//
//   - the tick rate, as a float, and a hash of the actions' names (8)
//   - the game's version and the actions' names, as texts
//   - the number of players (1), and a nonce for this run of the game (8)
//   - its arithmetic: a fingerprint (8) and a text
//   - the epoch (8) and the tick from which it could resume
//
// The host's answer has the number of the admission, and 1 if the guest resumes. A refusal is 0, and then
// a reason and a detail as texts. A guest that hears nothing for 400 ms connects again.
//
// # Playing
//
// A sync is a span in which a guest gets all input from one tick on. It begins with a new game or a world:
// when the guest joins, when the host loads, and when the guest is over 10 s behind. Each side sends one
// sealed packet a tick. It has the low byte of the sync's number, and then a section for each flag:
//
//	flag        from the host                       from a guest
//	1  echo     the low 16 bits of a packet's       the same, with no game time
//	            number, the time since it arrived,
//	            and the game time
//	2  status   its number, and the status          twice the number of the status that
//	                                                it has, plus 1 if it is leaving
//	4  ack      the first chunk that it lacks, and  the same
//	            a text with a bit for each chunk
//	            from there on
//	8  hash                                         the low byte of its world's number,
//	                                                the index of its latest hash, and a
//	                                                sum (4) of all since that world
//	16 input    a part for each seat, which starts  for each seat, the low 16 bits of
//	            with the low 16 bits of a tick      how many ticks it has
//	32 records                                      a part for each of its players, which
//	                                                starts with twice a tick, plus 1 if
//	                                                no earlier record is missing
//
// A guest's records are stamped with the tick that they are for. The host puts a late one in the next free
// tick, so each counts once and in order. Records are resent until they are acknowledged.
//
// # The status
//
// The status is resent until it is acknowledged. It has:
//
//   - the seed (8)
//   - the players, the seats, the players so far, and the guest's first seat (1 each)
//   - the prediction, AbsentAfter, ReturnWithin, and the other guests' longest round trip
//   - the ticks between hashes
//   - the count of admissions, which guests in the lobby must acknowledge before the start
//   - the sync's number, its first tick, and its first hashed tick
//   - the number of its world, or 0 for a new game
//   - the count of desync repairs, the tick of the last, and how many ticks were right before it
//   - the tick at which the match ends, or 2³⁶
//   - for each seat, how many of the guest's records were taken, and before which tick
//   - the epoch (8)
//   - the seating
//   - why the guest was kicked, as two texts
//
// The seating has a byte for each seat: how many seats its machine has from there on, plus 16 if the seat
// has ever been occupied, 32 if this run of the occupant's game has played, and 64 for the host. With 16,
// the first half of the occupant's key (16) and the tick at which they were seated follow. Then come a
// count, and the half keys of the last 8 machines that were banned.
//
// # Stream messages
//
// Worlds and desync reports go on a [wire.Stream], whose chunks are sent after the input. A message's first
// byte is its kind:
//
//	0  a world          its number, the size of the rest, and a save compressed with DEFLATE
//	1  a desync report  the repair's number, what is known, the host's arithmetic, its last
//	                    2,048 sums, and its fields as in a replay; up to 1 MB in all
//	2  the guest's      the repair's number; the tick, the last good tick plus 1, and the
//	   findings         fields' tick; the field and both values, as texts
//
// Packages savefile and replayfile describe saves and replays.
//
// # Host migration
//
// An epoch is a span of a match with one host and no load. Its ID has a counter in the high 32 bits, and
// random low bits. All guests in an epoch have the same final input, though some have more of it.
//
// When the host is lost, each guest cuts its logs to the length of the shortest, which is its count of final
// ticks, and takes back its own records from there on. The guest with the latest epoch and the most final
// ticks becomes the host at that tick. Every other guest resumes: it keeps its world, gets the input that
// follows its own final ticks, and learns how many of its records are in that input. A guest keeps 5 s of
// input for this. A guest that is further behind is sent a world, as is one that is ahead because it came
// too late for the election.
//
// # What a stranger can do
//
//   - The host keeps nothing for an address until it has returned a cookie and proved the secret. Until then
//     no reply is longer than the packet that it answers.
//   - Without Config.Secret, anyone who can reach the host may take a free seat or watch. With it, only those
//     who know it may. It must be long and random, as someone who poses as the host can test guesses offline.
//   - Without a machine's private key, nobody can read a match, inject input, take an occupied seat or end
//     the match, even by observing or replaying packets.
//   - Someone who can observe and send packets can spoil an attempt to connect, just as by dropping them.
//     With no secret, they can be a man in the middle of a new connection.
//   - A guest's records count only for its own players, and only up to 3 s ahead. The host keeps at most 1 MB
//     of each player's records, besides its History.
//   - Joining guests make the host save at most twice a second. It sends a burst of twice as many worlds as
//     it has room for guests, and then one a second. To one guest it sends four, and then one in 5 s.
package protocol
