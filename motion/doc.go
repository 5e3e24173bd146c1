// Package motion moves things exactly, so that one step of a second gives the
// same result as a thousand steps of a millisecond.
//
// Multiplying by dt is right only at constant speed. Each function here is the
// closed-form solution of its equation instead. dt is in seconds, and a pair of
// results is a position and a velocity. The package knows nothing of the loop.
//
// Functions whose names end in 2 or 3 take your own array types. The others are correct
// when used on each axis in turn. Each is tested to a relative error of 1e-9, against
// any split of its step and against a fine-step integration of its equation.
//
// # The same bits everywhere
//
// Results are the same on every processor. [Exp], [Log], [Pow], [Sin], [Cos]
// and [Atan2] let a game keep that true of its own logic.
//
// # Edge cases
//
// A dt that is 0, negative or NaN returns the input unchanged. An infinite dt
// returns the state in which the motion ends, if it does end. A negative speed,
// rate, frequency, damping or half-life counts as 0, and an infinite speed,
// rate or frequency arrives at once, as does a half-life of 0. Any other NaN
// gives NaN. A negative k in [Drag] makes the speed grow. Nothing panics.
//
// A value that decays to within 1e-30 of its target snaps to it, because arithmetic on
// denormal numbers is slow.
package motion
