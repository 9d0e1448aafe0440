package layout

import (
	"encoding/binary"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/hot"
)

// Bitmap holds one bit for each index of a [Shape], lowest bit first.
type Bitmap []byte

// BitmapBytes returns the length of a bitmap.
func (s *Shape) BitmapBytes() int { return s.Indexes() / 8 }

// FilledBitmap returns a bitmap with every cell set and every guard clear.
func (s *Shape) FilledBitmap() Bitmap {
	b := make(Bitmap, s.BitmapBytes())
	for y := range s.Height {
		row := b[s.Index(0, y)/8:]
		for i := range s.Width / 8 {
			row[i] = 0xff
		}
		row[s.Width/8] = 1<<(s.Width%8) - 1
	}
	return b
}

// Has reports whether bit i is set.
func (b Bitmap) Has(i int) bool { return b[i>>3]>>(i&7)&1 != 0 }

// Set sets bit i.
func (b Bitmap) Set(i int) { b[i>>3] |= 1 << (i & 7) }

// Flip inverts bit i.
func (b Bitmap) Flip(i int) { b[i>>3] ^= 1 << (i & 7) }

// Word returns the 64 bits that start at a byte.
func (b Bitmap) Word(at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8 : at+8]) }

// PutWord sets what Word returns.
func (b Bitmap) PutWord(at int, word uint64) {
	binary.LittleEndian.PutUint64(b[at:at+8:at+8], word)
}

// WindowCells is how many bits a window is sure to hold.
const WindowCells = 56

// Window returns the bits from index i upwards.
func (b Bitmap) Window(i int) uint64 { return b.Word(i>>3) >> (i & 7) }

// Square returns the 3×3 bits around index i, row by row.
func (b Bitmap) Square(i, pitch uint) uint {
	at, shift := (i-1)/8, (i-1)%8
	three := func(at uint) uint { return uint(binary.LittleEndian.Uint16(b[at:at+2:at+2])) >> shift & 7 }
	return three(at-pitch/8) | three(at)<<3 | three(at+pitch/8)<<6
}

// BitsAsBytes spreads 8 bits over 8 bytes: 0b101 becomes 0x01_00_01.
var BitsAsBytes = func() (table [256]uint64) {
	for b := range table {
		for i := range 8 {
			table[b] |= uint64(b>>i&1) << (8 * i)
		}
	}
	return table
}()

// Unpack writes each bit of b to dst as a byte, 0 or 1.
func (b Bitmap) Unpack(dst []byte) {
	for i, eight := range b {
		binary.LittleEndian.PutUint64(dst[8*i:8*i+8:8*i+8], BitsAsBytes[eight])
	}
}

// OnesAbove returns how many bits in a row are set just above index i.
func (b Bitmap) OnesAbove(i int) (n int) {
	for ; ; n += WindowCells {
		if zeroes := ^b.Window(i+n+1) & hot.LowBits(WindowCells); zeroes != 0 {
			return n + bits.TrailingZeros64(zeroes)
		}
	}
}

// OnesBelow returns how many bits in a row are set just below index i.
func (b Bitmap) OnesBelow(i int) (n int) {
	for ; ; n += WindowCells {
		if zeroes := ^b.Window(i-n-WindowCells) & hot.LowBits(WindowCells); zeroes != 0 {
			return n + WindowCells - bits.Len64(zeroes)
		}
	}
}
