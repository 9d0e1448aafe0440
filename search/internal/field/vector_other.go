//go:build !amd64 || purego

package field

// UseVectors is false where there is only portable code.
func UseVectors() bool { return false }

func dilate(all []block, active []int32, pitch, from, digit int) {
	dilatePortable(all, active, pitch, from, digit)
}

func paint(marks []uint16, pitch int, b *block, end uint16) { paintPortable(marks, pitch, b, end) }

func lower(dst, a, b, c []byte, rise uint8) { lowerPortable(dst, a, b, c, rise) }
