package steadytest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/steady-go/steady/internal/fields"
	"github.com/steady-go/steady/internal/table"
)

// A Failure says how a game's runs differed.
type Failure struct {
	At        time.Duration // the first moment at which they did
	Field     string        // such as "Player.Pos.Y"
	Values    []Value       // of the field at that moment
	Diagnosis Diagnosis
	Seed      uint64 // of the random schedules
}

// A Value is what a field held under one schedule.
type Value struct{ Schedule, Value string }

// values prints a field under each schedule. The last digits of a float are
// noise, and are left out unless the whole difference lies in them.
func values(schedules []string, field []leaf) []Value {
	apart := slices.ContainsFunc(field, func(l leaf) bool { return !l.Near(field[0], 1e-9) })
	list := make([]Value, len(field))
	for i, l := range field {
		list[i] = Value{schedules[i], l.String()}
		if apart && l.Kind == fields.Float64 {
			list[i].Value = fmt.Sprintf("%.11g", l.Number())
		}
	}
	return list
}

// Error returns the whole report.
func (f *Failure) Error() string {
	var rows [][]string
	for _, v := range f.Values {
		rows = append(rows, []string{"   ", v.Schedule, fmt.Sprintf("%.200s", v.Value)})
	}
	what := "depends on the frame rate"
	if f.Diagnosis == Unrepeatable {
		what = "differs between two runs with the same frames"
	}
	return fmt.Sprintf("steadytest: at %v, %s %s (seed %d):\n\n%s\n%s",
		f.At, table.Plain(f.Field), what, f.Seed, table.Format(3, rows), strings.TrimSpace(advice[f.Diagnosis]))
}

// A Diagnosis is what the pattern of a failure suggests.
type Diagnosis string

// The diagnoses.
const (
	Unrepeatable   Diagnosis = "does not repeat"     // map order, the wall clock or unseeded randomness
	GrowsWithFPS   Diagnosis = "grows with fps"      // dt is missing
	ShrinksWithFPS Diagnosis = "shrinks with fps"    // an impulse times dt, or dt twice
	BreaksOnStall  Diagnosis = "breaks on a stall"   // unstable, tunnelling or clamped
	InexactStep    Diagnosis = "error follows dt"    // inexact integration or lerp
	Rounding       Diagnosis = "differs by rounding" // the tolerance is too tight
	Unknown        Diagnosis = "unknown"
)

// rank orders diagnoses by how directly they point to a cause, best first. For
// example, a speed that counts frames also gives the position an odd pattern, and the
// speed is the one to report.
func (d Diagnosis) rank() int {
	return slices.Index([]Diagnosis{GrowsWithFPS, ShrinksWithFPS, BreaksOnStall, InexactStep, Unknown, Rounding}, d)
}

var advice = map[Diagnosis]string{
	Unrepeatable: `
The game does not repeat itself, so frame rates cannot be compared yet. Look for
a range over a map, a read of the wall clock, random numbers with no fixed seed,
a goroutine, or a global that one run leaves to the next.`,
	GrowsWithFPS: `
It changes more at a higher frame rate: dt is missing. Multiply a speed by dt;
for a lerp or friction by a constant, use motion.Damp or motion.Drag.`,
	ShrinksWithFPS: `
A part of it halves when the frame rate doubles: there is one dt too many. Look
for an impulse or a mouse movement times dt, or for dt applied twice.`,
	BreaksOnStall: `
It is close at ordinary frame rates and breaks on a long frame. Look for a spring
or a lerp that overshoots, a body that passes through a wall, a timer that fires
once at most, or a clamp on dt. Use package motion or timer, or fixed ticks.`,
	InexactStep: `
Its error is in proportion to dt: the step is inexact. In place of adding speed
and position in turn, or a lerp by speed·dt, use motion.Accelerate, motion.Drag
or motion.Damp, or move it to fixed ticks.`,
	Rounding: `
The values differ only as much as rounding makes them. Raise Tolerance, or move
it to fixed ticks for the same bits.`,
	Unknown: `
The pattern matches no common fault, so steadytest cannot tell the cause. Look
at what sets this field; fixed ticks cure most causes. If something happens at
this very moment, such as a landing, rounding picks the side: change Every.`,
}
