package netplay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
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
