package search

// The loops in this file run over whole maps. Each has a twin in AVX2 assembly
// that gives the same bytes, and is used if the processor has it.

// vectorBytes is the size of an AVX2 register.
const vectorBytes = 32

// span is a range of bytes in a bitmap, a whole number of vectors long.
type span struct{ start, end int }

// rowSpan returns the span of a bitmap that covers every row.
func (s *shape) rowSpan() span {
	start := s.index(0, 0) / 8
	return span{start, start + wholeVectors(s.height*s.pitch/8)}
}

func wholeVectors(bytes int) int { return (bytes + vectorBytes - 1) &^ (vectorBytes - 1) }

// dilatePortable sets next to reached and its open neighbours, flips the reached
// cells in digit, and returns how many words grew. Rows are pitch bytes apart.
func dilatePortable(next, reached, open, digit bitmap, rows span, pitch int) (grown int) {
	for at := rows.start; at < rows.end; at += 8 {
		here := reached.word(at)
		sideways := here<<1 | uint64(reached[at-1]>>7) | here>>1 | uint64(reached[at+8])<<63
		gained := (sideways | reached.word(at-pitch) | reached.word(at+pitch)) & open.word(at) &^ here
		next.putWord(at, here|gained)
		digit.putWord(at, digit.word(at)^here)
		grown += oneIf(gained != 0)
	}
	return grown
}

// layer gives a value to the cells of a bitmap.
type layer struct {
	cells bitmap
	value uint8
}

// paintPortable sets each cell's mark to the xor of the values that the layers give it.
func paintPortable(marks []uint16, layers []layer, rows span) {
	for at := rows.start; at < rows.end; at++ {
		var values uint64 // a byte for each of eight cells
		for i := range layers {
			values ^= bitsAsBytes[layers[i].cells[at]] * uint64(layers[i].value)
		}
		m := (*[8]uint16)(marks[8*at : 8*at+8])
		m[0], m[1], m[2], m[3] = uint16(uint8(values)), uint16(uint8(values>>8)), uint16(uint8(values>>16)), uint16(uint8(values>>24))
		m[4], m[5], m[6], m[7] = uint16(uint8(values>>32)), uint16(uint8(values>>40)), uint16(uint8(values>>48)), uint16(values>>56)
	}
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
