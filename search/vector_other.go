//go:build !amd64 || purego

package search

func useVectors() bool { return false }

func dilate(next, reached, open, digit bitmap, rows span, pitch int) int {
	return dilatePortable(next, reached, open, digit, rows, pitch)
}

func paint(marks []uint16, layers []layer, rows span) { paintPortable(marks, layers, rows) }

func lower(dst, a, b, c []byte, rise uint8) { lowerPortable(dst, a, b, c, rise) }
