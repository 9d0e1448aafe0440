//go:build !purego

package field

import (
	"golang.org/x/sys/cpu"

	"github.com/hud-asteroids/engine/search/internal/layout"
)

// UseVectors is false on older processors, and under GODEBUG=cpu.avx2=off.
func UseVectors() bool { return cpu.X86.HasAVX2 }

// dilate needs at least one active block, and none may be a guard.
func dilate(all []block, active []int32, pitch, from, digit int) {
	if !UseVectors() {
		dilatePortable(all, active, pitch, from, digit)
		return
	}
	dilateAVX2(&all[0], active, pitch, from, digit)
}

func paint(marks []uint16, pitch int, b *block, end uint16) {
	if !UseVectors() {
		paintPortable(marks, pitch, b, end)
		return
	}
	paintAVX2(&marks[:(layout.BlockSide-1)*pitch+layout.BlockSide][0], pitch, b, end)
}

func lower(dst, a, b, c []byte, rise uint8) {
	if !UseVectors() {
		lowerPortable(dst, a, b, c, rise)
		return
	}
	lowerAVX2(dst, &a[:len(dst)][0], &b[:len(dst)][0], &c[:len(dst)][0], rise)
}

//go:noescape
func dilateAVX2(all *block, active []int32, pitch, from, digit int)

//go:noescape
func paintAVX2(marks *uint16, pitch int, b *block, end uint16)

//go:noescape
func lowerAVX2(dst []byte, a, b, c *byte, rise uint8)
