// Package savefile is the snapshot file: its envelope (envelope.go), what that holds
// (document.go), the map and the progress within that (map.go, progress.go), and how to read the
// first version (version1.go). docs/snapshots.md describes the format.
//
// The names of the fields here are the format's keys. A change to them needs a new [Version].
package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
)

const (
	// Version is that of the files written, and the highest that is read.
	Version = 2
	// MaxSize is the most bytes in a document, packed or not.
	MaxSize = 256 << 20
	// MaxMemory is the most bytes that the values in a document may take once they are decoded.
	MaxMemory = 512 << 20

	magic      = "HUDSNAP\n"
	headerSize = len(magic) + 3*4
	sumSize    = 8
	window     = 1 << 20
)

var le = binary.LittleEndian

// Seal returns the file that holds a body.
func Seal(body []byte) ([]byte, error) {
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window),
		zstd.WithEncoderCRC(false), zstd.WithSingleSegment(false))
	if err != nil {
		return nil, err
	}
	file := packer.EncodeAll(body, append([]byte(magic), make([]byte, headerSize-len(magic))...))
	if size := max(len(body), len(file)-headerSize); size > MaxSize {
		return nil, tooLarge(int64(size))
	}
	for i, n := range []int{Version, len(file) - headerSize, len(body)} {
		le.PutUint32(file[len(magic)+4*i:], uint32(n))
	}
	return le.AppendUint64(file, xxhash.Sum64(file)), nil
}

func tooLarge(size int64) error {
	return fmt.Errorf("the snapshot is too large: %d bytes, where the limit is %d MiB", size, MaxSize>>20)
}

var errCutShort = errors.New("the snapshot is cut short")

// Open reads one file, and no more, and returns its body and its version. Its memory grows only as bytes arrive.
func Open(r io.Reader) ([]byte, int64, error) {
	var file bytes.Buffer
	read := func(n int64) error {
		_, err := io.CopyN(&file, r, n)
		if errors.Is(err, io.EOF) {
			return errCutShort
		}
		return err
	}
	err := read(int64(headerSize))
	if start := file.Bytes()[:min(file.Len(), len(magic))]; !bytes.HasPrefix([]byte(magic), start) {
		return nil, 0, errors.New("this is not a snapshot file")
	}
	if err != nil {
		return nil, 0, err
	}
	number := func(i int) int64 { return int64(le.Uint32(file.Bytes()[len(magic)+4*i:])) }
	version, packed, size := number(0), number(1), number(2)
	if version > Version {
		return nil, 0, fmt.Errorf("the snapshot is of version %d, and this program reads up to %d: it needs a newer one", version, Version)
	}
	if max(packed, size) > MaxSize {
		return nil, 0, tooLarge(max(packed, size))
	}
	if err := read(packed + sumSize); err != nil {
		return nil, 0, err
	}
	summed := file.Bytes()[:file.Len()-sumSize]
	if version == 0 || xxhash.Sum64(summed) != le.Uint64(file.Bytes()[len(summed):]) {
		return nil, 0, errors.New("the snapshot is damaged: its checksum is wrong")
	}
	body, err := unpack(summed[headerSize:], size)
	return body, version, err
}

func unpack(packed []byte, size int64) ([]byte, error) {
	unpacker, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxSize), zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	body, err := unpacker.DecodeAll(packed, make([]byte, 0, size))
	if err == nil && int64(len(body)) != size {
		err = fmt.Errorf("it unpacks to %d bytes, not the %d that it states", len(body), size)
	}
	if err != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	return body, nil
}
