package level

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"
)

// maxZstdWindow is what zstd's highest level asks for.
const maxZstdWindow = 128 << 20

func (t *tiledData) isEmpty() bool {
	return t.gids == nil && len(bytes.Trim(t.Text, " \t\r\n[]\"")) == 0
}

// unpacker decodes the cells of a layer's chunks, with one decompressor for them all.
type unpacker struct {
	encoding, compression string

	gzip  gzip.Reader
	zlib  io.Reader
	zstd  *zstd.Decoder
	block []byte
}

func (u *unpacker) close() {
	if u.zstd != nil {
		u.zstd.Close()
	}
}

// unpack fills cells, and fails unless the data holds exactly that many.
func (u *unpacker) unpack(cells []uint32, data *tiledData) error {
	switch {
	case data.gids != nil:
		copy(cells, data.gids)
		return checkCount(len(data.gids), len(cells))
	case u.encoding == "base64":
		return u.unpackBase64(cells, bytes.TrimSpace(data.Text))
	case u.encoding == "" || u.encoding == "csv":
		return parseNumbers(cells, data.Text)
	default:
		return fmt.Errorf("unknown encoding %.40q: csv and base64 are known", u.encoding)
	}
}

func checkCount(got, want int) error {
	switch {
	case got < want:
		return fmt.Errorf("the data has %d cells, but the size calls for %d", got, want)
	case got > want:
		return fmt.Errorf("the data has more than the %d cells that the size calls for", want)
	default:
		return nil
	}
}

// parseNumbers fills cells from comma-separated text or a JSON array.
func parseNumbers(cells []uint32, text []byte) error {
	text = bytes.TrimSuffix(bytes.TrimPrefix(text, []byte("[")), []byte("]"))
	count, separated := 0, true
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case c-'0' <= 9:
			start, n := i, uint64(0)
			for ; i < len(text) && text[i]-'0' <= 9 && n <= math.MaxUint32; i++ {
				n = 10*n + uint64(text[i]-'0')
			}
			if n > math.MaxUint32 {
				return fmt.Errorf("the data has %.20q, which is too large for a cell", text[start:i])
			}
			if count == len(cells) {
				return checkCount(count+1, len(cells))
			}
			cells[count], separated = uint32(n), false
			count++
		case c == ',' && !separated:
			separated = true
			i++
		case c == ' ' || c == '\n' || c == '\r' || c == '\t':
			i++
		default:
			return fmt.Errorf("the data has %.12q after %d cells, where a whole number belongs", text[i:], count)
		}
	}
	return checkCount(count, len(cells))
}

func (u *unpacker) unpackBase64(cells []uint32, text []byte) error {
	packed, err := decodeBase64(text)
	if err != nil {
		return fmt.Errorf("the data is not base64: %w", err)
	}
	stream, err := u.decompress(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	if u.block == nil {
		u.block = make([]byte, min(4*len(cells), 32<<10))
	}
	// It reads no further than one byte past the last cell, so a bomb costs nothing.
	for rest := cells; len(rest) > 0; {
		block := u.block[:min(4*len(rest), len(u.block))]
		n, err := io.ReadFull(stream, block)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return checkCount(len(cells)-len(rest)+n/4, len(cells))
		} else if err != nil {
			return u.damaged(err)
		}
		for i := range rest[:n/4] {
			rest[i] = binary.LittleEndian.Uint32(block[4*i:])
		}
		rest = rest[n/4:]
	}
	if n, err := io.ReadFull(stream, u.block[:1]); n > 0 {
		return checkCount(len(cells)+1, len(cells))
	} else if !errors.Is(err, io.EOF) {
		return u.damaged(err)
	}
	return nil
}

// decodeBase64 takes the text of an XML element, or a JSON string with its quotes.
func decodeBase64(text []byte) ([]byte, error) {
	if bytes.HasPrefix(text, []byte(`"`)) {
		// Tiled escapes its slashes and nothing else, which is quicker to undo than JSON at large.
		plain := bytes.ReplaceAll(bytes.Trim(text, `"`), []byte(`\/`), []byte("/"))
		if bytes.IndexByte(plain, '\\') >= 0 {
			var unquoted string
			if err := json.Unmarshal(text, &unquoted); err != nil {
				return nil, err
			}
			plain = []byte(unquoted)
		}
		text = plain
	}
	for _, indent := range []byte(" \t") {
		if bytes.IndexByte(text, indent) >= 0 {
			text = bytes.ReplaceAll(text, []byte{indent}, nil)
		}
	}
	return base64.StdEncoding.AppendDecode(nil, text)
}

func (u *unpacker) decompress(packed io.Reader) (stream io.Reader, err error) {
	switch u.compression {
	case "":
		return packed, nil
	case "gzip":
		stream, err = &u.gzip, u.gzip.Reset(packed)
	case "zlib":
		if resetter, ok := u.zlib.(zlib.Resetter); ok {
			err = resetter.Reset(packed, nil)
		} else {
			u.zlib, err = zlib.NewReader(packed)
		}
		stream = u.zlib
	case "zstd":
		if u.zstd == nil {
			u.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		}
		if stream = u.zstd; err == nil {
			err = u.zstd.Reset(packed)
		}
	default:
		return nil, fmt.Errorf("unknown compression %.40q: gzip, zlib and zstd are known", u.compression)
	}
	if err != nil {
		return nil, u.damaged(err)
	}
	return stream, nil
}

func (u *unpacker) damaged(err error) error {
	return fmt.Errorf("the %s data is damaged: %w", u.compression, err)
}
