package field

import "github.com/hud-asteroids/engine/search/internal/layout"

// The loops in this file run over whole maps. Each has a twin in AVX2 assembly
// that gives the same bytes, and is used if the processor has it.

// vectorBytes is the size of an AVX2 register.
const vectorBytes = 32

func wholeVectors(bytes int) int { return (bytes + vectorBytes - 1) &^ (vectorBytes - 1) }

// dilatePortable takes one step in the active blocks: from reached[from] to the
// other reached, whose cells it then flips in one digit.
func dilatePortable(all []block, active []int32, pitch, from, digit int) {
	from, digit = from&1, digit&3
	for _, index := range active {
		i := int(index)
		b := &all[i]
		here, above, below := &b.reached[from], &all[i-pitch].reached[from], &all[i+pitch].reached[from]
		next, flipped := &b.reached[from^1], &b.digits[digit]
		// step moves the four columns of word k, which lie between the words left and right.
		step := func(k int, left, right uint64) {
			cells := here[k]
			sideways := cells<<16 | left>>48 | cells>>16 | right<<48
			downwards := (cells<<1)&^topRow | (above[k]>>15)&topRow
			upwards := (cells>>1)&^bottomRow | (below[k]<<15)&bottomRow
			cells |= (sideways | downwards | upwards) & b.open[k]
			next[k] = cells
			flipped[k] ^= cells
		}
		step(0, all[i-1].reached[from][3], here[1])
		step(1, here[0], here[2])
		step(2, here[1], here[3])
		step(3, here[2], all[i+1].reached[from][0])
	}
}

// paintPortable marks the cells that a block gained in a stage: end, less the
// steps that remained when each was reached. Rows of marks are pitch apart.
func paintPortable(marks []uint16, pitch int, b *block, end uint16) {
	for k := range b.before {
		gained := b.reached[0][k] &^ b.before[k]
		if gained == 0 {
			continue
		}
		// A binary digit is the xor of its Gray digit and all those above.
		eights := b.digits[3][k]
		fours := eights ^ b.digits[2][k]
		twos := fours ^ b.digits[1][k]
		ones := twos ^ b.digits[0][k]

		// Transpose each 4×4 square of rows and digits. Then the whole count for row y is in counts[y%4].
		ones, twos = swapBits(ones, twos, 1, 0x5555_5555_5555_5555)
		fours, eights = swapBits(fours, eights, 1, 0x5555_5555_5555_5555)
		var counts [4]uint64
		counts[0], counts[2] = swapBits(ones, fours, 2, 0x3333_3333_3333_3333)
		counts[1], counts[3] = swapBits(twos, eights, 2, 0x3333_3333_3333_3333)

		for y := range layout.BlockSide {
			row := (*[4]uint16)(marks[y*pitch+4*k:][:4])
			remaining := (counts[y&3] >> (y & 12)) & (15 * topRow)
			wanted := ((gained >> y) & topRow) * 0xffff
			four := (uint64(end)*topRow - remaining) & wanted
			four |= uint64(row[0]) | uint64(row[1])<<16 | uint64(row[2])<<32 | uint64(row[3])<<48
			row[0], row[1], row[2], row[3] = uint16(four), uint16(four>>16), uint16(four>>32), uint16(four>>48)
		}
	}
}

// swapBits exchanges the bits of low that are in mask<<n with the bits of high that are in mask.
func swapBits(low, high uint64, n uint, mask uint64) (uint64, uint64) {
	differ := (low>>n ^ high) & mask
	return low ^ differ<<n, high ^ differ
}

// Here a word is eight numbers, a byte each.
const (
	eachByte uint64 = 0x0101010101010101
	topBits         = eachByte << 7
)

// lowerPortable lowers each byte of dst to the least of a, b and c there, plus
// rise. Bytes, and those sums, must fit 7 and 8 bits. The length of dst is a whole number of vectors.
func lowerPortable(dst, a, b, c []byte, rise uint8) {
	rises := eachByte * uint64(rise)
	for at := 0; at < len(dst); at += 8 {
		sum := leastBytes(leastBytes(layout.Bitmap(a).Word(at), layout.Bitmap(b).Word(at)), layout.Bitmap(c).Word(at)) + rises
		capped := (sum | spreadTopBits(sum)) &^ topBits
		layout.Bitmap(dst).PutWord(at, leastBytes(layout.Bitmap(dst).Word(at), capped))
	}
}

// leastBytes returns the lesser of each pair of bytes, which must be below 128:
// a byte's spare top bit survives the subtraction only if a's is not the lesser.
func leastBytes(a, b uint64) uint64 { return a ^ (a^b)&spreadTopBits((a|topBits)-b) }

// spreadTopBits turns each byte into 127 if its top bit is set, and else into 0.
func spreadTopBits(bytes uint64) uint64 { return bytes&topBits - (bytes&topBits)>>7 }
