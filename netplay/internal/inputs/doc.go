// Package inputs is a player's input as netplay stores and sends it.
//
// A tick's record is how its input differs from the guess that holds and axes stay as they
// are, and that nothing is pressed or moved. A tick whose input has not come is run with
// an empty record, so a guess was wrong exactly if a record that is not empty comes.
//
// # Records
//
// A record is a series of codes, each a varint. Codes of the first kind come only between records.
//
//	code                    meaning                          followed by
//	8n, plus 4 at a part's  n ticks pass
//	end
//	4a + 1                  action a is pressed
//	4a + 2                  action a is released
//	16a + 3                 its axis changes                 a signed varint of 256ths
//	16a + 7                 it moves                         a signed varint of 256ths
//	16a + 11                any other state of its buttons   8 × presses, plus 1 if released,
//	                                                         2 if down and 4 if held
//	15                      the order of events              steps, as in a replay
//	31                      the player is absent
//	47                      the player is back
//	63                      back, in a new run of the game
//	79                      a new person has the seat
//	95                      a part of a message              4 × its length, plus 2 if it is the
//	                                                         first and 1 if the last; its bytes
//
// Codes 31 to 79 are seat changes, which only the host may send.
package inputs
