//go:build !purego

package search

import "golang.org/x/sys/cpu"

// useVectors is false on older processors, and under GODEBUG=cpu.avx2=off.
func useVectors() bool { return cpu.X86.HasAVX2 }

// dilate needs at least one active block, and none may be a guard.
func dilate(all []block, active []int32, pitch, from, digit int) {
	if !useVectors() {
		dilatePortable(all, active, pitch, from, digit)
		return
	}
	dilateAVX2(&all[0], active, pitch, from, digit)
}

func paint(marks []uint16, pitch int, b *block, end uint16) {
	if !useVectors() {
		paintPortable(marks, pitch, b, end)
		return
	}
	paintAVX2(&marks[:(blockSide-1)*pitch+blockSide][0], pitch, b, end)
}

func lower(dst, a, b, c []byte, rise uint8) {
	if !useVectors() {
		lowerPortable(dst, a, b, c, rise)
		return
	}
	lowerAVX2(dst, &a[:len(dst)][0], &b[:len(dst)][0], &c[:len(dst)][0], rise)
}

// farthestOutside reads maxLandmarks distances for each cell, so they must go on that far.
func farthestOutside(dst []Cost, cells []uint32, distances []uint16, landmarks int, s *span) {
	if !useVectors() || len(cells) == 0 {
		farthestOutsidePortable(dst, cells, distances, landmarks, s)
		return
	}
	farthestOutsideAVX2(&dst[:len(cells)][0], cells, &distances[0], landmarks, s)
}

func (f *fan) spread() (cells, hits int, open bool) {
	if !useVectors() || !cpu.X86.HasBMI2 {
		return f.spreadPortable()
	}
	return spreadBMI2(f)
}

//go:noescape
func spreadBMI2(f *fan) (cells, hits int, open bool)

//go:noescape
func farthestOutsideAVX2(dst *Cost, cells []uint32, distances *uint16, landmarks int, s *span)

//go:noescape
func dilateAVX2(all *block, active []int32, pitch, from, digit int)

//go:noescape
func paintAVX2(marks *uint16, pitch int, b *block, end uint16)

//go:noescape
func lowerAVX2(dst []byte, a, b, c *byte, rise uint8)
