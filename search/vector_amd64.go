//go:build !purego

package search

import "golang.org/x/sys/cpu"

// useVectors is false on older processors, and under GODEBUG=cpu.avx2=off.
func useVectors() bool { return cpu.X86.HasAVX2 }

// Assembly checks no bounds, so these wrappers slice out all that it will touch.

func dilate(next, reached, open, digit bitmap, rows span, pitch int) int {
	if !useVectors() {
		return dilatePortable(next, reached, open, digit, rows, pitch)
	}
	_ = reached[rows.start-pitch : rows.end+pitch]
	return dilateAVX2(next[rows.start:rows.end], &reached[rows.start], &open[:rows.end][rows.start], &digit[:rows.end][rows.start], pitch)
}

func paint(marks []uint16, layers []layer, rows span) {
	if !useVectors() {
		paintPortable(marks, layers, rows)
		return
	}
	for i := range layers {
		_ = layers[i].cells[:rows.end]
	}
	paintAVX2(marks[8*rows.start:8*rows.end], layers, rows.start)
}

func lower(dst, a, b, c []byte, rise uint8) {
	if !useVectors() {
		lowerPortable(dst, a, b, c, rise)
		return
	}
	lowerAVX2(dst, &a[:len(dst)][0], &b[:len(dst)][0], &c[:len(dst)][0], rise)
}

//go:noescape
func dilateAVX2(next []byte, reached, open, digit *byte, pitch int) int

//go:noescape
func paintAVX2(marks []uint16, layers []layer, start int)

//go:noescape
func lowerAVX2(dst []byte, a, b, c *byte, rise uint8)
