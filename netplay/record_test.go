package netplay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

func TestAConfigThatNoLoopTakesIsNeitherRecordedNorRead(t *testing.T) {
	session, err := netplay.Play(check.Loop(t, steady.Config{}), match.TallyGame(), netplay.Config{})
	check.NoError(t, err)
	err = session.Record(io.Discard, replay.Header{Config: steady.Config{FrameRate: -1}})
	check.Equal(t, "ErrOutOfRange", errors.Is(err, steady.ErrOutOfRange), true)

	var recorded bytes.Buffer
	check.NoError(t, errors.Join(session.Record(&recorded, replay.Header{Config: steady.Config{FrameRate: 30}}), session.Close()))
	file := bytes.Replace(recorded.Bytes(), []byte(`"frame_rate":30`), []byte(`"frame_rate":-1`), 1)
	end := 14 + int(binary.LittleEndian.Uint16(file[10:])) // of the header, whose checksum follows
	binary.LittleEndian.PutUint32(file[end:], crc32.Update(crc32.ChecksumIEEE(file[:10]), crc32.IEEETable, file[14:end]))
	_, err = replay.Inspect(bytes.NewReader(file))
	check.Equal(t, "ErrDamaged", errors.Is(err, state.ErrDamaged), true)
	check.Says(t, err.Error(), "out of range")
}

func TestAKilledGamesFileLacksOnlyItsLastBlockAndNothingUndoneIsInIt(t *testing.T) {
	for name, c := range map[string]struct{ flag, before, lost int }{
		"a new file":              {os.O_WRONLY, 0, 120},
		"a file that is added to": {os.O_WRONLY | os.O_APPEND, 7, 120 + 660},
	} {
		path := filepath.Join(check.Folder(t), "game.replay")
		check.NoError(t, os.WriteFile(path, make([]byte, c.before), 0o666))
		file := must(os.OpenFile(path, c.flag, 0))
		plain, s := newShop(t, purseGame()), &shop{t: t, loop: check.Loop(t, steady.Config{})}
		s.Session = must(netplay.Play(s.loop, purseGame(), netplay.Config{}))
		check.NoError(t, s.Record(file, replay.Header{}))
		for _, step := range []func(*shop){
			func(s *shop) { s.earn(155) },
			func(s *shop) { check.NoError(t, s.Rewind(7*second)) },
			func(s *shop) { s.World().Gold = 500; s.earn(50) },
			func(s *shop) { check.NoError(t, s.Rewind(6*second)) },
			func(s *shop) { s.earn(200) },
		} {
			step(plain)
			step(s)
			info := must(replay.Inspect(bytes.NewReader(must(os.ReadFile(path))[c.before:])))
			if lost := s.World().Ticks - int(info.Ticks); lost < 0 || lost > c.lost {
				t.Errorf("%s has %d ticks of %d", name, info.Ticks, s.World().Ticks)
			}
		}
		check.NoError(t, errors.Join(plain.Close(), s.Close(), file.Close()))
		check.Equal(t, name+" ends as any writer does", bytes.Equal(must(os.ReadFile(path)), append(make([]byte, c.before), plain.recorded.Bytes()...)), true)
	}
}
