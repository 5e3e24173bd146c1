package steady_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
)

// A track is a song on a sound card that is slow to start, and reports whole buffers.
type track struct {
	buffer, frame time.Duration
	silence       time.Duration // left before it plays
	place, length time.Duration
}

func (s *track) advance() {
	played := max(s.frame-s.silence, 0)
	s.silence = max(s.silence-s.frame, 0)
	s.place = min(s.place+played, s.length)
}

func (s *track) Position() time.Duration { return s.place.Truncate(s.buffer) }

func eachTrack(t *testing.T, run func(t *testing.T, loop *steady.Loop, song *track)) {
	t.Helper()
	for _, samples := range []time.Duration{256, 1024, 2048} {
		for _, fps := range []time.Duration{30, 60, 144} {
			t.Run(fmt.Sprintf("%d samples at %d fps", samples, fps), func(t *testing.T) {
				run(t, check.Loop(t, steady.Config{}), &track{buffer: samples * time.Second / 48000, frame: time.Second / fps, length: time.Hour})
			})
		}
	}
}

// keepTo plays for ten seconds after the song's silence. The game must stay within gap of
// the song, and be even and within a buffer of it from 3.7 s on.
func keepTo(t *testing.T, loop *steady.Loop, song *track, start, gap time.Duration) {
	t.Helper()
	var worst, worstSettled time.Duration
	for played := -song.silence; played < 10*time.Second; played += song.frame {
		loop.SyncTo(start+song.Position(), loop.Now())
		song.advance()
		frame := loop.Advance(song.frame)
		apart := (frame.Time - start - song.place).Abs()
		worst = max(worst, apart)
		if played >= 3700*ms {
			worstSettled = max(worstSettled, apart)
			check.Near(t, "the speed", frame.Dt/song.frame.Seconds(), 1, 0.01)
		}
	}
	t.Logf("at most %v apart, and %v once settled", worst, worstSettled)
	check.Near(t, "the furthest from the song", worst.Seconds(), 0, gap.Seconds())
	check.Near(t, "the furthest once settled", worstSettled.Seconds(), 0, song.buffer.Seconds())
}

func TestALoopWaitsForASongThatStartsLate(t *testing.T) {
	eachTrack(t, func(t *testing.T, loop *steady.Loop, song *track) {
		for _, late := range []time.Duration{300 * ms, 0, 30 * ms, 60 * ms, 100 * ms, 5 * time.Second} {
			song.silence, song.place = late, 0
			keepTo(t, loop, song, 0, 80*ms)
			check.NoError(t, loop.SetTick(0))
		}
	})
}

func TestALoopWaitsForASongThatResumesLate(t *testing.T) {
	eachTrack(t, func(t *testing.T, loop *steady.Loop, song *track) {
		keepTo(t, loop, song, 0, 80*ms)
		loop.Pause()
		loop.Advance(time.Second)
		loop.Resume()
		song.silence = 300 * ms
		keepTo(t, loop, song, 0, 80*ms+max(song.buffer, song.frame)) // it cannot be told from a buffer sooner
	})
}

func TestTheGameGoesOnWhenTheSongEnds(t *testing.T) {
	for _, rewinds := range []bool{false, true} { // some players then report 0
		eachTrack(t, func(t *testing.T, loop *steady.Loop, song *track) {
			keepTo(t, loop, song, 0, 80*ms)
			loop.SyncTo(song.Position(), loop.Now())
			if rewinds {
				song.place = 0
			}
			for range 2 {
				for range 5 * time.Second / song.frame {
					loop.SyncTo(song.Position(), loop.Now())
					check.Near(t, "the speed", loop.Advance(song.frame).Dt/song.frame.Seconds(), 1, 0.01)
				}
				loop.Pause()
				loop.Advance(time.Second)
				loop.Resume()
			}
		})
	}
}

func TestALeadInRunsEvenlyUpToTheSong(t *testing.T) {
	const leadIn = 2 * time.Second
	for _, late := range []time.Duration{0, 300 * ms} {
		eachTrack(t, func(t *testing.T, loop *steady.Loop, song *track) {
			for frame := loop.Advance(0); frame.Time < leadIn; {
				frame = loop.Advance(song.frame)
				check.Equal(t, "Delta", frame.Delta, song.frame)
			}
			song.silence = late
			keepTo(t, loop, song, leadIn, 80*ms)
		})
	}
}
