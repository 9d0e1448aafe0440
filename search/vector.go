package search

import "math/bits"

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
		columns := [6]uint64{all[i-1].reached[from][3], here[0], here[1], here[2], here[3], all[i+1].reached[from][0]}
		for k := range here {
			cells := columns[k+1]
			sideways := cells<<16 | columns[k]>>48 | cells>>16 | columns[k+2]<<48
			downwards := cells<<1&^topRow | above[k]>>15&topRow
			upwards := cells>>1&^bottomRow | below[k]<<15&bottomRow
			cells |= (sideways | downwards | upwards) & b.open[k]
			b.reached[from^1][k] = cells
			b.digits[digit][k] ^= cells
		}
	}
}

// paintPortable marks the cells that a block gained in a stage: end, less the
// steps that remained when each was reached. Rows of marks are pitch apart.
func paintPortable(marks []uint16, pitch int, b *block, end uint16) {
	for k := range b.before {
		// A binary digit is the xor of its Gray digit and all those above.
		gained := b.reached[0][k] &^ b.before[k]
		eights := b.digits[3][k]
		fours := eights ^ b.digits[2][k]
		twos := fours ^ b.digits[1][k]
		ones := twos ^ b.digits[0][k]

		// Transpose each 4×4 square of bits and digits. Then the whole count for bit n is in counts[n%4].
		ones, twos = swapBits(ones, twos, 1, 0x5555_5555_5555_5555)
		fours, eights = swapBits(fours, eights, 1, 0x5555_5555_5555_5555)
		var counts [4]uint64
		counts[0], counts[2] = swapBits(ones, fours, 2, 0x3333_3333_3333_3333)
		counts[1], counts[3] = swapBits(twos, eights, 2, 0x3333_3333_3333_3333)

		for columns := marks[4*k:]; gained != 0; gained &= gained - 1 {
			bit := uint(bits.TrailingZeros64(gained))
			columns[bit&15*uint(pitch)+bit>>4] = end - uint16(counts[bit&3]>>(bit&60))&15
		}
	}
}

// swapBits exchanges the bits of low that are in mask<<n with the bits of high that are in mask.
func swapBits(low, high uint64, n uint, mask uint64) (uint64, uint64) {
	differ := (low>>n ^ high) & mask
	return low ^ differ<<n, high ^ differ
}

// lowerPortable lowers each byte of dst to the least of a, b and c there, plus
// rise. Bytes, and those sums, must fit 7 and 8 bits. The length of dst is a whole number of vectors.
func lowerPortable(dst, a, b, c []byte, rise uint8) {
	rises := firstColumn * uint64(rise)
	for at := 0; at < len(dst); at += 8 {
		sum := leastBytes(leastBytes(bitmap(a).word(at), bitmap(b).word(at)), bitmap(c).word(at)) + rises
		capped := (sum | spreadTopBits(sum)) &^ lastColumn
		bitmap(dst).putWord(at, leastBytes(bitmap(dst).word(at), capped))
	}
}

// leastBytes returns the lesser of each pair of bytes, which must be below 128:
// a byte's spare top bit survives the subtraction only if a's is not the lesser.
func leastBytes(a, b uint64) uint64 { return a ^ (a^b)&spreadTopBits(a|lastColumn-b) }

// spreadTopBits turns each byte into 127 if its top bit is set, and else into 0.
func spreadTopBits(bytes uint64) uint64 { return bytes&lastColumn - bytes&lastColumn>>7 }
