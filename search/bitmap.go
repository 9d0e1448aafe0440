package search

import (
	"encoding/binary"
	"math/bits"
)

// bitmap holds one bit for each index of a [shape], lowest bit first.
type bitmap []byte

func (s *shape) bitmapBytes() int { return s.indexes() / 8 }

// filledBitmap returns a bitmap with every cell set and every guard clear.
func (s *shape) filledBitmap() bitmap {
	b := make(bitmap, s.bitmapBytes())
	for y := range s.height {
		row := b[s.index(0, y)/8:]
		for i := range s.width / 8 {
			row[i] = 0xff
		}
		row[s.width/8] = 1<<(s.width%8) - 1
	}
	return b
}

func (b bitmap) has(i int) bool { return b[i>>3]>>(i&7)&1 != 0 }
func (b bitmap) set(i int)      { b[i>>3] |= 1 << (i & 7) }
func (b bitmap) flip(i int)     { b[i>>3] ^= 1 << (i & 7) }

// word returns the 64 bits that start at a byte.
func (b bitmap) word(at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8 : at+8]) }

func (b bitmap) putWord(at int, word uint64) {
	binary.LittleEndian.PutUint64(b[at:at+8:at+8], word)
}

// windowCells is how many bits a window is sure to hold.
const windowCells = 56

// window returns the bits from index i upwards.
func (b bitmap) window(i int) uint64 { return b.word(i>>3) >> (i & 7) }

// square returns the 3×3 bits around index i, row by row.
func (b bitmap) square(i, pitch uint) uint {
	at, shift := (i-1)/8, (i-1)%8
	three := func(at uint) uint { return uint(binary.LittleEndian.Uint16(b[at:at+2:at+2])) >> shift & 7 }
	return three(at-pitch/8) | three(at)<<3 | three(at+pitch/8)<<6
}

// lowBits returns a word with its n lowest bits set.
func lowBits(n int) uint64 { return 1<<uint(n) - 1 }

// bitsAsBytes spreads 8 bits over 8 bytes: 0b101 becomes 0x01_00_01.
var bitsAsBytes = func() (table [256]uint64) {
	for b := range table {
		for i := range 8 {
			table[b] |= uint64(b>>i&1) << (8 * i)
		}
	}
	return table
}()

// unpack writes each bit of b to dst as a byte, 0 or 1.
func (b bitmap) unpack(dst []byte) {
	for i, eight := range b {
		binary.LittleEndian.PutUint64(dst[8*i:8*i+8:8*i+8], bitsAsBytes[eight])
	}
}

// onesAbove returns how many bits in a row are set just above index i.
func (b bitmap) onesAbove(i int) (n int) {
	for ; ; n += windowCells {
		if zeroes := ^b.window(i+n+1) & lowBits(windowCells); zeroes != 0 {
			return n + bits.TrailingZeros64(zeroes)
		}
	}
}

// onesBelow returns how many bits in a row are set just below index i.
func (b bitmap) onesBelow(i int) (n int) {
	for ; ; n += windowCells {
		if zeroes := ^b.window(i-n-windowCells) & lowBits(windowCells); zeroes != 0 {
			return n + windowCells - bits.Len64(zeroes)
		}
	}
}
