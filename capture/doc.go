// Package capture records, reads and analyses frame times. When a player says that the
// game stutters, ask for a capture and give it to "steady report".
//
// A [Recorder] writes a running loop's frames as CSV. [Read] takes those files and
// those of other tools, and detects the format. [Analyze] sums a stream up. To run a
// game on a player's frame times, give the Frames of a stream that is not sampled to
// steadytest.Repeat.
//
// The package uses golang.org/x/text, so run "go mod tidy" after importing or upgrading
// it.
//
// # Formats
//
// A Recorder writes this header. Times are milliseconds with six decimals, which keeps
// every nanosecond. A capture that one release writes opens in every later one.
//
//	frame,delta_ms,work_ms,wait_ms,ticks,dropped_ms
//
// delta_ms is the frame's real time, wait_ms the part spent in the frame limit, and
// work_ms the rest. ticks is empty where it is not known.
//
// Read also accepts:
//
//   - PresentMon, OCAT, CapFrameX and FrameView, recognised by the column
//     MsBetweenPresents, or FrameTime with Application and ProcessID. Each process and
//     swap chain is a stream. NA cells are understood.
//   - CapFrameX's JSON, recognised by Runs. Several runs are joined.
//   - MangoHud, recognised by fps and frametime, in ms or µs.
//   - FRAPS, recognised by Frame and "Time (ms)", which are running totals. Its fps and
//     minmaxavg files have no frames, and are refused.
//   - MSI Afterburner, recognised by "Hardware monitoring log". It is always sampled.
//     Samples with no game running are left out.
//   - Any table with a column named frametime, delta, deltatime or dt. A unit may
//     follow the name. Unreal's closing header and metadata are skipped.
//   - One number on each line. A title may name the unit. Frame rates are refused.
//
// # Sampled logs
//
// A log is sampled if its clock, a column such as elapsed or time, shows over a quarter
// more time than its frames fill. It then has a duration, an average frame rate, and
// the percentiles of its samples. Stalls, lows, the budget, the refresh rate and ticks
// need every frame, and are 0.
//
// # Generated frames
//
// A frame that a driver made up is recognised by PresentMon's FrameType, by a length of
// 0, or by a length that is repeated although the screen shows that no such time has
// passed. Such frames are counted in [Stream.Generated], and the figures cover only the
// game's own. Where frames are not marked, but are presented in bursts and shown
// evenly, as FrameView records them, all of them count, by their times on screen.
//
// # Limits
//
// A file is read as a stream, and 20 bytes are kept for each frame. It may have up to
// 20 million frames in 4,096 streams, lines of up to 64 kB, a header within its first
// 200 lines that are not blank, and frames of up to a day. CapFrameX's JSON is read
// whole, and may have 256 MB.
package capture
