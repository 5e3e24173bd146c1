// Package steady is a game loop: the same inputs give the same game, bit for
// bit, at any frame rate. Built with "steady go", it is the same on any processor.
//
// A frame is one drawn picture and a tick is one fixed step of the game. Real
// time is the clock's; game time is real time after the cap, the
// scale and pauses. A [Loop] turns real time into frames and ticks:
//
//	for frame := range loop.Frames(ctx) {
//		for tick := range frame.Ticks() {
//			update(tick.Dt)
//		}
//		draw(frame.Alpha)
//	}
//
// A game that wants only a safe delta time uses [Frame.Dt] and ignores ticks.
//
// # No drift
//
// Tick k ends at exactly ⌊(k+1)·10⁹/rate⌋ ns of game time, and runs in the
// first frame that reaches that time. A rate or a scale stands for the simple
// fraction that it was written as: 59.94 is 2997/50 and 1.0/3 is a third.
//
// There is no tolerance. time.Second/60 is rounded down, so sixty frames of it
// are 40 ns short of a second and give 59 ticks. For exactly 60 fps in a test,
// set [Config.FrameRate] to 60 on a [ManualClock].
//
// # Frames do not matter
//
// However real time is cut into frames, the ticks are the same in every field, under
// any scale, as long as no time is dropped. A tick that is replayed, rewound or
// predicted gets the same Index, Dt, Delta, Time and input again.
//
// # Delta time is one frame old
//
// A frame's delta is the time since the previous frame began, so a stall shows
// in the frame after it. Real time starts at the first frame, whose delta is 0
// however long loading took.
//
// # Cap, then scale
//
// A frame longer than [Config.MaxDelta] keeps its last MaxDelta. The rest is
// dropped and never owed, so when ticks cost more than they simulate the game
// slows down and frames keep coming.
//
// # A tick's decisions take effect at that tick
//
// A pause, a scale or a tick rate set inside a tick starts at that tick's end,
// and the frame's fields are corrected. Slow motion and hit-stop therefore do
// not depend on the frame rate. Set outside a tick, they start at the end of
// the current frame.
//
// # Lanes run in time order
//
// [Loop.Every] adds a lane of ticks at another rate. Ticks of all rates are
// merged by their Time. On a tie the main tick goes first, then the lanes in
// the order in which they were added.
//
// # A frame allocates nothing
//
// After the first, no frame allocates, here or in the packages beside this one.
package steady
