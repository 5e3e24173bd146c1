// Package signaling defines the messages between a machine and a meeting server.
//
// A machine has a WebSocket to "meet" below the server's address. HKDF-SHA256 derives two things from the
// link's secret: the name of its room, which is all that the server knows, and an AES-GCM key for signals.
// The session's pre-shared key comes from the secret too.
//
// # Text messages
//
// A text message is a [Message] as JSON, with a "kind". A [HostRecord] is a "term" and the "host", which is
// missing while there is no host.
//
//	kind         from          says
//	hello        a machine     version 1, the room, a random token whose hash is its ID, whether
//	                           it opens the room, and the host record that it knows, from which
//	                           a restarted server restores the room
//	host_is      the server    the host record; at first and each minute, also STUN and TURN
//	                           URLs with credentials
//	ping         a machine,    that both are there, and how long the machine's game has not been
//	             and back      part of the match; each second, or every 8 s from a lone host
//	host_lost    a guest       that the host has been silent for 1.5 s
//	resign       the host      that it is leaving, and who its guests are
//	probe        the server    after host_lost, that each machine is to reply
//	probe_reply  each machine  whether it hears the host, whether it can host, and how far it
//	                           is behind
//	candidacy    each machine  while there is no host, its epoch and its final ticks
//	no_host      the server    that no machine is there to host
//	refused      the server    a reason and a detail, before it disconnects
//
// If for a second after a probe no machine hears the host, and one can host, the server clears the record's
// host. It then waits up to 750 ms for all candidacies. A machine that is over 3 s behind another is passed
// over.
//
// # Binary messages
//
// The server forwards a binary message unread. Its first 8 bytes are the receiver's [ID], which the server
// replaces with the sender's. The next byte says what follows:
//
//	0  a session's packet
//	1  the same, from a machine that receives nothing on its peer-to-peer connection
//	2  a sealed signal: a request to connect, a description or an ICE candidate
//
// Between desktops the peer-to-peer connection is ICE alone, and with a browser it is an unordered data
// channel. When idle it carries a byte every 150 ms.
//
// # Several servers
//
// Servers behind one name keep the host records in the NATS bucket "steady-links", change them by
// compare-and-set, and forward messages on the subject "steady.link.ROOM".
package signaling
