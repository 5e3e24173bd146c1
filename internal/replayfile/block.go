package replayfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/steady-go/steady/internal/saved"
)

// Version is the format version that is written.
const Version = 3

const (
	// The high first byte and the newline detect a file that was copied in text mode.
	magic    = "\x89STEADY\n"
	maxBlock = 1<<16 - 1
)

var le = binary.LittleEndian

// A blockWriter frames payloads. Each checksum continues from the previous one, so a
// missing or reordered block is detected.
type blockWriter struct {
	w   io.Writer
	crc uint32
	buf []byte // bytes not yet written
}

func newBlockWriter(w io.Writer) blockWriter {
	start := le.AppendUint16([]byte(magic), Version)
	return blockWriter{w: w, crc: crc32.ChecksumIEEE(start), buf: start}
}

func (b *blockWriter) write(payload []byte) error {
	b.crc = crc32.Update(b.crc, crc32.IEEETable, payload)
	size := uint16(len(payload))
	block := le.AppendUint16(b.buf, size)
	block = le.AppendUint16(block, ^size)
	block = append(block, payload...)
	block = le.AppendUint32(block, b.crc)
	b.buf = block[:0]
	n, err := b.w.Write(block)
	if err == nil && n < len(block) {
		err = io.ErrShortWrite
	}
	if err != nil {
		return fmt.Errorf("replay: writing: %w", err)
	}
	return nil
}

type blockReader struct {
	r           *bufio.Reader `state:"-"`
	version     int
	crc         uint32
	start, next int64 // where the current block and the next begin
	buf         []byte
}

func newBlockReader(r io.Reader) (*blockReader, error) {
	b := &blockReader{r: bufio.NewReader(r)}
	start, err := b.take(len(magic) + 2)
	switch n := min(len(start), len(magic)); {
	case err != nil && !errors.Is(err, ErrCut):
		return nil, err
	case n == 0:
		return nil, fmt.Errorf("%w: it is empty", ErrNotReplay)
	case string(start[:n]) != magic[:n]:
		return nil, fmt.Errorf("%w: its signature is wrong; if it is compressed, unpack it, and copy it as binary", ErrNotReplay)
	case err != nil:
		return nil, fmt.Errorf("%w in its header", err)
	}
	b.version = int(le.Uint16(start[len(magic):]))
	if b.version > Version {
		return nil, fmt.Errorf("replay: the file is %w, %d; this steady reads up to %d, so upgrade it", saved.ErrVersion, b.version, Version)
	}
	b.crc = crc32.ChecksumIEEE(start)
	return b, nil
}

// take returns the next n bytes, or as many as there are with ErrCut.
func (b *blockReader) take(n int) ([]byte, error) {
	b.buf = slices.Grow(b.buf[:0], n)[:n]
	n, err := io.ReadFull(b.r, b.buf)
	b.next += int64(n)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = ErrCut
	case err != nil:
		err = fmt.Errorf("replay: reading: %w", err)
	}
	return b.buf[:n], err
}

// read returns the next payload, which is valid until the one after.
func (b *blockReader) read() ([]byte, error) {
	b.start = b.next
	head, err := b.take(4)
	if err != nil {
		return nil, err
	}
	size := le.Uint16(head)
	if size != ^le.Uint16(head[2:]) {
		if (le.Uint32(head) == 0 || b.endsInZeroSector(head)) && b.onlyZerosLeft() {
			return nil, ErrCut
		}
		return nil, b.damaged("its length is wrong")
	}
	block, err := b.take(int(size) + 4)
	if err != nil {
		return nil, err
	}
	b.crc = crc32.Update(b.crc, crc32.IEEETable, block[:size])
	if b.crc != le.Uint32(block[size:]) {
		if b.endsInZeroSector(block) && b.onlyZerosLeft() {
			return nil, ErrCut
		}
		return nil, b.damaged("its checksum is wrong")
	}
	return block[:size], nil
}

// endsInZeroSector reports whether the bytes last taken are zeros from the start of a
// disk sector on.
func (b *blockReader) endsInZeroSector(taken []byte) bool {
	const sector = 512
	zeros := len(taken) - len(bytes.TrimRight(taken, "\x00"))
	return int64(zeros) > (b.next-1)%sector
}

// onlyZerosLeft reports whether the rest of the file is zeros, as a file system can
// leave it after a power cut.
func (b *blockReader) onlyZerosLeft() bool {
	for range 1 << 26 {
		if c, err := b.r.ReadByte(); err != nil || c != 0 {
			return errors.Is(err, io.EOF)
		}
	}
	return false
}

func (b *blockReader) damaged(why string) error {
	return fmt.Errorf("replay: the file is %w in the block at byte %d: %s; use another copy", saved.ErrDamaged, b.start, why)
}
